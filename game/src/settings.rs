//! What the menu remembers between runs.

use crate::client::Profile;
use crate::state_dir::Stored;
use crate::{Result, Secret, StateDir};
use ringer_rules::PlayerName;
use serde::{Deserialize, Serialize};

const RECENT_SERVERS: usize = 5;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub name: PlayerName,
    pub character: u8,
    /// Multiplies the turn for a movement of the mouse.
    pub sensitivity: f32,
    /// As typed, the latest first.
    pub recent_servers: Vec<String>,
    pub graphics: Graphics,
    /// What the menu hosts. No arena means the mode's own.
    pub arena: Option<String>,
    pub bots: u32,
    pub port: u16,
    key: Option<Secret>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Graphics {
    /// High, unless the first frames are slow.
    Auto,
    Low,
    High,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: PlayerName::default(),
            character: 0,
            sensitivity: 1.0,
            recent_servers: Vec::new(),
            graphics: Graphics::Auto,
            arena: None,
            bots: 5,
            port: ringer_net::DEFAULT_PORT,
            key: None,
        }
    }
}

impl Stored for Settings {
    const FILE: &'static str = "settings.json";
    const VERSION: u64 = 1;
}

impl Settings {
    /// Keeps the key that is on disk, which another process may have made meanwhile.
    pub fn save(&self, state: &StateDir) -> Result<()> {
        state
            .update(&mut Vec::new(), |kept: &mut Self| {
                *kept = Self { key: kept.key, ..self.clone() }
            })
            .map(drop)
    }

    pub fn remember_server(&mut self, address: &str) {
        self.recent_servers.retain(|known| known != address);
        self.recent_servers.insert(0, address.to_owned());
        self.recent_servers.truncate(RECENT_SERVERS);
    }
}

impl Profile {
    /// The name and character used last, and this installation's key, which is made on first use.
    pub fn remembered(state: &StateDir) -> Result<Self> {
        let (fresh, mut notices) = (Secret::generate()?, Vec::new());
        let mut settings: Settings = state.read_or_start_over(&mut notices);
        if settings.key.is_none() {
            // Without a folder to keep it in, the key lasts for this run.
            settings = state
                .update(&mut notices, |kept: &mut Settings| kept.key = kept.key.or(Some(fresh)))
                .unwrap_or(settings);
        }
        notices.iter().for_each(|notice| eprintln!("{notice}"));
        Ok(Self {
            name: settings.name,
            character: settings.character,
            key: settings.key.unwrap_or(fresh),
            ..Self::default()
        })
    }
}
