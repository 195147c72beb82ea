//! The parts of the reports that say who took part, and with which traits.

use super::entries::{Entries, PASSED_OVER, Rejected};
use super::standings::{Standing, Standings};
use crate::page::Page;
use crate::sheet::{Cell, Row, Sheet};
use ringer_bots::language::Traits;
use ringer_rules::printable;
use std::collections::BTreeSet;

pub(super) fn skill_cells(traits: Traits) -> Row {
    traits.skill().map(|(name, value)| (name, Cell::formatted(value))).into()
}

/// A table of the skill that the entries share, and of the skill of each bot that keeps its own.
pub(super) fn skills(standings: &Standings) -> Sheet {
    let shared = standings.skill.map(|traits| ("all given by path", traits));
    let own = standings.standings.iter().filter(|it| shared.is_none() || it.student.is_none());
    let rows = shared.into_iter().chain(own.map(|standing| (&*standing.bot, standing.traits)));
    rows.map(|(who, traits)| [vec![("traits of", Cell::text(who))], skill_cells(traits)].concat())
        .collect()
}

/// The first line of an entry's error, without the name of its file.
pub(super) fn reason(Rejected { file, error, .. }: &Rejected) -> String {
    let line = error.lines().next().unwrap_or_default();
    match line.strip_prefix(&printable(file)).map(|rest| rest.trim_start_matches(PASSED_OVER)) {
        Some(rest) if rest.starts_with(": ") => rest[2..].to_owned(),
        Some(rest) if rest.starts_with(':') => format!("line {}", &rest[1..]),
        _ => line.to_owned(),
    }
}

/// Names the students who have no place, if there are any.
pub(super) fn absentees(standings: &Standings) -> Option<String> {
    let played: BTreeSet<_> = standings.standings.iter().flat_map(|it| &it.student).collect();
    let rejected = standings.rejected.iter().map(|rejected| &rejected.student);
    let absent: BTreeSet<_> = rejected.filter(|it| !played.contains(it)).map(|it| &**it).collect();
    let (count, names) = (absent.len(), Vec::from_iter(absent).join(", "));
    let all = played.len() + count;
    (count > 0).then(|| format!("{count} of {all} students had no bot that could play: {names}."))
}

/// Lists every student by name, with their place or the reason why they have none.
pub(super) fn write_class(page: &mut Page, standings: &Standings, entries: &Entries) {
    let played = |standing: &Standing| {
        let original = entries.original_of(&entries.accepted[standing.entry]);
        let outcome =
            original.map_or("played".to_owned(), |it| format!("played, the same as {}", it.label));
        let result = Some((standing.place, standing.rating));
        Some((standing.student.clone()?, standing.file.clone(), result, outcome))
    };
    let rejected = standings.rejected.iter().map(|rejected| {
        let outcome = format!("did not play: {}", reason(rejected));
        (rejected.student.clone(), rejected.file.clone(), None, outcome)
    });
    let mut lines: Vec<_> = standings.standings.iter().filter_map(played).chain(rejected).collect();
    if lines.is_empty() {
        return;
    }
    lines.sort_by_cached_key(|(student, file, ..)| (student.to_lowercase(), file.clone()));
    let rows = lines.iter().map(|(student, file, result, outcome)| {
        let name = std::path::Path::new(file).file_name().unwrap_or_default();
        vec![
            ("student", Cell::text(student)),
            ("place", Cell::number(result.map(|(place, _)| place.into()), 0)),
            ("rating", Cell::number(result.map(|(_, rating)| rating), 1)),
            ("file", Cell::text(&name.to_string_lossy())),
            ("outcome", Cell::text(outcome)),
        ]
    });
    page.heading("The class").table(&rows.collect());
    if !entries.passed_over.is_empty() {
        page.folded("Their other files, which did not play", |page| {
            page.verbatim(&entries.passed_over.join("\n"));
        });
    }
    if !standings.rejected.is_empty() {
        page.heading("Entries that could not play");
    }
    for rejected in &standings.rejected {
        page.paragraph(&rejected.student).verbatim(&rejected.error);
    }
}
