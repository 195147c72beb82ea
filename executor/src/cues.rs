//! The options of `ringer bot trace`, which count in the order in which they were typed.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use ringer_bots::{Chart, Cue};
use ringer_game::{Error, Result};

/// Each option's name, the name of its value, and its help.
const OPTIONS: [[&str; 3]; 5] = [
    ["event", "NAME", "Send an event"],
    ["when", "CONDITION", "Make a condition true, such as EnemyVisible"],
    ["unless", "CONDITION", "Make a condition false"],
    ["measure", "MEASURE=VALUE", "Set a measure or a variable, such as Health=0.2"],
    ["wait", "S", "Let so many seconds pass"],
];

/// The name and the value of each option that was typed.
pub struct Cues(Vec<(&'static str, String)>);

impl Cues {
    /// Reads them in the words of `chart`.
    pub fn read(&self, chart: &Chart) -> Result<Vec<Cue>> {
        let read = |(option, text): &(&str, String)| {
            let refusal = |cause: &str| Error::new(format!("--{option} {text:?}: {cause}"));
            let number =
                |typed: &str| typed.trim().parse().map_err(|_| refusal("expected a number"));
            match *option {
                "event" => Ok(Cue::event(text)),
                "wait" => Cue::wait(number(text)?).map_err(|cause| refusal(&cause)),
                "measure" => {
                    let parts = text.rsplit_once('=');
                    let (word, value) = parts.ok_or_else(|| refusal("expected MEASURE=VALUE"))?;
                    Cue::measure(chart, word, number(value)?).map_err(Error::new)
                }
                _ => Cue::condition(chart, text, *option == "when").map_err(Error::new),
            }
        };
        self.0.iter().map(read).collect()
    }
}

impl Args for Cues {
    fn augment_args(command: Command) -> Command {
        command.args(OPTIONS.map(|[name, value, help]| {
            Arg::new(name).long(name).value_name(value).help(help).action(ArgAction::Append)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Cues {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut typed = Vec::new();
        for [name, ..] in OPTIONS {
            let places = matches.indices_of(name).into_iter().flatten();
            let values = matches.get_many::<String>(name).into_iter().flatten();
            typed.extend(places.zip(values).map(|(place, value)| (place, name, value.clone())));
        }
        typed.sort();
        Ok(Self(typed.into_iter().map(|(_, name, value)| (name, value)).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|cues| *self = cues)
    }
}
