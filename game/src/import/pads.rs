//! Turns pushes into jump pads. A push gives a speed, but a pad needs a place to land, so the
//! flight is tried out with Quake's gravity.

use super::fields;
use super::frame::Frame;
use super::reading::{Reading, Thing};
use super::site::Site;
use super::table::Meaning;
use super::volumes::widened;
use crate::scripts::JumpPad;
use glam::{DVec3, Vec3};
use ringer_quake::Entity;
use ringer_rules::collision::{Bounds, Pad, World};
use ringer_rules::movement::{Body, MovementTuning, Surroundings};
use ringer_rules::{Command, flat};

/// In units a second squared.
const QUAKE_GRAVITY: f64 = 800.0;
const MAX_FLIGHT_TICKS: u32 = 480;
/// Each takes some flights to aim, and a long push is covered by several.
const MAX_PADS: usize = 128;
const MAX_PADS_IN_A_ROW: f32 = 8.0;
/// The level speeds, in metres a second, that a player of Quake may gain by steering.
const STEERING: [f32; 2] = [2.0, 5.0];
/// How many of the best landings are tried with our own gravity.
const LANDINGS_TRIED: usize = 8;

#[derive(Clone, Copy)]
struct Push {
    bounds: Bounds,
    velocity: Vec3,
}

#[derive(Clone, Copy)]
struct Flight {
    landing: Vec3,
    /// The highest place on the way.
    peak: Vec3,
}

/// Where a thrown body lands. None if it meets a hazard, or never lands.
fn fly(
    world: &World,
    tuning: &MovementTuning,
    (feet, velocity): (Vec3, Vec3),
    pushes: &[Push],
    steer: impl Fn(&Body) -> Vec3,
) -> Option<Flight> {
    let (mut body, mut peak) = (Body::default().placed_at(feet + Vec3::Y * 0.02), feet);
    (body.velocity, body.grounded) = (velocity, false);
    for _ in 0..MAX_FLIGHT_TICKS {
        let push = pushes.iter().find(|push| push.bounds.overlaps(&body.bounds(tuning)));
        match push {
            Some(push) => (body.velocity, body.grounded) = (push.velocity, false),
            None if body.grounded => return Some(Flight { landing: body.feet, peak }),
            None => {}
        }
        let mut command = Command::default();
        command.steer(steer(&body));
        body.step(&command, tuning, Surroundings { world, bodies: &[] });
        peak = if body.feet.y > peak.y { body.feet } else { peak };
        if world.damage_rate(body.bounds(tuning)) > 0.0 {
            return None;
        }
    }
    None
}

/// The flights that a player of Quake might make, the likeliest first. A steep push throws a player
/// up beside a ledge, and leaves the last step to their steering.
fn flights(world: &World, gravity: f32, feet: Vec3, pushes: &[Push]) -> Vec<Flight> {
    let (tuning, start) =
        (MovementTuning { gravity, ..Default::default() }, (feet, pushes[0].velocity));
    let free = fly(world, &tuning, start, pushes, |_| Vec3::ZERO);
    let is_steep = start.1.y > 2.0 * flat(start.1).length();
    let mut steered = Vec::new();
    for (eighth, air_speed) in (0..8).flat_map(|eighth| STEERING.map(|speed| (eighth, speed))) {
        let way = Frame::direction(Entity::heading(45.0 * f64::from(eighth), 0.0));
        let tuning = MovementTuning { air_speed, air_acceleration: 10.0, ..tuning };
        for below in [f32::INFINITY, 8.0] {
            let steer = |body: &Body| if body.velocity.y < below { way } else { Vec3::ZERO };
            steered.extend(fly(world, &tuning, start, pushes, steer));
        }
    }
    let intended = free.map_or(feet + flat(start.1) * start.1.y / gravity, |free| free.peak);
    let merit = |it: &Flight| it.landing.y - 0.25 * flat(it.landing - intended).length();
    steered.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
    let has_gained = |free: &Flight| free.landing.y - feet.y > 0.4 * (free.peak.y - feet.y);
    let first = free.filter(|free| !is_steep || has_gained(free));
    let all = first.into_iter().chain(steered).chain(free);
    all.filter(|flight| flight.landing.distance(feet) > 2.0).collect()
}

/// A target and an arc's height with which our pad lands a player near the end of `flight`.
fn aim(world: &World, feet: Vec3, flight: Flight, step_height: f32) -> Option<(Vec3, f32)> {
    let tuning = MovementTuning::default();
    let onward = flat(flight.landing - feet).normalize_or_zero();
    let arc = (flight.peak.y - flight.landing.y.max(feet.y)).max(0.5);
    let has_floor = |place: Vec3| {
        let probe = Bounds::standing_at(place + Vec3::Y * step_height, 0.05, 1.0);
        world.fits(probe) && world.sweep(probe, Vec3::NEG_Y * 2.0 * step_height).is_some()
    };
    let is_roomy = |place: &Vec3| {
        [Vec3::X, Vec3::Z]
            .iter()
            .all(|it| has_floor(place + it * 0.5) && has_floor(place - it * 0.5))
    };
    let across = onward.cross(Vec3::Y);
    let shifts = [Vec3::ZERO, onward, -onward, across, -across, onward * 2.0, onward * -2.0];
    let roomy = shifts.map(|shift| flight.landing + shift).into_iter().filter(is_roomy);
    for target in roomy.chain([flight.landing]) {
        for arc in [arc, arc + 1.0, arc * 0.6, arc + 2.5, arc + 5.0] {
            let pad = Pad::aimed(feet, 1.0, target, arc, tuning.gravity);
            let lands_from = |side: Vec3| {
                let start = (feet + side, pad.velocity - side / pad.flight_s);
                let end =
                    fly(world, &tuning, start, &[], |_| Vec3::ZERO).map(|it| it.landing - target);
                !world.fits(tuning.bounds(start.0 + Vec3::Y * 0.02, false))
                    || end
                        .is_some_and(|miss| flat(miss).length() < 1.0 && miss.y.abs() < step_height)
            };
            if [Vec3::ZERO, onward * 0.5, onward * -0.5].into_iter().all(lands_from) {
                return Some((target, arc));
            }
        }
    }
    None
}

/// Quake III's pushes aim at a target, which is the top of the arc.
fn velocity_of(reading: &Reading, thing: &Thing, centre: DVec3, gravity: f64) -> DVec3 {
    match reading.target_of(thing.entity).map(|(_, peak)| peak - centre) {
        Some(way) => {
            let seconds = (2.0 * way.z.max(8.0) / gravity).sqrt();
            (way / seconds).with_z(gravity * seconds)
        }
        None => thing.entity.direction() * thing.number("speed") * 10.0,
    }
}

/// The floors that a push reaches down to, as the middles of round pads, and their radius.
fn footings(world: &World, bounds: Bounds) -> (Vec<Vec3>, f32) {
    let Bounds { centre, half } = bounds;
    let (width, along) = if half.x < half.z { (half.x, Vec3::Z) } else { (half.z, Vec3::X) };
    let length = half.dot(along);
    let count = (length / width.max(0.5)).round().clamp(1.0, MAX_PADS_IN_A_ROW);
    let floor = |index: u8| {
        let place = centre + along * length * ((2.0 * f32::from(index) + 1.0) / count - 1.0);
        let heights =
            [half.y, 0.0, -half.y].map(|it| Bounds::standing_at(place + Vec3::Y * it, 0.2, 0.1));
        let probe = heights.into_iter().find(|probe| world.fits(*probe))?;
        let depth = probe.centre.y - (centre.y - half.y) + MovementTuning::default().height;
        let hit = world.sweep(probe, Vec3::NEG_Y * depth)?;
        Some(probe.centre - Vec3::Y * (probe.half.y + depth * hit.fraction))
    };
    ((0..count as u8).filter_map(floor).collect(), width.max(length / count) + 0.25)
}

pub(super) fn add(site: &mut Site) {
    let reading = site.reading;
    let frame = reading.frame;
    let gravity =
        reading.worldspawn().number("gravity").filter(|&it| it >= 50.0).unwrap_or(QUAKE_GRAVITY);
    let mut pushes = Vec::new();
    for thing in reading.all(Meaning::Push) {
        let Some(extent) = thing.shape.extent else { continue };
        let velocity = frame.offset(velocity_of(reading, thing, extent.centre(), gravity));
        let push = Push {
            bounds: widened(frame.bounds(extent)),
            velocity: velocity.clamp_length_max(80.0),
        };
        pushes.push((thing, push, footings(&site.world, push.bounds)));
    }
    let in_the_air: Vec<_> =
        pushes.iter().filter(|it| it.2.0.is_empty()).map(|it| it.1).take(MAX_PADS).collect();
    let step_height = frame.length(reading.table.step_units);
    let mut count = 0;
    for (thing, push, (floors, radius)) in pushes {
        count += floors.len();
        if count > MAX_PADS {
            site.notes.add(
                &format!("passed over, since a map may have {MAX_PADS} jump pads"),
                thing.entity.class(),
            );
            continue;
        }
        if floors.is_empty() {
            site.notes.add_at("passed over, since a jump pad needs a floor", thing.entity);
        }
        for feet in floors {
            let met = [&[push], &in_the_air[..]].concat();
            let flights = flights(&site.world, frame.length(gravity), feet, &met);
            let mut tried = flights.iter().take(LANDINGS_TRIED);
            let aimed = tried.find_map(|&flight| aim(&site.world, feet, flight, step_height));
            let (target, arc) = aimed.unwrap_or_else(|| {
                site.notes
                    .add_at("no arc from these pushes ends safely on another floor", thing.entity);
                let seconds = push.velocity.y.max(1.0) / frame.length(gravity);
                (feet + flat(push.velocity) * 2.0 * seconds, push.velocity.y * seconds / 2.0)
            });
            let pad = JumpPad { radius_m: radius.into(), arc_height_m: arc.into() };
            let node = site.marker(["Jump pads", "Jump pad"], feet, pad);
            site.pivot("Target", node, target - feet);
            fields::apply(site, node, thing);
        }
    }
}
