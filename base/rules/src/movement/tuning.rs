//! The numbers behind movement, each declared once with its range and description.

use crate::collision::{Bounds, World};
use fyrox_core::{reflect::prelude::*, visitor::prelude::*};
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// How a player moves. Units are metres, seconds and degrees.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Visit, Serialize, Deserialize)]
#[visit(optional)]
#[serde(default)]
pub struct MovementTuning {
    /// Top speed on the ground, in metres a second.
    #[reflect(min_value = 0.5, max_value = 40.0, step = 0.5)]
    pub walk_speed: f32,
    /// How quickly the speed on the ground nears the one asked for, per second.
    #[reflect(min_value = 1.0, max_value = 60.0, step = 1.0)]
    pub ground_response: f32,
    /// Multiplies the speed while sprinting.
    #[reflect(min_value = 1.0, max_value = 3.0, step = 0.05)]
    pub sprint_factor: f32,
    /// Multiplies the speed while crouched.
    #[reflect(min_value = 0.1, max_value = 1.0, step = 0.05)]
    pub crouch_factor: f32,
    /// Steering in the air gains no speed beyond this, in metres a second.
    #[reflect(min_value = 0.0, max_value = 40.0, step = 0.5)]
    pub air_speed: f32,
    /// Strength of steering in the air, in metres a second squared.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 1.0)]
    pub air_acceleration: f32,
    /// The pull of gravity, in metres a second squared.
    #[reflect(min_value = 1.0, max_value = 100.0, step = 0.5)]
    pub gravity: f32,
    /// Upward speed at the start of a jump, in metres a second.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.25)]
    pub jump_speed: f32,
    /// Standing height, in metres.
    #[reflect(min_value = 0.5, max_value = 4.0, step = 0.05, tag = "no guard")]
    pub height: f32,
    /// Crouched height, in metres. It counts as no more than the standing height.
    #[reflect(min_value = 0.4, max_value = 4.0, step = 0.05, tag = "no guard")]
    pub crouched_height: f32,
    /// Half the body's width, in metres.
    #[reflect(min_value = 0.15, max_value = 1.5, step = 0.05, tag = "no guard")]
    pub radius: f32,
    /// The highest ledge that is walked over without a jump, in metres.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub step_height: f32,
    /// The steepest slope that can be stood on, in degrees.
    #[reflect(min_value = 0.0, max_value = 75.0, step = 1.0)]
    pub max_slope: f32,
    /// How fast a jetpack gains upward speed, in metres a second squared.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5, tag = "no guard")]
    pub jet_acceleration: f32,
    /// A jetpack gains no upward speed beyond this, in metres a second.
    #[reflect(min_value = 0.0, max_value = 40.0, step = 0.5, tag = "no guard")]
    pub jet_climb_speed: f32,
    /// Seconds of thrust in a full tank.
    #[reflect(min_value = 0.1, max_value = 60.0, step = 0.1, tag = "no guard")]
    pub jet_fuel_s: f32,
    /// Seconds after thrust before the tank refills.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1, tag = "no guard")]
    pub jet_pause_s: f32,
    /// Seconds to fill an empty tank on the ground.
    #[reflect(min_value = 0.1, max_value = 60.0, step = 0.1, tag = "no guard")]
    pub jet_refill_s: f32,
    /// Seconds to fill an empty tank in the air.
    #[reflect(min_value = 0.1, max_value = 60.0, step = 0.1, tag = "no guard")]
    pub jet_air_refill_s: f32,
}

impl Default for MovementTuning {
    fn default() -> Self {
        Self {
            walk_speed: 9.0,
            ground_response: 15.0,
            sprint_factor: 1.5,
            crouch_factor: 0.5,
            air_speed: 10.0,
            air_acceleration: 25.0,
            gravity: 20.0,
            jump_speed: 9.0,
            height: 1.8,
            crouched_height: 0.9,
            radius: 0.35,
            step_height: 0.3,
            max_slope: 45.0,
            jet_acceleration: 8.0,
            jet_climb_speed: 7.0,
            jet_fuel_s: 1.5,
            jet_pause_s: 1.0,
            jet_refill_s: 2.0,
            jet_air_refill_s: 5.0,
        }
    }
}

impl MovementTuning {
    /// The height of the body, in metres.
    #[inline]
    pub fn body_height(&self, crouched: bool) -> f32 {
        if crouched { self.crouched_height.min(self.height) } else { self.height }
    }

    /// The position of the eyes of a body whose feet are at `feet`.
    #[inline]
    pub fn eye(&self, feet: Vec3, crouched: bool) -> Vec3 {
        feet + Vec3::Y * (self.body_height(crouched) * 0.9)
    }

    /// The box of a body whose feet are at `feet`.
    #[inline]
    pub fn bounds(&self, feet: Vec3, crouched: bool) -> Bounds {
        Bounds::standing_at(feet, self.radius, self.body_height(crouched))
    }

    /// The greatest level speed that a player can reach unaided, in metres a second.
    pub fn top_speed(&self) -> f32 {
        (self.walk_speed * self.sprint_factor).max(self.air_speed)
    }

    /// The highest ledge that is walked over in `world`, which may set its own.
    pub fn step_height_in(&self, world: &World) -> f32 {
        world.fittings().step_height.unwrap_or(self.step_height)
    }

    /// A surface can be stood on if the Y of its normal is at least this. The margin lets a ramp
    /// that is built at exactly the limit pass.
    pub(super) fn floor_normal_y(&self) -> f32 {
        libm::cosf(self.max_slope.to_radians()) - 1e-3
    }
}
