//! The actions of a duellist. What has to be timed to the tick is left to its controls.

use super::{Actor, Errand, Gaze, Outcome};
use glam::Vec3;
use ringer_rules::duel::Slot;

/// Seconds that Perform waits for its chance.
const PATIENCE_S: f32 = 0.7;
/// The depth of the band that KeepClear stays in, in metres.
const BAND_M: f32 = 0.6;
/// A reckless duellist takes blows of up to this many times Evade's `dash_from`.
const RECKLESSNESS: f32 = 2.0;

impl Actor<'_> {
    pub(super) fn perform(&mut self, slot: Slot, errand: &mut Errand) -> Option<Outcome> {
        let Some(duel) = self.mind.duel().filter(|_| slot != Slot::Move) else {
            return Some(Outcome::Failed);
        };
        let is_at_it = duel.own.stance.act.is_some_and(|act| act.action.slot == slot);
        let goes_on = duel.own.chain.is_some_and(|chain| chain.slot == slot)
            && self.mind.reaches(slot, self.arena.world);
        let until = *errand.until.get_or_insert(self.mind.now.plus_seconds(PATIENCE_S));
        errand.has_begun |= is_at_it;
        let has_begun = errand.has_begun;
        let is_hopeless =
            self.mind.now.has_reached(until) || duel.own.cooldown_s(slot) > PATIENCE_S;
        if !is_at_it && !goes_on && (has_begun || is_hopeless) {
            *errand = Errand::default();
            return Some(if has_begun { Outcome::Done } else { Outcome::Failed });
        }
        self.intent.perform.get_or_insert(slot);
        self.look(Gaze::Enemy);
        None
    }

    pub(super) fn evade(&mut self, dash_from: f32) {
        let endured = if self.mind.is_reckless() { dash_from * RECKLESSNESS } else { 0.0 };
        self.intent.dash_from.get_or_insert(dash_from.max(endured));
        let threats = self.mind.threats(self.feet(), self.arena.world);
        if threats.iter().map(|threat| threat.damage).sum::<f32>() < endured {
            return;
        }
        let Some(first) = threats.iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)) else {
            return;
        };
        let way = first.ways_out().into_iter().find(|&way| self.can_step(way));
        if let Some(way) = way.filter(|_| !self.intent.legs_taken) {
            self.legs.steer(way);
            self.intent.legs_taken = true;
        }
    }

    pub(super) fn parry(&mut self, slot: Slot) {
        self.intent.parry.get_or_insert(slot);
    }

    pub(super) fn keep_clear(&mut self, slot: Slot, by_m: f32, errand: &mut Errand) {
        if let Some(near_m) = self.mind.estimate_of(slot).map(|it| it.reach_m + by_m) {
            self.keep_range(near_m, near_m + BAND_M, errand);
        }
    }
}

impl crate::mind::Threat {
    /// Directions to leave in, the best first.
    pub fn ways_out(&self) -> [Vec3; 4] {
        let right = self.way.cross(Vec3::Y);
        let (side, back) = match self.bolt_miss {
            Some(miss) => (right * miss.dot(right).signum(), Vec3::ZERO),
            None => (right, self.way),
        };
        [side + back, back - side, side, -side].map(Vec3::normalize_or_zero)
    }
}
