//! Stepping a server in real time.

use super::pace::{Pace, PaceReport};
use super::{Server, ServerConfig};
use ringer_game::scripts::Phase;
use ringer_game::simulation::MatchReport;
use ringer_game::{Error, Result};
use ringer_net::link::UdpLink;
use serde::Serialize;
use std::io::ErrorKind;
use std::net::SocketAddr;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

/// A server's latest match.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ServerReport {
    #[serde(flatten)]
    pub latest: MatchReport,
    /// The matches that it has started.
    pub matches: u64,
    /// Of the latest [`Server::run`].
    pub pace: PaceReport,
}

/// How a running server is told things and tells things.
pub struct Controls<'a> {
    /// Console lines. `quit` stops the server; the sender going away does not.
    pub orders: &'a Receiver<String>,
    pub print: &'a mut dyn FnMut(&str),
    /// Stop after this long.
    pub duration: Option<Duration>,
}

/// Opens the socket that `config` names.
pub fn bind(config: &ServerConfig) -> Result<(UdpLink, SocketAddr)> {
    let address = config.address();
    let bound = UdpLink::bind(address).and_then(|link| Ok((link.address()?, link)));
    let (address, link) = bound.map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => Error::new(format!(
            "port {} is already in use; stop the other server or choose another port",
            config.port
        )),
        _ => Error::new(format!("cannot listen on {address}: {error}")),
    })?;
    Ok((link, address))
}

impl Server {
    /// Ticks 60 times a second, sleeping in between, until it is told to stop or its time is up.
    pub fn run(&mut self, controls: Controls) {
        let Controls { orders, print, duration } = controls;
        let start = self.probe().now();
        self.pace = Pace::new(start);
        while self.fault.is_none() && duration.is_none_or(|limit| self.pace.due() - start < limit) {
            let mut wait = self.probe().wait_for(self.pace.due());
            if !wait.is_zero() && self.guests.is_empty() && self.bots.is_empty() {
                wait += self.pace.doze();
            }
            std::thread::sleep(wait);
            let (now, stopwatch) = (self.probe().now(), Instant::now());
            if now >= self.pace.due() {
                self.tick(now);
                self.pace.note_tick(now, stopwatch.elapsed());
            } else {
                // The host has slowed or paused the game.
                if self.probe().speed() == 0.0 {
                    self.answer_while_paused(now);
                }
                self.tend_workshop();
            }
            for line in orders.try_iter().filter(|line| !line.trim().is_empty()) {
                if line.trim() == "quit" {
                    return;
                }
                match self.order(&line, now) {
                    Ok(answer) => self.log.push(answer),
                    Err(error) => self.note_error(&error),
                }
            }
            self.take_log().iter().for_each(|line| print(line));
        }
    }

    /// Obeys the host's menu, and lets in a guest, whose arrival ends the pause.
    fn answer_while_paused(&mut self, now: Instant) {
        self.receive(now);
        for &peer in self.guests.keys() {
            if self.listener.backlog(peer) > 0 {
                self.listener.send(peer, &[], now);
            }
        }
    }

    pub fn report(&self) -> ServerReport {
        let earlier = self.last_result.clone().filter(|_| self.phase != Phase::Playing);
        ServerReport {
            latest: earlier.unwrap_or_else(|| self.match_report()),
            matches: self.matches,
            pace: self.pace.report(),
        }
    }
}
