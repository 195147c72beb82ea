//! Keys, the mouse and gamepads, all read as presses of an [`Input`].

mod controls;
mod gamepad;
mod motion;
mod pointer;
mod twin_stick;

pub(super) use controls::Controls;
pub(super) use gamepad::{Gamepads, Sticks};
pub(super) use pointer::Pointer;
pub(super) use twin_stick::TwinStick;

use crate::settings::Input;
use fyrox::event::{MouseScrollDelta, WindowEvent};
use fyrox::keyboard::PhysicalKey;

/// Pixels of a touchpad's scrolling that make one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Press {
    Down(Input),
    Up(Input),
}

#[derive(Default)]
pub(super) struct KeyboardAndMouse {
    /// Scrolling that has not yet made a notch.
    wheel: f32,
}

impl KeyboardAndMouse {
    /// A notch of the wheel is a press and a release at once.
    pub fn presses(&mut self, event: &WindowEvent) -> Vec<Press> {
        let (input, state) = match event {
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
                let PhysicalKey::Code(key) = event.physical_key else { return Vec::new() };
                (Input::Key(key), event.state)
            }
            WindowEvent::MouseInput { button, state, .. } => (Input::Mouse(*button), *state),
            WindowEvent::MouseWheel { delta, .. } => {
                self.wheel += match delta {
                    MouseScrollDelta::LineDelta(_, lines) => *lines,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_NOTCH,
                };
                if self.wheel.abs() < 1.0 {
                    return Vec::new();
                }
                let is_up = std::mem::take(&mut self.wheel) > 0.0;
                let notch = if is_up { Input::WheelUp } else { Input::WheelDown };
                return vec![Press::Down(notch), Press::Up(notch)];
            }
            _ => return Vec::new(),
        };
        vec![if state.is_pressed() { Press::Down(input) } else { Press::Up(input) }]
    }
}
