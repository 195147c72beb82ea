//! The unreliable payloads: commands one way, and the start of a snapshot the other.

use crate::replication::{BitReader, BitWriter, from_words, to_words};
use ringer_rules::{Command, Tick};

/// Counts the arenas that a server has loaded, and wraps. Payloads from another are ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Round(pub u8);

/// All of a client's commands that the server has not confirmed, up to [`CommandBatch::MAX`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CommandBatch {
    pub round: Round,
    /// The last snapshot applied.
    pub snapshot: Option<Tick>,
    /// The number of the first command; the others follow on. Numbers wrap.
    pub first: u16,
    pub commands: Vec<Command>,
}

impl CommandBatch {
    /// Two thirds of a second, and few enough to fit a datagram whatever they hold.
    pub const MAX: usize = 40;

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

/// What comes before a snapshot's records.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SnapshotHeader {
    pub round: Round,
    pub tick: Tick,
    /// The number of the first command of this client that the server has not yet run.
    pub next_command: u16,
    /// The server holds more of its commands than jitter calls for.
    pub surplus: bool,
    /// Messages that may be lost, such as shots.
    pub events: Vec<Vec<u8>>,
}

impl SnapshotHeader {
    pub fn encode(&self) -> BitWriter {
        let mut bits = BitWriter::default();
        bits.bits(self.round.0.into(), 8);
        bits.bits(self.tick.0, 32);
        bits.bits(self.next_command.into(), 16);
        bits.flag(self.surplus);
        bits.number(self.events.len() as u32, 0);
        self.events.iter().for_each(|event| bits.bytes(event));
        bits
    }

    /// The header, and the rest for a [`crate::replication::Receiver`].
    pub fn decode(payload: &[u8]) -> Option<(Self, BitReader<'_>)> {
        let mut bits = BitReader::new(payload);
        let header = Self {
            round: Round(bits.bits(8)? as u8),
            tick: Tick(bits.bits(32)?),
            next_command: bits.bits(16)? as u16,
            surplus: bits.flag()?,
            events: (0..bits.number(0)?).map(|_| bits.bytes()).collect::<Option<_>>()?,
        };
        Some((header, bits))
    }
}
