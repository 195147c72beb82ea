//! One version of a record's contents.

use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A record's contents. An empty list means that the record is gone.
///
/// A clone is the same version, which a sender knows at a glance. Equal words that are made anew are
/// another version, and are sent again.
#[derive(Clone, Debug)]
pub struct Words {
    version: u64,
    words: Arc<[i32]>,
}

impl Words {
    /// The version of every empty list.
    pub(super) const GONE: u64 = 0;

    /// A number that no other version has.
    pub fn version(&self) -> u64 {
        self.version
    }
}

impl From<&[i32]> for Words {
    fn from(words: &[i32]) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(Words::GONE + 1);
        let version = if words.is_empty() { Self::GONE } else { NEXT.fetch_add(1, Relaxed) };
        Self { version, words: words.into() }
    }
}

impl Deref for Words {
    type Target = [i32];

    fn deref(&self) -> &[i32] {
        &self.words
    }
}
