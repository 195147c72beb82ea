//! What judges make of the other players.

use ringer_rules::NetId;
use serde::{Deserialize, Serialize};

/// What a judge takes another player for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Bot,
    Human,
}
ringer_net::wire_enum!(Verdict { Bot, Human });

impl Verdict {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Bot => "a bot",
            Self::Human => "a person",
        }
    }
}

/// A judge's verdict on another player.
#[derive(Clone, Copy, Debug)]
pub struct Tag {
    pub judge: NetId,
    pub target: NetId,
    pub verdict: Verdict,
}
