//! Finds the jumps and drops that leave the edges of the floor, by trying each with the real mover.

use super::crossing::Crossing;
use super::mesh::{Place, Rim};
use super::site::{Attempt, Site};
use super::{Gait, Navmesh};
use glam::Vec3;
use ringer_rules::collision::{Bounds, World};

/// Metres between the take-offs tried along one edge.
const SPACING_M: f32 = 3.0;
/// How far beyond an edge landings are tried, in metres. The nearest that works is kept.
const REACHES_M: [f32; 4] = [1.5, 2.4, 3.6, 5.0];

impl Navmesh {
    /// Every way that is not a plain walk, as its start, its end and its sort.
    pub fn links(&self) -> impl Iterator<Item = (Vec3, Vec3, Gait)> {
        let links = self.crossings.iter().filter(|crossing| crossing.gait != Gait::Walk);
        links.map(|link| (link.ends[0], link.ends[1], link.gait))
    }

    pub(super) fn add_links(&mut self, site: &Site) {
        let rims = self.rims(SPACING_M, 0.6);
        let mut found = Vec::new();
        for &rim in &rims {
            found.extend(self.leaps_from(rim, site).into_iter().map(|it| (rim.place.polygon, it)));
            found.extend(self.swims_at(rim, site));
        }
        for (polygon, link) in found {
            self.add_link(polygon, link);
        }
    }

    /// A move between two places on the mesh.
    pub(super) fn attempt(&self, from: Place, to: Place, gait: Gait) -> Attempt {
        let [start, end] = [from, to].map(|place| &self.polygons[place.polygon]);
        let attempt = Attempt::new(from.point, to.point, gait);
        Attempt { gates: [start.gate, end.gate], portal: end.portal, ..attempt }
    }

    /// Finds at most one drop and one jump from a take-off.
    fn leaps_from(&self, Rim { place: from, outwards }: Rim, site: &Site) -> Vec<Crossing> {
        let mut links: Vec<Crossing> = Vec::new();
        for reach in REACHES_M {
            let column = from.point + outwards * reach;
            let top = column + Vec3::Y * site.jump_height();
            let Some(to) = self.floor_under(top, column - Vec3::Y * site.safe_drop(), site) else {
                continue;
            };
            let gait = if from.point.y - to.point.y > 0.7 { Gait::Drop } else { Gait::Jump };
            if links.iter().all(|link| link.gait != gait)
                && !self.is_short_walk(from.point, to.point, from.point.distance(to.point))
                && site.works_towards(self.attempt(from, to, gait), outwards)
            {
                links.push(Crossing::new(to.polygon, gait, [from.point, to.point]));
            }
        }
        links
    }

    /// The mesh where the line from `top` down to `bottom` first meets a floor. That may be the deck
    /// of a mover.
    pub(super) fn floor_under(&self, top: Vec3, bottom: Vec3, site: &Site) -> Option<Place> {
        let fixed = first_floor(&site.fixed, top, bottom);
        let on_mesh = |fraction: f32| {
            let floor = top.lerp(bottom, fraction);
            self.locate(floor).filter(|place| place.point.distance(floor) < 0.3)
        };
        let deck_at = |end: usize| {
            let decks =
                site.machines.iter().filter_map(|it| first_floor(&it.alone[end], top, bottom));
            decks.filter(|&deck| fixed.is_none_or(|fixed| deck < fixed)).find_map(on_mesh)
        };
        // A mover is more often at rest than at its far end.
        deck_at(0).or_else(|| fixed.and_then(on_mesh)).or_else(|| deck_at(1))
    }

    /// Whether a link of so many `metres` would save little.
    pub(super) fn is_short_walk(&self, from: Vec3, to: Vec3, metres: f32) -> bool {
        self.path(from, to).is_some_and(|corners| {
            let starts = std::iter::once(&from).chain(&corners);
            let length: f32 = starts.zip(&corners).map(|(a, b)| a.distance(*b)).sum();
            length < metres * 1.5 + 4.0
        })
    }
}

/// The share of the line from `top` to `bottom` at which it meets what a body would stand on. That may
/// be a clip, which no ray meets.
pub(crate) fn first_floor(world: &World, top: Vec3, bottom: Vec3) -> Option<f32> {
    let seen = world.cast(top, bottom).map(|hit| hit.fraction);
    let felt = world.sweep(Bounds { centre: top, half: Vec3::ZERO }, bottom - top);
    let is_higher = |felt: &f32| seen.is_none_or(|seen| (seen - felt) * (top.y - bottom.y) > 0.1);
    felt.map(|hit| hit.fraction).filter(is_higher).or(seen)
}
