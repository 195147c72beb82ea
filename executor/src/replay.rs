//! `ringer replay`

use crate::options::Folders;
use crate::output::{print_json, print_match};
use ringer_game::lab::replay::Replay;
use ringer_game::server::ServerConfig;
use ringer_game::window::{self, Launch, Start};
use ringer_game::{Result, print_line};
use std::net::Ipv4Addr;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "\
With none of --verify, --json and --traces, it is shown in a window.

Examples:
  ringer simulate --bot mine.ron --bot veteran --record duel.replay
  ringer replay duel.replay
  ringer replay duel.replay --traces duel.csv")]
pub struct Arguments {
    /// A recorded match
    file: PathBuf,
    /// Play it with no window, and fail at the first tick that differs from the recording
    #[arg(long)]
    verify: bool,
    /// Print its result as JSON
    #[arg(long)]
    json: bool,
    /// Write what each player did in each tick to this CSV file
    #[arg(long, value_name = "FILE")]
    traces: Option<PathBuf>,
    /// Where its arena is, if that has moved
    #[arg(long, value_name = "NAME_OR_FILE")]
    arena: Option<PathBuf>,
}

impl Arguments {
    pub fn has_window(&self) -> bool {
        !self.verify && !self.json && self.traces.is_none()
    }
}

pub fn run(
    folders: &Folders,
    Arguments { file, verify, json, traces, arena }: Arguments,
) -> Result<()> {
    let must_play = verify || traces.is_some();
    let (content, state, mut replay) = (folders.content()?, folders.state()?, Replay::read(&file)?);
    arena.into_iter().for_each(|arena| replay.set_arena(arena));
    let print = |report: &_| if json { print_json(report) } else { print_match(report) };
    match (replay.result(), replay.check_playable(&content, &state)) {
        (None, Err(error)) => return Err(error),
        (None, Ok(())) => eprintln!("warning: the recording is cut short, and plays up to the cut"),
        (Some(result), Err(error)) if must_play => return print(result).and(Err(error)),
        (Some(result), Err(error)) => {
            eprintln!("warning: {error}; this is its recorded result");
            return print(result);
        }
        (Some(result), Ok(())) if json && !must_play => return print(result),
        (Some(_), Ok(())) => {}
    }
    if let Some(traces) = traces {
        replay.write_traces(&content, &state, &traces)?;
    }
    if verify || json {
        print(&replay.verify(&content, &state)?)?;
        (!json).then(|| print_line("It plays exactly as it was recorded."));
    } else if !must_play {
        let mut config = ServerConfig::default();
        (config.replay, config.bind, config.port) =
            (Some(replay.into()), Some(Ipv4Addr::LOCALHOST.into()), 0);
        let mut launch = Launch::new(Start::Host(config));
        launch.host_spectates = true;
        window::run(content, state, launch)?;
    }
    Ok(())
}
