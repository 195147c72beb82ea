//! What the form must know of each type that reflection does not tell: the variants of an enum,
//! and what a list's new item is.

use fyrox::core::reflect::Reflect;
use ringer_bots::language::{
    Action, Condition, Curve, Gear, Goal, Kind, Measure, Point, State, Style, Target, Temperament,
    Transition, Variable, Words,
};
use ringer_rules::duel::{Slot, Step};
use ringer_rules::weapons::{Crosshair, Gauge, Trigger};
use serde::de::DeserializeOwned;

pub struct Variant {
    pub name: &'static str,
    pub meaning: &'static str,
    /// With typical parameters.
    pub example: Box<dyn Reflect>,
}

pub fn cast<T: Reflect>(value: &dyn Reflect) -> Option<&T> {
    (value as &dyn std::any::Any).downcast_ref()
}

/// If `value` is an enum: its variants, and which of them it is.
pub fn variants(value: &dyn Reflect) -> Option<(Vec<Variant>, usize)> {
    let kinds = [
        words::<Action>,
        words::<Condition>,
        words::<Gear>,
        words::<Goal>,
        words::<Kind>,
        words::<Measure>,
        words::<Style>,
        words::<Target>,
        words::<Temperament>,
        plain::<Crosshair>,
        plain::<Gauge>,
        plain::<Slot>,
        plain::<Trigger>,
    ];
    kinds.iter().find_map(|kind| kind(value))
}

fn words<T: Words>(value: &dyn Reflect) -> Option<(Vec<Variant>, usize)> {
    let name = cast::<T>(value)?.name();
    let all = T::examples().into_iter().zip(T::MEANINGS).map(|(word, meaning)| Variant {
        name: word.name(),
        meaning: meaning.trim(),
        example: Box::new(word),
    });
    Some((all.collect(), T::NAMES.iter().position(|known| *known == name)?))
}

/// An enum without fields, whose variants the parser names when it is given a wrong one.
fn plain<T: Reflect + DeserializeOwned + PartialEq>(
    value: &dyn Reflect,
) -> Option<(Vec<Variant>, usize)> {
    let value = cast::<T>(value)?;
    let ron::Error::NoSuchEnumVariant { expected, .. } = ron::from_str::<T>("_").err()?.code else {
        return None;
    };
    let all: Vec<T> =
        expected.iter().map(|name| ron::from_str(name).ok()).collect::<Option<_>>()?;
    let chosen = all.iter().position(|variant| variant == value)?;
    let variant = |(it, &name)| Variant { name, meaning: "", example: Box::new(it) };
    Some((all.into_iter().zip(expected).map(variant).collect(), chosen))
}

/// What the plus button adds to `list`.
pub fn new_item(list: &dyn Reflect) -> Option<Box<dyn Reflect>> {
    fn of<T: Reflect + Clone>(
        list: &dyn Reflect,
        item: impl Fn(&[T]) -> T,
    ) -> Option<Box<dyn Reflect>> {
        Some(Box::new(item(cast::<Vec<T>>(list)?)))
    }
    let rising = [Point { at: 0.0, score: 0.0 }, Point { at: 1.0, score: 1.0 }];
    of(list, |_| State { name: "New state".to_owned(), ..State::default() })
        .or_else(|| {
            of(list, |_| Transition { when: Condition::EnemyVisible, ..Default::default() })
        })
        .or_else(|| of(list, |_| Action::default()))
        .or_else(|| of(list, |_| Condition::EnemyVisible))
        .or_else(|| of(list, |_| Curve { points: rising.to_vec(), ..Curve::default() }))
        .or_else(|| {
            of(list, |points: &[Point]| {
                points.last().map_or(rising[0], |last| Point { at: last.at + 1.0, ..*last })
            })
        })
        .or_else(|| {
            of(list, |all| Variable { name: format!("variable{}", all.len() + 1), value: 0.0 })
        })
        .or_else(|| of(list, |steps: &[Step]| steps.last().copied().unwrap_or_default()))
        .or_else(|| of(list, |texts: &[String]| texts.last().cloned().unwrap_or_default()))
}
