//! What a bot may ask of the arena without sensing anything.

use crate::nav::{Means, Stealth};
use crate::work::{Meter, price};
use crate::{Corner, Navmesh, Situation};
use glam::Vec3;
use ringer_rules::collision::World;
use ringer_rules::flat;
use ringer_rules::movement::MovementTuning;
use ringer_rules::weapons::Arsenal;

/// A part of the arena is a dead end if it is this many times smaller than the rest.
const DEAD_END_SHARE: usize = 10;

/// The part of a [`Situation`] that every player is taken to know: the arena, and where its doors
/// and lifts are. Its methods charge the bot for their work.
#[derive(Clone, Copy)]
pub struct ArenaMap<'a> {
    /// The solids, jump pads, hazards and water.
    pub world: &'a World,
    /// The floor that a body can get about on.
    pub navmesh: &'a Navmesh,
    /// The size and the pace of the bot's body.
    pub tuning: &'a MovementTuning,
    /// The weapons of the match.
    pub arsenal: &'a Arsenal,
    pub(crate) meter: &'a Meter,
    /// Routes may need a jetpack.
    pub(crate) has_jetpack: bool,
}

impl<'a> Situation<'a> {
    pub(crate) fn arena(&self, meter: &'a Meter) -> ArenaMap<'a> {
        let Self { world, navmesh, tuning, arsenal, .. } = *self;
        ArenaMap { world, navmesh, tuning, arsenal, meter, has_jetpack: false }
    }
}

impl<'a> ArenaMap<'a> {
    /// Whether two players who stood at these places could see each other.
    pub fn can_see(&self, feet: Vec3, other_feet: Vec3) -> bool {
        self.meter.charge(price::RAY);
        self.world.is_clear(self.tuning.eye(feet, false), self.tuning.eye(other_feet, false))
    }

    /// Whether a body at `feet` can walk straight along `motion` and meet no wall, ledge, pad, hazard,
    /// teleporter, lift or shut door.
    pub fn has_room(&self, feet: Vec3, motion: Vec3) -> bool {
        self.meter.charge(price::STEP);
        let end = self.navmesh.walk(feet, motion, |gate| gate.is_met(self.world));
        flat(end - feet).dot(motion) > motion.length_squared() * 0.9
    }

    /// The spots within `range` of `centre` that can be reached from `from`. Another floor counts
    /// as further away, since the way there is longer than the straight line.
    pub fn spots_near(&self, from: Vec3, centre: Vec3, range: f32) -> Vec<Vec3> {
        let near = |spot: &Vec3| {
            ((*spot - centre) * Vec3::new(1.0, 3.0, 1.0)).length_squared() < range * range
        };
        let spots = self.spots(from);
        self.meter.charge(spots.len() / 3);
        spots.iter().copied().filter(near).collect()
    }

    /// The spots that can be reached from `from`.
    pub fn spots(&self, from: Vec3) -> &'a [Vec3] {
        self.meter.charge(price::STEP);
        self.navmesh.spots(from, self.has_jetpack)
    }

    /// Whether a body that went from `from` to `to` would be shut in a small part of the arena.
    pub(crate) fn is_dead_end(&self, from: Vec3, to: Vec3) -> bool {
        let [here, there] =
            [from, to].map(|place| self.navmesh.spots(place, self.has_jetpack).len());
        there * DEAD_END_SHARE < here
    }

    /// As [`Navmesh::route`], with the doors and lifts as they are, and a jetpack if the bot has one.
    pub fn route(&self, from: Vec3, to: Vec3) -> Option<Vec<Corner>> {
        self.search(from, to, self.means(), None)
    }

    /// A route that stays out of sight of players who stand at `watchers`, as far as it can.
    pub fn hidden_route(&self, from: Vec3, to: Vec3, watchers: &[Vec3]) -> Option<Vec<Corner>> {
        self.route_by(from, to, self.means(), watchers)
    }

    /// As [`Navmesh::path`].
    pub fn path(&self, from: Vec3, to: Vec3) -> Option<Vec<Vec3>> {
        let corners = self.search(from, to, Means { on_foot: true, ..self.means() }, None)?;
        Some(corners.iter().map(|corner| corner.place).collect())
    }

    pub(crate) fn means(&self) -> Means<'a> {
        Means { has_jetpack: self.has_jetpack, world: Some(self.world), ..Means::default() }
    }

    pub(crate) fn route_by(
        &self,
        from: Vec3,
        to: Vec3,
        means: Means,
        watchers: &[Vec3],
    ) -> Option<Vec<Corner>> {
        let is_in_sight = |feet| watchers.iter().any(|&watcher| self.can_see(watcher, feet));
        self.search(from, to, means, (!watchers.is_empty()).then(|| Stealth::new(&is_in_sight)))
    }

    fn search(
        &self,
        from: Vec3,
        to: Vec3,
        means: Means,
        stealth: Option<Stealth>,
    ) -> Option<Vec<Corner>> {
        // Each crossing is then looked up among the cells that have been tested.
        let effort = if stealth.is_some() { 3 } else { 1 };
        let (corners, expanded) = self.navmesh.plan(from, to, means, stealth);
        self.meter.charge(price::search(effort * expanded, self.navmesh.crossing_count()));
        corners
    }
}
