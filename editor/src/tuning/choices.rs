//! The names that a text field may hold, and what else must change when one does.

use super::parameters::{before_rename, behaviour_mut};
use fyrox::core::reflect::Reflect;
use ringer_bots::language::{NamedParameter, State, Transition};
use ringer_bots::{Behaviour, item_names};
use ringer_game::content::Content;
use ringer_game::tuning::{Tuned, cast, known_zones, weapon_names};
use ringer_game::{Error, Result};
use ringer_rules::files::normal_name;

/// The texts to pick from for the field with this name; none if any text may be typed.
/// `chart` is the file as it compiles, which has the states and variables of the included files too.
pub fn choices(
    tuned: &Tuned,
    chart: Option<&Behaviour>,
    field: &str,
    content: &Content,
) -> Option<Vec<String>> {
    let Some(behaviour) = tuned.get::<Behaviour>() else { return files_for(field, content) };
    let behaviour = chart.unwrap_or(behaviour);
    let states = behaviour.all_states().into_iter().map(|state| state.name.clone());
    match field {
        "to" => Some(states.collect()),
        "initial" => Some([String::new()].into_iter().chain(states).collect()),
        "Variable@name" | "Set@name" | "Add@name" | "Store@name" => {
            Some(behaviour.variables.iter().map(|variable| variable.name.clone()).collect())
        }
        "Spot@name" | "Forget@name" => Some(behaviour.spot_names().into_iter().collect()),
        "Zone@name" | "InZone@name" | "EnemyInZone@name" => zone_names(content),
        _ if field.ends_with("@weapon") => weapon_names(content),
        _ if field.ends_with("@item") => weapon_names(content).map(|names| item_names(&names)),
        _ => None,
    }
}

/// Runs before the text `field` of `owner` becomes `new`. If that renames a state, this refuses a
/// bad name, or points the state's transitions at the new one. It does the like for a parameter.
pub fn before_text(tuned: &mut Tuned, owner: &dyn Reflect, field: &str, new: &str) -> Result<()> {
    let parameter = cast::<NamedParameter>(owner).filter(|it| field == "name" && it.name != new);
    if let Some((parameter, behaviour)) = parameter.zip(behaviour_mut(tuned)) {
        return before_rename(behaviour, &parameter.name, new);
    }
    let renamed = cast::<State>(owner).filter(|state| field == "name" && state.name != new);
    let behaviour = behaviour_mut(tuned);
    let Some((state, behaviour)) = renamed.zip(behaviour) else { return Ok(()) };
    let count = |name: &str| {
        let states = behaviour.all_states().into_iter();
        states.filter(|state| normal_name(&state.name) == normal_name(name)).count()
    };
    if new.trim().is_empty() {
        return Err(Error::new("a state needs a name"));
    } else if count(new) > 0 {
        return Err(Error::new(format!("there is already a state named {new:?}")));
    }
    // If two states have the name, the other one keeps the transitions.
    if count(&state.name) == 1 {
        behaviour.retarget(&state.name, new);
    }
    Ok(())
}

/// Makes `item` fit to be added: a state or a parameter gets a free name, and a transition gets a target.
pub fn admit(tuned: &Tuned, item: Box<dyn Reflect>) -> Box<dyn Reflect> {
    let Some(behaviour) = tuned.get::<Behaviour>() else { return item };
    if let Some(state) = cast::<State>(&*item) {
        Box::new(behaviour.adopt(state))
    } else if let Some(parameter) = cast::<NamedParameter>(&*item) {
        let name = NamedParameter::free_name(&behaviour.parameters, &parameter.name);
        Box::new(NamedParameter { name, ..parameter.clone() })
    } else if let Some(transition) = cast::<Transition>(&*item).filter(|it| it.to.is_empty()) {
        let to = behaviour.states.first().map(|state| state.name.clone()).unwrap_or_default();
        Box::new(Transition { to, ..transition.clone() })
    } else {
        item
    }
}

/// The numbers and names of the zones in all arenas; none if there are no zones.
fn zone_names(content: &Content) -> Option<Vec<String>> {
    let zones = known_zones(content);
    let numbers = zones.iter().filter(|zone| zone.number != 0).map(|zone| zone.number.to_string());
    let mut names: Vec<_> = numbers.chain(zones.iter().map(|zone| zone.name.clone())).collect();
    names.retain(|name| !name.is_empty());
    names.sort();
    names.dedup();
    (!names.is_empty()).then_some(names)
}

/// The usual folder of the files that a field of this name holds, and their extensions.
fn kind_of_files(field: &str) -> Option<(&'static str, &'static [&'static str])> {
    match field {
        "model" | "projectile" => Some(("data/prefabs/weapons", &["rgs", "glb", "gltf"])),
        "sounds" => Some(("data/sounds", &["wav", "ogg"])),
        _ => None,
    }
}

/// Whether the row at `path` can hold a file that has been dropped on it.
pub fn takes_file(path: &str, file: &str) -> bool {
    let field = path.rsplit('.').next().and_then(|last| last.split('[').next()).unwrap_or_default();
    let extension = file.rsplit('.').next().unwrap_or_default();
    kind_of_files(field).is_some_and(|(_, extensions)| extensions.contains(&extension))
}

/// The models or sounds that a field of this name can have.
fn files_for(field: &str, content: &Content) -> Option<Vec<String>> {
    let (folder, extensions) = kind_of_files(field)?;
    let mut paths = content.files_in(folder);
    paths.retain(|path| path.rsplit_once('.').is_some_and(|(_, it)| extensions.contains(&it)));
    paths.extend((field != "sounds").then(String::new));
    paths.sort();
    Some(paths)
}
