//! Runs `iroh`'s own relay in this process, for the tests of invitations.

#![warn(missing_docs)]

use iroh_relay::defaults::{DEFAULT_HTTP_PORT, DEFAULT_HTTPS_PORT, DEFAULT_RELAY_QUIC_PORT};
use iroh_relay::server::{CertConfig, QuicConfig, RelayConfig, Server, ServerConfig, TlsConfig};
use rustls::pki_types::PrivatePkcs8KeyDer;
use std::error::Error;
use std::net::IpAddr;
use tokio::runtime::Runtime;

/// A relay on the usual ports of one address. Dropping it stops it.
pub struct Relay {
    /// Its self-signed certificate as PEM. A client trusts the file that `SSL_CERT_FILE` names.
    pub certificate: String,
    _server: Server,
    _runtime: Runtime,
}

impl Relay {
    /// Starts a relay that is reached as `https://ADDRESS`.
    pub fn start(address: IpAddr) -> Result<Self, Box<dyn Error>> {
        let signed = rcgen::generate_simple_self_signed([address.to_string()])?;
        let key = PrivatePkcs8KeyDer::from(signed.signing_key.serialize_der());
        let server_config =
            rustls::ServerConfig::builder_with_provider(iroh_relay::tls::default_provider())
                .with_safe_default_protocol_versions()?
                .with_no_client_auth()
                .with_single_cert(vec![signed.cert.der().clone()], key.into())?;
        let mut relay = RelayConfig::new((address, DEFAULT_HTTP_PORT));
        let certificate = CertConfig::Manual { server_config };
        relay.tls = Some(TlsConfig::new((address, DEFAULT_HTTPS_PORT), certificate));
        relay.key_cache_capacity = Some(1024);
        let mut config = ServerConfig::default();
        config.relay = Some(relay);
        // By this a player learns their router's address, without which no hole can be punched.
        config.quic = Some(QuicConfig::new((address, DEFAULT_RELAY_QUIC_PORT)));
        let runtime =
            tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        let server = runtime.block_on(Server::spawn(config))?;
        Ok(Self { certificate: signed.cert.pem(), _server: server, _runtime: runtime })
    }
}
