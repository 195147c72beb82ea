//! The markers of the mode, which a bot knows as a person does from the compass.

use super::Mind;
use crate::Landmark;
use glam::Vec3;
use std::any::Any;

/// Where a goal is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Destination {
    /// The place that `GoalDistance` measures to.
    pub place: Vec3,
    /// `GoTo` stops this many metres away, as it must if a body stands there. With 0 it goes all
    /// the way.
    pub stop_short_m: f32,
}

impl Destination {
    /// A destination that is walked right up to.
    pub fn at(place: Vec3) -> Self {
        Self { place, stop_short_m: 0.0 }
    }
}

impl Mind {
    /// Every marker that the bot's compass showed at its last think.
    pub fn landmarks(&self) -> &[Landmark] {
        &self.memory.landmarks
    }

    /// The place and the meaning of each marker whose [`Sign`](crate::Sign) holds an `S`.
    pub fn markers<S: Any>(&self) -> impl Iterator<Item = (Vec3, &S)> {
        self.landmarks().iter().filter_map(|marker| Some((marker.place, marker.sign.get()?)))
    }

    /// The nearest of [`Self::markers`] whose meaning `fits`.
    pub fn nearest_marker<S: Any>(&self, fits: impl Fn(&S) -> bool) -> Option<(Vec3, &S)> {
        let fitting = self.markers::<S>().filter(|(_, meaning)| fits(meaning));
        fitting.min_by(|a, b| self.distance_to(a.0).total_cmp(&self.distance_to(b.0)))
    }

    /// The nearest base of the bot's team, or else a guard's post.
    pub(super) fn base(&self) -> Option<Vec3> {
        let team = self.me.faction.team();
        let is_own = |marker: &&Landmark| team.is_some() && marker.sign.base_of == team;
        let bases = self.landmarks().iter().filter(is_own).map(|marker| marker.place);
        let nearest = bases.min_by(|a, b| self.distance_to(*a).total_cmp(&self.distance_to(*b)));
        nearest.or(self.orders.as_ref().map(|orders| orders.post))
    }

    fn distance_to(&self, place: Vec3) -> f32 {
        place.distance(self.me.body.feet)
    }
}
