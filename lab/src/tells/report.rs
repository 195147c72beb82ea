//! What `ringer bot tells` prints and writes.

use super::features::FEATURES;
use super::stretch::{RATE, SECONDS, Stretch};
use super::yardstick::Yardstick;
use crate::page::Page;
use crate::plot::{Curve, Dot, Plot};
use crate::sheet::{Cell, Sheet};
use crate::statistics::{percentile, rounded, share};
use ringer_game::{Error, FileKind, OutputFile, Result};
use ringer_rules::printable;
use serde::Serialize;
use std::path::{Path, PathBuf};

/// Fewer stretches than this, of either side, say too little to report.
const FEWEST_STRETCHES: usize = 5;
/// A feature is called a tell once it tells the two apart this well.
const TELLING_AUC: f64 = 0.7;

const FILES: [(&str, FileKind); 2] = [
    ("tells.html", FileKind::new("page", |text| text.contains("<title>Tells of "))),
    ("tells.csv", FileKind::new("table", |text| text.starts_with("feature,auc,"))),
];

/// One feature of a bot beside that of people.
#[derive(Debug, Serialize)]
struct Line {
    feature: &'static str,
    title: &'static str,
    /// How well this feature alone tells a stretch of the bot from one of a person.
    auc: f64,
    /// How the bot differs, if the feature is a tell.
    tell: Option<&'static str>,
    bot: Spread,
    people: Spread,
}

#[derive(Clone, Copy, Debug, Serialize)]
struct Spread {
    low: f64,
    median: f64,
    high: f64,
}

impl Spread {
    fn of(yardstick: &Yardstick, feature: usize) -> Option<Self> {
        let at = |percent| percentile(&yardstick.0[feature], percent).map(|it| rounded(it, 3));
        Some(Self { low: at(5.0)?, median: at(50.0)?, high: at(95.0)? })
    }

    fn dot(self, label: &str, is_marked: bool) -> Dot {
        let interval = Some([self.low, self.high]);
        Dot { label: label.to_owned(), value: self.median, interval, is_marked }
    }
}

/// How one bot's play compares with people's. As JSON, this is what `--json` prints.
#[derive(Debug, Serialize)]
pub struct TellReport {
    bot: String,
    stretches: usize,
    /// None for the built-in ranges.
    stretches_of_people: Option<usize>,
    /// The share of the bot's numbers that lie within people's ranges.
    within_range: Option<f64>,
    /// The feature that tells most comes first.
    features: Vec<Line>,
    /// The features of which the bot or the people showed nothing.
    unmeasured: Vec<&'static str>,
    /// A stretch from the middle of the bot's play, and of the people's if they were recorded.
    #[serde(skip)]
    examples: Vec<(&'static str, Stretch)>,
}

fn enough(stretches: &[Stretch], whose: &str) -> Result<Stretch> {
    let middle = stretches.get(stretches.len() / 2).filter(|_| stretches.len() >= FEWEST_STRETCHES);
    middle.cloned().ok_or_else(|| {
        Error::new(format!(
            "{whose} lived through {} stretches of {SECONDS} s with no death or teleport, and {FEWEST_STRETCHES} are needed",
            stretches.len()
        ))
    })
}

impl TellReport {
    /// Compares the stretches of `bot` with those of `people`, or else with the built-in ranges.
    pub fn of(bot: &str, stretches: &[Stretch], people: Option<&[Stretch]>) -> Result<Self> {
        let mut examples = vec![("The bot", enough(stretches, &printable(bot))?)];
        if let Some(people) = people {
            examples.push(("A person", enough(people, "the people in those replays")?));
        }
        let yardstick = people.map_or_else(Yardstick::built_in, Yardstick::of);
        let own = Yardstick::of(stretches);
        let ranking = yardstick.rank(&own);
        let (mut features, mut unmeasured) = (Vec::new(), Vec::new());
        for (place, feature) in FEATURES.iter().enumerate() {
            let spreads = Spread::of(&own, place).zip(Spread::of(&yardstick, place));
            let Some(((bot, people), (auc, fault))) = spreads.zip(ranking.tell(place)) else {
                unmeasured.push(feature.title);
                continue;
            };
            let auc = rounded(auc, 3);
            let tell = (auc >= TELLING_AUC).then_some(fault);
            features.push(Line {
                feature: feature.key,
                title: feature.title,
                auc,
                tell,
                bot,
                people,
            });
        }
        features.sort_by(|a, b| b.auc.total_cmp(&a.auc));
        let within = yardstick.count_within(stretches);
        Ok(Self {
            bot: bot.to_owned(),
            stretches: stretches.len(),
            stretches_of_people: people.map(<[_]>::len),
            within_range: share(within.part, within.whole).map(|it| rounded(it, 3)),
            features,
            unmeasured,
            examples,
        })
    }

    fn table(&self) -> Sheet {
        let row = |line: &Line| {
            let places = if line.people.high < 10.0 { 2 } else { 0 };
            let number = |value: f64| Cell::number(value, places);
            vec![
                ("feature", Cell::text(line.title)),
                ("bot", number(line.bot.median)),
                ("people", number(line.people.median)),
                ("their range", Cell::range(Some([line.people.low, line.people.high]), number)),
                ("AUC", Cell::number(line.auc, 2)),
                ("the bot", Cell::text(line.tell.unwrap_or_default())),
            ]
        };
        self.features.iter().map(row).collect()
    }

    /// What the table shows, and what it does not.
    fn notes(&self) -> Vec<String> {
        let people = match self.stretches_of_people {
            Some(count) => format!("{count} of people in Ringer"),
            None => "those of 14 people who played Quake III, which is another game".to_owned(),
        };
        let mut notes = vec![
            format!(
                "{} stretches of {SECONDS} s of {} are compared with {people}.",
                self.stretches, self.bot
            ),
            format!(
                "{:.0}% of its numbers lie in people's range, which holds 90% of their own.",
                100.0 * self.within_range.unwrap_or_default()
            ),
            "The AUC says how well one feature tells the two apart: 0.5 not at all, and 1 always."
                .to_owned(),
            "This is no figure of humanness. Only judges can give one.".to_owned(),
        ];
        if !self.unmeasured.is_empty() {
            notes
                .push(format!("There was nothing to measure for: {}.", self.unmeasured.join("; ")));
        }
        notes
    }

    /// The table and its notes, for a terminal.
    pub fn text(&self) -> String {
        let notes = Vec::from_iter(self.notes().iter().map(|note| printable(note)));
        format!("{}\n{}", self.table().text(), notes.join("\n"))
    }

    fn page(&self) -> String {
        let mut page = Page::default();
        page.paragraph(&self.notes().join(" ")).table(&self.table());
        page.heading("Each feature").paragraph(
            "A dot is the median of the stretches, and its bar holds nine in ten of them.",
        );
        page.plots(self.features.iter().map(|line| Plot {
            title: line.title,
            dots: vec![line.people.dot("People", false), line.bot.dot(&self.bot, true)],
        }));
        page.heading("Ten seconds of the view");
        for (whose, Stretch(instants)) in &self.examples {
            let curve = |name: &str, values: Vec<f64>| Curve {
                title: format!("{whose}: {name}, in degrees"),
                values,
                per_second: RATE,
            };
            page.curves([
                curve("yaw", instants.iter().map(|it| it.yaw - instants[0].yaw).collect()),
                curve("pitch", instants.iter().map(|it| it.pitch).collect()),
            ]);
        }
        page.finish(&format!("Tells of {}", self.bot))
    }

    /// Writes `tells.html` and `tells.csv` into `folder`, and none of them over `inputs`.
    pub fn write_to(&self, folder: &Path, inputs: &[PathBuf]) -> Result<()> {
        let row = |line: &Line| {
            let numbers = [
                ("auc", line.auc),
                ("bot_low", line.bot.low),
                ("bot_median", line.bot.median),
                ("bot_high", line.bot.high),
                ("people_low", line.people.low),
                ("people_median", line.people.median),
                ("people_high", line.people.high),
            ];
            let mut row = vec![("feature", Cell::text(line.feature))];
            row.extend(numbers.map(|(title, number)| (title, Cell::number(number, 3))));
            row.push(("tell", Cell::text(line.tell.unwrap_or_default())));
            row
        };
        let table: Sheet = self.features.iter().map(row).collect();
        let files = OutputFile::claim_in(folder, &FILES, inputs)?;
        OutputFile::write_all(&files, &[self.page().into_bytes(), table.csv()])
    }
}
