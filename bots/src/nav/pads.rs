//! Links the floor round each jump pad to where the real mover comes down from it.

use super::crossing::Crossing;
use super::leap::Leap;
use super::mesh::Place;
use super::site::{Attempt, Site};
use super::{Gait, Navmesh};
use glam::Vec3;
use ringer_rules::collision::Pad;
use ringer_rules::flat;
use ringer_rules::movement::Body;

/// A pad is run at from the polygons that come within this many metres of its rim.
const APPROACH_M: f32 = 1.0;
/// A body may be thrown from pad to pad this often before it must come down on the floor.
const MAX_BOUNCES: usize = 8;

impl Navmesh {
    /// Whether `pad` is known to put a body down safely.
    pub(crate) fn trusts(&self, pad: &Pad) -> bool {
        self.links().any(|(from, _, gait)| gait == Gait::Launch && from == pad.centre)
    }

    /// Links the pads that are safe, and gives the links of those whose landings hurt.
    pub(super) fn add_pad_links(&mut self, site: &Site) -> Vec<(usize, Crossing)> {
        let (floor, mut hard_throws) = (self.polygons.len(), Vec::new());
        for pad in site.whole.pads() {
            for index in 0..floor {
                let polygon = &self.polygons[index];
                let from = polygon.on_floor(polygon.nearest_on_outline(pad.centre));
                if from.distance(pad.centre) > pad.radius + APPROACH_M {
                    continue;
                }
                let run_up = flat(pad.centre - from).normalize_or_zero() * site.tuning.walk_speed;
                let link = |may_hurt: bool| {
                    let attempt =
                        Attempt { may_hurt, ..Attempt::new(from, pad.centre, Gait::Launch) };
                    let slow = self.landing(pad, attempt, Vec3::ZERO, site)?;
                    let fast = self.landing(pad, attempt, run_up, site)?;
                    (self.polygons[slow.polygon].island == self.polygons[fast.polygon].island).then(
                        || Crossing::new(fast.polygon, Gait::Launch, [pad.centre, fast.point]),
                    )
                };
                match link(false) {
                    Some(link) => self.add_link(index, link),
                    None => hard_throws.extend(link(true).map(|link| (index, link))),
                }
            }
        }
        hard_throws
    }

    /// Where a body that runs onto `pad` ends up, if that is on the mesh or in the water over it.
    fn landing(&self, pad: &Pad, attempt: Attempt, velocity: Vec3, site: &Site) -> Option<Place> {
        let world = &site.fixed;
        let mut body = Body { velocity, ..site.standing_at(attempt.ends[0], world)? };
        let mut pad = pad;
        for _ in 0..MAX_BOUNCES {
            let mut leap = Leap::thrown_by(pad, &site.tuning);
            body = site.rehearse(&mut leap, body, &attempt, world).filter(|_| leap.has_flown())?;
            match world.pad_under(body.feet) {
                Some(next) => pad = next,
                None => {
                    let near = |place: &Place| place.point.distance(body.feet) < APPROACH_M;
                    return self
                        .locate(body.feet)
                        .filter(|it| (body.grounded && near(it)) || site.is_wet(body.feet));
                }
            }
        }
        None
    }
}
