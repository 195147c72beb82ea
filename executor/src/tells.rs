//! `ringer bot tells`

use crate::options::{Set, seconds};
use crate::output::print_json;
use crate::program::Program;
use ringer_game::programs::Programs;
use ringer_game::replay::Replay;
use ringer_game::simulation::{Input, MatchSettings, Simulation};
use ringer_game::{Error, Result, print_line};
use ringer_lab::tells::{Stretch, StretchCutter, TellReport, stretches_in};
use ringer_rules::MAX_PLAYERS;
use ringer_rules::Tick;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ringer bot tells mine.ron --out tells
  ringer bot tells match.replay --player Rivet
  ringer bot tells mine.ron --against study/replays/*.replay")]
pub struct Arguments {
    /// A bot, which plays a match against its copies, or replays, whose bots are measured together
    #[arg(value_name = "BOT_OR_REPLAY", required = true)]
    subjects: Vec<PathBuf>,
    /// Compare with the people in these replays, in place of the built-in players of Quake III
    #[arg(long, value_name = "REPLAY", num_args = 1..)]
    against: Vec<PathBuf>,
    /// In a replay, measure only the player of this name, who may be a person
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Also write a page of plots and a table to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    trial: Trial,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The bot's match, if no replay is given")]
struct Trial {
    /// What to play [default: the blind mode, in which a judge would meet the bot]
    #[arg(long)]
    mode: Option<String>,
    /// An arena's name, a scene file or a Quake map [default: the mode's own]
    #[arg(long, value_name = "NAME_OR_FILE")]
    arena: Option<PathBuf>,
    /// How many copies of the bot play
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..=MAX_PLAYERS as i64))]
    bots: u32,
    /// The match's length, in game seconds
    #[arg(long, value_name = "S", default_value = "600", value_parser = seconds)]
    seconds: Duration,
    /// Fixes everything that is left to chance, the bots' styles too
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    set: Set,
}

impl Trial {
    fn play(self, program: &Program, bot: PathBuf) -> Result<Vec<Stretch>> {
        let mut settings = MatchSettings::default();
        settings.mode = match &self.mode {
            Some(name) => program.registry.mode_named(name)?,
            None => program.registry.modes().find(|mode| mode.is_blind()).unwrap_or(settings.mode),
        };
        settings.arena = self.arena.unwrap_or_else(|| settings.mode.default_arena().into());
        settings.behaviours = vec![bot];
        settings.overrides = self.set.overrides;
        settings.seed = self.seed;
        settings.time_limit_s = Some(self.seconds.as_secs_f32());
        let mut simulation = Simulation::new(&program.content()?, &settings, Tick::default())?;
        let join = |number| {
            let newcomer = simulation.bot(number as usize);
            simulation.submit(Input::Join(newcomer))
        };
        let bots: Vec<_> = (0..self.bots).filter_map(join).collect();
        let mut cutter = StretchCutter::default();
        Programs::waiting().echoing(true).play_watched(&mut simulation, |simulation| {
            cutter.watch(simulation, bots.iter().copied());
        });
        let mut players = simulation.report().players.into_iter();
        match players.find_map(|player| player.fault) {
            Some(fault) => Err(Error::new(format!("the bot's program failed: {fault}"))),
            None => Ok(cutter.stretches.into_values().flatten().collect()),
        }
    }
}

/// The stretches of the bots in some replays, or of one `player`.
fn recorded(files: &[PathBuf], player: Option<&str>) -> Result<Vec<Stretch>> {
    let (mut stretches, mut names) = (Vec::new(), BTreeSet::new());
    for file in files {
        let replay = Replay::read(file)?;
        names.extend(replay.result().iter().flat_map(|it| &it.players).map(|it| it.name.clone()));
        stretches.extend(stretches_in(&replay, |sample| {
            player.map_or(sample.player.is_bot, |name| sample.player.name == name)
        })?);
    }
    match player.filter(|&name| stretches.is_empty() && !names.contains(name)) {
        Some(name) => Err(Error::new(format!(
            "no player is {name:?}. The names, which in a judging round are aliases, are {:?}",
            Vec::from_iter(names)
        ))),
        None => Ok(stretches),
    }
}

pub fn run(program: &Program, arguments: Arguments) -> Result<()> {
    let Arguments { subjects, against, player, json, out, trial } = arguments;
    let inputs = [&against[..], &subjects].concat();
    if inputs.iter().any(|file| file.extension().is_some_and(|it| it == "jsonl")) {
        return Err(Error::new("a vote file holds no play; give the replays of its rounds"));
    }
    let mut people = Vec::new();
    for file in &against {
        people.extend(stretches_in(&Replay::read(file)?, |sample| !sample.player.is_bot)?);
    }
    let (name, stretches) = match &subjects[..] {
        [bot] if !Replay::is_meant(bot) => {
            if player.is_some() {
                return Err(Error::new("--player picks a player in a replay"));
            }
            let name = bot.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            (name, trial.play(program, bot.clone())?)
        }
        replays => {
            let stretches = recorded(replays, player.as_deref())?;
            (player.unwrap_or("the recorded bots".to_owned()), stretches)
        }
    };
    let report = TellReport::of(&name, &stretches, (!against.is_empty()).then_some(&people))?;
    if let Some(folder) = &out {
        report.write_to(folder, &inputs)?;
    }
    if json {
        return print_json(&report);
    }
    print_line(&report.text());
    if let Some(folder) = out {
        print_line(&format!("The plots are in {}", folder.join("tells.html").display()));
    }
    Ok(())
}
