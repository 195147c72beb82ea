//! How a client comes by a session: at first, and again after it has lost one.

use super::{Approach, Client, Stage, known_servers};
use crate::identity::key_of;
use crate::protocol::{JoinRequest, Secret};
use fyrox::core::parking_lot::Mutex;
use ringer_game::bytes::encode;
use ringer_game::content::Content;
use ringer_game::{Context, Cue, Error, Result, StateDir};
use ringer_net::link::Link;
use ringer_net::transport::{Connection, Credentials, Disconnect, Incoming, KeyPair};
use ringer_rules::PlayerName;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Instant;

/// Who is joining. Start from the default and change fields.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    /// The name to play under. The server adds a number if it is taken.
    pub name: PlayerName,
    /// Which of the player's looks to wear.
    pub character: u8,
    /// The server's password, if it has one.
    pub password: String,
    /// Whether to watch and not play.
    pub spectate: bool,
    /// The key by which servers know the player. With none, it is that of the state folder.
    pub key: Option<KeyPair>,
    /// Whether to join even if the server's key is not the one that was remembered.
    pub trusts_new_key: bool,
    /// The key that makes this client the host of a server in the same program.
    pub host_key: Option<Secret>,
}

/// What a client keeps in order to join again.
pub(super) struct Joining {
    pub request: JoinRequest,
    /// What the player knows the server as. An invitation has no name.
    pub name: Option<String>,
    /// The server's key is to be remembered, once it has been proved.
    is_stranger: bool,
    /// The session was lost, and the client is not yet back in the match.
    pub is_again: bool,
}

impl Client {
    /// Starts to join the server at `address`.
    pub fn connect(
        content: &Content,
        state: &StateDir,
        link: Box<dyn Link>,
        address: SocketAddr,
        profile: &Profile,
        now: Instant,
    ) -> Result<Self> {
        Self::join(content, state, Approach::over(link, address), profile, now)
    }

    /// Starts to join the server that `approach` leads to.
    pub fn join(
        content: &Content,
        state: &StateDir,
        Approach { link, address, ticket, name }: Approach,
        profile: &Profile,
        now: Instant,
    ) -> Result<Self> {
        let request = JoinRequest {
            name: profile.name.clone(),
            character: profile.character,
            spectate: profile.spectate,
            host_key: profile.host_key,
            fingerprint: content.registry().fingerprint(),
        };
        let is_host = profile.host_key.is_some();
        let remembered = name.as_ref().filter(|_| !is_host && !profile.trusts_new_key);
        let server_key = remembered.map_or(Ok(None), |name| known_servers::key_of(name, state))?;
        let key = profile.key.clone().map_or_else(|| key_of(state), Ok)?;
        let credentials =
            Credentials { key, password: profile.password.clone(), ticket, server_key };
        let connection = Connection::new(link, address, credentials, encode(&request), now);
        let mut connection = connection.context(|| "cannot connect".to_owned())?;
        if is_host {
            connection.never_time_out();
        }
        let is_stranger = server_key.is_none() && !is_host;
        let (round, logic, outbox, leaderboard, statistics) = Default::default();
        Ok(Self {
            connection: Arc::new(Mutex::new(connection)),
            joining: Joining { request, name, is_stranger, is_again: false },
            content: content.clone(),
            state: state.clone(),
            stage: Stage::Connecting,
            round,
            post: content.registry().post(),
            logic,
            outbox,
            leaderboard,
            statistics,
            last_sent: now,
            has_new_request: false,
        })
    }

    /// Whether the client has lost its session, and is on its way back into the match.
    pub fn is_rejoining(&self) -> bool {
        self.joining.is_again
    }

    /// All that has arrived. A session that was lost is begun again, and any other end is an error.
    pub(super) fn poll(&mut self, now: Instant) -> Result<Vec<Incoming>> {
        let (mut connection, joining) = (self.connection.lock(), &mut self.joining);
        let arrived = connection.poll(now);
        if let Some((name, key)) = joining.name.as_ref().zip(connection.server_key())
            && std::mem::take(&mut joining.is_stranger)
            && let Err(error) = known_servers::remember(name, key, &self.state)
        {
            self.post.cues.extend(Cue::notices(&format!("The server's key is not kept: {error}")));
        }
        match (arrived, &joining.name) {
            (Ok(arrived), _) => Ok(arrived),
            (Err(Disconnect::TimedOut), _) => {
                connection
                    .rejoin(encode(&joining.request), now)
                    .context(|| "cannot rejoin".to_owned())?;
                joining.is_again = true;
                self.stage = Stage::Connecting;
                Ok(Vec::new())
            }
            (Err(Disconnect::NoAnswer(_)), _) if joining.is_again => {
                Err(Error::new(Disconnect::TimedOut))
            }
            (Err(Disconnect::NoAnswer(_)), None) => {
                Err(Error::new("the host's game did not answer"))
            }
            (Err(Disconnect::OtherKey(key)), Some(name)) => Err(known_servers::changed(name, key)),
            (Err(other), _) => Err(Error::new(other)),
        }
    }
}
