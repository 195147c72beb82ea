//! The changes that the form makes to a value.

use super::kinds::{cast, new_item, variants};
use super::rows::as_item;
use super::subject::Subject;
use fyrox::core::reflect::prelude::*;
use ringer_game::{Error, Result};

/// Each is made to the value at one row's path.
#[derive(Debug)]
pub enum Edit {
    Flag(bool),
    Number(f64),
    /// Also picks the variant of an enum.
    Text(String),
    /// Adds a new item to a list.
    Add,
    Remove,
    /// Moves an item this far down its list.
    Move(isize),
    Duplicate,
    /// Replaces a value of the same type, or is added to a list of that type.
    Paste(Box<dyn Reflect>),
}

pub fn value_at(root: &dyn Reflect, path: &str) -> Option<Box<dyn Reflect>> {
    let mut found = None;
    root.resolve_path(path, &mut |value| found = value.ok().and_then(Reflect::try_clone_box));
    found
}

impl Edit {
    pub fn applied<T: Subject>(self, to: &T, path: &str) -> Result<T> {
        let mut root = to.clone();
        let misfit = || Error::new("that does not fit here");
        let old = value_at(to, path).ok_or_else(misfit)?;
        let done = match self {
            Self::Flag(flag) => set(&mut root, path, Box::new(flag)),
            Self::Number(number) => set(&mut root, path, number_like(&*old, number)),
            Self::Text(text) => match variants(&*old) {
                Some((variants, _)) => {
                    let variant = variants.into_iter().find(|variant| variant.name == text);
                    variant.and_then(|variant| set(&mut root, path, variant.example))
                }
                None => {
                    if let Some((owner, field)) = path.rsplit_once('.') {
                        root.before_text(&*value_at(to, owner).ok_or_else(misfit)?, field, &text)?;
                    }
                    set(&mut root, path, Box::new(text))
                }
            },
            Self::Add => new_item(&*old).and_then(|item| insert(&mut root, path, None, item)),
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
    root: &mut dyn Reflect,
    path: &str,
    change: impl FnOnce(&mut dyn Reflect) -> Option<R>,
) -> Option<R> {
    let (mut change, mut result) = (Some(change), None);
    root.resolve_path_mut(path, &mut |value| {
        result = value.ok().zip(change.take()).and_then(|(value, change)| change(value));
    });
    result
}

fn set(root: &mut dyn Reflect, path: &str, value: Box<dyn Reflect>) -> Option<()> {
    change_at(root, path, |field| field.set(value).ok().map(drop))
}

fn take(root: &mut dyn Reflect, path: &str) -> Option<Box<dyn Reflect>> {
    let (list, index) = as_item(path)?;
    change_at(root, list, |list| {
        let mut item = None;
        list.as_list_mut(&mut |list| item = list.and_then(|list| list.reflect_remove(index)));
        item
    })
}

/// Without an index, or with one past the end, the item goes last.
fn insert<T: Subject>(
    root: &mut T,
    list: &str,
    index: Option<usize>,
    item: Box<dyn Reflect>,
) -> Option<()> {
    let mut item = Some(root.admit(item));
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
