//! From what a bot intends to the buttons that its pawn reads. Each kind of pawn has one module.

mod helm;
mod keys;
mod sticks;

use crate::actions::Intent;
use crate::arena::Arena;
use crate::hands::{Hands, SlowShot};
use crate::judging::Judging;
use crate::legs::Legs;
use crate::mind::Mind;
use glam::Vec3;
use ringer_rules::Command;

/// Those that a pawn other than a soldier has. Each gives nothing for a pawn that is not its own.
const SPECIAL_CONTROLS: [fn(&mut Operator) -> Option<Command>; 2] =
    [helm::command, sticks::command];

/// The parts of a bot that work its controls.
pub(crate) struct Operator<'a> {
    pub mind: &'a mut Mind,
    pub legs: &'a mut Legs,
    pub hands: &'a mut Hands,
    pub judging: &'a Judging,
    pub intent: &'a Intent,
    pub arena: Arena<'a>,
}

impl Operator<'_> {
    /// The command for this tick.
    pub fn command(mut self) -> Command {
        let special = SPECIAL_CONTROLS.iter().find_map(|controls| controls(&mut self));
        special.unwrap_or_else(|| keys::command(self))
    }

    /// Turns the head by one tick. Gives the way that the legs want to go, and whether they leap.
    fn walk_and_look(&mut self, slow_shot: Option<SlowShot>) -> (Vec3, bool) {
        let (direction, leaps) = self.legs.stride(&self.mind.me.body, self.mind.now, self.arena);
        // A sidestep does not turn the head; a journey does.
        let heading = if self.legs.is_travelling() { direction } else { Vec3::ZERO };
        let gaze = self.intent.gaze.unwrap_or_default();
        self.hands.turn(gaze, heading, slow_shot, self.mind, self.arena);
        (direction, leaps)
    }
}
