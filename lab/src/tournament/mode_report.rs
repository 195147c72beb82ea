//! The parts of the reports that depend on the mode: its own figures, and the players of each team.

use super::Plan;
use super::standings::{Standing, Standings};
use crate::page::Page;
use crate::sheet::{Cell, Row, Sheet};

const LEGEND: &str = "These are totals over all matches, except for those that are named best.";

fn after_name(standing: &Standing, cells: Row) -> Row {
    [vec![("place", Cell::count(standing.place)), ("bot", Cell::text(&standing.bot))], cells]
        .concat()
}

/// A row for each player of each entry, which is also `players.csv`.
pub(super) fn players(standings: &Standings) -> Sheet {
    let rows = standings.standings.iter().flat_map(|standing| {
        standing.players.iter().map(move |player| after_name(standing, player.cells()))
    });
    rows.collect()
}

/// Each table that has something to show, with its heading.
fn tables(standings: &Standings) -> Vec<(&'static str, Sheet)> {
    let (all, mut tables) = (&standings.standings, Vec::new());
    if all.iter().any(|standing| !standing.statistics.is_empty()) {
        let rows = all.iter().map(|standing| after_name(standing, standing.statistics.cells()));
        tables.push(("The mode's own figures", rows.collect()));
    }
    if all.iter().any(|standing| standing.players.len() > 1) {
        tables.push(("The players", players(standings)));
    }
    tables
}

/// The tables for a terminal. It is empty if there are none.
pub(super) fn summary(standings: &Standings) -> String {
    let tables = tables(standings).into_iter();
    let text: String = tables.map(|(_, table)| format!("\n{}\n", table.text())).collect();
    if text.is_empty() { text } else { format!("{text}{LEGEND}\n") }
}

pub(super) fn write(page: &mut Page, standings: &Standings) {
    for (heading, table) in tables(standings) {
        page.heading(heading).table(&table).paragraph(LEGEND);
    }
}

/// Says who plays whom in a match.
pub(super) fn form(plan: &Plan) -> String {
    let size = plan.side_size();
    if plan.mode.is_cooperative() {
        format!("each by itself, as a team of {size}, and compared with the others on each seed")
    } else if plan.free_for_all {
        "everyone in each".to_owned()
    } else if size > 1 {
        format!("{size} against {size}, from both sides")
    } else {
        "one on one, from both sides".to_owned()
    }
}
