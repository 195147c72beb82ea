//! Checks the names in a drill against its arena and its mode. A misspelt one would fail every bot.

use super::file::DrillFile;
use super::phrases::{A_TEAMMATE, AN_OPPONENT, THE_BOT};
use super::words::{Condition, Measure, Place};
use ringer_bots::language::{Gear, Words};
use ringer_game::simulation::Simulation;
use ringer_rules::files::{FileError, Source, did_you_mean, equal_but_for_case};

#[derive(Clone, Copy, PartialEq)]
enum Noun {
    Weapon,
    Item,
    Zone,
    Player,
    Count,
}

/// An error that quotes the line on which `text` stands in quotes.
pub(super) fn error_at_text(source: &Source, text: &str, cause: &str) -> FileError {
    let quoted = format!("{text:?}");
    source.error_at(source.tokens().find(|span| source.text()[span.clone()] == quoted), cause)
}

/// Every place that the drill mentions.
pub(super) fn places(file: &DrillFile) -> impl Iterator<Item = &Place> {
    let in_goals = file.conditions().filter_map(|condition| match condition {
        Condition::Near { place, .. }
        | Condition::AtLeast { measure: Measure::Distance { to: place }, .. }
        | Condition::AtMost { measure: Measure::Distance { to: place }, .. } => Some(place),
        _ => None,
    });
    file.starts().flat_map(|start| start.at.iter().chain(&start.facing)).chain(in_goals)
}

fn mentions(file: &DrillFile) -> impl Iterator<Item = (Noun, &String)> {
    let in_places = places(file).filter_map(|place| match place {
        Place::Zone { name } => Some((Noun::Zone, name)),
        Place::Item { name } => Some((Noun::Item, name)),
        Place::Player { name } => Some((Noun::Player, name)),
        Place::Point { .. } | Place::Marker { .. } => None,
    });
    let in_goals = file.conditions().filter_map(|condition| match condition {
        Condition::Holds { weapon } | Condition::Owns { weapon } => Some((Noun::Weapon, weapon)),
        Condition::InZone { name } => Some((Noun::Zone, name)),
        Condition::Of { who, .. } => Some((Noun::Player, who)),
        Condition::AtLeast { measure, .. } | Condition::AtMost { measure, .. } => match measure {
            Measure::Taken { item } => Some((Noun::Item, item)),
            Measure::Count { name } => Some((Noun::Count, name)),
            _ => None,
        },
        _ => None,
    });
    let in_starts = file.starts().flat_map(|start| &start.weapons).map(|name| (Noun::Weapon, name));
    in_starts.chain(in_places).chain(in_goals)
}

fn known(noun: Noun, file: &DrillFile, simulation: &Simulation) -> (&'static str, Vec<String>) {
    let situation = simulation.authority().situation();
    let weapons = situation.arsenal.weapons.iter().map(|weapon| &*weapon.name);
    let (title, names): (_, Vec<&str>) = match noun {
        Noun::Weapon => ("weapon", weapons.collect()),
        Noun::Item => ("item", Gear::NAMES.iter().copied().chain(weapons).collect()),
        Noun::Zone => ("zone", situation.navmesh.zones().iter().map(|it| &*it.name).collect()),
        Noun::Count => {
            ("count", simulation.settings().mode.statistics().iter().map(|it| it.name).collect())
        }
        Noun::Player => {
            let groups = [(A_TEAMMATE, &file.teammates), (AN_OPPONENT, &file.opponents)];
            let groups = groups.into_iter().filter(|(_, it)| !it.is_empty()).map(|(name, _)| name);
            let own = file.extras().map(|extra| &*extra.name).filter(|name| !name.is_empty());
            ("player", own.chain([THE_BOT]).chain(groups).collect())
        }
    };
    (title, names.into_iter().map(str::to_owned).collect())
}

pub(super) fn check(
    file: &DrillFile,
    source: &Source,
    simulation: &Simulation,
) -> Result<(), FileError> {
    for (noun, name) in mentions(file) {
        let (title, names) = known(noun, file, simulation);
        let is_known = match noun {
            // A zone may also be called by its number.
            Noun::Zone => simulation.authority().situation().navmesh.zone(name).is_some(),
            Noun::Count => names.contains(name),
            _ => names.iter().any(|known| equal_but_for_case(known, name)),
        };
        if !is_known {
            let hint = did_you_mean(name, names.iter().map(String::as_str));
            let all = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
            let cause = format!("this match has no {title} {name:?} (it has {all}){hint}");
            return Err(error_at_text(source, name, &cause));
        }
    }
    Ok(())
}
