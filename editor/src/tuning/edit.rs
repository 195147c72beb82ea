//! The changes that the form makes to a value.

use super::choices::{admit, before_text};
use super::parameters::{declare, picked};
use super::rows::as_item;
use fyrox::core::reflect::prelude::*;
use ringer_bots::language::NamedParameter;
use ringer_game::tuning::{Tuned, cast};
use ringer_game::{Error, Result};

/// Each is made to the value at one row's path.
#[derive(Debug)]
pub enum Edit {
    Flag(bool),
    /// Also sets the value of a parameter.
    Number(f64),
    /// Also picks the variant of an enum, or the parameter that stands for a number.
    Text(String),
    /// Adds a new item to a list.
    Add,
    Remove,
    /// Moves an item this far down its list.
    Move(isize),
    Duplicate,
    /// Declares a parameter for a number, and uses it there.
    MakeParameter,
    /// Replaces a value of the same type, or is added to a list of that type.
    Paste(Box<dyn Reflect>),
}

pub fn value_at(root: &Tuned, path: &str) -> Option<Box<dyn Reflect>> {
    let mut found = None;
    root.value()
        .resolve_path(path, &mut |value| found = value.ok().and_then(Reflect::try_clone_box));
    found
}

impl Edit {
    pub fn applied(self, to: &Tuned, path: &str) -> Result<Tuned> {
        let misfit = || Error::new("that does not fit here");
        let mut root = to.try_clone().ok_or_else(misfit)?;
        let old = value_at(to, path).ok_or_else(misfit)?;
        let done = match self {
            Self::Flag(flag) => set(&mut root, path, Box::new(flag)),
            Self::Number(number) => match cast::<NamedParameter>(&*old) {
                Some(it) => set(&mut root, &format!("{path}.value"), Box::new(it.nearest(number))),
                None => set(&mut root, path, number_like(&*old, number)),
            },
            Self::MakeParameter => {
                let (owner, field) = path.rsplit_once('.').ok_or_else(misfit)?;
                let owner = value_at(to, owner).ok_or_else(misfit)?;
                let reference = declare(&mut root, &*owner, field)?;
                set(&mut root, path, number_like(&*old, reference.into()))
            }
            Self::Text(text) if let Some(number) = picked(to, &*old, &text) => {
                set(&mut root, path, number_like(&*old, number.into()))
            }
            Self::Text(text) => match to.variants(&*old) {
                Some(variants) => {
                    let variant = variants.all.into_iter().find(|variant| variant.name == text);
                    variant.and_then(|variant| set(&mut root, path, variant.example))
                }
                None => {
                    if let Some((owner, field)) = path.rsplit_once('.') {
                        before_text(
                            &mut root,
                            &*value_at(to, owner).ok_or_else(misfit)?,
                            field,
                            &text,
                        )?;
                    }
                    set(&mut root, path, Box::new(text))
                }
            },
            Self::Add => to.new_item(&*old).and_then(|item| insert(&mut root, path, None, item)),
            Self::Remove => take(&mut root, path).map(drop),
            Self::Move(by) => as_item(path).and_then(|(list, index)| {
                let item = take(&mut root, path)?;
                insert(&mut root, list, Some(index.saturating_add_signed(by)), item)
            }),
            Self::Duplicate => as_item(path)
                .and_then(|(list, index)| insert(&mut root, list, Some(index + 1), old)),
            Self::Paste(value) if value.type_name() != old.type_name() => {
                insert(&mut root, path, None, value)
            }
            Self::Paste(value) => match (as_item(path), cast::<String>(&*value)) {
                (_, Some(text)) => return Self::Text(text.clone()).applied(to, path),
                (Some((list, index)), _) => {
                    take(&mut root, path).and_then(|_| insert(&mut root, list, Some(index), value))
                }
                _ => set(&mut root, path, value),
            },
        };
        done.map(|()| root).ok_or_else(misfit)
    }
}

fn number_like(old: &dyn Reflect, number: f64) -> Box<dyn Reflect> {
    if cast::<u32>(old).is_some() {
        Box::new(number.round() as u32)
    } else if cast::<u8>(old).is_some() {
        Box::new(number.round() as u8)
    } else {
        // Steps that were added up leave dust in the last places.
        Box::new(((number * 1e6).round() / 1e6 + 0.0) as f32)
    }
}

/// Calls `change` on the value at `path`, if there is one.
fn change_at<R>(
    root: &mut Tuned,
    path: &str,
    change: impl FnOnce(&mut dyn Reflect) -> Option<R>,
) -> Option<R> {
    let (mut change, mut result) = (Some(change), None);
    root.value_mut().resolve_path_mut(path, &mut |value| {
        result = value.ok().zip(change.take()).and_then(|(value, change)| change(value));
    });
    result
}

fn set(root: &mut Tuned, path: &str, value: Box<dyn Reflect>) -> Option<()> {
    change_at(root, path, |field| field.set(value).ok().map(drop))
}

fn take(root: &mut Tuned, path: &str) -> Option<Box<dyn Reflect>> {
    let (list, index) = as_item(path)?;
    change_at(root, list, |list| {
        let mut item = None;
        list.as_list_mut(&mut |list| item = list.and_then(|list| list.reflect_remove(index)));
        item
    })
}

/// Without an index, or with one past the end, the item goes last.
fn insert(
    root: &mut Tuned,
    list: &str,
    index: Option<usize>,
    item: Box<dyn Reflect>,
) -> Option<()> {
    let mut item = Some(admit(root, item));
    change_at(root, list, |list| {
        let mut done = None;
        list.as_list_mut(&mut |list| {
            done = list.zip(item.take()).and_then(|(list, item)| {
                list.reflect_insert(index.unwrap_or(usize::MAX).min(list.reflect_len()), item).ok()
            });
        });
        done
    })
}
