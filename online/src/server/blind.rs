//! The players of a blind mode, in which nothing that a client is sent tells a bot from a person.
//!
//! Everyone plays under an alias, and the players of a round never change: a bot stands in for a
//! person who is away.

use super::current::CurrentMatch;
use super::guests::Guests;
use super::log;
use super::seat::Seat;
use crate::identity::{Identity, bot_id};
use ringer_game::scripts::Phase;
use ringer_game::simulation::{Input, Newcomer, Simulation};
use ringer_rules::{NetId, PlayerName, Random, TICK_RATE};
use std::collections::BTreeMap;

/// There is one alias for each player that a blind match can hold.
const ALIASES: &str = "Acacia Alder Almond Apple Ash Aspen Balsa Bamboo Banyan Baobab Bay Beech Birch \
    Box Cacao Carob Cashew Cedar Cherry Chestnut Cork Cypress Date Ebony Elder Elm Fig Fir Ginkgo Guava \
    Hazel Hemlock Hickory Holly Juniper Larch Laurel Lemon Lilac Linden Mango Maple Myrtle Oak Olive \
    Palm Peach Pear Pecan Pine Plum Poplar Quince Redwood Rowan Sequoia Spruce Sumac Sycamore Teak \
    Tupelo Walnut Willow Yew";

/// A bot takes a person's body after this long without a command. The connection lasts much longer,
/// and a body that stood still until its end would give its owner away.
const SILENT_TICKS: u32 = TICK_RATE;

/// Who is behind an alias in a blind mode. Only the server knows this.
pub struct Participant {
    name: PlayerName,
    alias: PlayerName,
    behaviour: Option<String>,
    /// A bot has none.
    identity: Option<Identity>,
    /// The person's connection has ended, and their body is kept for them.
    has_left: bool,
    /// The number of a person's next command, and the ticks of play since that last changed.
    next_command: u16,
    silent_ticks: u32,
}

impl Participant {
    /// An id that is the same in every round, and after rejoining. A person's is made from their
    /// name and their key, and a bot's from its name.
    pub fn id(&self) -> String {
        self.identity.as_ref().map_or_else(|| bot_id(&self.name), Identity::participant_id)
    }

    /// The real name. Copies of one bot are numbered.
    pub fn name(&self) -> &PlayerName {
        &self.name
    }

    /// The name that the other players see in this round.
    pub fn alias(&self) -> &PlayerName {
        &self.alias
    }

    /// Whether this is a bot. A person is still a person while a bot stands in for them.
    pub fn is_bot(&self) -> bool {
        self.identity.is_none()
    }

    /// A bot's name without the number that tells it from its copies.
    pub fn behaviour(&self) -> Option<&str> {
        self.behaviour.as_deref()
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

/// Why the lobby is kept from counting down.
#[derive(Clone, Copy, PartialEq)]
enum Hold {
    NoPeople,
    Loading,
}

pub(super) struct BlindRoster {
    /// This is not the match's stream, since whoever knew the seed could work out the bots' aliases.
    random: Random,
    participants: BTreeMap<NetId, Participant>,
    hold: Option<Hold>,
}

impl BlindRoster {
    pub fn new() -> Self {
        let random = Random::new(getrandom::u64().unwrap_or_default(), 0);
        Self { random, participants: BTreeMap::new(), hold: None }
    }

    pub fn participants(&self) -> &BTreeMap<NetId, Participant> {
        &self.participants
    }

    /// Has a newcomer join with a random alias, character and id. A bot has no `identity`.
    pub fn join(
        &mut self,
        mut newcomer: Newcomer,
        identity: Option<Identity>,
        simulation: &mut Simulation,
    ) -> Option<NetId> {
        let is_free =
            |alias: &&str| self.participants.values().all(|other| other.alias.as_str() != *alias);
        let free: Vec<_> = ALIASES.split_whitespace().filter(is_free).collect();
        let alias = PlayerName::nearest(self.random.pick(&free).unwrap_or(&"Player"));
        let name = std::mem::replace(&mut newcomer.name, alias.clone());
        newcomer.character = self.random.index(256) as u8;
        newcomer.id = Some(NetId(self.random.index(1 << 16) as u16));
        let player = simulation.submit(Input::Join(newcomer))?;

        let is_bot = identity.is_none();
        let other_bots = self.participants.values().filter(|other| is_bot && other.is_bot());
        let participant = Participant {
            behaviour: is_bot.then(|| name.to_string()),
            name: name.apart_from(other_bots.map(|other| &other.name)),
            alias,
            identity,
            has_left: false,
            next_command: 0,
            silent_ticks: 0,
        };
        self.participants.insert(player, participant);
        Some(player)
    }

    pub fn forget(&mut self, player: NetId) {
        self.participants.remove(&player);
    }

    /// Changes the real name of someone who has not yet played under it.
    pub fn rename(&mut self, player: NetId, identity: Identity) {
        if let Some(participant) = self.participants.get_mut(&player) {
            participant.name = identity.name.clone();
            participant.identity = Some(identity);
        }
    }

    /// Keeps the body of someone who has dropped out, so that their going shows nobody who they were.
    pub fn keep_body(&mut self, player: NetId) {
        if let Some(participant) = self.participants.get_mut(&player) {
            participant.has_left = true;
        }
    }

    /// Whether a person has a body already, as after a crash that has not timed out yet.
    pub fn has(&self, identity: &Identity) -> bool {
        self.participants.values().any(|known| known.identity.as_ref() == Some(identity))
    }

    /// Gives a person the body that was kept for them, if there is one.
    pub fn reclaim_body(&mut self, identity: &Identity) -> Option<NetId> {
        let mut participants = self.participants.iter_mut();
        let (&player, participant) =
            participants.find(|(_, known)| known.identity.as_ref() == Some(identity))?;
        std::mem::take(&mut participant.has_left).then_some(player)
    }

    /// Holds the lobby until there is a person and everyone has loaded.
    pub fn hold_lobby(&mut self, guests: &Guests, current: &mut CurrentMatch) {
        let hold = if !current.phase.is_before_play() {
            None
        } else if guests.is_empty() {
            Some(Hold::NoPeople)
        } else {
            let is_loading = guests.all().any(|guest| guest.seat.is_none() && !guest.is_waiting);
            is_loading.then_some(Hold::Loading)
        };
        if std::mem::replace(&mut self.hold, hold) == hold {
            return;
        }
        current.simulation.submit(Input::Hold(hold.is_some()));
        if hold == Some(Hold::NoPeople) {
            log::info("waiting for a person to join, since a blind round needs one");
        }
    }

    /// Gives the body of each person who is away to a bot, and back when they return. Returns the
    /// players whom a bot has just taken over during play.
    pub fn stand_in_for_the_absent(
        &mut self,
        guests: &Guests,
        current: &mut CurrentMatch,
    ) -> Vec<NetId> {
        let mut absent = Vec::new();
        if current.phase.is_before_play() {
            return absent;
        }
        for (&player, person) in self.participants.iter_mut().filter(|(_, it)| !it.is_bot()) {
            let is_away = person.is_away(guests.seats().find(|seat| seat.player == player));
            let has_stand_in = current.simulation.authority().has_stand_in(player);
            if is_away && !has_stand_in {
                current.simulation.submit(Input::StandIn { player, behaviour: 0 });
                if current.phase == Phase::Playing {
                    log::warn(&format!("{} is away, so a bot plays for them", person.name));
                    absent.push(player);
                }
            } else if !is_away && has_stand_in {
                current.simulation.submit(Input::TakeBack(player));
            }
        }
        absent
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn there_is_an_alias_for_every_player() {
        let aliases: std::collections::BTreeSet<_> = super::ALIASES.split_whitespace().collect();
        assert_eq!(aliases.len(), crate::server::config::MAX_BLIND_PLAYERS as usize);
    }
}
