//! `cargo xtask duels`: plays charts against each other with equal traits, as a tournament does,
//! but on any seeds. It also searches for the best bot that has only one state.

mod mutation;
mod ring;
mod search;

use clap::{Parser, Subcommand};
use ring::Ring;
use ringer_bots::Behaviour;
use ringer_game::content::Content;
use ringer_game::simulation::{Deathmatch, Mode};
use ringer_game::{Result, print_line};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    task: Task,
    /// The behaviour file that the others play against
    #[arg(long, global = true, default_value = "data/bots/veteran.ron")]
    against: PathBuf,
    /// The first seed. A tournament's start at 1, so those are kept for measuring
    #[arg(long, global = true, default_value_t = 10_000)]
    first_seed: u64,
    /// An arena; give it again for more [default: a tournament's]
    #[arg(long = "arena", global = true)]
    arenas: Vec<PathBuf>,
    /// Game seconds in a duel [default: a tournament's]
    #[arg(long, global = true)]
    seconds: Option<u16>,
    /// The data folder
    #[arg(long, global = true)]
    data: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Task {
    /// Prints how each file fares
    Rate {
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// Seeds in each arena. Each is played from both sides
        #[arg(long, default_value_t = 50)]
        seeds: u64,
    },
    /// Breeds bots of one state, and prints the best as a file
    Search {
        /// Bots of one state to start from [default: one that explores and shoots]
        files: Vec<PathBuf>,
        #[arg(long, default_value_t = 12)]
        generations: u32,
        /// New bots in each generation
        #[arg(long, default_value_t = 32)]
        brood: usize,
    },
}

fn run(arguments: Arguments) -> Result<()> {
    let Arguments { task, against, first_seed, mut arenas, seconds, data } = arguments;
    let content = Content::open(data.as_deref(), ringer_modes::registry())?;
    let contest = Deathmatch.contest();
    if arenas.is_empty() {
        let default = [Deathmatch.default_arena()];
        let names = if contest.arenas.is_empty() { &default[..] } else { contest.arenas };
        arenas.extend(names.iter().map(PathBuf::from));
    }
    let seconds = seconds.map_or(contest.seconds, f32::from);
    let ring = Ring::new(content, arenas, seconds, &against)?;
    let read = |files: &[PathBuf]| -> Result<Vec<Behaviour>> {
        files.iter().map(|file| ring.read(file)).collect()
    };
    match task {
        Task::Rate { files, seeds } => {
            let records = ring.play(&read(&files)?, first_seed..first_seed + seeds)?;
            for (file, record) in files.iter().zip(records) {
                print_line(&format!("{}: {record}", file.display()));
            }
            Ok(())
        }
        Task::Search { files, generations, brood } => {
            search::run(&ring, &read(&files)?, first_seed, generations, brood)
        }
    }
}

fn main() -> ExitCode {
    run(Arguments::parse())
        .map_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
