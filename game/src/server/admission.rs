//! Who gets in, who gets a player, and who leaves.

use super::Server;
use super::guest::{Guest, Seat};
use crate::leaderboard::Leaderboard;
use crate::protocol::{JoinRequest, Secret, ToClient, decode};
use crate::scripts::{PlayerStats, Tally};
use crate::simulation::{Input, Newcomer, Role};
use crate::state_dir::Stored;
use ringer_net::transport::{Applicant, PeerId};
use ringer_rules::PlayerName;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::net::IpAddr;
use std::time::{Duration, Instant};

/// A session this silent is taken to have crashed when its owner comes back.
const PRESUMED_DEAD: Duration = Duration::from_secs(1);
/// Scores kept for those who might rejoin the match.
const MAX_DEPARTED: usize = 256;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Bans {
    pub addresses: BTreeSet<IpAddr>,
}

impl Stored for Bans {
    const FILE: &'static str = "bans.json";
    const VERSION: u64 = 1;
}

pub(super) struct Departed {
    identity: (Secret, PlayerName),
    tally: Tally,
}

impl JoinRequest {
    fn identity(&self) -> (Secret, PlayerName) {
        (self.key, self.name.clone())
    }
}

impl Server {
    pub(super) fn consider(&mut self, applicant: Applicant, now: Instant) {
        let request = match self.vet(&applicant, now) {
            Ok(request) => request,
            Err(reason) => return self.listener.refuse(&applicant, &reason, now),
        };
        let address = applicant.address;
        let Some(peer) = self.listener.admit(applicant, now) else { return };
        self.note(format!("{} connected from {address}", request.name));
        let is_host = self.is_host(&request);
        self.guests.insert(peer, Guest::new(address, request, is_host));
        self.balance_bots();
        self.brief(peer);
        self.tell(peer, &ToClient::Leaderboard(Leaderboard::top(&self.leaderboard.players)));
    }

    fn is_host(&self, request: &JoinRequest) -> bool {
        self.host_key.is_some() && request.host_key == self.host_key
    }

    fn vet(&mut self, applicant: &Applicant, now: Instant) -> Result<JoinRequest, String> {
        let request: JoinRequest =
            decode(&applicant.request).ok_or("the request to join is malformed")?;
        if request.fingerprint != self.content.registry().fingerprint() {
            return Err(
                "the server was built with other scripts or messages than this game".to_owned()
            );
        }
        if self.is_host(&request) {
            return Ok(request);
        }
        if self.bans.addresses.contains(&applicant.address.ip().to_canonical()) {
            return Err("you are banned from this server".to_owned());
        }
        let crashed = self.guests.iter().find(|(peer, guest)| {
            guest.request.identity() == request.identity()
                && guest.seat.is_some()
                && self.listener.silence(**peer, now) > PRESUMED_DEAD
        });
        if let Some((&peer, _)) = crashed {
            self.expel(peer, "joined again", now);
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
        let Some(guest) = self.guests.get_mut(&peer) else { return };
        let request = &guest.request;
        let role = if request.spectate { Role::Spectator } else { Role::Person };
        let mut newcomer =
            Newcomer { character: request.character, ..Newcomer::new(request.name.clone(), role) };
        let earlier = self
            .departed
            .iter()
            .position(|departed| !request.spectate && departed.identity == request.identity());
        if let Some(departed) = earlier.and_then(|place| self.departed.remove(place)) {
            newcomer.tally = departed.tally;
        }
        let Some(player) = self.simulation.submit(Input::Join(newcomer)) else {
            return self.expel(peer, "the match has no room for another object", now);
        };
        guest.seat = Some(Seat::new(player));
        self.tell(peer, &ToClient::Welcome(player));
    }

    /// Ends a session from the server's side.
    pub(super) fn expel(&mut self, peer: PeerId, reason: &str, now: Instant) {
        self.listener.close(peer, reason, now);
        self.part_with(peer, reason);
    }

    pub(super) fn part_with(&mut self, peer: PeerId, reason: &str) {
        let Some(guest) = self.guests.remove(&peer) else { return };
        let mut name = guest.request.name.to_string();
        if let Some(Seat { player, .. }) = guest.seat {
            name = self.name_of(player);
            if let Some(stats) =
                self.simulation.script::<PlayerStats>(player).filter(|stats| stats.competes())
            {
                self.departed.truncate(MAX_DEPARTED - 1);
                self.departed.push_front(Departed {
                    identity: guest.request.identity(),
                    tally: stats.tally(),
                });
            }
            self.simulation.submit(Input::Leave(player));
        }
        self.note(format!("{name} left: {reason}"));
        self.balance_bots();
    }

    /// Has as many bots play as were asked for and as people leave room for.
    pub(super) fn balance_bots(&mut self) {
        let room = (self.config.max_players as usize).saturating_sub(self.count_guests(false));
        let wanted = room.min(self.config.bots as usize);
        for bot in self.bots.split_off(wanted.min(self.bots.len())) {
            self.simulation.submit(Input::Leave(bot));
        }
        for number in self.bots.len()..wanted {
            let bot = self.simulation.bot(number);
            self.bots.extend(self.simulation.submit(Input::Join(bot)));
        }
        self.update_listing();
    }
}
