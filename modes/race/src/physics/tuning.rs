//! The numbers behind a hovercraft, each declared once with its range and description.

use fyrox::core::{reflect::prelude::*, visitor::prelude::*};
use ringer_rules::movement::MovementTuning;
use serde::{Deserialize, Serialize};

/// How a hovercraft handles. Forces are given as the acceleration that they cause.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Visit, Serialize, Deserialize)]
#[visit(optional)]
#[serde(default)]
pub struct CraftTuning {
    /// Half the width of what bumps into things, in metres. The cushion points are this far out.
    #[reflect(min_value = 0.5, max_value = 1.5, step = 0.05)]
    pub radius_m: f32,
    /// The height of the hull, in metres.
    #[reflect(min_value = 0.5, max_value = 4.0, step = 0.05)]
    pub height_m: f32,
    /// The cushion bears on what is within this many metres below the hull.
    #[reflect(min_value = 0.3, max_value = 3.0, step = 0.05)]
    pub cushion_m: f32,
    /// The push of the cushion when it is pressed flat, in metres a second squared.
    #[reflect(min_value = 5.0, max_value = 120.0, step = 1.0)]
    pub stiffness: f32,
    /// The cushion's push against each metre a second at which it is pressed.
    #[reflect(min_value = 1.0, max_value = 30.0, step = 0.5)]
    pub damping: f32,
    /// In metres a second squared.
    #[reflect(min_value = 1.0, max_value = 40.0, step = 0.5)]
    pub gravity: f32,
    /// Seconds in which the lift fan gets two thirds of the way to a new speed.
    #[reflect(min_value = 0.05, max_value = 10.0, step = 0.05)]
    pub fan_inertia_s: f32,
    /// The share of its lift that the fan gives on the grid and while braking.
    #[reflect(min_value = 0.2, max_value = 1.0, step = 0.05)]
    pub idle_lift: f32,
    /// Seconds in which the engine gets two thirds of the way to a new thrust.
    #[reflect(min_value = 0.05, max_value = 10.0, step = 0.05)]
    pub engine_inertia_s: f32,
    /// At full throttle, in metres a second squared.
    #[reflect(min_value = 1.0, max_value = 40.0, step = 0.5)]
    pub thrust: f32,
    /// The share of that in reverse.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub reverse_share: f32,
    /// Times the square of the speed through the air, which is how wind pushes.
    #[reflect(min_value = 0.01, max_value = 0.5, step = 0.001)]
    pub air_drag: f32,
    /// Times the speed over the water. It grows as the lift falls.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.01)]
    pub skirt_drag: f32,
    /// Times the sideways speed. Less makes it slide further in a turn.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub grip: f32,
    /// How fast it turns at full rudder, in degrees a second.
    #[reflect(min_value = 10.0, max_value = 360.0, step = 5.0)]
    pub turn_deg_s: f32,
    /// How quickly the turn nears the one asked for, per second.
    #[reflect(min_value = 0.5, max_value = 30.0, step = 0.5)]
    pub turn_response: f32,
    /// The share of its speed into a wall with which it comes back.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub bounce: f32,
    /// The thrust that a boost adds, in metres a second squared.
    #[reflect(min_value = 0.0, max_value = 40.0, step = 0.5)]
    pub boost_thrust: f32,
    /// Seconds for which a boost lasts.
    #[reflect(min_value = 0.1, max_value = 10.0, step = 0.1)]
    pub boost_s: f32,
    /// Seconds from the end of a boost until the next is ready.
    #[reflect(min_value = 0.0, max_value = 120.0, step = 0.5)]
    pub boost_cooldown_s: f32,
}

impl Default for CraftTuning {
    fn default() -> Self {
        Self {
            radius_m: 1.3,
            height_m: 1.4,
            cushion_m: 1.1,
            stiffness: 48.0,
            damping: 8.0,
            gravity: 14.0,
            fan_inertia_s: 0.5,
            idle_lift: 0.55,
            engine_inertia_s: 0.2,
            thrust: 14.0,
            reverse_share: 0.5,
            air_drag: 0.018,
            skirt_drag: 0.15,
            grip: 1.8,
            turn_deg_s: 95.0,
            turn_response: 6.0,
            bounce: 0.35,
            boost_thrust: 16.0,
            boost_s: 1.4,
            boost_cooldown_s: 6.0,
        }
    }
}

impl CraftTuning {
    /// Metres between the hull and still water at full lift.
    pub fn ride_height(&self) -> f32 {
        self.cushion_m * (1.0 - self.gravity / self.stiffness)
    }

    /// The highest speed without wind or boost, in metres a second.
    pub fn top_speed(&self) -> f32 {
        let (air, skirt) = (self.air_drag, self.skirt_drag);
        ((skirt * skirt + 4.0 * air * self.thrust).sqrt() - skirt) / (2.0 * air)
    }

    /// The craft as a body that neither steps nor jumps, for spawning and the navmesh.
    pub fn size(&self) -> MovementTuning {
        MovementTuning {
            walk_speed: self.top_speed().clamp(0.5, 40.0),
            sprint_factor: 1.0,
            gravity: self.gravity,
            jump_speed: 0.0,
            height: self.height_m,
            crouched_height: self.height_m,
            radius: self.radius_m,
            step_height: 0.0,
            max_slope: 20.0,
            ..MovementTuning::default()
        }
    }
}
