//! A drill's words as parts of sentences, for the reason of a failure.

use super::words::{Condition, Measure, Place};
use crate::statistics::rounded;

/// Whom a condition is about, unless it says otherwise.
pub(super) const THE_BOT: &str = "the bot";
/// The names that stand for all of a drill's `teammates`, and for all of its `opponents`.
pub(super) const A_TEAMMATE: &str = "a teammate";
pub(super) const AN_OPPONENT: &str = "an opponent";

/// How a sentence asserts its condition.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Assertion {
    Was,
    WasNot,
    WasNever,
}

/// A number with no more decimals than a reader needs.
pub(super) fn figure(value: f32) -> f64 {
    rounded(value.into(), 2)
}

impl Place {
    pub fn phrase(&self) -> String {
        match self {
            Self::Point { x, y, z } => format!("the point ({x}, {y}, {z})"),
            Self::Zone { name } => format!("the zone {name}"),
            Self::Item { name } | Self::Marker { label: name } => format!("the {name}"),
            Self::Player { name } => name.clone(),
        }
    }
}

impl Measure {
    /// The measure as the subject of a sentence.
    pub fn phrase(&self, who: &str) -> String {
        match self {
            Self::Health => format!("the health of {who}"),
            Self::Armour => format!("the armour of {who}"),
            Self::Weapons => format!("the number of weapons that {who} had"),
            Self::Kills => format!("the number of kills by {who}"),
            Self::Deaths => format!("the number of deaths of {who}"),
            Self::DamageDealt => format!("the damage that {who} dealt"),
            Self::DamageTaken => format!("the damage that {who} took"),
            Self::Shots => format!("the number of shots by {who}"),
            Self::Accuracy => format!("the accuracy of {who}"),
            Self::Taken { item } if item.eq_ignore_ascii_case("Weapon") => {
                format!("the number of weapons that {who} took")
            }
            Self::Taken { item } => format!("the number of times that {who} took the {item}"),
            Self::ZonesVisited => format!("the number of zones that {who} visited"),
            Self::Distance { to } => format!("the distance from {who} to {}", to.phrase()),
            Self::Score => format!("the score of {who}"),
            Self::RivalScore => format!("the score against {who}"),
            Self::Lead => format!("the lead of {who}"),
            Self::Count { name } => format!("the number of {name} by {who}"),
            Self::HowMany { when } => {
                let whose = if who == THE_BOT { "the bot's players" } else { "those players" };
                let clause = when.clause("it", Assertion::Was);
                format!("the number of {whose} (counted if {clause})")
            }
            Self::Seconds => "the time in seconds".to_owned(),
        }
    }
}

impl Condition {
    /// A clause in the past tense, such as "the bot was never in the zone Yard".
    pub fn clause(&self, who: &str, assertion: Assertion) -> String {
        let was = match assertion {
            Assertion::Was => "was",
            Assertion::WasNot => "was not",
            Assertion::WasNever => "was never",
        };
        let joined = |parts: &[Self], each, word| {
            let clauses: Vec<_> = parts.iter().map(|part| part.clause(who, each)).collect();
            match assertion {
                Assertion::Was => clauses.join(word),
                _ => format!("it {was} so that {}", clauses.join(word)),
            }
        };
        match self {
            Self::Always => format!("the drill {was} running"),
            Self::Alive => format!("{who} {was} alive"),
            Self::Seen => format!("{who} {was} seen by an enemy"),
            Self::Sees => format!("{who} {was} looking at an enemy"),
            Self::HasPower => format!("{who} {was} carrying the power"),
            Self::Holds { weapon } => format!("{who} {was} holding the {weapon}"),
            Self::Owns { weapon } => format!("{who} {was} carrying the {weapon}"),
            Self::InZone { name } => format!("{who} {was} in the zone {name}"),
            Self::Near { place, metres } => {
                format!("{who} {was} within {metres} m of {}", place.phrase())
            }
            Self::AtLeast { measure: Measure::Deaths, value: 1.0 } => format!("{who} {was} killed"),
            Self::AtLeast { measure, value } => {
                format!("{} {was} at least {value}", measure.phrase(who))
            }
            Self::AtMost { measure, value } => {
                format!("{} {was} at most {value}", measure.phrase(who))
            }
            Self::All { of } => joined(of, Assertion::Was, " and "),
            Self::Any { of } => joined(of, Assertion::Was, " or "),
            Self::Not { of } => joined(of, Assertion::WasNot, " and "),
            Self::Of { who, when } => when.clause(who, assertion),
        }
    }
}
