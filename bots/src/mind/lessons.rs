//! What a bot learns about each opponent during a match. It outlasts deaths.

use ringer_rules::weapons::WeaponId;
use ringer_rules::{IdMap, NetId};
use std::collections::BTreeMap;

/// The damage, in full healths, that each side is assumed to have done at the start. It keeps one
/// lucky hit from deciding the score.
const PRIOR: f32 = 0.3;
/// The share of the old record that is kept for each full health of new damage, so that a change of
/// habit shows.
const KEPT_PER_HEALTH: f32 = 0.8;

/// What has been learned about one opponent.
#[derive(Clone, Debug)]
pub struct Opponent {
    /// The weapon that they were last seen with.
    pub weapon: Option<WeaponId>,
    /// The distance from which they tend to shoot, in metres.
    pub preferred_range: f32,
    /// Damage dealt and taken while each state was active.
    trades: BTreeMap<usize, (f32, f32)>,
}

static STRANGER: Opponent =
    Opponent { weapon: None, preferred_range: 15.0, trades: BTreeMap::new() };

impl Opponent {
    /// The share of the damage traded during `state` that the bot dealt.
    pub fn success(&self, state: usize) -> f32 {
        let (dealt, taken) = self.trades.get(&state).copied().unwrap_or_default();
        (dealt + PRIOR) / (dealt + taken + 2.0 * PRIOR)
    }

    pub(crate) fn states_fought_in(&self) -> impl Iterator<Item = usize> {
        self.trades.keys().copied()
    }

    pub(crate) fn record_trade(&mut self, state: usize, dealt: f32, taken: f32) {
        let kept = libm::powf(KEPT_PER_HEALTH, dealt + taken);
        let record = self.trades.entry(state).or_default();
        *record = (record.0 * kept + dealt, record.1 * kept + taken);
    }

    pub(crate) fn record_shot_from(&mut self, distance: f32) {
        self.preferred_range += (distance - self.preferred_range) * 0.1;
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Lessons {
    pub opponents: IdMap<Opponent>,
}

impl Lessons {
    pub fn about(&self, id: Option<NetId>) -> &Opponent {
        id.and_then(|id| self.opponents.get(id)).unwrap_or(&STRANGER)
    }

    pub fn about_mut(&mut self, id: NetId) -> &mut Opponent {
        self.opponents.get_or_insert_with(id, || STRANGER.clone())
    }

    /// Forgets how each state has fared, since a new chart numbers its states differently.
    pub fn forget_tactics(&mut self) {
        self.opponents.values_mut().for_each(|opponent| opponent.trades.clear());
    }
}
