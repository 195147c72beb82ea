//! Drives a hovercraft: the actions choose a course ten times a second, and each tick steers it.

use super::course::angle;
use crate::physics::Craft;
use glam::Vec3;
use ringer_bots::Pilot;
use ringer_rules::{Buttons, Command, flat};

/// How much further than its course it points its nose, for each radian that it slides.
const COUNTER_STEER: f32 = 0.8;

/// What the actions of one think ask of a hovercraft.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Helm {
    /// The place to make for, and the throttle, which is negative in reverse.
    pub course: Option<(Vec3, f32)>,
    pub boost: bool,
    pub reset: bool,
}

pub(super) fn command(pilot: &mut Pilot) -> Option<Command> {
    let (craft, helm) = (*pilot.mind.fact::<Craft>()?, pilot.wish::<Helm>());
    pilot.mind.aim = craft.aim();
    let mut command = Command { aim: craft.aim(), ..Command::default() };
    command.buttons.set(Buttons::SPRINT, helm.boost);
    command.buttons.set(Buttons::RESET, helm.reset);
    let Some((goal, throttle)) = helm.course else { return Some(command) };
    let (wanted, speed) = (goal - craft.feet, flat(craft.velocity).length());
    let slide = angle(craft.velocity, wanted).clamp(-0.7, 0.7) * (speed / 12.0).min(1.0);
    let error = angle(craft.aim().forward(), wanted) + slide * COUNTER_STEER;
    let axis = |share: f32| (share.clamp(-1.0, 1.0) * f32::from(Command::FULL_AXIS)) as i8;
    command.right = axis(craft.turn * 0.35 - error * 2.8);
    // Thrust while it points the wrong way would only widen the turn.
    command.forward =
        axis(if throttle > 0.0 { throttle.min(2.2 - error.abs()).max(0.1) } else { throttle });
    Some(command)
}
