//! The standings for a terminal, a spreadsheet and a browser.

use super::Tournament;
use super::faults::Fault;
use super::journal::{MatchResult, Side};
use super::standings::{Comparison, Results, Standing, Standings};
use super::{class_report, mode_report};
use crate::page::Page;
use crate::plot::{Dot, Estimate, Plot};
use crate::sheet::{Cell, Row, Sheet};
use maud::{Markup, PreEscaped, html};
use ringer_bots::diagram::Diagram;
use ringer_rules::printable;
use std::collections::BTreeMap;

/// The matches of each pair of bots. The key is their two indices in the standings, the better
/// first.
type Meetings<'a> = BTreeMap<(usize, usize), Vec<&'a MatchResult>>;

/// The column that a plan may ask for.
pub(super) const TELL_AUC: &str = "tell_auc";

fn sheet(standings: &Standings, columns: impl Fn(&Standing) -> Row) -> Sheet {
    let row = |standing: &Standing| {
        [
            vec![("place", Cell::count(standing.place)), ("bot", Cell::text(&standing.bot))],
            columns(standing),
        ]
        .concat()
    };
    standings.standings.iter().map(row).collect()
}

/// The bots that played, best first, and then a row for each entry that could not.
pub(super) fn spreadsheet(standings: &Standings) -> Sheet {
    let mut sheet = sheet(standings, |s| {
        let times: Vec<_> =
            s.states.iter().map(|time| format!("{}: {}", time.state, time.seconds)).collect();
        let mut row = vec![
            ("file", Cell::text(&s.file)),
            ("rating", Cell::number(s.rating, 3)),
            ("uncertainty", Cell::number(s.uncertainty, 3)),
            ("matches", Cell::count(s.matches)),
            ("wins", Cell::count(s.wins)),
            ("ties", Cell::count(s.ties)),
            ("losses", Cell::count(s.losses)),
            ("kills", Cell::count(s.kills)),
            ("deaths", Cell::count(s.deaths)),
            ("suicides", Cell::count(s.suicides)),
            ("margin", Cell::number(s.margin, 3)),
            ("margin_low", Cell::number(s.margin_interval.map(|ends| ends[0]), 3)),
            ("margin_high", Cell::number(s.margin_interval.map(|ends| ends[1]), 3)),
            ("accuracy", Cell::number(s.accuracy, 3)),
            ("pickups", Cell::count(s.pickups)),
            ("guards_destroyed", Cell::count(s.guards_destroyed)),
            ("stuck_seconds", Cell::number(s.stuck_seconds, 0)),
            ("state_seconds", Cell::text(&times.join("; "))),
            ("never_reached", Cell::text(&s.never_reached.join("; "))),
            ("student", Cell::text(s.student.as_deref().unwrap_or_default())),
            ("error", Cell::text(&Fault::list(&s.faults, s.matches).join("; "))),
            ("rating_low", Cell::number(s.rating_interval.map(|ends| ends[0]), 3)),
            ("rating_high", Cell::number(s.rating_interval.map(|ends| ends[1]), 3)),
            ("score", Cell::number(s.score, 3)),
        ];
        row.extend(class_report::skill_cells(s.traits));
        row.push(("temperament", Cell::text(&format!("{:?}", s.traits.temperament))));
        row.push(("learns", Cell::count(s.traits.learns)));
        row.extend(s.statistics.cells());
        row.extend(s.tell_auc.map(|auc| (TELL_AUC, Cell::number(auc, 3))));
        row
    });
    for rejected in &standings.rejected {
        sheet.push_sparse(&[
            ("bot", Cell::text(&rejected.student)),
            ("file", Cell::text(&rejected.file)),
            ("student", Cell::text(&rejected.student)),
            ("error", Cell::text(&class_report::reason(rejected))),
        ]);
    }
    sheet
}

fn overview(standings: &Standings) -> Sheet {
    sheet(standings, |s| {
        let mut row = vec![
            ("rating", Cell::number(s.rating, 1)),
            ("95% interval of rating", Cell::range(s.rating_interval, |end| Cell::number(end, 1))),
            ("won", Cell::count(s.wins)),
            ("tied", Cell::count(s.ties)),
            ("lost", Cell::count(s.losses)),
            ("score", Cell::number(s.score, 1)),
            ("margin", Cell::number(s.margin, 2)),
            ("95% interval of margin", Cell::range(s.margin_interval, |end| Cell::number(end, 2))),
            ("accuracy", Cell::percent(s.accuracy)),
        ];
        if let Some(auc) = s.tell_auc {
            row.push(("worst tell", Cell::text(s.tell.unwrap_or_default())));
            row.push(("its AUC", Cell::number(auc, 2)));
        }
        row.extend([
            ("pickups", Cell::count(s.pickups)),
            ("guards", Cell::count(s.guards_destroyed)),
            ("stuck s", Cell::number(s.stuck_seconds, 0)),
        ]);
        row
    })
}

fn verdict(comparison: &Comparison) -> String {
    let Comparison { leader, seeds_ahead, seeds_behind, seeds_level, p_value, .. } = comparison;
    let chance =
        if *p_value < 0.001 { "p < 0.001".to_owned() } else { format!("p = {p_value:.3}") };
    let meaning = if comparison.more_than_luck {
        "The difference is more than luck"
    } else {
        "The difference could be luck"
    };
    let seeds = if *seeds_ahead == 1 { "seed" } else { "seeds" };
    printable(&format!(
        "{meaning}: {leader} was ahead on {seeds_ahead} {seeds}, behind on {seeds_behind} and level on {seeds_level} ({chance})."
    ))
}

/// A line for each way in which a bot's program failed.
fn faults(standings: &Standings) -> impl Iterator<Item = String> {
    standings.standings.iter().flat_map(|standing| {
        let lines = Fault::list(&standing.faults, standing.matches).into_iter();
        lines.map(|line| printable(&format!("{} {line}", standing.bot)))
    })
}

fn shortfall(Standings { matches, planned_matches, .. }: &Standings) -> Option<String> {
    (matches < planned_matches).then(|| {
        format!("Only {matches} of {planned_matches} matches are in. Once every shard is in this folder, run the command without --shard.")
    })
}

fn tells_note(standings: &Standings) -> Option<&'static str> {
    let note = "The worst tell is how a bot's movement differs most from that of people in Quake III. \
                An AUC of 0.5 is no difference, and 1 always gives it away. It is no figure of humanness.";
    standings.standings.iter().any(|standing| standing.tell_auc.is_some()).then_some(note)
}

pub(super) fn summary(standings: &Standings) -> String {
    let rejected = standings.rejected.iter().map(|rejected| {
        printable(&format!(
            "Could not play: {} ({})",
            rejected.file,
            class_report::reason(rejected)
        ))
    });
    let tables = format!(
        "{}\nThe margin is kills minus deaths in a match.\n{}\n{}\n",
        overview(standings).text(),
        mode_report::summary(standings),
        class_report::skills(standings).text()
    );
    let lines = [tables]
        .into_iter()
        .chain(rejected)
        .chain(faults(standings))
        .chain(tells_note(standings).map(str::to_owned))
        .chain(standings.comparison.as_ref().map(verdict))
        .chain(shortfall(standings));
    lines.collect::<Vec<_>>().join("\n")
}

pub(super) fn page(tournament: &Tournament, standings: &Standings, results: &Results) -> String {
    let arenas: Vec<_> = tournament.arenas.iter().map(|arena| &*arena.name).collect();
    let form = mode_report::form(&tournament.plan);
    let (bots, matches, seconds) =
        (standings.standings.len(), standings.matches, tournament.plan.seconds);
    let mut page = Page::default();
    page.paragraph(&format!(
        "{bots} bots played {matches} matches of {seconds} s in {}: {form}. The mode was {}.",
        arenas.join(", "),
        tournament.plan.mode.title()
    ));
    let comparison = standings.comparison.as_ref().map(verdict);
    for news in
        [shortfall(standings), comparison, class_report::absentees(standings)].into_iter().flatten()
    {
        page.warning(&news);
    }
    page.heading("Standings").table(&overview(standings)).paragraph(
        "The rating is Bradley–Terry's, with its interval: the mean is 25, and a lead of 10 is odds of ten to one. \
         The margin is kills minus deaths in a match. \
         Accuracy is the share of shots that hurt someone. The last three columns are totals.",
    );
    if let Some(note) = tells_note(standings) {
        page.paragraph(note);
    }
    for fault in faults(standings) {
        page.warning(&fault);
    }
    page.plots(plots(standings));
    mode_report::write(&mut page, standings);
    class_report::write_class(&mut page, standings, &tournament.entries);
    page.heading("Traits in force")
        .paragraph("Each bot keeps its own temperament, and whether it learns.")
        .table(&class_report::skills(standings));
    let rounds = tournament.rounds(results);
    let meetings = meetings(standings, rounds.as_deref().unwrap_or(results));
    page.heading("Head to head")
        .paragraph("The percentage of matches in which the row's bot beat the column's; a tie counts half. A cell leads to its matches.")
        .markup(matrix(standings, &meetings, !tournament.plan.is_in_pairs()));
    page.heading("The bots");
    for standing in &standings.standings {
        write_bot(&mut page, tournament, standing);
    }
    page.heading("The matches").paragraph(
        "Each command plays its match again and shows it. Run it where the tournament was run, with the files as they were and the same --data.",
    );
    if !tournament.plan.is_in_pairs() {
        list(&mut page, "all", results.iter().map(|(_, played)| played));
    } else {
        list_by_pair(&mut page, standings, &meetings);
    }
    page.finish("Ringer tournament")
}

fn plots(standings: &Standings) -> [Plot; 2] {
    let dots = |of: fn(&Standing) -> Option<Estimate>| {
        let dot = |s: &Standing| {
            of(s).map(|(value, interval)| Dot {
                label: s.bot.clone(),
                value,
                interval,
                is_marked: false,
            })
        };
        standings.standings.iter().filter_map(dot).collect()
    };
    [
        Plot {
            title: "Rating, with its 95% interval",
            dots: dots(|s| Some((s.rating, s.rating_interval))),
        },
        Plot {
            title: "Kills minus deaths in a match, with its 95% interval",
            dots: dots(|s| Some((s.margin?, s.margin_interval))),
        },
    ]
}

fn meetings<'a>(standings: &Standings, results: &'a Results) -> Meetings<'a> {
    let places: BTreeMap<_, _> =
        standings.standings.iter().map(|standing| standing.entry).zip(0..).collect();
    let mut meetings = Meetings::new();
    for (planned, played) in results {
        let present = planned.sides.iter().map(|entry| places[entry]);
        for pair in present
            .clone()
            .flat_map(|a| present.clone().map(move |b| (a, b)))
            .filter(|(a, b)| a < b)
        {
            meetings.entry(pair).or_default().push(played);
        }
    }
    meetings
}

fn matrix(standings: &Standings, meetings: &Meetings, is_free_for_all: bool) -> Markup {
    let bots = &standings.standings;
    let cell = |row: usize, column: usize| {
        let (first, second) = (row.min(column), row.max(column));
        let Some(matches) = meetings.get(&(first, second)) else { return html! { td {} } };
        let score = |played: &MatchResult, place: usize| {
            played.players.iter().find(|side| side.file == bots[place].file).map(Side::merit)
        };
        let lead: i32 = matches
            .iter()
            .map(|played| score(played, row).cmp(&score(played, column)) as i32)
            .sum();
        let lead = f64::from(lead) / matches.len() as f64;
        let colour = if lead > 0.0 { "18 96 158" } else { "210 96 15" };
        let anchor =
            if is_free_for_all { "all".to_owned() } else { format!("pair-{first}-{second}") };
        html! {
            td style=(format!("background:rgb({colour} / {:.2})", lead.abs() * 0.5)) {
                a href=(format!("#{anchor}")) { (format!("{:.0}", 50.0 + 50.0 * lead)) }
            }
        }
    };
    html! {
        div.wide {
            table.matrix {
                tr {
                    th {}
                    @for (column, standing) in bots.iter().enumerate() {
                        th title=(printable(&standing.bot)) { (letters(column)) }
                    }
                }
                @for (row, standing) in bots.iter().enumerate() {
                    tr {
                        th { (letters(row)) ". " (printable(&standing.bot)) }
                        @for column in 0..bots.len() { (cell(row, column)) }
                    }
                }
            }
        }
    }
}

/// Labels the matrix with A to Z, and then AA and so on. Numbers would be read as places, which
/// bots may share.
fn letters(index: usize) -> String {
    let before = (index / 26).checked_sub(1).map(letters).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (index % 26) as u8))
}

fn write_bot(page: &mut Page, tournament: &Tournament, standing: &Standing) {
    page.folded(&standing.bot, |page| {
        let played_s = f64::from(standing.matches) * f64::from(tournament.plan.seconds);
        let times = standing.states.iter().map(|time| {
            let share = Cell::percent(Some(time.seconds / played_s));
            vec![
                ("state", Cell::text(&time.state)),
                ("seconds", Cell::number(time.seconds, 1)),
                ("of the time played", share),
            ]
        });
        let (temperament, learns) = (standing.traits.temperament, standing.traits.learns);
        page.paragraph(&standing.file)
            .paragraph(&format!("temperament: {temperament:?}, learns: {learns}"))
            .table(&times.collect());
        if !standing.never_reached.is_empty() {
            page.warning(&format!("Never reached: {}", standing.never_reached.join(", ")));
        }
        let entry = &tournament.entries.accepted[standing.entry];
        for bot in entry.bots() {
            if entry.team.is_some() {
                page.paragraph(&bot.label);
            }
            page.markup(html! { div.wide { (PreEscaped(Diagram::of(&bot.chart).to_svg())) } });
        }
    });
}

fn list_by_pair(page: &mut Page, standings: &Standings, meetings: &Meetings) {
    let bots = &standings.standings;
    for (first, standing) in bots.iter().enumerate().take(bots.len() - 1) {
        page.folded(&format!("{} against those below it", standing.bot), |page| {
            for ((_, second), matches) in meetings.range((first, 0)..(first + 1, 0)) {
                page.folded(&format!("{} and {}", standing.bot, bots[*second].bot), |page| {
                    list(page, &format!("pair-{first}-{second}"), matches.iter().copied())
                });
            }
        });
    }
}

fn list<'a>(page: &mut Page, anchor: &str, matches: impl Iterator<Item = &'a MatchResult>) {
    let scores = |played: &MatchResult| {
        let score = |side: &Side| {
            let fault = side.report.fault.as_ref().map(|fault| format!(" ({fault})"));
            format!("{} {}{}", side.report.name, side.report.score, fault.unwrap_or_default())
        };
        played.players.iter().map(score).collect::<Vec<_>>().join(", ")
    };
    page.markup(html! {
        table id=(anchor) {
            tr { th { "arena" } th { "seed" } th { "scores" } th { "winner" } th { "command" } }
            @for played in matches {
                tr {
                    td { (printable(&played.arena)) }
                    td.number { (played.seed) }
                    td { (printable(&scores(played))) }
                    td { (printable(played.winner.as_deref().unwrap_or_default())) }
                    td { code { (printable(&played.command)) } }
                }
            }
        }
    });
}
