//! `ringer arena`

use crate::options::Folders;
use crate::output::print_json;
use ringer_game::content::Kind;
use ringer_game::simulation::modes;
use ringer_game::{Result, print_line};
use ringer_rules::printable;
use serde::Serialize;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the arenas in the data folder.
    List {
        /// Print the list as JSON
        #[arg(long)]
        json: bool,
    },
}

#[derive(Serialize)]
struct Listed {
    name: String,
    modes: Vec<&'static str>,
}

pub fn run(folders: &Folders, Command::List { json }: Command) -> Result<()> {
    let names = folders.content()?.names(Kind::ARENA).into_iter();
    let arenas: Vec<_> = names
        .map(|name| Listed { name, modes: modes().iter().map(|mode| mode.name()).collect() })
        .collect();
    if json {
        return print_json(&arenas);
    }
    arenas.iter().for_each(|arena| {
        print_line(&format!("{:<24} {}", printable(&arena.name), arena.modes.join(", ")))
    });
    Ok(())
}
