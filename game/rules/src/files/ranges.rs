//! Holds a value to the ranges that its fields declare for the inspector, so each is stated once.

use fyrox_core::reflect::prelude::*;
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub struct RangeFault {
    pub field: String,
    value: f32,
    min: f32,
    max: f32,
}

impl fmt::Display for RangeFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { field, value, min, max } = self;
        write!(f, "`{field}` is {value}, but must be from {min} to {max}")
    }
}

/// Every number in `value`, at any depth, that is undefined or outside its declared range.
pub fn out_of_range(value: &dyn Reflect) -> Vec<RangeFault> {
    let mut faults = Vec::new();
    collect(value, &mut faults);
    faults
}

fn collect(value: &dyn Reflect, faults: &mut Vec<RangeFault>) {
    value.as_array(&mut |array| {
        let items = array
            .iter()
            .flat_map(|list| (0..list.reflect_len()).filter_map(|i| list.reflect_index(i)));
        items.for_each(|item| collect(item, faults));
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
        number =
            any.downcast_ref::<f32>().copied().or(any.downcast_ref::<u32>().map(|&n| n as f32));
    });
    number
}
