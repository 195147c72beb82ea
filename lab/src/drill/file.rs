//! A drill as its author wrote it, and the limits on its numbers.

use super::words::{Condition, Goal, Measure, Place};
use ringer_rules::MAX_PLAYERS;
use ringer_rules::files::{FileError, Source};
use serde::Deserialize;

/// The newest version of the format that this program reads.
const FORMAT_VERSION: u32 = 1;
/// The most seeds that a drill is played on.
pub const MAX_SEEDS: u32 = 1000;
const MAX_SECONDS: f32 = 600.0;
/// Every condition is tested in every tick, so their number is limited.
const MAX_CONDITIONS: usize = 200;
const MAX_METRES: f32 = 1000.0;

#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Drill", default, deny_unknown_fields)]
pub(super) struct DrillFile {
    /// [`Source::parse`] checks it.
    #[serde(rename = "version")]
    pub _version: u32,
    pub title: String,
    pub task: String,
    pub hint: String,
    /// An empty mode is the default one, and an empty arena the mode's own.
    pub mode: String,
    pub arena: String,
    pub seconds: f32,
    pub seeds: u32,
    /// The share of the seeds on which the goals must be met.
    pub pass_mark: f32,
    pub start: Start,
    /// The starts of the other players that the bot or the team under test supplies.
    pub partners: Vec<Start>,
    pub teammates: Vec<Extra>,
    pub opponents: Vec<Extra>,
    pub goals: Vec<Goal>,
}

impl Default for DrillFile {
    fn default() -> Self {
        Self {
            _version: FORMAT_VERSION,
            title: String::new(),
            task: String::new(),
            hint: String::new(),
            mode: String::new(),
            arena: String::new(),
            seconds: 60.0,
            seeds: 10,
            pass_mark: 0.8,
            start: Start::default(),
            partners: Vec::new(),
            teammates: Vec::new(),
            opponents: Vec::new(),
            goals: Vec::new(),
        }
    }
}

/// A player whom the drill brings along.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Extra {
    /// A file beside the drill, or the name of a shipped bot.
    pub bot: String,
    /// What the goals and the scoreboard call it.
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub role: String,
    #[serde(default)]
    pub start: Start,
}

/// How a player begins.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Start {
    /// The seed picks one of these. With none, the player spawns as in any match.
    pub at: Vec<Place>,
    /// How far from that place the seed may move the player.
    pub within_m: f32,
    pub facing: Option<Place>,
    pub health: f32,
    pub armour: f32,
    /// Weapons besides the usual ones. The first is in hand.
    pub weapons: Vec<String>,
    pub invincible: bool,
    pub respawn: Respawn,
}

impl Default for Start {
    fn default() -> Self {
        Self {
            at: Vec::new(),
            within_m: 0.0,
            facing: None,
            health: 1.0,
            armour: 0.0,
            weapons: Vec::new(),
            invincible: false,
            respawn: Respawn::default(),
        }
    }
}

/// What follows a player's death.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub(super) enum Respawn {
    /// The player comes back as in any match.
    #[default]
    Anywhere,
    /// Each life begins as the first did.
    AsAtStart,
    /// The player leaves the match.
    Never,
}

impl DrillFile {
    /// Parses a drill, and checks all that can be checked without its arena.
    pub fn read(source: &Source) -> Result<Self, FileError> {
        let file: Self = source.parse(FORMAT_VERSION)?;
        let refuse = |field, cause: &str| Err(source.error_at(source.find_field(field), cause));
        if file.goals.is_empty() {
            return refuse("goals", "a drill needs at least one goal in `goals`");
        }
        if file.goals.iter().any(|goal| goal.conditions().is_empty()) {
            return refuse("steps", "a Sequence needs at least one step");
        }
        let conditions = file.conditions().count();
        if conditions > MAX_CONDITIONS {
            let cause = format!("it has {conditions} conditions, and the most is {MAX_CONDITIONS}");
            return refuse("goals", &cause);
        }
        let players = file.starts().count();
        if players > MAX_PLAYERS {
            let cause = format!("that is {players} players, and a match holds {MAX_PLAYERS}");
            return refuse("opponents", &cause);
        }
        match file.numbers().into_iter().find(|&(_, it, min, max)| !(min..=max).contains(&it)) {
            None => Ok(file),
            Some((field, value, min, max)) => {
                let cause = format!("`{field}` is {value}, but must be from {min} to {max}");
                Err(source.error_at(span_of_number(source, field, value), cause))
            }
        }
    }

    /// The teammates, and then the opponents.
    pub fn extras(&self) -> impl Iterator<Item = &Extra> {
        self.teammates.iter().chain(&self.opponents)
    }

    /// The start of each player under test.
    pub fn own_starts(&self) -> impl Iterator<Item = &Start> {
        std::iter::once(&self.start).chain(&self.partners)
    }

    /// The start of every player.
    pub fn starts(&self) -> impl Iterator<Item = &Start> {
        self.own_starts().chain(self.extras().map(|extra| &extra.start))
    }

    /// Every condition of every goal, at any depth.
    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.goals.iter().flat_map(Goal::conditions).flat_map(Condition::with_parts)
    }

    /// Each number that has a range, as its field, its value and the ends of the range.
    fn numbers(&self) -> Vec<(&'static str, f32, f32, f32)> {
        let mut numbers = vec![
            ("seconds", self.seconds, 1.0, MAX_SECONDS),
            ("seeds", self.seeds as f32, 1.0, MAX_SEEDS as f32),
            ("pass_mark", self.pass_mark, 0.01, 1.0),
        ];
        for start in self.starts() {
            numbers.push(("within_m", start.within_m, 0.0, MAX_METRES));
            numbers.push(("health", start.health, 0.01, 1.0));
            numbers.push(("armour", start.armour, 0.0, 1.0));
        }
        numbers.extend(self.goals.iter().filter_map(|goal| match *goal {
            Goal::Hold { seconds, .. }
            | Goal::Spend { seconds, .. }
            | Goal::Limit { seconds, .. } => Some(("seconds", seconds, 0.0, self.seconds)),
            Goal::Share { fraction, .. } => Some(("fraction", fraction, 0.0, 1.0)),
            _ => None,
        }));
        numbers.extend(self.conditions().filter_map(|condition| match condition {
            Condition::Near { metres, .. } => Some(("metres", *metres, 0.0, MAX_METRES)),
            Condition::AtLeast { measure, value } | Condition::AtMost { measure, value } => {
                Some(match measure {
                    Measure::Health | Measure::Armour | Measure::Accuracy => {
                        ("value", *value, 0.0, 1.0)
                    }
                    _ => ("value", *value, -1e6, 1e6),
                })
            }
            _ => None,
        }));
        numbers
    }
}

/// Where `field` is given `value`. The name alone would not do, since several goals may have it.
fn span_of_number(source: &Source, field: &str, value: f32) -> Option<std::ops::Range<usize>> {
    let text = source.text();
    let gives_value = |span: &std::ops::Range<usize>| {
        let rest = text[span.end..].trim_start().trim_start_matches(':');
        let number = rest.split([',', ')']).next().unwrap_or_default();
        number.trim().parse() == Ok(value)
    };
    let mut named = source.tokens().filter(|span| &text[span.clone()] == field);
    named.find(gives_value).or_else(|| source.find_field(field))
}
