//! The unreliable payloads: commands one way, and the start of a snapshot the other.

use crate::replication::{BitReader, BitWriter, from_words, to_words};
use ringer_rules::{Command, Tick};

/// The number of arenas that a server has loaded. It wraps around. A payload from another round is
/// ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Round(pub u8);

/// All of a client's commands that the server has not confirmed, up to [`CommandBatch::MAX`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CommandBatch {
    /// The round in which the commands were made.
    pub round: Round,
    /// The tick of the last snapshot that the client applied.
    pub snapshot: Option<Tick>,
    /// The number of the first command. The others follow on from it, and the numbers wrap around.
    pub first: u16,
    /// The commands, oldest first.
    pub commands: Vec<Command>,
}

impl CommandBatch {
    /// The most commands in a batch. They cover two thirds of a second, and fit in a datagram
    /// whatever they hold.
    pub const MAX: usize = 40;

    /// Packs the batch, with each command coded as its difference from the one before.
    pub fn encode(&self) -> Vec<u8> {
        let mut bits = BitWriter::default();
        bits.bits(self.round.0.into(), 8);
        bits.flag(self.snapshot.is_some());
        bits.bits(self.snapshot.unwrap_or_default().0, 32);
        bits.bits(self.first.into(), 16);
        bits.number(self.commands.len() as u32, 3);
        let mut previous = Vec::new();
        for words in self.commands.iter().map(to_words) {
            bits.delta(&words, &previous);
            previous = words;
        }
        bits.into_bytes()
    }

    /// Unpacks a batch. Returns `None` if the payload is malformed.
    pub fn decode(payload: &[u8]) -> Option<Self> {
        let mut bits = BitReader::new(payload);
        let round = Round(bits.bits(8)? as u8);
        let snapshot = bits.flag()?.then_some(Tick(bits.bits(32)?));
        let first = bits.bits(16)? as u16;
        let count = bits.number(3).filter(|&count| count as usize <= Self::MAX)?;
        let mut words = Vec::new();
        let commands = (0..count).map(|_| {
            words = bits.delta(&words)?;
            from_words(&words)
        });
        Some(Self { round, snapshot, first, commands: commands.collect::<Option<_>>()? })
    }
}

/// A tick that is this near to one that the client has is sent in so few bits. They leave as much
/// room again for a snapshot that is overtaken.
const NEAR_TICKS: i32 = 256;
const NEAR_TICK_BITS: u32 = 10;

/// What comes before a snapshot's records.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SnapshotHeader {
    /// The round that the snapshot belongs to.
    pub round: Round,
    /// The tick whose end the snapshot shows.
    pub tick: Tick,
    /// The number of the first command of this client that the server has not yet run.
    pub next_command: u16,
    /// Whether the server holds more of this client's commands than jitter calls for.
    pub surplus: bool,
    /// Messages that may be lost, such as shots.
    pub events: Vec<Vec<u8>>,
}

impl SnapshotHeader {
    /// Packs the header. Pass the result to [`crate::replication::Sender::write`], which adds the
    /// records. A client that has lately `acknowledged` a snapshot needs only the end of the tick.
    pub fn encode(&self, acknowledged: Option<Tick>) -> BitWriter {
        let mut bits = BitWriter::default();
        bits.bits(self.round.0.into(), 8);
        let is_near = acknowledged.is_some_and(|it| (0..NEAR_TICKS).contains(&self.tick.since(it)));
        bits.flag(is_near);
        bits.bits(self.tick.0, if is_near { NEAR_TICK_BITS } else { 32 });
        bits.bits(self.next_command.into(), 16);
        bits.flag(self.surplus);
        bits.number(self.events.len() as u32, 0);
        for event in &self.events {
            bits.bytes(event);
        }
        bits
    }

    /// Unpacks the header, and returns the rest of the payload for a
    /// [`crate::replication::Receiver`], whose `newest` tick is needed.
    pub fn decode(payload: &[u8], newest: Option<Tick>) -> Option<(Self, BitReader<'_>)> {
        let mut bits = BitReader::new(payload);
        let round = Round(bits.bits(8)? as u8);
        let tick = if bits.flag()? {
            let (newest, unsent) = (newest?, 32 - NEAR_TICK_BITS);
            let ahead = bits.bits(NEAR_TICK_BITS)?.wrapping_sub(newest.0) << unsent;
            newest.plus(ahead as i32 >> unsent)
        } else {
            Tick(bits.bits(32)?)
        };
        let header = Self {
            round,
            tick,
            next_command: bits.bits(16)? as u16,
            surplus: bits.flag()?,
            events: (0..bits.number(0)?).map(|_| bits.bytes()).collect::<Option<_>>()?,
        };
        Some((header, bits))
    }
}
