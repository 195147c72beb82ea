//! Every gamepad that is plugged in, as one.

use super::Press;
use crate::settings::Input;
use gilrs::{Axis, EventType, Gilrs, GilrsBuilder};
use glam::Vec2;

/// The shares of its travel at which a trigger is pressed, and at which it is let go again.
const TRIGGER_PRESSED: f32 = 0.25;
const TRIGGER_RELEASED: f32 = 0.15;

/// The push of both sticks. The axes are right and up, and a full push has a length of 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Sticks {
    pub walk: Vec2,
    pub look: Vec2,
}

pub(crate) struct Gamepads {
    /// Some systems have no way to list gamepads, which is not an error.
    devices: Option<Gilrs>,
    held: Vec<Input>,
}

/// A stick's push, counted from the edge of the dead zone.
fn beyond(dead_zone: f32, stick: Vec2) -> Vec2 {
    stick.normalize_or_zero() * ((stick.length() - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0)
}

impl Gamepads {
    pub fn open() -> Self {
        let devices =
            GilrsBuilder::new().set_axis_to_btn(TRIGGER_PRESSED, TRIGGER_RELEASED).build();
        Self { devices: devices.ok(), held: Vec::new() }
    }

    pub fn names(&self) -> Vec<String> {
        self.devices
            .iter()
            .flat_map(Gilrs::gamepads)
            .map(|(_, pad)| pad.name().to_owned())
            .collect()
    }

    pub fn presses(&mut self) -> Vec<Press> {
        let mut presses = Vec::new();
        while let Some(event) = self.devices.as_mut().and_then(Gilrs::next_event) {
            match event.event {
                EventType::ButtonPressed(button, _) => {
                    self.held.push(Input::Pad(button));
                    presses.push(Press::Down(Input::Pad(button)));
                }
                EventType::ButtonReleased(button, _) => {
                    self.held.retain(|held| *held != Input::Pad(button));
                    presses.push(Press::Up(Input::Pad(button)));
                }
                EventType::Disconnected => presses.extend(self.held.drain(..).map(Press::Up)),
                _ => {}
            }
        }
        presses
    }

    pub fn sticks(&self, dead_zone: f32) -> Sticks {
        let stick = |x, y| {
            let pads = self.devices.iter().flat_map(Gilrs::gamepads);
            let pushes =
                pads.map(|(_, pad)| beyond(dead_zone, Vec2::new(pad.value(x), pad.value(y))));
            pushes.sum::<Vec2>().clamp_length_max(1.0)
        };
        Sticks {
            walk: stick(Axis::LeftStickX, Axis::LeftStickY),
            look: stick(Axis::RightStickX, Axis::RightStickY),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_library_accepts_the_travel_of_a_trigger() {
        let built = GilrsBuilder::new().set_axis_to_btn(TRIGGER_PRESSED, TRIGGER_RELEASED).build();
        assert!(!matches!(built, Err(gilrs::Error::InvalidAxisToBtn)));
    }

    #[test]
    fn a_stick_is_still_in_its_dead_zone_and_reaches_full_at_its_rim() {
        let pushes = [0.1, 0.5, 1.0].map(|push| beyond(0.25, Vec2::NEG_Y * push).y);
        assert_eq!(pushes, [0.0, -1.0 / 3.0, -1.0]);
    }
}
