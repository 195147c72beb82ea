//! Keys and turns, for a program that asks for no help with walking or aiming.

use super::{Actor, Gaze};
use crate::Keys;
use glam::{Vec2, Vec3};
use ringer_rules::{Buttons, Command};

/// A number from outside, within `limit` either way. One that is no number counts as 0.
fn bounded(number: f32, limit: f32) -> f32 {
    if number.is_nan() { 0.0 } else { number.clamp(-limit, limit) }
}

impl Actor<'_> {
    pub(crate) fn hold(&mut self, keys: Keys) {
        let axis = |share: f32| (bounded(share, 1.0) * f32::from(Command::FULL_AXIS)).round() as i8;
        let axes = [axis(keys.forward), axis(keys.right)];
        if axes != [0, 0] && !self.intent.legs_taken {
            self.walk(Vec3::ZERO);
            self.intent.axes = Some(axes);
        }
        let buttons = [
            (Buttons::ALT, keys.alt),
            (Buttons::JUMP, keys.jump),
            (Buttons::CROUCH, keys.crouch),
            (Buttons::SPRINT, keys.sprint),
            (Buttons::RESET, keys.reset),
        ];
        for (button, _) in buttons.into_iter().filter(|(_, is_held)| *is_held) {
            self.press(button);
        }
        self.intent.holds_trigger |= keys.fire;
        if self.intent.slot == 0 {
            self.intent.slot = keys.slot;
        }
    }

    /// Eyes: turns by so many degrees left and up in `seconds`, or as fast as the traits allow.
    pub(crate) fn turn(&mut self, degrees: [f32; 2], seconds: f32) {
        let rate = Vec2::from(degrees.map(|it| bounded(it, 360.0).to_radians())) / seconds;
        if self.intent.gaze.is_none() {
            self.intent.turning = Some(rate);
            self.look(Gaze::Ahead);
        }
    }
}
