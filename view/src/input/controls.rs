//! Turns the keys, the mouse and the sticks into commands.

use super::{Press, Sticks, TwinStick};
use crate::settings::{Action, Input, Settings};
use glam::Vec2;
use ringer_online::client::MatchView;
use ringer_rules::{Aim, Buttons, Command};
use std::f32::consts::TAU;

/// Radians for one count of the mouse, at a sensitivity of 1.
const TURN_PER_COUNT: f32 = 0.0015;
/// Radians a second for a stick pushed fully sideways or up, at a sensitivity of 1.
const STICK_TURN: Vec2 = Vec2::new(3.6, 2.4);

#[derive(Default)]
pub(crate) struct Controls {
    held: Vec<(Input, Action)>,
    /// Pressed since the last frame that made commands, so that a tap within one still counts.
    tapped: Vec<Action>,
    /// The weapon asked for by those taps, once a command has been made of them; 0 for none.
    slot: Option<u8>,
    walk: Vec2,
    /// The aim is kept in unrounded radians, since the view follows the mouse in every frame.
    yaw: f32,
    pitch: f32,
    /// The life whose spawn direction the view has taken.
    life: Option<u8>,
    /// The teleports of that life for which the view has turned.
    teleports: u8,
    /// This is set in a mode that is played from above.
    pub twin_stick: Option<TwinStick>,
}

impl Controls {
    pub fn take(&mut self, press: Press, settings: &Settings) {
        match press {
            Press::Down(input) => {
                let mut action = settings.bindings.action_of(input);
                if let Some(sticks) = &mut self.twin_stick {
                    sticks.on_gamepad = input.is_on_gamepad();
                    let is_wheel = matches!(input, Input::WheelUp | Input::WheelDown);
                    action = action.filter(|_| !is_wheel).map(TwinStick::meaning_of);
                }
                self.held.extend(action.map(|action| (input, action)));
                self.tapped.extend(action);
            }
            Press::Up(input) => self.held.retain(|(held, _)| *held != input),
        }
    }

    pub fn release_all(&mut self) {
        self.held.clear();
        self.tapped.clear();
        self.slot = None;
        self.walk = Vec2::ZERO;
    }

    /// Turns by `counts` of the mouse, and less by `zoom`.
    pub fn look(&mut self, (right, down): (f64, f64), zoom: f32, settings: &Settings) {
        let counts = Vec2::new(right as f32, down as f32) * settings.sensitivity;
        if let Some(sticks) = &mut self.twin_stick {
            sticks.point(counts);
        }
        self.turn(counts * Vec2::new(1.0, -1.0) * TURN_PER_COUNT * zoom, settings);
    }

    pub fn push(&mut self, sticks: Sticks, zoom: f32, settings: &Settings, dt: f32) {
        self.walk = sticks.walk;
        if let Some(twin) = &mut self.twin_stick {
            twin.look = sticks.look;
            twin.on_gamepad |= sticks != Sticks::default();
        }
        // The push is squared, for fine aim near the middle.
        let rate = sticks.look * sticks.look.length() * STICK_TURN * settings.gamepad_sensitivity;
        self.turn(rate * zoom * dt, settings);
    }

    fn turn(&mut self, Vec2 { x: right, y: up }: Vec2, settings: &Settings) {
        self.yaw = (self.yaw - right) % TAU;
        self.pitch += if settings.inverted_look { -up } else { up };
        self.pitch = self.pitch.clamp(-Aim::MAX_PITCH, Aim::MAX_PITCH);
    }

    pub fn aim(&self) -> Aim {
        Aim::from_radians(self.yaw, self.pitch)
    }

    pub fn face(&mut self, aim: Aim) {
        self.yaw = aim.yaw_radians();
        self.pitch = aim.pitch_radians();
    }

    /// Turns the view the way of the spawn point when a new life begins, and the way of a
    /// teleporter's exit on arriving there.
    pub fn follow_spawn(&mut self, view: &MatchView) {
        let life = view.own_body().map(|body| body.life);
        if std::mem::replace(&mut self.life, life) != life && life.is_some() {
            self.face(view.presence(view.me()).map_or(self.aim(), |pawn| pawn.spawn_aim()));
            self.teleports = 0;
        }
        // The count goes back if the server finds that a predicted teleport did not happen.
        if let Some(body) = view.own_body()
            && body.teleports.wrapping_sub(std::mem::replace(&mut self.teleports, body.teleports))
                as i8
                > 0
        {
            self.face(Aim { yaw: body.exit_yaw, pitch: 0 });
        }
    }

    pub fn holds(&self, action: Action) -> bool {
        self.held.iter().any(|(_, held)| *held == action)
    }

    /// Whether `action` was pressed since this was last asked, or commands were made.
    pub fn take_tap(&mut self, action: Action) -> bool {
        self.tapped.extract_if(.., |tapped| *tapped == action).count() > 0
    }

    /// The command that the player is giving now, without the choice of weapon.
    pub fn intent(&self) -> Command {
        let active = |action| self.holds(action) || self.tapped.contains(&action);
        let axis = |plus, minus, stick: f32| {
            let keys = f32::from(i8::from(active(plus)) - i8::from(active(minus)));
            ((keys + stick).clamp(-1.0, 1.0) * f32::from(Command::FULL_AXIS)).round() as i8
        };
        let mut buttons = Buttons::default();
        for (button, action) in [
            (Buttons::FIRE, Action::Fire),
            (Buttons::ALT, Action::Aim),
            (Buttons::JUMP, Action::Jump),
            (Buttons::CROUCH, Action::Crouch),
            (Buttons::SPRINT, Action::Sprint),
            (Buttons::RESET, Action::Reset),
        ] {
            buttons.set(button, active(action));
        }
        Command {
            forward: axis(Action::Forward, Action::Back, self.walk.y),
            right: axis(Action::Right, Action::Left, self.walk.x),
            aim: self.aim(),
            buttons,
            ..Command::default()
        }
    }

    /// Every command of a frame carries its taps, since of a very slow one only the last are sent.
    pub fn command(&mut self, view: &MatchView) -> Command {
        self.follow_spawn(view);
        let slot = *self.slot.get_or_insert_with(|| slot_for(&self.tapped, view).unwrap_or(0));
        Command { slot, ..self.steered() }
    }

    fn steered(&self) -> Command {
        self.twin_stick.map_or(self.intent(), |sticks| sticks.steer(self.intent()))
    }

    /// Ends a frame in which no commands are made.
    pub fn forget_taps(&mut self) {
        self.tapped.clear();
    }

    pub fn end_frame(&mut self) {
        if self.slot.take().is_some() {
            self.tapped.clear();
        }
    }
}

/// Each tap goes on from the one before, so that no notch of a fast wheel is lost.
fn slot_for(taps: &[Action], view: &MatchView) -> Option<u8> {
    let (mut loadout, arsenal, mut slot) = (view.soldier()?.loadout, &view.rules().arsenal, None);
    for action in taps {
        let chosen = match action {
            Action::NextWeapon => Some(loadout.neighbour(1)),
            Action::PreviousWeapon => Some(loadout.neighbour(-1)),
            _ => action.weapon_number().and_then(|key| arsenal.on_key(key.into(), &loadout)),
        };
        if let Some(weapon) = chosen {
            loadout.current = weapon;
            slot = Some(weapon.slot());
        }
    }
    slot
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::keyboard::KeyCode;
    use gilrs::Button;

    #[test]
    fn an_action_is_held_until_its_last_key_is_let_go() {
        let (mut controls, settings) = (Controls::default(), Settings::default());
        let [w, up] = [KeyCode::KeyW, KeyCode::ArrowUp].map(Input::Key);
        for press in [Press::Down(w), Press::Down(up), Press::Up(w)] {
            controls.take(press, &settings);
        }
        assert!(controls.holds(Action::Forward));
        controls.take(Press::Up(up), &settings);
        assert!(!controls.holds(Action::Forward));
    }

    #[test]
    fn from_above_one_hand_walks_across_the_picture_and_the_other_points() {
        use glam::{Vec3, vec3};
        let (settings, camera) = (Settings::default(), Aim::from_radians(0.0, -1.0));
        let mut controls =
            Controls { twin_stick: Some(TwinStick::default()), ..Controls::default() };
        // From straight above, with the opponent below in the picture. +X is to its left.
        let ways = |controls: &mut Controls| {
            let (ray, opponent) = (|at: Vec2| vec3(-at.x, -1.0, -at.y), Some(Vec3::NEG_Z));
            let sticks = controls.twin_stick.as_mut().unwrap();
            sticks.follow((Vec3::Y * 9.0, camera), ray, 2.0, Vec3::ZERO, opponent);
            let command = controls.steered();
            (
                [command.wish(), command.aim.forward()].map(|way| (way * 10.0).round() / 10.0),
                command.buttons,
            )
        };
        controls.take(Press::Down(Input::Key(KeyCode::KeyW)), &settings);
        controls.look((200.0, 0.0), 1.0, &settings);
        assert_eq!(ways(&mut controls), ([Vec3::Z, Vec3::NEG_X], Buttons::default()));

        controls.release_all();
        controls.take(Press::Down(Input::Pad(Button::LeftTrigger)), &settings);
        controls.push(Sticks { walk: Vec2::NEG_X * 0.5, look: Vec2::Y * 0.3 }, 1.0, &settings, 0.1);
        assert_eq!(ways(&mut controls), ([Vec3::X * 0.5, Vec3::Z], Buttons::JUMP));
        controls.push(Sticks::default(), 1.0, &settings, 0.1);
        assert_eq!(ways(&mut controls).0, [Vec3::ZERO, Vec3::NEG_Z]);
    }

    #[test]
    fn a_gamepad_walks_fires_and_turns_alike_at_any_frame_rate_and_can_be_inverted() {
        let mut settings = Settings::default();
        let mut quarter_second = |frames: u8, inverted| {
            settings.inverted_look = inverted;
            let mut controls = Controls::default();
            controls.take(Press::Down(Input::Pad(Button::RightTrigger2)), &settings);
            let sticks = Sticks { walk: Vec2::new(-0.5, 0.0), look: Vec2::new(0.6, 0.8) };
            (0..frames)
                .for_each(|_| controls.push(sticks, 1.0, &settings, 0.25 / f32::from(frames)));
            controls.intent()
        };
        let command = quarter_second(12, false);
        assert_eq!((command.right, command.forward, command.buttons), (-64, 0, Buttons::FIRE));
        assert_eq!(command.aim, Aim::from_radians(-0.54, 0.48));
        assert_eq!(quarter_second(36, true).aim, Aim::from_radians(-0.54, -0.48));
    }
}
