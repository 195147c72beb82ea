//! What a server keeps for one connected client.

use super::files::Upload;
use super::interest::Interest;
use crate::protocol::JoinRequest;
use crate::simulation::PlayerReport;
use ringer_net::replication::Sender;
use ringer_net::{CommandBatch, CommandQueue};
use ringer_rules::{NetId, Tick};
use std::net::SocketAddr;

/// Reliable messages that a client may send in a row; one more is allowed each tick.
const MESSAGE_BURST: u32 = 120;
/// Command batches that are read from one client in a tick. Each repeats those before it.
const PAYLOADS_PER_TICK: u32 = 16;

pub(super) struct Guest {
    pub address: SocketAddr,
    pub request: JoinRequest,
    pub is_host: bool,
    pub upload: Upload,
    /// None while the client loads the arena.
    pub seat: Option<Seat>,
    /// It has loaded, and waits for a judging round to let it in.
    pub is_waiting: bool,
    messages_left: u32,
    payloads_left: u32,
}

/// A client's part in one match.
pub(super) struct Seat {
    pub player: NetId,
    pub commands: CommandQueue,
    pub sender: Sender,
    pub interest: Interest,
    /// Messages for the next snapshot.
    pub events: Vec<Vec<u8>>,
    pub invincible: bool,
    /// What its owner did in this match before they rejoined.
    pub earlier: Option<PlayerReport>,
    acknowledged: Option<Tick>,
}

impl Guest {
    pub fn new(address: SocketAddr, request: JoinRequest, is_host: bool) -> Self {
        let (messages_left, payloads_left) = (MESSAGE_BURST, PAYLOADS_PER_TICK);
        Self {
            address,
            request,
            is_host,
            upload: Upload::default(),
            seat: None,
            is_waiting: false,
            messages_left,
            payloads_left,
        }
    }

    pub fn begin_tick(&mut self) {
        self.messages_left = (self.messages_left + 1).min(MESSAGE_BURST);
        self.payloads_left = PAYLOADS_PER_TICK;
    }

    pub fn may_send_message(&mut self) -> bool {
        spend(&mut self.messages_left)
    }

    pub fn may_send_payload(&mut self) -> bool {
        spend(&mut self.payloads_left)
    }
}

fn spend(allowance: &mut u32) -> bool {
    allowance.checked_sub(1).map(|left| *allowance = left).is_some()
}

impl Seat {
    pub fn new(player: NetId) -> Self {
        let (commands, sender, interest, events, earlier, acknowledged) = Default::default();
        Self {
            player,
            commands,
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
        if let Some(tick) =
            batch.snapshot.filter(|&tick| self.acknowledged.replace(tick) != Some(tick))
        {
            self.sender.acknowledge(tick);
        }
    }
}
