//! The change from one match to the next: after a vote, on an order, or when a file has been saved.

use super::current::CurrentMatch;
use super::loader::{Job, Outcome, Ready};
use super::{Server, log};
use crate::protocol::ToClient;
use ringer_game::scripts::{Ballot, Phase};
use ringer_game::{Error, Result};
use ringer_rules::printable;
use std::path::PathBuf;
use std::thread::JoinHandle;

/// Why another match is being loaded.
#[derive(Clone, PartialEq)]
pub(super) enum Cause {
    Vote(Ballot),
    Order,
    /// Each of these two has the file's name.
    SavedFile(String),
    SavedTeam(String),
}

#[derive(Default)]
pub(super) struct Changeover {
    /// A server on virtual time waits for its loads instead, so that they take no ticks.
    pub is_in_real_time: bool,
    loading: Option<(JoinHandle<Outcome>, Cause)>,
    /// The match that has just been replaced.
    replaced: Option<CurrentMatch>,
}

impl Changeover {
    pub fn is_under_way(&self) -> bool {
        self.loading.is_some()
    }

    /// Frees the last match. That is left to the next tick, since the change itself fills one.
    pub fn clear_up(&mut self) {
        if self.replaced.take().is_some() {
            ringer_game::memory::give_back();
        }
    }
}

impl Server {
    /// Sets about a new match in the first of `arenas` that loads, from the files as they are now. It
    /// takes the place of any that is being loaded. Gives what to answer to an order.
    pub(super) fn change_match(&mut self, arenas: Vec<PathBuf>, cause: Cause) -> Result<String> {
        let mut content = self.workshop.with_last_good_behaviours(&self.rotation.content);
        self.team_files.keep_last_good(&mut content);
        let job = Job {
            content,
            settings: self.current.next_settings(),
            host_state: self.rotation.host_state.clone(),
            is_recorded: self.recording.is_wanted(),
        };
        let is_rotation = cause == Cause::Vote(Ballot::NextArena);
        if !self.changeover.is_in_real_time {
            return self.conclude(job.load_any(arenas, is_rotation), cause);
        }
        let work = std::thread::Builder::new().name("loading".to_owned());
        match work.spawn(move || job.load_any(arenas, is_rotation)) {
            Ok(work) => self.changeover.loading = Some((work, cause)),
            Err(fault) => return self.conclude(failed(Error::new(fault)), cause),
        }
        Ok("loading".to_owned())
    }

    /// Changes over if the next match has been loaded. Gives the late answer to an order.
    pub(super) fn follow_loading(&mut self) -> Option<Result<String>> {
        let (work, cause) = self.changeover.loading.take_if(|(work, _)| work.is_finished())?;
        let outcome = work.join().unwrap_or_else(|_| failed(Error::new("loading failed")));
        let is_ordered = cause == Cause::Order;
        let answer = self.conclude(outcome, cause);
        if let Err(fault) = &answer {
            self.tell_hosts(fault);
        }
        is_ordered.then_some(answer)
    }

    /// Only a host may see a fault, since it has the paths of their files.
    fn tell_hosts(&mut self, fault: &Error) {
        let cause = fault.to_string().lines().next().unwrap_or_default().to_owned();
        for host in self.guests.peers(|guest| guest.is_host) {
            self.guests.tell(host, &ToClient::Notice(cause.clone()));
        }
    }

    /// It fails only if the cause was an order.
    fn conclude(&mut self, Outcome { ready, mut faults }: Outcome, cause: Cause) -> Result<String> {
        let places = self.whereabouts.of_everyone(&self.guests, &self.current.simulation);
        let begun = ready.and_then(|(place, ready)| {
            self.begin_match(ready).map_err(|fault| faults.push(fault)).ok().map(|()| place)
        });
        if cause == Cause::Order {
            let name = printable(&self.simulation().arena().name);
            return faults.pop().map_or(Ok(format!("loaded {name}")), Err);
        }
        faults.iter().for_each(log::error);
        match (cause, begun) {
            (Cause::Vote(Ballot::NextArena), Some(place)) => self.rotation.advance_to(place),
            (Cause::Vote(_), None) => self.play_again(),
            (Cause::SavedFile(name), Some(_)) => {
                let news = format!("reloaded {name}");
                self.whereabouts = places;
                self.whereabouts.greet(&self.guests, &news);
                self.current.simulation.record_notice(&news);
                log::info(&news);
            }
            (Cause::SavedFile(name), None) => {
                faults.iter().for_each(|fault| self.tell_hosts(fault));
                self.report_news(&format!(
                    "{name} has an error; the match keeps its last good version"
                ));
            }
            (Cause::SavedTeam(name), Some(_)) => self.report_news(&format!("reloaded {name}")),
            (Cause::SavedTeam(name), None) => self.report_broken_team(&name),
            (Cause::Vote(_) | Cause::Order, _) => {}
        }
        Ok(String::new())
    }

    /// No arena loads, so the match in memory is played again.
    fn play_again(&mut self) {
        let mode = self.current.mode();
        if mode.is_blind() {
            // The match in memory would keep its aliases.
            let fault = format!("the next {} round cannot be loaded", mode.name());
            self.fault = Some(Error::new(fault));
        } else {
            self.recording.skip_match();
            self.series.restart_if_over();
            self.current.reopen();
        }
    }

    /// On failure nothing changes.
    fn begin_match(&mut self, ready: Ready) -> Result<()> {
        let next = self.current.next(ready)?;
        if self.current.phase == Phase::Playing {
            self.results.keep(self.roster.report(&self.guests, &self.current));
        }
        self.end_recording();
        self.changeover.replaced = Some(std::mem::replace(&mut self.current, next));
        self.snapshots.forget_match();
        self.whereabouts.forget();
        self.current.brief_everyone(&mut self.guests);
        self.series.restart_if_over();
        if let Err(error) = self.open_match() {
            log::error(&error);
        }
        Ok(())
    }

    /// Starts the match again from a file that has been saved, with everyone where they were.
    pub(super) fn take_saved_file(&mut self) {
        let simulation = &self.current.simulation;
        if let Some(name) = self.saved_files.as_mut().and_then(|it| it.take_saved(simulation)) {
            let _ = self.change_match(vec![self.current.arena_path()], Cause::SavedFile(name));
        }
    }

    /// A new line-up needs a new match, which begins at once unless that would end a guest's.
    pub(super) fn take_saved_team(&mut self) {
        let Some((name, checked)) = self.team_files.take_saved(&self.current.simulation) else {
            return;
        };
        if checked.inspect_err(log::error).is_err() {
            self.report_broken_team(&name);
        } else if self.guests.all().any(|guest| !guest.is_host) {
            self.report_news(&format!("{name} was saved, and plays from the next match on"));
        } else {
            let _ = self.change_match(vec![self.current.arena_path()], Cause::SavedTeam(name));
        }
    }

    fn report_broken_team(&mut self, name: &str) {
        self.report_news(&format!("{name} has an error; the team keeps its last good line-up"));
    }

    fn report_news(&mut self, news: &str) {
        self.current.announce(news, &mut self.guests);
        log::info(news);
    }
}

fn failed(fault: Error) -> Outcome {
    Outcome { ready: None, faults: vec![fault] }
}
