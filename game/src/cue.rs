//! Things that happened once, on their way to be shown, played or logged.

use fyrox::core::{reflect::prelude::*, visitor::prelude::*};
use glam::Vec3;
use ringer_rules::NetId;
use ringer_rules::weapons::{Shot, WeaponId};
use serde::{Deserialize, Serialize};
use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

/// What a piece of news means for the player who is told it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    /// The news favours the player's team.
    Good,
    /// The news favours the other team.
    Bad,
    /// The news favours neither.
    Neutral,
}

/// What a pickup gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Visit, Serialize, Deserialize)]
pub enum Supply {
    /// A health pack.
    #[default]
    Health,
    /// A jetpack.
    Jetpack,
    /// Armour, which takes a share of each hit.
    Armour,
    /// The power, which multiplies the damage that a player deals for a while.
    Power,
}

/// An event for the screen, the speakers or a server's log. No rule depends on one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cue {
    /// Someone has fired. The client's own shots come from prediction, once, and never again from
    /// the server.
    Shot {
        /// The player or guard who fired.
        shooter: NetId,
        /// The shot, from which its bullets can be drawn.
        shot: Shot,
    },
    /// A projectile has burst. The client's own bursts where it is drawn, and not again when the
    /// server says so.
    Blast {
        /// The player or guard who fired the projectile.
        shooter: NetId,
        /// The seed of the shot that fired it.
        seed: u16,
        /// The weapon that fired it.
        weapon: WeaponId,
        /// Where it burst.
        place: Vec3,
    },
    /// This client's player has been hurt.
    Hurt {
        /// A unit vector towards the cause, or zero for a fall.
        from: Vec3,
    },
    /// This client's player has hurt someone.
    HitLanded,
    /// A player or a guard has died.
    Death {
        /// The one who died.
        victim: NetId,
        /// The one who is credited. A suicide has none.
        killer: Option<NetId>,
        /// The weapon that killed. A fall or a hazard has none.
        weapon: Option<WeaponId>,
    },
    /// This client's player has picked up a weapon.
    PickedUp {
        /// The new weapon.
        weapon: WeaponId,
    },
    /// This client's player has picked up something other than a weapon.
    Collected(Supply),
    /// A player has taken the power. Everyone is told.
    Empowered {
        /// The player who has it.
        player: NetId,
    },
    /// A line of news about the match.
    Announcement {
        /// The line to show.
        text: String,
        /// What it means for this client's player.
        tone: Tone,
    },
    /// A player has said something.
    Chat {
        /// The player who said it.
        speaker: NetId,
        /// What they said.
        text: String,
    },
    /// A line from the server.
    Notice(String),
    /// An event of a mode's own. Make one with [`Cue::custom`], and read it with [`Cue::get`].
    Custom(CustomCue),
}

/// A value of any type, inside a [`Cue`].
#[derive(Clone, Debug)]
pub struct CustomCue(Arc<dyn Event>);

trait Event: Any + Debug + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<T: Any + Debug + PartialEq + Send + Sync> Event for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl PartialEq for CustomCue {
    fn eq(&self, other: &Self) -> bool {
        (*self.0).equals(&*other.0)
    }
}

impl Cue {
    /// Wraps an event of a mode's own.
    pub fn custom<T: Any + Debug + PartialEq + Send + Sync>(event: T) -> Self {
        Self::Custom(CustomCue(Arc::new(event)))
    }

    /// The event that [`Cue::custom`] wrapped, if it has this type.
    pub fn get<T: Any>(&self) -> Option<&T> {
        let Self::Custom(CustomCue(event)) = self else { return None };
        (&**event as &dyn Any).downcast_ref()
    }

    /// A server's text, as the few plain lines of it that are shown.
    pub fn notices(text: &str) -> impl Iterator<Item = Self> {
        text.lines().take(8).map(|line| Self::Notice(ringer_rules::printable(line)))
    }
}
