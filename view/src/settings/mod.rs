//! What the player has chosen, remembered between runs.

mod bindings;

pub use bindings::Action;
pub(crate) use bindings::{Bindings, Input, KeyNames};

use ringer_game::json::sound_fields;
use ringer_game::state_dir::Stored;
use ringer_game::{Result, StateDir};
use ringer_online::client::Profile;
use ringer_online::server::ServerConfig;
use ringer_rules::{MAX_PLAYERS, PlayerName};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;

const RECENT_SERVERS: usize = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub name: PlayerName,
    pub character: u8,
    /// Invincibility has effect only in a game that this player hosts.
    pub invincible: bool,

    /// Multiplies the turn for a movement of the mouse.
    pub sensitivity: f32,
    pub inverted_look: bool,
    pub gamepad: bool,
    pub gamepad_sensitivity: f32,
    /// The share of a stick's travel that does nothing.
    pub dead_zone: f32,
    pub bindings: Bindings,
    pub key_names: KeyNames,

    pub window: WindowMode,
    pub graphics: Graphics,
    pub shadows: bool,
    /// Degrees from side to side of a 16:9 picture.
    pub field_of_view: f32,
    pub frame_counter: bool,
    pub volumes: Volumes,

    /// What the menu hosts. No arena, or no score limit, means the mode's own.
    pub mode: String,
    pub arena: Option<String>,
    pub bots: u32,
    /// The bots' behaviour; none for the mode's own.
    pub bot: Option<String>,
    pub time_limit_s: f32,
    pub score_limit: Option<u32>,
    pub friendly_fire: bool,
    pub port: u16,
    /// The addresses as they were typed, the latest first.
    pub recent_servers: Vec<String>,
    /// The relay for invitations; none for the nearest public one.
    pub relay: Option<String>,
    /// Whatever else the file holds, which is reported and kept.
    #[serde(flatten)]
    unknown: BTreeMap<String, Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Graphics {
    /// High, unless the renderer is software or cannot keep up.
    Auto,
    Low,
    Medium,
    High,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum WindowMode {
    Windowed,
    /// A window without borders that covers the screen.
    Fullscreen,
}

/// The volumes, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Volumes {
    pub master: f32,
    pub effects: f32,
    pub ambience: f32,
    pub interface: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 0.9, effects: 1.0, ambience: 0.7, interface: 0.9 }
    }
}

impl Default for Settings {
    fn default() -> Self {
        let server = ServerConfig::default();
        Self {
            name: PlayerName::default(),
            character: 0,
            invincible: false,
            sensitivity: 1.0,
            inverted_look: false,
            gamepad: true,
            gamepad_sensitivity: 1.0,
            dead_zone: 0.15,
            bindings: Bindings::default(),
            key_names: KeyNames::default(),
            window: WindowMode::Windowed,
            graphics: Graphics::Auto,
            shadows: true,
            field_of_view: 100.0,
            frame_counter: false,
            volumes: Volumes::default(),
            mode: server.mode,
            arena: None,
            bots: 5,
            bot: None,
            time_limit_s: server.time_limit_s,
            score_limit: None,
            friendly_fire: false,
            port: server.port,
            recent_servers: Vec::new(),
            relay: None,
            unknown: BTreeMap::new(),
        }
    }
}

impl Stored for Settings {
    const FILE: &'static str = "settings.json";
    const VERSION: u64 = 1;
}

impl Settings {
    pub const SENSITIVITY: RangeInclusive<f32> = 0.05..=10.0;
    pub const DEAD_ZONE: RangeInclusive<f32> = 0.0..=0.5;
    pub const FIELD_OF_VIEW: RangeInclusive<f32> = 70.0..=130.0;
    pub const TIME_LIMIT_S: RangeInclusive<f32> = 0.0..=3600.0;
    pub const BOTS: RangeInclusive<u32> = 0..=MAX_PLAYERS as u32 - 1;
    pub const VOLUME: RangeInclusive<f32> = 0.0..=1.0;

    /// Never fails: whatever is wrong with the file is mended and told in `notices`.
    pub fn load(state: &StateDir, notices: &mut Vec<String>) -> Self {
        let mut settings: Self = state.read_or_start_over(notices);
        settings.unknown.remove("version");
        // The first release kept a secret here, whose place the key pair has taken.
        settings.unknown.remove("key");
        for name in settings.unknown.keys() {
            notices.push(format!("{} has {name:?}, which is no setting", Self::FILE));
        }
        let Volumes { master, effects, ambience, interface } = &mut settings.volumes;
        for (name, value, range) in [
            ("sensitivity", &mut settings.sensitivity, Self::SENSITIVITY),
            ("gamepad_sensitivity", &mut settings.gamepad_sensitivity, Self::SENSITIVITY),
            ("dead_zone", &mut settings.dead_zone, Self::DEAD_ZONE),
            ("field_of_view", &mut settings.field_of_view, Self::FIELD_OF_VIEW),
            ("time_limit_s", &mut settings.time_limit_s, Self::TIME_LIMIT_S),
            ("volumes.master", master, Self::VOLUME),
            ("volumes.effects", effects, Self::VOLUME),
            ("volumes.ambience", ambience, Self::VOLUME),
            ("volumes.interface", interface, Self::VOLUME),
        ] {
            notices.extend(bring_within(name, value, range));
        }
        notices.extend(bring_within("bots", &mut settings.bots, Self::BOTS));
        settings
    }

    /// Writes only the fields that differ from `saved`, since another process or the player may have
    /// changed the file meanwhile.
    pub fn save(&self, saved: &Self, state: &StateDir, notices: &mut Vec<String>) -> Result<()> {
        if self == saved {
            return Ok(());
        }
        let (now, before) = (json!(self), json!(saved));
        let merge = |kept: &mut Self| {
            let mut merged = json!(kept);
            for (name, value) in now.as_object().into_iter().flatten() {
                if *value != before[name] {
                    merged[name] = value.clone();
                }
            }
            *kept = sound_fields(merged);
        };
        state.update(notices, merge).map(drop)
    }

    pub fn remember_server(&mut self, address: &str) {
        self.recent_servers.retain(|known| known != address);
        self.recent_servers.insert(0, address.to_owned());
        self.recent_servers.truncate(RECENT_SERVERS);
    }

    /// The name of the first key or button for `action`, for a hint.
    pub fn key_for(&self, action: Action) -> String {
        let first = self.bindings.of(action).first();
        first.map_or("No key".to_owned(), |&input| self.key_names.of(input))
    }
}

/// The name and character used last.
pub fn remembered_profile(state: &StateDir) -> Profile {
    let mut notices = Vec::new();
    let Settings { name, character, .. } = state.read_or_start_over(&mut notices);
    notices.iter().for_each(|notice| eprintln!("{notice}"));
    Profile { name, character, ..Profile::default() }
}

/// Returns a notice if `value` had to be moved.
fn bring_within<T>(name: &str, value: &mut T, range: RangeInclusive<T>) -> Option<String>
where
    T: Copy + Display + PartialOrd,
{
    (!range.contains(value)).then(|| {
        let (found, (low, high)) = (*value, range.into_inner());
        *value = if found < low { low } else { high };
        let file = Settings::FILE;
        format!("{name} is {found} in {file}, and goes from {low} to {high}; {value} is used")
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::keyboard::KeyCode;

    fn load(text: &str) -> (Settings, Vec<String>, tempfile::TempDir) {
        let (folder, mut notices) = (tempfile::tempdir().unwrap(), Vec::new());
        std::fs::write(folder.path().join(Settings::FILE), text).unwrap();
        let state = StateDir::open(Some(folder.path())).unwrap();
        (Settings::load(&state, &mut notices), notices, folder)
    }

    #[test]
    fn the_sample_of_version_1_opens_whole() {
        let text = include_str!("../../../tests/formats/1/settings.json");
        let (settings, notices, _) = load(text);
        let (sample, read): (serde_json::Value, _) =
            (text.parse().unwrap(), serde_json::to_string(&settings).unwrap());
        let read: serde_json::Value = read.parse().unwrap();
        for (name, value) in sample
            .as_object()
            .unwrap()
            .iter()
            .filter(|(name, _)| !["version", "key"].contains(&&***name))
        {
            match value.as_object() {
                Some(inner) => inner
                    .iter()
                    .for_each(|(key, value)| assert_eq!(&read[name][key], value, "{name}.{key}")),
                None => assert_eq!(&read[name], value, "{name}"),
            }
        }
        assert_eq!(notices, [""; 0]);
    }

    #[test]
    fn what_is_saved_comes_back() {
        let (mut settings, _, folder) = load(r#"{"version": 1}"#);
        let saved = settings.clone();
        settings.field_of_view = 111.0;
        settings.window = WindowMode::Fullscreen;
        settings.bindings.bind(Action::Jump, None, Input::Key(KeyCode::KeyW));
        settings.key_names.learn(KeyCode::KeyW, "z");
        let (state, mut notices) = (StateDir::open(Some(folder.path())).unwrap(), Vec::new());
        settings.save(&saved, &state, &mut notices).unwrap();
        assert_eq!((Settings::load(&state, &mut notices), notices), (settings, vec![]));
    }

    #[test]
    fn two_windows_keep_each_others_changes() {
        let (saved, mut notices, folder) = load(r#"{"version": 1}"#);
        let state = StateDir::open(Some(folder.path())).unwrap();
        for changed in
            [Settings { bots: 9, ..saved.clone() }, Settings { port: 9, ..saved.clone() }]
        {
            changed.save(&saved, &state, &mut notices).unwrap();
        }
        assert_eq!(Settings::load(&state, &mut notices), Settings { bots: 9, port: 9, ..saved });
    }

    #[test]
    fn a_value_out_of_range_and_a_misspelt_name_are_told_and_the_rest_is_kept() {
        let (settings, notices, _) =
            load(r#"{"version": 1, "field_of_view": 900, "shadow": false, "bots": 2}"#);
        assert_eq!((settings.field_of_view, settings.bots), (130.0, 2));
        assert_eq!(
            notices,
            [
                "settings.json has \"shadow\", which is no setting",
                "field_of_view is 900 in settings.json, and goes from 70 to 130; 130 is used"
            ]
        );
    }

    #[test]
    fn more_bots_than_fit_beside_the_host_are_told() {
        let (settings, notices, _) = load(r#"{"version": 1, "bots": 256}"#);
        assert_eq!(settings.bots, 255);
        assert_eq!(notices, ["bots is 256 in settings.json, and goes from 0 to 255; 255 is used"]);
    }

    const EDITED: &str = r#"{
  "bots": 2,
  "name": "Ada",
  "recent_servers": [
    "far"
  ],
  "sensitivity": 1.5,
  "version": 1,
  "volumes": {
    "master": 0.5
  }
}"#;

    #[test]
    fn the_usual_slips_of_an_edit_read_as_meant() {
        let (clean, ..) = load(EDITED);
        assert_eq!((clean.bots, clean.volumes.master), (2, 0.5));
        for (meant, slip) in [
            ("  }\n", "  },\n"),
            ("\"far\"", "\"far\","),
            ("2,", "2"),
            ("2,", "2, // few"),
            ("2,", "2, # few"),
            ("\"bots\"", "bots"),
            ("\"Ada\"", "“Ada”"),
            ("\"Ada\"", "'Ada'"),
            ("\"name\": ", "\u{200b}\"name\":\u{a0}"),
        ] {
            let (settings, notices, _) = load(&EDITED.replacen(meant, slip, 1));
            assert_eq!((settings, notices), (clean.clone(), vec![]), "{slip}");
        }
    }

    #[test]
    fn a_line_that_cannot_be_read_costs_only_its_own_setting() {
        let (clean, ..) = load(EDITED);
        let slips = ["1,5,", "1.5.0,", "\"1.5,", "high,", ",", "", "= 1.5,"];
        for slip in slips {
            let (settings, notices, _) = load(&EDITED.replacen("1.5,", slip, 1));
            assert_eq!(settings, Settings { sensitivity: 1.0, ..clean.clone() }, "{slip}");
            assert!(notices.len() == 1 && notices[0].contains("damaged-1"), "{notices:?}");
        }
        let (settings, notices, _) = load(EDITED.trim_end_matches(['}', ' ', '\n']));
        assert_eq!((settings, notices.len()), (clean, 1));
    }

    #[test]
    fn a_damaged_file_is_set_aside_with_the_cause_and_its_sound_fields_are_kept() {
        let text = r#"{"version": 1, "bindings": {"Jump": [{"Key": "Spacebar"}]}, "bots": 2}"#;
        let (settings, notices, folder) = load(text);
        assert_eq!(settings, Settings { bots: 2, ..Settings::default() });
        assert!(notices[0].contains("Spacebar") && notices[0].contains("on line 1"), "{notices:?}");
        let aside = folder.path().join("settings.json.damaged-1");
        assert_eq!(std::fs::read_to_string(aside).unwrap(), text);
    }
}
