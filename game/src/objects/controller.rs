//! The trait of a script that contains a pawn.

use super::{Driven, Pawn};
use fyrox::core::TypeUuidProvider;
use fyrox::script::ScriptTrait;

/// A script that contains a pawn. Add it to the registry with [`super::Registry::controller`], and
/// call [`crate::simulation::Authority::steer`] from its `on_update`.
pub trait Controller: ScriptTrait + Clone + Default + TypeUuidProvider {
    /// The kind of pawn.
    type Pawn: Pawn;

    /// The field that contains the pawn.
    fn driven(&self) -> &Driven<Self::Pawn>;

    /// The same field, for the game to update.
    fn driven_mut(&mut self) -> &mut Driven<Self::Pawn>;

    /// The pawn's tuning. The game reads it from the player prefab when a match loads.
    fn tuning(&self) -> <Self::Pawn as Pawn>::Tuning;
}
