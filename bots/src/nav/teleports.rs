//! Links the floor round each teleporter to a stone inside it, and that stone to its exit.

use super::crossing::Crossing;
use super::mesh::Place;
use super::polygon::Polygon;
use super::site::Site;
use super::{Gait, Navmesh};
use glam::Vec3;
use ringer_rules::collision::{Bounds, Portal};
use ringer_rules::movement::{Body, Surroundings};
use ringer_rules::{Command, TICK_RATE, flat};

/// A teleporter is entered from the polygons that come within this many metres of it.
const APPROACH_M: f32 = 2.0;
/// A body that arrives must be on the ground within this many seconds.
const MAX_FALL_S: u32 = 5;

impl Navmesh {
    pub(super) fn add_teleports(&mut self, site: &Site) {
        let floor = self.polygons.len();
        for (index, portal) in site.whole.portals().iter().enumerate() {
            let Some(exit) = arrival(portal, site).and_then(|feet| self.anchor(feet, site)) else {
                continue;
            };
            let Bounds { centre, half } = portal.volume.extent();
            let sill = centre - Vec3::Y * half.y;
            let stone = self.add_polygon(Polygon { portal: Some(index), ..Polygon::stone(sill) });
            self.add_link(stone, Crossing::new(exit.polygon, Gait::Teleport, [sill, exit.point]));

            // The body need only touch the box, so it makes for the nearest part.
            let core = (half - 0.3).max(Vec3::ZERO).with_y(half.y);
            let nearest = |point: Vec3| point.clamp(centre - core, centre + core);
            for polygon in 0..floor {
                let outline = &self.polygons[polygon];
                let from = Place { polygon, point: outline.nearest_to(nearest(outline.centre())) };
                let inside = nearest(from.point);
                let gap = inside - from.point;
                if flat(gap).length() > APPROACH_M || gap.y > site.tuning.height + 1.0 {
                    continue;
                }
                let gaits =
                    [(Gait::Narrow, from.point.y), (Gait::Jump, inside.y), (Gait::Drop, inside.y)];
                let link = gaits.into_iter().find_map(|(gait, height)| {
                    let to = Place { polygon: stone, point: inside.with_y(height) };
                    let works =
                        gap.y > -site.safe_drop() && site.works(self.attempt(from, to, gait));
                    works.then(|| Crossing::new(stone, gait, [from.point, to.point]))
                });
                if let Some(link) = link {
                    self.add_link(polygon, link);
                }
            }
        }
    }
}

/// Where a body that comes out of `portal` first stands or swims, if it gets there unhurt.
fn arrival(portal: &Portal, site: &Site) -> Option<Vec3> {
    let (world, tuning) = (&site.fixed, &site.tuning);
    let velocity = portal.facing.forward() * portal.exit_speed;
    let mut body = Body { velocity, arriving: true, ..Body::default().placed_at(portal.exit) };
    for _ in 0..MAX_FALL_S * TICK_RATE {
        let motion = body.step(&Command::default(), tuning, Surroundings { world, bodies: &[] });
        if motion.teleported.is_some() || world.damage_rate(body.bounds(tuning)) > 0.0 {
            return None;
        }
        let is_down = body.grounded && world.pad_under(body.feet).is_none();
        if (is_down && body.velocity.length() < 3.0) || body.is_swimming(tuning, world) {
            return Some(body.feet);
        }
    }
    None
}
