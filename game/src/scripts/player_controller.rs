//! Moves a player by their commands.

use super::prelude::*;
use fyrox::core::algebra::{UnitQuaternion, Vector3};
use fyrox::scene::node::Node;
use glam::Vec3;
use ringer_net::Track;
use ringer_rules::movement::{Body, MovementTuning, Pose, Surroundings};
use ringer_rules::{Aim, Command, Moment, TICK_RATE, Tick, flat};

/// Metres over which running feet and jetpacks are heard.
const STEP_RANGE: f32 = 14.0;
/// Metres a second below which, as when crouched, feet make no sound.
const QUIET_SPEED: f32 = 5.0;
/// A second of wanting to travel that covers fewer metres than this is a second stuck.
const STUCK_DISTANCE: f32 = 0.5;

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
    state: State,
}

#[derive(Clone, Debug, Default)]
struct State {
    body: Body,
    /// The body is in the arena: the player has spawned and not yet died.
    present: bool,
    aim: Aim,
    spawn_aim: Aim,
    /// On a client, the last pose that was sent.
    witnessed: Option<Pose>,
    track: Track<Pose>,
    /// This tick's commands, each with the eye that it left the player at.
    steps: Vec<(Command, Vec3)>,
    hardest_landing: f32,
    odometer: Odometer,
}

#[derive(Clone, Copy, Debug, Default)]
struct Odometer {
    metres: f64,
    stuck_seconds: u32,
    /// Steps of wanting to travel since `metres` was `trying_from`.
    trying_for: u32,
    trying_from: f64,
}

impl Odometer {
    fn add(&mut self, stride: f32, wants_to_travel: bool) {
        self.metres += f64::from(stride);
        self.trying_for += 1;
        let whole_second = self.trying_for == TICK_RATE;
        let stuck = wants_to_travel
            && whole_second
            && self.metres - self.trying_from < STUCK_DISTANCE.into();
        self.stuck_seconds += u32::from(stuck);
        if whole_second || !wants_to_travel {
            (self.trying_for, self.trying_from) = (0, self.metres);
        }
    }
}

impl PlayerController {
    /// The body of a living player. A client has only its own, as the server last confirmed it.
    pub fn body(&self) -> Option<Body> {
        self.state.present.then_some(self.state.body)
    }

    /// The body as it is, or as it was when the player died.
    pub(crate) fn last_body(&self) -> Body {
        self.state.body
    }

    /// The way that the player faced when this life began.
    pub fn spawn_aim(&self) -> Aim {
        self.state.spawn_aim
    }

    /// On the server, the pose of a living player. On a client, the last one that it was sent.
    pub fn pose(&self) -> Option<Pose> {
        self.state.track.latest()
    }

    /// Where the player was at `moment`, within the last half second.
    pub fn pose_at(&self, moment: Moment) -> Option<Pose> {
        self.state.track.at(moment)
    }

    pub(crate) fn drawn_pose(&self, moment: Moment) -> Option<Pose> {
        self.state.track.at_or_soon(moment)
    }

    /// Metres travelled, and whole seconds stuck, in this match.
    pub fn travel(&self) -> (f64, u32) {
        (self.state.odometer.metres, self.state.odometer.stuck_seconds)
    }

    /// Starts a new life of the body, so that nothing is blended or rewound across the jump.
    pub(crate) fn place(node: &mut Node, feet: Vec3, aim: Aim) {
        let Some(Self { state, .. }) = node.try_get_script_mut() else { return };
        state.body = state.body.placed_at(feet);
        (state.present, state.aim, state.spawn_aim, state.hardest_landing) = (true, aim, aim, 0.0);
        Self::pose_node(node, feet, aim);
    }

    pub(crate) fn pose_node(node: &mut Node, feet: Vec3, aim: Aim) {
        let facing = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), aim.yaw_radians());
        node.local_transform_mut().set_position(feet.into()).set_rotation(facing);
    }

    pub(crate) fn withdraw(&mut self) {
        self.state.present = false;
    }

    /// Tells whether there was none.
    pub(crate) fn fit_jetpack(&mut self) -> bool {
        let lacked = self.state.body.jetpack.is_none();
        self.state.body.jetpack.get_or_insert_default();
        lacked
    }

    pub(crate) fn reset_travel(&mut self) {
        self.state.odometer = Odometer::default();
    }

    /// Notes where the tick has left the player.
    pub(crate) fn record(&mut self, tick: Tick) {
        let State { present, body, aim, track, .. } = &mut self.state;
        let girth_cm = (*self.girth_m * 100.0).round() as u8;
        track.push(tick, present.then(|| Pose { girth_cm, ..Pose::of(body, *aim) }));
    }

    pub(super) fn take_steps(&mut self) -> Vec<(Command, Vec3)> {
        std::mem::take(&mut self.state.steps)
    }

    pub(super) fn take_landing_speed(&mut self) -> f32 {
        std::mem::take(&mut self.state.hardest_landing)
    }
}

impl ScriptTrait for PlayerController {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let Some((authority, id)) = Authority::of(&mut context.plugins, context.handle) else {
            return Ok(());
        };
        let (state, tuning) = (&mut self.state, &*self.movement);
        state.steps.clear();
        if !state.present {
            return Ok(());
        }
        let bodies = authority.bodies_near(id, state.body.feet);
        for command in authority.commands_for(id) {
            let before = state.body.feet;
            let motion = state.body.step(
                command,
                tuning,
                Surroundings { world: authority.world(), bodies: &bodies },
            );
            state.aim = command.aim;
            state.hardest_landing = state.hardest_landing.max(motion.landing_speed.unwrap_or(0.0));
            state.odometer.add(
                flat(state.body.feet - before).length(),
                command.forward != 0 || command.right != 0,
            );
            state.steps.push((*command, state.body.eye(tuning)));
        }
        authority.set_body(id, Some(state.body.bounds(tuning)));
        if state.body.jetting || (state.body.grounded && state.body.velocity.length() > QUIET_SPEED)
        {
            authority.make_noise(id, state.body.feet, STEP_RANGE);
        }
        Self::pose_node(&mut context.scene.graph[context.handle], state.body.feet, state.aim);
        Ok(())
    }
}

impl Replicated for PlayerController {
    fn publish(&self, outlet: &mut Outlet) {
        outlet.put(Audience::Owner, &(self.state.body, self.state.present, self.state.spawn_aim));
        if let Some(pose) = self.pose() {
            outlet.put(Audience::Witnesses, &pose);
        }
    }

    fn apply(&mut self, record: Record) {
        let state = &mut self.state;
        match record.audience {
            Audience::Owner => {
                (state.body, state.present, state.spawn_aim) = record.value().unwrap_or_default()
            }
            _ => state.witnessed = record.value(),
        }
    }

    fn synchronised(&mut self, tick: Tick) {
        self.state.track.push(tick, self.state.witnessed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_seconds_of_wanting_to_travel_count_as_stuck() {
        let mut odometer = Odometer::default();
        for (steps, stride, wants) in [
            (150, 0.001, true),
            (200, 0.0, false),
            (59, 0.0, true),
            (1, 0.0, false),
            (120, 0.15, true),
        ] {
            (0..steps).for_each(|_| odometer.add(stride, wants));
        }
        assert_eq!(odometer.stuck_seconds, 2);
    }
}
