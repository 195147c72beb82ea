//! What a server keeps for one client during one match.

use super::interest::Interest;
use super::sharing::ChangeQueue;
use ringer_game::simulation::PlayerReport;
use ringer_net::replication::Sender;
use ringer_net::{CommandBatch, CommandQueue};
use ringer_rules::{NetId, Tick};

pub(super) struct Seat {
    pub player: NetId,
    pub commands: CommandQueue,
    pub changes: ChangeQueue,
    pub sender: Sender,
    pub interest: Interest,
    /// Messages for the next snapshot.
    pub events: Vec<Vec<u8>>,
    pub invincible: bool,
    /// What this person did in the match before they rejoined.
    pub earlier: Option<PlayerReport>,
    pub acknowledged: Option<Tick>,
}

impl Seat {
    pub fn new(player: NetId) -> Self {
        let (commands, sender, interest, events, earlier, acknowledged) = Default::default();
        Self {
            player,
            commands,
            changes: ChangeQueue::default(),
            sender,
            interest,
            events,
            invincible: false,
            earlier,
            acknowledged,
        }
    }

    pub fn accept(&mut self, batch: &CommandBatch) {
        self.commands.accept(batch);
        if let Some(tick) = batch.snapshot
            && self.acknowledged != Some(tick)
        {
            self.acknowledged = Some(tick);
            self.sender.acknowledge(tick);
        }
    }
}
