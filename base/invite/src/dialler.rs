//! The friend's end of an invitation.

use crate::endpoint::{ALPN, EndpointLink, PATIENCE, Switchboard, address_of, reach_relay};
use crate::invitation::Invitation;
use iroh::endpoint::Connection;
use iroh::{Endpoint, SecretKey};
use ringer_net::link::{Link, Path};
use std::net::SocketAddr;
use std::sync::mpsc;
use std::time::{Duration, Instant};

/// The wait after a try to connect again has failed.
const REDIAL_AFTER: Duration = Duration::from_secs(1);

/// A link to the one server that an invitation names. It connects again by itself when it must.
pub struct Dialler(EndpointLink);

async fn connect(endpoint: &Endpoint, invitation: &Invitation) -> Result<Connection, String> {
    let connecting = tokio::time::timeout(PATIENCE, endpoint.connect(invitation.address(), ALPN));
    connecting.await.ok().and_then(Result::ok).ok_or_else(|| {
        "the host did not answer; their game must be running, and the invitation not revoked"
            .to_owned()
    })
}

impl Dialler {
    /// Reaches the server, which may take some seconds. Gives the address to connect to over the link.
    pub fn dial(invitation: &Invitation) -> Result<(Self, SocketAddr), String> {
        let ((tell, told), own) = (mpsc::channel(), invitation.clone());
        let serve = async move |endpoint: Result<Endpoint, String>, switchboard: Switchboard| {
            let first = async {
                let endpoint = endpoint?;
                reach_relay(&endpoint, Some(&own.relay)).await?;
                Ok::<_, String>((connect(&endpoint, &own).await?, endpoint))
            };
            let (connection, endpoint) = match first.await {
                Ok(reached) => reached,
                Err(cause) => return drop(tell.send(Err(cause))),
            };
            let _ = tell.send(Ok(()));
            switchboard.carry(connection).await;
            loop {
                match connect(&endpoint, &own).await {
                    Ok(connection) => switchboard.carry(connection).await,
                    Err(_) => tokio::time::sleep(REDIAL_AFTER).await,
                }
            }
        };
        // The key is new each time, so that a relay cannot follow a player from game to game.
        let link =
            EndpointLink::start(SecretKey::generate(), Some(invitation.relay.clone()), serve);
        let link = link.map_err(|error| format!("cannot use the invitation: {error}"))?;
        told.recv().map_err(|_| "the invitation's link has stopped".to_owned())??;
        Ok((Self(link), address_of(invitation.server)))
    }
}

impl Link for Dialler {
    fn send(&mut self, to: SocketAddr, datagram: &[u8], now: Instant) {
        self.0.send(to, datagram, now);
    }

    fn receive(&mut self, now: Instant) -> Option<(SocketAddr, Vec<u8>)> {
        self.0.receive(now)
    }

    fn path_to(&self, peer: SocketAddr) -> Path {
        self.0.path_to(peer)
    }
}
