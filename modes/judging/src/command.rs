//! `ringer votes`

use crate::report::VoteReport;
use ringer_game::{Result, print_line};
use ringer_lab::command::{Command, Folders};
use ringer_rules::printable;
use std::path::PathBuf;

/// Report on the votes of judging sessions.
#[derive(clap::Parser)]
#[command(name = "votes")]
pub(crate) enum VotesCommand {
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

impl Command for VotesCommand {
    fn run(self, folders: &dyn Folders) -> Result<()> {
        let Self::Report { files, json, out } = self;
        let report = VoteReport::of(&files, &folders.state()?)?;
        for warning in report.warnings() {
            eprintln!("warning: {}", printable(warning));
        }
        if let Some(folder) = out {
            report.write_to(&folder, &files)?;
        }
        print_line(&if json { report.json()? } else { report.text() });
        Ok(())
    }
}
