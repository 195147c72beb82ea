//! Carries what teammates say to each other, as slowly as people speak.
//!
//! An event, a change to the team's blackboard and a new role are each one remark. They share the
//! speaker's one voice, so that no word is a faster channel than another.

use glam::Vec3;
use ringer_rules::{Faction, NetId, Tick};
use std::collections::{BTreeMap, VecDeque};

/// The seconds from the start of a remark until teammates have understood it.
pub const REMARK_DELAY_S: f32 = 0.8;
/// The seconds from the start of one remark until its speaker can start the next.
pub const REMARK_INTERVAL_S: f32 = 1.0;
/// The most bytes in the name of a role, of a told event or of a shared number.
pub const MAX_TEAM_NAME_BYTES: usize = 32;
/// A speaker who has this many remarks waiting drops any further one.
pub(crate) const MAX_WAITING: usize = 16;
/// A blackboard that holds this many numbers takes no new one.
const MAX_SHARED: usize = 32;
/// The seconds for which a remark that has arrived stays on a person's screen.
const SHOWN_S: f32 = 4.0;
/// The range that no shared number leaves, as for a variable.
const LIMIT: f32 = 1.0e6;

/// The numbers that a team shares, by name.
pub(crate) type Board = BTreeMap<String, f32>;

/// One thing that a player says to their team.
#[derive(Clone, Debug, PartialEq)]
pub enum Remark {
    /// An event, with the place that it is about if the speaker knew one.
    Event(String, Option<Vec3>),
    /// A number on the team's blackboard has this value from now on.
    Set(String, f32),
    /// This is added to a number on the team's blackboard.
    Add(String, f32),
    /// The speaker has taken this role.
    Role(String),
}

impl Remark {
    pub(crate) fn write_on(&self, board: &mut Board) {
        let (name, value) = match self {
            Self::Set(name, value) => (name, *value),
            Self::Add(name, value) => (name, board.get(name).unwrap_or(&0.0) + value),
            Self::Event(..) | Self::Role(_) => return,
        };
        if board.len() < MAX_SHARED || board.contains_key(name) {
            board.insert(name.clone(), value.clamp(-LIMIT, LIMIT));
        }
    }

    /// Puts it at the end of `waiting`, or merges it into a remark there on the same subject.
    pub(crate) fn join(self, waiting: &mut Vec<Self>) {
        for earlier in waiting.iter_mut() {
            match (&mut *earlier, &self) {
                (Self::Set(name, sum) | Self::Add(name, sum), Self::Add(same, more))
                    if name == same =>
                {
                    *sum = (*sum + more).clamp(-LIMIT, LIMIT)
                }
                (Self::Set(name, _) | Self::Add(name, _), Self::Set(same, _))
                | (Self::Event(name, _), Self::Event(same, _))
                    if name == same =>
                {
                    *earlier = self
                }
                (Self::Role(_), Self::Role(_)) => *earlier = self,
                _ => continue,
            }
            return;
        }
        if waiting.len() < MAX_WAITING {
            waiting.push(self);
        }
    }
}

/// Those who hear each other and share a blackboard.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Circle {
    Side(Faction),
    /// A player who has no team, or whose messages are cut.
    Only(NetId),
}

/// A remark on its way, or one that has lately arrived.
#[derive(Clone, Debug)]
pub struct Transmission {
    /// Who said it.
    pub speaker: NetId,
    /// What they said.
    pub remark: Remark,
    /// The tick at which teammates have it.
    pub arrives: Tick,
    circle: Circle,
}

#[derive(Clone, Debug, Default)]
struct Speaker {
    /// The role as teammates know it.
    known_role: String,
    own_role: String,
    is_silent: bool,
    faction: Faction,
    waiting: Vec<Remark>,
    busy_until: Option<Tick>,
}

/// All the talk of one match.
#[derive(Clone, Debug, Default)]
pub struct Radio {
    speakers: BTreeMap<NetId, Speaker>,
    under_way: VecDeque<Transmission>,
    arrived: VecDeque<Transmission>,
    boards: Vec<(Circle, Board)>,
}

impl Radio {
    /// Gives a player the role that they start with. A silent one is neither heard nor hears.
    pub fn enrol(&mut self, player: NetId, role: &str, is_silent: bool) {
        let (known_role, own_role) = (role.to_owned(), role.to_owned());
        self.speakers
            .insert(player, Speaker { known_role, own_role, is_silent, ..Speaker::default() });
    }

    /// Forgets a player who has left. What they have already said still arrives.
    pub fn dismiss(&mut self, player: NetId) {
        self.speakers.remove(&player);
        self.boards.retain(|(circle, _)| *circle != Circle::Only(player));
    }

    /// Has a player of `faction` say something as soon as their voice is free.
    pub fn say(&mut self, player: NetId, faction: Faction, remark: Remark) {
        let speaker = self.speakers.entry(player).or_default();
        speaker.faction = faction;
        if let Remark::Role(role) = &remark {
            speaker.own_role.clone_from(role);
        }
        remark.join(&mut speaker.waiting);
    }

    /// Starts and delivers the remarks that are due. Call it once at the end of each tick.
    pub fn advance(&mut self, now: Tick) {
        for (&id, speaker) in self.speakers.iter_mut().filter(|(_, it)| !it.waiting.is_empty()) {
            if speaker.busy_until.is_none_or(|free| now.has_reached(free)) {
                speaker.busy_until = Some(now.plus_seconds(REMARK_INTERVAL_S));
                self.under_way.push_back(Transmission {
                    speaker: id,
                    remark: speaker.waiting.remove(0),
                    arrives: now.plus_seconds(REMARK_DELAY_S),
                    circle: circle(id, speaker.faction, speaker.is_silent),
                });
            }
        }
        while let Some(due) = self.under_way.pop_front_if(|it| now.has_reached(it.arrives)) {
            self.deliver(&due);
            self.arrived.push_back(due);
        }
        while self.arrived.pop_front_if(|it| now.seconds_since(it.arrives) > SHOWN_S).is_some() {}
    }

    fn deliver(&mut self, sent: &Transmission) {
        match &sent.remark {
            Remark::Event(..) => {}
            Remark::Role(role) => {
                if let Some(speaker) = self.speakers.get_mut(&sent.speaker)
                    && !speaker.is_silent
                {
                    speaker.known_role.clone_from(role);
                }
            }
            Remark::Set(..) | Remark::Add(..) => {
                let known = self.boards.iter().position(|(circle, _)| *circle == sent.circle);
                let at = known.unwrap_or_else(|| {
                    self.boards.push((sent.circle, Board::new()));
                    self.boards.len() - 1
                });
                sent.remark.write_on(&mut self.boards[at].1);
            }
        }
    }

    /// A player's role as their teammates know it. It is empty if they have none.
    pub fn role_of(&self, player: NetId) -> &str {
        self.speakers.get(&player).map_or("", |speaker| &speaker.known_role)
    }

    pub(crate) fn own_role_of(&self, player: NetId) -> &str {
        self.speakers.get(&player).map_or("", |speaker| &speaker.own_role)
    }

    /// What has reached a player of `faction` from others in the last few seconds, newest first.
    pub fn heard_by(&self, player: NetId, faction: Faction) -> impl Iterator<Item = &Transmission> {
        self.heard_after(player, faction, |_| true)
    }

    /// What has reached a player in the tick `now`.
    pub(crate) fn arriving_for(
        &self,
        player: NetId,
        faction: Faction,
        now: Tick,
    ) -> impl Iterator<Item = &Transmission> {
        self.heard_after(player, faction, move |arrived| arrived == now)
    }

    fn heard_after(
        &self,
        player: NetId,
        faction: Faction,
        is_recent: impl Fn(Tick) -> bool,
    ) -> impl Iterator<Item = &Transmission> {
        let recent = self.arrived.iter().rev().take_while(move |it| is_recent(it.arrives));
        recent
            .filter(move |it| it.speaker != player && it.circle == self.circle_of(player, faction))
    }

    /// The team's blackboard as a player knows it, which is with their own latest changes.
    pub(crate) fn board_of(&self, player: NetId, faction: Faction) -> Board {
        let own = self.circle_of(player, faction);
        let board = self.boards.iter().find(|(circle, _)| *circle == own);
        let mut board = board.map(|(_, board)| board.clone()).unwrap_or_default();
        let sent = self.under_way.iter().filter(|it| it.speaker == player).map(|it| &it.remark);
        let waiting = self.speakers.get(&player).into_iter().flat_map(|it| &it.waiting);
        for remark in sent.chain(waiting) {
            remark.write_on(&mut board);
        }
        board
    }

    fn circle_of(&self, player: NetId, faction: Faction) -> Circle {
        circle(player, faction, self.speakers.get(&player).is_some_and(|it| it.is_silent))
    }
}

fn circle(player: NetId, faction: Faction, is_silent: bool) -> Circle {
    if is_silent || faction == Faction::Alone {
        Circle::Only(player)
    } else {
        Circle::Side(faction)
    }
}
