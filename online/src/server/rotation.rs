//! From one match to the next, with everyone still connected.

use super::Server;
use super::config::suits;
use super::delay::Held;
use super::files::{ArenaFiles, Upload};
use super::judging::Session;
use crate::protocol::{Briefing, ToClient};
use ringer_game::Result;
use ringer_game::scripts::{Ballot, Phase};
use ringer_game::simulation::{Input, MatchSettings, Publication, Simulation};
use ringer_net::transport::PeerId;
use std::path::Path;

impl Server {
    /// Acts on a change of phase, and on the vote that ends the results.
    pub(super) fn follow_match(&mut self) {
        let phase = self.simulation.status().phase;
        if std::mem::replace(&mut self.phase, phase) != phase {
            match phase {
                Phase::Playing => {
                    self.matches += 1;
                    self.departed.clear();
                    let seats = self.guests.values_mut().filter_map(|guest| guest.seat.as_mut());
                    seats.for_each(|seat| seat.earlier = None);
                    self.note(format!(
                        "match {} began in {}",
                        self.matches,
                        self.simulation.arena().name
                    ));
                    self.fault = self.write_round().err();
                }
                Phase::Results => self.record_result(),
                Phase::Lobby | Phase::Countdown => {}
            }
        }
        // The end of a judging session stays on screen for as long as anyone looks at it.
        let stays = self.judging.as_ref().is_some_and(Session::is_over) && !self.guests.is_empty();
        if let Some(sequel) = self.simulation.sequel().filter(|_| !stays) {
            self.move_on(sequel);
        }
    }

    fn record_result(&mut self) {
        let report = self.match_report();
        self.note(format!(
            "match {} ended: {}",
            self.matches,
            report.winner.as_ref().map_or("no winner".to_owned(), |name| format!("{name} won"))
        ));
        self.end_recording();
        self.reveal_if_over();
        // Aliases mean nothing on a leaderboard, and it would show which of them were bots.
        if self.judging.is_none() {
            self.add_to_leaderboard(report.clone());
        }
        self.last_result = Some(report);
    }

    /// An arena that no longer loads is passed over. If none loads, the one in memory plays again.
    fn move_on(&mut self, sequel: Ballot) {
        let loaded = match sequel {
            Ballot::Rematch => self.try_to_load(&self.settings.arena.clone()),
            Ballot::NextArena => (0..self.rotation.len()).any(|_| {
                self.turn = (self.turn + 1) % self.rotation.len();
                let arena = self.rotation[self.turn].clone();
                suits(&self.content, &arena, self.settings.mode) && self.try_to_load(&arena)
            }),
        };
        if !loaded && self.judging.is_some() {
            // The match in memory would keep its aliases.
            self.fault = Some(ringer_game::Error::new("the next judging round cannot be loaded"));
        } else if !loaded {
            if self.config.record {
                self.note("the next match is not recorded, since no arena loads".to_owned());
            }
            self.simulation.submit(Input::Reopen);
        }
    }

    fn try_to_load(&mut self, arena: &Path) -> bool {
        self.load(arena).map_err(|error| self.note_error(&error)).is_ok()
    }

    /// Starts a new match in `arena`, from the files as they are now. On failure nothing changes.
    pub(super) fn load(&mut self, arena: &Path) -> Result<()> {
        let settings = MatchSettings {
            arena: arena.to_owned(),
            seed: self.settings.seed.wrapping_add(1),
            ..self.settings.clone()
        };
        let content = self.workshop.mend(&self.content);
        let simulation = Simulation::new(&content, &settings, self.simulation.tick())?;
        self.files = ArenaFiles::of(&simulation)?.into();
        if self.phase == Phase::Playing {
            self.last_result = Some(self.match_report());
        }
        self.end_recording();
        (self.simulation, self.settings, self.phase) = (simulation, settings, Phase::Lobby);
        self.begin_round();
        self.open_match().unwrap_or_else(|error| self.note_error(&error));
        ringer_game::memory::give_back();
        Ok(())
    }

    /// Readies a match that has just been loaded. It plays even if it cannot be recorded.
    pub(super) fn open_match(&mut self) -> Result<()> {
        if let Some(session) = &mut self.judging {
            if session.is_over() {
                *session = Session::new(&self.state);
            }
            session.clear_round();
        }
        if self.config.is_hosted {
            // If this fails, the host downloads them and is told the cause.
            let _ = self.files.put_in_cache(&self.simulation, &self.content, &self.state);
        }
        let recording = self.begin_recording();
        self.workshop.watch(&self.simulation);
        self.bots.clear();
        self.departed.clear();
        self.balance_bots();
        recording
    }

    /// Has every client load the match anew.
    pub(super) fn begin_round(&mut self) {
        for guest in self.guests.values_mut() {
            (guest.seat, guest.is_waiting) = (None, false);
            match &mut guest.delay {
                Some(delay) => delay.hold(self.simulation.tick(), Held::Files(self.files.clone())),
                None => guest.upload = Upload::default(),
            }
        }
        self.round.0 = self.round.0.wrapping_add(1);
        self.publication = Publication::default();
        self.guests
            .keys()
            .copied()
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|peer| self.brief(peer));
    }

    /// Tells a client what to load. It joins the match when it is ready.
    pub(super) fn brief(&mut self, peer: PeerId) {
        let arena = self.simulation.arena();
        let briefing = Briefing {
            round: self.round,
            arena_name: arena.name.clone(),
            arena_path: arena.path.clone(),
            rules: self.simulation.authority().rules().clone(),
            files: self.files.entries.clone(),
            is_host: self.guests.get(&peer).is_some_and(|guest| guest.is_host),
        };
        self.tell(peer, &ToClient::Load(Box::new(briefing)));
    }
}
