//! Reads and sets the fields of scripts by name. An entity's key `_refill_s` sets the field `refill_s`.

use super::reading::Thing;
use super::site::{Site, plain};
use crate::content::{Library, WeaponResource};
use crate::scripts::Allegiance;
use fyrox::core::algebra::Vector3;
use fyrox::core::pool::Handle;
use fyrox::core::reflect::prelude::*;
use fyrox::scene::node::Node;
use ringer_quake::Entity;
use ringer_rules::Team;
use ringer_rules::collision::Closing;
use std::any::Any;
use std::fmt::Debug;

type Weapons = Vec<Option<WeaponResource>>;

const ALLEGIANCES: [Allegiance; 3] = [Allegiance::Anyone, Allegiance::Blue, Allegiance::Orange];
const CLOSINGS: [Closing; 3] = [Closing::AfterWait, Closing::Never, Closing::OnSignal];

/// What a field holds, if it is of a type that a key can set.
pub(super) enum Value {
    Number(f32),
    Count(u32),
    Switch(bool),
    Text(String),
    /// The present choice, and all of them.
    Choice(String, Vec<String>),
    /// The names of the files.
    Weapons(Vec<String>),
}

fn choice<T: Debug + 'static>(field: &dyn Any, all: &[T]) -> Option<Value> {
    let names = all.iter().map(|option| format!("{option:?}")).collect();
    Some(Value::Choice(format!("{:?}", field.downcast_ref::<T>()?), names))
}

fn chosen<T: Debug + Reflect + Copy>(all: &[T], text: &str) -> Option<Box<dyn Reflect>> {
    let option = all.iter().find(|option| format!("{option:?}").eq_ignore_ascii_case(text))?;
    Some(Box::new(*option))
}

pub(super) fn value_of(field: &dyn Reflect, library: &Library) -> Option<Value> {
    let stem = |weapon: &WeaponResource| {
        Some(library.path_of(weapon)?.rsplit('/').next()?.strip_suffix(".weapon")?.to_owned())
    };
    let mut value = None;
    field.as_any(&mut |any| {
        let weapons =
            any.downcast_ref::<Weapons>().map(|all| all.iter().flatten().filter_map(stem));
        value = (any.downcast_ref().copied().map(Value::Number))
            .or(any.downcast_ref().copied().map(Value::Count))
            .or(any.downcast_ref().copied().map(Value::Switch))
            .or(any.downcast_ref().cloned().map(Value::Text))
            .or(weapons.map(|names| Value::Weapons(names.collect())))
            .or(choice(any, &ALLEGIANCES))
            .or(choice(any, &Team::BOTH))
            .or(choice(any, &CLOSINGS));
    });
    value
}

fn range_of(field: &FieldMetadata) -> [f32; 2] {
    [field.min_value.unwrap_or(-1e9), field.max_value.unwrap_or(1e9)].map(|limit| limit as f32)
}

/// Sets a field from a text, or says what the text should have been.
fn set(field: &mut FieldMut, text: &str, library: &Library) -> Result<(), String> {
    let [least, most] = range_of(field.metadata);
    let number = text.parse::<f32>().ok().filter(|number| (least..=most).contains(number));
    let number = number.ok_or_else(|| format!("a number from {least} to {most}"));
    let field = field.value.field_value_as_reflect_mut();
    let candidates: Vec<Box<dyn Reflect>> = match value_of(field, library) {
        None => return Err("left to the editor".to_owned()),
        Some(Value::Number(_)) => vec![Box::new(number?)],
        Some(Value::Count(_)) => vec![Box::new(number? as u32)],
        Some(Value::Text(_)) => vec![Box::new(plain(text))],
        Some(Value::Switch(_)) => match text {
            "1" | "true" => vec![Box::new(true)],
            "0" | "false" => vec![Box::new(false)],
            _ => return Err("0 or 1".to_owned()),
        },
        Some(Value::Weapons(_)) => {
            let names = text.split([' ', ',']).filter(|name| !name.is_empty());
            let weapons =
                names.map(|name| library.load(&format!("data/weapons/{name}.weapon")).map(Some));
            let weapons = weapons.collect::<Result<Weapons, _>>();
            vec![Box::new(weapons.map_err(|_| "the names of files in data/weapons")?)]
        }
        Some(Value::Choice(_, all)) if !all.iter().any(|it| it.eq_ignore_ascii_case(text)) => {
            return Err(format!("one of {}", all.join(", ")));
        }
        Some(Value::Choice(..)) => {
            let all =
                [chosen(&ALLEGIANCES, text), chosen(&Team::BOTH, text), chosen(&CLOSINGS, text)];
            all.into_iter().flatten().collect()
        }
    };
    // Two types may have a choice of one name, and a field takes only its own.
    for candidate in candidates {
        let _ = field.set(candidate);
    }
    Ok(())
}

fn for_fields(node: &mut Node, mut visit: impl FnMut(&mut FieldMut)) {
    for script in node.scripts_mut() {
        script.fields_mut(&mut |fields| fields.iter_mut().for_each(&mut visit));
    }
}

/// Brings each number within its field's range, since a map may say anything.
fn clamp(node: &mut Node) {
    for_fields(node, |field| {
        let [least, most] = range_of(field.metadata);
        let mut clamped: Option<Box<dyn Reflect>> = None;
        field.value.field_value_as_reflect().as_any(&mut |any| {
            let is_outside = |number: &f32| !(least..=most).contains(number);
            if let Some(number) = any.downcast_ref::<f32>().filter(|it| is_outside(it)) {
                clamped = Some(Box::new(number.clamp(least, most)));
            } else if let Some(vector) = any.downcast_ref::<Vector3<f32>>()
                && vector.iter().any(is_outside)
            {
                clamped = Some(Box::new(vector.map(|part| part.clamp(least, most))));
            }
        });
        if let Some(clamped) = clamped {
            let _ = field.value.field_value_as_reflect_mut().set(clamped);
        }
    });
}

/// Sets the fields that `entity` has keys for, and notes the values that do not fit.
pub(super) fn apply_keys(site: &mut Site, node: Handle<Node>, entity: &Entity) {
    let Site { scene, notes, library, .. } = site;
    clamp(&mut scene.graph[node]);
    for_fields(&mut scene.graph[node], |field| {
        let key = format!("_{}", field.metadata.name);
        if let Some(text) = entity.text(&key).filter(|_| key != "_modes")
            && let Err(wanted) = set(field, text, library)
        {
            notes.add_at(&format!("{key} was passed over, since it must be {wanted}"), entity);
        }
    });
}

/// Sets the fields that the row of `thing` names, and then those that it has keys for.
pub(super) fn apply(site: &mut Site, node: Handle<Node>, thing: &Thing) {
    for (name, text) in &thing.row.set {
        let mut outcome = Err("a field of its scripts".to_owned());
        for_fields(&mut site.scene.graph[node], |field| {
            if field.metadata.name == name {
                outcome = set(field, text, site.library);
            }
        });
        if let Err(wanted) = outcome {
            let remark = format!("the table's {name} was passed over, since it must be {wanted}");
            site.notes.add(&remark, thing.entity.class());
        }
    }
    apply_keys(site, node, thing.entity);
}
