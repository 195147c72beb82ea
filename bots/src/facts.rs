//! What a mode tells bots in types of its own: facts, and the meanings of its markers.

use ringer_rules::{NetId, Team};
use std::any::Any;
use std::fmt::{self, Debug};
use std::sync::Arc;

/// The facts of one tick. Tell a bot only what a person in its place would see on their screen.
#[derive(Clone, Default)]
pub struct Facts(Vec<(Option<NetId>, Arc<dyn Any + Send + Sync>)>);

impl Facts {
    /// Adds a fact that every bot is told.
    pub fn tell_all(&mut self, fact: impl Any + Send + Sync) {
        self.0.push((None, Arc::new(fact)));
    }

    /// Adds a fact that only `player` is told.
    pub fn tell(&mut self, player: NetId, fact: impl Any + Send + Sync) {
        self.0.push((Some(player), Arc::new(fact)));
    }

    /// Replaces these facts with those of `all` that `player` is told.
    pub(crate) fn copy_for(&mut self, player: NetId, all: &Self) {
        let told = all.0.iter().filter(|(only_for, _)| only_for.is_none_or(|id| id == player));
        self.0.clear();
        self.0.extend(told.cloned());
    }

    pub(crate) fn of_type<T: Any>(&self) -> impl Iterator<Item = &T> {
        self.0.iter().filter_map(|(_, fact)| fact.downcast_ref())
    }
}

impl Debug for Facts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Facts").field("count", &self.0.len()).finish()
    }
}

/// What a marker means to a bot. The default means nothing.
#[derive(Clone, Debug, Default)]
pub struct Sign {
    meaning: Option<Arc<dyn Meaning>>,
    pub(crate) base_of: Option<Team>,
}

trait Meaning: Any + Debug + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<T: Any + Debug + PartialEq + Send + Sync> Meaning for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl Sign {
    /// A sign that words find by its type, with [`Mind::markers`](crate::Mind::markers).
    pub fn new(meaning: impl Any + Debug + PartialEq + Send + Sync) -> Self {
        Self { meaning: Some(Arc::new(meaning)), base_of: None }
    }

    /// Also makes the marker the goal `Base` for the bots of `team`.
    pub fn base_of(self, team: Team) -> Self {
        Self { base_of: Some(team), ..self }
    }

    /// The meaning, if it is a `T`.
    pub fn get<T: Any>(&self) -> Option<&T> {
        (self.meaning.as_deref()? as &dyn Any).downcast_ref()
    }
}

impl PartialEq for Sign {
    fn eq(&self, other: &Self) -> bool {
        let means_the_same = match (self.meaning.as_deref(), other.meaning.as_deref()) {
            (Some(own), Some(other)) => own.equals(other as &dyn Any),
            (own, other) => own.is_none() && other.is_none(),
        };
        means_the_same && self.base_of == other.base_of
    }
}
