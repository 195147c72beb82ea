//! A dedicated server in real time.

use crate::baseline::Baseline;
use crate::figures::{judge, kills_per_minute, median, number, parse, show};
use crate::kernel::{memory_of, running_of};
use crate::site::Site;
use ringer_game::{Error, Result};
use ringer_harness::{PATIENCE, Process, output_of};
use ringer_rules::MAX_PLAYERS;
use serde_json::Value;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

const MINUTE: Duration = Duration::from_secs(60);
/// Of a core. A headless client takes less than this, except while it loads.
const PLAYING_PERCENT: f64 = 25.0;

pub fn show_kills(report: &Value) -> Result<()> {
    show("kills a minute", format!("{:.0}", kills_per_minute(report)?));
    Ok(())
}

/// What a process uses over `length`: percent of a core, and wakings a second.
fn watch(process: &Process, length: Duration) -> Result<(f64, f64)> {
    let (before, start) = (running_of(process.id())?, Instant::now());
    sleep(length);
    let (after, seconds) = (running_of(process.id())?, start.elapsed().as_secs_f64());
    Ok(((after.ms - before.ms) / seconds / 10.0, (after.wakings - before.wakings) / seconds))
}

pub fn bandwidth(site: &Site) -> Result<()> {
    let server = site.serve("--bots 15")?;
    server.process.line_after("match 1 began")?;
    let seconds = MINUTE.as_secs_f64();
    let join = format!("join {} --headless --seconds {seconds}", server.address);
    let client = parse(&output_of(&mut site.ringer(&join))?)?;
    let (bytes, snapshots) = (number(&client, "/bytes_received")?, number(&client, "/snapshots")?);
    let (rate, snapshots) = (bytes / seconds, snapshots / seconds);
    let result = format!("{rate:.0} B/s in {snapshots:.1} snapshots");
    judge("UDP payload to one of 16", result, "at most 8,000", rate <= 8000.0);
    show_kills(&server.stop()?)
}

pub fn memory(site: &Site) -> Result<()> {
    site.drop_from_cache()?;
    let server = site.serve("--bots 16")?;
    sleep(MINUTE);
    let ours = memory_of(server.process.id())?;
    show("Ringer at its peak", format!("{:.1} MB", ours.peak));
    show("Ringer in play", format!("{:.1} MB, of which {:.1} private", ours.now, ours.private));
    show_kills(&server.stop()?)?;
    let Baseline { peak_mb, kills_per_minute, .. } = Baseline::measure(16)?;
    show("OpenArena at its peak", format!("{peak_mb:.1} MB; {kills_per_minute:.0} kills a minute"));
    let ratio = ours.peak / peak_mb;
    judge("ratio of peaks", format!("{ratio:.2}"), "at most 1", ratio <= 1.0);
    Ok(())
}

pub fn idle(site: &Site) -> Result<()> {
    let server = site.serve("")?;
    let (percent, wakings) = watch(&server.process, MINUTE / 2)?;
    let result = format!("{percent:.2}% of a core, waking {wakings:.0} times a second");
    judge("no players and no bots", result, "under 1%", percent < 1.0);
    server.stop().map(drop)
}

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

pub fn crowd(site: &Site) -> Result<()> {
    // The match begins with the last of them, so its kills are those of the full server.
    let mut server = site.serve(&format!("--min-players {MAX_PLAYERS} --time-limit 0"))?;
    let mut clients = Vec::new();
    for index in 0..MAX_PLAYERS {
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
    server.process.line_after("match 1 began")?;
    let (percent, _) = watch(&server.process, 5 * MINUTE)?;
    let megabytes = memory_of(server.process.id())?.now;

    // A client that was dropped on the way fails here.
    clients.iter_mut().try_for_each(Process::check_running)?;
    // The server goes first, or it would end the match and spend a tick on loading the next arena.
    let report = server.stop()?;
    let pace = |name: &str| number(&report, &format!("/pace/{name}"));
    let (skipped, late, run) = (pace("ticks_skipped")?, pace("ticks_late")?, pace("ticks_run")?);
    let result = format!("{skipped} of {run}, and {late} late");
    judge("ticks skipped", result, "none", skipped == 0.0);
    let (middle, p99, longest) = (pace("median_ms")?, pace("p99_ms")?, pace("longest_ms")?);
    show(
        "a tick, joining included",
        format!("median {middle:.2} ms, p99 {p99:.2} ms, longest {longest:.1} ms"),
    );
    show("the server", format!("{percent:.1}% of a core, {megabytes:.0} MB"));
    let metres =
        (0..MAX_PLAYERS).map(|index| number(&report, &format!("/players/{index}/distance_m")));
    show("the median client ran", format!("{:.0} m", median(metres.collect::<Result<Vec<_>>>()?)));
    show_kills(&report)
}
