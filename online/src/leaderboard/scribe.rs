//! Keeps the leaderboard on a thread, so that no match waits for the disk.

use super::Leaderboard;
use super::database::Database;
use ringer_game::{Error, Result, StateDir};
use std::thread::JoinHandle;

/// What one visit to the database has brought.
pub(crate) struct Visit {
    /// What was done about damage.
    pub notices: Vec<String>,
    /// What clients are sent.
    pub top: Result<Leaderboard>,
}

pub(crate) struct Scribe {
    state: StateDir,
    /// The results that have not been handed to the thread, or that it could not write.
    unwritten: Leaderboard,
    /// A visit is due even if there is nothing to write.
    is_stale: bool,
    /// The last visit failed, so the next waits for [`Scribe::retry`].
    is_held: bool,
    /// The visit that is under way, and the results that it has taken along.
    visit: Option<(JoinHandle<Visit>, Leaderboard)>,
}

impl Scribe {
    pub fn new(state: &StateDir) -> Self {
        let (state, unwritten) = (state.clone(), Leaderboard::default());
        Self { state, unwritten, is_stale: true, is_held: false, visit: None }
    }

    pub fn add(&mut self, results: Leaderboard) {
        self.unwritten.players.extend(results.players);
        self.unwritten.times.extend(results.times);
    }

    /// Has the database read again, since other servers may share it.
    pub fn refresh(&mut self) {
        self.is_stale = true;
    }

    pub fn retry(&mut self) {
        self.is_held = false;
    }

    /// How many players' results have not been written.
    pub fn backlog(&self) -> usize {
        self.unwritten.players.len()
    }

    /// Begins a visit if one is due. Gives one that has ended, and with `waits` one that has not yet.
    pub fn poll(&mut self, waits: bool) -> Option<Visit> {
        if self.visit.is_none() && !self.is_held && (self.is_stale || self.backlog() > 0) {
            self.is_stale = false;
            let (state, taken) = (self.state.clone(), std::mem::take(&mut self.unwritten));
            let results = taken.clone();
            let visit = move || {
                let mut notices = Vec::new();
                Visit { top: Database::update(&state, &results, &mut notices), notices }
            };
            self.visit = Some((std::thread::spawn(visit), taken));
        }
        let (thread, taken) = self.visit.take_if(|(thread, _)| waits || thread.is_finished())?;
        let stopped =
            |_| Visit { notices: Vec::new(), top: Err(Error::new("the leaderboard failed")) };
        let visit = thread.join().unwrap_or_else(stopped);
        if visit.top.is_err() {
            self.is_held = true;
            let later = std::mem::replace(&mut self.unwritten, taken);
            self.add(later);
        }
        Some(visit)
    }
}
