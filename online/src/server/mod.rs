//! The server: one match at a time, and the connections of those who play or watch it.
//!
//! [`Server`] only decides the order in which its parts run. Each part owns its state, and is
//! handed the other parts that it needs. A server holds no clock: call [`Server::tick`] with any
//! time, or let [`Server::run`] do so in real time.
//!
//! A server logs through [`tracing`], so its program decides where the lines go.

mod access;
mod admission;
mod bans;
mod blind;
mod call_signs;
mod changeover;
mod config;
mod console;
mod current;
mod delay;
mod departures;
mod files;
mod guest;
mod guests;
mod hosted;
mod interest;
mod invitations;
mod loader;
mod log;
mod orders;
mod outlook;
mod pace;
mod recipient;
mod recording;
mod records;
mod results;
mod roster;
mod rotation;
mod saved_files;
mod seat;
mod series;
mod sharing;
mod snapshots;
mod spectators;
mod stamp;
mod stored_file;
mod team_files;
mod whereabouts;
mod workshop;

pub use access::bind;
pub use blind::Participant;
pub use config::{MAX_PEOPLE, ServerConfig};
pub use console::Console;
pub use hosted::HostedServer;
pub use pace::PaceReport;
pub use results::ServerReport;
pub use series::{Series, SeriesRound, SeriesType};

use crate::identity::key_of;
use crate::leaderboard::Leaderboard;
use crate::probe::Probe;
use crate::protocol::{Secret, ToClient, ToServer};
use changeover::{Cause, Changeover};
use current::CurrentMatch;
use guests::Guests;
use invitations::Invitations;
use loader::Job;
use pace::Pace;
use recording::Recording;
use records::Records;
use results::Results;
use ringer_game::content::Content;
use ringer_game::scripts::{Ballot, Phase};
use ringer_game::simulation::{Input, Output, Simulation};
use ringer_game::{Error, Result, StateDir};
use ringer_invite::Doorway;
use ringer_net::link::Link;
use ringer_net::transport::{Event, PeerId};
use ringer_rules::{TICK_RATE, Tick};
use roster::Roster;
use rotation::Rotation;
use saved_files::SavedFiles;
use series::SeriesRunner;
use snapshots::Snapshots;
use spectators::Spectators;
use std::time::{Duration, Instant};
use team_files::TeamFiles;
use whereabouts::Whereabouts;
use workshop::Workshop;

/// Runs matches one after another, for the clients that connect to it.
pub struct Server {
    guests: Guests,
    invitations: Invitations,
    current: CurrentMatch,
    roster: Roster,
    rotation: Rotation,
    changeover: Changeover,
    snapshots: Snapshots,
    spectators: Spectators,
    records: Records,
    recording: Recording,
    results: Results,
    series: SeriesRunner,
    workshop: Workshop,
    team_files: TeamFiles,
    /// Only a host follows saved files, and not in a blind mode.
    saved_files: Option<SavedFiles>,
    whereabouts: Whereabouts,
    pace: Pace,
    fault: Option<Error>,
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

    /// Like [`Server::new`], with another first tick and round, to test how those counts wrap.
    #[doc(hidden)]
    pub fn starting_at(
        tick: Tick,
        content: &Content,
        state: &StateDir,
        config: ServerConfig,
        link: Box<dyn Link>,
        now: Instant,
    ) -> Result<Self> {
        let (settings, arenas) = config.plan(content)?;
        let config = ServerConfig { max_players: config.players_held(settings.mode), ..config };
        let host_state = config.is_hosted.then(|| state.clone());
        let job = Job {
            content: content.clone(),
            settings: settings.clone(),
            host_state: host_state.clone(),
            is_recorded: false,
        };
        let current = CurrentMatch::first(job.load()?, tick, config.trust_programs)?;
        let series = SeriesRunner::new(content.registry(), settings.mode, state, config.rounds);
        let (key, doorway) = (key_of(state)?, Doorway::default());
        let mut server = Self {
            guests: Guests::new(Box::new(doorway.beside(link)), &key, &config, now)?,
            invitations: Invitations::new(doorway, key, &config, state)?,
            current,
            roster: Roster::new(&config, settings.mode),
            rotation: Rotation { content: content.clone(), host_state, arenas },
            changeover: Changeover::default(),
            snapshots: Snapshots::new(config.snapshot_rate),
            spectators: Spectators::default(),
            records: Records::open(state),
            recording: Recording::new(state, &config, series.needs_replays()),
            results: Results::default(),
            series,
            workshop: Workshop::default(),
            team_files: TeamFiles::default(),
            saved_files: (config.is_hosted && !settings.mode.is_blind()).then(SavedFiles::default),
            whereabouts: Whereabouts::new(config.start_at),
            pace: Pace::new(now),
            fault: None,
        };
        server.open_match()?;
        if config.invite {
            server.invitations.invite(None, &mut server.guests, now)?;
        }
        ringer_game::memory::give_back();
        Ok(server)
    }

    /// Makes whoever joins with `key` the host.
    pub fn set_host_key(&mut self, key: Secret) {
        self.guests.host_key = Some(key);
    }

    /// The match that is loaded.
    pub fn simulation(&self) -> &Simulation {
        &self.current.simulation
    }

    /// The match that is loaded, to submit inputs to.
    pub fn simulation_mut(&mut self) -> &mut Simulation {
        &mut self.current.simulation
    }

    /// The channel for a debugger on this machine.
    pub fn probe(&self) -> &Probe {
        &self.workshop.probe
    }

    /// Why the server has stopped by itself: its [`Series`] failed, or the next round of a blind
    /// mode did not load.
    pub fn fault(&self) -> Option<&Error> {
        self.fault.as_ref()
    }

    /// The match in play, or between matches the last one.
    pub fn report(&self) -> ServerReport {
        let so_far = || self.roster.report(&self.guests, &self.current);
        self.results.report(self.current.phase, so_far, self.pace.report())
    }

    /// How much is held for all clients' snapshots and commands, to show that memory stays flat.
    #[doc(hidden)]
    pub fn held_for_clients(&self) -> usize {
        self.guests.held_for_clients()
    }

    /// Waits for the thread that writes the leaderboard, so that a test on virtual time need not.
    #[doc(hidden)]
    pub fn wait_for_disk(&mut self) {
        self.records.follow_scribe(true, &mut self.guests);
    }

    /// Ticks 60 times a second until the console says `quit`, `duration` has passed or there is a
    /// [fault](Server::fault).
    pub fn run(&mut self, mut console: Console, duration: Option<Duration>) {
        let start = self.probe().now();
        self.pace = Pace::new(start);
        self.changeover.is_in_real_time = true;
        while self.fault.is_none() && duration.is_none_or(|limit| self.pace.due() - start < limit) {
            let is_idle = self.guests.is_empty() && self.roster.bots().is_empty();
            self.pace.sleep_until_due(&self.workshop.probe, is_idle);
            let now = self.probe().now();
            // Orders and changes of match count too, since they hold up the clients just the same.
            let (stopwatch, is_due) = (Instant::now(), now >= self.pace.due());
            if is_due {
                self.tick(now);
            } else {
                // A paused game still obeys the host's menu, and lets in a guest, which ends the pause.
                if self.probe().speed() == 0.0 {
                    self.receive(now);
                    self.invitations.update(false, &mut self.guests, now);
                    self.guests.flush(now);
                }
                self.workshop.update(&mut self.guests, &mut self.current);
            }
            if let Some(answer) = self.follow_loading() {
                console.show(answer);
            }
            // An order that follows a load is meant for the new match.
            if !self.changeover.is_under_way()
                && console.answer(|line| self.order(line, now)).is_break()
            {
                return;
            }
            match is_due {
                true => self.pace.note_tick(now, stopwatch.elapsed()),
                false => self.pace.note_chore(stopwatch.elapsed()),
            }
        }
    }

    /// Receives, runs one tick, and sends.
    pub fn tick(&mut self, now: Instant) {
        self.changeover.clear_up();
        self.guests.log_access_once();
        self.receive(now);
        let rereads = self.current.simulation.tick().0.is_multiple_of(TICK_RATE);
        self.records.update(rereads, &mut self.guests, now);
        self.invitations.update(rereads, &mut self.guests, now);
        let Self { guests, roster, current, records, .. } = self;
        self.spectators.update(guests, roster, current, records, now);
        self.remove_leavers(now);
        let output = self.step();
        if self.fault.is_none() && !self.guests.is_empty() {
            let Self { guests, current, snapshots, spectators, .. } = self;
            let messages = snapshots.send(&output, guests, current, &self.workshop.probe, now);
            spectators.send(messages, snapshots, guests, current.simulation.tick(), now);
        }
        self.whereabouts.update(&mut self.guests, &mut self.current);
        self.follow_match();
        // A file that is saved while a match loads is noticed once that has begun.
        if !self.changeover.is_under_way() {
            self.take_saved_file();
            self.take_saved_team();
        }
        self.workshop.update(&mut self.guests, &mut self.current);
    }

    /// Ends every connection with `reason`, and finishes the files that are being written.
    pub fn shut_down(&mut self, reason: &str, now: Instant) {
        self.guests.close_all(reason, now);
        self.end_recording();
        self.changeover.clear_up();
        self.current.programs.stop();
        self.records.close(&mut self.guests);
        log::info(&format!("stopped: {reason}"));
    }

    fn receive(&mut self, now: Instant) {
        // A search must not show that someone has left a blind round.
        if !self.current.is_sealed() {
            self.guests.update_listing(&self.current.simulation, self.roster.bots().len());
        }
        self.guests.begin_tick(now);
        while let Some(event) = self.guests.listener.next_event(now) {
            match event {
                Event::Knock(applicant) => {
                    let (simulation, bans) = (&self.current.simulation, self.records.bans());
                    if let Some(peer) = self.guests.admit(*applicant, simulation, bans, now) {
                        self.current.brief(peer, &mut self.guests);
                        self.guests.tell(peer, &self.records.leaderboard_message());
                    }
                }
                Event::Moved(peer, address) => self.guests.note_move(peer, address),
                Event::WrongPassword(address, wait) => {
                    log::warn(&match wait.as_secs_f32().ceil() {
                        0.0 => format!("a wrong password came from {address}"),
                        seconds => format!(
                            "a wrong password came from {address}, which must wait {seconds} s"
                        ),
                    })
                }
                Event::Payload(peer, batch) => {
                    self.guests.take_commands(peer, &batch, self.current.round);
                }
                Event::Message(peer, bytes) => self.take_message(peer, &bytes, now),
                Event::Left(peer, reason) => self.guests.remove(peer, &reason),
            }
            self.remove_leavers(now);
        }
    }

    fn take_message(&mut self, peer: PeerId, bytes: &[u8], now: Instant) {
        let Self { guests, current, roster, .. } = self;
        let Some(message) = guests.read_message(peer, bytes, current.round, now) else { return };
        let Some(guest) = guests.get_mut(peer) else { return };
        let input = match (message, guest.player()) {
            (ToServer::Fetch(files), None) => return guest.upload.begin(&files),
            (ToServer::Loaded, None) => {
                let is_host = guest.is_host;
                roster.seat(peer, guests, current, now);
                if is_host {
                    self.invitations.tell_host(guests);
                }
                return;
            }
            (ToServer::Order(line), _) if guest.is_host => {
                if let Err(error) = self.obey_host(&line, now) {
                    self.guests.tell(peer, &ToClient::Notice(error.to_string()));
                }
                return;
            }
            (ToServer::Rename(name), Some(_)) => return roster.rename(guest, name, current),
            (ToServer::Message(envelope), Some(player)) => Input::Message(player, envelope),
            (ToServer::RequestInput(object), Some(player)) => Input::RequestInput(player, object),
            (ToServer::ReleaseInput(object), Some(player)) => Input::ReleaseInput(player, object),
            (ToServer::Changes(batch), _)
                if self.rotation.content.registry().has_shared_scripts() =>
            {
                if let Err(reason) = guest.take_changes(batch) {
                    guests.expel(peer, reason, now);
                }
                return;
            }
            _ => return,
        };
        current.simulation.submit(input);
    }

    /// Takes the players of those whose connections have ended out of the match.
    fn remove_leavers(&mut self, now: Instant) {
        while let Some((guest, reason)) = self.guests.next_leaver() {
            self.roster.remove(guest, &reason, &mut self.guests, &mut self.current, now);
        }
    }

    fn step(&mut self) -> Output {
        for player in self.roster.begin_tick(&mut self.guests, &mut self.current) {
            self.tell_series(|series, round| series.player_absent(round, player));
        }
        let output = self.current.step();
        self.tell_series(|series, round| series.ticked(round, &output.cues));
        output
    }

    fn tell_series(&mut self, tell: impl FnOnce(&mut dyn Series, &SeriesRound) -> Result<()>) {
        let (replay, participants) = (self.recording.file(), self.roster.participants());
        if let Err(fault) = self.series.tell(&self.current.simulation, replay, participants, tell) {
            self.fault.get_or_insert(fault);
        }
    }

    /// Acts on a change of phase, and on the vote that ends the results.
    fn follow_match(&mut self) {
        match self.current.take_new_phase() {
            Some(Phase::Playing) => {
                self.roster.forget_warm_up(&mut self.guests);
                self.results.begin_match(&self.current.simulation);
                self.series.count_round();
                self.tell_series(|series, round| series.round_began(round));
            }
            Some(Phase::Results) => self.end_match(),
            Some(Phase::Lobby | Phase::Countdown) | None => {}
        }
        // The summary of a series stays on screen for as long as anyone looks at it.
        if let Some(choice) = self.simulation().sequel()
            && (self.current.summary.is_none() || self.guests.is_empty())
            && !self.changeover.is_under_way()
        {
            let arenas = match choice {
                Ballot::Rematch => vec![self.current.arena_path()],
                Ballot::NextArena => self.rotation.coming(),
            };
            let _ = self.change_match(arenas, Cause::Vote(choice));
        }
    }

    fn end_match(&mut self) {
        let report = self.roster.report(&self.guests, &self.current);
        self.tell_series(|series, round| series.round_ended(round, &report));
        self.end_recording();
        // Aliases mean nothing on a leaderboard, and it would show which of them were bots.
        if !self.current.is_blind() {
            let people = self.roster.people(&self.guests, &self.current);
            self.records.add_results(Leaderboard::of_match(&report, &people));
        }
        // This logs the end only now, so that whoever waits for that line finds the replay written.
        self.results.end_match(report);
        if let Some(summary) = self.series.finish_if_last() {
            self.current.set_summary(summary, &mut self.guests);
        }
    }

    /// Prepares a match that has just been loaded. It can be played even if its recording fails.
    fn open_match(&mut self) -> Result<()> {
        self.rotation.content.take_map_notes().iter().for_each(|note| log::info(note));
        let recording = self.recording.begin(&mut self.current, &self.workshop.probe);
        self.workshop.watch(&self.current.simulation);
        self.team_files.watch(&self.current.simulation);
        if let Some(files) = &mut self.saved_files {
            *files = SavedFiles::of(&self.current.simulation);
        }
        self.roster.open_match(&self.guests, &mut self.current);
        recording
    }

    fn end_recording(&mut self) {
        let report = |current: &CurrentMatch| self.roster.report(&self.guests, current);
        self.recording.end(&mut self.current, report, &self.workshop.probe);
    }
}
