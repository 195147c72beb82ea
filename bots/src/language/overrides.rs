//! A value that the user gives a parameter for one run, as `--set` does.

use super::{Behaviour, NamedParameter, Values};
use ringer_rules::files::{caseless_name, did_you_mean, normal_name};
use ringer_rules::printable;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::path::Path;
use std::str::FromStr;

/// A value for a parameter, written `NAME=VALUE` or `BOT:NAME=VALUE`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Override {
    /// A bot's place among those given, counted from 1, or its name, or its file's name. Without
    /// this, the value is for every bot that declares the parameter.
    pub bot: Option<String>,
    /// The parameter's name.
    pub name: String,
    /// Its value.
    pub value: f32,
}

impl Override {
    /// The values that `overrides` give to each of `bots`. A bot is given as its file and what that
    /// file says.
    ///
    /// Fails if an override fits no bot, or is outside a range. One that names a bot wins over one
    /// that does not, and otherwise the last wins.
    pub fn assign(overrides: &[Self], bots: &[(&Path, &Behaviour)]) -> Result<Vec<Values>, String> {
        let mut values = vec![Values::new(); bots.len()];
        let (specific, general): (Vec<_>, Vec<_>) =
            overrides.iter().partition(|it| it.bot.is_some());
        for one in general.into_iter().chain(specific) {
            let places = one.places_among(bots);
            for place in places.map_err(|cause| printable(&format!("cannot set {one}: {cause}")))? {
                values[place].insert(one.name.clone(), one.value);
            }
        }
        Ok(values)
    }

    /// Whether it picks its bot by the name of this file, with or without the folder and the extension.
    pub fn names_file(&self, file: &Path) -> bool {
        let Some(typed) = self.bot.as_deref().filter(|_| self.place().is_none()) else {
            return false;
        };
        file.ends_with(typed) || caseless_name(typed) == caseless_name(&stem_of(file))
    }

    /// The place of its bot, counted from 1, if it picks the bot by that.
    pub fn place(&self) -> Option<usize> {
        self.bot.as_ref()?.parse().ok()
    }

    fn places_among(&self, bots: &[(&Path, &Behaviour)]) -> Result<Vec<usize>, String> {
        let is_picked = |&place: &usize| match (&self.bot, self.place()) {
            (None, _) => true,
            (_, Some(number)) => number == place + 1,
            (Some(typed), _) => {
                let (file, behaviour) = bots[place];
                self.names_file(file) || caseless_name(typed) == caseless_name(&behaviour.name)
            }
        };
        let picked: Vec<usize> = (0..bots.len()).filter(is_picked).collect();
        if picked.is_empty() {
            let stems: Vec<_> = bots.iter().map(|(file, _)| stem_of(file)).collect();
            let hint = did_you_mean(
                self.bot.as_deref().unwrap_or_default(),
                stems.iter().map(String::as_str),
            );
            return Err(format!("no such bot is given{hint}"));
        }
        let mut places = Vec::new();
        for &place in &picked {
            let (file, behaviour) = bots[place];
            if let Some(parameter) = behaviour.parameter(&self.name) {
                parameter
                    .admit(self.value)
                    .map_err(|cause| format!("in {}, {cause}", stem_of(file)))?;
                places.push(place);
            }
        }
        if places.is_empty() {
            let declared = picked.iter().flat_map(|&place| &bots[place].1.parameters);
            let hint = did_you_mean(&self.name, declared.map(|it| it.name.as_str()));
            let who = if picked.len() == 1 { "the bot declares no" } else { "no bot declares a" };
            return Err(format!("{who} parameter named `{}`{hint}", self.name));
        }
        Ok(places)
    }
}

fn stem_of(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

impl FromStr for Override {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let form = "expected NAME=VALUE or BOT:NAME=VALUE, such as near=6.5";
        let (target, value) = typed.rsplit_once('=').ok_or(form)?;
        let (bot, name) = target.rsplit_once(':').map_or((None, target), |it| (Some(it.0), it.1));
        let name = normal_name(name.trim().trim_start_matches('$'));
        if !NamedParameter::is_fit_name(&name) {
            return Err(form.to_owned());
        }
        let value = value.trim().parse().ok().filter(|value: &f32| value.is_finite());
        let value = value.ok_or("the value must be a number, such as 6.5")?;
        Ok(Self { bot: bot.map(|bot| bot.trim().to_owned()), name, value })
    }
}

impl fmt::Display for Override {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(bot) = &self.bot {
            write!(f, "{bot}:")?;
        }
        write!(f, "{}={}", self.name, self.value)
    }
}

impl TryFrom<String> for Override {
    type Error = String;

    fn try_from(typed: String) -> Result<Self, String> {
        typed.parse()
    }
}

impl From<Override> for String {
    fn from(one: Override) -> Self {
        one.to_string()
    }
}
