//! The skill that entries play with, so that their charts decide a tournament.

use ringer_bots::language::{FORMAT_VERSION, Traits};
use ringer_bots::{Behaviour, Chart, Vocabulary};
use ringer_game::content::read_source;
use ringer_game::{Context, Error, Result};
use ringer_rules::files::{Source, out_of_range};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Where the skill traits of the bots that are given by path come from. A bot that is given by
/// name keeps its own, and every bot keeps its temperament and whether it learns.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Skill {
    /// The traits of a behaviour that sets none.
    #[default]
    Default,
    /// A file of traits, or a behaviour whose traits are taken.
    File(PathBuf),
    /// Each bot keeps the traits in its own file.
    Own,
}

/// Reads the value of `--traits`.
impl From<OsString> for Skill {
    fn from(typed: OsString) -> Self {
        match typed.to_str() {
            Some("default") => Self::Default,
            Some("own") => Self::Own,
            _ => Self::File(typed.into()),
        }
    }
}

impl Skill {
    /// The value to give to `simulate --traits`, or `None` if each bot keeps its own.
    pub(super) fn typed(&self) -> Option<String> {
        match self {
            Self::Default => Some("default".to_owned()),
            Self::File(file) => Some(file.display().to_string()),
            Self::Own => None,
        }
    }

    /// The traits that all bots share, within the caps, or `None` if each keeps its own.
    pub(crate) fn shared(&self, vocabulary: &Vocabulary) -> Result<Option<Traits>> {
        match self {
            Self::Default => Ok(Some(Traits::default())),
            Self::File(file) => Ok(Some(read_traits(file, vocabulary)?.capped())),
            Self::Own => Ok(None),
        }
    }
}

fn read_traits(file: &Path, vocabulary: &Vocabulary) -> Result<Traits> {
    let source =
        read_source(file).context(|| "--traits takes `default`, `own` or a file".to_owned())?;
    let is_behaviour = ["traits", "states"].iter().any(|field| source.find_field(field).is_some());
    let traits = match is_behaviour {
        true => vocabulary.read(&source).map(|behaviour| behaviour.traits),
        false => source.parse(FORMAT_VERSION),
    };
    let traits = traits.map_err(Error::new)?;
    match out_of_range(&traits).first() {
        Some(fault) => Err(Error::new(source.error_at(source.find_field(&fault.field), fault))),
        None => Ok(traits),
    }
}

/// Rewrites a behaviour to play with `skill`. Errors refer to the file as its author wrote it.
pub(crate) fn with_skill(
    source: Source,
    skill: Option<Traits>,
    vocabulary: &Vocabulary,
) -> Result<(Source, Chart)> {
    let chart = Chart::load(&source, vocabulary).map_err(Error::new)?;
    let own = chart.behaviour().traits;
    let Some(traits) = skill.map(|skill| own.with_skill_of(skill)).filter(|&traits| traits != own)
    else {
        return Ok((source, chart));
    };
    let behaviour = Behaviour { traits, ..vocabulary.read_draft(&source).map_err(Error::new)? };
    let source = vocabulary.rewrite(&source, &behaviour).map_err(Error::new)?;
    let chart = Chart::load(&source, vocabulary).map_err(Error::new)?;
    Ok((source, chart))
}
