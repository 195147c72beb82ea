//! The files that outlast a server: its bans and its leaderboard.

use super::bans::Bans;
use super::guests::Guests;
use super::log;
use super::stored_file::StoredFile;
use crate::leaderboard::Leaderboard;
use crate::protocol::ToClient;
use ringer_game::simulation::MatchReport;
use ringer_game::{Result, StateDir};
use ringer_rules::{TICK_RATE, Tick};
use std::net::IpAddr;
use std::time::Instant;

pub(super) struct Records {
    bans: StoredFile<Bans>,
    leaderboard: StoredFile<Leaderboard>,
}

impl Records {
    pub fn open(state: &StateDir) -> Self {
        Self { bans: StoredFile::open(state), leaderboard: StoredFile::open(state) }
    }

    pub fn bans(&self) -> &Bans {
        self.bans.get()
    }

    /// Gives the console's answer. The ban holds even if it cannot be written.
    pub fn ban(&mut self, address: IpAddr, guests: &mut Guests, now: Instant) -> Result<String> {
        let saved = self.bans.change(move |bans| bans.add(address));
        self.expel_the_banned(guests, now);
        saved.map(|()| format!("banned {address}"))
    }

    /// Gives the console's answer.
    pub fn unban(&mut self, address: IpAddr) -> Result<String> {
        self.bans.change(move |bans| bans.lift(address))?;
        Ok(format!("{address} is not banned"))
    }

    fn expel_the_banned(&self, guests: &mut Guests, now: Instant) {
        for peer in guests.peers(|guest| !guest.is_host && self.bans().covers(guest.address.ip())) {
            guests.expel(peer, "banned from the server", now);
        }
    }

    pub fn leaderboard_message(&self) -> ToClient {
        ToClient::Leaderboard(self.leaderboard.get().top())
    }

    /// Adds a finished match to the leaderboard, and sends that to everyone.
    pub fn add_result(&mut self, report: MatchReport, guests: &mut Guests) {
        log_failure(self.leaderboard.change(move |board| board.add(&report)));
        guests.tell_all(&self.leaderboard_message());
    }

    /// Once a second, writes the changes that wait and reads those that others have made.
    pub fn update(&mut self, tick: Tick, guests: &mut Guests, now: Instant) {
        if tick.0.is_multiple_of(TICK_RATE) {
            log_failure(self.bans.refresh());
            log_failure(self.leaderboard.refresh());
            self.expel_the_banned(guests, now);
        }
    }

    pub fn close(&mut self) {
        log_failure(self.bans.close());
        log_failure(self.leaderboard.close());
    }
}

fn log_failure(outcome: Result<()>) {
    if let Err(error) = outcome {
        log::error(&error);
    }
}
