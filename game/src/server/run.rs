//! Stepping a server in real time: by itself, or on a thread beside its host's window.

use super::{Server, ServerConfig};
use crate::content::Content;
use crate::debugger::Probe;
use crate::protocol::Secret;
use crate::scripts::Phase;
use crate::simulation::MatchReport;
use crate::{Context, Error, Result, StateDir};
use ringer_net::link::UdpLink;
use ringer_rules::TICK;
use serde::Serialize;
use std::io::ErrorKind;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// Ticks that are later than this are skipped rather than run in a rush.
const MAX_LATENESS: Duration = Duration::from_millis(250);

/// A server's latest match.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ServerReport {
    #[serde(flatten)]
    pub latest: MatchReport,
    /// The matches that it has started.
    pub matches: u64,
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
    let address = SocketAddr::new(config.bind, config.port);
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
        let mut due = start;
        while self.fault.is_none() && duration.is_none_or(|duration| due - start < duration) {
            thread::sleep(self.probe().wait_for(due));
            let now = self.probe().now();
            if now >= due {
                self.tick(now);
                due = if now > due + MAX_LATENESS { now + TICK } else { due + TICK };
            } else {
                // The debugger has slowed or paused the game.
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

    pub fn report(&self) -> ServerReport {
        let earlier = self.last_result.clone().filter(|_| self.phase != Phase::Playing);
        ServerReport {
            latest: earlier.unwrap_or_else(|| self.match_report()),
            matches: self.matches,
        }
    }
}

/// A host's server, on a thread of its own so that a slow frame stalls nobody else. Dropping it
/// stops the server and tells the guests.
pub struct HostedServer {
    address: SocketAddr,
    key: Secret,
    started: Receiver<Result<()>>,
    is_ready: bool,
    probe: Probe,
    orders: mpsc::Sender<String>,
    thread: Option<JoinHandle<()>>,
}

impl HostedServer {
    /// Takes the port at once, and loads in the background.
    pub fn start(content: &Content, state: &StateDir, config: ServerConfig) -> Result<Self> {
        let (link, mut address) = bind(&config)?;
        let listening = format!("listening on {address}");
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        let (key, content, state) = (Secret::generate()?, content.clone(), state.clone());
        let ((tell_started, started), (orders, order_queue)) = (mpsc::channel(), mpsc::channel());
        let probe = Probe::default();
        let servers_end = probe.clone();
        let serve =
            move || match Server::new(&content, &state, config, Box::new(link), Instant::now()) {
                Err(error) => drop(tell_started.send(Err(error))),
                Ok(mut server) => {
                    server.set_host_key(key);
                    crate::print_line(&listening);
                    server.workshop.probe = servers_end;
                    let _ = tell_started.send(Ok(()));
                    server.run(Controls {
                        orders: &order_queue,
                        print: &mut crate::print_line,
                        duration: None,
                    });
                    let fault = server.fault().map(Error::to_string);
                    server.shut_down(
                        fault.as_deref().unwrap_or("the host left"),
                        server.probe().now(),
                    );
                }
            };
        let thread = thread::Builder::new()
            .name("server".to_owned())
            .spawn(serve)
            .context(|| "cannot start the server".to_owned())?;
        Ok(Self { address, key, started, is_ready: false, probe, orders, thread: Some(thread) })
    }

    /// Waits until the server has loaded.
    pub fn wait(&mut self) -> Result<()> {
        self.is_ready = self.is_ready
            || self.started.recv().context(|| "the server stopped".to_owned())?.map(|()| true)?;
        Ok(())
    }

    /// Where the host's own client connects, and the key that makes it the host.
    pub fn entrance(&self) -> (SocketAddr, Secret) {
        (self.address, self.key)
    }

    /// The debugger's channel, and the clock that the host's client must be given.
    pub fn probe(&self) -> &Probe {
        &self.probe
    }

    /// Whether the server has loaded. Fails if it could not, or has stopped since.
    pub fn poll(&mut self) -> Result<bool> {
        match self.started.try_recv() {
            Ok(outcome) => self.is_ready = outcome.map(|()| true)?,
            Err(TryRecvError::Empty) => {}
            Err(TryRecvError::Disconnected) => return Err(Error::new("the server stopped")),
        }
        Ok(self.is_ready)
    }
}

impl Drop for HostedServer {
    fn drop(&mut self) {
        let _ = self.orders.send("quit".to_owned());
        // Waiting frees the port, so that hosting again works at once.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
