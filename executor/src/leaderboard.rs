//! `ringer leaderboard`

use crate::options::Folders;
use crate::output::print_json;
use ringer_game::leaderboard::Leaderboard;
use ringer_game::{Result, print_line};
use ringer_rules::printable;

#[derive(clap::Args)]
pub struct Arguments {
    /// Print the leaderboard as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(folders: &Folders, Arguments { json }: Arguments) -> Result<()> {
    let board = Leaderboard::read(&folders.state()?)?;
    if json {
        return print_json(&board);
    }
    if board.players.is_empty() {
        print_line("No match has been finished yet.");
        return Ok(());
    }
    print_line(&format!("{:<30} matches   wins   kills  deaths", ""));
    for entry in &board.players {
        let name = printable(&entry.name) + if entry.bot { " [bot]" } else { "" };
        print_line(&format!(
            "{name:<30} {:>7} {:>6} {:>7} {:>7}",
            entry.matches, entry.wins, entry.kills, entry.deaths
        ));
    }
    Ok(())
}
