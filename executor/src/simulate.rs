//! `ringer simulate`

use crate::options::{Folders, Match, replace, seconds};
use crate::output::print_json;
use ringer_game::simulation::{MatchReport, MatchSettings, Simulation, mode_named};
use ringer_game::{Error, Result, print_line};
use ringer_rules::{MAX_PLAYERS, TICK_SECONDS, printable};
use std::time::Duration;

const DEFAULT_BOTS: u32 = 8;
const DEFAULT_LENGTH: Duration = Duration::from_secs(120);

#[derive(clap::Args)]
#[command(after_help = "With neither --bots nor --bot, 8 bots play. The default seed is 0.")]
pub struct Arguments {
    #[command(flatten)]
    game: Match,
    /// The match's time limit, in game seconds [default: 120]
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: Option<Duration>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(folders: &Folders, Arguments { game, seconds, json }: Arguments) -> Result<()> {
    let bots = game.bot_count().unwrap_or(DEFAULT_BOTS) as usize;
    if bots > MAX_PLAYERS {
        return Err(Error::new(format!("that is {bots} bots, and a match holds {MAX_PLAYERS}")));
    }
    let mut settings = MatchSettings::default();
    replace(&mut settings.mode, game.mode.as_deref().map(mode_named).transpose()?);
    settings.arena = game.arena.unwrap_or_else(|| settings.mode.default_arena().into());
    (settings.behaviours, settings.friendly_fire) = (game.bot_files, game.friendly_fire);
    replace(&mut settings.seed, game.seed);
    let length = seconds.into_iter().chain(game.time_limit.filter(|limit| !limit.is_zero())).min();
    settings.time_limit_s = Some(length.unwrap_or(DEFAULT_LENGTH).as_secs_f32());
    settings.score_limit = game
        .score_limit
        .filter(|&limit| limit > 0)
        .map(|limit| limit.try_into().unwrap_or(i32::MAX));

    let report = Simulation::play_out(&folders.content()?, &settings, bots)?;
    if json {
        return print_json(&report);
    }
    print_table(&report);
    Ok(())
}

fn print_table(report: &MatchReport) {
    let MatchReport { arena, mode, seed, ticks, state_hash, .. } = report;
    let (arena, seconds) = (printable(arena), *ticks as f32 * TICK_SECONDS);
    print_line(&format!("{arena}, {mode}, seed {seed}, {seconds:.0} s, state {state_hash}"));
    print_line(&format!("{:<24} score  kills  deaths  suicides  guards  metres  stuck s", ""));
    for p in &report.players {
        let team = p.team.as_deref().unwrap_or_default();
        let line = format!(
            "{:<24} {:>5} {:>6} {:>7} {:>9} {:>7} {:>7.0} {:>8.0}  {team}",
            p.name,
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
    report.teams.iter().for_each(|team| print_line(&format!("{}: {}", team.name, team.score)));
    print_line(
        &report.winner.as_ref().map_or("No winner.".to_owned(), |name| format!("Winner: {name}")),
    );
}
