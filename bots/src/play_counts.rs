//! What a brain counts as it plays, for its [`PlayRecord`](crate::PlayRecord).

use crate::actions::Intent;
use crate::mind::Mind;
use std::collections::BTreeMap;

/// The counts since the chart was loaded. Each is a number of thinks.
#[derive(Clone, Debug, Default)]
pub(crate) struct PlayCounts {
    pub skipped: u64,
    pub facing_enemy: u64,
    pub asked_to_fire: u64,
    pub fired: bool,
    /// For each pair of states that has flickered.
    pub flickers: BTreeMap<(usize, usize), u64>,
}

impl PlayCounts {
    /// Counts a think that has just been run, or sat out.
    pub fn count(&mut self, mind: &Mind, intent: &Intent, flicker: Option<(usize, usize)>) {
        if mind.me.loadout.owned != 0 && mind.visible_enemy().is_some() {
            self.facing_enemy += 1;
            self.asked_to_fire += u64::from(intent.fire_within.is_some() || intent.holds_trigger);
        }
        if let Some((first, second)) = flicker {
            *self.flickers.entry((first.min(second), first.max(second))).or_default() += 1;
        }
    }
}
