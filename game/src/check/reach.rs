//! What can be reached from the spawn points, and where a player could not get back from.
//!
//! Both go by the bots' routes.

use super::UsableSpawn;
use super::markers::Destination;
use super::obstacle::Inquest;
use super::{Fault, Inspection};
use crate::scripts::{Decoration, Pickup, Supply};
use crate::simulation::travel_of;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::node::Node;
use glam::Vec3;
use ringer_bots::{Corner, Navmesh};
use ringer_rules::collision::Bounds;
use ringer_rules::flat;
use std::collections::{BTreeMap, BTreeSet};

/// Metres beyond a floor's edge at which a fall is tried.
const STEP_OFF_M: f32 = 1.2;
/// Shorter falls than the first are links of the navmesh, and longer than the second end in the void.
const FALLS_M: [f32; 2] = [2.0, 50.0];

/// The cause is sought for this many places at most, since each search takes a while.
const MAX_INQUESTS: usize = 24;

/// Floor that is joined on foot.
#[derive(Default)]
struct Island<'a> {
    outlines: Vec<&'a [Vec3]>,
    /// A place on it.
    spot: Vec3,
}

/// The islands of a navmesh, by their numbers.
struct Islands<'a> {
    navmesh: &'a Navmesh,
    all: BTreeMap<usize, Island<'a>>,
}

impl<'a> Islands<'a> {
    fn of(navmesh: &'a Navmesh) -> Self {
        let mut all: BTreeMap<usize, Island> = BTreeMap::new();
        for (outline, centre, island) in navmesh.patches() {
            let island = all.entry(island).or_default();
            island.outlines.push(outline);
            island.spot = centre;
        }
        Self { navmesh, all }
    }

    /// The islands whose spots pass `test`.
    fn those(&self, test: impl Fn(Vec3) -> bool) -> BTreeSet<usize> {
        self.all.iter().filter(|(_, island)| test(island.spot)).map(|(&number, _)| number).collect()
    }

    fn leads(&self, from: usize, to: usize) -> bool {
        from == to || self.navmesh.route(self.all[&from].spot, self.all[&to].spot).is_some()
    }

    fn outlines<'b>(&'b self, islands: &'b BTreeSet<usize>) -> impl Iterator<Item = &'a [Vec3]> {
        islands.iter().flat_map(|island| &self.all[island].outlines).copied()
    }

    /// Points along the edges of the patches of `islands`.
    fn edge_points(&self, islands: &BTreeSet<usize>) -> Vec<Vec3> {
        let points = |(&a, &b): (&Vec3, &Vec3)| {
            let count = (a.distance(b) * 2.0).ceil();
            (0..count as u32).map(move |step| a.lerp(b, step as f32 / count))
        };
        let edges = self.outlines(islands).flat_map(|it| it.iter().zip(it.iter().cycle().skip(1)));
        edges.flat_map(points).collect()
    }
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
        let islands = &Islands::of(navmesh);
        self.check_goals(goals, &starts, islands);

        let way_on = goals.iter().filter(|goal| goal.is_exit && self.is_cooperative());
        let exits: Vec<_> = way_on.map(|goal| goal.floor).chain([hub]).collect();
        self.check_traps(islands, spawns, &exits);
    }

    fn check_goals(&mut self, goals: &[Destination], starts: &[Vec3], islands: &Islands) {
        let navmesh = self.navmesh;
        let has_jetpack = self.all::<Pickup>().any(|(_, pickup)| *pickup.supply == Supply::Jetpack);
        let (mut reached, mut causes) = (None, BTreeMap::new());
        for goal in goals {
            if self.arrives(goal, starts, Navmesh::route) {
                continue;
            }
            let pickup = self.graph[goal.node].try_get_script::<Pickup>();
            if has_jetpack && pickup.is_none_or(|pickup| *pickup.supply != Supply::Jetpack) {
                let text = match self.arrives(goal, starts, Navmesh::flying_route) {
                    true => "can be reached only with a jetpack",
                    false => "can be reached only with a jetpack, if at all, and never by bots",
                };
                self.report(Fault::NeedsJetpack, goal.node, text);
                continue;
            }
            let mut text = "cannot be reached".to_owned();
            if self.world.damage_rate(self.movement.bounds(goal.floor, false)) > 0.0 {
                text += ": it is in a hazard";
            } else if causes.len() < MAX_INQUESTS {
                let is_reached = |spot| starts.iter().any(|&it| navmesh.route(it, spot).is_some());
                let rest = &*reached.get_or_insert_with(|| islands.those(is_reached));
                let island = navmesh.island_at(goal.floor).filter(|it| !rest.contains(it));
                let cause = causes.entry(island.ok_or(goal.node.index())).or_insert_with(|| {
                    let own = islands.those(|spot| {
                        island.is_some() && navmesh.route(spot, goal.floor).is_some()
                    });
                    let own = &(&own - rest);
                    let starts = [islands.edge_points(own), vec![goal.floor]].concat();
                    self.inquest(own, rest, false).cause(&starts)
                });
                text += &cause.as_ref().map(placed).unwrap_or_default();
            }
            self.report(Fault::Unreachable, goal.node, text);
        }
    }

    /// Whether a route comes within reach of `goal`, or of where a mover takes it.
    fn arrives(
        &self,
        goal: &Destination,
        starts: &[Vec3],
        route: fn(&Navmesh, Vec3, Vec3) -> Option<Vec<Corner>>,
    ) -> bool {
        // The navmesh may have a hole at the place itself, as it has at a pad.
        let sides = [Vec3::ZERO, Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z];
        let arrives = |start: Vec3, floor: Vec3, side: Vec3| {
            let route = route(self.navmesh, start, floor + side * goal.reach_m * 0.9);
            let gap = route.and_then(|mut route| route.pop()).map(|end| end.place - floor);
            gap.is_some_and(|gap| flat(gap).length() < goal.reach_m && gap.y.abs() < 1.0)
        };
        let moved = travel_of(self.graph, goal.node).map(|travel| goal.floor + travel);
        let mut floors = std::iter::once(goal.floor).chain(moved);
        floors.any(|floor| {
            starts.iter().any(|&start| sides.iter().any(|&side| arrives(start, floor, side)))
        })
    }

    fn inquest<'b>(
        &'b self,
        own: &'b BTreeSet<usize>,
        rest: &'b BTreeSet<usize>,
        is_outward: bool,
    ) -> Inquest<'b> {
        let Self { world, navmesh, movement, .. } = *self;
        Inquest { world, navmesh, movement, own, rest, is_outward }
    }

    fn check_traps(&mut self, islands: &Islands, spawns: &[UsableSpawn], exits: &[Vec3]) {
        let navmesh = self.navmesh;
        let rest =
            &islands.those(|spot| exits.iter().any(|&exit| navmesh.route(spot, exit).is_some()));
        let mut entered = islands
            .those(|spot| spawns.iter().any(|spawn| navmesh.route(spawn.feet, spot).is_some()));
        let landings = islands.outlines(&entered).flat_map(|outline| self.falls_from(outline));
        let fallen_into: BTreeSet<usize> =
            landings.filter_map(|it| self.island_beside(it)).collect();
        for &island in (&fallen_into - rest).difference(&entered.clone()) {
            entered.extend(islands.all.keys().filter(|&&next| islands.leads(island, next)));
        }

        for (number, own) in self.pits(islands, &(&entered - rest)).iter().enumerate() {
            let cause = (number < MAX_INQUESTS)
                .then(|| self.inquest(own, rest, true).cause(&islands.edge_points(own)))
                .flatten();
            let is_in = |it: &&UsableSpawn| {
                navmesh.island_near(it.feet).is_some_and(|it| own.contains(&it))
            };
            let trapped: Vec<_> = spawns.iter().filter(is_in).collect();
            if let [spawn, others @ ..] = &trapped[..] {
                let company = match others.len() {
                    0 => String::new(),
                    count => format!(", with {},", super::counted(count, "other spawn point")),
                };
                let cause = cause.as_ref().map(placed).unwrap_or_default();
                let text = format!(
                    "is{company} in a place that cannot be left for the rest of the arena{cause}"
                );
                self.report(Fault::Trap, spawn.node, text);
            } else {
                let largest =
                    own.iter().map(|it| &islands.all[it]).max_by_key(|it| it.outlines.len());
                let spot = largest.map_or(Vec3::ZERO, |island| island.spot);
                let mut text =
                    "is the floor of a place that can be entered but not left".to_owned();
                text.extend(
                    cause.iter().map(|(cause, _)| format!("; the likely cause is {cause}")),
                );
                let place = cause.map_or(spot, |(_, place)| place);
                self.report_at(Fault::Trap, self.floor_at(spot), place, text);
            }
            if let Some(finding) = self.findings.last_mut() {
                finding.outline = islands.outlines(own).map(<[Vec3]>::to_vec).collect();
            }
        }
    }

    /// Sorts the islands that cannot be left into pits. A pit is a bottom, with the ledges above it.
    fn pits(&self, islands: &Islands, traps: &BTreeSet<usize>) -> Vec<BTreeSet<usize>> {
        let onward =
            |&from: &usize| traps.iter().copied().filter(move |&to| islands.leads(from, to));
        let mut groups: Vec<BTreeSet<usize>> =
            traps.iter().map(|it| onward(it).collect()).collect();
        // Dying is a way out. The navmesh stops short of a hazard.
        let hurts = |&corner: &Vec3| {
            let near = Bounds::standing_at(corner, STEP_OFF_M, self.movement.height);
            self.world.damage_rate(near) > 0.0
        };
        groups.retain(|group| !islands.outlines(group).flatten().any(hurts));
        let mut pits: Vec<BTreeSet<usize>> = Vec::new();
        for mut group in groups {
            let touched: Vec<_> =
                pits.extract_if(.., |pit| self.are_one(pit, &group, islands)).collect();
            group.extend(touched.into_iter().flatten());
            pits.push(group);
        }
        pits
    }

    /// Whether two sets of islands share one, or lie side by side with nothing between them.
    fn are_one(&self, a: &BTreeSet<usize>, b: &BTreeSet<usize>, islands: &Islands) -> bool {
        let eye = |feet: Vec3| self.movement.eye(feet, false);
        let is_beside = |(&a, &b): (&Vec3, &Vec3)| {
            a.distance(b) < 2.0 * STEP_OFF_M && self.world.is_clear(eye(a), eye(b))
        };
        let corners = |set| islands.outlines(set).flatten();
        !a.is_disjoint(b) || corners(a).any(|a| corners(b).any(|b| is_beside((a, b))))
    }

    /// The island that a player at `feet` is on or beside. A hollow solid has floor inside it too.
    fn island_beside(&self, feet: Vec3) -> Option<usize> {
        let floor = self.navmesh.path(feet, feet)?.pop()?;
        let waist = Vec3::Y * self.movement.height / 2.0;
        self.navmesh.island_near(feet).filter(|_| self.world.is_clear(feet + waist, floor + waist))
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
            let (feet, fall) = (a.midpoint(b) + Vec3::Y * 0.6 + step, Vec3::NEG_Y * FALLS_M[1]);
            let floor = feet + fall * self.world.sweep(body.moved(step), fall)?.fraction;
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

/// A cause that lies away from the finding's own place, as the end of its text.
fn placed((cause, Vec3 { x, y, z }): &(String, Vec3)) -> String {
    format!("; the likely cause, at ({x:.1}, {y:.1}, {z:.1}), is {cause}")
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
