//! Reports, on standard output or in a file.

use ringer_game::scripts::RaceTime;
use ringer_game::simulation::MatchReport;
use ringer_game::{Context, FileKind, OutputFile, Result, print_line};
use ringer_rules::{TICK_SECONDS, printable};
use serde::Serialize;
use std::path::PathBuf;

fn json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string_pretty(value).context(|| "cannot write JSON".to_owned())
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    json(value).map(|text| print_line(&text))
}

pub fn print_match(report: &MatchReport) -> Result<()> {
    let MatchReport { arena, mode, seed, ticks, state_hash, .. } = report;
    let seconds = *ticks as f32 * TICK_SECONDS;
    print_line(&printable(&format!(
        "{arena}, {mode}, seed {seed}, {seconds:.0} s, state {state_hash}"
    )));
    print_line(&format!("{:<24} score  kills  deaths  suicides  guards  metres  stuck s", ""));
    for p in &report.players {
        let finish = p.finish_seconds.map(|seconds| match seconds {
            Some(seconds) => format!("finished in {}", RaceTime::of_seconds(seconds)),
            None => "did not finish".to_owned(),
        });
        let remark = printable(&finish.or(p.team.clone()).unwrap_or_default());
        let line = format!(
            "{:<24} {:>5} {:>6} {:>7} {:>9} {:>7} {:>7.0} {:>8.0}  {remark}",
            printable(&p.name),
            p.score,
            p.kills,
            p.deaths,
            p.suicides,
            p.guards_destroyed,
            p.distance_m,
            p.stuck_seconds
        );
        print_line(line.trim_end());
    }
    report
        .teams
        .iter()
        .for_each(|team| print_line(&format!("{}: {}", printable(&team.name), team.score)));
    print_line(
        &report
            .winner
            .as_ref()
            .map_or("No winner.".to_owned(), |name| format!("Winner: {}", printable(name))),
    );
    Ok(())
}

/// A file to be written at the end of a run, checked at its start so that no run is wasted.
pub struct ReportFile(Option<OutputFile>);

/// A server's or a headless client's.
const REPORT: FileKind = FileKind::new("report", |text| {
    let has = |field| text.contains(&format!("\"{field}\":"));
    text.starts_with('{') && (has("state_hash") || has("snapshots"))
});

impl ReportFile {
    pub fn claim(path: Option<PathBuf>, inputs: &[PathBuf]) -> Result<Self> {
        path.map(|path| OutputFile::claim(&path, REPORT, inputs)).transpose().map(Self)
    }

    pub fn is_wanted(&self) -> bool {
        self.0.is_some()
    }

    pub fn write(&self, report: &impl Serialize) -> Result<()> {
        let Some(output) = &self.0 else { return Ok(()) };
        output.write((json(report)? + "\n").as_bytes())
    }
}
