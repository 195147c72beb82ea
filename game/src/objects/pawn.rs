//! What a player's commands move: a soldier, or anything that a mode brings.

use crate::Cue;
use glam::Vec3;
use ringer_bots::Facts;
use ringer_net::Blend;
use ringer_net::replication::Wire;
use ringer_rules::collision::World;
use ringer_rules::movement::{Body, MovementTuning, Pose, Surroundings};
use ringer_rules::{Aim, Command, NetId, Tick};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt::Debug;

/// Where and when a life begins.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Placement {
    pub feet: Vec3,
    pub aim: Aim,
    pub tick: Tick,
    /// Steps for which it must stay on its mark, in a mode whose players line up.
    pub held_ticks: u16,
}

/// The content paths that one thing is shown and heard by.
#[derive(Clone, Debug)]
pub struct Outfit<'a> {
    /// What to call it in an error, such as `the action "Lunge"`.
    pub wearer: String,
    /// Empty for none.
    pub model: &'a str,
    pub sounds: &'a [String],
}

/// The whole state of a pawn, as its owner is sent it. The server and the owner's client both run
/// [`Pawn::step`], so that must leave it on the grid of its [`Wire`] form.
pub trait Pawn: Wire + Copy + Debug + Default + Send + Sync + 'static {
    /// The numbers behind it, which a server sends to its clients.
    type Tuning: Serialize + DeserializeOwned + Send + 'static;
    /// What happened in a step.
    type Event;
    /// What others are sent to draw it with, besides its [`Pose`].
    type Look: Wire + Blend + Debug + Default + Send + Sync;

    /// Whether others of its kind keep their speed, so that prediction had better expect them ahead
    /// of where they were last heard of.
    const COASTS: bool = false;

    fn step(
        &mut self,
        command: &Command,
        tuning: &Self::Tuning,
        around: Surroundings,
    ) -> Self::Event;

    /// What the owner is shown at once, when a step is first predicted.
    fn cue(_event: &Self::Event, _player: NetId) -> Option<Cue> {
        None
    }

    /// Its next life, whose body has the next `life` number.
    fn placed(&self, at: Placement) -> Self;

    /// Its place, velocity and life.
    fn body(&self) -> Body;

    /// As others see it, and as shots are judged against it. `aim` is that of its last command.
    fn shown(&self, aim: Aim, world: &World) -> (Pose, Self::Look);

    /// Its size and pace, for spawning, the navmesh, shots and whom it could see.
    fn size(tuning: &Self::Tuning) -> MovementTuning;

    /// Names a value that it could not be stepped with.
    fn fault(_tuning: &Self::Tuning) -> Option<String> {
        None
    }

    /// The models and sounds that a tuning names. They are checked as a match is loaded, and clients
    /// can download them.
    fn outfits(_tuning: &Self::Tuning) -> Vec<Outfit<'_>> {
        Vec::new()
    }

    /// Tells the bot of `player`, whose pawn this is, what only this kind of pawn has. It runs at
    /// the end of each tick; use [`Facts::tell`].
    fn inform(&self, _player: NetId, _facts: &mut Facts) {}
}
