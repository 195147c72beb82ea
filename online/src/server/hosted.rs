//! A server on a thread beside its host's window.

use super::access::private_and_open;
use super::{Console, Server, ServerConfig, bind};
use crate::probe::Probe;
use crate::protocol::Secret;
use ringer_game::content::Content;
use ringer_game::{Context, Error, Result, StateDir, print_line};
use std::net::SocketAddr;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread::{self, JoinHandle};
use std::time::Instant;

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
        let config = ServerConfig { is_hosted: true, ..config };
        let (link, mut address) = bind(&config)?;
        let listening = format!("listening on {address}");
        if address.ip().is_unspecified() {
            let [loopback, _] = private_and_open(address.ip());
            address.set_ip(loopback);
        }
        let (key, content, state) = (Secret::generate()?, content.clone(), state.clone());
        let ((tell_started, started), (orders, order_queue)) = (mpsc::channel(), mpsc::channel());
        let probe = Probe::default();
        let servers_end = probe.clone();
        let serve = move || {
            let server = Server::new(&content, &state, config, Box::new(link), Instant::now());
            let mut server = match server {
                Ok(server) => server,
                Err(error) => return drop(tell_started.send(Err(error))),
            };
            server.set_host_key(key);
            server.workshop.probe = servers_end;
            print_line(&listening);
            let _ = tell_started.send(Ok(()));
            server.run(Console { orders: &order_queue, print: &mut print_line }, None);
            let reason = server.fault().map_or("the host left".to_owned(), Error::to_string);
            server.shut_down(&reason, server.probe().now());
        };
        let thread = thread::Builder::new()
            .name("server".to_owned())
            .spawn(serve)
            .context(|| "cannot start the server".to_owned())?;
        Ok(Self { address, key, started, is_ready: false, probe, orders, thread: Some(thread) })
    }

    /// Waits until the server has loaded.
    pub fn wait(&mut self) -> Result<()> {
        if !self.is_ready {
            self.started.recv().context(|| "the server stopped".to_owned())??;
            self.is_ready = true;
        }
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

    /// Whether the server has loaded. It fails if the server could not load, or has stopped since.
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
