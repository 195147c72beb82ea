//! A hovercraft, and the step that one command makes it take.

use super::{CraftTuning, Sea, Surface};
use glam::{Vec2, Vec3};
use ringer_rules::collision::{Bounds, World};
use ringer_rules::movement::{Body, Slider, Surroundings};
use ringer_rules::{Aim, Buttons, Command, TICK_SECONDS, Tick, flat, ticks_in};
use std::f32::consts::{PI, TAU};

/// The grid that every number of a craft is rounded to after a step. Snapshots carry it exactly.
pub(super) const CRAFT_STEP: f32 = 1.0 / 4096.0;

/// The cushion points, to the left and ahead, in radii.
const POINTS: [Vec2; 4] =
    [Vec2::new(1.0, 1.0), Vec2::new(-1.0, 1.0), Vec2::new(1.0, -1.0), Vec2::new(-1.0, -1.0)];
/// Radians beyond which it neither pitches nor rolls, so that it never lands on its back.
const MAX_TILT: f32 = 0.6;
/// The spring and damper that level it, which matter in the air.
const LEVELLING: (f32, f32) = (5.0, 2.5);
/// Radians a second squared of leaning into a turn, for each radian a second of it.
const BANKING: f32 = 3.0;
/// The share of the cushion's sideways push on a slope that is felt.
const SLOPE_PUSH: f32 = 0.4;
/// Multiplies the skirt's drag as the lift falls to nothing.
const SKIRT_BITE: f32 = 14.0;
/// Metres a second squared for each metre by which two craft overlap.
const FENDER: f32 = 110.0;
/// No tuning and no fall makes a craft faster than this, in metres a second.
const MAX_SPEED: f32 = 80.0;

/// The whole state of one hovercraft.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Craft {
    /// The middle of the hull's underside.
    pub feet: Vec3,
    /// Its velocity in metres a second.
    pub velocity: Vec3,
    /// The way that it points, in radians to the left of +Z.
    pub yaw: f32,
    /// How fast `yaw` changes, in radians a second.
    pub turn: f32,
    /// Radians by which its left side and its nose are raised.
    pub tilt: Vec2,
    /// How fast `tilt` changes, in radians a second.
    pub tilting: Vec2,
    /// The lift fan's share of its full speed.
    pub fan: f32,
    /// The share of full thrust; negative in reverse.
    pub engine: f32,
    /// Steps for which the present boost still burns.
    pub boost_left: u16,
    /// Steps until the next boost is ready, those of the present one included.
    pub boost_wait: u16,
    /// Steps for which it stays on its mark.
    pub held: u16,
    /// The tick whose waves it is on. It counts steps, since a client cannot know in which tick the
    /// server will run a command. The server keeps it near its own.
    pub clock: Tick,
    /// Counts spawns and resets, and wraps.
    pub life: u8,
}

/// What happened in a step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ride {
    /// A boost began.
    pub boosted: bool,
    /// Metres a second that a wall or another craft took or gave.
    pub bump: f32,
}

/// What the cushion does in one step.
#[derive(Default)]
struct Cushion {
    lift: f32,
    torque: Vec2,
    /// The share of its points that bear on anything.
    contact: f32,
}

fn rounded(value: f32) -> f32 {
    (value / CRAFT_STEP).round() * CRAFT_STEP
}

/// Moves `value` towards `target` as something with inertia does.
fn spool(value: &mut f32, target: f32, inertia_s: f32) {
    let gain = (target - *value) * (TICK_SECONDS / inertia_s).min(1.0);
    // Rounding would otherwise hold it just short of its target.
    *value = if gain.abs() < CRAFT_STEP { target } else { *value + gain };
}

impl Craft {
    /// Its next life, at rest at `feet`. That ends a boost, but makes the next no sooner.
    pub fn placed_at(&self, feet: Vec3, aim: Aim, clock: Tick, held: u16) -> Self {
        let (yaw, life) = (aim.yaw_radians(), self.life.wrapping_add(1));
        let boost_wait = if held > 0 { 0 } else { self.boost_wait };
        Self { feet, yaw, fan: 1.0, boost_wait, held, clock, life, ..Self::default() }.on_grid()
    }

    /// The way that its nose points.
    pub fn aim(&self) -> Aim {
        Aim::from_radians(self.yaw, self.tilt.y)
    }

    /// Its place, velocity and life, as the rest of the game takes them.
    pub fn body(&self) -> Body {
        let Self { feet, velocity, life, .. } = *self;
        Body { feet, velocity, life, grounded: true, ..Body::default() }
    }

    /// Whether a boost is burning.
    pub fn is_boosting(&self) -> bool {
        self.boost_left > 0
    }

    /// From 0 when a boost has just ended to 1 when the next is ready.
    pub fn boost_charge(&self, tuning: &CraftTuning) -> f32 {
        (1.0 - f32::from(self.boost_wait) / ticks_in(tuning.boost_cooldown_s).max(1) as f32)
            .max(0.0)
    }

    /// Runs one tick of `command`: ahead or fire is the throttle, back or aim the brake, sideways
    /// the rudder, and jump or sprint the boost.
    pub fn step(&mut self, command: &Command, tuning: &CraftTuning, around: Surroundings) -> Ride {
        let axis = |value: i8| (f32::from(value) / f32::from(Command::FULL_AXIS)).clamp(-1.0, 1.0);
        let held = |button| f32::from(u8::from(command.buttons.holds(button)));
        let throttle = axis(command.forward) + held(Buttons::FIRE) - held(Buttons::ALT);
        let (throttle, is_free) = (throttle.clamp(-1.0, 1.0), self.held == 0);
        let is_braking = throttle < 0.0 && self.velocity.dot(self.aim().forward()) > 1.0;
        let lift = if is_free && !is_braking { 1.0 } else { tuning.idle_lift };
        spool(&mut self.fan, lift, tuning.fan_inertia_s);
        spool(
            &mut self.engine,
            throttle.max(throttle * tuning.reverse_share),
            tuning.engine_inertia_s,
        );

        self.boost_left = self.boost_left.saturating_sub(1);
        self.boost_wait = self.boost_wait.saturating_sub(1);
        let wants_boost = held(Buttons::JUMP) + held(Buttons::SPRINT) > 0.0;
        let boosted = wants_boost && is_free && self.boost_wait == 0;
        if boosted {
            self.boost_left = ticks_in(tuning.boost_s) as u16;
            self.boost_wait = self.boost_left + ticks_in(tuning.boost_cooldown_s) as u16;
        }

        let cushion = self.cushion(tuning, around.world);
        self.velocity.y += (cushion.lift - tuning.gravity) * TICK_SECONDS;
        self.lean(cushion.torque);
        let mut bump = 0.0;
        if is_free {
            let turn = -axis(command.right) * tuning.turn_deg_s.to_radians();
            spool(&mut self.turn, turn, 1.0 / tuning.turn_response);
            self.yaw = (self.yaw + self.turn * TICK_SECONDS + PI).rem_euclid(TAU) - PI;
            let shove = self.fenders(tuning, around.bodies) * TICK_SECONDS;
            self.velocity += self.drive(tuning, &cushion, around.world) * TICK_SECONDS + shove;
            bump = shove.length();
        }
        bump = bump.max(self.travel(tuning, around.world));
        self.held = self.held.saturating_sub(1);
        self.clock = self.clock.plus(1);
        *self = self.on_grid();
        Ride { boosted, bump }
    }

    fn cushion(&self, tuning: &CraftTuning, world: &World) -> Cushion {
        let sea = world.attached::<Sea>();
        let water = sea.map(|sea| [0, 1].map(|ticks| sea.at(self.clock.plus(ticks).into())));
        let (ahead, left) = (self.aim().forward(), -self.aim().right());
        let mut cushion = Cushion::default();
        for point in POINTS {
            let arm = point * tuning.radius_m;
            let place = self.feet + left * arm.x + ahead * arm.y + Vec3::Y * arm.dot(self.tilt);
            let Some((floor, rising)) = self.floor_under(place, tuning, water.as_ref(), world)
            else {
                continue;
            };
            // Unclamped, a point that is deep under water would catapult the craft.
            let compression = (1.0 - (place.y - floor) / tuning.cushion_m).clamp(0.0, 1.0);
            if compression > 0.0 {
                let speed = self.velocity.y + arm.dot(self.tilting) - rising;
                let push = tuning.stiffness * compression * self.fan - tuning.damping * speed;
                let push = push.max(0.0) / POINTS.len() as f32;
                cushion.lift += push;
                cushion.torque += point * push / tuning.radius_m;
                cushion.contact += 1.0 / POINTS.len() as f32;
            }
        }
        cushion
    }

    /// The height of the water or the solid below a cushion point, and how fast that rises as the
    /// craft goes on.
    fn floor_under(
        &self,
        place: Vec3,
        tuning: &CraftTuning,
        water: Option<&[Surface; 2]>,
        world: &World,
    ) -> Option<(f32, f32)> {
        let course = flat(self.velocity);
        let water = water.map(|[now, next]| {
            let height = now.height(place);
            (height, (next.height(place + course * TICK_SECONDS) - height) / TICK_SECONDS)
        });
        let (from, to) =
            (place + Vec3::Y * tuning.cushion_m / 2.0, place - Vec3::Y * tuning.cushion_m);
        let solid = world.cast(from, to).filter(|hit| hit.fraction > 0.0 && hit.normal.y > 0.7);
        let solid = solid
            .map(|hit| (from.lerp(to, hit.fraction).y, -hit.normal.dot(course) / hit.normal.y));
        water.into_iter().chain(solid).max_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn lean(&mut self, torque: Vec2) {
        let (spring, damper) = LEVELLING;
        let torque =
            torque - self.tilt * spring - self.tilting * damper - Vec2::X * self.turn * BANKING;
        self.tilting += torque * TICK_SECONDS;
        let free = self.tilt + self.tilting * TICK_SECONDS;
        self.tilt = free.clamp(Vec2::splat(-MAX_TILT), Vec2::splat(MAX_TILT));
        self.tilting = Vec2::select(self.tilt.cmpeq(free), self.tilting, Vec2::ZERO);
    }

    /// The level acceleration from thrust, drag, wind and the slope of the cushion.
    fn drive(&self, tuning: &CraftTuning, cushion: &Cushion, world: &World) -> Vec3 {
        let (ahead, left, course) =
            (self.aim().forward(), -self.aim().right(), flat(self.velocity));
        let boost = if self.is_boosting() { tuning.boost_thrust } else { 0.0 };
        let air = course - world.attached::<Sea>().map_or(Vec3::ZERO, |sea| sea.wind);
        let skirt = course * tuning.skirt_drag * (1.0 + SKIRT_BITE * (1.0 - self.fan))
            + left * course.dot(left) * tuning.grip;
        let downhill = -(left * self.tilt.x + ahead * self.tilt.y) * cushion.lift * SLOPE_PUSH;
        // No drag may do more than stop it within a step.
        let drag = (air * air.length() * tuning.air_drag + skirt * cushion.contact)
            .clamp_length_max(air.length().max(course.length()) / TICK_SECONDS);
        ahead * (self.engine * tuning.thrust + boost) + downhill - drag
    }

    /// The push from craft that overlap this one. Each is given the same by its own step.
    fn fenders(&self, tuning: &CraftTuning, others: &[Bounds]) -> Vec3 {
        let own = self.bounds(tuning);
        let push = |other: &Bounds| {
            let apart = flat(own.centre - other.centre);
            let overlap = (own.half.x + other.half.x - apart.length()).max(0.0);
            apart.normalize_or(self.aim().right()) * overlap * FENDER
        };
        others.iter().filter(|other| other.overlaps(&own)).map(push).sum()
    }

    /// Moves by its velocity, and gives the level speed that a wall took from it.
    fn travel(&mut self, tuning: &CraftTuning, world: &World) -> f32 {
        let wanted = self.velocity.clamp_length_max(MAX_SPEED);
        let mut slider = Slider { bounds: self.bounds(tuning), velocity: wanted };
        slider.bounds.centre += world.push_out(slider.bounds);
        Surroundings { world, bodies: &[] }.slide(&mut slider, TICK_SECONDS, |normal| normal);
        let lost = flat(wanted - slider.velocity);
        self.feet = slider.bounds.centre - Vec3::Y * slider.bounds.half.y;
        self.velocity = slider.velocity - lost * tuning.bounce;
        lost.length()
    }

    fn bounds(&self, tuning: &CraftTuning) -> Bounds {
        Bounds::standing_at(self.feet, tuning.radius_m, tuning.height_m)
    }

    fn on_grid(self) -> Self {
        let [yaw, turn, fan, engine] = [self.yaw, self.turn, self.fan, self.engine].map(rounded);
        let [feet, velocity] = [self.feet, self.velocity].map(|vector| vector.map(rounded));
        let [tilt, tilting] = [self.tilt, self.tilting].map(|vector| vector.map(rounded));
        Self { feet, velocity, yaw, turn, tilt, tilting, fan, engine, ..self }
    }
}
