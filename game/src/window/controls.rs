//! From keys and the mouse to commands. Keys are known by their place, so any layout works.

use crate::client::MatchView;
use crate::scripts::PlayerController;
use fyrox::event::{MouseButton, MouseScrollDelta, WindowEvent};
use fyrox::keyboard::{KeyCode, PhysicalKey};
use ringer_rules::{Aim, Buttons, Command};
use std::f32::consts::TAU;

/// Radians for one count of the mouse, at a sensitivity of 1.
const TURN_PER_COUNT: f32 = 0.0015;
/// Pixels of a touchpad's scrolling that make one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Forward,
    Back,
    Left,
    Right,
    Jump,
    Crouch,
    Sprint,
    Fire,
    Zoom,
    Scores,
    Slot(u8),
}

fn action_of_key(key: KeyCode) -> Option<Action> {
    use KeyCode::*;
    let digits = [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0];
    Some(match key {
        KeyW | ArrowUp => Action::Forward,
        KeyS | ArrowDown => Action::Back,
        KeyA | ArrowLeft => Action::Left,
        KeyD | ArrowRight => Action::Right,
        Space => Action::Jump,
        KeyC | ControlLeft => Action::Crouch,
        ShiftLeft | ShiftRight => Action::Sprint,
        Tab => Action::Scores,
        _ => Action::Slot(digits.iter().position(|digit| *digit == key)? as u8 + 1),
    })
}

#[derive(Default)]
pub(super) struct Controls {
    held: Vec<Action>,
    /// Pressed since the last command, so that a tap within one slow frame still counts.
    tapped: Vec<Action>,
    wheel: f32,
    /// In radians and unrounded: the view follows the mouse in every frame, not in every tick.
    yaw: f32,
    pitch: f32,
    /// The life whose spawn direction the view has taken.
    life: Option<u8>,
}

impl Controls {
    pub fn take_event(&mut self, event: &WindowEvent) {
        let (action, pressed) = match event {
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
                match event.physical_key {
                    PhysicalKey::Code(key) => (action_of_key(key), event.state.is_pressed()),
                    PhysicalKey::Unidentified(_) => return,
                }
            }
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => {
                (Some(Action::Fire), state.is_pressed())
            }
            WindowEvent::MouseInput { button: MouseButton::Right, state, .. } => {
                (Some(Action::Zoom), state.is_pressed())
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, lines), .. } => {
                return self.wheel += lines;
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
                return self.wheel += pixels.y as f32 / PIXELS_PER_NOTCH;
            }
            _ => return,
        };
        self.held.retain(|held| Some(*held) != action);
        if pressed {
            self.held.extend(action);
            self.tapped.extend(action);
        }
    }

    pub fn release_all(&mut self) {
        self.held.clear();
        self.tapped.clear();
    }

    /// Turns by `counts` of the mouse.
    pub fn look(&mut self, (right, down): (f64, f64), sensitivity: f32) {
        self.yaw = (self.yaw - right as f32 * TURN_PER_COUNT * sensitivity) % TAU;
        self.pitch = (self.pitch - down as f32 * TURN_PER_COUNT * sensitivity)
            .clamp(-Aim::MAX_PITCH, Aim::MAX_PITCH);
    }

    pub fn aim(&self) -> Aim {
        Aim::from_radians(self.yaw, self.pitch)
    }

    pub fn face(&mut self, aim: Aim) {
        (self.yaw, self.pitch) = (aim.yaw_radians(), aim.pitch_radians());
    }

    /// Turns the view the way of the spawn point when a new life begins.
    pub fn follow_spawn(&mut self, view: &MatchView) {
        let life = view.soldier().map(|soldier| soldier.body.life);
        if std::mem::replace(&mut self.life, life) != life && life.is_some() {
            self.face(
                view.script::<PlayerController>(view.me())
                    .map_or(self.aim(), PlayerController::spawn_aim),
            );
        }
    }

    pub fn holds(&self, action: Action) -> bool {
        self.held.contains(&action)
    }

    /// Whether `action` was pressed since this or [`Controls::command`] was last asked.
    pub fn take_tap(&mut self, action: Action) -> bool {
        self.tapped.extract_if(.., |tapped| *tapped == action).count() > 0
    }

    /// What the keys and the mouse ask for now, leaving taps and the wheel for the next command.
    pub fn intent(&self) -> Command {
        let active = |action| self.held.contains(&action) || self.tapped.contains(&action);
        let axis =
            |plus, minus| (i8::from(active(plus)) - i8::from(active(minus))) * Command::FULL_AXIS;
        let mut buttons = Buttons::default();
        for (button, action) in [
            (Buttons::FIRE, Action::Fire),
            (Buttons::JUMP, Action::Jump),
            (Buttons::CROUCH, Action::Crouch),
            (Buttons::SPRINT, Action::Sprint),
        ] {
            buttons.set(button, active(action));
        }
        Command {
            forward: axis(Action::Forward, Action::Back),
            right: axis(Action::Right, Action::Left),
            aim: self.aim(),
            buttons,
            ..Command::default()
        }
    }

    pub fn command(&mut self, view: &MatchView) -> Command {
        let mut command = self.intent();
        if self.wheel.abs() >= 1.0 {
            let step = -std::mem::take(&mut self.wheel).signum() as i32;
            command.slot =
                view.soldier().map_or(0, |soldier| soldier.loadout.neighbour(step).slot());
        }
        for action in self.tapped.drain(..) {
            if let Action::Slot(slot) = action {
                command.slot = slot;
            }
        }
        command
    }
}
