//! One tick of a player's intent: all that a person or a bot can tell the simulation.

use crate::rounding::rounded;
use crate::{Aim, Moment, flat};
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// The set of buttons that a player holds, with one bit for each of up to 16.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Buttons(pub u16);

impl Buttons {
    /// Fires the weapon in hand.
    pub const FIRE: Self = Self(1);
    /// Jumps, and in the air fires the jetpack.
    pub const JUMP: Self = Self(1 << 1);
    /// Crouches while it is held.
    pub const CROUCH: Self = Self(1 << 2);
    /// Runs faster while it is held.
    pub const SPRINT: Self = Self(1 << 3);
    /// Fires the left gun of a pair, and aims down the sights of any other weapon.
    pub const ALT: Self = Self(1 << 4);
    /// Asks to be put back in play, in a mode that offers that.
    pub const RESET: Self = Self(1 << 5);

    /// Whether `button` is held.
    pub fn holds(self, button: Self) -> bool {
        self.0 & button.0 != 0
    }

    /// Presses or releases `button`.
    pub fn set(&mut self, button: Self, held: bool) {
        self.0 = if held { self.0 | button.0 } else { self.0 & !button.0 };
    }
}

/// What a player asks for in one tick. It holds only integers, and every value is harmless, because
/// the rules clamp whatever they read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command {
    /// Movement along the aim, from -127 (back) to 127 (ahead).
    pub forward: i8,
    /// Movement across the aim, from -127 (left) to 127 (right).
    pub right: i8,
    /// Where the player looks.
    pub aim: Aim,
    /// The buttons that the player holds.
    pub buttons: Buttons,
    /// The weapon to switch to, counted from 1. With 0 the player keeps the current one.
    pub slot: u8,
    /// The time at which the sender saw the other players. Shots are judged against it.
    pub view: Moment,
}

impl Command {
    /// The value of an axis whose key is held.
    pub const FULL_AXIS: i8 = 127;

    /// The level direction in which the player wants to move. Its length is at most 1, so moving
    /// diagonally is no faster.
    #[inline]
    pub fn wish(&self) -> Vec3 {
        let ahead = self.aim.forward();
        let wish = ahead * f32::from(self.forward) + ahead.cross(Vec3::Y) * f32::from(self.right);
        (wish / f32::from(Self::FULL_AXIS)).clamp_length_max(1.0)
    }

    /// Sets the axes so that, with the current aim, the player goes along `direction`.
    #[inline]
    pub fn steer(&mut self, direction: Vec3) {
        let direction = flat(direction).clamp_length_max(1.0) * f32::from(Self::FULL_AXIS);
        let ahead = self.aim.forward();
        self.forward = rounded(direction.dot(ahead)) as i8;
        self.right = rounded(direction.dot(ahead.cross(Vec3::Y))) as i8;
    }

    /// This command with its movement rounded to one of the eight directions that a keyboard gives,
    /// or to standing still.
    pub fn on_keys(self) -> Self {
        let axes = glam::vec2(self.forward.into(), self.right.into());
        let is_moving = axes.length() > f32::from(Self::FULL_AXIS) * 0.3;
        // 0.414 is the tangent of 22.5 degrees, which is halfway between two directions.
        let key = |axis: i8, other: f32| {
            let is_down = is_moving && f32::from(axis).abs() > other.abs() * 0.414;
            axis.signum() * Self::FULL_AXIS * i8::from(is_down)
        };
        Self { forward: key(self.forward, axes.y), right: key(self.right, axes.x), ..self }
    }

    /// The command that runs while a player's own are not arriving. It looks the same way and
    /// presses nothing.
    pub fn released(&self) -> Self {
        Self { aim: self.aim, view: self.view, ..Self::default() }
    }
}
