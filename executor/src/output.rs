//! Reports, on standard output or in a file.

use ringer_game::objects::Registry;
use ringer_game::simulation::{MatchReport, PlayerReport, Statistic};
use ringer_game::{Context, FileKind, OutputFile, Result, print_line};
use ringer_lab::sheet::{Cell, Row, Sheet};
use ringer_rules::{TICK_SECONDS, printable};
use serde::Serialize;
use std::path::PathBuf;

fn json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string_pretty(value).context(|| "cannot write JSON".to_owned())
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    json(value).map(|text| print_line(&text))
}

pub fn print_match(report: &MatchReport, registry: &Registry) -> Result<()> {
    let MatchReport { arena, mode, seed, ticks, state_hash, .. } = report;
    let seconds = *ticks as f32 * TICK_SECONDS;
    print_line(&printable(&format!(
        "{arena}, {mode}, seed {seed}, {seconds:.0} s, state {state_hash}"
    )));
    let statistics = registry.mode_named(mode).map(|mode| mode.statistics()).unwrap_or_default();
    let row = |player| player_row(player, &statistics, &registry.remark(report, player));
    print_line(&report.players.iter().map(row).collect::<Sheet>().text());
    for team in &report.teams {
        print_line(&format!("{}: {}", printable(&team.name), team.score));
    }
    match &report.winner {
        Some(name) => print_line(&format!("Winner: {}", printable(name))),
        None => print_line("No winner."),
    }
    let faults =
        report.players.iter().filter_map(|it| Some(format!("{}: {}", it.name, it.fault.as_ref()?)));
    for fault in faults.chain(report.guard_faults.iter().cloned()) {
        print_line(&printable(&fault));
    }
    Ok(())
}

fn player_row(player: &PlayerReport, statistics: &[Statistic], remark: &str) -> Row {
    let mut row = vec![
        ("", Cell::text(&player.name)),
        ("score", Cell::count(player.score)),
        ("kills", Cell::count(player.kills)),
        ("deaths", Cell::count(player.deaths)),
        ("suicides", Cell::count(player.suicides)),
        ("guards", Cell::count(player.guards_destroyed)),
        ("metres", Cell::number(player.distance_m, 0)),
        ("stuck s", Cell::number(player.stuck_seconds, 0)),
    ];
    row.extend(statistics.iter().map(|it| (it.name, Cell::figure(it.value(player)))));
    row.push(("", Cell::text(remark)));
    row
}

/// A report that is written at the end of a run. Its path is checked at the start, so that a bad
/// path wastes no run.
pub struct ReportFile(Option<OutputFile>);

/// Recognises the report of a server or of a headless client.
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
