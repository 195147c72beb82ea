//! Which key or button does what. A key is known by its place, so any layout works.

use fyrox::event::MouseButton;
use fyrox::keyboard::KeyCode;
use gilrs::Button;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Input {
    Key(KeyCode),
    Mouse(MouseButton),
    WheelUp,
    WheelDown,
    Pad(Button),
}

impl Input {
    pub fn is_on_gamepad(self) -> bool {
        matches!(self, Self::Pad(_))
    }

    /// It opens and closes menus, so that no binding can lock a player in.
    pub fn is_escape(self) -> bool {
        matches!(self, Self::Key(KeyCode::Escape) | Self::Pad(Button::Start))
    }
}

macro_rules! actions {
    ($($action:ident $title:literal [$($input:expr),*],)*) => {
        /// Something that a player can bind keys and buttons to.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Action { $(#[doc = concat!("The settings list it as “", $title, "”.")] $action),* }

        impl Action {
            pub(crate) const ALL: &[Self] = &[$(Self::$action),*];

            pub(crate) fn title(self) -> &'static str {
                match self { $(Self::$action => $title),* }
            }

            fn usual_inputs(self) -> &'static [Input] {
                use {Input::*, KeyCode::*};
                match self { $(Self::$action => &[$($input),*]),* }
            }
        }
    };
}

actions! {
    Forward "Forward" [Key(KeyW), Key(ArrowUp)],
    Back "Back" [Key(KeyS), Key(ArrowDown)],
    Left "Left" [Key(KeyA), Key(ArrowLeft)],
    Right "Right" [Key(KeyD), Key(ArrowRight)],
    Jump "Jump, and fly" [Key(Space), Pad(Button::South)],
    Crouch "Crouch" [Key(KeyC), Key(ControlLeft), Pad(Button::East)],
    Sprint "Sprint" [Key(ShiftLeft), Key(ShiftRight), Pad(Button::LeftThumb)],
    Fire "Fire" [Mouse(MouseButton::Left), Pad(Button::RightTrigger2)],
    Aim "Aim, or second gun" [Mouse(MouseButton::Right), Pad(Button::LeftTrigger2)],
    NextWeapon "Next weapon" [WheelDown, Key(KeyE), Pad(Button::RightTrigger)],
    PreviousWeapon "Previous weapon" [WheelUp, Key(KeyQ), Pad(Button::LeftTrigger)],
    Reset "Reset, when stuck" [Key(KeyR), Pad(Button::North)],
    Scores "Scoreboard" [Key(Tab), Pad(Button::Select)],
    Chat "Chat" [Key(KeyT), Key(Enter)],
    NetGraph "Net graph" [Key(F3)],
    Debugger "Bot debugger" [Key(F4)],
    Weapon1 "Weapon 1" [Key(Digit1)],
    Weapon2 "Weapon 2" [Key(Digit2)],
    Weapon3 "Weapon 3" [Key(Digit3)],
    Weapon4 "Weapon 4" [Key(Digit4)],
    Weapon5 "Weapon 5" [Key(Digit5)],
    Weapon6 "Weapon 6" [Key(Digit6)],
    Weapon7 "Weapon 7" [Key(Digit7)],
    Weapon8 "Weapon 8" [Key(Digit8)],
    Weapon9 "Weapon 9" [Key(Digit9)],
    Weapon10 "Weapon 10" [Key(Digit0)],
}

impl Action {
    /// The number of the weapon that it takes up, from 1.
    pub(crate) fn weapon_number(self) -> Option<u8> {
        (self as u8 + 1).checked_sub(Self::Weapon1 as u8).filter(|&number| number > 0)
    }

    pub(crate) fn for_weapon(number: u8) -> Option<Self> {
        Self::ALL.iter().copied().find(|action| action.weapon_number() == Some(number))
    }
}

type Table = BTreeMap<Action, Vec<Input>>;

/// Every action has an entry, and an input is in at most one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Table")]
pub(crate) struct Bindings(Table);

impl Default for Bindings {
    fn default() -> Self {
        Self(Action::ALL.iter().map(|&action| (action, action.usual_inputs().to_vec())).collect())
    }
}

/// An action that a file leaves out keeps those of its usual inputs that are still free.
impl From<Table> for Bindings {
    fn from(table: Table) -> Self {
        let mut bindings = Self::default();
        for (action, inputs) in table {
            bindings.0.insert(action, Vec::new());
            inputs.into_iter().for_each(|input| bindings.bind(action, None, input));
        }
        bindings
    }
}

impl Bindings {
    pub fn of(&self, action: Action) -> &[Input] {
        self.0.get(&action).map_or(&[], Vec::as_slice)
    }

    pub fn action_of(&self, input: Input) -> Option<Action> {
        self.0.iter().find(|(_, inputs)| inputs.contains(&input)).map(|(action, _)| *action)
    }

    /// Gives `input` to `action`, in the place of `replaced`, and takes it from any other.
    pub fn bind(&mut self, action: Action, replaced: Option<Input>, input: Input) {
        if replaced == Some(input) || input.is_escape() {
            return;
        }
        self.unbind(input);
        let inputs = self.0.entry(action).or_default();
        match inputs.iter_mut().find(|bound| Some(**bound) == replaced) {
            Some(bound) => *bound = input,
            None => inputs.push(input),
        }
    }

    pub fn unbind(&mut self, input: Input) {
        self.0.values_mut().for_each(|inputs| inputs.retain(|bound| *bound != input));
    }
}

/// The letters of this player's layout that differ from a US one. No platform-neutral way tells
/// them in advance, so each is learnt when its key is first pressed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct KeyNames(BTreeMap<KeyCode, String>);

impl KeyNames {
    pub fn learn(&mut self, key: KeyCode, typed: &str) {
        let usual = us_name(key);
        let is_digit = usual.chars().all(|letter| letter.is_ascii_digit());
        if !is_digit && typed.chars().all(char::is_alphabetic) {
            self.0.insert(key, typed.to_uppercase());
            self.0.retain(|&known, name| known != key || *name != usual);
        }
    }

    pub fn of(&self, input: Input) -> String {
        let name = match input {
            Input::Key(key) => return self.0.get(&key).cloned().unwrap_or_else(|| us_name(key)),
            Input::Mouse(MouseButton::Other(number)) => return format!("Mouse {number}"),
            Input::Mouse(button) => return format!("{button:?} button"),
            Input::WheelUp => "Wheel up",
            Input::WheelDown => "Wheel down",
            Input::Pad(Button::South) => "A",
            Input::Pad(Button::East) => "B",
            Input::Pad(Button::West) => "X",
            Input::Pad(Button::North) => "Y",
            Input::Pad(Button::LeftTrigger) => "Left bumper",
            Input::Pad(Button::RightTrigger) => "Right bumper",
            Input::Pad(Button::LeftTrigger2) => "Left trigger",
            Input::Pad(Button::RightTrigger2) => "Right trigger",
            Input::Pad(Button::LeftThumb) => "Left stick",
            Input::Pad(Button::RightThumb) => "Right stick",
            Input::Pad(button) => return format!("{button:?}").replace("DPad", "D-pad "),
        };
        name.to_owned()
    }
}

fn us_name(key: KeyCode) -> String {
    let name = format!("{key:?}");
    let name = name.trim_start_matches("Key").trim_start_matches("Digit");
    if let Some(way) = name.strip_prefix("Arrow") {
        return format!("{way} arrow");
    }
    let sided = |side| Some(format!("{side} {}", name.strip_suffix(side)?));
    sided("Left").or_else(|| sided("Right")).unwrap_or_else(|| name.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_names_one_action_takes_its_key_and_leaves_the_others() {
        let bindings: Bindings = serde_json::from_str(r#"{"Jump": [{"Key": "KeyW"}]}"#).unwrap();
        assert_eq!(bindings.of(Action::Jump), [Input::Key(KeyCode::KeyW)]);
        assert_eq!(bindings.of(Action::Forward), [Input::Key(KeyCode::ArrowUp)]);
        assert_eq!(bindings.action_of(Input::Key(KeyCode::Space)), None);
    }

    #[test]
    fn a_key_is_named_by_the_players_own_layout_once_it_has_been_pressed() {
        let mut names = KeyNames::default();
        names.learn(KeyCode::KeyW, "z");
        names.learn(KeyCode::Digit2, "é");
        let name = |key| names.of(Input::Key(key));
        assert_eq!(
            [KeyCode::KeyW, KeyCode::Digit2, KeyCode::ShiftLeft].map(name),
            ["Z", "2", "Left Shift"]
        );
    }
}
