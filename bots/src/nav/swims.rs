//! Finds the ways into, out of and across water. Its bottom is floor like any other.

use super::crossing::Crossing;
use super::mesh::{Place, Rim};
use super::site::Site;
use super::{Gait, Navmesh};
use glam::Vec3;

/// How far beyond an edge the bottom is looked for, in metres.
const REACHES_M: [f32; 3] = [1.7, 2.6, 3.8];
/// The deepest water that is dived into, and the widest that is swum across, in metres.
const MAX_SWIM_M: f32 = 40.0;
/// Water that is further below a bank than this many metres is out of its reach.
const BANK_M: f32 = 1.3;

impl Navmesh {
    /// The links between an edge of the floor and the water beside it, each with its polygon.
    pub(super) fn swims_at(&self, rim: Rim, site: &Site) -> Vec<(usize, Crossing)> {
        if site.whole.liquids().is_empty() {
            return Vec::new();
        }
        let bank = rim.place;
        let beside = |reach: f32| bank.point + rim.outwards * reach;
        let is_by_water = site.whole.liquid_at(beside(1.2) - Vec3::Y * BANK_M).is_some();
        let bottom = REACHES_M.into_iter().find_map(|reach| {
            let top = beside(reach) + Vec3::Y * 0.5;
            let floor = self.floor_under(top, top - Vec3::Y * MAX_SWIM_M, site)?;
            (self.polygons[floor.polygon].is_wet && floor.point.y < top.y - 1.0).then_some(floor)
        });
        let mut swims: Vec<[Place; 2]> = Vec::new();
        swims.extend(bottom.map(|bottom| [bank, bottom]));
        if is_by_water {
            swims.extend(bottom.map(|bottom| [bottom, bank]));
            swims.extend(self.far_bank(rim, site).map(|far| [bank, far]));
        }
        let is_worth_it = |[from, to]: &[Place; 2]| {
            !self.is_short_walk(from.point, to.point, from.point.distance(to.point))
                && site.works(self.attempt(*from, *to, Gait::Swim))
        };
        let link = |[from, to]: [Place; 2]| {
            (from.polygon, Crossing::new(to.polygon, Gait::Swim, [from.point, to.point]))
        };
        swims.into_iter().filter(is_worth_it).map(link).collect()
    }

    /// The first dry floor straight across the water.
    fn far_bank(&self, rim: Rim, site: &Site) -> Option<Place> {
        let eye = rim.place.point + Vec3::Y * BANK_M;
        let wall = site.fixed.cast(eye, eye + rim.outwards * MAX_SWIM_M);
        let open = MAX_SWIM_M * wall.map_or(1.0, |hit| hit.fraction);
        (2..open as u32).find_map(|metres| {
            let top = eye + rim.outwards * metres as f32;
            let floor = self.floor_under(top, top - Vec3::Y * 2.5 * BANK_M, site)?;
            (!self.polygons[floor.polygon].is_wet).then_some(floor)
        })
    }
}
