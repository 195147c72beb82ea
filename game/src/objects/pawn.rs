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
    /// Where the pawn stands.
    pub feet: Vec3,
    /// The direction in which it faces.
    pub aim: Aim,
    /// The tick in which it appears.
    pub tick: Tick,
    /// Steps for which it must stay where it is, in a mode whose players line up for a start.
    pub held_ticks: u16,
}

/// The content paths of the model and the sounds of one thing.
#[derive(Clone, Debug)]
pub struct Outfit<'a> {
    /// What to call it in an error, such as `the action "Lunge"`.
    pub wearer: String,
    /// The path of the model, or an empty string if it has none.
    pub model: &'a str,
    /// The paths of the sounds.
    pub sounds: &'a [String],
}

/// The whole state of a pawn, which the server sends to its owner. Both of them run [`Pawn::step`],
/// so a step must round the pawn to what its [`Wire`] form can carry.
pub trait Pawn: Wire + Copy + Debug + Default + Send + Sync + 'static {
    /// The numbers that set how it moves. A server sends them to its clients.
    type Tuning: Serialize + DeserializeOwned + Send + 'static;
    /// What happened in a step.
    type Event;
    /// What other clients need in order to draw it, besides its [`Pose`].
    type Look: Wire + Blend + Debug + Default + Send + Sync;

    /// Whether pawns of this kind keep their speed. If so, prediction expects other players to be
    /// ahead of where they were last reported.
    const COASTS: bool = false;

    /// Moves the pawn by one command. The result may depend only on the pawn and the arguments.
    fn step(
        &mut self,
        command: &Command,
        tuning: &Self::Tuning,
        around: Surroundings,
    ) -> Self::Event;

    /// What to show the owner at once, when a step is first predicted.
    fn cue(_event: &Self::Event, _player: NetId) -> Option<Cue> {
        None
    }

    /// The pawn at the start of its next life. Its body must have the next `life` number.
    fn placed(&self, at: Placement) -> Self;

    /// Its place, velocity and life.
    fn body(&self) -> Body;

    /// The pawn as others see it, and as shots are judged against it. `aim` is the aim of its last
    /// command.
    fn shown(&self, aim: Aim, world: &World) -> (Pose, Self::Look);

    /// Its size and speed. They are used for spawning, the navmesh, shots, and deciding whom it
    /// could see.
    fn size(tuning: &Self::Tuning) -> MovementTuning;

    /// Says what is wrong with a tuning that the pawn cannot be stepped with.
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
