//! A game's own code that runs on each client in every tick.

use super::context::ClientContext;
use ringer_game::objects::Registry;
use ringer_game::simulation::Mode;
use ringer_rules::Command;

/// Code that runs on a client, in the window and in the headless client alike. It does not run in
/// a replay. Add it to the registry as a [`ClientHook`].
pub trait ClientLogic: Send + 'static {
    /// Runs 60 times a second, just after the player's own pawn has been moved by `command`. The
    /// command is as the player gave it, before [`Mode::admit`] has changed it.
    fn tick(&mut self, command: &Command, client: &mut ClientContext);
}

/// The registry's entry for a [`ClientLogic`]: `registry.with(ClientHook::new::<Hands>())`.
#[derive(Clone, Copy, Debug)]
pub struct ClientHook {
    create: fn() -> Box<dyn ClientLogic>,
    mode: Option<&'static str>,
}

impl ClientHook {
    /// Has each client make a new `L` whenever it enters a match.
    pub fn new<L: ClientLogic + Default>() -> Self {
        Self { create: || Box::new(L::default()), mode: None }
    }

    /// Runs the logic only in matches of this mode.
    pub fn only_in(self, mode: &dyn Mode) -> Self {
        Self { mode: Some(mode.name()), ..self }
    }
}

/// The logic for a new match of `mode`, in the order of the registry.
pub(super) fn logic_for(registry: &Registry, mode: &dyn Mode) -> Vec<Box<dyn ClientLogic>> {
    let hooks = registry.all::<ClientHook>();
    let hooks = hooks.filter(|hook| hook.mode.is_none_or(|name| name == mode.name()));
    hooks.map(|hook| (hook.create)()).collect()
}
