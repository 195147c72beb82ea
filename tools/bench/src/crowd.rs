//! A dedicated server that is full, in real time.

use crate::figures::{judge, median, number, show};
use crate::kernel::memory_of;
use crate::server::{MINUTE, show_kills, watch};
use crate::site::{Served, Site};
use ringer_game::{Error, Result};
use ringer_harness::{PATIENCE, Process, output_of};
use ringer_online::server::MAX_PEOPLE;
use ringer_rules::{MAX_PLAYERS, TICK};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// Of a core. A headless client takes less than this, except while it loads.
const PLAYING_PERCENT: f64 = 25.0;

fn give_lowest_priority(process: &Process) -> Result<()> {
    // Linux keeps a priority for each thread.
    let script = format!("renice 19 -p $(ls /proc/{}/task)", process.id());
    output_of(Command::new("sh").args(["-c", &script])).map(drop)
}

/// Waits until the server lists `name` with a score, and that client has built the other players.
fn wait_until_playing(server: &mut Process, client: &Process, name: &str) -> Result<()> {
    server.line_after("connected from")?;
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        server.type_line("status")?;
        let is_seated = server.line_after(&format!(" {name} "))?.contains("score");
        let (percent, _) = watch(client, Duration::from_millis(300))?;
        if is_seated && percent < PLAYING_PERCENT {
            return Ok(());
        }
    }
    Err(Error::new(format!("client {name} never came to rest")))
}

/// Watches a server's match for two minutes, and then stops it.
fn judge_pace(server: Served, clients: &mut [Process], is_p99_judged: bool) -> Result<()> {
    server.process.line_after("match 1 began")?;
    let (percent, _) = watch(&server.process, 2 * MINUTE)?;
    let megabytes = memory_of(server.process.id())?.now;

    // A client that was dropped on the way fails here.
    clients.iter_mut().try_for_each(Process::check_running)?;
    let report = server.stop()?;
    let pace = |name: &str| number(&report, &format!("/pace/{name}"));
    let (skipped, late, run) = (pace("ticks_skipped")?, pace("ticks_late")?, pace("ticks_run")?);
    judge("ticks skipped", format!("{skipped} of {run}, and {late} late"), "none", skipped == 0.0);
    let (middle, p99, longest) = (pace("median_ms")?, pace("p99_ms")?, pace("longest_ms")?);
    let lengths = format!("median {middle:.2} ms, p99 {p99:.2} ms, longest {longest:.1} ms");
    if is_p99_judged {
        let is_met = p99 < TICK.as_secs_f64() * 1e3 / 2.0;
        judge("a tick, joining included", lengths, "p99 under half a tick", is_met);
    } else {
        show("a tick, joining included", lengths);
    }
    show("the server", format!("{percent:.1}% of a core, {megabytes:.0} MB"));
    let players = report["players"].as_array().into_iter().flatten();
    let metres = players.map(|player| number(player, "/distance_m"));
    show("the median player ran", format!("{:.0} m", median(metres.collect::<Result<Vec<_>>>()?)));
    show_kills(&report)
}

pub fn of_bots(site: &Site) -> Result<()> {
    judge_pace(site.serve(&format!("--bots {MAX_PLAYERS} --time-limit 0"))?, &mut [], true)
}

pub fn of_clients(site: &Site) -> Result<()> {
    for count in [MAX_PEOPLE / 2, MAX_PEOPLE] {
        show("clients", count.to_string());
        // The match begins with the last of them, so its kills are those of the full server.
        let mut server = site.serve(&format!("--min-players {count} --time-limit 0"))?;
        let mut clients = Vec::new();
        for index in 0..count {
            let name = format!("P{index}");
            let join = format!("join {} --headless --name {name}", server.address);
            // They are silenced, since each complains when the server stops.
            let client = Process::start(site.ringer(&join).stderr(Stdio::null()))?;
            // On real hosts they would not compete with the server for its cores. But each loads the
            // arena first, since among so many at the lowest priority that would take minutes.
            wait_until_playing(&mut server.process, &client, &name)?;
            give_lowest_priority(&client)?;
            clients.push(client);
        }
        judge_pace(server, &mut clients, count < MAX_PEOPLE)?;
    }
    Ok(())
}
