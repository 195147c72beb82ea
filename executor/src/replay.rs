//! `ringer replay`

use crate::output::{print_json, print_match};
use crate::program::Program;
use ringer_game::replay::Replay;
use ringer_game::simulation::MatchReport;
use ringer_game::{Error, Result, print_line};
use ringer_rules::printable;
use ringer_view::{Launch, Start};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(
    subcommand_negates_reqs = true,
    disable_help_subcommand = true,
    after_help = "\
With none of --verify, --json and --traces, it is shown in a window.

Examples:
  ringer simulate --bot mine.ron --bot veteran --record match.replay
  ringer replay match.replay
  ringer replay match.replay --traces match.csv"
)]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// A recorded match
    #[arg(required = true)]
    file: Option<PathBuf>,
    /// Run the match again with no window, and fail at the first tick that differs from the recording
    #[arg(long)]
    verify: bool,
    /// Print its result as JSON
    #[arg(long)]
    json: bool,
    /// Write what each player did in each tick to this CSV file
    #[arg(long, value_name = "FILE")]
    traces: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Tell which replays have format 1, and how to convert them.
    Upgrade {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
}

#[derive(serde::Serialize)]
struct Printed<'a> {
    #[serde(flatten)]
    report: &'a MatchReport,
    /// Its `winner` is then only who was leading.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    cut_short: bool,
}

impl Arguments {
    pub fn has_window(&self) -> bool {
        self.command.is_none() && !self.verify && !self.json && self.traces.is_none()
    }
}

pub fn run(program: &Program, arguments: Arguments) -> Result<()> {
    let has_window = arguments.has_window();
    let Arguments { command, file, verify, json, traces } = arguments;
    if let Some(Command::Upgrade { files }) = command {
        return upgrade(&files);
    }
    let replay = Replay::read(&file.unwrap_or_default())?;
    let cut_short = replay.result().is_none();
    let print = |report: &_| match json {
        true => print_json(&Printed { report, cut_short }),
        false => print_match(report, &program.registry),
    };
    match (replay.result(), replay.check_format()) {
        (None, Err(error)) => return Err(error),
        (None, Ok(())) => eprintln!("warning: the recording is cut short, and plays up to the cut"),
        (Some(result), Err(error)) if verify || traces.is_some() => {
            return print(result).and(Err(error));
        }
        (Some(result), Err(error)) => {
            eprintln!("warning: {error}. Until then it gives only its result");
            return print(result);
        }
        (Some(_), Ok(())) => {}
    }
    if let Some(traces) = traces {
        ringer_lab::traces::write_traces(&replay, &traces)?;
    }
    let (content, state) = (program.content()?, program.state()?);
    if verify {
        print(&replay.verify(&content, &state)?)?;
        if !json {
            print_line("It plays exactly as it was recorded.");
        }
    } else if json {
        print(&replay.report(&content, &state)?)?;
    } else if has_window {
        program.open_window(Launch::new(Start::Replay(Box::new(replay))))?;
    }
    Ok(())
}

/// Converting takes the rules of the last release to write format 1, which this program lacks.
fn upgrade(files: &[PathBuf]) -> Result<()> {
    let mut faults = Vec::new();
    for file in files {
        match Replay::read(file).and_then(|replay| replay.check_format()) {
            Ok(()) => print_line(&printable(&format!("{} needs no upgrade", file.display()))),
            Err(error) => faults.push(error.to_string()),
        }
    }
    if faults.is_empty() { Ok(()) } else { Err(Error::new(faults.join("\n"))) }
}
