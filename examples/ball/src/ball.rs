//! The ball, which the server moves and every client draws.

use glam::Vec3;
use ringer_game::scripts::prelude::*;
use ringer_rules::collision::{Bounds, World};
use ringer_rules::{NetId, TICK_SECONDS};

const GRAVITY_M_S2: f32 = 14.0;
/// The share of its speed that a ball loses in a second.
const DRAG: f32 = 0.7;
const TOP_SPEED_M_S: f32 = 25.0;

/// The ball. The fields that the inspector shows are tuned in its prefab.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b6f0c3d2-5a41-4e7b-9c18-2d7e40a9f351")]
#[visit(optional)]
pub struct Ball {
    /// The share of its speed that it keeps in a bounce.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub bounce: InheritableVariable<f32>,
    /// Where its centre is.
    #[reflect(hidden)]
    #[visit(skip)]
    pub centre: Vec3,
    /// The player who pushed it last.
    #[reflect(hidden)]
    #[visit(skip)]
    pub last_touch: Option<NetId>,
    #[reflect(hidden)]
    #[visit(skip)]
    velocity: Vec3,
}

impl ScriptTrait for Ball {}

impl Replicated for Ball {
    fn publish(&self, outlet: &mut Outlet) {
        outlet.put(Audience::Everyone, &self.centre);
    }

    fn apply(&mut self, record: Record) {
        self.centre = record.value().unwrap_or_default();
    }

    fn place(&self) -> Option<Vec3> {
        Some(self.centre)
    }
}

impl Ball {
    /// The prefab that has this script and the ball's model.
    pub const PREFAB: &str = "data/prefabs/ball.rgs";
    /// The radius of that model.
    pub const RADIUS_M: f32 = 0.7;

    pub(crate) fn drop_at(&mut self, centre: Vec3) {
        self.centre = centre;
        self.velocity = Vec3::ZERO;
        self.last_touch = None;
    }

    /// Sends it along `direction` at no less than `speed`, and adds nothing if it is faster already.
    pub(crate) fn push(&mut self, player: NetId, direction: Vec3, speed: f32) {
        self.velocity += direction * (speed - self.velocity.dot(direction)).max(0.0);
        self.last_touch = Some(player);
    }

    /// Moves it on by one tick.
    pub(crate) fn roll(&mut self, world: &World) {
        self.velocity.y -= GRAVITY_M_S2 * TICK_SECONDS;
        self.velocity = self.velocity.clamp_length_max(TOP_SPEED_M_S) * (1.0 - DRAG * TICK_SECONDS);
        let mut seconds = TICK_SECONDS;
        // In a corner it meets the floor and two walls in one tick.
        for _ in 0..3 {
            let bounds = Bounds { centre: self.centre, half: Vec3::splat(Self::RADIUS_M) };
            let motion = self.velocity * seconds;
            let Some(hit) = world.sweep(bounds, motion) else {
                self.centre += motion;
                return;
            };
            self.centre += motion * hit.fraction;
            seconds *= 1.0 - hit.fraction;
            self.velocity -= hit.normal * self.velocity.dot(hit.normal) * (1.0 + *self.bounce);
        }
    }
}
