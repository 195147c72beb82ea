//! The match that is loaded, and what a client must be told to join it.

use super::delay::Held;
use super::files::{ArenaFiles, Upload};
use super::guests::Guests;
use super::loader::Ready;
use super::log;
use crate::protocol::{Briefing, Summary, ToClient};
use ringer_game::programs::Programs;
use ringer_game::scripts::{Phase, name_of};
use ringer_game::simulation::{Input, MatchSettings, Mode, Output, Simulation};
use ringer_game::{Cue, Result};
use ringer_net::Round;
use ringer_net::transport::PeerId;
use ringer_rules::{NetId, Tick};
use std::path::PathBuf;
use std::rc::Rc;

pub(super) struct CurrentMatch {
    pub simulation: Simulation,
    pub programs: Programs,
    trusts_programs: bool,
    /// Tells this match's packets from those of the one before.
    pub round: Round,
    pub files: Rc<ArenaFiles>,
    /// The phase that the server last acted on.
    pub phase: Phase,
    /// Set once this match has ended a series.
    pub summary: Option<Summary>,
}

impl CurrentMatch {
    pub fn first(ready: Ready, tick: Tick, trusts_programs: bool) -> Result<Self> {
        let (simulation, files) = (ready.loaded.begin(tick)?, ready.files.into());
        let round = Round(tick.0 as u8);
        let programs = Programs::live().trusting(trusts_programs);
        Ok(Self {
            simulation,
            programs,
            trusts_programs,
            round,
            files,
            phase: Phase::Lobby,
            summary: None,
        })
    }

    /// The settings of the match that follows this one, which has the next seed.
    pub fn next_settings(&self) -> MatchSettings {
        let mut settings = self.simulation.settings().clone();
        settings.seed = settings.seed.wrapping_add(1);
        settings
    }

    /// Begins the match that follows this one.
    pub fn next(&self, ready: Ready) -> Result<Self> {
        let mut next = Self::first(ready, self.simulation.tick(), self.trusts_programs)?;
        next.round = Round(self.round.0.wrapping_add(1));
        Ok(next)
    }

    /// Goes back to the lobby without loading anything.
    pub fn reopen(&mut self) {
        self.summary = None;
        self.simulation.submit(Input::Reopen);
    }

    pub fn mode(&self) -> &'static dyn Mode {
        self.simulation.settings().mode
    }

    /// The arena as it was asked for, by name or path.
    pub fn arena_path(&self) -> PathBuf {
        self.simulation.settings().arena.clone()
    }

    pub fn is_blind(&self) -> bool {
        self.mode().is_blind()
    }

    /// Whether a blind round has begun. No player may then come or go.
    pub fn is_sealed(&self) -> bool {
        self.is_blind() && !self.simulation.status().phase.is_before_play()
    }

    pub fn name_of(&self, fighter: NetId) -> String {
        name_of(self.simulation.objects(), self.simulation.graph(), fighter)
    }

    /// Runs one tick, and logs its chat and the faults of its bots' programs.
    pub fn step(&mut self) -> Output {
        let output = self.programs.step(&mut self.simulation);
        for (bot, fault) in self.programs.take_faults() {
            log::warn(&format!("{} stands still: {fault}", self.name_of(bot)));
        }
        for cue in &output.cues {
            if let Cue::Chat { speaker, text } = cue {
                log::info(&format!("{} says: {text}", self.name_of(*speaker)));
            }
        }
        output
    }

    /// The phase, if it has changed since the last call.
    pub fn take_new_phase(&mut self) -> Option<Phase> {
        let phase = self.simulation.status().phase;
        (std::mem::replace(&mut self.phase, phase) != phase).then_some(phase)
    }

    /// Shows a line to everyone, and puts it in the replay.
    pub fn announce(&mut self, text: &str, guests: &mut Guests) {
        self.simulation.record_notice(text);
        guests.tell_all(&ToClient::Notice(text.to_owned()));
    }

    pub fn set_summary(&mut self, summary: Summary, guests: &mut Guests) {
        guests.tell_all(&ToClient::Summary(summary.clone()));
        self.summary = Some(summary);
    }

    /// Tells a client which player is theirs, and what they missed.
    pub fn welcome(&self, peer: PeerId, player: NetId, guests: &mut Guests) {
        guests.tell(peer, &ToClient::Welcome(player));
        if let Some(summary) = &self.summary {
            guests.tell(peer, &ToClient::Summary(summary.clone()));
        }
        if guests.get(peer).is_some_and(|guest| guest.is_host) {
            guests.tell_host_of_access();
        }
    }

    /// Tells a client what to load. It joins the match when it is ready.
    pub fn brief(&self, peer: PeerId, guests: &mut Guests) {
        let arena = self.simulation.arena();
        let briefing = Briefing {
            round: self.round,
            arena_name: arena.name.clone(),
            arena_path: arena.path.clone(),
            rules: self.simulation.authority().rules().clone(),
            files: self.files.entries.clone(),
            is_host: guests.get(peer).is_some_and(|guest| guest.is_host),
        };
        guests.tell(peer, &ToClient::Load(Box::new(briefing)));
    }

    /// Has every client leave the match before and load this one.
    pub fn brief_everyone(&self, guests: &mut Guests) {
        for guest in guests.connected.values_mut() {
            guest.seat = None;
            guest.is_waiting = false;
            match &mut guest.delay {
                Some(delay) => delay.hold(Held::Files(self.files.clone())),
                None => guest.upload = Upload::default(),
            }
        }
        for peer in guests.peers(|_| true) {
            self.brief(peer, guests);
        }
    }
}
