//! Turns what a bot intends into the buttons that its pawn reads.

mod keys;

use crate::Data;
use crate::actions::Intent;
use crate::arena::ArenaMap;
use crate::hands::{Hands, SlowShot};
use crate::legs::Legs;
use crate::mind::Mind;
use crate::tagging::Tagging;
use glam::{Vec2, Vec3};
use ringer_rules::{Buttons, Command};

/// Makes each tick's command for one kind of pawn, and gives none for a bot with another pawn.
///
/// A pawn that walks and aims as a soldier does needs no controls of its own.
pub type Controls = fn(&mut Pilot) -> Option<Command>;

/// The parts of a bot that its [`Controls`] work with.
pub struct Pilot<'a> {
    /// What the bot knows. Controls that do not call [`Self::walk_and_look`] should keep
    /// [`Mind::aim`] up to date, since the bot sees along it.
    pub mind: &'a mut Mind,
    /// The arena. Questions that controls ask of it are not charged as work.
    pub arena: ArenaMap<'a>,
    pub(crate) legs: &'a mut Legs,
    pub(crate) hands: &'a mut Hands,
    pub(crate) tagging: &'a Tagging,
    pub(crate) intent: &'a Intent,
}

impl Pilot<'_> {
    /// The command for this tick, from the first of `controls` that gives one, or else a soldier's.
    pub(crate) fn command(mut self, controls: &[Controls]) -> Command {
        let intent = self.intent;
        let special = controls.iter().find_map(|controls| controls(&mut self));
        let mut command = special.unwrap_or_else(|| keys::command(&mut self));
        command.buttons.set(intent.buttons, true);
        // A soldier's hands work the trigger themselves, at a person's pace.
        if intent.holds_trigger && special.is_some() {
            command.buttons.set(Buttons::FIRE, true);
        }
        if let Some([forward, right]) = intent.axes {
            command = Command { forward, right, ..command };
        }
        if intent.slot != 0 {
            command.slot = intent.slot;
        }
        if self.hands.slip != Vec2::ZERO {
            command.aim = command.aim.turned(self.hands.slip.x, self.hands.slip.y);
        }
        command
    }

    /// What the actions of the last think left with [`Actor::wish`](crate::Actor::wish).
    pub fn wish<W: Data + Clone + Default>(&self) -> W {
        self.intent.wishes.get().cloned().unwrap_or_default()
    }

    /// Turns the head by one tick, leading the enemy for `slow_shot` if there is one. Gives the
    /// direction in which the legs want to go, and whether they want to jump.
    pub fn walk_and_look(&mut self, slow_shot: Option<SlowShot>) -> (Vec3, bool) {
        let step = self.legs.stride(&self.mind.me.body, self.mind.now, self.arena);
        let at_button = self.button().map(|mark| self.intent.looking_at(mark));
        let intent = at_button.as_ref().unwrap_or(self.intent);
        self.hands.turn(intent, self.legs, slow_shot, self.mind, self.arena);
        (step.way, step.jump)
    }

    /// The point that the bot must shoot to open its way. An enemy in sight comes first.
    pub(crate) fn button(&self) -> Option<Vec3> {
        self.legs.mark().filter(|_| self.mind.visible_enemy().is_none())
    }
}
