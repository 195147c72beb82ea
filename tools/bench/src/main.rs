//! `cargo xtask bench`: measures each speed target, and prints it beside its baseline.
//!
//! It runs from the top of the checkout, with the `ringer` that lies beside it. A missed target is
//! a result, not a failure; a row that cannot be measured is one.

mod baseline;
mod client;
mod cpu;
mod crowd;
mod cube;
mod duels;
mod figures;
mod kernel;
mod load;
mod replay;
mod server;
mod site;
mod soak;

use ringer_game::{Error, Result};
use site::Site;
use std::process::ExitCode;

type Row = (&'static str, &'static str, fn(&Site) -> Result<()>);

const ROWS: [Row; 13] = [
    ("cpu", "CPU per game second with 8, 16 and 64 bots (5 minutes)", cpu::per_game_second),
    ("bandwidth", "bytes to one of 16 players (1 minute)", server::bandwidth),
    ("memory", "a server's memory with 16 bots (1 minute)", server::memory),
    ("idle", "a server with nobody on it (half a minute)", server::idle),
    ("load", "ten times the largest arena, with ten times the bots (2 minutes)", load::ten_times),
    ("replay", "the size of replays, and seeks in 30 minutes (3 minutes)", replay::size_and_seeks),
    ("frames", "the low preset beside one cube, in two arenas (3 minutes)", client::frame_rate),
    ("changeover", "stalls while a server changes arena (1 minute)", server::changeover),
    ("horde", "a server with 256 bots (2 minutes)", crowd::of_bots),
    ("crowd", "a server with 64 and with 128 clients (7 minutes)", crowd::of_clients),
    ("duels", "72 hours of duels beside the first release (3 minutes)", duels::beside_the_release),
    ("soak", "a server's memory over 24 simulated hours (5 minutes)", soak::a_day),
    ("client-soak", "a client's memory over 20 minutes", client::memory),
];

fn usage() -> String {
    let rows = ROWS.map(|(name, purpose, _)| format!("  {name:<13}{purpose}")).join("\n");
    // `cargo xtask` measures this row itself, from Python.
    let learning = "  learning     steps of the Python environment beside ViZDoom's (1 minute)";
    format!(
        "Usage: cargo xtask bench [ROW...]\n\nWith no row, all are measured.\n\n{rows}\n{learning}"
    )
}

fn measure(names: &[&str]) -> Result<()> {
    if let Some(name) = names.iter().find(|name| ROWS.iter().all(|row| row.0 != **name)) {
        return Err(Error::new(format!("there is no row {name:?}\n\n{}", usage())));
    }
    let (site, mut failed) = (Site::open()?, Vec::new());
    println!("{}", kernel::machine());
    for (name, _, run) in ROWS.iter().filter(|row| names.is_empty() || names.contains(&row.0)) {
        println!("\n{name}, at a load average of {}", kernel::load_average());
        if let Err(error) = run(&site) {
            eprintln!("error: {error}");
            failed.push(*name);
        }
    }
    match failed.is_empty() {
        true => Ok(()),
        false => Err(Error::new(format!("not fully measured: {}", failed.join(", ")))),
    }
}

fn main() -> ExitCode {
    let arguments: Vec<_> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let outcome = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["help" | "--help" | "-h"] => {
            println!("{}", usage());
            Ok(())
        }
        // These need a process to themselves.
        [cube::ARGUMENT] => cube::show(),
        [soak::ARGUMENT] => soak::play(),
        ref names => measure(names),
    };
    outcome
        .map_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
