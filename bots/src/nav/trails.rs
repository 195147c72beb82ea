//! Lays trails of stones over floor that is too low or too narrow for the mesh.

use super::creep::{Creep, Footprint, PACE_M};
use super::crossing::Crossing;
use super::mesh::{Place, Rim};
use super::polygon::Polygon;
use super::site::{Footing, Site};
use super::{Gait, Navmesh};
use glam::Vec3;
use ringer_rules::flat;

/// The most footprints from one stone to the next. A body between two is then near enough to one to
/// be found on the mesh.
const MAX_STRIDE: usize = 12;
/// Metres between the places along an edge at which a crawlway is looked for.
const MOUTH_SPACING_M: f32 = 0.25;
/// The footprints of one crawlway, and of all together, which bounds the time of a bake.
const MAX_CRAWLWAY: usize = 6_000;
const MAX_CRAWLING: usize = 60_000;
/// A place is served by floor that is within this many metres of it.
const SERVED_M: f32 = 0.7;

impl Navmesh {
    /// The mesh at `point`. If there is none, but a body could be there, a stone is laid.
    pub(super) fn anchor(&mut self, point: Vec3, site: &Site) -> Option<Place> {
        let is_near = |place: &Place| {
            let gap = place.point - point;
            flat(gap).length() < SERVED_M && (gap.y.abs() < 1.0 || site.is_wet(point))
        };
        if let Some(place) = self.locate(point).filter(is_near) {
            return Some(place);
        }
        let sides =
            [(1.0, 0.0), (0.0, 1.0), (0.7, 0.7), (0.7, -0.7)].map(|(x, z)| Vec3::new(x, 0.0, z));
        let rings = [0.0, 0.25, -0.25, 0.5, -0.5, 0.68, -0.68].into_iter();
        let feet =
            rings.flat_map(|ring| sides.map(|side| point + side * ring)).find_map(|place| {
                let body = site.standing_at(place, &site.fixed)?;
                let fits = site.fixed.fits(body.bounds(&site.tuning));
                site.step(body.feet, body.feet).filter(|_| fits).map(|(feet, _)| feet)
            })?;
        Some(self.standing_on(feet).unwrap_or_else(|| self.add_stone(feet, site)))
    }

    fn add_stone(&mut self, point: Vec3, site: &Site) -> Place {
        let gate = match site.footing_at(point) {
            Footing::Gated(gate) => Some(gate),
            Footing::Free | Footing::Barred => None,
        };
        let stone = Polygon { gate, is_wet: site.is_wet(point), ..Polygon::stone(point) };
        Place { polygon: self.add_polygon(stone), point }
    }

    /// Lays a trail, both ways, from `start` along `way`. It ends at `end`, or else on a new stone.
    pub(super) fn add_trail(
        &mut self,
        start: Place,
        way: &[Footprint],
        end: Option<Place>,
        site: &Site,
    ) -> Place {
        let (mut here, mut at) = (start, 0);
        while at + 1 < way.len() {
            // A door needs a stone of its own, for its gate.
            let footing = site.footing_at(way[at].feet);
            let last = (at + MAX_STRIDE).min(way.len() - 1);
            let last =
                (at + 1..last).find(|&it| site.footing_at(way[it].feet) != footing).unwrap_or(last);
            let straight = |to: usize| Some((to, is_low_between(way[at], way[to], site)?));
            let (to, is_low) = (at + 2..=last)
                .rev()
                .find_map(straight)
                .unwrap_or((at + 1, way[at].is_low || way[at + 1].is_low));
            let next = match end {
                Some(end) if to + 1 == way.len() => end,
                _ => self.add_stone(way[to].feet, site),
            };
            let gait = if is_low { Gait::Crouch } else { Gait::Narrow };
            self.add_link(
                here.polygon,
                Crossing::new(next.polygon, gait, [here.point, next.point]),
            );
            self.add_link(
                next.polygon,
                Crossing::new(here.polygon, gait, [next.point, here.point]),
            );
            (here, at) = (next, to);
        }
        here
    }

    /// Lays a trail through each low gap that leads to other floor, or that saves a long walk.
    pub(super) fn add_crawlways(&mut self, site: &Site) {
        let mut creep = Creep::default();
        let mut trails = Vec::new();
        for rim in self.rims(MOUTH_SPACING_M, 0.0) {
            if creep.prints.len() > MAX_CRAWLING || !is_mouth(rim, &creep, site) {
                continue;
            }
            creep.arrivals.clear();
            creep.spread(&[rim.place], true, MAX_CRAWLWAY, self, site);
            let (mut mouths, mut passed) = (vec![rim.place.point], Vec::new());
            for &(print, end) in &creep.arrivals {
                if passed.iter().any(|&near: &Vec3| near.distance(end.point) < 1.0) {
                    continue;
                }
                let (start, way) = creep.way_to(print);
                if !way.iter().any(|print| print.is_low) {
                    continue;
                }
                passed.push(end.point);
                let is_by = |mouth: &Vec3| {
                    self.is_short_walk(*mouth, end.point, mouth.distance(end.point) + 4.0)
                };
                if !mouths.iter().any(is_by) {
                    mouths.push(end.point);
                    trails.push((start, way, end));
                }
            }
        }
        for (start, way, end) in trails {
            self.add_trail(start, &way, Some(end), site);
        }
    }
}

/// Whether only a crouched body gets on from an edge, to where no search has been.
fn is_mouth(Rim { place, outwards }: Rim, creep: &Creep, site: &Site) -> bool {
    let (tuning, inside) = (&site.tuning, place.point + outwards * (site.tuning.radius + 0.7));
    let is_clear = |height: f32| {
        site.fixed.is_clear(place.point + Vec3::Y * height, inside + Vec3::Y * height)
    };
    let crouched = tuning.body_height(true);
    is_clear(crouched * 0.75)
        && !(is_clear(tuning.height - 0.1) && is_clear(crouched.midpoint(tuning.height)))
        && !creep.has_seen(inside)
        && site.fixed.fits(tuning.bounds(inside + Vec3::Y * 0.02, true))
}

/// Whether a straight walk between two footprints needs a crouch, if it can be made at all.
fn is_low_between(from: Footprint, to: Footprint, site: &Site) -> Option<bool> {
    let count = (flat(to.feet - from.feet).length() / PACE_M).ceil();
    let (mut feet, mut is_low) = (from.feet, from.is_low);
    for step in 1..=count as u32 {
        let (next, is_low_there) = site.step(feet, from.feet.lerp(to.feet, step as f32 / count))?;
        feet = next;
        is_low |= is_low_there;
    }
    ((feet.y - to.feet.y).abs() < 0.2).then_some(is_low)
}
