//! Checks a value against the ranges that its fields declare for the inspector, so that each range
//! is stated only once.

use super::{FileError, Source};
use fyrox_core::reflect::prelude::*;
use std::fmt;

/// A number that is outside its field's range. It displays as a sentence for the file's author.
#[derive(Clone, Debug, PartialEq)]
pub struct RangeFault {
    /// The name of the field.
    pub field: String,
    /// The number that it holds.
    pub value: f32,
    /// The least that it may hold.
    pub min: f32,
    /// The most that it may hold.
    pub max: f32,
}

impl RangeFault {
    /// Makes an error that quotes the line with this field and this value. The name alone would not
    /// do, since the items of a list repeat it.
    pub fn in_file(&self, source: &Source) -> FileError {
        let tokens: Vec<_> = source.tokens().collect();
        let text = |at: usize| tokens.get(at).map_or("", |span| &source.text()[span.clone()]);
        let gives_value = |at: &usize| {
            let value = (at + 2..).map(text).take_while(|token| !["", ",", ")"].contains(token));
            text(*at) == self.field && ron::from_str(&value.collect::<String>()) == Ok(self.value)
        };
        let exact = (0..tokens.len()).find(gives_value).map(|at| tokens[at].clone());
        source.error_at(exact.or_else(|| source.find_field(&self.field)), self)
    }
}

impl fmt::Display for RangeFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { field, value, min, max } = self;
        write!(f, "`{field}` is {value}, but must be from {min} to {max}")
    }
}

/// Finds every number in `value`, at any depth, that is NaN or outside its declared range.
pub fn out_of_range(value: &dyn Reflect) -> Vec<RangeFault> {
    let mut faults = Vec::new();
    collect(value, &mut faults);
    faults
}

fn collect(value: &dyn Reflect, faults: &mut Vec<RangeFault>) {
    value.as_array(&mut |array| {
        let Some(list) = array else { return };
        for item in (0..list.reflect_len()).filter_map(|index| list.reflect_index(index)) {
            collect(item, faults);
        }
    });
    value.fields_ref(&mut |fields| {
        for field in fields {
            let inner = field.value.field_value_as_reflect();
            let (Some(value), Some(min), Some(max)) =
                (number(inner), field.min_value, field.max_value)
            else {
                collect(inner, faults);
                continue;
            };
            let (min, max) = (min as f32, max as f32);
            if !(min..=max).contains(&value) {
                // The fields of an enum are reflected as `Variant@field`.
                let field = field.name.rsplit('@').next().unwrap_or_default().to_owned();
                faults.push(RangeFault { field, value, min, max });
            }
        }
    });
}

fn number(value: &dyn Reflect) -> Option<f32> {
    let mut number = None;
    value.as_any(&mut |any| {
        let optional = any.downcast_ref::<Option<u32>>().and_then(Option::as_ref);
        let whole = any.downcast_ref::<u32>().or(optional);
        number = any.downcast_ref::<f32>().copied().or(whole.map(|&n| n as f32));
    });
    number
}
