//! What is held back from one spectator, who would otherwise show a player where everyone is.
//!
//! Such a spectator has a player in the match as it is now, like anyone else. Their client is in the
//! match as it was, which may be an earlier one with other ids.

use super::files::ArenaFiles;
use super::seat::Seat;
use crate::protocol::ToClient;
use ringer_game::objects::{Audience, Envelope, Part, Route};
use ringer_game::simulation::{Publication, Published};
use ringer_net::Round;
use ringer_net::replication::Words;
use ringer_rules::{NetId, TICK_RATE, Tick};
use std::collections::VecDeque;
use std::rc::Rc;

pub(super) const DELAY_S: u32 = 20;
pub(super) const DELAY_TICKS: u32 = DELAY_S * TICK_RATE;

/// A message with the owner that its object had when it was sent.
pub(super) type RoutedMessage = (Route, Envelope, Option<NetId>);

/// One tick as spectators are shown it. They all share it.
#[derive(Default)]
pub(super) struct Frame {
    pub tick: Tick,
    /// The objects are in order of id. One that has not changed is shared with the frame before.
    pub objects: Vec<(NetId, Rc<Published>)>,
    pub messages: Vec<RoutedMessage>,
}

impl Frame {
    /// The frame that follows this one. Of the records for owners it keeps those of `spectators`.
    pub fn next(
        &self,
        tick: Tick,
        publication: &Publication,
        messages: Vec<RoutedMessage>,
        spectators: &[NetId],
    ) -> Self {
        let keep = |(&id, object): (&NetId, &Published)| {
            let Published { owner, is_placed, place, .. } = *object;
            let is_theirs = owner.is_some_and(|owner| spectators.contains(&owner));
            let records = object.records.iter().filter(|(part, _)| {
                is_theirs || !matches!(part, Part::Script { audience: Audience::Owner, .. })
            });
            let earlier = self.objects.binary_search_by_key(&id, |(id, _)| *id).ok();
            let same = earlier.map(|place| &self.objects[place].1).filter(|earlier| {
                let version = |(_, words): &(Part, Words)| words.version();
                earlier.records.iter().map(version).eq(records.clone().map(version))
            });
            let copy =
                || Published { owner, is_placed, place, records: records.cloned().collect() };
            (id, same.cloned().unwrap_or_else(|| Rc::new(copy())))
        };
        Self { tick, objects: publication.objects.iter().map(keep).collect(), messages }
    }
}

pub(super) enum Held {
    /// The files of the match that the next briefing names.
    Files(Rc<ArenaFiles>),
    Message(ToClient),
    Frame(Rc<Frame>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Loading,
    Waiting,
    Watching,
}

pub(super) struct Delay {
    /// The match that the client is in, and its files.
    pub round: Round,
    pub files: Rc<ArenaFiles>,
    /// The spectator's seat in that match. Its player means nothing until they have arrived.
    pub seat: Seat,
    /// Whether the match as it is shown has reached the moment at which they joined it.
    pub has_arrived: bool,
    pub stage: Stage,
    /// Each item has the tick at which it happened, and the oldest comes first.
    held: VecDeque<(Tick, Held)>,
    /// The tick that the server ran last.
    present: Tick,
}

impl Delay {
    /// A client that is still loading has no `seat`.
    pub fn new(round: Round, files: Rc<ArenaFiles>, seat: Option<Seat>, present: Tick) -> Self {
        Self {
            round,
            files,
            stage: if seat.is_some() { Stage::Waiting } else { Stage::Loading },
            seat: seat.unwrap_or_else(|| Seat::new(NetId::default())),
            has_arrived: false,
            held: VecDeque::new(),
            present,
        }
    }

    /// The client has been told to load the match of `round`.
    pub fn begin_loading(&mut self, round: Round) {
        self.round = round;
        self.seat = Seat::new(NetId::default());
        self.has_arrived = false;
        self.stage = Stage::Loading;
    }

    /// Every tick has a frame, which dates the items that follow it.
    pub fn hold(&mut self, item: Held) {
        if let Held::Frame(frame) = &item {
            self.present = frame.tick;
        }
        self.held.push_back((self.present, item));
    }

    /// The next item that is old enough.
    pub fn release(&mut self) -> Option<Held> {
        let now = self.present;
        let due = self.held.pop_front_if(|(then, _)| now.since(*then) >= DELAY_TICKS as i32);
        due.map(|(_, item)| item)
    }

    /// Whole seconds until the first item is released, rounded up.
    pub fn seconds_to_wait(&self) -> u32 {
        let age = self.held.front().map_or(0, |(then, _)| self.present.since(*then) as u32);
        DELAY_TICKS.saturating_sub(age).div_ceil(TICK_RATE)
    }
}
