//! Keeps what is slow to work out from an arena, so that its next load is quick.

use super::Content;
use crate::StateDir;
use crate::bytes::{decode, encode, hash_of};
use crate::state_dir::write_whole;
use ringer_rules::RULES_VERSION;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::path::PathBuf;

impl Content {
    /// Keeps the results of slow work in the cache of `state`. Without this, none is kept.
    pub fn caching_in(self, state: Option<StateDir>) -> Self {
        Self { cache: state, ..self }
    }

    /// The file for what this build of the program makes of `inputs`. Another build may make
    /// something else of them, and a match must not depend on which ran before.
    fn file_for(&self, inputs: &impl Serialize) -> Option<PathBuf> {
        let cache = self.cache.as_ref()?;
        let program = std::env::current_exe().and_then(|file| file.metadata()).ok()?;
        let build = (RULES_VERSION, program.len(), program.modified().ok()?);
        Some(cache.cached(&hash_of(&encode(&(build, inputs)))))
    }

    /// What was kept for `inputs`, unless it is damaged.
    pub(crate) fn recall<T: DeserializeOwned>(&self, inputs: &impl Serialize) -> Option<T> {
        let bytes = std::fs::read(self.file_for(inputs)?).ok()?;
        let (hash, value) = bytes.split_first_chunk()?;
        (*hash == hash_of(value)).then(|| decode(value)).flatten()
    }

    /// Keeps `value` for `inputs`. A cache that cannot be written costs only time.
    pub(crate) fn keep(&self, inputs: &impl Serialize, value: &impl Serialize) {
        let (Some(cache), Some(file)) = (&self.cache, self.file_for(inputs)) else { return };
        let value = encode(value);
        cache.make_room_in_cache(value.len() as u64);
        if file.parent().is_some_and(|folder| std::fs::create_dir_all(folder).is_ok()) {
            let _ = write_whole(&file, &[&hash_of(&value)[..], &value].concat());
        }
    }
}
