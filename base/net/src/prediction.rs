//! A client's commands from the moment that they are made until the server confirms them.

use crate::{CommandBatch, Round, SnapshotHeader};
use ringer_rules::{Command, TICK_RATE, Tick};
use std::collections::VecDeque;
use std::time::Instant;

/// Two seconds of commands are kept. The server will never run older ones, so they are not replayed
/// either.
const MAX_PENDING: usize = 120;
/// After a longer hitch the lost time is skipped rather than made up.
const MAX_COMMANDS_AT_ONCE: f64 = 30.0;
/// Commands are made at this share of the tick rate while the server reports a surplus.
const SLOWED_PACE: f64 = 0.99;

/// The commands that a client has made and the server has not yet confirmed.
///
/// It knows nothing of what is predicted. To predict, run [`Prediction::pending`] over the last
/// confirmed state.
#[derive(Debug, Default)]
pub struct Prediction {
    pending: VecDeque<Command>,
    /// The number of the first pending command.
    first: u16,
    last_frame: Option<Instant>,
    /// Ticks of time for which no command has been made yet.
    owed: f64,
    slowed: bool,
}

impl Prediction {
    /// How many commands to make in the frame at `now`.
    pub fn commands_due(&mut self, now: Instant) -> u32 {
        let elapsed = now.saturating_duration_since(self.last_frame.replace(now).unwrap_or(now));
        let pace = if self.slowed { SLOWED_PACE } else { 1.0 };
        self.owed +=
            (elapsed.as_secs_f64() * f64::from(TICK_RATE) * pace).min(MAX_COMMANDS_AT_ONCE);
        let due = self.owed.floor();
        self.owed -= due;
        due as u32
    }

    /// How far the present is between the last command and the next, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.owed as f32
    }

    /// Adds the next command.
    pub fn push(&mut self, command: Command) {
        self.pending.push_back(command);
        self.forget(self.pending.len().saturating_sub(MAX_PENDING));
    }

    /// Drops the commands that the snapshot already includes.
    pub fn confirm(&mut self, snapshot: &SnapshotHeader) {
        let run = snapshot.next_command.wrapping_sub(self.first) as i16;
        self.forget((run.max(0) as usize).min(self.pending.len()));
        self.slowed = snapshot.surplus;
    }

    fn forget(&mut self, count: usize) {
        self.pending.drain(..count);
        self.first = self.first.wrapping_add(count as u16);
    }

    /// The commands that the server has not confirmed, oldest first.
    pub fn pending(&self) -> impl Iterator<Item = &Command> {
        self.pending.iter()
    }

    /// The number that the next command will have.
    pub fn next_command(&self) -> u16 {
        self.first.wrapping_add(self.pending.len() as u16)
    }

    /// The payload to send now. `snapshot` is the tick of the last snapshot that the client
    /// applied.
    pub fn batch(&self, round: Round, snapshot: Option<Tick>) -> CommandBatch {
        let skipped = self.pending.len().saturating_sub(CommandBatch::MAX);
        let commands = self.pending.range(skipped..).copied().collect();
        CommandBatch { round, snapshot, first: self.first.wrapping_add(skipped as u16), commands }
    }
}
