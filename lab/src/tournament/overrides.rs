//! The values that `--set` gives to the parameters of a tournament's entries.

use super::entries::Entry;
use super::quoted;
use ringer_bots::{Chart, Override, Vocabulary};
use ringer_game::bytes::{encode, hash_of, hex};
use ringer_game::{Error, Result};
use ringer_rules::files::Source;
use std::collections::BTreeSet;
use std::path::Path;

/// Changes the entries that `overrides` pick. Each gets a new hash, so its matches are played anew.
pub(super) fn apply(
    overrides: &[Override],
    entries: &mut [Entry],
    vocabulary: &Vocabulary,
) -> Result<()> {
    if let Some(one) = overrides.iter().find(|one| one.place().is_some()) {
        let cause = "a tournament's entries have no places, so name the bot or its file";
        return Err(Error::new(format!("cannot set {one}: {cause}")));
    }
    let is_team = |entry: &&mut Entry| entry.team.is_some();
    let (teams, singles): (Vec<_>, Vec<_>) = entries.iter_mut().partition(is_team);
    let members = teams.into_iter().flat_map(|entry| &mut entry.team).flat_map(|it| &mut it.bots);
    change(overrides, singles.into_iter().chain(members).collect(), vocabulary)?;
    entries.iter_mut().for_each(Entry::hash_members);
    Ok(())
}

fn change(
    overrides: &[Override],
    mut entries: Vec<&mut Entry>,
    vocabulary: &Vocabulary,
) -> Result<()> {
    let bots: Vec<_> =
        entries.iter().map(|it| (Path::new(&it.file), it.chart.behaviour())).collect();
    let assigned = Override::assign(overrides, &bots).map_err(Error::new)?;
    for (entry, values) in entries.iter_mut().zip(assigned).filter(|(_, it)| !it.is_empty()) {
        let source = Source::new(&entry.file, entry.text.as_bytes()).map_err(Error::new)?;
        let source = vocabulary.with_values(&source, &values).map_err(Error::new)?;
        entry.chart = Chart::load(&source, vocabulary).map_err(Error::new)?;
        entry.text = source.text().to_owned();
        entry.hash = hex(&hash_of(&encode(&(&entry.hash, &values)))[..16]);
        entry.behaviour_hash = hash_of(&encode(&(entry.behaviour_hash, &values)));
    }
    Ok(())
}

/// The options with which `simulate` gives the same values to `sides`.
pub(super) fn options<'a>(
    overrides: &[Override],
    sides: impl Iterator<Item = &'a Entry>,
) -> String {
    let names: BTreeSet<_> = overrides.iter().map(|one| &one.name).collect();
    let mut options = String::new();
    for (place, entry) in (1..).zip(sides.flat_map(Entry::bots)) {
        for (name, value) in entry.chart.parameters().iter().filter(|it| names.contains(it.0)) {
            options += &format!(" --set {}", quoted(&format!("{place}:{name}={value}")));
        }
    }
    options
}
