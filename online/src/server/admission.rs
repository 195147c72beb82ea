//! Whether someone who has passed the handshake gets a slot.

use super::access::is_this_machine;
use super::config::{MAX_PEOPLE, ServerConfig};
use super::guest::Guest;
use ringer_net::transport::household;

pub(super) struct Slots {
    pub players: u32,
    spectators: u32,
    per_address: Option<u32>,
}

impl Slots {
    pub fn of(config: &ServerConfig) -> Self {
        let ServerConfig { max_players, max_spectators, max_per_address, .. } = *config;
        Self { players: max_players, spectators: max_spectators, per_address: max_per_address }
    }

    /// The error is what `newcomer` is told.
    pub fn check<'a>(
        &self,
        newcomer: &Guest,
        present: impl Iterator<Item = &'a Guest>,
    ) -> Result<(), String> {
        let watches = newcomer.request.spectate;
        let (limit, kind) = match self.players {
            _ if watches => (self.spectators, ["spectator", "spectators"]),
            ..=MAX_PEOPLE => (self.players, ["player", "players"]),
            _ => (MAX_PEOPLE, ["person", "people"]),
        };
        let counted = |count: u32| format!("{count} {}", kind[usize::from(count != 1)]);
        let alike: Vec<_> = present.filter(|guest| guest.request.spectate == watches).collect();
        if limit == 0 {
            return Err("this server allows no spectators".to_owned());
        } else if alike.len() >= limit as usize {
            return Err(format!("the server is full: it holds {}", counted(limit)));
        }
        // A relay hides an invited player's address, so the invitation stands for it.
        let source = |guest: &Guest| guest.ticket.ok_or(household(guest.address.ip()));
        let usual = if is_this_machine(newcomer.address.ip()) { limit } else { limit.div_ceil(2) };
        let most = self.per_address.unwrap_or(usual);
        if alike.iter().filter(|guest| source(guest) == source(newcomer)).count() >= most as usize {
            let source = if newcomer.ticket.is_some() { "invitation" } else { "address" };
            return Err(format!(
                "the server takes at most {} from one {source}; its host can raise that with --max-per-address",
                counted(most)
            ));
        }
        Ok(())
    }
}
