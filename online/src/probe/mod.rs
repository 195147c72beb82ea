//! The one channel from a window into its own server or replay. Nothing of it goes over the network.

mod clock;
mod report;

pub use report::{RecordedMind, Report};

use clock::Clock;
use fyrox::core::parking_lot::Mutex;
use ringer_rules::NetId;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// How far a replay has played.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Playhead {
    /// The tick that is shown, counted from the start of the replay.
    pub tick: u32,
    /// How many ticks the replay has.
    pub length: u32,
    /// Why the replay has stopped before its end.
    pub fault: Option<String>,
}

#[derive(Debug)]
struct Shared {
    playhead: Option<Playhead>,
    seek: Option<u32>,
    replay: Option<PathBuf>,
    is_blind: bool,
    clock: Clock,
    watched: Option<NetId>,
    report: Arc<Report>,
    faults: Vec<String>,
    program_faults: Vec<String>,
    has_guests: bool,
    /// While the menu pauses the game, the speed to go on at.
    resume_at: Option<f32>,
}

/// The debugger's channel to a server or a replay in the same program. It also holds the clock that
/// both sides run on. Clones share one channel.
#[derive(Clone, Debug)]
pub struct Probe(Arc<Mutex<Shared>>);

impl Default for Probe {
    fn default() -> Self {
        let clock = Clock::new(Instant::now());
        let shared = Shared {
            playhead: None,
            seek: None,
            replay: None,
            is_blind: false,
            clock,
            watched: None,
            report: Arc::default(),
            faults: Vec::new(),
            program_faults: Vec::new(),
            has_guests: false,
            resume_at: None,
        };
        Self(Arc::new(Mutex::new(shared)))
    }
}

impl Probe {
    /// The time to give the server and the host's client.
    pub fn now(&self) -> Instant {
        self.0.lock().clock.read(Instant::now())
    }

    pub(crate) fn wait_for(&self, due: Instant) -> Duration {
        self.0.lock().clock.wait_for(due, Instant::now())
    }

    /// How many game seconds pass in a real one. A pause is 0.
    pub fn speed(&self) -> f32 {
        self.0.lock().clock.speed()
    }

    /// Sets a speed from 0 to 4. It is ignored while there are guests.
    pub fn set_speed(&self, speed: f32) {
        let mut shared = self.0.lock();
        if !shared.has_guests && (0.0..=4.0).contains(&speed) {
            shared.clock.set_speed(speed, Instant::now());
        }
    }

    /// Runs the game for `length` and pauses it. Ignored while there are guests.
    pub fn step(&self, length: Duration) {
        let mut shared = self.0.lock();
        if !shared.has_guests {
            shared.clock.step(length, Instant::now());
        }
    }

    /// Pauses for the menu, or goes on at the speed from before. A game with guests is not paused,
    /// nor is a blind one, where that would tell whether there are any.
    pub fn set_paused(&self, is_wanted: bool) {
        let mut shared = self.0.lock();
        if is_wanted && !shared.has_guests && !shared.is_blind {
            let speed = shared.clock.speed();
            shared.resume_at.get_or_insert(speed);
            shared.clock.set_speed(0.0, Instant::now());
        } else if let Some(speed) = shared.resume_at.take() {
            shared.clock.set_speed(speed, Instant::now());
        }
    }

    /// Whether the menu has paused the game.
    pub fn is_paused(&self) -> bool {
        self.0.lock().resume_at.is_some()
    }

    /// Whether anyone besides the host is connected.
    pub fn has_guests(&self) -> bool {
        self.0.lock().has_guests
    }

    /// A guest's arrival brings the game back to full speed.
    pub(crate) fn set_has_guests(&self, has_guests: bool) {
        let mut shared = self.0.lock();
        if has_guests && !shared.has_guests {
            shared.clock.set_speed(1.0, Instant::now());
            shared.resume_at = None;
        }
        shared.has_guests = has_guests;
    }

    /// Whether the mode hides who is a bot, which the debugger would give away.
    pub fn is_blind(&self) -> bool {
        self.0.lock().is_blind
    }

    pub(crate) fn set_blind(&self, is_blind: bool) {
        self.0.lock().is_blind = is_blind;
    }

    /// The replay of the hosted match, once that is over.
    pub fn replay(&self) -> Option<PathBuf> {
        self.0.lock().replay.clone()
    }

    pub(crate) fn set_replay(&self, file: Option<PathBuf>) {
        self.0.lock().replay = file;
    }

    /// How far the replay has played, if one is being shown.
    pub fn playhead(&self) -> Option<Playhead> {
        self.0.lock().playhead.clone()
    }

    /// Tells the replay's controls how far it has played.
    pub fn set_playhead(&self, playhead: Playhead) {
        self.0.lock().playhead = Some(playhead);
    }

    /// Asks the replay to go to a tick.
    pub fn seek(&self, tick: u32) {
        self.0.lock().seek = Some(tick);
    }

    /// The tick that [`Probe::seek`] has asked for since the last call.
    pub fn take_seek(&self) -> Option<u32> {
        self.0.lock().seek.take()
    }

    /// Asks for reports on a bot. While no bot is watched, the server makes no reports.
    pub fn watch(&self, bot: Option<NetId>) {
        self.0.lock().watched = bot;
    }

    /// The bot that reports are asked for.
    pub fn watched(&self) -> Option<NetId> {
        self.0.lock().watched
    }

    /// The latest report.
    pub fn report(&self) -> Arc<Report> {
        self.0.lock().report.clone()
    }

    /// Hands the debugger a new report.
    pub fn publish(&self, report: Report) {
        self.0.lock().report = Arc::new(report);
    }

    /// The errors of the behaviour files whose latest save is broken.
    pub fn faults(&self) -> Vec<String> {
        self.0.lock().faults.clone()
    }

    pub(crate) fn set_faults(&self, faults: Vec<String>) {
        self.0.lock().faults = faults;
    }

    /// Each bot that stands still for want of its program, with the reason.
    pub fn program_faults(&self) -> Vec<String> {
        self.0.lock().program_faults.clone()
    }

    pub(crate) fn set_program_faults(&self, faults: Vec<String>) {
        self.0.lock().program_faults = faults;
    }
}
