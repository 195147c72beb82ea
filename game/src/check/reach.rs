//! What can be reached from the spawn points, and where a player could not get back from.
//!
//! Both go by the bots' routes: walks, jumps, drops and pads.

use super::UsableSpawn;
use super::{Fault, Inspection};
use crate::scripts::{Decoration, Pickup, Supply};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::node::Node;
use glam::Vec3;
use ringer_bots::Navmesh;
use ringer_rules::collision::Bounds;
use ringer_rules::flat;
use std::collections::BTreeMap;

/// Metres beyond a floor's edge at which a fall is tried.
const STEP_OFF_M: f32 = 1.2;
/// Shorter falls than the first are links of the navmesh, and longer than the second end in the void.
const FALLS_M: [f32; 2] = [2.0, 50.0];

/// Floor that is joined on foot.
#[derive(Default)]
struct Island<'a> {
    outlines: Vec<&'a [Vec3]>,
    /// Any place on it.
    spot: Vec3,
}

impl Inspection<'_> {
    pub(super) fn check_reach(&mut self) {
        let (navmesh, spawns) = (self.navmesh, &self.spawns.clone());
        let goals = &std::mem::take(&mut self.destinations);
        let leads = |from: Vec3, to: Vec3| navmesh.route(from, to).is_some();
        let places =
            spawns.iter().map(|spawn| spawn.feet).chain(goals.iter().map(|goal| goal.floor));
        let is_entered = |place: &Vec3| spawns.iter().any(|spawn| leads(spawn.feet, *place));
        let Some(hub) = hub_of(places.filter(is_entered), leads) else { return };
        let starts =
            if self.is_cooperative() { spawns.iter().map(|s| s.feet).collect() } else { vec![hub] };

        let has_jetpack = self.all::<Pickup>().any(|(_, pickup)| *pickup.supply == Supply::Jetpack);
        for goal in goals {
            // The navmesh may have a hole at the place itself, as it has at a pad.
            let sides = [Vec3::ZERO, Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z];
            let arrives = |start: Vec3, side: Vec3| {
                let route = navmesh.route(start, goal.floor + side * goal.reach_m * 0.9);
                let gap = route.and_then(|mut route| route.pop()).map(|end| end.place - goal.floor);
                gap.is_some_and(|gap| flat(gap).length() < goal.reach_m && gap.y.abs() < 1.0)
            };
            if starts.iter().any(|&start| sides.iter().any(|&side| arrives(start, side))) {
                continue;
            }
            let pickup = self.graph[goal.node].try_get_script::<Pickup>();
            if has_jetpack && pickup.is_none_or(|pickup| *pickup.supply != Supply::Jetpack) {
                let text = "can be reached only with a jetpack, if at all, and never by bots";
                self.report(Fault::NeedsJetpack, goal.node, text);
            } else {
                let text = "cannot be reached by walking, jumping or a jump pad";
                self.report(Fault::Unreachable, goal.node, text);
            }
        }

        let way_on = goals.iter().filter(|goal| goal.is_exit && self.is_cooperative());
        let exits: Vec<_> = way_on.map(|goal| goal.floor).chain([hub]).collect();
        self.check_traps(navmesh, spawns, &exits);
    }

    fn check_traps(&mut self, navmesh: &Navmesh, spawns: &[UsableSpawn], exits: &[Vec3]) {
        let mut islands: BTreeMap<usize, Island> = BTreeMap::new();
        for (outline, centre, island) in navmesh.patches() {
            let island = islands.entry(island).or_default();
            island.outlines.push(outline);
            island.spot = centre;
        }
        let is_entered = |island: &Island| {
            spawns.iter().any(|spawn| navmesh.route(spawn.feet, island.spot).is_some())
        };
        let (entered, others): (Vec<_>, Vec<_>) = islands.values().partition(|it| is_entered(it));
        let outlines = entered.iter().flat_map(|island| &island.outlines);
        let landings: Vec<Vec3> = outlines.flat_map(|outline| self.falls_from(outline)).collect();
        let is_on = |place: Vec3, island: &Island| navmesh.path(place, island.spot).is_some();
        let fallen_into = others.into_iter().filter(|it| landings.iter().any(|&at| is_on(at, it)));

        for island in entered.iter().copied().chain(fallen_into) {
            let place = island.spot;
            // Dying is a way out. The navmesh stops short of a hazard.
            let hurts = |&corner: &Vec3| {
                let near = Bounds::standing_at(corner, STEP_OFF_M, self.movement.height);
                self.world.damage_rate(near) > 0.0
            };
            if exits.iter().any(|&exit| navmesh.route(place, exit).is_some())
                || island.outlines.concat().iter().any(hurts)
            {
                continue;
            }
            match spawns.iter().find(|spawn| is_on(spawn.feet, island)) {
                Some(spawn) => {
                    let text = "is in a place that cannot be left for the rest of the arena";
                    self.report(Fault::Trap, spawn.node, text);
                }
                None => {
                    let text = "is the floor of a place that can be entered but not left";
                    self.report_at(Fault::Trap, self.floor_at(place), place, text.to_owned());
                }
            }
        }
    }

    /// Where one lands by stepping over the edges of a patch of floor.
    fn falls_from(&self, outline: &[Vec3]) -> Vec<Vec3> {
        let edges = outline.iter().zip(outline.iter().cycle().skip(1));
        let landing = |(&a, &b): (&Vec3, &Vec3)| {
            let body = self.movement.bounds(a.midpoint(b) + Vec3::Y * 0.6, false);
            let step = flat(b - a).normalize_or_zero().cross(Vec3::Y) * STEP_OFF_M;
            if !self.world.fits(body) || self.world.sweep(body, step).is_some() {
                return None;
            }
            let (top, fall) = (body.centre + step, Vec3::NEG_Y * FALLS_M[1]);
            let floor = top + fall * self.world.cast(top, top + fall)?.fraction;
            (a.y - floor.y > FALLS_M[0]).then_some(floor)
        };
        edges.filter_map(landing).collect()
    }

    /// The solid that is under `place`: of those whose box holds it, the one with the lowest top.
    fn floor_at(&self, place: Vec3) -> Handle<Node> {
        let solids = self.graph.pair_iter().filter(|(_, node)| {
            (node.is_mesh() || node.is_terrain())
                && node.is_globally_enabled()
                && !node.has_script::<Decoration>()
        });
        let misfits = solids.filter_map(|(handle, node)| {
            let bounds = node.local_bounding_box().transform(&node.global_transform());
            let (min, max) = (Vec3::from(bounds.min), Vec3::from(bounds.max));
            (place.clamp(min, max.max(min)).distance(place) < 0.3)
                .then_some((handle, (max.y - place.y).abs()))
        });
        misfits.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(self.settings(), |(handle, _)| handle)
    }
}

/// One of the largest group of places that all lead to each other: the arena proper.
fn hub_of(places: impl Iterator<Item = Vec3>, leads: impl Fn(Vec3, Vec3) -> bool) -> Option<Vec3> {
    let mut groups: Vec<(Vec3, usize)> = Vec::new();
    for place in places {
        match groups.iter_mut().find(|(first, _)| leads(*first, place) && leads(place, *first)) {
            Some((_, size)) => *size += 1,
            None => groups.push((place, 1)),
        }
    }
    groups.into_iter().rev().max_by_key(|&(_, size)| size).map(|(first, _)| first)
}
