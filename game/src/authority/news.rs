//! Lines of news from the match to its players.

use super::Authority;
use crate::Tone;
use crate::objects::{Message, Route};
use ringer_rules::{Faction, NetId, Team};
use serde::{Deserialize, Serialize};

/// A line of news about the match, such as a team that has scored.
#[derive(Serialize, Deserialize)]
pub(crate) struct Announced {
    pub text: String,
    pub tone: Tone,
}

impl Message for Announced {
    const ROUTE: Route = Route::ToOwner;
}

impl Authority {
    /// Shows a line of news to every player. It is good news for the team that it `favours`.
    pub fn announce(&mut self, text: &str, favours: Option<Team>) {
        for me in self.last_tick.selves.iter().filter(|me| me.faction != Faction::Guards) {
            let tone = match favours.zip(me.faction.team()) {
                Some((favoured, own)) if favoured == own => Tone::Good,
                Some(_) => Tone::Bad,
                None => Tone::Neutral,
            };
            self.post.send(me.id, &Announced { text: text.to_owned(), tone });
        }
    }

    /// Shows a line of news to one player.
    pub fn tell(&mut self, player: NetId, text: &str) {
        self.post.send(player, &Announced { text: text.to_owned(), tone: Tone::Neutral });
    }
}
