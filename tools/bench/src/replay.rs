//! How large a replay is, and how long a seek in it takes.

use crate::figures::{judge, number, parse, show};
use crate::site::Site;
use ringer_game::content::Content;
use ringer_game::replay::Replay;
use ringer_game::{Context, Result, StateDir};
use ringer_harness::output_of;
use ringer_online::client::Viewer;
use ringer_rules::TICK_RATE;
use std::time::Instant;

const SEEKS: u32 = 101;

/// Records a match, and gives its minutes and the bytes of its file.
fn record(site: &Site, mode: &str, bots: u32, seconds: f64) -> Result<(f64, f64)> {
    let options = format!("--mode {mode} --bots {bots} --seconds {seconds} --seed 1 --json");
    let report = output_of(&mut site.ringer(&format!("simulate {options} --record a.replay")))?;
    let file = site.scratch.join("a.replay").metadata().context(|| "no replay".to_owned())?;
    Ok((number(&parse(&report)?, "/ticks")? / f64::from(60 * TICK_RATE), file.len() as f64))
}

/// A replay of one tick is nearly all arena, so it is taken off.
fn judge_size(site: &Site, mode: &str, bots: u32, seconds: f64) -> Result<()> {
    let (_, arena) = record(site, mode, bots, 0.02)?;
    let (minutes, bytes) = record(site, mode, bots, seconds)?;
    let size = (bytes - arena) / 1000.0 / minutes / f64::from(bots);
    let result = format!("{size:.1} KB a player-minute, and {:.1} MB of arena", arena / 1e6);
    judge(&format!("{mode}, {bots} bots"), result, "at most 40", size <= 40.0);
    Ok(())
}

pub fn size_and_seeks(site: &Site) -> Result<()> {
    let content = Content::open(Some(&site.data), ringer_modes::registry())?;
    for mode in content.registry().modes() {
        judge_size(site, mode.name(), 2, 120.0)?;
        // The guards are recorded however few play, so one player alone is the worst case.
        if mode.is_cooperative() {
            judge_size(site, mode.name(), 1, 120.0)?;
        }
    }
    let state = StateDir::open(Some(&site.scratch))?;
    for bots in [8, 64] {
        judge_size(site, "deathmatch", bots, 1800.0)?;
        let replay = Replay::read(&site.scratch.join("a.replay"))?;
        let mut viewer = Viewer::open(&replay, &content, &state)?;
        let seek = |number: u32| {
            // Steps of 37 parts in 101 go both ways, and land anywhere between two keyframes.
            let (position, start) =
                (viewer.length() / SEEKS * (number * 37 % SEEKS), Instant::now());
            drop(viewer.seek(position));
            start.elapsed().as_secs_f64()
        };
        let longest = (0..SEEKS).map(seek).fold(0.0, f64::max);
        let result = format!("{:.0} ms", longest * 1000.0);
        judge(&format!("longest of {SEEKS} seeks"), result, "under 500", longest < 0.5);
        let start = Instant::now();
        output_of(&mut site.ringer(&format!("simulate --bots {bots} --seconds 1800 --seed 1")))?;
        let ratio = longest / start.elapsed().as_secs_f64();
        show("against running the match", format!("{ratio:.4}"));
    }
    Ok(())
}
