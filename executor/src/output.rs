//! Reports, on standard output or in a file.

use ringer_game::scripts::RaceTime;
use ringer_game::simulation::MatchReport;
use ringer_game::{Context, Result, print_line};
use ringer_rules::{TICK_SECONDS, printable};
use serde::Serialize;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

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
pub struct ReportFile(Option<PathBuf>);

impl ReportFile {
    pub fn check(path: Option<PathBuf>) -> Result<Self> {
        if let Some(path) = &path {
            let existed = path.exists();
            File::options().append(true).create(true).open(path).context(|| cannot_write(path))?;
            if !existed {
                std::fs::remove_file(path).context(|| cannot_write(path))?;
            }
        }
        Ok(Self(path))
    }

    pub fn is_wanted(&self) -> bool {
        self.0.is_some()
    }

    pub fn write(&self, report: &impl Serialize) -> Result<()> {
        let Some(path) = &self.0 else { return Ok(()) };
        let text = json(report)?;
        File::create(path)
            .and_then(|mut file| writeln!(file, "{text}"))
            .context(|| cannot_write(path))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write the report {}", path.display())
}
