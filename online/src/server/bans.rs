//! The keys and the addresses that a server refuses.

use super::guest::Guest;
use crate::identity::Identity;
use ringer_game::state_dir::Stored;
use ringer_game::{Error, Result};
use ringer_net::transport::PublicKey;
use ringer_rules::{PlayerName, composed};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::net::IpAddr;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Bans {
    addresses: BTreeSet<IpAddr>,
    /// Each key has the name that it was banned under, for whoever reads the file.
    #[serde(default)]
    keys: BTreeMap<PublicKey, String>,
}

pub(super) enum Culprit {
    Address(IpAddr),
    Person(Identity),
}

impl fmt::Display for Culprit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Address(address) => address.fmt(f),
            Self::Person(Identity { key, name }) => write!(f, "{name}'s key {}", key.fingerprint()),
        }
    }
}

impl Stored for Bans {
    const FILE: &'static str = "bans.json";
    const VERSION: u64 = 1;

    /// Keeps the bans of both versions, since the edit that damaged the file may have added some.
    fn recover(&mut self, last_good: &Self) {
        self.addresses.extend(&last_good.addresses);
        self.keys.extend(last_good.keys.clone());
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
    pub fn covers(&self, guest: &Guest) -> bool {
        self.keys.contains_key(&guest.key)
            || spellings(guest.address.ip())
                .iter()
                .any(|spelling| self.addresses.contains(spelling))
    }

    pub fn add(&mut self, culprit: &Culprit) {
        match culprit {
            Culprit::Address(address) => _ = self.addresses.insert(*address),
            Culprit::Person(person) => _ = self.keys.insert(person.key, person.name.to_string()),
        }
    }

    pub fn lift(&mut self, culprit: &Culprit) {
        match culprit {
            Culprit::Address(address) => {
                self.addresses.retain(|it| !spellings(*address).contains(it))
            }
            Culprit::Person(person) => _ = self.keys.remove(&person.key),
        }
    }

    /// The address that was typed, or the banned key with that name or fingerprint.
    pub fn find(&self, typed: &str) -> Result<Culprit> {
        if let Ok(address) = typed.parse::<IpAddr>() {
            return Ok(Culprit::Address(address.to_canonical()));
        }
        let is_meant = |(key, name): &(&PublicKey, &String)| {
            **name == composed(typed) || key.fingerprint() == typed || key.to_string() == typed
        };
        match Vec::from_iter(self.keys.iter().filter(is_meant))[..] {
            [] => Err(Error::new(format!(
                "cannot unban {typed:?}: it is no address, and no name or key in bans.json"
            ))),
            [(&key, name)] => {
                Ok(Culprit::Person(Identity { key, name: PlayerName::nearest(name) }))
            }
            ref several => {
                let keys = Vec::from_iter(several.iter().map(|(key, _)| key.fingerprint()));
                Err(Error::new(format!("give one of the keys with that name: {}", keys.join(", "))))
            }
        }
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
        bans.change(move |bans| bans.add(&Culprit::Address(address(7)))).unwrap();
        let edited = r#"{"version": 1, "addresses": ["192.0.2.300", "192.0.2.8"]}"#;
        std::fs::write(state.join(Bans::FILE), edited).unwrap();
        bans.change(move |bans| bans.add(&Culprit::Address(address(20)))).unwrap();
        assert_eq!(state.read::<Bans>().unwrap().addresses, [7, 8, 20].map(address).into());
    }
}
