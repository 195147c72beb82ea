//! Orders from whoever runs the server: typed at its console, or sent by the host's menu.

use super::bans::Culprit;
use super::current::CurrentMatch;
use super::guest::Guest;
use super::guests::Guests;
use super::log;
use super::roster::Roster;
use comfy_table::{Table, presets};
use ringer_game::scripts::PlayerStats;
use ringer_game::simulation::Mode;
use ringer_game::{Error, Result};
use ringer_net::transport::PeerId;
use ringer_rules::files::did_you_mean;
use ringer_rules::{MAX_PLAYERS, NetId, composed, printable};
use std::net::IpAddr;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::mpsc::Receiver;
use std::time::Instant;

/// Each order's name, its argument and what it does.
const ORDERS: [(&str, &str, &str); 16] = [
    ("status", "", "the match and everyone in it"),
    ("kick", "NAME or #ID", "disconnect someone, or remove a bot"),
    ("ban", "NAME, #ID or IP", "disconnect someone's key or an address, and refuse it from now on"),
    ("unban", "NAME, KEY or IP", "let a key or an address in again"),
    ("invite", "[NAME]", "print an invitation; one with a name also holds after a restart"),
    ("revoke", "[NAME]", "end an invitation, and send away those who came with it"),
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

/// Where a running server takes its orders from, and where it answers them.
pub struct Console<'a> {
    /// One order for each line. `quit` stops the server, but the sender going away does not.
    pub orders: &'a Receiver<String>,
    /// Shows an answer. Answers are not log entries, so they have no time or level.
    pub print: &'a mut dyn FnMut(&str),
}

impl Console<'_> {
    /// Answers an order if one has arrived, and breaks at `quit`.
    pub(super) fn answer(&mut self, obey: impl FnOnce(&str) -> Result<String>) -> ControlFlow<()> {
        match self.orders.try_recv().unwrap_or_default().trim() {
            "" => {}
            "quit" => return ControlFlow::Break(()),
            line => self.show(obey(line)),
        }
        ControlFlow::Continue(())
    }

    pub(super) fn show(&mut self, answer: Result<String>) {
        (self.print)(&answer.unwrap_or_else(|error| log::indented(&error)));
    }
}

#[derive(Clone, Copy)]
pub(super) enum Order<'a> {
    Status,
    Kick(&'a str),
    Ban(&'a str),
    Unban(&'a str),
    /// Each of these two has the invitation's name, if it has one.
    Invite(Option<&'a str>),
    Revoke(Option<&'a str>),
    /// Without an arena, the present one is loaded again.
    Load(Option<&'a Path>),
    Bots(usize),
    Say(&'a str),
    Invincible(bool),
    Open(bool),
    LiveSpectators(bool),
    Help,
}

impl<'a> Order<'a> {
    pub fn parse(line: &'a str) -> Result<Self> {
        let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        let rest = rest.trim();
        let Some((_, argument, _)) = ORDERS.iter().find(|(name, ..)| *name == word) else {
            let hint = did_you_mean(word, ORDERS.map(|(name, ..)| name));
            return Err(Error::new(format!(
                "there is no order {word:?}, and `help` lists those there are{hint}"
            )));
        };
        if rest.is_empty() && !argument.is_empty() && !argument.starts_with('[') {
            return Err(Error::new(format!("{word} needs {argument}")));
        }
        Ok(match word {
            "status" => Self::Status,
            "kick" => Self::Kick(rest),
            "ban" => Self::Ban(rest),
            "unban" => Self::Unban(rest),
            "invite" => Self::Invite(Some(rest).filter(|name| !name.is_empty())),
            "revoke" => Self::Revoke(Some(rest).filter(|name| !name.is_empty())),
            "arena" => Self::Load(Some(Path::new(rest))),
            "restart" => Self::Load(None),
            "bots" => {
                let count = rest.parse().ok().filter(|&count| count <= MAX_PLAYERS);
                Self::Bots(count.ok_or_else(|| {
                    Error::new(format!("bots needs a number from 0 to {MAX_PLAYERS}, not {rest:?}"))
                })?)
            }
            "say" => Self::Say(rest),
            "invincible" => Self::Invincible(is_first_of(["on", "off"], word, rest)?),
            "open" | "private" => Self::Open(word == "open"),
            "spectators" => Self::LiveSpectators(is_first_of(["live", "late"], word, rest)?),
            _ => Self::Help,
        })
    }

    /// The host of a blind match plays in it, and could find the bots by trying to kick them.
    pub fn check_for_host(self, mode: &dyn Mode) -> Result<()> {
        if mode.is_blind() && matches!(self, Self::Kick(_) | Self::Ban(_)) {
            return Err(Error::new(format!("a host cannot send anyone away in {}", mode.name())));
        }
        Ok(())
    }
}

/// Reads the argument of an order that takes one of two words.
fn is_first_of([first, second]: [&str; 2], order: &str, typed: &str) -> Result<bool> {
    if typed != first && typed != second {
        return Err(Error::new(format!("{order} needs {first} or {second}, not {typed:?}")));
    }
    Ok(typed == first)
}

pub(super) fn help() -> String {
    let line = |(name, argument, purpose)| format!("{:<25}{purpose}", format!("{name} {argument}"));
    ORDERS.map(line).join("\n")
}

pub(super) fn status(guests: &Guests, current: &CurrentMatch, matches: u64) -> String {
    let simulation = &current.simulation;
    let arena = printable(&simulation.arena().name);
    let (mode, phase) = (current.mode().name(), simulation.status().phase);
    let mut table = Table::new();
    table.load_style(presets::NOTHING);
    for (id, stats) in simulation.objects().scripts::<PlayerStats>(simulation.graph()) {
        let guest = guests.connected.iter().find(|(_, guest)| guest.player() == Some(id));
        let link =
            guest.map_or("bot".to_owned(), |(&peer, guest)| guests.describe_link(peer, guest));
        let score = if stats.competes() {
            format!("score {}", stats.tally().score)
        } else {
            "spectating".to_owned()
        };
        table.add_row([format!("#{}", id.0), stats.name().to_string(), score, link]);
    }
    for (&peer, guest) in guests.connected.iter().filter(|(_, guest)| guest.seat.is_none()) {
        table.add_row([
            "",
            guest.request.name.as_str(),
            "loading",
            &guests.describe_link(peer, guest),
        ]);
    }
    let status =
        format!("{arena}, {mode}: {phase:?}; matches begun: {matches}\n{}", table.trim_fmt());
    status.trim_end().to_owned()
}

/// Disconnects the person, or removes the bot, that `typed` names. No bot leaves a blind round.
pub(super) fn kick(
    typed: &str,
    guests: &mut Guests,
    roster: &mut Roster,
    current: &mut CurrentMatch,
    now: Instant,
) -> Result<String> {
    match roster.bots().iter().position(|&bot| answers_to(bot, typed, current)) {
        Some(index) if !current.is_sealed() => roster.kick_bot(index, guests, current),
        _ => {
            let (peer, _) = guest_named(typed, guests, current)?;
            guests.expel(peer, "kicked from the server", now);
        }
    }
    Ok("kicked".to_owned())
}

/// The address that was typed, or the person who was named.
pub(super) fn culprit(typed: &str, guests: &Guests, current: &CurrentMatch) -> Result<Culprit> {
    Ok(match typed.parse::<IpAddr>() {
        Ok(address) => Culprit::Address(address.to_canonical()),
        Err(_) => Culprit::Person(guest_named(typed, guests, current)?.1.identity()),
    })
}

/// Whether `typed` is a player's name or `#ID`.
fn answers_to(player: NetId, typed: &str, current: &CurrentMatch) -> bool {
    match typed.strip_prefix('#').and_then(|number| number.parse().ok()) {
        Some(id) => player == NetId(id),
        None => current.name_of(player) == composed(typed),
    }
}

fn guest_named<'a>(
    typed: &str,
    guests: &'a Guests,
    current: &CurrentMatch,
) -> Result<(PeerId, &'a Guest)> {
    let found = guests.connected.iter().find(|(_, guest)| match guest.player() {
        Some(player) => answers_to(player, typed, current),
        None => guest.request.name.as_str() == composed(typed),
    });
    match found {
        Some((_, guest)) if guest.is_host => Err(Error::new("the host cannot be sent away")),
        Some((&peer, guest)) => Ok((peer, guest)),
        None => Err(Error::new(format!(
            "no person here is {typed:?}; `status` lists the players. A bot can be kicked, but not banned"
        ))),
    }
}
