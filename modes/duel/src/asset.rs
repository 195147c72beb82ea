//! Actions as engine resources.

use fyrox::asset::Resource;
use ringer_game::content::templates;
use ringer_game::scripts::prelude::*;
use ringer_game::text_asset;
use ringer_rules::duel::Action;

/// A script's reference to an `.action` file.
pub type ActionResource = Resource<ActionAsset>;

/// An `.action` file.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "0d5b3f0e-6f0b-4c55-9a43-1c1f5f6b7a03")]
pub struct ActionAsset {
    /// What the file says.
    #[reflect(hidden)]
    #[visit(skip)]
    pub action: Action,
}

text_asset!(ActionAsset, "action", templates::ACTION, |source| {
    Ok(Self { action: Action::parse(source)? })
});
