//! How a script shares its state.

use glam::Vec3;
use ringer_net::replication::{Value, Wire, from_words, layout_of};
use ringer_rules::{NetId, Tick};
use std::cell::RefCell;

/// Who is sent a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Everyone,
    /// Those who could see or hear the object, or are about to; its owner is not among them.
    Witnesses,
    /// The player who holds its input authority.
    Owner,
}

/// A script whose state reaches clients. Add it to the [`super::Registry`].
pub trait Replicated {
    /// On the server, every tick: says what clients should know. Only changes cost bandwidth.
    fn publish(&self, _outlet: &mut Outlet) {}

    /// On a client: a published value has changed, or has been withdrawn.
    fn apply(&mut self, _record: Record) {}

    /// On both sides, once: the object has its id, and on a client the values that came with it.
    fn spawned(&mut self, _id: NetId) {}

    /// On a client: the object's values are those of `tick`. The place to sample what moves.
    fn synchronised(&mut self, _tick: Tick) {}

    /// Where the script's node belongs, in its parent's frame, for a script that moves it. Publish
    /// the value too. The server then moves the node after each tick, and clients move it smoothly
    /// in every frame, in step with the other players.
    fn place(&self) -> Option<Vec3> {
        None
    }

    /// On the server: whether `player`, who asks, may have the input authority that nobody holds.
    fn lends_input(&self, _player: NetId) -> bool {
        false
    }
}

/// Collects one script's values. All that are put for one audience travel as one record, of at
/// most 256 integers, and are read back as a tuple in the same order.
#[derive(Debug, Default)]
pub struct Outlet {
    pub words: [Vec<i32>; 3],
    /// For a replay, these are filled in place of the words: what spectators are told, described.
    descriptions: Option<[Vec<Value>; 2]>,
}

impl Outlet {
    pub fn put(&mut self, audience: Audience, value: &impl Wire) {
        match &mut self.descriptions {
            None => value.put(&mut self.words[audience as usize]),
            Some(_) if audience == Audience::Owner => {}
            Some(descriptions) => value.describe(&mut descriptions[audience as usize]),
        }
    }

    /// What a script tells everyone, and what it tells witnesses.
    pub fn describe(script: &dyn Replicated) -> [Vec<Value>; 2] {
        let mut outlet = Self { descriptions: Some(Default::default()), ..Self::default() };
        script.publish(&mut outlet);
        outlet.descriptions.unwrap_or_default()
    }
}

/// What one script published for one audience.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    pub audience: Audience,
    pub contents: Contents<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum Contents<'a> {
    Withdrawn,
    Sent(&'a [i32]),
    /// The parts of a description, from a replay.
    Recorded(&'a [Value]),
    /// There is no value. The layout of each type that is asked for is added to this list.
    Survey(&'a RefCell<Vec<Value>>),
}

impl Contents<'_> {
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
    /// None if the value is no longer published, or this client is no longer in its audience.
    pub fn value<T: Wire>(&self) -> Option<T> {
        self.contents.value()
    }
}

/// Which of an object's records a key names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Header,
    /// `kind` is the script's place in the registry.
    Script {
        kind: u8,
        audience: Audience,
    },
}

impl Part {
    pub const AUDIENCES: [Audience; 3] = [Audience::Everyone, Audience::Witnesses, Audience::Owner];
    /// The most replicated script types that part numbers can tell apart.
    pub const MAX_KINDS: usize = 85;

    pub fn number(self) -> u8 {
        match self {
            Self::Header => 0,
            Self::Script { kind, audience } => 1 + kind * 3 + audience as u8,
        }
    }

    pub fn from_number(number: u8) -> Self {
        match number.checked_sub(1) {
            None => Self::Header,
            Some(n) => Self::Script { kind: n / 3, audience: Self::AUDIENCES[usize::from(n % 3)] },
        }
    }
}
