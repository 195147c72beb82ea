//! How a script's state reaches clients.

use glam::Vec3;
use ringer_net::replication::{Value, Wire, from_words, layout_of};
use ringer_rules::{NetId, Tick};
use std::cell::RefCell;

/// Who is sent a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// All clients, including those who join later.
    Everyone,
    /// The clients who could see or hear the object, or soon could. Its owner is not among them.
    Witnesses,
    /// The player who has the object's input authority.
    Owner,
}

/// A script whose state reaches clients. Add it to the [`super::Registry`].
pub trait Replicated {
    /// Says what clients should know. The server calls this in every tick, and sends only changes.
    fn publish(&self, _outlet: &mut Outlet) {}

    /// Takes in a record on a client, when a published value has changed or has been withdrawn.
    fn apply(&mut self, _record: Record) {}

    /// Runs once on the server and on each client, when the object has its id. On a client, the
    /// values that came with the object have been applied by then.
    fn spawned(&mut self, _id: NetId) {}

    /// Runs on a client when the object's values are those of `tick`. Sample moving values here.
    fn synchronised(&mut self, _tick: Tick) {}

    /// Where in the arena the script's node belongs, for a script that moves it. Publish
    /// the value too. The server then moves the node after each tick, and clients move it smoothly
    /// in every frame, in step with the other players.
    fn place(&self) -> Option<Vec3> {
        None
    }

    /// Whether `player` may have the input authority. The server calls this when that player asks
    /// and the object has no owner.
    fn lends_input(&self, _player: NetId) -> bool {
        false
    }
}

/// Collects one script's values. All that are put for one audience travel as one record, of at
/// most 256 integers, and are read back as a tuple in the same order.
#[derive(Debug, Default)]
pub struct Outlet {
    /// The record for each of [`Part::AUDIENCES`].
    pub words: [Vec<i32>; 3],
    /// For a replay, these are filled in place of `words`. They describe what spectators are told.
    descriptions: Option<[Vec<Value>; 2]>,
}

impl Outlet {
    /// Adds a value to the record for `audience`.
    pub fn put(&mut self, audience: Audience, value: &impl Wire) {
        match &mut self.descriptions {
            None => value.put(&mut self.words[audience as usize]),
            Some(_) if audience == Audience::Owner => {}
            Some(descriptions) => value.describe(&mut descriptions[audience as usize]),
        }
    }

    /// What a script tells everyone and what it tells witnesses, in the form that a replay keeps.
    pub fn describe(script: &dyn Replicated) -> [Vec<Value>; 2] {
        let mut outlet = Self { descriptions: Some(Default::default()), ..Self::default() };
        script.publish(&mut outlet);
        outlet.descriptions.unwrap_or_default()
    }
}

/// What one script published for one audience.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    /// Whom the record was published for.
    pub audience: Audience,
    /// The encoded values. Read them with [`Record::value`].
    pub contents: Contents<'a>,
}

/// The values of a [`Record`], in the form in which they came.
#[derive(Clone, Copy, Debug)]
pub enum Contents<'a> {
    /// The record is no longer sent to this client.
    Withdrawn,
    /// The integers that a server sent.
    Sent(&'a [i32]),
    /// The parts of a description, from a replay.
    Recorded(&'a [Value]),
    /// There is no value, since the registry is finding out how the script is laid out. The layout
    /// of each type that the script asks for is added to this list.
    Survey(&'a RefCell<Vec<Value>>),
}

impl Contents<'_> {
    /// Decodes the values as a `T`. Returns `None` if there are none, or if they are no `T`.
    pub fn value<T: Wire>(self) -> Option<T> {
        match self {
            Self::Withdrawn => None,
            Self::Sent(words) => from_words(words),
            Self::Recorded(parts) => T::restore(&mut parts.iter()),
            Self::Survey(layouts) => {
                layouts.borrow_mut().push(layout_of::<T>());
                None
            }
        }
    }
}

impl Record<'_> {
    /// Decodes the values as a `T`. Returns `None` if they are no longer published, or if this
    /// client is no longer in their audience.
    pub fn value<T: Wire>(&self) -> Option<T> {
        self.contents.value()
    }
}

/// Which of an object's records a key names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The object's [`Header`](super::Header).
    Header,
    /// What one script publishes for one audience.
    Script {
        /// The script's place in the registry.
        kind: u8,
        /// Who is sent the record.
        audience: Audience,
    },
}

impl Part {
    /// Every audience, in the order of their numbers.
    pub const AUDIENCES: [Audience; 3] = [Audience::Everyone, Audience::Witnesses, Audience::Owner];
    /// The most replicated script types that part numbers can tell apart.
    pub const MAX_KINDS: usize = 85;

    /// The number that stands for this part on the wire.
    pub fn number(self) -> u8 {
        match self {
            Self::Header => 0,
            Self::Script { kind, audience } => 1 + kind * 3 + audience as u8,
        }
    }

    /// The reverse of [`Part::number`].
    pub fn from_number(number: u8) -> Self {
        match number.checked_sub(1) {
            None => Self::Header,
            Some(n) => Self::Script { kind: n / 3, audience: Self::AUDIENCES[usize::from(n % 3)] },
        }
    }
}
