//! A server's memory over a day of matches, played at full speed.

use crate::figures::{judge_flatness, show};
use crate::kernel::memory_of;
use crate::site::Site;
use ringer_game::content::Content;
use ringer_game::scripts::Phase;
use ringer_game::{Result, StateDir};
use ringer_harness::output_of;
use ringer_net::link::MemoryNetwork;
use ringer_online::KeyPair;
use ringer_online::client::{Autopilot, Client, HeadlessClient, Profile};
use ringer_online::server::{Server, ServerConfig};
use ringer_rules::{PlayerName, TICK, TICK_RATE};
use std::collections::BTreeSet;
use std::time::Instant;

pub const ARGUMENT: &str = "--play-a-day";
const MINUTES: u32 = 24 * 60;
/// Of each hour, in which a new client plays.
const VISIT_MINUTES: u32 = 15;
/// The client is in the same process, and what it held goes back at the next change of arena. So
/// only from this minute of each hour is the memory the server's, with whatever the visit left in it.
const FIRST_READING: u32 = 30;

pub fn a_day(site: &Site) -> Result<()> {
    let lines = output_of(site.again(ARGUMENT).env("RINGER_DATA", &site.data))?;
    println!("  {lines}");
    Ok(())
}

/// The server of `ringer server --bots 16`, on a clock that does not wait.
pub fn play() -> Result<()> {
    ringer_game::never_draw();
    let data = std::env::var_os("RINGER_DATA").unwrap_or_default();
    let content = Content::open(Some(data.as_ref()), ringer_modes::registry())?;
    let (state, mut config) = (StateDir::open(Some(".".as_ref()))?, ServerConfig::default());
    (config.bots, config.seed) = (16, Some(1));
    let (network, mut now) = (MemoryNetwork::default(), Instant::now());
    let mut server = Server::new(&content, &state, config, Box::new(network.link(1)), now)?;
    // An autopilot holds a navmesh, so it must leave with its client.
    let (mut visitor, mut snapshots) = (None::<(HeadlessClient, Autopilot)>, 0);

    let (mut readings, mut arenas) = (Vec::new(), BTreeSet::new());
    let (mut matches, mut kills, mut ticks) = (0, 0, 0);
    for minute in 0..MINUTES {
        if minute % 60 == 0 {
            let mut profile = Profile::default();
            (profile.name, profile.key) =
                (PlayerName::nearest(&format!("P{minute}")), KeyPair::generate().ok());
            let (link, address) =
                (Box::new(network.link(2 + minute as u16)), MemoryNetwork::address(1));
            let client = Client::connect(&content, &state, link, address, &profile, now)?;
            visitor = Some((HeadlessClient::new(client)?, Autopilot::new(1)));
        } else if let Some((mut gone, _)) = visitor.take_if(|_| minute % 60 == VISIT_MINUTES) {
            snapshots += gone.client.statistics().snapshots;
            gone.client.leave(now);
        }
        for _ in 0..60 * TICK_RATE {
            now += TICK;
            if let Some((visitor, autopilot)) = &mut visitor {
                visitor.update(now, |view| autopilot.command(view))?;
                visitor.client.take_cues();
            }
            let was_playing = server.simulation().status().phase == Phase::Playing;
            server.tick(now);
            if was_playing && server.simulation().status().phase == Phase::Results {
                let ended = server.report().latest;
                kills += ended.players.iter().map(|player| player.kills).sum::<u32>();
                (matches, ticks) = (matches + 1, ticks + ended.ticks);
                arenas.insert(ended.arena);
            }
        }
        if minute % 60 >= FIRST_READING {
            readings.push(memory_of(std::process::id())?.private);
        }
    }
    let rate = f64::from(kills) * 60.0 * f64::from(TICK_RATE) / f64::from(ticks);
    show("played", format!("{matches} matches in {arenas:?}; {rate:.0} kills a minute"));
    show("visitors", format!("{} in turn, who took {snapshots} snapshots", MINUTES / 60));
    judge_flatness("private", &readings);
    Ok(())
}
