//! Seats the teams that a match was given.

use super::{Input, Simulation};
use crate::Result;
use ringer_rules::{NetId, Team};
use std::path::Path;

impl Simulation {
    /// How many of [`Simulation::bot`] it takes for each bot and team that was given to play once.
    pub fn bots_given(&self) -> usize {
        self.line_up.size()
    }

    /// How many of [`Simulation::bot`] it takes for each team's file to play whole, and to have
    /// opponents. It is 0 if the match was given no such file.
    pub fn bots_for_teams(&self) -> usize {
        self.line_up.size_for_teams(self.settings().mode)
    }

    /// Has each bot or team that the match was given fill a side of `size` players. Fails unless it
    /// was given one for each side.
    pub fn fill_sides(&mut self, size: usize) -> Result<()> {
        let sides = self.line_up.sides(self.settings().mode)?;
        self.join_sides(sides.into_iter().enumerate(), size);
        Ok(())
    }

    /// Adds `size` players for each of `sides`, and gives their ids. A side is the place of a bot or a
    /// team in [`MatchSettings::behaviours`](super::MatchSettings::behaviours), with the team that it
    /// is to play on. A single bot plays as copies, and a team's members join in turn.
    pub fn join_sides(
        &mut self,
        sides: impl IntoIterator<Item = (usize, Option<Team>)>,
        size: usize,
    ) -> Vec<Vec<NetId>> {
        let join = |(order, (entrant, team)): (usize, _)| {
            let seats = (order * size..).zip(self.line_up.seats_of(entrant, team)).take(size);
            let bots: Vec<_> =
                seats.map(|(nth, seat)| seat.newcomer(&self.behaviours, nth)).collect();
            bots.into_iter().filter_map(|bot| self.submit(Input::Join(bot))).collect()
        };
        sides.into_iter().enumerate().map(join).collect()
    }

    /// The real files of the teams that the match was given.
    pub fn team_files(&self) -> impl Iterator<Item = &Path> {
        self.line_up.team_files()
    }
}
