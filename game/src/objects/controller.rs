//! What makes a script the holder of a pawn.

use super::{Driven, Pawn};
use fyrox::core::TypeUuidProvider;
use fyrox::script::ScriptTrait;

/// A script that holds a pawn. Add it to the registry with [`super::Registry::controller`], and
/// call [`crate::simulation::Authority::steer`] from its `on_update`.
pub trait Controller: ScriptTrait + Clone + Default + TypeUuidProvider {
    type Pawn: Pawn;

    fn driven(&self) -> &Driven<Self::Pawn>;

    fn driven_mut(&mut self) -> &mut Driven<Self::Pawn>;

    /// Read from the player prefab as a match is loaded.
    fn tuning(&self) -> <Self::Pawn as Pawn>::Tuning;
}
