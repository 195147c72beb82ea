//! The bans and the leaderboard of a running server.

use super::Server;
use crate::protocol::ToClient;
use ringer_game::simulation::MatchReport;
use ringer_game::state_dir::Stored;
use ringer_game::{Error, Result};
use ringer_rules::TICK_RATE;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::net::IpAddr;
use std::time::Instant;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Bans {
    addresses: BTreeSet<IpAddr>,
}

impl Stored for Bans {
    const FILE: &'static str = "bans.json";
    const VERSION: u64 = 1;

    /// The edit that damaged it may have added bans too.
    fn recover(&mut self, last_good: &Self) {
        self.addresses.extend(&last_good.addresses);
    }
}

/// An IPv4 address has a second spelling as an IPv6 one.
fn spellings(address: IpAddr) -> [IpAddr; 2] {
    match address.to_canonical() {
        IpAddr::V4(short) => [short.into(), short.to_ipv6_mapped().into()],
        long => [long; 2],
    }
}

impl Bans {
    pub fn covers(&self, address: IpAddr) -> bool {
        spellings(address).iter().any(|spelling| self.addresses.contains(spelling))
    }
}

impl Server {
    pub(super) fn ban(&mut self, address: IpAddr, now: Instant) -> Result<()> {
        let saved = self.bans.change(&mut self.log, move |bans| _ = bans.addresses.insert(address));
        self.expel_the_banned(now);
        saved
    }

    pub(super) fn unban(&mut self, address: IpAddr) -> Result<()> {
        self.bans.change(&mut self.log, move |bans| {
            bans.addresses.retain(|banned| !spellings(address).contains(banned))
        })
    }

    fn expel_the_banned(&mut self, now: Instant) {
        let guests = self.guests.iter().filter(|(_, guest)| !guest.is_host);
        let banned = guests.filter(|(_, guest)| self.bans.get().covers(guest.address.ip()));
        for peer in banned.map(|(&peer, _)| peer).collect::<Vec<_>>() {
            self.expel(peer, "banned from the server", now);
        }
    }

    pub(super) fn add_to_leaderboard(&mut self, report: MatchReport) {
        let saved = self.leaderboard.change(&mut self.log, move |board| board.add(&report));
        self.note_failures([saved]);
        self.tell_all(&ToClient::Leaderboard(self.leaderboard.get().top()));
    }

    /// Brings both files up to date, in either direction, once a second.
    pub(super) fn tend_records(&mut self, now: Instant) {
        if self.simulation.tick().0.is_multiple_of(TICK_RATE) {
            let outcomes =
                [self.bans.refresh(&mut self.log), self.leaderboard.refresh(&mut self.log)];
            self.note_failures(outcomes);
            self.expel_the_banned(now);
        }
    }

    pub(super) fn close_records(&mut self) {
        let outcomes = [self.bans.close(&mut self.log), self.leaderboard.close(&mut self.log)];
        self.note_failures(outcomes);
    }

    fn note_failures(&mut self, outcomes: impl IntoIterator<Item = Result<(), Error>>) {
        for error in outcomes.into_iter().filter_map(Result::err) {
            self.note_error(&error);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::server::kept::Kept;
    use ringer_game::StateDir;

    #[test]
    fn a_slip_in_an_edit_loses_neither_the_old_bans_nor_the_new() {
        let folder = tempfile::tempdir().unwrap();
        let (state, log) = (StateDir::open(Some(folder.path())).unwrap(), &mut Vec::new());
        let address = |last: u8| IpAddr::from([192, 0, 2, last]);
        let mut bans = Kept::<Bans>::open(&state, log);
        bans.change(log, move |bans| _ = bans.addresses.insert(address(7))).unwrap();
        let edited = r#"{"version": 1, "addresses": ["192.0.2.300", "192.0.2.8"]}"#;
        std::fs::write(state.join(Bans::FILE), edited).unwrap();
        bans.change(log, move |bans| _ = bans.addresses.insert(address(20))).unwrap();
        assert_eq!(state.read::<Bans>().unwrap().addresses, [7, 8, 20].map(address).into());
    }
}
