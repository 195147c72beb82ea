//! Where a session's match comes from.

use crate::debugger::ReplayPlayer;
use crate::scene::MatchAssets;
use ringer_game::background::Background;
use ringer_game::content::Content;
use ringer_game::replay::Replay;
use ringer_game::{Result, StateDir};
use ringer_net::link::Conditions;
use ringer_online::client::{Approach, Profile};
use ringer_online::server::HostedServer;
use std::path::{Path, PathBuf};
use std::thread;

pub(crate) enum Destination {
    Hosted {
        server: HostedServer,
        password: String,
        spectate: bool,
    },
    Remote {
        address: String,
        /// Its name and character are taken from the settings.
        profile: Profile,
        dialling: Background<Approach>,
    },
    /// The assets are here until the presenter takes them.
    Replay {
        player: Box<ReplayPlayer>,
        assets: Option<Box<MatchAssets>>,
    },
}

impl Destination {
    /// Starts to dial an address or an invitation, which must not hold up the window.
    pub fn remote(address: String, profile: Profile, faults: Conditions) -> Self {
        let typed = address.clone();
        let dialling = Some(thread::spawn(move || Approach::dial(&typed, faults)));
        Self::Remote { address, profile, dialling }
    }

    /// The replay of a hosted match that is over. Watching ends the game, so not while it has guests.
    pub fn replay_to_offer(&self) -> Option<PathBuf> {
        let Self::Hosted { server, .. } = self else { return None };
        server.probe().replay().filter(|_| !server.probe().has_guests())
    }

    pub fn replay_in(file: &Path, content: &Content, state: &StateDir) -> Result<Self> {
        Self::replay(&Replay::read(file)?, content, state)
    }

    /// Loads its arena, so that a bad file is reported before any window flashes up.
    pub fn replay(replay: &Replay, content: &Content, state: &StateDir) -> Result<Self> {
        let player = Box::new(ReplayPlayer::open(replay, content, state)?);
        let assets = MatchAssets::load(player.viewer().arena(), state, false)?;
        Ok(Self::Replay { player, assets: Some(Box::new(assets)) })
    }
}
