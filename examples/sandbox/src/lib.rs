//! A yard of crates that players spawn, carry, stack and take from each other.
//!
//! No rule about crates runs on the server. Each crate is a shared object, and the client that
//! holds it decides where it is.

#![warn(missing_docs)]

mod crates;
mod hands;
mod hud;

pub use crates::{CRATE_PREFAB, Crate, CratePose};

use ringer_game::objects::Registry;
use ringer_game::simulation::{Mode, Table};
use ringer_online::client::ClientHook;
use ringer_rules::{Buttons, Command, PlayerName};

/// Ringer's parts, and then the sandbox's own.
pub fn registry() -> Registry {
    ringer_modes::registry()
        .with(ringer_game::project!())
        .mode(&Sandbox)
        .shared::<Crate>()
        .client_prefab(CRATE_PREFAB)
        .with(ClientHook::new::<hands::Hands>().only_in(&Sandbox))
        .with(hud::view(&Sandbox))
}

/// A mode with no shooting, no score and no winner.
#[derive(Debug)]
pub struct Sandbox;

impl Mode for Sandbox {
    fn name(&self) -> &'static str {
        "sandbox"
    }

    fn title(&self) -> &'static str {
        "Sandbox"
    }

    fn default_arena(&self) -> &'static str {
        "depot"
    }

    fn default_score_limit(&self) -> Option<u32> {
        None
    }

    // Everyone is told where a carried crate is, so hiding its carrier would gain nothing.
    fn conceals(&self) -> bool {
        false
    }

    // These two buttons work the hands, so the gun must not see them.
    fn admit(&self, mut command: Command) -> Command {
        command.buttons.set(Buttons::FIRE, false);
        command.buttons.set(Buttons::ALT, false);
        command
    }

    fn best_score(&self, _table: &Table) -> Option<i32> {
        None
    }

    fn leader(&self, _table: &Table) -> Option<PlayerName> {
        None
    }
}
