//! An `iroh` endpoint on a thread of its own, and its connections as a link.

use crate::invitation::Relay;
use crate::steady::Steady;
use iroh::dns::DnsResolver;
use iroh::endpoint::{Connection, QuicTransportConfig, VarInt, presets};
use iroh::tls::CaTlsConfig;
use iroh::{Endpoint, EndpointId, NetReportConfig, RelayMode, SecretKey};
use ringer_net::link::{Link, Path};
use std::collections::BTreeMap;
use std::io;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};
use tokio::sync::oneshot;

pub(crate) const ALPN: &[u8] = b"ringer/1";
/// A relay or a host that has not answered in this time is given up.
pub(crate) const PATIENCE: Duration = Duration::from_secs(20);
/// A connection ends soon after the session in it would.
const IDLE_MS: u32 = 12_000;
/// This many datagrams wait for the game. More are lost, as in a full socket.
const MAX_WAITING: usize = 4096;
/// The bytes of datagrams that QUIC holds for one connection, each way.
const BUFFER_BYTES: usize = 128 << 10;
/// At the end, the goodbyes get this long to leave, and then the connections to close.
const LAST_WORDS: Duration = Duration::from_millis(150);
/// The first half of the private IPv6 addresses by which sessions know the peers of this link.
const NETWORK: u64 = 0xfd72_696e_6765_7200;

pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The address that stands for a peer. No datagram is ever sent to it.
pub(crate) fn address_of(peer: EndpointId) -> SocketAddr {
    let bytes = peer.as_bytes();
    let own = u64::from_be_bytes(std::array::from_fn(|at| bytes[at]));
    let port = u16::from_be_bytes([bytes[8], bytes[9]]);
    (Ipv6Addr::from(u128::from(NETWORK) << 64 | u128::from(own)), port).into()
}

pub(crate) fn stands_for_a_peer(address: SocketAddr) -> bool {
    matches!(address.ip(), IpAddr::V6(long) if long.to_bits() >> 64 == NETWORK.into())
}

/// What the endpoint's thread works with.
#[derive(Clone)]
pub(crate) struct Switchboard {
    connections: Arc<Mutex<BTreeMap<SocketAddr, Connection>>>,
    arrivals: SyncSender<(SocketAddr, Vec<u8>)>,
}

impl Switchboard {
    /// Carries the datagrams of `connection` until it ends.
    pub async fn carry(&self, connection: Connection) {
        let address = address_of(connection.remote_id());
        if let Some(earlier) = locked(&self.connections).insert(address, connection.clone()) {
            earlier.close(VarInt::from_u32(0), b"replaced");
        }
        while let Ok(datagram) = connection.read_datagram().await {
            let _ = self.arrivals.try_send((address, datagram.into()));
        }
        locked(&self.connections).retain(|_, other| other.stable_id() != connection.stable_id());
    }
}

/// Dropping it closes the endpoint, and waits a moment for that.
pub(crate) struct EndpointLink {
    connections: Arc<Mutex<BTreeMap<SocketAddr, Connection>>>,
    arrivals: Receiver<(SocketAddr, Vec<u8>)>,
    /// Dropping the sender stops the thread.
    thread: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

async fn bind(key: SecretKey, relay: Option<Relay>) -> Result<Endpoint, String> {
    let transport = QuicTransportConfig::builder()
        .max_concurrent_bidi_streams(VarInt::from_u32(0))
        .max_concurrent_uni_streams(VarInt::from_u32(0))
        .max_idle_timeout(Some(VarInt::from_u32(IDLE_MS).into()))
        .datagram_receive_buffer_size(Some(BUFFER_BYTES))
        .datagram_send_buffer_size(BUFFER_BYTES)
        .congestion_controller_factory(Arc::new(Steady));
    let mut reports = NetReportConfig::default();
    reports.captive_portal_check = false;
    let builder = Endpoint::builder(presets::Minimal)
        .secret_key(key)
        .alpns(vec![ALPN.to_vec()])
        .relay_mode(relay.map_or(RelayMode::Default, |relay| RelayMode::custom([relay.0])))
        .transport_config(transport.build())
        .net_report_config(reports)
        // A school's own authority is in the system's list.
        .ca_tls_config(CaTlsConfig::system())
        // Otherwise public name servers are asked when the system's do not answer.
        .dns_resolver(DnsResolver::builder().with_system_defaults().disable_fallback().build());
    builder.bind().await.map_err(|error| format!("cannot open a socket for invitations: {error:#}"))
}

/// Waits until a relay has answered, and gives it.
pub(crate) async fn reach_relay(
    endpoint: &Endpoint,
    wanted: Option<&Relay>,
) -> Result<Relay, String> {
    let _ = tokio::time::timeout(PATIENCE, endpoint.online()).await;
    let statuses = iroh::Watcher::get(&mut endpoint.home_relay_status());
    if let Some(status) = statuses.iter().find(|status| status.is_connected()) {
        return Ok(Relay(status.url().clone()));
    }
    let relay = wanted.map_or("any public relay".to_owned(), |relay| format!("the relay {relay}"));
    let cause = statuses.iter().find_map(|status| Some(format!("{:#}", status.last_error()?)));
    let advice = "check the connection to it, and that this machine trusts its certificate";
    Err(format!("cannot reach {relay}: {}", cause.unwrap_or(advice.to_owned())))
}

impl EndpointLink {
    /// Starts the thread, on which `serve` runs until it ends or the link is dropped. With no
    /// `relay`, the nearest of the public ones is used.
    pub fn start(
        key: SecretKey,
        relay: Option<Relay>,
        serve: impl AsyncFnOnce(Result<Endpoint, String>, Switchboard) + Send + 'static,
    ) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let ((arrive, arrivals), (stop, stopped)) = (sync_channel(MAX_WAITING), oneshot::channel());
        let switchboard = Switchboard { connections: Arc::default(), arrivals: arrive };
        let connections = switchboard.connections.clone();
        let run = move || {
            runtime.block_on(async {
                let endpoint = bind(key, relay).await;
                tokio::select! {
                    () = serve(endpoint.clone(), switchboard) => {}
                    _ = stopped => tokio::time::sleep(LAST_WORDS).await,
                }
                if let Ok(endpoint) = endpoint {
                    let _ = tokio::time::timeout(LAST_WORDS, endpoint.close()).await;
                }
            });
            // A name that is being looked up must not hold up the end.
            runtime.shutdown_background();
        };
        let thread = std::thread::Builder::new().name("invitations".to_owned()).spawn(run)?;
        Ok(Self { connections, arrivals, thread: Some((stop, thread)) })
    }
}

impl Link for EndpointLink {
    fn send(&mut self, to: SocketAddr, datagram: &[u8], _: Instant) {
        if let Some(connection) = locked(&self.connections).get(&to) {
            // A failure is a lost datagram.
            let _ = connection.send_datagram(datagram.to_vec().into());
        }
    }

    fn receive(&mut self, _: Instant) -> Option<(SocketAddr, Vec<u8>)> {
        self.arrivals.try_recv().ok()
    }

    fn path_to(&self, peer: SocketAddr) -> Path {
        let is_direct =
            |it: &Connection| it.paths().iter().any(|it| it.is_selected() && it.is_ip());
        match locked(&self.connections).get(&peer).is_some_and(is_direct) {
            true => Path::Direct,
            false => Path::Relayed,
        }
    }
}

impl Drop for EndpointLink {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.thread.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}
