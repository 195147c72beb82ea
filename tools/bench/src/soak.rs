//! A server's memory over a day of matches, played at full speed.

use crate::figures::{judge_flatness, show};
use crate::process::{memory_of, output_of};
use crate::site::Site;
use ringer_game::content::Content;
use ringer_game::objects::Registry;
use ringer_game::server::{Server, ServerConfig};
use ringer_game::{Result, StateDir};
use ringer_net::link::MemoryNetwork;
use ringer_rules::{TICK, TICK_RATE};
use std::collections::BTreeSet;
use std::time::Instant;

pub const ARGUMENT: &str = "--play-a-day";
const MINUTES: u32 = 24 * 60;

pub fn a_day(site: &Site) -> Result<()> {
    let lines = output_of(site.again(ARGUMENT).env("RINGER_DATA", &site.data))?;
    println!("  {lines}");
    Ok(())
}

/// The server of `ringer server --bots 16`, on a clock that does not wait.
pub fn play() -> Result<()> {
    ringer_game::never_draw();
    let data = std::env::var_os("RINGER_DATA").unwrap_or_default();
    let content = Content::open(Some(data.as_ref()), Registry::standard())?;
    let (state, mut config) = (StateDir::open(Some(".".as_ref()))?, ServerConfig::default());
    (config.bots, config.seed) = (16, Some(1));
    let (link, mut now) = (Box::new(MemoryNetwork::default().link(1)), Instant::now());
    let mut server = Server::new(&content, &state, config, link, now)?;

    let (mut readings, mut arenas) = (Vec::new(), BTreeSet::new());
    let (mut matches, mut kills, mut ticks) = (0, 0, 0);
    for _ in 0..MINUTES {
        for _ in 0..60 * TICK_RATE {
            now += TICK;
            server.tick(now);
            if server.take_log().iter().any(|line| line.contains(" ended: ")) {
                let ended = server.report().latest;
                kills += ended.players.iter().map(|player| player.kills).sum::<u32>();
                (matches, ticks) = (matches + 1, ticks + ended.ticks);
                arenas.insert(ended.arena);
            }
        }
        readings.push(memory_of(std::process::id())?.private);
    }
    let rate = f64::from(kills) * 60.0 * f64::from(TICK_RATE) / f64::from(ticks);
    show("played", format!("{matches} matches in {arenas:?}; {rate:.0} kills a minute"));
    judge_flatness("private", &readings);
    Ok(())
}
