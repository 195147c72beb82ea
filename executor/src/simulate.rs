//! `ringer simulate`

use crate::options::{Match, replace, seconds, team_size};
use crate::output::{print_json, print_match};
use crate::program::Program;
use ringer_game::content::Content;
use ringer_game::programs::Programs;
use ringer_game::simulation::{MatchSettings, Simulation};
use ringer_game::{Error, Result, print_line};
use ringer_lab::findings;
use ringer_lab::tournament::{Entered, Entering, Skill, Trust, copies_as_entered, is_zipped};
use ringer_rules::{MAX_PLAYERS, Tick};
use std::path::{Path, PathBuf};
use std::time::Duration;

const DEFAULT_BOTS: u32 = 8;
const DEFAULT_LENGTH: Duration = Duration::from_secs(120);

#[derive(clap::Args)]
#[command(mut_arg("time_limit", |option| {
    option.help("The same as --seconds. Of the two the shorter counts, and 0 is as if left out")
}))]
#[command(mut_arg("score_limit", |option| {
    option.help("The score that ends the match; 0 for no limit [default: 0]")
}))]
#[command(after_help = "\
With neither --bots nor --bot, 8 bots play, or as many as the mode has seats. The default seed is 0.

Examples:
  ringer simulate --bot mine.ron --bot veteran --seed 7
  ringer simulate --mode ctf --bot my-team.ron --bot modes/raider
  ringer simulate --mode teams --bot blue=veteran --bot orange=regular --bot orange=rookie
  ringer simulate --mode teams --seconds 300 --json")]
pub struct Arguments {
    #[command(flatten)]
    game: Match,
    /// The match's time limit, in game seconds [default: 120]
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: Option<Duration>,
    /// The skill of the bots given by path: each bot's `own`, a tournament's `default`, or a file of traits
    #[arg(long, value_name = "FILE", default_value = "own")]
    traits: Skill,
    /// Confine the bots' programs as a tournament does. One from a zip or a --class is, unless trusted
    #[arg(long, conflicts_with = "trust_programs")]
    confine: bool,
    /// The class that bots come from, so that each program gets only its own student's files
    #[arg(long = "class", value_name = "DIR_OR_ZIP")]
    classes: Vec<PathBuf>,
    /// Have each --bot fill a whole team of this many players, as in a tournament
    #[arg(long, value_name = "N", value_parser = team_size(), conflicts_with = "bots")]
    team_size: Option<u32>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Keep the match in this file, for `ringer replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

pub fn run(
    program: &Program,
    Arguments { game, seconds, traits, confine, classes, team_size, json, record }: Arguments,
) -> Result<()> {
    let mut settings = MatchSettings::default();
    replace(
        &mut settings.mode,
        game.mode.as_deref().map(|name| program.registry.mode_named(name)).transpose()?,
    );
    let bots = game.bot_count().or(settings.mode.seats()).unwrap_or(DEFAULT_BOTS) as usize;
    if bots > MAX_PLAYERS {
        return Err(too_many(bots));
    }
    if let Some(seats) = settings.mode.seats().filter(|&seats| bots < seats as usize) {
        let name = settings.mode.name();
        return Err(Error::new(format!(
            "a {name} needs {seats} bots; add a --bot, or raise --bots"
        )));
    }
    settings.arena = game.arena.unwrap_or_else(|| settings.mode.default_arena().into());
    (settings.behaviours, settings.friendly_fire) = (game.bot_files, game.friendly_fire);
    replace(&mut settings.seed, game.seed);
    let length = seconds.into_iter().chain(game.time_limit.filter(|limit| !limit.is_zero())).min();
    settings.time_limit_s = Some(length.unwrap_or(DEFAULT_LENGTH).as_secs_f32());
    settings.score_limit = game
        .score_limit
        .filter(|&limit| limit > 0)
        .map(|limit| limit.try_into().unwrap_or(i32::MAX));

    let content = program.content()?;
    let is_entry =
        confine || !classes.is_empty() || settings.behaviours.iter().any(|it| is_zipped(it));
    let entering = Entering {
        bots: &settings.behaviours,
        classes: &classes,
        skill: &traits,
        trust: Trust::of_option(game.trust_programs),
        seconds: settings.time_limit_s.unwrap_or_default(),
    };
    let entered = is_entry.then(|| Entered::new(&content, entering)).transpose()?;
    let programs = entered.as_ref().map_or_else(Programs::waiting, Entered::programs);
    let mut programs = programs.trusting(game.trust_programs).echoing(true);
    let typed = settings.behaviours.clone();
    if let Some(entered) = &entered {
        settings.behaviours.clone_from(&entered.behaviours);
    } else {
        // A behaviour whose traits were changed is a copy, which does not lie beside its program.
        let copied = |copy: &Path, original: &Path| programs.set_home_of_copy(copy, original);
        settings.behaviours =
            copies_as_entered(&content, || program.state(), &typed, &traits, copied)?;
    }
    settings.overrides = game.set.by_place(&originals(&content, &typed, &settings)?);
    let (report, findings) = loop {
        let mut simulation = Simulation::new(&content, &settings, Tick::default())?;
        crate::arena::print_notes(&content);
        let mut bots = bots.max(simulation.bots_for_teams());
        if bots > MAX_PLAYERS {
            return Err(too_many(bots));
        }
        record.iter().try_for_each(|file| simulation.record_to(file))?;
        if let Some(size) = team_size {
            simulation.fill_sides(size as usize)?;
            bots = 0;
        }
        let report = programs.play_with(&mut simulation, bots)?;
        let is_as_in_a_tournament = is_entry || game.trust_programs;
        if !(is_as_in_a_tournament && programs.forfeit_overruns()) {
            break (report, findings::of_match(&simulation));
        }
    };
    if json {
        return print_json(&report);
    }
    print_match(&report, content.registry())?;
    // Someone who names no bot has no chart to mend.
    if let Some(findings) = findings.filter(|_| !typed.is_empty()) {
        print_line(&format!("\n{findings}"));
    }
    Ok(())
}

fn too_many(bots: usize) -> Error {
    Error::new(format!("that is {bots} bots, and a match holds {MAX_PLAYERS}"))
}

/// For each behaviour of the match, the file that the user knows it by, though a copy may play.
fn originals(
    content: &Content,
    typed: &[PathBuf],
    settings: &MatchSettings,
) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for (typed, played) in typed.iter().zip(&settings.behaviours) {
        let played = Simulation::behaviours_in(content, played, settings.mode)?;
        // The members of a team in a zip have no paths of their own.
        let own = Simulation::behaviours_in(content, typed, settings.mode).ok();
        files.extend(own.filter(|own| own.len() == played.len()).unwrap_or(played));
    }
    Ok(files)
}
