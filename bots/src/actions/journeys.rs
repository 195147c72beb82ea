//! The actions that pick a place and go there.

use super::{Actor, Errand, Gaze, Outcome};
use crate::language::Goal;
use crate::legs::Progress;
use crate::work::price;
use glam::Vec3;
use ringer_rules::files::equal_but_for_case;
use ringer_rules::flat;

/// Places compared when one is picked from the whole arena.
const DRAWS: usize = 8;
/// A bot that can get to fewer spots than this has landed somewhere that the mesh does not know.
const FEWEST_SPOTS: usize = 3;
/// Places tested for a line of sight when looking for one that is hidden.
const HIDING_TESTS: usize = 32;
/// Places that Search looks into.
const SEARCH_PLACES: usize = 3;
/// Ambush hides within this many metres of what it watches, and no nearer than a third of that.
const AMBUSH_RANGE_M: f32 = 12.0;

impl Actor<'_> {
    /// Heads for `goal`; fails if there is none or no way to it.
    pub(super) fn go(&mut self, goal: Option<Vec3>) -> Option<Outcome> {
        match goal.map(|goal| self.legs.travel(goal, &self.mind.me.body, self.arena)) {
            Some(Progress::Underway) => None,
            Some(Progress::Arrived) => Some(Outcome::Done),
            Some(Progress::Blocked) | None => Some(Outcome::Failed),
        }
    }

    /// Heads for the errand's goal, picking one first if need be, and drops it at the end.
    fn visit(
        &mut self,
        errand: &mut Errand,
        pick: impl FnOnce(&mut Self) -> Option<Vec3>,
    ) -> Option<Outcome> {
        errand.goal = errand.goal.or_else(|| pick(self));
        self.go(errand.goal).inspect(|_| errand.goal = None)
    }

    /// The best of a few spots drawn from the whole arena.
    fn best_drawn(&mut self, draws: usize, score: impl Fn(&Self, Vec3) -> f32) -> Option<Vec3> {
        let spots = self.arena.spots(self.feet());
        if spots.len() < FEWEST_SPOTS && self.mind.orders.is_none() {
            self.legs.note_marooned();
        }
        self.arena.meter.charge(draws * price::WORD);
        let drawn: Vec<Vec3> =
            (0..draws).filter_map(|_| self.mind.random.pick(spots).copied()).collect();
        let scored = drawn.into_iter().map(|spot| (spot, score(self, spot)));
        scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(spot, _)| spot)
    }

    /// Of `spots`, the nearest that someone at `watcher` cannot see.
    fn nearest_hidden(&self, mut spots: Vec<Vec3>, watcher: Vec3) -> Option<Vec3> {
        let feet = self.feet();
        self.arena.meter.charge(spots.len() * 3 * price::ITEM);
        spots.sort_by(|a, b| a.distance_squared(feet).total_cmp(&b.distance_squared(feet)));
        let stride = spots.len().div_ceil(HIDING_TESTS).max(1);
        spots.into_iter().step_by(stride).find(|&spot| !self.arena.can_see(watcher, spot))
    }

    fn enemy_feet(&self) -> Option<Vec3> {
        self.mind.enemy().map(|enemy| enemy.feet)
    }

    pub(super) fn stand(&mut self) -> Option<Outcome> {
        self.legs.steer(Vec3::ZERO);
        None
    }

    pub(super) fn explore(&mut self, errand: &mut Errand) -> Option<Outcome> {
        let novelty = |actor: &Self, spot: Vec3| {
            actor.arena.meter.charge(actor.mind.memory.trail.len() / 3);
            let gaps = actor
                .mind
                .memory
                .trail
                .iter()
                .map(|&been| (been - spot) * Vec3::new(1.0, 3.0, 1.0));
            gaps.map(Vec3::length_squared).fold(f32::MAX, f32::min)
        };
        self.visit(errand, |actor| actor.best_drawn(DRAWS, novelty))
    }

    pub(super) fn patrol(&mut self, errand: &mut Errand) -> Option<Outcome> {
        self.visit(errand, |actor| actor.best_drawn(2, |actor, spot| spot.distance(actor.feet())))
    }

    pub(super) fn follow_route(&mut self, name: &str, errand: &mut Errand) -> Option<Outcome> {
        let own =
            self.mind.orders.as_ref().map(|orders| &*orders.route).filter(|_| name.is_empty());
        if own == Some("") {
            return Some(Outcome::Failed);
        }
        let (name, routes) = (own.unwrap_or(name), self.arena.navmesh.patrol_routes().iter());
        let stops = routes
            .filter(|route| name.is_empty() || equal_but_for_case(&route.name, name))
            .flat_map(|route| {
                (0..route.waypoints.len()).map(move |index| (&route.waypoints, index))
            });
        let (mut stops, feet) = (stops.enumerate(), self.feet());
        let distance = |(waypoints, index): (&Vec<Vec3>, usize)| waypoints[index].distance(feet);
        // The stop is remembered by its number, since two stops may be at one place.
        let stop = match errand.goal {
            Some(_) => stops.nth(errand.count),
            None => stops.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1))),
        };
        let Some((number, (waypoints, index))) = stop else { return Some(Outcome::Failed) };
        let outcome = self.go(Some(waypoints[index]));
        let next = (index + usize::from(outcome.is_some())) % waypoints.len();
        errand.goal = Some(waypoints[next]);
        errand.count = number - index + next;
        outcome
    }

    pub(super) fn go_to_goal(&mut self, goal: &Goal) -> Option<Outcome> {
        let Some(destination) = self.mind.goal(goal, self.arena) else {
            return Some(Outcome::Failed);
        };
        self.approach(Some(destination.place), destination.stop_short_m)
    }

    pub(super) fn pursue(&mut self) -> Option<Outcome> {
        self.approach(self.enemy_feet(), 1.5)
    }

    /// Bodies are solid, so the place of someone who is still there is never quite reached.
    fn approach(&mut self, body: Option<Vec3>, within_m: f32) -> Option<Outcome> {
        if body.is_some_and(|body| body.distance(self.feet()) < within_m) {
            self.stand();
            return Some(Outcome::Done);
        }
        self.go(body)
    }

    pub(super) fn search(&mut self, radius_m: f32, errand: &mut Errand) -> Option<Outcome> {
        let Some(centre) = self.enemy_feet() else { return Some(Outcome::Failed) };
        let outcome = self.visit(errand, |actor| {
            let feet = actor.feet();
            let near = actor.arena.spots_near(feet, centre, radius_m);
            let drawn: Vec<Vec3> =
                (0..DRAWS).filter_map(|_| actor.mind.random.pick(&near).copied()).collect();
            drawn.iter().find(|&&spot| !actor.arena.can_see(feet, spot)).or(drawn.first()).copied()
        })?;
        errand.count += 1;
        (outcome == Outcome::Failed || errand.count.is_multiple_of(SEARCH_PLACES))
            .then_some(outcome)
    }

    pub(super) fn take_cover(&mut self, within_m: f32, errand: &mut Errand) -> Option<Outcome> {
        let Some(enemy) = self.enemy_feet() else { return Some(Outcome::Failed) };
        let feet = self.feet();
        errand.goal = errand.goal.filter(|&goal| !self.arena.can_see(enemy, goal));
        if errand.goal.is_none()
            && errand.until.is_none_or(|until| self.mind.now.has_reached(until))
        {
            errand.until = Some(self.mind.now.plus_seconds(0.4));
            let mut spots = self.arena.spots_near(feet, feet, within_m);
            spots.retain(|spot| spot.distance(feet) < spot.distance(enemy));
            errand.goal = self.nearest_hidden(spots, enemy);
        }
        self.go(errand.goal)
    }

    /// With no `goal` it lies in wait for the enemy, or else at the nearest pickup.
    pub(super) fn ambush(
        &mut self,
        goal: Option<&Goal>,
        wait_s: f32,
        errand: &mut Errand,
    ) -> Option<Outcome> {
        let feet = self.feet();
        if errand.goal.is_none() {
            let pickups = self.mind.memory.pickups.iter().map(|pickup| pickup.place);
            let bait = pickups.min_by(|a, b| a.distance(feet).total_cmp(&b.distance(feet)));
            let watched = match goal {
                Some(goal) => self.mind.goal(goal, self.arena).map(|goal| goal.place),
                None => self.enemy_feet().or(bait),
            };
            let Some(watched) = watched else { return Some(Outcome::Failed) };
            let mut spots = self.arena.spots_near(feet, watched, AMBUSH_RANGE_M);
            spots.retain(|spot| spot.distance(watched) > AMBUSH_RANGE_M / 3.0);
            errand.goal = self.nearest_hidden(spots, watched);
            let way_in = errand.goal.and_then(|goal| self.arena.path(goal, watched));
            errand.focus = way_in.and_then(|corners| corners.first().copied()).unwrap_or(watched);
        }
        let outcome = self.go(errand.goal)?;
        if outcome == Outcome::Done {
            let towards = flat(errand.focus - feet).normalize_or(Vec3::X);
            if goal.is_none() || self.mind.visible_enemy().is_none() {
                self.look(Gaze::At(self.arena.tuning.eye(feet, false) + towards * 10.0));
            }
            let until = *errand.until.get_or_insert(self.mind.now.plus_seconds(wait_s));
            if !self.mind.now.has_reached(until) {
                return None;
            }
        }
        *errand = Errand::default();
        Some(outcome)
    }

    pub(super) fn flee(&mut self, errand: &mut Errand) -> Option<Outcome> {
        let Some(enemy) = self.enemy_feet() else { return Some(Outcome::Failed) };
        // Safety is in metres. The way there should lead away from the enemy, not past it.
        let safety = |actor: &Self, spot: Vec3| {
            let hidden = if actor.arena.can_see(enemy, spot) { 0.0 } else { 15.0 };
            spot.distance(enemy) * 1.3 - spot.distance(actor.feet()) + hidden
        };
        self.visit(errand, |actor| actor.best_drawn(2 * DRAWS, safety))
    }
}
