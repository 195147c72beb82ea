//! A report on votes for a terminal, a spreadsheet and a browser.

use super::figures::{Player, Standing, VoteReport};
use super::tells::Tells;
use ringer_game::{Error, FileKind, OutputFile, Result};
use ringer_lab::page::Page;
use ringer_lab::plot::{Dot, Estimate, Plot};
use ringer_lab::sheet::{Cell, Row, Sheet};
use std::path::{Path, PathBuf};

const FILES: [(&str, FileKind); 4] = [
    (
        "report.json",
        FileKind::new("report", |text| {
            text.starts_with('{') && text.contains("\"human_verdicts\": ")
        }),
    ),
    ("report.html", FileKind::new("page", |text| text.contains("<title>Person or bot?<"))),
    ("players.csv", FileKind::new("table", |text| text.starts_with("id,name,is_bot,behaviour,"))),
    ("judges.csv", FileKind::new("table", |text| text.starts_with("id,name,verdicts,correct,"))),
];

/// The titles are in the order of [`Tells::values`].
const TELL_TITLES: [&str; 5] =
    ["reaction, s", "peak turn, °/s", "overshoot, °", "pauses a minute", "route entropy, bits"];

fn percent_range(ends: Option<[f64; 2]>) -> Cell {
    Cell::range(ends, |end| Cell::percent(Some(end)))
}

fn ends_of(interval: Option<[f64; 2]>) -> [(&'static str, Cell); 2] {
    [("interval_low", 0), ("interval_high", 1)]
        .map(|(title, end)| (title, Cell::number(interval.map(|ends| ends[end]), 4)))
}

fn tell_cells(titles: [&'static str; 5], tells: Option<Tells>, places: usize) -> Row {
    titles
        .into_iter()
        .zip(tells.unwrap_or_default().values().map(|value| Cell::number(value, places)))
        .collect()
}

impl VoteReport {
    /// A table with a row for each group and then for each player.
    fn by_player(&self, columns: impl Fn(&Standing) -> Row) -> Sheet {
        let groups = [("All people", "", &self.people), ("All bots", "", &self.bots)];
        let players = self.players.iter().map(|player| {
            (&*player.name, if player.is_bot { "bot" } else { "person" }, &player.standing)
        });
        let row = |(name, kind, standing)| {
            [vec![("player", Cell::text(name)), ("is a", Cell::text(kind))], columns(standing)]
                .concat()
        };
        let behaviours =
            self.behaviours.iter().map(|(name, copies)| (&**name, "bot, all copies", copies));
        groups.into_iter().chain(behaviours).chain(players).map(row).collect()
    }

    fn humanness(&self) -> Sheet {
        self.by_player(|standing| {
            vec![
                ("verdicts", Cell::count(standing.verdicts)),
                ("as a person", Cell::count(standing.human_verdicts)),
                ("humanness", Cell::percent(standing.humanness)),
                ("95% interval", percent_range(standing.interval)),
            ]
        })
    }

    fn accuracy(&self) -> Option<Sheet> {
        let rows = self.judges.iter().map(|judge| {
            vec![
                ("judge", Cell::text(&judge.name)),
                ("verdicts", Cell::count(judge.verdicts)),
                ("right", Cell::count(judge.correct)),
                ("accuracy", Cell::percent(Some(judge.accuracy))),
                ("95% interval", percent_range(Some(judge.interval))),
            ]
        });
        (!self.judges.is_empty()).then(|| rows.collect())
    }

    fn tells(&self) -> Option<Sheet> {
        self.people
            .tells
            .or(self.bots.tells)
            .map(|_| self.by_player(|standing| tell_cells(TELL_TITLES, standing.tells, 2)))
    }

    /// The whole report as JSON.
    pub fn json(&self) -> Result<String> {
        serde_json::to_string_pretty(self).map_err(Error::new)
    }

    /// The tables, for a terminal.
    pub fn text(&self) -> String {
        let sheets = [Some(self.humanness()), self.accuracy(), self.tells()];
        sheets.iter().flatten().map(Sheet::text).collect::<Vec<_>>().join("\n\n")
    }

    /// Writes `report.json`, `report.html`, `players.csv` and `judges.csv`. It refuses to overwrite
    /// any of `inputs`.
    pub fn write_to(&self, folder: &Path, inputs: &[PathBuf]) -> Result<()> {
        let files = OutputFile::claim_in(folder, &FILES, inputs)?;
        let players =
            self.players.iter().map(|Player { id, name, is_bot, behaviour, standing }| {
                let mut row = vec![
                    ("id", Cell::text(id)),
                    ("name", Cell::text(name)),
                    ("is_bot", Cell::count(*is_bot)),
                    ("behaviour", Cell::text(behaviour.as_deref().unwrap_or_default())),
                    ("verdicts", Cell::count(standing.verdicts)),
                    ("human_verdicts", Cell::count(standing.human_verdicts)),
                    ("humanness", Cell::number(standing.humanness, 4)),
                ];
                row.extend(ends_of(standing.interval).into_iter().chain(tell_cells(
                    Tells::TITLES,
                    standing.tells,
                    3,
                )));
                row
            });
        let judges = self.judges.iter().map(|judge| {
            let mut row = vec![
                ("id", Cell::text(&judge.id)),
                ("name", Cell::text(&judge.name)),
                ("verdicts", Cell::count(judge.verdicts)),
                ("correct", Cell::count(judge.correct)),
                ("accuracy", Cell::number(judge.accuracy, 4)),
            ];
            row.extend(ends_of(Some(judge.interval)));
            row
        });
        let json = self.json()? + "\n";
        let contents = [
            json.into_bytes(),
            self.page().into_bytes(),
            Sheet::from_iter(players).csv(),
            Sheet::from_iter(judges).csv(),
        ];
        OutputFile::write_all(&files, &contents)
    }

    fn plot(&self, title: &'static str, of: impl Fn(&Standing) -> Option<Estimate>) -> Plot {
        let group = |label: &str, is_bot: bool, pooled| {
            let members = self.players.iter().filter(move |player| player.is_bot == is_bot);
            let members = members.map(|player| (player.name.clone(), &player.standing));
            [(label.to_owned(), pooled)]
                .into_iter()
                .chain(members)
                .map(move |(label, standing)| (label, standing, is_bot))
        };
        let all =
            group("All people", false, &self.people).chain(group("All bots", true, &self.bots));
        let dots = all.filter_map(|(label, standing, is_marked)| {
            of(standing).map(|(value, interval)| Dot { label, value, interval, is_marked })
        });
        Plot { title, dots: dots.collect() }
    }

    fn page(&self) -> String {
        let (verdicts, judges) = (self.people.verdicts + self.bots.verdicts, self.judges.len());
        let mut page = Page::default();
        page.paragraph(&format!(
            "Rounds: {}. Judges: {judges}. Verdicts that count: {verdicts}.",
            self.rounds
        ));
        for warning in &self.warnings {
            page.warning(warning);
        }
        page.heading("Humanness")
            .paragraph(
                "The share of verdicts that took a player for a person. The people's own figure is the baseline. \
                 The interval allows for one judge's verdicts being alike.",
            )
            .table(&self.humanness())
            .plots([self.plot("Humanness", |standing| Some((standing.humanness?, standing.interval)))]);
        if let Some(accuracy) = self.accuracy() {
            page.heading("The judges").table(&accuracy);
        }
        if let Some(tells) = self.tells() {
            let plot = |(measure, title)| {
                self.plot(title, |standing| {
                    Some((standing.tells?.values().into_iter().nth(measure)??, None))
                })
            };
            page.heading("Tells")
                .paragraph(
                    "Measured from the replays. A group's figure is the mean of its players'.",
                )
                .table(&tells)
                .plots(TELL_TITLES.into_iter().enumerate().map(plot));
        }
        page.finish("Person or bot?")
    }
}
