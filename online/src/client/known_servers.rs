//! The key that each server had when this player first joined it.

use ringer_game::state_dir::Stored;
use ringer_game::{Error, Result, StateDir};
use ringer_net::transport::PublicKey;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Each server's key, by its address as it was typed.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct KnownServers {
    keys: BTreeMap<String, PublicKey>,
}

impl Stored for KnownServers {
    const FILE: &'static str = "known-servers.json";
    const VERSION: u64 = 1;
}

/// A damaged file is an error, since a key that was lost with it would let an impostor pass.
pub(super) fn key_of(server: &str, state: &StateDir) -> Result<Option<PublicKey>> {
    Ok(state.read::<KnownServers>()?.keys.get(server).copied())
}

pub(super) fn remember(server: &str, key: PublicKey, state: &StateDir) -> Result<()> {
    let add = |known: &mut KnownServers| _ = known.keys.insert(server.to_owned(), key);
    state.update(&mut Vec::new(), add).map(drop)
}

const CHANGED: &str = "is not the one that you joined there before";

pub(super) fn changed(server: &str, key: PublicKey) -> Error {
    Error::new(format!(
        "the server at {server} {CHANGED}, so you were not connected. Someone may be posing as it. \
         If its host confirms that its key is now {}, join with \"Trust the new key\" or --new-key",
        key.fingerprint()
    ))
}

/// Whether `message` is that of a session which ended because its server's key has changed.
pub fn tells_of_a_new_key(message: &str) -> bool {
    message.contains(CHANGED)
}
