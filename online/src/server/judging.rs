//! A judging session: rounds in which nothing that a client is sent tells a bot from a person.

use super::Server;
use super::admission::Identity;
use super::guest::{Guest, Seat};
use crate::protocol::ToClient;
use ringer_game::bytes::{encode, hash_of};
use ringer_game::ledger::{Record, Revealed, Votes};
use ringer_game::lines::LineFile;
use ringer_game::scripts::Phase;
use ringer_game::simulation::Tag;
use ringer_game::simulation::{Input, Newcomer};
use ringer_game::{Result, StateDir};
use ringer_net::transport::PeerId;
use ringer_rules::{NetId, PlayerName, Random, TICK_RATE};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// One for each player that a match can hold.
const ALIASES: &str = "Acacia Alder Almond Apple Ash Aspen Balsa Bamboo Banyan Baobab Bay Beech Birch \
    Box Cacao Carob Cashew Cedar Cherry Chestnut Cork Cypress Date Ebony Elder Elm Fig Fir Ginkgo Guava \
    Hazel Hemlock Hickory Holly Juniper Larch Laurel Lemon Lilac Linden Mango Maple Myrtle Oak Olive \
    Palm Peach Pear Pecan Pine Plum Poplar Quince Redwood Rowan Sequoia Spruce Sumac Sycamore Teak \
    Tupelo Walnut Willow Yew";

/// A bot takes a person's body after this long without a command. The session lasts much longer,
/// and a body that stood still until its end would give its owner away.
const SILENT_TICKS: u32 = TICK_RATE;

pub(super) struct Session {
    /// Starts the name of its vote file and of each of its rounds.
    name: String,
    path: PathBuf,
    /// Made when the first round begins.
    file: Option<LineFile>,
    /// All that the file holds, for the reveal.
    votes: Votes,
    rounds_begun: u32,
    /// Not the match's stream: whoever knew the seed could work out the bots' aliases.
    random: Random,
    participants: BTreeMap<NetId, Participant>,
    /// Why the lobby is being kept from counting down, if it is.
    hold: Option<Hold>,
    is_over: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Hold {
    NoPeople,
    Loading,
}

struct Participant {
    name: PlayerName,
    alias: PlayerName,
    /// A bot's name without the number that tells it from its copies.
    behaviour: Option<String>,
    /// None for a bot.
    identity: Option<Identity>,
    /// A person's session has ended, and their body is kept for them.
    has_left: bool,
    /// The number of a person's next command, and the ticks of play since that last changed.
    next_command: u16,
    silent_ticks: u32,
}

impl Participant {
    /// The same in every round, and after rejoining.
    fn id(&self) -> String {
        let hash = ringer_game::bytes::hex(&hash_of(&encode(&(&self.identity, &self.name)))[..4]);
        format!("{}-{hash}", if self.identity.is_some() { "p" } else { "b" })
    }

    /// Call it once a tick for a person. Someone who has rejoined is away until their first command.
    fn is_away(&mut self, seat: Option<&Seat>) -> bool {
        let next_command = seat.map_or(0, |seat| seat.commands.next_command());
        let is_heard = std::mem::replace(&mut self.next_command, next_command) != next_command;
        self.silent_ticks = match seat {
            None => SILENT_TICKS,
            Some(_) if is_heard => 0,
            Some(_) => self.silent_ticks.saturating_add(1),
        };
        self.silent_ticks >= SILENT_TICKS
    }
}

impl Session {
    pub fn new(state: &StateDir) -> Self {
        let name = ringer_game::state_dir::unique_name();
        Self {
            path: state.join("votes").join(format!("{name}.jsonl")),
            name,
            file: None,
            votes: Votes::default(),
            rounds_begun: 0,
            random: Random::new(getrandom::u64().unwrap_or_default(), 0),
            participants: BTreeMap::new(),
            hold: None,
            is_over: false,
        }
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// For a match that has just been loaded.
    pub fn clear_round(&mut self) {
        self.participants.clear();
        self.hold = None;
    }

    /// Gives a newcomer a random alias, character and id. `identity` is none for a bot.
    fn disguise(&mut self, newcomer: &mut Newcomer, identity: Option<Identity>) -> Participant {
        let is_free =
            |alias: &&str| self.participants.values().all(|other| other.alias.as_str() != *alias);
        let free: Vec<_> = ALIASES.split_whitespace().filter(is_free).collect();
        let alias = PlayerName::nearest(self.random.pick(&free).unwrap_or(&"Player"));
        let name = std::mem::replace(&mut newcomer.name, alias.clone());
        let bots = self
            .participants
            .values()
            .filter(|other| identity.is_none() && other.identity.is_none());
        let behaviour = identity.is_none().then(|| name.to_string());
        let name = name.apart_from(bots.map(|other| &other.name));
        newcomer.character = self.random.index(256) as u8;
        newcomer.id = Some(NetId(self.random.index(1 << 16) as u16));
        Participant {
            name,
            alias,
            behaviour,
            identity,
            has_left: false,
            next_command: 0,
            silent_ticks: 0,
        }
    }

    pub fn forget(&mut self, player: NetId) {
        self.participants.remove(&player);
    }

    /// Changes the true name of someone who has not yet played under it.
    pub fn rename(&mut self, player: NetId, identity: Identity) {
        if let Some(participant) = self.participants.get_mut(&player) {
            (participant.name, participant.identity) = (identity.1.clone(), Some(identity));
        }
    }

    /// Keeps the body of someone who has dropped out, so that their going shows nobody who they were.
    pub fn keep_body(&mut self, seat: Seat) {
        self.participants.entry(seat.player).and_modify(|gone| gone.has_left = true);
    }

    fn round(&self) -> String {
        format!("{}-r{}", self.name, self.rounds_begun)
    }

    fn write(&mut self, record: Record) -> Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(LineFile::create(&self.path)?),
        };
        file.append(&record)?;
        file.sync()?;
        self.votes.add(record)
    }
}

impl Server {
    /// Has a newcomer join the match, in disguise if it is blind.
    pub(super) fn enter(
        &mut self,
        mut newcomer: Newcomer,
        identity: Option<Identity>,
    ) -> Option<NetId> {
        let participant =
            self.judging.as_mut().map(|session| session.disguise(&mut newcomer, identity));
        let player = self.simulation.submit(Input::Join(newcomer))?;
        if let Some((session, participant)) = self.judging.as_mut().zip(participant) {
            session.participants.insert(player, participant);
        }
        Some(player)
    }

    /// Whether a blind round has begun, in which nobody may come or go.
    pub(super) fn is_sealed(&self) -> bool {
        self.judging.is_some() && !self.simulation.status().phase.is_before_play()
    }

    /// Whether a judge is a participant already, as after a crash that has not timed out yet.
    pub(super) fn is_participant(&self, peer: PeerId) -> bool {
        let identity = self.guests.get(&peer).map(|guest| guest.request.identity());
        let mut participants =
            self.judging.iter().flat_map(|session| session.participants.values());
        participants.any(|participant| participant.identity == identity)
    }

    /// Gives a client its body back if that is free, and otherwise has it wait.
    pub(super) fn reseat_or_keep_waiting(&mut self, peer: PeerId) {
        let Some((session, guest)) = self.judging.as_mut().zip(self.guests.get_mut(&peer)) else {
            return;
        };
        let identity = Some(guest.request.identity());
        let theirs = session.participants.iter_mut().find(|(_, known)| known.identity == identity);
        let reason = match (&theirs, session.is_over) {
            (Some(_), _) => "Waiting for your other session under this name to end",
            (None, true) => "The session has ended",
            (None, false) => "Waiting for the next round",
        };
        let Some((&player, participant)) = theirs.filter(|(_, known)| known.has_left) else {
            guest.is_waiting = true;
            return self.tell(peer, &ToClient::Wait(reason.to_owned()));
        };
        participant.has_left = false;
        guest.seat = Some(Seat::new(player));
        guest.is_waiting = false;
        let reveal = session.is_over.then(|| ToClient::Reveal(session.votes.revealed()));
        [ToClient::Welcome(player)]
            .into_iter()
            .chain(reveal)
            .for_each(|news| self.tell(peer, &news));
    }

    /// Call it before each tick.
    pub(super) fn tend_judging(&mut self) {
        self.hold_lobby();
        if let Err(fault) = self.fill_in_for_the_absent() {
            self.fault = Some(fault);
        }
    }

    /// Holds the lobby until there is a person and all have loaded.
    fn hold_lobby(&mut self) {
        let Some(session) = &mut self.judging else { return };
        let is_loading = |guest: &Guest| guest.seat.is_none() && !guest.is_waiting;
        let hold = if !self.phase.is_before_play() {
            None
        } else if self.guests.is_empty() {
            Some(Hold::NoPeople)
        } else {
            self.guests.values().any(is_loading).then_some(Hold::Loading)
        };
        if std::mem::replace(&mut session.hold, hold) == hold {
            return;
        }
        self.simulation.submit(Input::Hold(hold.is_some()));
        if hold == Some(Hold::NoPeople) {
            self.note("waiting for a person to join, since a round needs a judge".to_owned());
        }
    }

    /// Gives the body of each person who is away to a bot, and back when they return.
    fn fill_in_for_the_absent(&mut self) -> Result<()> {
        let Some(session) = self.judging.as_mut().filter(|_| !self.phase.is_before_play()) else {
            return Ok(());
        };
        let mut gone = Vec::new();
        for (&player, participant) in &mut session.participants {
            let mut seats = self.guests.values().filter_map(|guest| guest.seat.as_ref());
            let is_away = participant.identity.is_some()
                && participant.is_away(seats.find(|seat| seat.player == player));
            match (is_away, self.simulation.authority().has_stand_in(player)) {
                (true, false) => {
                    self.simulation.submit(Input::StandIn { player, behaviour: 0 });
                    gone.push((participant.id(), participant.name.clone()));
                }
                (false, true) => _ = self.simulation.submit(Input::TakeBack(player)),
                _ => {}
            }
        }
        // Nobody can tag during the results, so whoever leaves then has spoilt no verdict.
        gone.retain(|_| self.phase == Phase::Playing);
        for (id, _) in &gone {
            session.write(Record::Absence { round: session.round(), id: id.clone() })?;
        }
        for (_, name) in gone {
            self.note(format!(
                "{name} is away, so a bot plays for them and this round's verdicts on them are left out"
            ));
        }
        Ok(())
    }

    pub(super) fn write_round(&mut self) -> Result<()> {
        let Some(session) = &mut self.judging else { return Ok(()) };
        session.rounds_begun += 1;
        let round = session.round();
        let replay = self
            .replay_file
            .as_deref()
            .and_then(|file| Some(file.file_name()?.display().to_string()));
        session.write(Record::round(
            round.clone(),
            self.simulation.arena().name.clone(),
            replay,
        ))?;
        let records = session.participants.values().map(|participant| Record::Participant {
            round: round.clone(),
            id: participant.id(),
            name: participant.name.to_string(),
            alias: participant.alias.to_string(),
            is_bot: participant.identity.is_none(),
            behaviour: participant.behaviour.clone(),
        });
        records.collect::<Vec<_>>().into_iter().try_for_each(|record| session.write(record))?;
        let line = format!(
            "round {} of {}; votes go to {}",
            session.rounds_begun,
            self.config.rounds,
            session.path.display()
        );
        self.note(line);
        Ok(())
    }

    /// Puts tags on the disk. Their judges must not be told of them before that has succeeded.
    pub(super) fn write_tags(&mut self, tags: &[Tag]) -> Result<()> {
        let Some(session) = &mut self.judging else { return Ok(()) };
        for &Tag { judge, target, verdict } in tags {
            let [judge, target] =
                [judge, target].map(|id| session.participants.get(&id).map(Participant::id));
            if let Some((judge, target)) = judge.zip(target) {
                let (round, tick) = (session.round(), self.simulation.ticks_played().into());
                session.write(Record::Vote { round, tick, judge, target, verdict })?;
            }
        }
        Ok(())
    }

    /// After the last round, tells everyone who was who.
    pub(super) fn reveal_if_over(&mut self) {
        let Some(session) = &mut self.judging else { return };
        session.is_over = session.rounds_begun >= self.config.rounds;
        if session.is_over {
            let revealed: Vec<Revealed> = session.votes.revealed();
            self.tell_all(&ToClient::Reveal(revealed));
            self.note("the session is over; `restart` begins another".to_owned());
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn there_is_an_alias_for_every_player() {
        let aliases: std::collections::BTreeSet<_> = super::ALIASES.split_whitespace().collect();
        assert_eq!(aliases.len(), ringer_rules::MAX_PLAYERS);
    }
}
