//! Scripts that only mark a node of an arena.

use super::prelude::*;

/// Players appear on the floor below this node, facing along its Z axis.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b08")]
pub struct SpawnPoint {}

impl ScriptTrait for SpawnPoint {}

/// Meshes at and below this node are drawn, but stop neither players nor shots.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b09")]
pub struct Decoration {}

impl ScriptTrait for Decoration {}
