//! What a match is played for.

use crate::scripts::PlayerStats;
use crate::{Error, Result};
use ringer_rules::PlayerName;

/// The rules that decide a match. `standings` are the competitors, best first.
pub trait Mode: std::fmt::Debug + Sync {
    /// As typed after `--mode`.
    fn name(&self) -> &'static str;

    fn default_arena(&self) -> &'static str;

    /// Whether the match ends now, before its time is up.
    fn is_decided(&self, standings: &[&PlayerStats], score_limit: Option<i32>) -> bool;

    /// Who would win if it ended now; none for a tie.
    fn leader(&self, standings: &[&PlayerStats]) -> Option<PlayerName>;
}

/// Every mode there is.
pub fn modes() -> &'static [&'static dyn Mode] {
    &[&Deathmatch]
}

pub fn mode_named(name: &str) -> Result<&'static dyn Mode> {
    modes().iter().copied().find(|mode| mode.name() == name).ok_or_else(|| {
        let known: Vec<_> = modes().iter().map(|mode| mode.name()).collect();
        Error::new(format!("there is no mode {name:?}; the modes are: {}", known.join(", ")))
    })
}

/// Everyone against everyone.
#[derive(Debug)]
pub(super) struct Deathmatch;

impl Mode for Deathmatch {
    fn name(&self) -> &'static str {
        "deathmatch"
    }

    fn default_arena(&self) -> &'static str {
        "kiln"
    }

    fn is_decided(&self, standings: &[&PlayerStats], score_limit: Option<i32>) -> bool {
        standings.first().zip(score_limit).is_some_and(|(best, limit)| best.tally().score >= limit)
    }

    fn leader(&self, standings: &[&PlayerStats]) -> Option<PlayerName> {
        match standings {
            [first, second, ..] if first.tally().score == second.tally().score => None,
            _ => standings.first().map(|best| best.name().clone()),
        }
    }
}
