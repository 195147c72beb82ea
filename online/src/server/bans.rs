//! The addresses that a server refuses.

use ringer_game::state_dir::Stored;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::net::IpAddr;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Bans {
    addresses: BTreeSet<IpAddr>,
}

impl Stored for Bans {
    const FILE: &'static str = "bans.json";
    const VERSION: u64 = 1;

    /// Keeps the bans of both versions, since the edit that damaged the file may have added some.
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

    pub fn add(&mut self, address: IpAddr) {
        self.addresses.insert(address);
    }

    pub fn lift(&mut self, address: IpAddr) {
        self.addresses.retain(|banned| !spellings(address).contains(banned));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::server::stored_file::StoredFile;
    use ringer_game::StateDir;

    #[test]
    fn a_slip_in_an_edit_loses_neither_the_old_bans_nor_the_new() {
        let folder = tempfile::tempdir().unwrap();
        let state = StateDir::open(Some(folder.path())).unwrap();
        let address = |last: u8| IpAddr::from([192, 0, 2, last]);
        let mut bans = StoredFile::<Bans>::open(&state);
        bans.change(move |bans| bans.add(address(7))).unwrap();
        let edited = r#"{"version": 1, "addresses": ["192.0.2.300", "192.0.2.8"]}"#;
        std::fs::write(state.join(Bans::FILE), edited).unwrap();
        bans.change(move |bans| bans.add(address(20))).unwrap();
        assert_eq!(state.read::<Bans>().unwrap().addresses, [7, 8, 20].map(address).into());
    }
}
