//! The window, on a virtual screen, as the sixteenth player on a server of bots.

use crate::cube;
use crate::figures::{judge, judge_flatness, show};
use crate::kernel::{memory_of, read};
use crate::site::{Served, Site};
use ringer_game::{Context, Error, Result};
use ringer_harness::{NO_ANISOTROPY, Process, Screen};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

const SETTINGS: &str =
    r#"{"version": 1, "graphics": "Low", "window": "Fullscreen", "frame_counter": true}"#;
/// The most at which the low preset draws every pixel in software, as the cube does.
const FULL_SIZE: [u32; 2] = [800, 450];
const SMALL_SIZE: [u32; 2] = [640, 400];

fn named([width, height]: [u32; 2]) -> String {
    format!("{width}x{height}")
}

fn start_on(screen: &Screen, command: &mut Command) -> Result<Process> {
    Process::start(screen.host(command).envs(NO_ANISOTROPY).stderr(Stdio::null()))
}

/// Its player stands still, and so is shot and comes back all over the arena.
fn join(screen: &Screen, site: &Site, arena: &str) -> Result<(Process, Served)> {
    let settings = site.scratch.join("settings.json");
    std::fs::write(&settings, SETTINGS)
        .context(|| format!("cannot write {}", settings.display()))?;
    // Kills are counted in the latest match, so no row may end just as one begins.
    let server = site.serve(&format!("--bots 15 --arena {arena} --time-limit 330"))?;
    let client = start_on(screen, &mut site.ringer(&format!("join {}", server.address)))?;
    server.process.line_after("connected from")?;
    Ok((client, server))
}

fn cube_rate(screen: &Screen, site: &Site) -> Result<f64> {
    let cube = start_on(screen, &mut site.again(cube::ARGUMENT))?;
    let rate = cube.line_after("frames a second: ")?;
    rate.parse().context(|| "the cube gave no frame rate".to_owned())
}

/// The frames, and their seconds, that the window has logged so far.
fn frames_drawn(site: &Site) -> Result<[f64; 2]> {
    let log = read(site.scratch.join("logs/engine.log"))?;
    let spans = log.lines().filter_map(|line| {
        let (frames, seconds) = line.split_once("drew ")?.1.split_once(" frames in ")?;
        Some([frames.parse::<f64>().ok()?, seconds.strip_suffix(" s")?.parse().ok()?])
    });
    let total = spans.reduce(|sum, span| [sum[0] + span[0], sum[1] + span[1]]);
    total.ok_or_else(|| Error::new("the window drew nothing"))
}

fn finish(mut client: Process, server: Served) -> Result<()> {
    client.stop()?;
    crate::server::show_kills(&server.stop()?)
}

pub fn frame_rate(site: &Site) -> Result<()> {
    let screen = Screen::open(FULL_SIZE)?;
    // Outside maps are no part of the project, so a larger one has to be named.
    let map = std::env::var_os("RINGER_BENCH_MAP").map(PathBuf::from);
    let map = map.unwrap_or_else(|| site.data.join("import/starter.map"));
    let mut cube_before = cube_rate(&screen, site)?;
    for arena in ["kiln", &map.to_string_lossy()] {
        let (client, server) = join(&screen, site, arena)?;
        sleep(Duration::from_secs(15));
        let warm = frames_drawn(site)?;
        sleep(Duration::from_secs(45));
        let all = frames_drawn(site)?;
        let ours = (all[0] - warm[0]) / (all[1] - warm[1]);
        show(
            &format!("Ringer at {}", named(FULL_SIZE)),
            format!("{ours:.1} frames a second in {arena}"),
        );
        finish(client, server)?;
        let cube_after = cube_rate(&screen, site)?;
        show("one cube, before and after", format!("{cube_before:.1} and {cube_after:.1}"));
        let ratio = ours / cube_before.midpoint(cube_after);
        judge("ratio", format!("{ratio:.2}"), "at least 0.7", ratio >= 0.7);
        cube_before = cube_after;
    }
    Ok(())
}

pub fn memory(site: &Site) -> Result<()> {
    let screen = Screen::open(SMALL_SIZE)?;
    let (client, server) = join(&screen, site, "kiln")?;
    // A software renderer takes and frees megabytes within each frame, so it takes many readings.
    let readings = (0..1200).map(|_| {
        sleep(Duration::from_secs(1));
        Ok(memory_of(client.id())?.now)
    });
    let readings = readings.collect::<Result<Vec<_>>>()?;
    show(&format!("drawn at {}", named(SMALL_SIZE)), format!("{} frames", frames_drawn(site)?[0]));
    judge_flatness("resident", &readings);
    finish(client, server)
}
