//! Actions as engine resources, and their form in the editor.

use crate::combat::{Action, Slot, Step};
use fyrox::asset::Resource;
use ringer_bots::language::Variants;
use ringer_game::content::Content;
use ringer_game::objects::Registry;
use ringer_game::scripts::prelude::*;
use ringer_game::tuning::{Tunable, cast, check_parts};
use ringer_game::{Error, Result, text_asset};
use ringer_rules::files::Source;

const TEMPLATE: &str = r#"Action(
    version: 1,
    name: {name},
    slot: Melee,
    steps: [(damage: 10, reach_m: 2.5, stagger_s: 0.25)],
    model: "data/prefabs/weapons/sabre.rgs",
    sounds: ["data/sounds/sabre-1.wav"],
)
"#;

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

text_asset!(ActionAsset, "action", TEMPLATE, |source, _| {
    Ok(Self { action: Action::parse(source)? })
});

impl Tunable for ActionAsset {
    type Value = Action;

    const TITLE: &str = "Action";
    const NEW_FILE: &str = "a duellist's action";
    const FOLDER: &str = "data/actions";

    fn newest_version() -> u32 {
        Action::default().version
    }

    fn check(source: &Source, content: &Content) -> Result<Vec<String>> {
        let action = Action::parse(source).map_err(Error::new)?;
        check_parts(source, content, |library| library.load_parts(&action.model, &action.sounds))
    }

    fn variants(value: &dyn Reflect, _: &Registry) -> Option<Variants> {
        Variants::of_enum::<Slot>(value)
    }

    fn new_item(list: &dyn Reflect) -> Option<Box<dyn Reflect>> {
        Some(Box::new(cast::<Vec<Step>>(list)?.last().copied().unwrap_or_default()))
    }

    fn has_effect(tag: &str, owner: &dyn Reflect) -> bool {
        let (action, step) = (cast::<Action>(owner), cast::<Step>(owner));
        match tag {
            "walks" => action.is_some_and(|it| it.slot == Slot::Move),
            "has steps" => action.is_some_and(|it| it.slot != Slot::Move),
            "is a combo" => action.is_some_and(|it| it.steps.len() > 1),
            "holds a blade" => {
                action.is_some_and(|it| it.slot == Slot::Melee || !it.model.is_empty())
            }
            "throws bolts" => step.is_some_and(|it| it.bolts > 0),
            "staggers" => step.is_some_and(|it| it.stagger_s > 0.0),
            _ => true,
        }
    }
}
