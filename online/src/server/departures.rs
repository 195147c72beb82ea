//! The scores of those who have left a match, kept for their return.

use super::current::CurrentMatch;
use super::guests::Guests;
use super::seat::Seat;
use crate::identity::Identity;
use ringer_game::scripts::{PlayerStats, Tally};
use ringer_game::simulation::{Input, MatchReport, PlayerReport, Simulation};
use ringer_rules::{PlayerName, Team};
use std::collections::VecDeque;

/// The most scores that are kept.
const MAX_DEPARTED: usize = 256;

pub(super) struct Departed {
    identity: Identity,
    pub tally: Tally,
    pub team: Option<Team>,
    report: PlayerReport,
    /// What else the mode has saved for this person.
    progress: Option<Vec<u8>>,
}

impl Departed {
    /// What a person has achieved, taken before their player leaves. A spectator has nothing.
    pub fn of(seat: &Seat, identity: Identity, simulation: &Simulation) -> Option<Self> {
        let stats = simulation.script(seat.player).filter(|it| PlayerStats::competes(it))?;
        let mut report = simulation.report_on(seat.player, stats);
        if let Some(earlier) = &seat.earlier {
            report.add_earlier(earlier);
        }
        let progress = simulation.progress_of(seat.player);
        Some(Self { identity, tally: stats.tally(), team: stats.team(), report, progress })
    }

    /// Gives the person's new seat their figures and their progress. The tally is the caller's job.
    pub fn restore(self, seat: &mut Seat, simulation: &mut Simulation) {
        match &mut seat.earlier {
            Some(earlier) => earlier.add_earlier(&self.report),
            None => seat.earlier = Some(self.report),
        }
        if let Some(progress) = self.progress {
            simulation.submit(Input::RestoreProgress(seat.player, progress));
        }
    }

    /// Gives everything to the person's second connection, and returns it if they have none. A
    /// person whose game crashed may be back before their first connection times out.
    pub fn hand_over(self, guests: &mut Guests, simulation: &mut Simulation) -> Option<Self> {
        let mut newest_first = guests.connected.values_mut().rev();
        let same_person =
            newest_first.find(|guest| !guest.request.spectate && guest.identity() == self.identity);
        let Some(seat) = same_person.and_then(|guest| guest.seat.as_mut()) else {
            return Some(self);
        };
        let name = self.identity.name.clone();
        simulation.submit(Input::Inherit { player: seat.player, name, tally: self.tally });
        self.restore(seat, simulation);
        None
    }
}

/// The latest to leave comes first.
#[derive(Default)]
pub(super) struct Departures(VecDeque<Departed>);

impl Departures {
    pub fn add(&mut self, departed: Departed, simulation: &mut Simulation) {
        self.0.push_front(departed);
        // The lowest score makes room, since the highest may yet win.
        if self.0.len() > MAX_DEPARTED
            && let Some(lowest) = (0..self.0.len()).rev().min_by_key(|&at| self.0[at].tally.score)
        {
            self.0.remove(lowest);
        }
        self.tell_match(simulation);
    }

    /// Takes out what was kept for a person who has come back.
    pub fn take(&mut self, identity: &Identity, simulation: &mut Simulation) -> Option<Departed> {
        let index = self.0.iter().position(|departed| departed.identity == *identity)?;
        let departed = self.0.remove(index);
        self.tell_match(simulation);
        departed
    }

    /// Each name in the report, and who had it.
    pub fn people(&self) -> impl Iterator<Item = (String, Identity)> {
        self.0.iter().map(|it| (it.report.name.clone(), it.identity.clone()))
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Has the match keep these names and scores. A warm-up counts for nothing.
    fn tell_match(&self, simulation: &mut Simulation) {
        if !simulation.status().phase.is_before_play() {
            let score = |it: &Departed| (PlayerName::nearest(&it.report.name), it.tally.score);
            simulation.submit(Input::Departed(self.0.iter().map(score).collect()));
        }
    }

    /// The match so far, with the people who have left it and what others did before they rejoined.
    pub fn report(&self, guests: &Guests, current: &CurrentMatch) -> MatchReport {
        let mut report = current.simulation.report();
        for seat in guests.seats() {
            if let Some(earlier) = &seat.earlier {
                report.add_earlier(&current.name_of(seat.player), earlier);
            }
        }
        for departed in &self.0 {
            report.rank(departed.report.clone());
        }
        report
    }
}
