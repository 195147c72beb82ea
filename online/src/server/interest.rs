//! Which objects a client is told the whereabouts of: those that it could see or hear, or might
//! before the next snapshot reaches it. A modified client can show nothing that it was not sent.

use glam::Vec3;
use ringer_bots::Noise;
use ringer_rules::collision::{Cover, World};
use ringer_rules::movement::MovementTuning;
use ringer_rules::{Aim, IdMap, NetId, Tick, flat};
use std::f32::consts::{FRAC_1_SQRT_2, TAU};
use std::time::Duration;

/// Seconds by which a client's own body is ahead of what it draws, besides the round trip.
const LEAD: f32 = 0.2;
const MAX_LEAD: f32 = 0.65;
/// Metres within which a body is known even through a wall, since it may be bumped into.
const TOUCHING: f32 = 2.5;
/// Sight is tested again when either party has moved this many metres.
const RETEST_DISTANCE: f32 = 0.75;
/// Metres around an object that count as part of it: its width, and its way until the next test.
const MARGIN: f32 = 1.4;
/// Ticks for which an object stays known, so that one at the edge does not flicker.
const LINGER: i32 = 40;
/// Metres a second below which an observer's course says nothing of where it will go.
const RESTING_SPEED: f32 = 1.0;
/// Radians to either side of its course within which a runner is looked ahead for.
const SWERVE: f32 = 0.8;
const SWERVES_PER_TICK: u32 = 3;
const SOON_PER_TICK: u32 = 2;
const STARTS_PER_TICK: u32 = 4;
/// The steps of the R2 low-discrepancy sequence, as shares of 2³².
const R2_STEPS: [u32; 2] = [0xc13f_a9a9, 0x91e1_0da5];

/// The eyes of one client in one tick.
#[derive(Clone, Copy)]
pub(super) struct Observer<'a> {
    pub world: &'a World,
    pub tuning: &'a MovementTuning,
    pub noises: &'a [Noise],
    pub tick: Tick,
    pub eye: Vec3,
    /// Where a lift or a teleporter may be about to take the eye.
    pub other_eyes: &'a [Vec3],
    /// It changes when a door, a lift or the other eyes do.
    pub layout: u64,
    pub velocity: Vec3,
    pub round_trip: Duration,
}

#[derive(Clone, Copy)]
struct Visibility {
    known_until: Tick,
    /// Where the observer and the object were at the last test of sight, and what it found.
    tested: (Vec3, Vec3, bool),
    cover: Cover,
    /// The last tick in which the object was there.
    updated: Tick,
}

#[derive(Default)]
pub(super) struct Interest {
    visibilities: IdMap<Visibility>,
    /// Those who are heard in this tick.
    heard: IdMap<()>,
    /// The [`Observer::layout`] that sight was last tested with.
    layout: u64,
}

/// The seconds for which a client's own body is looked ahead for.
pub(super) fn lead_s(round_trip: Duration) -> f32 {
    (round_trip.as_secs_f32() + LEAD).min(MAX_LEAD)
}

impl Interest {
    /// Brings up to date what is known of `objects`, given with their places, and forgets
    /// all others.
    pub fn update(&mut self, observer: &Observer, objects: impl Iterator<Item = (NetId, Vec3)>) {
        let (mut viewpoints, mut course, mut starts) = (None, None, None);
        let mut elsewhere = None;
        if std::mem::replace(&mut self.layout, observer.layout) != observer.layout {
            self.visibilities.values_mut().for_each(|it| it.tested.0 = Vec3::INFINITY);
        }
        let audible = observer.noises.iter().filter(|it| {
            it.place.distance_squared(observer.eye) < it.range * it.range.abs()
                && observer.world.carries(it.place, it.range, observer.eye)
        });
        for noise in audible {
            self.heard.insert(noise.maker, ());
        }
        let mut count = 0;
        for (id, place) in objects {
            let untested = Visibility {
                known_until: observer.tick,
                tested: (Vec3::INFINITY, place, false),
                cover: Cover::default(),
                updated: observer.tick,
            };
            let visibility = self.visibilities.get_or_insert_with(id, || untested);
            visibility.updated = observer.tick;
            count += 1;
            let (eye_then, place_then, mut in_sight) = visibility.tested;
            if place_then.distance_squared(place) > (4.0 * MARGIN).powi(2) {
                // A respawn: being known where it was says nothing of where it is.
                visibility.known_until = observer.tick;
            }
            if self.heard.get(id).is_some()
                || place.distance_squared(observer.eye) < TOUCHING.powi(2)
            {
                *visibility = Visibility { known_until: observer.tick.plus(LINGER), ..untested };
            } else if visibility.known_until.since(observer.tick) < LINGER / 2 {
                let moved = eye_then.distance(observer.eye).max(place_then.distance(place));
                if moved > RETEST_DISTANCE {
                    let viewpoints = viewpoints.get_or_insert_with(|| observer.viewpoints());
                    in_sight = observer.might_see(viewpoints, place, &mut visibility.cover);
                    visibility.tested = (observer.eye, place, in_sight);
                }
                if !in_sight && observer.velocity.length() < RESTING_SPEED {
                    // What is found holds until either moves, so the samples add up.
                    let starts = starts.get_or_insert_with(|| observer.starts());
                    in_sight = observer.glimpses(starts, place, &mut visibility.cover);
                    visibility.tested.2 = in_sight;
                }
                // Fixed viewpoints can all miss a slit; these sweep over it as the observer moves.
                in_sight = in_sight || {
                    let course = course.get_or_insert_with(|| observer.course());
                    observer.glimpses(course, place, &mut visibility.cover)
                };
                if !in_sight && !observer.other_eyes.is_empty() {
                    let mut others = elsewhere.get_or_insert_with(|| observer.elsewhere()).iter();
                    in_sight = others.any(|(other, viewpoints, starts)| {
                        let cover = &mut visibility.cover;
                        (moved > RETEST_DISTANCE && other.might_see(viewpoints, place, cover))
                            || other.glimpses(starts, place, cover)
                    });
                    visibility.tested.2 = in_sight;
                }
                let stays = if visibility.known_until.since(observer.tick) > 0 {
                    visibility.known_until
                } else {
                    observer.tick
                };
                visibility.known_until = if in_sight { observer.tick.plus(LINGER) } else { stays };
            }
        }
        self.heard.clear();
        if self.visibilities.entries().len() > count {
            self.visibilities.retain(|_, it| it.updated == observer.tick);
        }
    }

    pub fn knows(&self, object: NetId, tick: Tick) -> bool {
        self.visibilities.get(object).is_some_and(|it| it.known_until.since(tick) > 0)
    }
}

impl Observer<'_> {
    /// As far from `from` along `motion` as walls allow.
    fn reach(&self, from: Vec3, motion: Vec3) -> Vec3 {
        let free = self
            .world
            .cast(from, from + motion)
            .map_or(1.0, |hit| hit.fraction - 0.1 / motion.length().max(0.1));
        from + motion * free.max(0.0)
    }

    fn lead(&self) -> f32 {
        lead_s(self.round_trip)
    }

    /// The observer at each of the other eyes, with its viewpoints and its starts there.
    fn elsewhere(&self) -> Vec<(Self, Vec<Vec3>, Vec<Vec3>)> {
        let others = self.other_eyes.iter().map(|&eye| Self { eye, velocity: Vec3::ZERO, ..*self });
        others.map(|other| (other, other.viewpoints(), other.starts())).collect()
    }

    /// Where the eye will be if it keeps its velocity, and if it speeds up; nowhere if at rest.
    fn course(&self) -> Vec<Vec3> {
        let gravity = if self.velocity.y == 0.0 { 0.0 } else { self.tuning.gravity };
        let running = flat(self.velocity).normalize_or_zero() * self.tuning.top_speed();
        let ways = [
            (self.velocity, 0.6),
            (self.velocity, 0.8),
            (self.velocity, 1.0),
            (running, 0.6),
            (running, 1.0),
        ];
        let after = |(velocity, share): (Vec3, f32)| {
            let seconds = self.lead() * share;
            self.reach(self.eye, (velocity + Vec3::NEG_Y * gravity * seconds / 2.0) * seconds)
        };
        // A runner may also swerve. These ways differ in each tick, so they find more slits too.
        let swerves = self.spread(SWERVES_PER_TICK).map(|[turn, way]| {
            let heading = Aim::towards(running).turned((turn * 2.0 - 1.0) * SWERVE, 0.0).forward();
            (heading * running.length(), 0.5 + 0.5 * way)
        });
        // Over a short link, a tick is drawn while the eye is still on the first part of its way.
        let soon = self.spread(SOON_PER_TICK).map(|[way, _]| (self.velocity, 0.6 * way));
        let ways = ways.into_iter().chain(swerves).chain(soon);
        ways.filter(|(velocity, _)| *velocity != Vec3::ZERO).map(after).collect()
    }

    /// Some places that an observer at rest could set off to. They differ in each tick and spread evenly,
    /// so that in time one falls behind any slit.
    fn starts(&self) -> Vec<Vec3> {
        let start = |[turn, way]: [f32; 2]| {
            let heading = Aim::from_radians(turn * TAU, 0.0).forward();
            self.reach(self.eye, heading * way * self.tuning.top_speed() * self.lead())
        };
        self.spread(STARTS_PER_TICK).map(start).collect()
    }

    /// This tick's `count` points of a sequence that fills the unit square evenly.
    fn spread(&self, count: u32) -> impl Iterator<Item = [f32; 2]> {
        (0..count).map(move |number| {
            let sample = self.tick.0.wrapping_mul(count).wrapping_add(number);
            R2_STEPS.map(|step| sample.wrapping_mul(step) as f32 / u32::MAX as f32)
        })
    }

    fn sees_any(&self, eyes: &[Vec3], points: &[Vec3], cover: &mut Cover) -> bool {
        eyes.iter().any(|&eye| points.iter().any(|&it| self.world.is_clear_past(eye, it, cover)))
    }

    fn glimpses(&self, course: &[Vec3], place: Vec3, cover: &mut Cover) -> bool {
        let parts = [0.5, 0.9].map(|share| place + Vec3::Y * self.tuning.height * share);
        self.sees_any(course, &parts, cover)
    }

    /// Where the eye is, and the places that it could get to before it draws this tick.
    fn viewpoints(&self) -> Vec<Vec3> {
        let lead = self.lead();
        let stride = self.tuning.top_speed() * lead;
        let jump = self.tuning.jump_speed;
        let rise = (jump * lead).min(jump * jump / (2.0 * self.tuning.gravity));
        let coasted = self.reach(self.eye, flat(self.velocity) * lead);
        let fall = self.velocity.y.min(0.0) * lead - self.tuning.gravity * lead * lead / 2.0;
        let mut points = vec![
            self.eye,
            self.reach(coasted, Vec3::Y * rise),
            self.reach(coasted, Vec3::Y * fall),
        ];
        let diagonal = FRAC_1_SQRT_2;
        for (x, z) in [(1.0, 0.0), (0.0, 1.0), (diagonal, diagonal), (diagonal, -diagonal)] {
            points.extend(
                [stride, -stride].map(|length| self.reach(self.eye, Vec3::new(x, 0.0, z) * length)),
            );
        }
        points
    }

    fn might_see(&self, viewpoints: &[Vec3], place: Vec3, cover: &mut Cover) -> bool {
        let chest = self.reach(place + Vec3::Y * 0.1, Vec3::Y * self.tuning.height * 0.6);
        if self.world.is_clear_past(self.eye, chest, cover) {
            return true;
        }
        let across = flat(place - self.eye).normalize_or(Vec3::X).cross(Vec3::Y) * MARGIN;
        let outline = [Vec3::ZERO, across, -across, Vec3::Y * MARGIN, Vec3::NEG_Y * MARGIN]
            .map(|offset| self.reach(chest, offset));
        self.sees_any(viewpoints, &outline, cover)
    }
}
