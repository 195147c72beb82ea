//! Whether pickups, pads, guards and the modes' gear are set down and filled in.

use super::{Fault, Inspection};
use crate::scripts::{Guard, JumpPad, Pickup, Waypoint, WeaponSpawner};
use crate::simulation::settled;
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use glam::Vec3;
use ringer_rules::collision::Bounds;
use ringer_rules::files::caseless_name;
use ringer_rules::movement::{Body, Surroundings};
use ringer_rules::{Command, TICK_RATE};

/// A marker is buried if a solid reaches this far above its origin, in metres.
const CLEARANCE_M: f32 = 0.4;
/// Metres above the floor from which a marker is in mid-air.
const MAX_HOVER_M: f32 = 1.0;
/// Metres below a marker within which a floor is looked for.
const MAX_DROP_M: f32 = 100.0;
/// The navmesh keeps this far from a pad's rim at most, in metres.
const PAD_MARGIN_M: f32 = 1.5;
const MAX_FLIGHT_S: u32 = 8;

/// Something that players must be able to walk up to.
pub(super) struct Destination {
    pub node: Handle<Node>,
    pub floor: Vec3,
    pub reach_m: f32,
    /// See [`Inspection::check_exit`].
    pub is_exit: bool,
}

impl Inspection<'_> {
    pub(super) fn check_markers(&mut self) {
        for (node, spawner) in self.all::<WeaponSpawner>() {
            // A spawner whose prefab is missing has lost its list, and has been reported already.
            let is_missing = self.findings.iter().any(|finding| finding.node == node);
            if !is_missing && spawner.weapons.iter().all(Option::is_none) {
                self.report(Fault::NoWeapons, node, "has no weapons to offer");
            }
        }
        let routes = Waypoint::routes_in(self.graph);
        for (node, guard) in self.all::<Guard>() {
            let wanted = caseless_name(&guard.route);
            if !wanted.is_empty() && routes.iter().all(|route| route.name != wanted) {
                let text = format!("patrols the route {:?}, which no waypoint is on", *guard.route);
                self.report(Fault::NoRoute, node, text);
            }
            self.check_footing(node);
        }

        for (node, spawner) in self.all::<WeaponSpawner>() {
            self.check_destination(node, *spawner.reach_m);
        }
        for (node, pickup) in self.all::<Pickup>() {
            self.check_destination(node, *pickup.reach_m);
        }
        for (node, pad) in self.all::<JumpPad>() {
            self.check_destination(node, *pad.radius_m + PAD_MARGIN_M);
        }
    }

    /// Checks that `node` stands on a floor, and that players can come within `reach_m` of it.
    pub fn check_destination(&mut self, node: Handle<Node>, reach_m: f32) {
        if let Some(floor) = self.check_footing(node) {
            self.destinations.push(Destination { node, floor, reach_m, is_exit: false });
        }
    }

    /// Checks a destination from which players need not come back if they are all on one side.
    /// A place that leads only there is then no trap.
    pub fn check_exit(&mut self, node: Handle<Node>, reach_m: f32) {
        if let Some(floor) = self.check_footing(node) {
            self.destinations.push(Destination { node, floor, reach_m, is_exit: true });
        }
    }

    /// The path of the feet of a player who is thrown by each pad and touches no key.
    pub(super) fn flights(&self) -> Vec<Vec<Vec3>> {
        let surroundings = Surroundings { world: self.world, bodies: &[] };
        let fly = |centre: Vec3| {
            let mut body = Body::default().placed_at(settled(centre, self.world, &self.movement)?);
            let (mut path, mut is_launched) = (Vec::new(), false);
            for _ in 0..MAX_FLIGHT_S * TICK_RATE {
                path.push(body.feet);
                let motion = body.step(&Command::default(), &self.movement, surroundings);
                if is_launched && (motion.launched || body.grounded) {
                    break;
                }
                is_launched |= motion.launched;
            }
            path.push(body.feet);
            Some(path)
        };
        self.world.pads().iter().filter_map(|pad| fly(pad.centre)).collect()
    }

    /// Gives the floor that `node` stands on, or reports that it is buried or in mid-air.
    pub fn check_footing(&mut self, node: Handle<Node>) -> Option<Vec3> {
        let place = self.place(node);
        let above = place + Vec3::Y * CLEARANCE_M;
        if !self.world.fits(Bounds { centre: above, half: Vec3::splat(0.05) }) {
            self.report(Fault::Buried, node, "is buried in a solid");
            return None;
        }
        let bottom = above - Vec3::Y * MAX_DROP_M;
        let floor = self.world.cast(above, bottom).map(|hit| above.lerp(bottom, hit.fraction));
        let standing = floor.filter(|floor| place.y - floor.y <= MAX_HOVER_M);
        if standing.is_none() {
            self.report_mid_air(node, floor.map(|floor| place.y - floor.y));
        }
        standing
    }
}
