//! A fingerprint of a type's wire form, by which two programs can tell that they agree.

use super::{MAX_WORDS, Wire, described};
use ciborium::Value;

/// Reads some fixed records as a `T`, and returns the results with the number of words that each
/// left over.
///
/// The answer changes with the number, order, names and widths of the type's fields, and with its
/// variants.
pub fn layout_of<T: Wire>() -> Value {
    let readings = (0..32).chain([-1, 300, 70_000]).map(|word| {
        let words = [word; MAX_WORDS];
        let mut reader = words.iter().copied();
        let value = T::take(&mut reader).map_or(Value::Null, |value| described(&value));
        Value::Array(vec![value, (reader.len() as u32).into()])
    });
    Value::Array(readings.collect())
}
