//! The prediction of a client's own pawn, behind a trait so that the client need not know its kind.

use super::{Driven, Pawn, Presence};
use crate::Cue;
use ringer_rules::collision::World;
use ringer_rules::movement::{Body, Pose, Surroundings};
use ringer_rules::{Aim, Command, NetId};
use std::any::Any;

/// A client's own pawn of any kind, run ahead of the server.
pub trait Forecast: Any + Send {
    /// Starts again from what the server has confirmed.
    fn resume(&mut self, confirmed: Option<&dyn Presence>);

    /// Moves the pawn by one command, and returns what its player is to be shown at once.
    fn step(&mut self, command: &Command, around: Surroundings, player: NetId) -> Option<Cue>;

    /// The predicted body. It is `None` while the player is not in the arena.
    fn body(&self) -> Option<Body>;

    /// The predicted pose of a player who aims at `aim`.
    fn pose(&self, aim: Aim, world: &World) -> Option<Pose>;

    /// See [`Pawn::COASTS`].
    fn coasts(&self) -> bool;
}

/// The [`Forecast`] of a pawn of the kind `P`.
pub struct ForecastOf<P: Pawn> {
    /// The predicted pawn. It is `None` while the player is not in the arena.
    pub pawn: Option<P>,
    /// The tuning that the server sent.
    pub tuning: P::Tuning,
}

impl<P: Pawn> Forecast for ForecastOf<P> {
    fn resume(&mut self, confirmed: Option<&dyn Presence>) {
        let driven = confirmed.and_then(|any| (any as &dyn Any).downcast_ref::<Driven<P>>());
        self.pawn = driven.and_then(Driven::pawn).copied();
    }

    fn step(&mut self, command: &Command, around: Surroundings, player: NetId) -> Option<Cue> {
        P::cue(&self.pawn.as_mut()?.step(command, &self.tuning, around), player)
    }

    fn body(&self) -> Option<Body> {
        self.pawn.as_ref().map(P::body)
    }

    fn pose(&self, aim: Aim, world: &World) -> Option<Pose> {
        Some(self.pawn?.shown(aim, world).0)
    }

    fn coasts(&self) -> bool {
        P::COASTS
    }
}
