//! `ringer leaderboard`

use crate::output::print_json;
use crate::program::Program;
use ringer_game::{Result, print_line};
use ringer_lab::sheet::{Cell, Sheet};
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
    let label = board.labeller();
    let totals = board.players.iter().map(|entry| {
        vec![
            ("", cell(&label(&entry.name, &entry.key), entry.bot)),
            ("matches", Cell::count(entry.matches)),
            ("wins", Cell::count(entry.wins)),
            ("kills", Cell::count(entry.kills)),
            ("deaths", Cell::count(entry.deaths)),
        ]
    });
    print_line(&totals.collect::<Sheet>().text());
    for times in board.times.chunk_by(|a, b| a.track == b.track) {
        print_line(&format!("\nBest times in {}", printable(&times[0].track)));
        let rows = times.iter().map(|time| {
            vec![
                ("", cell(&label(&time.name, &time.key), time.bot)),
                ("time", Cell::formatted(time.text())),
            ]
        });
        print_line(&rows.collect::<Sheet>().text());
    }
    Ok(())
}

fn cell(name: &str, is_bot: bool) -> Cell {
    Cell::text(&format!("{name}{}", if is_bot { " [bot]" } else { "" }))
}
