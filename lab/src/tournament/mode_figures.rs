//! What the mode measures, summed over a tournament for each entry and for each of its players.

use super::entry::Entry;
use super::journal::Side;
use crate::sheet::{Cell, Row};
use crate::statistics::rounded;
use ringer_game::simulation::{Mode, PlayerReport};
use serde::{Serialize, Serializer};

/// In a cooperative mode, the column of the runs that beat the arena.
pub(super) const CLEARED: &str = "cleared";

/// The figure of each of the mode's statistics, in the mode's order.
#[derive(Default)]
pub(crate) struct ModeFigures(Vec<(&'static str, Option<f64>)>);

impl Serialize for ModeFigures {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().copied())
    }
}

impl ModeFigures {
    fn over(mode: &dyn Mode, reports: &[&PlayerReport]) -> Self {
        let figures = mode.statistics().into_iter().map(|statistic| {
            (statistic.name, statistic.over(reports.iter().copied()).map(|it| rounded(it, 2)))
        });
        Self(figures.collect())
    }

    /// The figures of an entry that played as each of `sides`.
    pub(super) fn of(mode: &dyn Mode, sides: &[&Side]) -> Self {
        let mut figures =
            Self::over(mode, &Vec::from_iter(sides.iter().flat_map(|it| it.reports())));
        if mode.is_cooperative() {
            let cleared = sides.iter().filter(|side| side.cleared).count();
            figures.0.insert(0, (CLEARED, Some(cleared as f64)));
        }
        figures
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn cells(&self) -> Row {
        self.0.iter().map(|&(name, figure)| (name, Cell::figure(figure))).collect()
    }
}

/// One player of an entry's side, over all its matches.
#[derive(Serialize)]
pub(crate) struct PlayerStanding {
    pub player: String,
    pub role: String,
    pub kills: u32,
    pub deaths: u32,
    pub guards_destroyed: u32,
    /// The points that the mode gave the player, in all.
    pub points: i64,
    pub statistics: ModeFigures,
}

impl PlayerStanding {
    /// The first `count` players of an entry that played as each of `sides`.
    pub(super) fn all_of(
        mode: &dyn Mode,
        entry: &Entry,
        count: usize,
        sides: &[&Side],
    ) -> Vec<Self> {
        let standing = |number: usize| {
            let reports: Vec<_> = sides.iter().filter_map(|it| it.reports().nth(number)).collect();
            let total = |of: fn(&PlayerReport) -> u32| {
                reports.iter().map(|report| of(report)).fold(0, u32::saturating_add)
            };
            let (place, member) = entry.player(number);
            let name = member.map(|it| it.name.trim()).filter(|name| !name.is_empty());
            let name = name.unwrap_or(entry.bots()[place].chart.behaviour().name.trim());
            Self {
                player: if count > 1 { format!("{}. {name}", number + 1) } else { name.to_owned() },
                role: member.map(|it| it.role.clone()).unwrap_or_default(),
                kills: total(|report| report.kills),
                deaths: total(|report| report.deaths),
                guards_destroyed: total(|report| report.guards_destroyed),
                points: reports.iter().map(|report| i64::from(report.score)).sum(),
                statistics: ModeFigures::over(mode, &reports),
            }
        };
        (0..count).map(standing).collect()
    }

    pub fn cells(&self) -> Row {
        let mut row = vec![
            ("player", Cell::text(&self.player)),
            ("role", Cell::text(&self.role)),
            ("points", Cell::count(self.points)),
            ("kills", Cell::count(self.kills)),
            ("deaths", Cell::count(self.deaths)),
            ("guards", Cell::count(self.guards_destroyed)),
        ];
        row.extend(self.statistics.cells());
        row
    }
}
