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
    Good,
    Bad,
    Neutral,
}

/// What a pickup gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Visit, Serialize, Deserialize)]
pub enum Supply {
    #[default]
    Health,
    Jetpack,
}

/// An event for the screen, the speakers or a server's log. No rule depends on one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cue {
    /// The client's own shots come from prediction, once, and never again from the server.
    Shot {
        shooter: NetId,
        shot: Shot,
    },
    /// A client's own projectile bursts where it is drawn, and not again when the server says so.
    Blast {
        shooter: NetId,
        /// That of the shot.
        seed: u16,
        weapon: WeaponId,
        place: Vec3,
    },
    /// This client was damaged, from this direction; zero for a fall.
    Hurt {
        from: Vec3,
    },
    /// This client damaged someone.
    HitLanded,
    /// No killer means a suicide, and no weapon a fall or a hazard. Either may be a guard.
    Death {
        victim: NetId,
        killer: Option<NetId>,
        weapon: Option<WeaponId>,
    },
    PickedUp {
        weapon: WeaponId,
    },
    Collected(Supply),
    /// News of flags, objectives and teams.
    Announcement {
        text: String,
        tone: Tone,
    },
    Chat {
        speaker: NetId,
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
