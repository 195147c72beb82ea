//! What the menu and every session share.

use super::audio::Mixer;
use crate::settings::{Graphics, Settings};
use ringer_game::content::Content;
use ringer_game::simulation::Mode;
use ringer_game::{ArenaListing, StateDir};
use ringer_net::link::Conditions;
use std::sync::{Arc, OnceLock};

pub(super) struct Shared {
    pub content: Content,
    pub state: StateDir,
    pub settings: Settings,
    pub conditions: Conditions,
    pub mixer: Mixer,
    pub arenas: Arenas,
    /// While the settings screen is open, it has the keyboard.
    pub is_in_settings: bool,
    /// What [`Graphics::Auto`] stands for on this machine by now.
    pub automatic_preset: Graphics,
}

impl Shared {
    pub fn new(content: Content, state: StateDir, settings: Settings, mixer: Mixer) -> Self {
        Self {
            content,
            state,
            settings,
            conditions: Conditions::default(),
            mixer,
            arenas: Arenas::default(),
            is_in_settings: false,
            automatic_preset: Graphics::High,
        }
    }

    pub fn preset(&self) -> Graphics {
        match self.settings.graphics {
            Graphics::Auto => self.automatic_preset,
            chosen => chosen,
        }
    }
}

/// The arenas of the data folder, read on a thread when they are first asked for.
#[derive(Default)]
pub(super) struct Arenas(Option<Arc<OnceLock<Vec<ArenaListing>>>>);

impl Arenas {
    /// The arenas that are for `mode`. The list is empty until the thread has read them.
    pub fn for_mode(&mut self, content: &Content, mode: &dyn Mode) -> Vec<ArenaListing> {
        let list = self.0.get_or_insert_with(|| {
            let (list, content) = (Arc::<OnceLock<_>>::default(), content.clone());
            let filled = list.clone();
            std::thread::spawn(move || filled.set(content.arenas()));
            list
        });
        list.get()
            .into_iter()
            .flatten()
            .filter(|arena| arena.is_for(mode.name()))
            .cloned()
            .collect()
    }
}
