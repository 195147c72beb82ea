//! The files that outlast a server: its bans and its leaderboard.

use super::bans::{Bans, Culprit};
use super::guests::Guests;
use super::log;
use super::stored_file::StoredFile;
use crate::leaderboard::{Leaderboard, Scribe};
use crate::protocol::ToClient;
use ringer_game::{Error, Result, StateDir};
use std::time::Instant;

pub(super) struct Records {
    bans: StoredFile<Bans>,
    scribe: Scribe,
    /// What clients are sent of the leaderboard.
    top: Leaderboard,
    /// Why the leaderboard could not be written the last time, which is logged only once.
    failure: Option<Error>,
}

impl Records {
    pub fn open(state: &StateDir) -> Self {
        let (bans, scribe) = (StoredFile::open(state), Scribe::new(state));
        Self { bans, scribe, top: Leaderboard::default(), failure: None }
    }

    pub fn bans(&self) -> &Bans {
        self.bans.get()
    }

    /// Gives the console's answer. The ban holds even if it cannot be written.
    pub fn ban(&mut self, culprit: Culprit, guests: &mut Guests, now: Instant) -> Result<String> {
        let answer = format!("banned {culprit}");
        let saved = self.bans.change(move |bans| bans.add(&culprit));
        self.expel_the_banned(guests, now);
        saved.map(|()| answer)
    }

    /// Gives the console's answer.
    pub fn unban(&mut self, typed: &str) -> Result<String> {
        let culprit = self.bans().find(typed)?;
        let answer = format!("lifted any ban on {culprit}");
        self.bans.change(move |bans| bans.lift(&culprit)).map(|()| answer)
    }

    fn expel_the_banned(&self, guests: &mut Guests, now: Instant) {
        for peer in guests.peers(|guest| !guest.is_host && self.bans().covers(guest)) {
            guests.expel(peer, "banned from the server", now);
        }
    }

    /// What a newcomer is sent. If other servers have added to it since, everyone is soon sent that.
    pub fn leaderboard_message(&mut self) -> ToClient {
        self.scribe.refresh();
        ToClient::Leaderboard(self.top.clone())
    }

    /// Adds a finished match to the leaderboard. Everyone is sent that once it is written.
    pub fn add_results(&mut self, results: Leaderboard) {
        self.scribe.add(results);
    }

    /// Call it every tick. With `rereads` it writes the changes that wait, and reads others' bans.
    pub fn update(&mut self, rereads: bool, guests: &mut Guests, now: Instant) {
        if rereads {
            log_failure(self.bans.refresh());
            self.expel_the_banned(guests, now);
            self.scribe.retry();
        }
        self.follow_scribe(false, guests);
    }

    /// With `waits`, it returns only once the scribe has done all that it can.
    pub fn follow_scribe(&mut self, waits: bool, guests: &mut Guests) {
        while let Some(visit) = self.scribe.poll(waits) {
            visit.notices.into_iter().for_each(|notice| log::error(&Error::new(notice)));
            let before = std::mem::replace(&mut self.failure, visit.top.clone().err());
            match visit.top {
                Err(error) if before.as_ref() == Some(&error) => {}
                Err(error) => {
                    log::error(&Error::new(format!("{error}; results are kept until it can be")))
                }
                Ok(top) => {
                    if before.is_some() {
                        log::info("the leaderboard is now up to date");
                    }
                    if std::mem::replace(&mut self.top, top) != self.top {
                        guests.tell_all(&ToClient::Leaderboard(self.top.clone()));
                    }
                }
            }
        }
    }

    pub fn close(&mut self, guests: &mut Guests) {
        log_failure(self.bans.close());
        self.scribe.retry();
        self.follow_scribe(true, guests);
        if let count @ 1.. = self.scribe.backlog() {
            log::error(&Error::new(format!("the results of {count} players are lost")));
        }
    }
}

fn log_failure(outcome: Result<()>) {
    if let Err(error) = outcome {
        log::error(&error);
    }
}
