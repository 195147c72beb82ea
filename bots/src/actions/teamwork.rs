//! Telling the team, and keeping company with a teammate.

use super::{Actor, Errand, Outcome};
use crate::language::Goal;
use crate::radio::Remark;
use crate::work::price;
use glam::Vec3;
use ringer_rules::flat;

/// A follower backs off when it is nearer than this share of its distance.
const CROWDING: f32 = 0.5;
/// An escort walks this far to the side for each metre ahead, so that it blocks nobody's way.
const ASIDE: f32 = 0.7;
/// An escort that is this many metres beyond its distance heads straight for its ward.
const STRAGGLING_M: f32 = 6.0;
/// A ward who has moved this many metres since the last think is under way.
const STRIDE_M: f32 = 0.2;

impl Actor<'_> {
    fn place_of(&self, goal: &Goal) -> Option<Vec3> {
        self.mind.goal(goal, self.arena).map(|destination| destination.place)
    }

    pub(super) fn tell(&mut self, event: &str, at: &Goal) {
        let place = self.place_of(at);
        self.mind.team.say(Remark::Event(event.to_owned(), place));
    }

    pub(super) fn follow(&mut self, goal: &Goal, metres: f32) -> Option<Outcome> {
        let Some(leader) = self.place_of(goal) else { return Some(Outcome::Failed) };
        let gap = leader.distance(self.feet());
        if gap > metres || !self.arena.can_see(self.feet(), leader) {
            return self.keep_going_to(leader);
        }
        let away = flat(self.feet() - leader).normalize_or(Vec3::X);
        let backs_off = gap < metres * CROWDING && self.can_step(away);
        self.legs.steer(if backs_off { away } else { Vec3::ZERO });
        None
    }

    pub(super) fn escort(
        &mut self,
        goal: &Goal,
        metres: f32,
        errand: &mut Errand,
    ) -> Option<Outcome> {
        let Some(ward) = self.place_of(goal) else { return Some(Outcome::Failed) };
        let stride = flat(ward - errand.goal.replace(ward).unwrap_or(ward));
        if stride.length() > STRIDE_M {
            errand.focus = stride.normalize();
        }
        if ward.distance(self.feet()) > metres + STRAGGLING_M {
            return self.keep_going_to(ward);
        }
        let towards = |place: Vec3| flat(place - ward).normalize_or(Vec3::X);
        let ahead = match self.mind.enemy() {
            Some(enemy) => towards(enemy.feet),
            None => errand.focus.normalize_or(towards(self.feet())),
        };
        if errand.focus == Vec3::ZERO {
            errand.focus = ahead;
        }
        // The escort keeps to the side that it is on, so that it never crosses its ward's path.
        let right = ahead.cross(Vec3::Y);
        let side = right * towards(self.feet()).dot(right).signum();
        self.arena.meter.charge(price::STEP);
        let station =
            self.arena.navmesh.walk(ward, (ahead + side * ASIDE).normalize() * metres, |_| false);
        self.keep_going_to(station).and_then(|_| self.follow(goal, metres))
    }

    /// Goes to a place that may move, so that reaching it ends nothing.
    fn keep_going_to(&mut self, place: Vec3) -> Option<Outcome> {
        self.go(Some(place)).filter(|&outcome| outcome == Outcome::Failed)
    }
}
