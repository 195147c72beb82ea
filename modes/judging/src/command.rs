//! `ringer votes`

use crate::clips::Sitting;
use crate::report::VoteReport;
use ringer_game::{Result, print_line};
use ringer_lab::command::{Command, Folders};
use ringer_online::{Identity, key_of};
use ringer_rules::{PlayerName, printable};
use std::path::PathBuf;

/// Judge clips of people and bots, and report on votes.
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
    /// Show a judge first-person clips of people and bots, and write their verdicts to a vote file.
    #[command(
        after_help = "Example:\n  ringer votes clips study/votes/*.jsonl --name J01 --state-dir sittings"
    )]
    Clips {
        /// Replays, or the vote files of judging sessions, whose replays are then used
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// The judge's name or code
        #[arg(long, value_parser = PlayerName::new)]
        name: PlayerName,
        /// How many clips to show
        #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..=1000))]
        clips: u16,
        /// The length of each
        #[arg(long, value_name = "S", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=300))]
        seconds: u32,
        /// Fixes the deal, so that several judges can see the same clips [default: a new deal]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
    },
}

impl Command for VotesCommand {
    fn run(self, folders: &dyn Folders) -> Result<()> {
        match self {
            Self::Report { files, json, out } => report(&files, json, out, folders),
            Self::Clips { files, name, clips, seconds, seed } => {
                let judge = Identity { key: key_of(&folders.state()?)?.public(), name };
                let seed = seed.unwrap_or_else(|| getrandom::u64().unwrap_or_default());
                sit(&Sitting { files, judge, clips: clips.into(), seconds, seed }, folders)
            }
        }
    }
}

fn report(
    files: &[PathBuf],
    json: bool,
    out: Option<PathBuf>,
    folders: &dyn Folders,
) -> Result<()> {
    let report = VoteReport::of(files, &folders.state()?)?;
    for warning in report.warnings() {
        eprintln!("warning: {}", printable(warning));
    }
    if let Some(folder) = out {
        report.write_to(&folder, files)?;
    }
    print_line(&if json { report.json()? } else { report.text() });
    Ok(())
}

fn sit(sitting: &Sitting, folders: &dyn Folders) -> Result<()> {
    let (screening, file) = sitting.prepare(&folders.state()?)?;
    if screening.clips.len() < sitting.clips {
        eprintln!("warning: these files have enough play for only {} clips", screening.clips.len());
    }
    folders.screen(screening)?;
    print_line(&match file.exists() {
        true => printable(&format!("The verdicts are in {}", file.display())),
        false => "No verdict was given.".to_owned(),
    });
    Ok(())
}
