//! The server's end of its invitations.

use crate::endpoint::{EndpointLink, Switchboard, locked, reach_relay, stands_for_a_peer};
use crate::invitation::{Invitation, Relay};
use iroh::{Endpoint, SecretKey};
use ringer_net::link::{Link, Path};
use ringer_net::transport::Ticket;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::time::Instant;
use tokio::sync::Semaphore;

/// This is room for every player and spectator, and as many again who are on their way in.
const MAX_CONNECTIONS: usize = 256;

/// Whether invited players can reach the server.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Status {
    /// They cannot, and no outside service is called.
    #[default]
    Closed,
    /// The relay has not answered yet.
    Opening,
    /// The server waits at this relay.
    Open(Relay),
    /// It could not be opened, for this reason.
    Failed(String),
}

struct Opened {
    link: EndpointLink,
    key: SecretKey,
    status: Arc<Mutex<Status>>,
}

/// The way in for invited players. It starts closed, and its clones are the same doorway.
#[derive(Clone, Default)]
pub struct Doorway(Arc<Mutex<Option<Opened>>>);

async fn let_in(endpoint: Endpoint, switchboard: Switchboard) {
    let room = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    while let Some(incoming) = endpoint.accept().await {
        // A caller who is dropped is refused.
        let Ok(place) = room.clone().try_acquire_owned() else { continue };
        let switchboard = switchboard.clone();
        tokio::spawn(async move {
            if let Ok(connection) = incoming.await {
                switchboard.carry(connection).await;
            }
            drop(place);
        });
    }
}

impl Doorway {
    /// Starts to call `relay`, or else the nearest public one. The same `secret` and relay make the
    /// same invitations work again.
    pub fn open(&self, secret: [u8; 32], relay: Option<Relay>) -> io::Result<()> {
        let (key, status) = (SecretKey::from_bytes(&secret), Arc::new(Mutex::new(Status::Opening)));
        let (shown, wanted) = (status.clone(), relay.clone());
        let serve = async move |endpoint: Result<Endpoint, String>, switchboard| {
            let reached =
                async { Ok((reach_relay(&endpoint.clone()?, wanted.as_ref()).await?, endpoint?)) };
            match reached.await {
                Ok((relay, endpoint)) => {
                    *locked(&shown) = Status::Open(relay);
                    let_in(endpoint, switchboard).await;
                }
                Err(cause) => *locked(&shown) = Status::Failed(cause),
            }
        };
        self.close();
        let link = EndpointLink::start(key.clone(), relay, serve)?;
        *locked(&self.0) = Some(Opened { link, key, status });
        Ok(())
    }

    /// Ends all connections, that to the relay too. It does not wait for them.
    pub fn close(&self) {
        if let Some(opened) = locked(&self.0).take() {
            std::thread::spawn(move || drop(opened));
        }
    }

    /// How far it has come.
    pub fn status(&self) -> Status {
        locked(&self.0).as_ref().map(|opened| locked(&opened.status).clone()).unwrap_or_default()
    }

    /// The invitation for the holder of `ticket`, once the doorway is open.
    pub fn invitation(&self, ticket: Ticket) -> Option<Invitation> {
        let Status::Open(relay) = self.status() else { return None };
        Some(Invitation { server: locked(&self.0).as_ref()?.key.public(), relay, ticket })
    }

    /// One link for both the doorway's peers and those of `plain`.
    pub fn beside(&self, plain: Box<dyn Link>) -> WithDoorway {
        WithDoorway { plain, doorway: self.clone(), is_doorways_turn: false }
    }
}

/// A server's usual link, together with its [`Doorway`].
pub struct WithDoorway {
    plain: Box<dyn Link>,
    doorway: Doorway,
    /// The two take turns, so that a flood on one does not silence the other.
    is_doorways_turn: bool,
}

impl WithDoorway {
    fn receive_from(&mut self, doorway: bool, now: Instant) -> Option<(SocketAddr, Vec<u8>)> {
        if doorway {
            return locked(&self.doorway.0).as_mut()?.link.receive(now);
        }
        // A datagram that only claims to be from an invited player arrives empty.
        let (from, datagram) = self.plain.receive(now)?;
        Some((from, if stands_for_a_peer(from) { Vec::new() } else { datagram }))
    }
}

impl Link for WithDoorway {
    fn send(&mut self, to: SocketAddr, datagram: &[u8], now: Instant) {
        if !stands_for_a_peer(to) {
            self.plain.send(to, datagram, now);
        } else if let Some(opened) = &mut *locked(&self.doorway.0) {
            opened.link.send(to, datagram, now);
        }
    }

    fn receive(&mut self, now: Instant) -> Option<(SocketAddr, Vec<u8>)> {
        self.is_doorways_turn = !self.is_doorways_turn;
        let first = self.is_doorways_turn;
        self.receive_from(first, now).or_else(|| self.receive_from(!first, now))
    }

    fn path_to(&self, peer: SocketAddr) -> Path {
        if !stands_for_a_peer(peer) {
            return self.plain.path_to(peer);
        }
        locked(&self.doorway.0).as_ref().map_or(Path::Relayed, |opened| opened.link.path_to(peer))
    }

    fn local_address(&self) -> Option<SocketAddr> {
        self.plain.local_address()
    }

    fn rebind(&mut self, address: IpAddr) -> io::Result<()> {
        self.plain.rebind(address)
    }
}
