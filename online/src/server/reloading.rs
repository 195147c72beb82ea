//! Takes the files that a host has saved into the running match.

use super::{Server, log};
use crate::protocol::ToClient;

impl Server {
    /// Starts the match again from a file that has been saved, with everyone where they were.
    pub(super) fn take_saved_file(&mut self) {
        let simulation = &self.current.simulation;
        let Some(name) = self.saved_files.as_mut().and_then(|it| it.take_saved(simulation)) else {
            return;
        };
        let places = self.whereabouts.of_everyone(&self.guests, simulation);
        let news = match self.load(&self.current.arena_path()) {
            Ok(()) => {
                let news = format!("reloaded {name}");
                self.whereabouts = places;
                self.whereabouts.greet(&self.guests, &news);
                self.current.simulation.record_notice(&news);
                news
            }
            Err(error) => {
                log::error(&error);
                let cause = error.to_string().lines().next().unwrap_or_default().to_owned();
                // The cause has the paths of the host's files.
                for host in self.guests.peers(|guest| guest.is_host) {
                    self.guests.tell(host, &ToClient::Notice(cause.clone()));
                }
                let news = format!("{name} has an error; the match keeps its last good version");
                self.current.announce(&news, &mut self.guests);
                news
            }
        };
        log::info(&news);
    }

    /// A new line-up needs a new match, which begins at once unless that would end a guest's.
    pub(super) fn take_saved_team(&mut self) {
        let Some((name, checked)) = self.team_files.take_saved(&self.current.simulation) else {
            return;
        };
        let has_guests = self.guests.all().any(|guest| !guest.is_host);
        let news = match checked.inspect_err(log::error) {
            Ok(()) if has_guests => format!("{name} was saved, and plays from the next match on"),
            Ok(()) if self.try_to_load(&self.current.arena_path()) => format!("reloaded {name}"),
            _ => format!("{name} has an error; the team keeps its last good line-up"),
        };
        self.current.announce(&news, &mut self.guests);
        log::info(&news);
    }
}
