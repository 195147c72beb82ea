//! Runs a replay's match again on a thread, behind the viewer, to see into its bots.

use fyrox::core::parking_lot::Mutex;
use ringer_game::content::Content;
use ringer_game::replay::{Replay, Rerun};
use ringer_game::{Result, StateDir};
use ringer_online::probe::Report;
use ringer_rules::{NetId, TICK_RATE};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};

/// The most ticks by which a report may trail the picture. One frame of a fast replay is several.
const MAX_LAG: u32 = 2 * TICK_RATE;

/// A position in the replay, and the bot to report on there.
type Request = (u32, NetId);

enum Outcome {
    /// It has come to this position, and has further to go.
    Running(u32),
    Arrived(u32, Box<Report>),
    Failed(String),
}

/// Dropping it ends the thread, which does nothing until it is asked.
pub(super) struct Rerunner {
    requests: Sender<Request>,
    outcome: Arc<Mutex<Outcome>>,
}

impl Rerunner {
    pub fn start(replay: &Replay, content: &Content, state: &StateDir) -> Self {
        let (requests, queue) = mpsc::channel();
        let outcome = Arc::new(Mutex::new(Outcome::Running(0)));
        let (replay, content, state) = (replay.clone(), content.clone(), state.clone());
        let threads_end = outcome.clone();
        std::thread::spawn(move || {
            if let Err(error) = serve(&queue, &threads_end, || replay.rerun(&content, &state)) {
                *threads_end.lock() = Outcome::Failed(error.to_string());
            }
        });
        Self { requests, outcome }
    }

    /// The report from about `position`, or a sentence on why there is none.
    pub fn report_at(&self, position: u32, bot: NetId) -> Result<Report, String> {
        let _ = self.requests.send((position, bot));
        let reached = match &*self.outcome.lock() {
            Outcome::Arrived(at, report) if (*at..=at + MAX_LAG).contains(&position) => {
                return Ok(Report::clone(report));
            }
            Outcome::Failed(cause) => {
                return Err(format!("The match cannot be run again: {cause}."));
            }
            Outcome::Running(at) | Outcome::Arrived(at, _) if *at <= position => *at,
            _ => 0,
        };
        let percent = u64::from(reached) * 100 / u64::from(position.max(1));
        Err(format!("Running the match again up to here, for the full debugger: {percent}%"))
    }
}

fn serve(
    queue: &Receiver<Request>,
    outcome: &Mutex<Outcome>,
    open: impl Fn() -> Result<Rerun>,
) -> Result<()> {
    let Ok(mut request) = queue.recv() else { return Ok(()) };
    let (mut rerun, mut reached) = (open()?, None);
    loop {
        match queue.try_recv() {
            Ok(newer) => {
                request = newer;
                continue;
            }
            Err(TryRecvError::Disconnected) => return Ok(()),
            Err(TryRecvError::Empty) => {}
        }
        let (position, bot) = request;
        if reached > Some(position) {
            // A match cannot run backwards.
            rerun = open()?;
            reached = None;
        }
        if reached < Some(position) && rerun.step()? {
            reached = rerun.position().or(reached);
            // While it keeps up, the last report stays on screen.
            if let Some(reached) = reached.filter(|reached| reached + MAX_LAG < position) {
                *outcome.lock() = Outcome::Running(reached);
            }
            continue;
        }
        *outcome.lock() = Outcome::Arrived(position, Box::new(Report::of(&rerun.simulation, bot)));
        let Ok(next) = queue.recv() else { return Ok(()) };
        request = next;
    }
}
