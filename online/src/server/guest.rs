//! What a server keeps for one connected client.

use super::delay::{Delay, Stage};
use super::files::Upload;
use super::seat::Seat;
use crate::identity::Identity;
use crate::protocol::{ChangeBatch, JoinRequest, ToServer};
use ringer_game::objects::Envelope;
use ringer_net::transport::{Applicant, PublicKey, Ticket};
use ringer_net::{CommandBatch, Round};
use ringer_rules::NetId;
use std::net::SocketAddr;

/// Reliable messages that a client may send in a row; one more is allowed each tick.
const MESSAGE_BURST: u32 = 120;
/// Command batches that are read from one client in a tick. Each repeats those before it.
const PAYLOADS_PER_TICK: u32 = 16;

pub(super) struct Guest {
    pub address: SocketAddr,
    pub key: PublicKey,
    /// The invitation that they came with.
    pub ticket: Option<Ticket>,
    pub request: JoinRequest,
    pub is_host: bool,
    pub upload: Upload,
    /// A client has no seat while it loads the arena, unless it is a late spectator.
    pub seat: Option<Seat>,
    /// Only a spectator who is shown the match late has this.
    pub delay: Option<Delay>,
    /// The client has loaded, and waits for a blind round to let it in.
    pub is_waiting: bool,
    messages_left: u32,
    payloads_left: u32,
}

impl Guest {
    pub fn new(applicant: &Applicant, request: JoinRequest, is_host: bool) -> Self {
        let (messages_left, payloads_left) = (MESSAGE_BURST, PAYLOADS_PER_TICK);
        Self {
            address: applicant.address,
            key: applicant.key,
            ticket: applicant.ticket,
            request,
            is_host,
            upload: Upload::default(),
            seat: None,
            delay: None,
            is_waiting: false,
            messages_left,
            payloads_left,
        }
    }

    pub fn identity(&self) -> Identity {
        Identity { key: self.key, name: self.request.name.clone() }
    }

    pub fn player(&self) -> Option<NetId> {
        self.seat.as_ref().map(|seat| seat.player)
    }

    pub fn begin_tick(&mut self) {
        self.messages_left = (self.messages_left + 1).min(MESSAGE_BURST);
        self.payloads_left = PAYLOADS_PER_TICK;
    }

    pub fn may_send_message(&mut self) -> bool {
        spend(&mut self.messages_left)
    }

    /// Takes in a player's changes to shared objects, and drops anyone else's. The error is the
    /// reason for ending the session.
    pub fn take_changes(&mut self, batch: ChangeBatch) -> Result<(), &'static str> {
        let Some(seat) = self.seat.as_mut().filter(|_| !self.request.spectate) else {
            return Ok(());
        };
        // The queue has a limit of its own, so the batch does not count as a message.
        self.messages_left += 1;
        seat.changes.accept(batch)
    }

    /// Takes in a batch of commands, if it is for the match that the client should be in.
    pub fn take_commands(&mut self, payload: &[u8], present: Round) {
        let (round, seat) = match &mut self.delay {
            Some(delay) => (delay.round, Some(&mut delay.seat)),
            None => (present, self.seat.as_mut()),
        };
        if spend(&mut self.payloads_left)
            && let Some(batch) = CommandBatch::decode(payload).filter(|batch| batch.round == round)
            && let Some(seat) = seat
        {
            seat.accept(&batch);
        }
    }

    /// Gives a message as it applies to the `present` match, or nothing if it has no meaning there.
    /// A late spectator's client is in an earlier match, so its loading is dealt with here.
    pub fn bring_up_to_date(
        &mut self,
        sent_in: Round,
        message: ToServer,
        present: Round,
    ) -> Option<ToServer> {
        let Some(delay) = &mut self.delay else { return (sent_in == present).then_some(message) };
        match (message, delay.stage) {
            _ if sent_in != delay.round => {}
            (ToServer::Fetch(files), Stage::Loading) => self.upload.begin(&files),
            (ToServer::Loaded, Stage::Loading) => delay.stage = Stage::Waiting,
            (ToServer::Message(envelope), _) if envelope.object == delay.seat.player => {
                return Some(ToServer::Message(Envelope { object: self.player()?, ..envelope }));
            }
            (ToServer::Fetch(_) | ToServer::Loaded, _) => {}
            (message, _) => return (sent_in == present).then_some(message),
        }
        None
    }
}

fn spend(allowance: &mut u32) -> bool {
    allowance.checked_sub(1).map(|left| *allowance = left).is_some()
}
