//! What is particular to editing a behaviour, and to editing a weapon or an action.

use super::kinds::cast;
use fyrox::asset::TypedResourceData;
use fyrox::core::reflect::Reflect;
use ringer_bots::diagram::Diagram;
use ringer_bots::language::{State, Transition};
use ringer_bots::{Behaviour, Chart};
use ringer_game::content::{BehaviourAsset, Content, WeaponAsset};
use ringer_game::tuning::{Tunable, weapon_names};
use ringer_game::{Error, Result};
use ringer_rules::duel::Action;
use ringer_rules::files::{Source, normal_name};
use ringer_rules::weapons::Weapon;

pub trait Subject: Tunable {
    /// What the asset browser selects.
    type Asset: TypedResourceData;

    /// The texts to pick from for the field with this name, unless any may be typed.
    fn choices(&self, field: &str, content: &Content) -> Option<Vec<String>>;

    /// Called before the text `field` of `owner` becomes `new`, to refuse that or to follow it.
    fn before_text(&mut self, _owner: &dyn Reflect, _field: &str, _new: &str) -> Result<()> {
        Ok(())
    }

    /// Makes a value fit to be added.
    fn admit(&self, value: Box<dyn Reflect>) -> Box<dyn Reflect> {
        value
    }

    fn diagram(_source: &Source) -> Option<Diagram> {
        None
    }
}

impl Subject for Behaviour {
    type Asset = BehaviourAsset;

    fn choices(&self, field: &str, content: &Content) -> Option<Vec<String>> {
        let states = self.all_states().into_iter().map(|state| state.name.clone());
        match field {
            "to" => Some(states.collect()),
            "initial" => Some([String::new()].into_iter().chain(states).collect()),
            "Variable@name" | "Set@name" | "Add@name" => {
                Some(self.variables.iter().map(|variable| variable.name.clone()).collect())
            }
            _ if field.ends_with("@weapon") => weapon_names(content),
            _ => None,
        }
    }

    fn before_text(&mut self, owner: &dyn Reflect, field: &str, new: &str) -> Result<()> {
        let Some(state) = cast::<State>(owner).filter(|state| field == "name" && state.name != new)
        else {
            return Ok(());
        };
        let count = |name: &str| {
            self.all_states().iter().filter(|it| normal_name(&it.name) == normal_name(name)).count()
        };
        if new.trim().is_empty() {
            return Err(Error::new("a state needs a name"));
        } else if count(new) > 0 {
            return Err(Error::new(format!("there is already a state named {new:?}")));
        }
        // Of two states with one name, the other keeps the transitions.
        if count(&state.name) == 1 {
            self.retarget(&state.name, new);
        }
        Ok(())
    }

    fn admit(&self, value: Box<dyn Reflect>) -> Box<dyn Reflect> {
        if let Some(state) = cast::<State>(&*value) {
            Box::new(self.adopt(state))
        } else if let Some(transition) = cast::<Transition>(&*value).filter(|it| it.to.is_empty()) {
            let to = self.states.first().map(|state| state.name.clone()).unwrap_or_default();
            Box::new(Transition { to, ..transition.clone() })
        } else {
            value
        }
    }

    fn diagram(source: &Source) -> Option<Diagram> {
        Chart::load(source).ok().map(|chart| Diagram::of(&chart))
    }
}

impl Subject for Weapon {
    type Asset = WeaponAsset;

    fn choices(&self, field: &str, content: &Content) -> Option<Vec<String>> {
        files_for(field, content)
    }
}

impl Subject for Action {
    type Asset = ringer_modes::duel::ActionAsset;

    fn choices(&self, field: &str, content: &Content) -> Option<Vec<String>> {
        files_for(field, content)
    }
}

/// The models or sounds that a field of this name can have.
fn files_for(field: &str, content: &Content) -> Option<Vec<String>> {
    let (folder, extensions): (_, &[&str]) = match field {
        "model" | "projectile" => ("data/prefabs/weapons", &["rgs", "glb", "gltf"]),
        "sounds" => ("data/sounds", &["wav", "ogg"]),
        _ => return None,
    };
    let mut paths = content.files_in(folder);
    paths.retain(|path| path.rsplit_once('.').is_some_and(|(_, it)| extensions.contains(&it)));
    paths.extend((field != "sounds").then(String::new));
    paths.sort();
    Some(paths)
}
