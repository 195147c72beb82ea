//! The reliable messages between a client and a server. Any change here needs a new
//! [`ringer_net::PROTOCOL_VERSION`].

use crate::leaderboard::Leaderboard;
use ringer_game::bytes::{decode, encode};
use ringer_game::manifest::FileEntry;
use ringer_game::objects::{Change, Envelope};
use ringer_game::simulation::Rules;
use ringer_net::Round;
use ringer_rules::{NetId, PlayerName, Tick};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// A file is sent in chunks of this many bytes, each deflated by itself.
pub(crate) const CHUNK_BYTES: usize = 16 * 1024;

/// A random value that only its holder knows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret([u8; 16]);

impl Secret {
    /// Draws a new secret from the operating system's random numbers.
    pub fn generate() -> ringer_game::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| {
            ringer_game::Error::new(format!("the system gives no random numbers: {error}"))
        })?;
        Ok(Self(bytes))
    }
}

/// What a client sends inside the handshake.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct JoinRequest {
    pub name: PlayerName,
    pub character: u8,
    pub spectate: bool,
    pub host_key: Option<Secret>,
    /// The fingerprint of the client's registry.
    pub fingerprint: [u8; 32],
}

/// What a [`Series`](crate::server::Series) tells every client when it ends: a value of the mode's
/// own type.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary(Vec<u8>);

impl Summary {
    /// Wraps a value, which clients read with
    /// [`MatchView::summary`](crate::client::MatchView::summary). It travels as one reliable
    /// message, so keep it well under a megabyte.
    pub fn new(value: &impl Serialize) -> Self {
        Self(encode(value))
    }

    pub(crate) fn read<T: DeserializeOwned>(&self) -> Option<T> {
        decode(&self.0)
    }
}

/// All that a client needs to load a match.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Briefing {
    pub round: Round,
    pub arena_name: String,
    pub arena_path: String,
    pub rules: Rules,
    pub files: Vec<FileEntry>,
    pub is_host: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum ToClient {
    Load(Box<Briefing>),
    /// The next bytes of the files that were asked for, in order.
    Chunk(Vec<u8>),
    /// The client's own player, once it has loaded.
    Welcome(NetId),
    Message(Tick, Envelope),
    Leaderboard(Leaderboard),
    Notice(String),
    /// Why the client has no player until its next welcome.
    Wait(String),
    /// A series has ended with this match.
    Summary(Summary),
    /// The seconds by which the snapshots that follow are late.
    Delay(u32),
    /// Only a host is sent this.
    Access(Access),
    /// Only a host is sent this.
    Inviting(Inviting),
}

/// How the invitation without a name stands.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Inviting {
    /// There is none.
    #[default]
    No,
    /// It has been asked for, and the relay has not answered yet.
    Calling,
    /// This is the line to send.
    Ready(String),
    /// There can be none, for this reason.
    Failed(String),
}

/// Who may come into a game, and what they are shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Access {
    /// Whether other machines can reach the server.
    pub is_open: bool,
    /// The server's UDP port.
    pub port: u16,
    /// Whether joining takes a password.
    pub has_password: bool,
    /// Whether spectators see the match without the delay.
    pub live_spectators: bool,
}

/// Each message is sent with its [`Round`], and dropped if the server has moved on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum ToServer {
    /// Asks for files, by their indices in [`Briefing::files`].
    Fetch(Vec<u16>),
    Loaded,
    Message(Envelope),
    Rename(PlayerName),
    RequestInput(NetId),
    ReleaseInput(NetId),
    /// A console line; only the host's is obeyed.
    Order(String),
    Changes(ChangeBatch),
}

/// The most changes in one [`ChangeBatch`].
pub(crate) const MAX_CHANGES: usize = 16;

/// The changes to shared objects that a client sends in one tick.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ChangeBatch {
    /// The changes take effect once the server has run the commands before this one.
    pub next_command: u16,
    pub changes: Vec<Change>,
}

/// A server's answer to a search.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Listing {
    /// The server's name.
    pub name: String,
    /// The name of the arena that is loaded.
    pub arena: String,
    /// How many play, bots included.
    pub players: u32,
    /// How many can play.
    pub max_players: u32,
    /// Whether joining takes a password.
    pub locked: bool,
}
