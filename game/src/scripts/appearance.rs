//! The models that a player is drawn with.

use super::prelude::*;
use fyrox::core::pool::Handle;
use fyrox::resource::model::ModelResource;
use fyrox::scene::node::Node;

/// Others see the chosen character; the player sees the arms.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b07")]
#[visit(optional)]
pub struct Appearance {
    /// The characters to choose from, each named after its file.
    pub characters: InheritableVariable<Vec<Option<ModelResource>>>,
    /// The first-person arms, with a node named Grip for the weapon.
    #[reflect(tag = "on foot")]
    pub arms: InheritableVariable<Option<ModelResource>>,
    /// Shown in the editor, and replaced in the game by the chosen character.
    pub preview: InheritableVariable<Handle<Node>>,
}

impl Appearance {
    /// The model of a character number; numbers past the end start over.
    pub fn character(&self, number: u8) -> Option<&ModelResource> {
        self.characters.get(usize::from(number).checked_rem(self.characters.len())?)?.as_ref()
    }
}

impl ScriptTrait for Appearance {}
