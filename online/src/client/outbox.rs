//! A client's changes to shared objects and its other requests, until they can be sent.

use crate::protocol::{MAX_CHANGES, ToServer};
use ringer_game::objects::{Change, Refusal, Ticket};
use std::collections::VecDeque;

/// The most changes that may wait: enough to write and release every shared object of an arena.
const MAX_UNSENT: usize = 2048;

/// Keeps changes in the order in which they were made.
#[derive(Debug, Default)]
pub(super) struct Outbox {
    unsent: VecDeque<Change>,
    last_ticket: Ticket,
    /// Other messages from the client logic, which leave in the same tick.
    pub requests: Vec<ToServer>,
}

impl Outbox {
    pub fn new_ticket(&mut self) -> Ticket {
        self.last_ticket.0 = self.last_ticket.0.wrapping_add(1);
        self.last_ticket
    }

    pub fn check_room(&self) -> Result<(), Refusal> {
        if self.unsent.len() >= MAX_UNSENT {
            return Err(Refusal::TooMany);
        }
        Ok(())
    }

    /// Adds a change. A write replaces an unsent one to the same object, so a slow link costs
    /// values on the way and never the last.
    pub fn push(&mut self, change: Change) {
        match self.unsent.iter_mut().find(|unsent| replaces(&change, unsent)) {
            Some(unsent) => *unsent = change,
            None => self.unsent.push_back(change),
        }
    }

    /// The oldest changes, as many as fit in one batch.
    pub fn take_batch(&mut self) -> Vec<Change> {
        self.unsent.drain(..self.unsent.len().min(MAX_CHANGES)).collect()
    }
}

fn replaces(new: &Change, old: &Change) -> bool {
    match (new, old) {
        (Change::Write { object, grant, .. }, Change::Write { object: other, grant: its, .. }) => {
            (object, grant) == (other, its)
        }
        // Logic that asks in every tick until it is answered must not fill the outbox.
        (Change::Request { .. }, _) => new == old,
        _ => false,
    }
}
