//! How a tournament plays a mode, and what it measures there.

use crate::simulation::PlayerReport;

/// What a tournament plays unless it is told otherwise. Start from [`Contest::of`].
#[derive(Clone, Debug, PartialEq)]
pub struct Contest {
    /// The names of the arenas, in each of which the whole tournament is played. With none, it is
    /// played in the mode's default arena.
    pub arenas: &'static [&'static str],
    /// The length of a match, in seconds.
    pub seconds: f32,
    /// The players on each side, in a mode that has teams.
    pub team_size: u32,
}

impl Contest {
    /// Matches of this length in the mode's default arena, with teams of one.
    pub const fn of(seconds: f32) -> Self {
        Self { arenas: &[], seconds, team_size: 1 }
    }
}

/// How the figures of several players or matches become one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Summary {
    /// They are added up, as captures are.
    Total,
    /// The lowest counts, as for a time.
    Least,
}

/// A figure that a mode measures for each player, and that reports show as a column.
#[derive(Clone, Copy, Debug)]
pub struct Statistic {
    /// Its name in CSV and JSON, such as `best_lap_seconds`. No other column may have that name.
    pub name: &'static str,
    /// How it is summed up over a team and over a tournament.
    pub summary: Summary,
    read: Option<fn(&PlayerReport) -> Option<f64>>,
}

impl Statistic {
    /// The total of what the rules count with [`Field::count`](super::Field::count).
    pub const fn counted(name: &'static str) -> Self {
        Self { name, summary: Summary::Total, read: None }
    }

    /// A figure that `read` takes from a player's report. It gives none if the player has none.
    pub const fn of(
        name: &'static str,
        summary: Summary,
        read: fn(&PlayerReport) -> Option<f64>,
    ) -> Self {
        Self { name, summary, read: Some(read) }
    }

    pub(in crate::simulation) fn is_counted(&self) -> bool {
        self.read.is_none()
    }

    /// The figure for one player in one match.
    pub fn value(&self, player: &PlayerReport) -> Option<f64> {
        match self.read {
            Some(read) => read(player),
            None => Some(player.counts.get(self.name).copied().unwrap_or_default().into()),
        }
    }

    /// The figure for several players or matches together.
    pub fn over<'a>(&self, players: impl IntoIterator<Item = &'a PlayerReport>) -> Option<f64> {
        let values = players.into_iter().filter_map(|player| self.value(player));
        match self.summary {
            Summary::Total => values.reduce(|sum, value| sum + value),
            Summary::Least => values.reduce(f64::min),
        }
    }
}
