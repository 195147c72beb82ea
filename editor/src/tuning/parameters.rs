//! A behaviour's parameters in the form: their sliders, and the numbers that stand for them.

use super::field::Field;
use fyrox::core::reflect::prelude::*;
use ringer_bots::Behaviour;
use ringer_bots::language::{NamedParameter, is_placeholder, placeholder};
use ringer_game::tuning::{Tuned, cast};
use ringer_game::{Error, Result};
use ringer_rules::files::normal_name;
use std::any::Any;

/// The choice that puts a parameter's value in place of its name.
const PLAIN: &str = "(a plain number)";
/// The choice that is shown for a name which the file does not declare.
const UNDECLARED: &str = "(not declared)";

pub fn behaviour_mut(tuned: &mut Tuned) -> Option<&mut Behaviour> {
    (tuned.value_mut() as &mut dyn Any).downcast_mut()
}

fn declared(tuned: &Tuned) -> &[NamedParameter] {
    tuned.get::<Behaviour>().map_or(&[], |behaviour| &behaviour.parameters)
}

fn number_in(value: &dyn Reflect) -> Option<f32> {
    cast::<f32>(value).copied().or(cast::<u32>(value).map(|&whole| whole as f32))
}

/// The placeholder that `value` is, if the file has a `$name` there.
fn reference_in(tuned: &Tuned, value: &dyn Reflect) -> Option<f32> {
    number_in(value).filter(|&number| is_placeholder(number) && tuned.get::<Behaviour>().is_some())
}

/// The slider of a parameter whose declaration is sound.
pub fn slider(parameter: &NamedParameter) -> Option<Field> {
    let &NamedParameter { value, min, max, .. } = parameter;
    let step = parameter.spacing();
    let is_exact = |&places: &usize| {
        let shown = |number: f64| format!("{number:.places$}").parse() == Ok(number as f32);
        [step, min.into(), value.into()].into_iter().all(shown)
    };
    let decimals = (0..6).find(is_exact).unwrap_or(6);
    let is_sound = min < max && parameter.admit(value).is_ok();
    is_sound.then_some(Field::Slider { value, min, max, step: step as f32, decimals })
}

/// The list of parameters to pick from, if the file has a `$name` for `value`.
pub fn picker(tuned: &Tuned, value: &dyn Reflect) -> Option<Field> {
    let reference = reference_in(tuned, value)?;
    let option = |it: &NamedParameter| {
        (format!("${}", it.name), format!("It is {}, from {} to {}.", it.value, it.min, it.max))
    };
    let mut options: Vec<_> = declared(tuned).iter().map(option).collect();
    let chosen = declared(tuned).iter().position(|it| placeholder(&it.name) == reference);
    options.extend(chosen.is_none().then(|| (UNDECLARED.to_owned(), String::new())));
    let chosen = chosen.unwrap_or(options.len() - 1);
    options.push((PLAIN.to_owned(), "The value that the parameter has now.".to_owned()));
    Some(Field::Choice { options, chosen })
}

/// The number that `old` becomes when `choice` is picked from its [`picker`].
pub fn picked(tuned: &Tuned, old: &dyn Reflect, choice: &str) -> Option<f32> {
    let reference = reference_in(tuned, old)?;
    let present = declared(tuned).iter().find(|it| placeholder(&it.name) == reference);
    Some(match choice.strip_prefix('$') {
        Some(name) => placeholder(name),
        None if choice == PLAIN => present.map_or(0.0, |parameter| parameter.value),
        None => reference,
    })
}

/// A summary with `$name` in place of each placeholder.
pub fn with_names(tuned: &Tuned, mut summary: String) -> String {
    for NamedParameter { name, .. } in declared(tuned) {
        let (number, name) = (placeholder(name), format!("${name}"));
        for text in [format!("{number}.0"), number.to_string(), (number as u32).to_string()] {
            summary = summary.replace(&text, &name);
        }
    }
    summary
}

/// Declares a parameter with the value and the range of the number `field` of `owner`. Gives the
/// placeholder to put in that field.
pub fn declare(tuned: &mut Tuned, owner: &dyn Reflect, field: &str) -> Result<f32> {
    let mut found = None;
    owner.fields_ref(&mut |fields| {
        found = fields.iter().find(|it| it.name == field).and_then(|it| {
            let value = it.value.field_value_as_reflect();
            let is_whole = cast::<u32>(value).is_some();
            Some((number_in(value)?, it.min_value? as f32, it.max_value? as f32, is_whole))
        });
    });
    let is_plain =
        |it: &(f32, _, _, _)| !is_placeholder(it.0) && cast::<NamedParameter>(owner).is_none();
    let Some(((value, mut min, mut max, is_whole), behaviour)) =
        found.filter(is_plain).zip(behaviour_mut(tuned))
    else {
        return Err(Error::new("only a plain number in a behaviour can become a parameter"));
    };
    // A field that takes any number would make a useless slider.
    if max - min > 1000.0 * value.abs().max(1.0) {
        let reach = value.abs().max(1.0);
        (min, max) = (min.max(value - reach), max.min(value + reach));
    }
    let wanted = field.rsplit('@').next().unwrap_or_default();
    let name = NamedParameter::free_name(&behaviour.parameters, wanted);
    let (reference, step, note) = (placeholder(&name), f32::from(is_whole), String::new());
    behaviour.parameters.push(NamedParameter { name, value, min, max, step, note });
    Ok(reference)
}

/// Runs before the parameter `old` is named `new`. It refuses a bad name, or has the uses follow.
pub fn before_rename(behaviour: &mut Behaviour, old: &str, new: &str) -> Result<()> {
    if !NamedParameter::is_fit_name(new) {
        return Err(Error::new("a parameter's name is a letter and then letters, digits or `_`"));
    } else if behaviour.parameter(&normal_name(new)).is_some() {
        return Err(Error::new(format!("there is already a parameter named {new:?}")));
    }
    // If two parameters have the name, the other one keeps the uses.
    if behaviour.parameters.iter().filter(|it| it.name == old).count() == 1 {
        behaviour.redirect_parameter(old, new);
    }
    Ok(())
}
