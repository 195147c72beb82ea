//! Orders from whoever runs the server: typed at its console, or sent by the host's menu.

use super::Server;
use crate::protocol::ToClient;
use ringer_game::scripts::PlayerStats;
use ringer_game::{Context, Error, Result};
use ringer_net::transport::PeerId;
use ringer_rules::files::did_you_mean;
use ringer_rules::{MAX_PLAYERS, NetId, composed, printable};
use std::net::IpAddr;
use std::path::Path;
use std::time::Instant;

const ORDERS: [(&str, &str, &str); 14] = [
    ("status", "", "the match and everyone in it"),
    ("kick", "NAME or #ID", "disconnect someone, or remove a bot"),
    ("ban", "NAME, #ID or IP", "disconnect an address and refuse it from now on"),
    ("unban", "IP", "let an address in again"),
    ("arena", "NAME or FILE", "start a match in another arena"),
    ("restart", "", "start this arena again, from its files as they are now"),
    ("bots", "N", "set the number of bots"),
    ("say", "TEXT", "show a line to everyone"),
    ("invincible", "on or off", "make the host unhurtable while no other person plays"),
    ("open", "", "let people join from other machines"),
    ("private", "", "send away those on other machines, and let no more in"),
    ("spectators", "live or late", "show them the match as it happens, or late while people play"),
    ("quit", "", "stop the server"),
    ("help", "", "this list"),
];

impl Server {
    /// Carries out one console line, and gives the answer. `quit` is for the caller to act on.
    pub fn order(&mut self, line: &str, now: Instant) -> Result<String> {
        let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        let rest = rest.trim();
        let Some((_, argument, _)) = ORDERS.iter().find(|(name, ..)| *name == word) else {
            let hint = did_you_mean(word, ORDERS.map(|(name, ..)| name));
            return Err(Error::new(format!(
                "there is no order {word:?}, and `help` lists those there are{hint}"
            )));
        };
        if rest.is_empty() && !argument.is_empty() {
            return Err(Error::new(format!("{word} needs {argument}")));
        }
        match word {
            "status" => Ok(self.status()),
            "kick" => {
                if !self.dismiss_bot_named(rest) {
                    self.expel(self.guest_named(rest)?, "kicked from the server", now);
                }
                Ok("kicked".to_owned())
            }
            "ban" => {
                let address_of = |peer| self.guests[&peer].address.ip();
                let address =
                    rest.parse::<IpAddr>().or_else(|_| self.guest_named(rest).map(address_of))?;
                let address = address.to_canonical();
                self.ban(address, now)?;
                Ok(format!("banned {address}"))
            }
            "unban" => {
                let address = rest.parse().map(|typed: IpAddr| typed.to_canonical());
                let address = address.context(|| format!("cannot unban {rest:?}"))?;
                self.unban(address)?;
                Ok(format!("{address} is not banned"))
            }
            "arena" | "restart" => {
                let arena = if word == "arena" {
                    Path::new(rest).to_owned()
                } else {
                    self.settings.arena.clone()
                };
                self.load(&arena)?;
                Ok(format!("loaded {}", printable(&self.simulation.arena().name)))
            }
            "bots" => {
                let count = rest.parse().ok().filter(|&count| count <= MAX_PLAYERS as u32);
                self.config.bots = count.ok_or_else(|| {
                    Error::new(format!("bots needs a number from 0 to {MAX_PLAYERS}, not {rest:?}"))
                })?;
                self.balance_bots();
                Ok(format!("{} bots", self.bots.len()))
            }
            "invincible" => {
                self.practice = is_first_of(["on", "off"], word, rest)?;
                Ok(format!("invincibility is {rest}"))
            }
            "open" | "private" => {
                self.set_open(word == "open", now)?;
                Ok(self.describe_access())
            }
            "spectators" => {
                self.config.live_spectators = is_first_of(["live", "late"], word, rest)?;
                self.tell_host_of_access();
                Ok(format!("spectators watch {rest}"))
            }
            "say" => {
                self.tell_all(&ToClient::Notice(rest.to_owned()));
                Ok(format!("said: {}", printable(rest)))
            }
            _ => Ok(ORDERS
                .map(|(name, argument, purpose)| {
                    format!("{:<25}{purpose}", format!("{name} {argument}"))
                })
                .join("\n")),
        }
    }

    /// A host who judges may not learn, by trying to kick them, which players are bots.
    pub(super) fn order_from_host(&mut self, line: &str, now: Instant) -> Result<String> {
        if self.judging.is_some() && matches!(line.split_whitespace().next(), Some("kick" | "ban"))
        {
            return Err(Error::new("a host cannot send anyone away in judging"));
        }
        let answer = self.order(line, now)?;
        if matches!(line.trim(), "open" | "private") {
            self.note(answer.clone());
        }
        Ok(answer)
    }

    fn status(&self) -> String {
        let (arena, phase) =
            (printable(&self.simulation.arena().name), self.simulation.status().phase);
        let mut lines = vec![format!(
            "{arena}, {}: {phase:?}; matches begun: {}",
            self.settings.mode.name(),
            self.matches
        )];
        for (id, stats) in self.simulation.objects().scripts::<PlayerStats>(self.simulation.graph())
        {
            let guest = self
                .guests
                .iter()
                .find(|(_, guest)| guest.seat.as_ref().is_some_and(|seat| seat.player == id));
            let link = guest.map_or("bot".to_owned(), |(&peer, guest)| {
                format!(
                    "{}, {} ms",
                    guest.address,
                    self.listener.traffic(peer).round_trip.as_millis()
                )
            });
            let score = if stats.competes() {
                format!("score {}", stats.tally().score)
            } else {
                "spectating".to_owned()
            };
            lines.push(format!("  #{:<5} {:<24} {score:<11} {link}", id.0, stats.name()));
        }
        let loading = self.guests.values().filter(|guest| guest.seat.is_none());
        lines.extend(loading.map(|guest| {
            format!("  {:<6} {:<24} {:<11} {}", "", guest.request.name, "loading", guest.address)
        }));
        lines.join("\n")
    }

    fn answers_to(&self, player: NetId, typed: &str) -> bool {
        match typed.strip_prefix('#').and_then(|number| number.parse().ok()) {
            Some(id) => player == NetId(id),
            None => self.name_of(player) == composed(typed),
        }
    }

    /// Tells whether a bot has that name or id. Nobody leaves a blind round.
    fn dismiss_bot_named(&mut self, typed: &str) -> bool {
        let named = self.bots.iter().position(|&bot| self.answers_to(bot, typed));
        let Some(place) = named.filter(|_| !self.is_sealed()) else { return false };
        // Bots leave from the end.
        self.bots[place..].rotate_left(1);
        self.config.bots = self.bots.len() as u32 - 1;
        self.balance_bots();
        true
    }

    fn guest_named(&self, typed: &str) -> Result<PeerId> {
        let found = self.guests.iter().find(|(_, guest)| match &guest.seat {
            Some(seat) => self.answers_to(seat.player, typed),
            None => guest.request.name.as_str() == composed(typed),
        });
        match found {
            Some((_, guest)) if guest.is_host => Err(Error::new("the host cannot be sent away")),
            Some((&peer, _)) => Ok(peer),
            None => Err(Error::new(format!(
                "no person here is {typed:?}; `status` lists the players, of whom a bot can only be kicked"
            ))),
        }
    }
}

/// Reads the argument of an order that takes one of two words.
fn is_first_of([first, second]: [&str; 2], order: &str, typed: &str) -> Result<bool> {
    if typed != first && typed != second {
        return Err(Error::new(format!("{order} needs {first} or {second}, not {typed:?}")));
    }
    Ok(typed == first)
}
