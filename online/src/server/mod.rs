//! A server: one simulation at a time, and the sessions of those who play in it.
//!
//! It is stepped by hand and holds no clock; [`Server::run`] steps it in real time.

mod access;
mod admission;
mod call_signs;
mod config;
mod console;
mod delay;
mod files;
mod guest;
mod hosted;
mod interest;
mod judging;
mod kept;
mod pace;
mod recording;
mod records;
mod rotation;
mod run;
mod seat;
mod sharing;
mod snapshots;
mod spectators;
mod stamp;
mod workshop;

pub use config::ServerConfig;
pub use hosted::HostedServer;
pub use pace::PaceReport;
pub use run::{Controls, ServerReport, bind};

use crate::leaderboard::Leaderboard;
use crate::protocol::{Listing, Secret, ToClient, ToServer};
use admission::Departed;
use delay::Held;
use files::ArenaFiles;
use guest::Guest;
use judging::Session;
use kept::Kept;
use pace::Pace;
use records::Bans;
use ringer_game::bytes::{decode, encode};
use ringer_game::content::Content;
use ringer_game::scripts::{Phase, name_of};
use ringer_game::simulation::{Input, MatchReport, MatchSettings, Output, Publication, Simulation};
use ringer_game::{Context, Cue, Result, StateDir};
use ringer_net::Round;
use ringer_net::link::Link;
use ringer_net::transport::{Event, Listener, PeerId};
use ringer_rules::{NetId, Tick, printable};
use spectators::Gallery;
use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Instant;
use workshop::Workshop;

/// Characters of a name that a search is told; two of them must fit the size of the query.
const LISTED_LENGTH: usize = 40;

pub struct Server {
    content: Content,
    state: StateDir,
    config: ServerConfig,
    listener: Listener,
    /// Whoever presents this is the host.
    host_key: Option<Secret>,
    /// The host has asked to be invincible, which holds while no other person plays.
    practice: bool,
    guests: BTreeMap<PeerId, Guest>,
    gallery: Gallery,
    bans: Kept<Bans>,
    leaderboard: Kept<Leaderboard>,
    log: Vec<String>,
    pace: Pace,

    rotation: Vec<PathBuf>,
    /// The place in the rotation of the arena that it gave last.
    turn: usize,
    settings: MatchSettings,
    round: Round,
    simulation: Simulation,
    files: Rc<ArenaFiles>,
    publication: Publication,
    bots: Vec<NetId>,
    workshop: Workshop,
    /// Those who have left this match, with their scores.
    departed: VecDeque<Departed>,
    /// The phase that was last acted on.
    phase: Phase,
    matches: u64,
    last_result: Option<MatchReport>,
    /// The replay that is being written.
    replay_file: Option<PathBuf>,
    /// In a blind mode.
    judging: Option<Session>,
    /// Why it cannot go on.
    fault: Option<ringer_game::Error>,
}

impl Server {
    /// Loads the first arena and starts to answer on `link`.
    pub fn new(
        content: &Content,
        state: &StateDir,
        config: ServerConfig,
        link: Box<dyn Link>,
        now: Instant,
    ) -> Result<Self> {
        Self::starting_at(Tick::default(), content, state, config, link, now)
    }

    /// [`Server::new`] with another first tick and round, to try the wrap of those counts.
    #[doc(hidden)]
    pub fn starting_at(
        tick: Tick,
        content: &Content,
        state: &StateDir,
        config: ServerConfig,
        link: Box<dyn Link>,
        now: Instant,
    ) -> Result<Self> {
        let (settings, rotation) = config.plan(content)?;
        let simulation = Simulation::new(content, &settings, tick)?;
        let judging = settings.mode.is_blind().then(|| Session::new(state));
        let mut log = Vec::new();
        let mut server = Self {
            content: content.clone(),
            state: state.clone(),
            listener: Listener::new(link, &config.password, now)
                .context(|| "cannot start the server".to_owned())?,
            config,
            host_key: None,
            practice: false,
            guests: BTreeMap::new(),
            gallery: Gallery::default(),
            bans: Kept::open(state, &mut log),
            leaderboard: Kept::open(state, &mut log),
            log,
            pace: Pace::new(now),
            rotation,
            turn: 0,
            settings,
            round: Round(tick.0 as u8),
            files: ArenaFiles::of(&simulation)?.into(),
            simulation,
            publication: Publication::default(),
            bots: Vec::new(),
            workshop: Workshop::default(),
            departed: VecDeque::new(),
            phase: Phase::Lobby,
            matches: 0,
            last_result: None,
            replay_file: None,
            judging,
            fault: None,
        };
        server.open_match()?;
        if server.listener.address().is_some() {
            server.note(server.describe_access());
        }
        ringer_game::memory::give_back();
        Ok(server)
    }

    /// Makes whoever joins with `key` the host.
    pub fn set_host_key(&mut self, key: Secret) {
        self.host_key = Some(key);
    }

    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    pub fn simulation_mut(&mut self) -> &mut Simulation {
        &mut self.simulation
    }

    /// The lines logged since the last call.
    pub fn take_log(&mut self) -> Vec<String> {
        std::mem::take(&mut self.log)
    }

    /// Receives, runs one tick, and sends.
    pub fn tick(&mut self, now: Instant) {
        self.receive(now);
        self.tend_records(now);
        self.tend_spectators(now);
        let output = self.play_tick();
        if self.fault.is_none() {
            self.send_updates(&output.messages, now);
        }
        self.follow_match();
        self.tend_workshop();
    }

    fn receive(&mut self, now: Instant) {
        self.listener.begin_tick(now);
        self.guests.values_mut().for_each(Guest::begin_tick);
        while let Some(event) = self.listener.next_event(now) {
            match event {
                Event::Knock(applicant) => self.consider(*applicant, now),
                Event::Payload(peer, payload) => self.take_commands(peer, &payload),
                Event::Message(peer, message) => self.take_message(peer, &message, now),
                Event::Left(peer, reason) => self.part_with(peer, &reason, now),
            }
        }
    }

    fn play_tick(&mut self) -> Output {
        let is_practice = self.practice && self.judging.is_none() && self.count_guests(false) == 1;
        for Guest { seat, is_host, .. } in self.guests.values_mut() {
            let Some(seat) = seat else { continue };
            let invincible = is_practice && *is_host;
            if std::mem::replace(&mut seat.invincible, invincible) != invincible {
                self.simulation.submit(Input::Invincible(seat.player, invincible));
            }
            self.simulation.submit(Input::Commands(seat.player, seat.commands.take_for_tick()));
            for change in seat.changes.take_for_tick(seat.commands.next_command()) {
                self.simulation.submit(Input::Change(seat.player, change));
            }
        }
        self.tend_judging();

        let output = self.simulation.step();
        for cue in &output.cues {
            if let Cue::Chat { speaker, text } = cue {
                self.note(format!("{} says: {text}", self.name_of(*speaker)));
            }
        }
        if let Err(fault) = self.write_tags(&output.tags) {
            self.fault = Some(fault);
        }
        output
    }

    /// Why the server has stopped by itself: it cannot write its votes, or load a judging round.
    pub fn fault(&self) -> Option<&ringer_game::Error> {
        self.fault.as_ref()
    }

    fn take_commands(&mut self, peer: PeerId, payload: &[u8]) {
        if let Some(guest) = self.guests.get_mut(&peer) {
            guest.take_commands(payload, self.round);
        }
    }

    fn take_message(&mut self, peer: PeerId, message: &[u8], now: Instant) {
        let Some(guest) = self.guests.get_mut(&peer) else { return };
        if !guest.may_send_message() {
            return self.expel(peer, "sent too many messages", now);
        }
        let Some(message) = decode(message) else {
            return self.expel(peer, "sent a malformed message", now);
        };
        let Some((round, message)) = guest.bring_up_to_date(message, self.round) else { return };
        let input = match (message, guest.seat.as_ref().map(|seat| seat.player)) {
            _ if round != self.round => return,
            (ToServer::Fetch(files), None) => return guest.upload.begin(&files),
            (ToServer::Loaded, None) => return self.seat(peer, now),
            (ToServer::Order(line), _) if guest.is_host => {
                let answer = self.order_from_host(&line, now);
                return answer
                    .err()
                    .into_iter()
                    .for_each(|error| self.tell(peer, &ToClient::Notice(error.to_string())));
            }
            (ToServer::Message(envelope), Some(player)) => Input::Message(player, envelope),
            (ToServer::Rename(name), Some(player)) if self.phase.is_before_play() => {
                // It is their name in later matches too, and the one that they would rejoin under.
                guest.request.name = name.clone();
                if let Some(session) = &mut self.judging {
                    return session.rename(player, guest.request.identity());
                }
                Input::Rename(player, name)
            }
            (ToServer::RequestInput(object), Some(player)) => Input::RequestInput(player, object),
            (ToServer::ReleaseInput(object), Some(player)) => Input::ReleaseInput(player, object),
            (ToServer::Changes(batch), _) if self.content.registry().has_shared_scripts() => {
                if let Err(reason) = guest.take_changes(batch) {
                    self.expel(peer, reason, now);
                }
                return;
            }
            _ => return,
        };
        self.simulation.submit(input);
    }

    /// Ends every session with `reason`.
    pub fn shut_down(&mut self, reason: &str, now: Instant) {
        for peer in std::mem::take(&mut self.guests).into_keys() {
            self.listener.close(peer, reason, now);
        }
        self.end_recording();
        self.close_records();
        self.note(format!("stopped: {reason}"));
    }

    /// A late spectator hears everything late, except a notice, which is no part of the match.
    fn tell(&mut self, peer: PeerId, message: &ToClient) {
        match self.guests.get_mut(&peer).and_then(|guest| guest.delay.as_mut()) {
            Some(delay) if !matches!(message, ToClient::Notice(_)) => {
                delay.hold(self.simulation.tick(), Held::News(message.clone()))
            }
            _ => self.listener.queue(peer, &encode(message)),
        }
    }

    fn tell_all(&mut self, message: &ToClient) {
        if let ToClient::Notice(text) = message {
            self.simulation.record_notice(text);
        }
        for peer in self.guests.keys().copied().collect::<Vec<_>>() {
            self.tell(peer, message);
        }
    }

    /// Logs one line, whatever users have put in it.
    fn note(&mut self, line: String) {
        self.log.push(printable(&line));
    }

    /// Logs an error, whose later lines are indented so that none can pass for an entry.
    fn note_error(&mut self, error: &ringer_game::Error) {
        let lines: Vec<_> = error.to_string().lines().map(printable).collect();
        self.log.push(lines.join("\n    "));
    }

    fn name_of(&self, fighter: NetId) -> String {
        name_of(self.simulation.objects(), self.simulation.graph(), fighter)
    }

    fn update_listing(&mut self) {
        let listed = |text: &str| text.chars().take(LISTED_LENGTH).collect();
        self.listener.listing = encode(&Listing {
            name: listed(&self.config.name),
            arena: listed(&self.simulation.arena().name),
            players: ((self.count_guests(false) + self.bots.len()) as u32)
                .min(self.config.max_players),
            max_players: self.config.max_players,
            locked: !self.config.password.is_empty(),
        });
    }

    /// How much is held for all clients' snapshots and commands, to show that memory stays flat.
    #[doc(hidden)]
    pub fn held_for_clients(&self) -> usize {
        let seats =
            self.guests.iter().filter_map(|(peer, guest)| Some((peer, guest.seat.as_ref()?)));
        seats
            .map(|(&peer, seat)| {
                seat.sender.held_versions() + seat.commands.depth() + self.listener.backlog(peer)
            })
            .sum()
    }
}
