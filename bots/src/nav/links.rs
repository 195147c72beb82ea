//! Finds the jumps and drops that leave the edges of the floor, by trying each with the real mover.

use super::leap::{COMMAND_DELAY, Leap};
use super::mesh::{Crossing, Place};
use super::{Gait, Navmesh};
use glam::Vec3;
use ringer_rules::collision::World;
use ringer_rules::movement::{Body, MovementTuning, Surroundings};
use ringer_rules::{Buttons, Command, flat};

/// Metres between the take-offs tried along one edge.
const SPACING_M: f32 = 3.0;
/// How far beyond an edge landings are tried, in metres. The nearest that works is kept.
const REACHES_M: [f32; 4] = [1.5, 2.4, 3.6, 5.0];
/// A landing at more metres a second than this is close to hurting.
const MAX_LANDING_SPEED: f32 = 18.0;

impl Navmesh {
    /// Every jump, drop and throw of a pad, as its take-off, its landing and its sort.
    pub fn links(&self) -> impl Iterator<Item = (Vec3, Vec3, Gait)> {
        let links = self.crossings.iter().filter(|crossing| crossing.gait != Gait::Walk);
        links.map(|link| (link.ends[0], link.ends[1], link.gait))
    }

    pub(super) fn add_links(&mut self, world: &World, tuning: &MovementTuning) {
        let mut found = Vec::new();
        for (index, polygon) in self.polygons.iter().enumerate() {
            let rim = polygon.edges().zip(&polygon.neighbours).filter(|(_, next)| next.is_none());
            for ((a, b), _) in rim.filter(|((a, b), _)| a.distance(*b) > 0.6) {
                let outwards = flat(b - a).normalize_or_zero().cross(Vec3::Y);
                let count = (a.distance(b) / SPACING_M).ceil();
                for step in 0..count as u32 {
                    let on_edge = a.lerp(b, (step as f32 + 0.5) / count);
                    let from = polygon.on_floor(on_edge - outwards * 0.15);
                    let links = self.links_from(from, outwards, world, tuning);
                    found.extend(links.into_iter().map(|link| (index, link)));
                }
            }
        }
        found.into_iter().for_each(|(polygon, link)| self.add_link(polygon, link));
    }

    pub(super) fn add_link(&mut self, from: usize, link: Crossing) {
        self.polygons[from].exits.push(self.crossings.len());
        self.crossings.push(link);
    }

    /// Finds at most one drop and one jump from a take-off.
    fn links_from(
        &self,
        from: Vec3,
        outwards: Vec3,
        world: &World,
        tuning: &MovementTuning,
    ) -> Vec<Crossing> {
        let mut links: Vec<Crossing> = Vec::new();
        for reach in REACHES_M {
            let Some(landing) = self.floor_beside(from, outwards * reach, world, tuning) else {
                continue;
            };
            let to = landing.point;
            let gait = if from.y - to.y > 0.7 { Gait::Drop } else { Gait::Jump };
            if links.iter().all(|link| link.gait != gait)
                && !self.is_short_walk(from, to)
                && [0.0, tuning.walk_speed]
                    .iter()
                    .all(|&speed| lands(from, to, gait, outwards * speed, world, tuning))
            {
                links.push(Crossing { to: landing.polygon, gait, ends: [from, to] });
            }
        }
        links
    }

    fn floor_beside(
        &self,
        from: Vec3,
        offset: Vec3,
        world: &World,
        tuning: &MovementTuning,
    ) -> Option<Place> {
        let height_for = |speed: f32| Vec3::Y * speed * speed / (2.0 * tuning.gravity);
        let top = from + offset + height_for(tuning.jump_speed);
        let bottom = from + offset - height_for(MAX_LANDING_SPEED);
        let floor = top.lerp(bottom, world.cast(top, bottom)?.fraction);
        self.locate(floor).filter(|place| place.point.distance(floor) < 0.3)
    }

    fn is_short_walk(&self, from: Vec3, to: Vec3) -> bool {
        self.path(from, to).is_some_and(|corners| {
            let starts = std::iter::once(&from).chain(&corners);
            let length: f32 = starts.zip(&corners).map(|(a, b)| a.distance(*b)).sum();
            length < from.distance(to) * 1.5 + 4.0
        })
    }
}

fn lands(
    from: Vec3,
    to: Vec3,
    gait: Gait,
    velocity: Vec3,
    world: &World,
    tuning: &MovementTuning,
) -> bool {
    let mut leap = Leap::new(from, to, gait);
    standing_at(from, world, tuning)
        .and_then(|body| rehearse(&mut leap, Body { velocity, ..body }, world, tuning))
        .is_some_and(|body| leap.has_landed_well(&body) && world.pad_under(body.feet).is_none())
}

/// The mesh is only near the floor, so the body is lowered onto the real one.
pub(super) fn standing_at(place: Vec3, world: &World, tuning: &MovementTuning) -> Option<Body> {
    let (above, fall) = (place + Vec3::Y * 0.6, Vec3::NEG_Y * 1.2);
    let ground = world.sweep(tuning.bounds(above, false), fall)?;
    Some(Body::default().placed_at(above + fall * ground.fraction))
}

/// The body at the end of `leap`, unless it was hurt on the way or thrown when it should not be.
pub(super) fn rehearse(
    leap: &mut Leap,
    mut body: Body,
    world: &World,
    tuning: &MovementTuning,
) -> Option<Body> {
    let mut run_up = Command::default();
    run_up.steer(body.velocity);
    let mut queue = [run_up; COMMAND_DELAY];
    while let Some((direction, jump)) = leap.steer(&body, tuning) {
        let motion = body.step(&queue[0], tuning, Surroundings { world, bodies: &[] });
        if motion.landing_speed.is_some_and(|speed| speed > MAX_LANDING_SPEED)
            || (motion.launched && leap.gait() != Gait::Launch)
            || world.damage_rate(body.bounds(tuning)) > 0.0
        {
            return None;
        }
        queue[0].steer(direction);
        queue[0].buttons.set(Buttons::JUMP, jump);
        queue.rotate_left(1);
    }
    Some(body)
}
