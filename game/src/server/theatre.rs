//! A server that shows a replay to its host, who watches as a spectator would.

use super::Server;
use super::guest::Seat;
use crate::debugger::Playhead;
use crate::lab::replay::{Playback, Replay};
use crate::protocol::ToClient;
use crate::scripts::Phase;
use crate::simulation::{Output, Simulation};
use ringer_net::transport::PeerId;
use ringer_rules::NetId;

/// The viewer's player. It is only published: joining the match would change its course.
pub(super) const VIEWER: NetId = NetId(0);

pub(super) struct Theatre {
    replay: Replay,
    playback: Playback,
    length: u32,
    /// Why it stopped before the end.
    fault: Option<String>,
}

impl Theatre {
    /// Begins at the countdown, since a lobby can be long.
    pub fn new(replay: Replay, playback: Playback, simulation: &mut Simulation) -> Self {
        let mut theatre = Self { length: replay.length(), replay, playback, fault: None };
        while simulation.status().phase == Phase::Lobby && theatre.step(simulation).is_some() {}
        theatre
    }

    fn step(&mut self, simulation: &mut Simulation) -> Option<Output> {
        if self.fault.is_some() {
            return None;
        }
        self.playback.step(simulation).unwrap_or_else(|fault| {
            self.fault = Some(fault.to_string());
            None
        })
    }
}

impl Server {
    pub(super) fn seat_viewer(&mut self, peer: PeerId) {
        self.guests.entry(peer).and_modify(|guest| guest.seat = Some(Seat::new(VIEWER)));
        self.tell(peer, &ToClient::Welcome(VIEWER));
    }

    /// Plays a tick of the replay, unless it has ended or the viewer is still loading.
    pub(super) fn show_tick(&mut self) -> Option<Output> {
        if let Some(tick) = self.probe().take_seek() {
            self.seek(tick);
        }
        let theatre = self.theatre.as_mut()?;
        let is_watched = self.guests.values().any(|guest| guest.seat.is_some());
        let output = is_watched.then(|| theatre.step(&mut self.simulation)).flatten();
        let (tick, length, fault) =
            (theatre.playback.ticks_played(), theatre.length, theatre.fault.clone());
        self.workshop.probe.set_playhead(Playhead { tick, length, fault });
        output
    }

    /// A match cannot run backwards, so an earlier tick is reached from the start. The viewer's
    /// clock cannot jump either, so they enter it as a new match.
    fn seek(&mut self, tick: u32) {
        let Some(theatre) = &mut self.theatre else { return };
        if tick < theatre.playback.ticks_played() {
            match theatre.replay.open(&self.content, &self.state) {
                Ok(opened) => ((self.simulation, theatre.playback), theatre.fault) = (opened, None),
                Err(error) => return theatre.fault = Some(error.to_string()),
            }
        }
        while theatre.playback.ticks_played() < tick && theatre.step(&mut self.simulation).is_some()
        {
        }
        self.begin_round();
    }
}
