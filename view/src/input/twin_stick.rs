//! Steering from above: one hand walks across the picture, and the other points.

use crate::settings::Action;
use glam::{Vec2, Vec3};
use ringer_rules::{Aim, Command, flat};

/// Half heights of the picture for one count of the mouse, at a sensitivity of 1.
const POINTER_PER_COUNT: f32 = 1.0 / 360.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TwinStick {
    /// The pointer's position, right and down from the centre, in half heights of the picture.
    pub pointer: Vec2,
    /// A gamepad was used last, so there is no pointer.
    pub on_gamepad: bool,
    /// The right stick.
    pub(super) look: Vec2,
    /// The way that is up in the picture.
    camera: Aim,
    aim: Aim,
}

/// With a thumb on each stick, the bumpers must do what A and a stick's click do.
const BUMPERS: [(Action, Action); 2] =
    [(Action::PreviousWeapon, Action::Jump), (Action::NextWeapon, Action::Sprint)];

impl TwinStick {
    pub(super) fn meaning_of(bound: Action) -> Action {
        BUMPERS.into_iter().find(|(bumper, _)| *bumper == bound).map_or(bound, |(_, meant)| meant)
    }

    /// The action whose button on a gamepad is the handiest for `meant`.
    pub fn handiest_for(meant: Action) -> Action {
        BUMPERS.into_iter().find(|(_, it)| *it == meant).map_or(meant, |(bumper, _)| bumper)
    }

    pub(super) fn point(&mut self, counts: Vec2) {
        self.pointer += counts * POINTER_PER_COUNT;
        self.on_gamepad = false;
    }

    /// Aims from `chest` at what the pointer is on, or along the right stick. With that at rest, a
    /// gamepad faces `opponent`. `ray` gives the way from `eye` through a point of the picture.
    pub fn follow(
        &mut self,
        (eye, camera): (Vec3, Aim),
        ray: impl Fn(Vec2) -> Vec3,
        aspect: f32,
        chest: Vec3,
        opponent: Option<Vec3>,
    ) {
        let edge = Vec2::new(aspect, 1.0) * 0.98;
        self.pointer = self.pointer.clamp(-edge, edge);
        self.camera = camera;
        let way = if !self.on_gamepad {
            let ray = ray(self.pointer);
            Some(eye + ray * (chest.y - eye.y) / ray.y.min(-0.05) - chest)
        } else if self.look != Vec2::ZERO {
            Some(camera.right() * self.look.x + camera.forward() * self.look.y)
        } else {
            opponent.map(|opponent| opponent - chest)
        };
        self.aim = way.and_then(|way| flat(way).try_normalize()).map_or(self.aim, Aim::towards);
    }

    /// `held` with its axes read across the picture, and not along the aim.
    pub(super) fn steer(&self, held: Command) -> Command {
        let mut command = Command { aim: self.aim, ..held };
        command.steer(Command { aim: self.camera, ..held }.wish());
        command
    }
}
