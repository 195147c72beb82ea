//! The language of a drill's goals.
//!
//! A chart's words tell what a bot believes. These words tell what is true in the match, so a bot
//! cannot pass a drill by being mistaken.

use serde::Deserialize;

/// What must happen, or must not, in one play of a drill.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum Goal {
    /// The condition is true at some moment.
    Reach { when: Condition },
    /// Each condition is true at some moment, in this order.
    Sequence { steps: Vec<Condition> },
    /// The condition is true for so long without a break.
    Hold { when: Condition, seconds: f32 },
    /// The condition is true for so long in all.
    Spend { when: Condition, seconds: f32 },
    /// The condition is true at no moment.
    Never { when: Condition },
    /// The condition is true for no longer than this in all.
    Limit { when: Condition, seconds: f32 },
    /// The condition is true for at least this share of the time in which `during` is.
    Share {
        when: Condition,
        #[serde(default)]
        during: Condition,
        fraction: f32,
    },
    /// The condition is true when the play ends.
    AtEnd { when: Condition },
}

/// Something that is true or false in each tick. Of several players, one is enough to make it true.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum Condition {
    #[default]
    Always,
    Alive,
    Seen,
    Sees,
    HasPower,
    Holds {
        weapon: String,
    },
    Owns {
        weapon: String,
    },
    InZone {
        name: String,
    },
    Near {
        place: Place,
        metres: f32,
    },
    AtLeast {
        measure: Measure,
        value: f32,
    },
    AtMost {
        measure: Measure,
        value: f32,
    },
    All {
        of: Vec<Condition>,
    },
    Any {
        of: Vec<Condition>,
    },
    Not {
        of: Vec<Condition>,
    },
    /// Asks about other players than the bot.
    Of {
        who: String,
        when: Box<Condition>,
    },
}

/// A number about the players in question. Counts are added up over them, and of a level such as
/// health the best counts.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum Measure {
    Health,
    Armour,
    Weapons,
    Kills,
    Deaths,
    DamageDealt,
    DamageTaken,
    Shots,
    Accuracy,
    Taken { item: String },
    ZonesVisited,
    Distance { to: Place },
    Score,
    RivalScore,
    Lead,
    Count { name: String },
    Seconds,
    HowMany { when: Box<Condition> },
}

/// Somewhere to start, to face or to be near.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum Place {
    Point { x: f32, y: f32, z: f32 },
    Zone { name: String },
    Item { name: String },
    Marker { label: String },
    Player { name: String },
}

impl Goal {
    /// The conditions that the goal names directly.
    pub fn conditions(&self) -> Vec<&Condition> {
        match self {
            Self::Sequence { steps } => steps.iter().collect(),
            Self::Share { when, during, .. } => vec![when, during],
            Self::Reach { when }
            | Self::Hold { when, .. }
            | Self::Spend { when, .. }
            | Self::Never { when }
            | Self::Limit { when, .. }
            | Self::AtEnd { when } => vec![when],
        }
    }

    /// Whether the goal is something to get done. A play ends once all such goals are met.
    pub fn is_task(&self) -> bool {
        matches!(
            self,
            Self::Reach { .. } | Self::Sequence { .. } | Self::Hold { .. } | Self::Spend { .. }
        )
    }
}

impl Condition {
    /// This condition and all those inside it.
    pub fn with_parts(&self) -> Vec<&Self> {
        let inner = match self {
            Self::All { of } | Self::Any { of } | Self::Not { of } => &of[..],
            Self::Of { when, .. }
            | Self::AtLeast { measure: Measure::HowMany { when }, .. }
            | Self::AtMost { measure: Measure::HowMany { when }, .. } => {
                std::slice::from_ref(&**when)
            }
            _ => &[],
        };
        std::iter::once(self).chain(inner.iter().flat_map(Self::with_parts)).collect()
    }
}
