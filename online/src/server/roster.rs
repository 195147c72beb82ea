//! Who plays in the match: each guest who has loaded, and the bots that fill the other slots.

use super::blind::{BlindRoster, Participant};
use super::call_signs::call_sign;
use super::config::ServerConfig;
use super::current::CurrentMatch;
use super::departures::{Departed, Departures};
use super::guest::Guest;
use super::guests::Guests;
use super::log;
use super::seat::Seat;
use crate::identity::Identity;
use crate::protocol::ToClient;
use ringer_game::simulation::{Input, MatchReport, Mode, Newcomer, Role, Simulation};
use ringer_net::transport::{PeerId, TIMED_OUT};
use ringer_rules::{NetId, PlayerName};
use std::collections::BTreeMap;
use std::time::Instant;

pub(super) struct Roster {
    bots: Vec<NetId>,
    /// Fewer bots play if people need their slots.
    wanted_bots: usize,
    /// The bots that the server was started with, and those that its teams' files last took.
    asked_bots: usize,
    bots_for_teams: usize,
    max_players: usize,
    has_chosen_behaviours: bool,
    departures: Departures,
    blind: Option<BlindRoster>,
    /// The host has asked for this, and it holds while no other person plays.
    pub host_is_invincible: bool,
}

impl Roster {
    pub fn new(config: &ServerConfig, mode: &dyn Mode) -> Self {
        Self {
            bots: Vec::new(),
            wanted_bots: config.bots as usize,
            asked_bots: config.bots as usize,
            bots_for_teams: 0,
            max_players: config.max_players as usize,
            has_chosen_behaviours: !config.bot_files.is_empty(),
            departures: Departures::default(),
            blind: mode.is_blind().then(BlindRoster::new),
            host_is_invincible: false,
        }
    }

    pub fn bots(&self) -> &[NetId] {
        &self.bots
    }

    /// Who is behind each alias. It is empty unless the mode is blind.
    pub fn participants(&self) -> &BTreeMap<NetId, Participant> {
        static NOBODY: BTreeMap<NetId, Participant> = BTreeMap::new();
        self.blind.as_ref().map_or(&NOBODY, BlindRoster::participants)
    }

    /// The match so far, with the people who have left it.
    pub fn report(&self, guests: &Guests, current: &CurrentMatch) -> MatchReport {
        self.departures.report(guests, current)
    }

    /// Who is behind each name of a person in the report.
    pub fn people(&self, guests: &Guests, current: &CurrentMatch) -> BTreeMap<String, Identity> {
        let present =
            guests.all().filter_map(|it| Some((current.name_of(it.player()?), it.identity())));
        self.departures.people().chain(present).collect()
    }

    /// Forgets the match before, and fills the one that has just been loaded with bots.
    pub fn open_match(&mut self, guests: &Guests, current: &mut CurrentMatch) {
        self.bots.clear();
        self.departures.clear();
        self.blind = current.is_blind().then(BlindRoster::new);
        let for_teams = current.simulation.bots_for_teams();
        if std::mem::replace(&mut self.bots_for_teams, for_teams) != for_teams {
            self.wanted_bots = self.asked_bots.max(for_teams);
        }
        self.fit_bots(count_seated(guests), current);
    }

    /// Drops the scores that were kept from before play began.
    pub fn forget_warm_up(&mut self, guests: &mut Guests) {
        self.departures.clear();
        for seat in guests.connected.values_mut().filter_map(|guest| guest.seat.as_mut()) {
            seat.earlier = None;
        }
    }

    /// Gives the match each person's commands for the coming tick. Returns the players whom a bot
    /// has just taken over in a blind round.
    pub fn begin_tick(&mut self, guests: &mut Guests, current: &mut CurrentMatch) -> Vec<NetId> {
        let is_practice =
            self.host_is_invincible && self.blind.is_none() && guests.count_players() == 1;
        for Guest { seat, is_host, .. } in guests.connected.values_mut() {
            let Some(seat) = seat else { continue };
            let invincible = is_practice && *is_host;
            if std::mem::replace(&mut seat.invincible, invincible) != invincible {
                current.simulation.submit(Input::Invincible(seat.player, invincible));
            }
            current.simulation.submit(Input::Commands(seat.player, seat.commands.take_for_tick()));
            for change in seat.changes.take_for_tick(seat.commands.next_command()) {
                current.simulation.submit(Input::Change(seat.player, change));
            }
        }
        let Some(blind) = &mut self.blind else { return Vec::new() };
        blind.hold_lobby(guests, current);
        blind.stand_in_for_the_absent(guests, current)
    }

    /// Gives a client that has loaded the arena its player, or tells it why it must wait.
    pub fn seat(
        &mut self,
        peer: PeerId,
        guests: &mut Guests,
        current: &mut CurrentMatch,
        now: Instant,
    ) {
        let people = count_seated(guests);
        let Some(guest) = guests.get_mut(peer) else { return };
        let identity = guest.identity();
        let seat = if let Some(blind) = &mut self.blind
            && (current.is_sealed() || blind.has(&identity))
        {
            let Some(player) = blind.reclaim_body(&identity) else {
                let reason = if blind.has(&identity) {
                    "Waiting for your other session under this name to end"
                } else if current.summary.is_some() {
                    "The session has ended"
                } else {
                    "Waiting for the next round"
                };
                guest.is_waiting = true;
                return guests.tell(peer, &ToClient::Wait(reason.to_owned()));
            };
            Seat::new(player)
        } else if let Some(seat) = self.join_guest(guest, people, current) {
            seat
        } else {
            return guests.expel(peer, "the match has no room for another object", now);
        };
        let player = seat.player;
        guest.seat = Some(seat);
        guest.is_waiting = false;
        current.welcome(peer, player, guests);
    }

    /// Makes a player for a guest, with the score that they had if they left this match before.
    fn join_guest(
        &mut self,
        guest: &Guest,
        people: usize,
        current: &mut CurrentMatch,
    ) -> Option<Seat> {
        let request = &guest.request;
        let mut newcomer = Newcomer::new(request.name.clone(), Role::Spectator);
        newcomer.character = request.character;
        let mut earlier = None;
        if !request.spectate {
            earlier = self.departures.take(&guest.identity(), &mut current.simulation);
            newcomer.role = Role::Person;
            newcomer.tally = earlier.as_ref().map(|departed| departed.tally).unwrap_or_default();
            newcomer.former_team = earlier.as_ref().and_then(|departed| departed.team);
        }
        self.fit_bots(people + usize::from(!request.spectate), current);
        let player = self.join(newcomer, Some(guest.identity()), &mut current.simulation)?;
        let mut seat = Seat::new(player);
        if let Some(departed) = earlier {
            departed.restore(&mut seat, &mut current.simulation);
        }
        Some(seat)
    }

    /// A bot has no `identity`.
    fn join(
        &mut self,
        newcomer: Newcomer,
        identity: Option<Identity>,
        simulation: &mut Simulation,
    ) -> Option<NetId> {
        match &mut self.blind {
            Some(blind) => blind.join(newcomer, identity, simulation),
            None => simulation.submit(Input::Join(newcomer)),
        }
    }

    fn dismiss(&mut self, player: NetId, simulation: &mut Simulation) {
        simulation.submit(Input::Leave(player));
        if let Some(blind) = &mut self.blind {
            blind.forget(player);
        }
    }

    /// Has effect only before play. The new name lasts into later matches, and is the one to
    /// rejoin under.
    pub fn rename(&mut self, guest: &mut Guest, name: PlayerName, current: &mut CurrentMatch) {
        let Some(player) = guest.player().filter(|_| current.phase.is_before_play()) else {
            return;
        };
        guest.request.name = name.clone();
        match &mut self.blind {
            Some(blind) => blind.rename(player, guest.identity()),
            None => _ = current.simulation.submit(Input::Rename(player, name)),
        }
    }

    /// Deals with the player of a guest whose connection has ended.
    pub fn remove(
        &mut self,
        guest: Guest,
        reason: &str,
        guests: &mut Guests,
        current: &mut CurrentMatch,
        now: Instant,
    ) {
        let name = match guest.player() {
            Some(player) if self.blind.is_none() => current.name_of(player),
            _ => guest.request.name.to_string(),
        };
        log::info(&format!("{name} left: {reason}"));
        let (is_sealed, identity) = (current.is_sealed(), guest.identity());
        let simulation = &mut current.simulation;
        match (guest.seat, &mut self.blind) {
            (Some(seat), Some(blind)) if is_sealed => blind.keep_body(seat.player),
            (Some(seat), Some(_)) => self.dismiss(seat.player, simulation),
            (Some(seat), None) => {
                let mut departed = Departed::of(&seat, identity, simulation);
                self.dismiss(seat.player, simulation);
                if reason == TIMED_OUT {
                    departed = departed.and_then(|it| it.hand_over(guests, simulation));
                }
                if let Some(departed) = departed {
                    self.departures.add(departed, simulation);
                }
            }
            (None, _) => {}
        }
        // A person whose game crashed in a blind round may have been waiting for this body.
        for peer in guests.peers(|guest| guest.is_waiting) {
            self.seat(peer, guests, current, now);
        }
        self.fit_bots(count_seated(guests), current);
    }

    pub fn set_bots(&mut self, count: usize, guests: &Guests, current: &mut CurrentMatch) {
        self.wanted_bots = count;
        self.fit_bots(count_seated(guests), current);
    }

    /// Removes the bot at `index` in [`Roster::bots`], and plays on with one fewer.
    pub fn kick_bot(&mut self, index: usize, guests: &Guests, current: &mut CurrentMatch) {
        // Bots leave from the end of the list.
        self.bots[index..].rotate_left(1);
        self.set_bots(self.bots.len() - 1, guests, current);
    }

    /// Has as many bots play as were asked for and as `people` leave room for.
    fn fit_bots(&mut self, people: usize, current: &mut CurrentMatch) {
        if current.is_sealed() {
            return;
        }
        let simulation = &mut current.simulation;
        let wanted = self.max_players.saturating_sub(people).min(self.wanted_bots);
        for bot in self.bots.split_off(wanted.min(self.bots.len())) {
            self.dismiss(bot, simulation);
        }
        for number in self.bots.len()..wanted {
            let bot = self.join(self.nth_bot(number, simulation), None, simulation);
            self.bots.extend(bot);
        }
    }

    /// A bot has its behaviour's name, unless all play the same one by default. A blind mode shows
    /// an alias anyway, and needs the behaviour's name for its results.
    fn nth_bot(&self, number: usize, simulation: &Simulation) -> Newcomer {
        let mut bot = simulation.bot(number);
        let are_alike = simulation.bot_behaviour_paths().len() == 1;
        if are_alike && !self.has_chosen_behaviours && self.blind.is_none() {
            bot.name = call_sign(number).unwrap_or(bot.name);
        }
        bot
    }
}

/// The people who have a player. Someone who is still loading costs no bot its slot.
fn count_seated(guests: &Guests) -> usize {
    guests.all().filter(|guest| guest.seat.is_some() && !guest.request.spectate).count()
}
