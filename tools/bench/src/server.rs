//! A dedicated server in real time.

use crate::baseline::Baseline;
use crate::figures::{judge, kills_per_minute, number, parse, show};
use crate::kernel::{memory_of, running_of};
use crate::site::Site;
use ringer_game::Result;
use ringer_harness::{Process, output_of};
use ringer_rules::TICK;
use serde_json::Value;
use std::thread::sleep;
use std::time::{Duration, Instant};

pub const MINUTE: Duration = Duration::from_secs(60);

pub fn show_kills(report: &Value) -> Result<()> {
    show("kills a minute", format!("{:.0}", kills_per_minute(report)?));
    Ok(())
}

/// What a process uses over `length`: percent of a core, and wakings a second.
pub fn watch(process: &Process, length: Duration) -> Result<(f64, f64)> {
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
    judge("UDP payload to one of 16", result, "at most 4,400", rate <= 4400.0);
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
    judge("ratio of peaks", format!("{ratio:.2}"), "at most 0.6", ratio <= 0.6);
    Ok(())
}

pub fn idle(site: &Site) -> Result<()> {
    let server = site.serve("")?;
    let (percent, wakings) = watch(&server.process, MINUTE / 2)?;
    let result = format!("{percent:.2}% of a core, waking {wakings:.0} times a second");
    judge("no players and no bots", result, "under 1%", percent < 1.0);
    server.stop().map(drop)
}

/// A server that records its matches, as a host's does, is sent from arena to arena.
pub fn changeover(site: &Site) -> Result<()> {
    let mut server = site.serve("--bots 15 --record")?;
    let join = format!("join {} --headless", server.address);
    let mut client = Process::start(site.ringer(&join).stderr(std::process::Stdio::null()))?;
    for arena in ["works", "spire", "cistern", "kiln", "works", "kiln"] {
        sleep(Duration::from_secs(6));
        server.process.type_line(&format!("arena {arena}"))?;
        server.process.line_after("loaded ")?;
    }
    client.check_running()?;
    let report = server.stop()?;
    let pace = |name: &str| number(&report, &format!("/pace/{name}"));
    let (longest, late, skipped) =
        (pace("longest_ms")?, pace("ticks_late")?, pace("ticks_skipped")?);
    let result = format!("{longest:.1} ms; {late} ticks late and {skipped} skipped");
    judge(
        "longest stall in six changes",
        result,
        "under a tick",
        longest < TICK.as_secs_f64() * 1e3,
    );
    Ok(())
}
