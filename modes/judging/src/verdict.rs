//! What judges make of the other players.

use ringer_game::scripts::Tag;
use ringer_rules::NetId;
use serde::{Deserialize, Serialize};

/// What a judge takes another player for. The button that they tag with says which.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Given with the fire button.
    Bot,
    /// Given with the second button.
    Human,
}

impl From<Tag> for Verdict {
    fn from(tag: Tag) -> Self {
        match tag {
            Tag::Fire => Self::Bot,
            Tag::Alt => Self::Human,
        }
    }
}

impl Verdict {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Bot => "a bot",
            Self::Human => "a person",
        }
    }
}

/// The cue by which the rules tell the server's session that a verdict was given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct VerdictGiven {
    pub judge: NetId,
    pub target: NetId,
    pub verdict: Verdict,
}
