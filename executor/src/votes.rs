//! `ringer votes`

use crate::output::print_json;
use crate::program::Program;
use ringer_game::{Result, print_line};
use ringer_lab::votes::VoteReport;
use ringer_rules::printable;
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show each player's humanness, each judge's accuracy, and the tells.
    #[command(after_help = "Example:\n  ringer votes report study/votes/*.jsonl --out results")]
    Report {
        /// Vote files, which a judging server writes to `votes` in its state folder
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Print the report as JSON
        #[arg(long)]
        json: bool,
        /// Also write it to this folder as HTML, CSV and JSON
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
}

pub fn run(program: &Program, Command::Report { files, json, out }: Command) -> Result<()> {
    let report = VoteReport::of(&files, &program.state()?)?;
    report.warnings().iter().for_each(|warning| eprintln!("warning: {}", printable(warning)));
    out.iter().try_for_each(|folder| report.write_to(folder, &files))?;
    if json {
        return print_json(&report);
    }
    print_line(&report.text());
    Ok(())
}
