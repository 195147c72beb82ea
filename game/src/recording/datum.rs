//! A value taken apart into its shape, which seldom changes, and the numbers and texts in it.

use ciborium::Value;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::sync::Arc;

/// A float is kept as a whole number of 2⁻⁴⁰ths, which every `f32` from 2⁻¹⁷ up is.
const FLOAT_UNITS: f64 = (1_u64 << 40) as f64;

/// One recorded value.
#[derive(Clone, Debug, PartialEq)]
pub struct Datum {
    /// The value with each number 0, each truth false and each text empty. A number that would not
    /// be kept exactly stays in it.
    pub(super) shape: Arc<Value>,
    pub(super) numbers: Vec<i64>,
    pub(super) texts: Vec<Arc<str>>,
}

/// Visits all that is neither a list, a map nor a key.
pub(super) fn each_leaf(value: &mut Value, visit: &mut impl FnMut(&mut Value)) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| each_leaf(item, visit)),
        Value::Map(fields) => fields.iter_mut().for_each(|(_, field)| each_leaf(field, visit)),
        leaf => visit(leaf),
    }
}

/// Whether a leaf of a shape stands for a number.
pub(super) fn is_blank_number(leaf: &Value) -> bool {
    match *leaf {
        Value::Bool(_) => true,
        Value::Integer(integer) => integer == 0.into(),
        Value::Float(float) => float == 0.0,
        _ => false,
    }
}

fn take_number(leaf: &mut Value) -> Option<i64> {
    let (number, blank) = match *leaf {
        Value::Bool(truth) => (truth.into(), Value::Bool(false)),
        Value::Integer(integer) => (integer.try_into().ok()?, 0.into()),
        Value::Float(float) => {
            let units = (float * FLOAT_UNITS) as i64;
            ((units as f64 / FLOAT_UNITS == float).then_some(units)?, Value::Float(0.0))
        }
        _ => return None,
    };
    *leaf = blank;
    Some(number)
}

impl Datum {
    /// Takes a CBOR value apart.
    pub fn new(mut value: Value) -> Self {
        let (mut numbers, mut texts) = (Vec::new(), Vec::new());
        each_leaf(&mut value, &mut |leaf| match leaf {
            Value::Text(text) => texts.push(std::mem::take(text).into()),
            _ => numbers.extend(take_number(leaf)),
        });
        Self { shape: Arc::new(value), numbers, texts }
    }

    /// Takes apart any value that can be serialised.
    pub fn of(value: &impl Serialize) -> Self {
        Self::new(Value::serialized(value).unwrap_or(Value::Null))
    }

    /// Puts the value together again.
    pub fn value(&self) -> Value {
        let (mut numbers, mut texts) = (self.numbers.iter().copied(), self.texts.iter());
        let mut value = Value::clone(&self.shape);
        each_leaf(&mut value, &mut |leaf| {
            if let Value::Text(text) = leaf {
                *text = texts.next().map(|text| text.to_string()).unwrap_or_default();
            } else if is_blank_number(leaf) {
                let number = numbers.next().unwrap_or_default();
                *leaf = match leaf {
                    Value::Bool(_) => Value::Bool(number != 0),
                    Value::Float(_) => Value::Float(number as f64 / FLOAT_UNITS),
                    _ => number.into(),
                };
            }
        });
        value
    }

    /// Reads the value as a `T`, if it is one.
    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        self.value().deserialized().ok()
    }
}
