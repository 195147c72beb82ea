//! Moves a soldier by their commands.

use super::prelude::*;
use super::update::Update;
use crate::objects::{Controller, Driven, Pawn, Placement, Presence};
use fyrox::scene::node::Node;
use glam::Vec3;
use ringer_rules::collision::World;
use ringer_rules::movement::{Body, Motion, MovementTuning, Pose, Surroundings};
use ringer_rules::{Aim, Command, NetId};

/// Metres over which running feet and jetpacks are heard.
const STEP_RANGE: f32 = 14.0;
/// Metres a second below which, as when crouched, feet make no sound.
const QUIET_SPEED: f32 = 5.0;

/// Walks, sprints, crouches, jumps and flies. A server sends these values to its clients.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b01")]
#[visit(optional)]
pub struct PlayerController {
    /// How the player moves.
    pub movement: InheritableVariable<MovementTuning>,
    /// Makes it a wider target than its body by this many metres on each side, as for a turret.
    #[reflect(min_value = 0.0, max_value = 2.5, step = 0.05)]
    pub girth_m: InheritableVariable<f32>,
    #[reflect(hidden)]
    #[visit(skip)]
    driven: Driven<Body>,
    /// This tick's commands, each with the eye that it left the player at.
    #[reflect(hidden)]
    #[visit(skip)]
    steps: Vec<(Command, Vec3)>,
    /// The downward speed of this tick's hardest landing.
    #[reflect(hidden)]
    #[visit(skip)]
    landing_speed: f32,
}

impl PlayerController {
    /// The body of a living player. A client has only its own, as the server last confirmed it.
    pub fn body(&self) -> Option<Body> {
        self.driven.body()
    }

    /// Gives the player a jetpack, and tells whether they lacked one.
    pub(crate) fn fit_jetpack(&mut self) -> bool {
        let lacking = self.driven.pawn_mut().filter(|body| body.jetpack.is_none());
        lacking.map(|body| body.jetpack = Some(Default::default())).is_some()
    }

    pub(super) fn steps(&self) -> &[(Command, Vec3)] {
        &self.steps
    }

    pub(super) fn landing_speed(&self) -> f32 {
        self.landing_speed
    }
}

impl ScriptTrait for PlayerController {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        self.update_in(context)?;
        if let Some(authority) = Authority::find(&mut context.plugins) {
            self.driven.pose_node(&mut context.scene.graph[context.handle], authority.world());
        }
        Ok(())
    }
}

impl Update for PlayerController {
    fn update(&mut self, id: NetId, _: &Node, authority: &mut Authority) {
        let Self { movement, girth_m, driven, steps, landing_speed } = self;
        steps.clear();
        *landing_speed = 0.0;
        driven.girth_cm = (**girth_m * 100.0 + 0.5) as u8;
        authority.move_pawn(id, driven, movement, |command, body, motion| {
            *landing_speed = landing_speed.max(motion.landing_speed.unwrap_or(0.0));
            steps.push((*command, body.eye(movement)));
        });
        let is_loud =
            |body: &Body| body.jetting || (body.grounded && body.velocity.length() > QUIET_SPEED);
        if let Some(body) = driven.body().filter(is_loud) {
            authority.make_noise(id, body.feet, STEP_RANGE);
        }
    }
}

impl Controller for PlayerController {
    type Pawn = Body;

    fn driven(&self) -> &Driven<Body> {
        &self.driven
    }

    fn driven_mut(&mut self) -> &mut Driven<Body> {
        &mut self.driven
    }

    fn tuning(&self) -> MovementTuning {
        *self.movement
    }
}

impl Pawn for Body {
    type Tuning = MovementTuning;
    type Event = Motion;
    type Look = ();

    fn step(&mut self, command: &Command, tuning: &MovementTuning, around: Surroundings) -> Motion {
        Body::step(self, command, tuning, around)
    }

    fn placed(&self, at: Placement) -> Self {
        self.placed_at(at.feet)
    }

    fn body(&self) -> Body {
        *self
    }

    fn shown(&self, aim: Aim, _: &World) -> (Pose, ()) {
        (Pose::of(self, aim), ())
    }

    fn size(tuning: &MovementTuning) -> MovementTuning {
        *tuning
    }

    fn fault(tuning: &MovementTuning) -> Option<String> {
        ringer_rules::files::out_of_range(tuning).first().map(ToString::to_string)
    }
}
