//! Who gets in, who gets a player, and who leaves.

use super::Server;
use super::call_signs::call_sign;
use super::guest::{Guest, Seat};
use crate::protocol::{JoinRequest, Secret, ToClient};
use ringer_game::bytes::decode;
use ringer_game::scripts::{PlayerStats, Tally};
use ringer_game::simulation::{Input, MatchReport, Newcomer, PlayerReport, Role};
use ringer_net::transport::{Applicant, PeerId, TIMED_OUT};
use ringer_rules::{NetId, PlayerName};
use std::time::Instant;

/// Scores kept for those who might rejoin the match.
const MAX_DEPARTED: usize = 256;

/// By which a server knows someone who comes back.
pub(super) type Identity = (Secret, PlayerName);

pub(super) struct Departed {
    identity: Identity,
    tally: Tally,
    report: PlayerReport,
    /// What else the mode has saved for them.
    progress: Option<Vec<u8>>,
}

impl JoinRequest {
    pub(super) fn identity(&self) -> Identity {
        (self.key, self.name.clone())
    }
}

impl Server {
    pub(super) fn consider(&mut self, applicant: Applicant, now: Instant) {
        let request = match self.vet(&applicant) {
            Ok(request) => request,
            Err(reason) => return self.listener.refuse(&applicant, &reason, now),
        };
        let address = applicant.address;
        let Some(peer) = self.listener.admit(applicant, now) else { return };
        self.note(format!("{} connected from {address}", request.name));
        let is_host = self.is_host(&request);
        if is_host {
            self.listener.never_time_out(peer);
        }
        self.guests.insert(peer, Guest::new(address, request, is_host));
        self.update_listing();
        self.brief(peer);
        self.tell(peer, &ToClient::Leaderboard(self.leaderboard.get().top()));
    }

    fn is_host(&self, request: &JoinRequest) -> bool {
        self.host_key.is_some() && request.host_key == self.host_key
    }

    fn vet(&self, applicant: &Applicant) -> Result<JoinRequest, String> {
        let request: JoinRequest =
            decode(&applicant.request).ok_or("the request to join is malformed")?;
        if request.fingerprint != self.content.registry().fingerprint() {
            return Err(
                "the server was built with other scripts or messages than this game".to_owned()
            );
        }
        if request.spectate && self.judging.is_some() {
            return Err("nobody may spectate in judging".to_owned());
        }
        if self.is_host(&request) {
            return Ok(request);
        }
        if self.bans.get().covers(applicant.address.ip()) {
            return Err("you are banned from this server".to_owned());
        }
        let (limit, kind) = if request.spectate {
            (self.config.max_spectators, "spectators")
        } else {
            (self.config.max_players, "players")
        };
        match self.count_guests(request.spectate) {
            _ if limit == 0 => Err("this server allows no spectators".to_owned()),
            count if count >= limit as usize => {
                Err(format!("the server is full: it holds {limit} {kind}"))
            }
            _ => Ok(request),
        }
    }

    pub(super) fn count_guests(&self, spectators: bool) -> usize {
        self.guests.values().filter(|guest| guest.request.spectate == spectators).count()
    }

    /// Gives a client that has loaded the arena its player.
    pub(super) fn seat(&mut self, peer: PeerId, now: Instant) {
        if self.is_sealed() || self.is_participant(peer) {
            return self.reseat_or_keep_waiting(peer);
        }
        let Some(request) = self.guests.get(&peer).map(|guest| guest.request.clone()) else {
            return;
        };
        let role = if request.spectate { Role::Spectator } else { Role::Person };
        let mut newcomer =
            Newcomer { character: request.character, ..Newcomer::new(request.name.clone(), role) };
        let earlier = self
            .departed
            .iter()
            .position(|departed| !request.spectate && departed.identity == request.identity());
        let earlier = earlier.and_then(|place| self.departed.remove(place));
        if earlier.is_some() {
            self.report_departures();
        }
        newcomer.tally = earlier.as_ref().map(|departed| departed.tally).unwrap_or_default();
        self.fit_bots_beside(self.count_seated() + usize::from(!request.spectate));
        let Some(player) = self.enter(newcomer, Some(request.identity())) else {
            return self.expel(peer, "the match has no room for another object", now);
        };
        let mut seat = Seat::new(player);
        if let Some(departed) = earlier {
            seat.earlier = Some(departed.report);
            self.restore_progress(player, departed.progress);
        }
        self.guests.entry(peer).and_modify(|it| (it.seat, it.is_waiting) = (Some(seat), false));
        self.tell(peer, &ToClient::Welcome(player));
        if self.is_host(&request) {
            self.tell_host_of_access();
        }
    }

    /// Ends a session from the server's side.
    pub(super) fn expel(&mut self, peer: PeerId, reason: &str, now: Instant) {
        self.listener.close(peer, reason, now);
        self.part_with(peer, reason, now);
    }

    pub(super) fn part_with(&mut self, peer: PeerId, reason: &str, now: Instant) {
        let Some(guest) = self.guests.remove(&peer) else { return };
        let seated = guest.seat.as_ref().map(|seat| seat.player).filter(|_| self.judging.is_none());
        let name = seated.map_or(guest.request.name.to_string(), |player| self.name_of(player));
        self.note(format!("{name} left: {reason}"));
        match guest.seat {
            Some(seat) if self.is_sealed() => {
                self.judging
                    .iter_mut()
                    .zip([seat])
                    .for_each(|(session, seat)| session.keep_body(seat));
            }
            Some(seat) => {
                let departed = seated.and_then(|_| self.departure_of(&seat, &guest.request));
                self.dismiss(seat.player);
                departed.into_iter().for_each(|departed| self.keep(departed, reason == TIMED_OUT));
            }
            None => {}
        }
        // A judge whose game crashed may have been waiting for this.
        let waiting =
            self.guests.iter().filter(|(_, guest)| guest.is_waiting).map(|(&peer, _)| peer);
        waiting.collect::<Vec<_>>().into_iter().for_each(|peer| self.seat(peer, now));
        self.balance_bots();
    }

    fn dismiss(&mut self, player: NetId) {
        self.simulation.submit(Input::Leave(player));
        self.judging.iter_mut().for_each(|session| session.forget(player));
    }

    fn departure_of(&self, seat: &Seat, request: &JoinRequest) -> Option<Departed> {
        let stats = self.simulation.script(seat.player).filter(|it| PlayerStats::competes(it))?;
        let mut report = self.simulation.report_on(seat.player, stats);
        seat.earlier.iter().for_each(|earlier| report.add_earlier(earlier));
        let progress = self.simulation.progress_of(seat.player);
        Some(Departed { identity: request.identity(), tally: stats.tally(), report, progress })
    }

    fn restore_progress(&mut self, player: NetId, progress: Option<Vec<u8>>) {
        if let Some(progress) = progress {
            self.simulation.submit(Input::RestoreProgress(player, progress));
        }
    }

    /// Holds a score for its owner's return. One whose game crashed may be back already, since a
    /// session is never ended just because its owner seems to have come again.
    fn keep(&mut self, departed: Departed, may_be_back: bool) {
        let heir = self.guests.values_mut().rev().find(|guest| {
            may_be_back && !guest.request.spectate && guest.request.identity() == departed.identity
        });
        if let Some(seat) = heir.and_then(|guest| guest.seat.as_mut()) {
            seat.earlier.get_or_insert_default().add_earlier(&departed.report);
            let (player, name, tally) = (seat.player, departed.identity.1, departed.tally);
            self.simulation.submit(Input::Inherit { player, name, tally });
            self.restore_progress(player, departed.progress);
        } else {
            self.departed.push_front(departed);
            // The lowest score makes room, since the highest may yet win.
            let lowest =
                (0..self.departed.len()).rev().min_by_key(|&at| self.departed[at].tally.score);
            if let Some(lowest) = lowest.filter(|_| self.departed.len() > MAX_DEPARTED) {
                self.departed.remove(lowest);
            }
            self.report_departures();
        }
    }

    /// Has the match keep the names and scores of those who have left it. A warm-up counts for
    /// nothing.
    fn report_departures(&mut self) {
        if !self.simulation.status().phase.is_before_play() {
            let record = |it: &Departed| (PlayerName::nearest(&it.report.name), it.tally.score);
            self.simulation.submit(Input::Departed(self.departed.iter().map(record).collect()));
        }
    }

    /// The match so far, with the people who have left it.
    pub(super) fn match_report(&self) -> MatchReport {
        let mut report = self.simulation.report();
        for seat in self.guests.values().filter_map(|guest| guest.seat.as_ref()) {
            seat.earlier.iter().for_each(|it| report.add_earlier(&self.name_of(seat.player), it));
        }
        self.departed.iter().for_each(|departed| report.rank(departed.report.clone()));
        report
    }

    /// The people who have a player. Someone who is still loading costs no bot its place.
    fn count_seated(&self) -> usize {
        self.guests.values().filter(|guest| guest.seat.is_some() && !guest.request.spectate).count()
    }

    /// Has as many bots play as were asked for and as people leave room for.
    pub(super) fn balance_bots(&mut self) {
        self.fit_bots_beside(self.count_seated());
    }

    fn fit_bots_beside(&mut self, people: usize) {
        if self.is_sealed() {
            return;
        }
        let room = (self.config.max_players as usize).saturating_sub(people);
        let wanted = room.min(self.config.bots as usize);
        for bot in self.bots.split_off(wanted.min(self.bots.len())) {
            self.dismiss(bot);
        }
        for number in self.bots.len()..wanted {
            let bot = self.enter(self.nth_bot(number), None);
            self.bots.extend(bot);
        }
        self.update_listing();
    }

    /// A bot has its behaviour's name, unless all play the same one by default. Judging pools its
    /// verdicts by that name, and shows an alias in any case.
    fn nth_bot(&self, number: usize) -> Newcomer {
        let mut bot = self.simulation.bot(number);
        let are_alike = self.simulation.bot_behaviour_paths().len() == 1;
        if are_alike && self.config.bot_files.is_empty() && self.judging.is_none() {
            bot.name = call_sign(number).unwrap_or(bot.name);
        }
        bot
    }
}
