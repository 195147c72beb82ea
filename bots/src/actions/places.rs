//! The actions that watch a place, or keep out of its sight.

use super::{Actor, Errand, Gaze, Outcome};
use crate::language::Goal;
use crate::work::price;
use glam::Vec3;

/// Places that Watch tests for a line of sight.
const VANTAGE_TESTS: usize = 32;
/// Watch picks a new place once what it watches has moved this many metres.
const MOVED_M: f32 = 4.0;
/// Seconds from a search that found nothing to the next.
const RETRY_S: f32 = 0.5;
/// The most places that a route hides from, since each costs lines of sight.
const MAX_WATCHERS: usize = 3;

impl Actor<'_> {
    pub(super) fn look_at(&mut self, goal: &Goal) {
        if let Some(goal) = self.mind.goal(goal, self.arena) {
            self.look(Gaze::At(self.arena.tuning.eye(goal.place, false)));
        }
    }

    pub(super) fn watch(
        &mut self,
        goal: &Goal,
        from_m: f32,
        errand: &mut Errand,
    ) -> Option<Outcome> {
        let Some(goal) = self.mind.goal(goal, self.arena) else { return Some(Outcome::Failed) };
        let (watched, now) = (goal.place, self.mind.now);
        errand.goal.take_if(|_| errand.focus.distance(watched) > MOVED_M);
        if errand.goal.is_none() && errand.until.is_none_or(|until| now.has_reached(until)) {
            errand.until = Some(now.plus_seconds(RETRY_S));
            errand.goal = self.vantage(watched, from_m);
            errand.focus = watched;
        }
        let outcome = self.go(errand.goal);
        match outcome {
            Some(Outcome::Failed) => errand.goal = None,
            // A watcher who kept the eyes could never aim at whom it has waited for.
            Some(Outcome::Done) if self.mind.visible_enemy().is_none() => {
                self.look(Gaze::At(self.arena.tuning.eye(watched, false)));
            }
            _ => {}
        }
        outcome
    }

    /// A place about `from_m` from `watched` that has it in sight, and is not far for the bot.
    fn vantage(&self, watched: Vec3, from_m: f32) -> Option<Vec3> {
        let feet = self.feet();
        let spots = self.arena.spots(feet);
        self.arena.meter.charge(spots.len() * price::ITEM);
        let misfit =
            |spot: Vec3| 3.0 * (spot.distance(watched) - from_m).abs() + spot.distance(feet);
        let near = spots.iter().filter(|spot| spot.distance(watched) < from_m * 1.5);
        let mut ranked: Vec<_> = near.map(|&spot| (misfit(spot), spot)).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let stride = ranked.len().div_ceil(VANTAGE_TESTS).max(1);
        let mut tested = ranked.into_iter().step_by(stride).map(|(_, spot)| spot);
        tested.find(|&spot| self.arena.can_see(spot, watched))
    }

    pub(super) fn keep_hidden(&mut self, from: &Goal) {
        let mind = &*self.mind;
        let watchers = self.intent.watchers.get_or_insert_default();
        watchers.extend(mind.goal(from, self.arena).map(|goal| goal.place));
        if *from == Goal::Enemy {
            let others = mind.contacts().iter().filter(|it| Some(it.id) != mind.memory.target);
            watchers.extend(others.take(MAX_WATCHERS).map(|contact| contact.feet));
        }
        watchers.truncate(MAX_WATCHERS);
    }
}
