//! Puts doors and lifts into a bake: their decks as floor, their gates as areas, and their rides as
//! links.

use super::crossing::Crossing;
use super::gate::Gate;
use super::pitfalls::mark;
use super::site::{Footing, Machine, Site};
use super::{Gait, Navmesh};
use glam::Vec3;
use rerecast::{AreaType, CompactHeightfield};
use ringer_rules::collision::{Bounds, Closing, Mover, MoverKind, Triangle};
use ringer_rules::flat;

/// The areas that rerecast has between "no floor" and "plain floor".
const AREAS: usize = 254;

/// The surfaces of movers that count as fixed: each button whole, and each deck at both its ends.
pub(super) fn surfaces_of_movers(site: &Site) -> Vec<Triangle> {
    let mut surfaces = Vec::new();
    for mover in site.whole.movers() {
        let Some(machine) = site.machines.iter().find(|it| it.mover == mover.group()) else {
            surfaces.extend(mover.triangles());
            continue;
        };
        // After a short rise, the deck at one end would be a ceiling for the deck at the other.
        let has_two_floors =
            mover.travel.y.abs() > site.tuning.height + 0.2 || flat(mover.travel).length() > 1.0;
        for &triangle in mover.triangles().iter().filter(|it| is_deck(it, mover, machine, site)) {
            surfaces.push(triangle);
            surfaces.extend(has_two_floors.then(|| triangle.map(|corner| corner + mover.travel)));
        }
    }
    surfaces
}

/// Whether a triangle can be stood on. The mouldings on a door cannot, and would close its doorway.
fn is_deck(&[a, b, c]: &Triangle, mover: &Mover, machine: &Machine, site: &Site) -> bool {
    let (alone, above) = (&machine.alone[0], (a + b + c) / 3.0 + Vec3::Y * 0.3);
    let holds = |side: Vec3| {
        let toe = above + side * site.tuning.radius;
        alone.cast(toe, toe - Vec3::Y * 0.6).is_some_and(|hit| hit.fraction > 0.0)
    };
    (b - a).cross(c - a).normalize_or_zero().y > 0.7
        && alone.is_clear(above, above + Vec3::Y * site.tuning.crouched_height)
        && (mover.kind == MoverKind::Lift
            || [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].into_iter().all(holds))
}

/// The gates of a floor, each of which has an area so that it gets polygons of its own.
pub(super) struct GateAreas(Vec<Gate>);

impl GateAreas {
    pub fn mark(floor: &mut CompactHeightfield, site: &Site) -> Self {
        let mut gates = Vec::new();
        for machine in &site.machines {
            let Bounds { centre, half } = machine.way.grown(site.tuning.height + 1.0);
            mark(floor, centre, half, |feet| match site.footing_at(feet) {
                Footing::Free => None,
                Footing::Barred => Some(AreaType::NOT_WALKABLE),
                Footing::Gated(gate) => {
                    let known = gates.iter().position(|&known| known == gate);
                    let index = known.unwrap_or_else(|| {
                        gates.push(gate);
                        gates.len() - 1
                    });
                    Some(AreaType((index % AREAS) as u8 + 1))
                }
            });
        }
        Self(gates)
    }

    /// The gate of a polygon. Where there are so many gates that they share areas, it is the nearest.
    pub fn gate_of(&self, area: AreaType, centre: Vec3, site: &Site) -> Option<Gate> {
        let first = usize::from(area.0).checked_sub(1).filter(|&first| first < AREAS)?;
        let distance = |gate: &Gate| gate.mover_in(site.whole).extent().centre.distance(centre);
        let sharing = self.0.iter().skip(first).step_by(AREAS).copied();
        sharing.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}

impl Navmesh {
    /// Links each deck that is floor at both ends of its way.
    pub(super) fn add_rides(&mut self, site: &Site) {
        for machine in &site.machines {
            let mover = &site.whole.movers()[machine.mover];
            let Some(middle) = self.middle_of_deck(machine, mover) else { continue };
            let ends = [middle, middle + mover.travel];
            let [Some(home), Some(away)] = [false, true].map(|far| {
                let gate = Gate { mover: machine.mover, far, is_deck: true };
                self.deck_at(ends[usize::from(far)], gate, mover)
            }) else {
                continue;
            };
            self.add_link(home, Crossing::new(away, Gait::Lift, ends));
            // A door stays open for someone who stands on it.
            if mover.closing != Closing::Never && mover.reach_m == 0.0 {
                self.add_link(away, Crossing::new(home, Gait::Lift, [ends[1], ends[0]]));
            }
        }
    }

    /// The place on a deck at rest that is nearest to the middle of the mover.
    fn middle_of_deck(&self, machine: &Machine, mover: &Mover) -> Option<Vec3> {
        let gate = Some(Gate { mover: machine.mover, far: false, is_deck: true });
        let middle = mover.extent().centre;
        let deck = self.polygons.iter().filter(|polygon| polygon.gate == gate);
        let places = deck.flat_map(|polygon| [polygon.on_floor(middle), polygon.centre()]);
        let standing = places.filter_map(|place| {
            let (top, bottom) = (place + Vec3::Y * 0.7, place - Vec3::Y * 0.7);
            let hit = machine.alone[0].cast(top, bottom).filter(|hit| hit.fraction > 0.0)?;
            Some(top.lerp(bottom, hit.fraction))
        });
        let gap = |place: &Vec3| flat(*place - middle).length();
        standing.min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    /// The polygon behind `gate` that is nearest to `point`, at about its height.
    fn deck_at(&self, point: Vec3, gate: Gate, mover: &Mover) -> Option<usize> {
        let deck = self.polygons.iter().enumerate().filter(|(_, it)| it.gate == Some(gate));
        let gaps = deck.map(|(index, polygon)| (index, polygon.nearest_to(point) - point));
        let reach = flat(mover.extent().half).length() + 1.0;
        let near = gaps.filter(|(_, gap)| gap.y.abs() < 1.0 && gap.length() < reach);
        near.min_by(|a, b| a.1.length().total_cmp(&b.1.length())).map(|(index, _)| index)
    }
}
