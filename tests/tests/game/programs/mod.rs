//! Bots that are programs, run as real processes.

mod faults;
mod live;
mod playing;
mod trust;

use ringer_game::programs::Programs;
use ringer_game::simulation::{MatchReport, MatchSettings, PlayerReport, Simulation};
use ringer_rig::bout::playing;
use ringer_rig::yard::{Yard, shipped};
use ringer_rules::Tick;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// A student's folder, with a small arena in it.
struct Desk(TempDir);

/// A program whose action `think` has this body.
fn thinking(body: &str) -> String {
    let body: String = body.lines().map(|line| format!("    {line}\n")).collect();
    format!(
        "import os, random, sys, time\nfrom ringer_bot import *\n@action\ndef think(p):\n{body}run()\n"
    )
}

/// A program without the client, which runs `body` for each think `number`.
fn bare(body: &str) -> String {
    let head =
        "import json, sys\ninput()\nfor line in sys.stdin:\n    number = json.loads(line)['think']";
    format!("{head}\n    {body}\n")
}

fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(60), "never: {what}");
        std::thread::yield_now();
    }
}

fn player<'a>(report: &'a MatchReport, name: &str) -> &'a PlayerReport {
    report.players.iter().find(|player| player.name == name).unwrap()
}

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::Builder::new().prefix("é desk").tempdir().unwrap());
        let mut yard = Yard::open(&shipped());
        yard.block([4.0, 0.0, -3.0].into(), [5.0, 3.0, 3.0].into()).save_in(desk.0.path(), "yard");
        desk
    }

    fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        std::fs::write(self.file(name), text).unwrap();
        self.file(name)
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.file(name)).unwrap()
    }

    /// A match of `bot` against `rookie`.
    fn settings(&self, bot: &Path, seconds: f32) -> MatchSettings {
        let mut settings = playing("deathmatch");
        (settings.arena, settings.time_limit_s) = (self.file("yard.rgs"), Some(seconds));
        settings.behaviours = vec![bot.to_owned(), "rookie".into()];
        settings
    }

    fn load(&self, bot: &Path, seconds: f32) -> Simulation {
        Simulation::new(&shipped(), &self.settings(bot, seconds), Tick(0)).unwrap()
    }

    /// Plays `program` as `mine.py`.
    fn play(&self, program: &str, seconds: f32) -> MatchReport {
        let mut simulation = self.load(&self.write("mine.py", program), seconds);
        Programs::waiting().play_with(&mut simulation, 2).unwrap()
    }
}
