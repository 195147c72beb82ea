//! `ringer leaderboard`

use crate::output::print_json;
use crate::program::Program;
use ringer_game::{Result, print_line};
use ringer_online::leaderboard::Leaderboard;
use ringer_rules::printable;

#[derive(clap::Args)]
pub struct Arguments {
    /// Print the leaderboard as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(program: &Program, Arguments { json }: Arguments) -> Result<()> {
    let board = Leaderboard::read(&program.state()?)?;
    if json {
        return print_json(&board);
    }
    if board.players.is_empty() {
        print_line("No match has been finished yet.");
        return Ok(());
    }
    print_line(&format!("{:<30} matches   wins   kills  deaths", ""));
    for entry in &board.players {
        let name = label(&entry.name, entry.bot);
        print_line(&format!(
            "{name:<30} {:>7} {:>6} {:>7} {:>7}",
            entry.matches, entry.wins, entry.kills, entry.deaths
        ));
    }
    for times in board.times.chunk_by(|a, b| a.track == b.track) {
        print_line(&format!("\nBest times in {}", printable(&times[0].track)));
        for time in times {
            print_line(&format!("{:<30} {:>9}", label(&time.name, time.bot), time.text()));
        }
    }
    Ok(())
}

fn label(name: &str, is_bot: bool) -> String {
    printable(name) + if is_bot { " [bot]" } else { "" }
}
