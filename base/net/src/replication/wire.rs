//! The two forms of a replicated value. On the wire it is a list of integers, called *words*, which
//! are cheap to compare and to code. In a replay it is a *description*, which names its fields and
//! variants.

use ciborium::Value;

/// Yields the words of a record in order.
pub type WordReader<'a> = std::iter::Copied<std::slice::Iter<'a, i32>>;

/// Yields the parts of a description in order.
pub type PartReader<'a> = std::slice::Iter<'a, Value>;

/// A value that can be replicated. Implemented for integers, `bool`, `String`, and options, lists
/// and tuples of those. Floats are left out on purpose: round them to a unit that suits the value.
pub trait Wire: Sized {
    /// Appends the value's words.
    fn put(&self, words: &mut Vec<i32>);

    /// Reads a value back. Returns `None` if the words run out or are not a value of this type.
    fn take(words: &mut WordReader) -> Option<Self>;

    /// Adds the value as a replay keeps it. By default that is its words, so a type whose words may
    /// change should use [`describe_fields!`](crate::describe_fields).
    fn describe(&self, parts: &mut Vec<Value>) {
        parts.push(Value::Array(to_words(self).into_iter().map(Value::from).collect()));
    }

    /// The reverse of [`Wire::describe`]. A part that is missing or null is read as zero.
    fn restore(parts: &mut PartReader) -> Option<Self> {
        match next_part(parts) {
            Value::Null => from_words(&[0; super::MAX_WORDS]),
            words => from_words(&words.deserialized::<Vec<i32>>().ok()?),
        }
    }
}

/// The description of `value` as one item, which is a list if it has several parts.
pub fn described(value: &impl Wire) -> Value {
    let mut parts = Vec::new();
    value.describe(&mut parts);
    match parts.as_slice() {
        [part] if !part.is_array() => parts.remove(0),
        _ => Value::Array(parts),
    }
}

/// The reverse of [`described`].
pub fn restored<T: Wire>(description: &Value) -> Option<T> {
    let parts = description.as_array().map_or(std::slice::from_ref(description), Vec::as_slice);
    T::restore(&mut parts.iter())
}

/// Restores one field of a described struct. A field that the description lacks is read as zero.
pub fn field_of<T: Wire>(description: &Value, name: &str) -> Option<T> {
    restored(part_named(description, name))
}

/// The description of one field of a described struct, or null if there is no such field.
pub fn part_named<'a>(description: &'a Value, name: &str) -> &'a Value {
    let mut fields = description.as_map().into_iter().flatten();
    fields.find(|(key, _)| key.as_text() == Some(name)).map_or(&Value::Null, |(_, value)| value)
}

/// Takes the next part of a description, or null once the parts have run out.
pub fn next_part<'a>(parts: &mut PartReader<'a>) -> &'a Value {
    parts.next().unwrap_or(&Value::Null)
}

/// The words of `value`.
pub fn to_words(value: &impl Wire) -> Vec<i32> {
    let mut words = Vec::new();
    value.put(&mut words);
    words
}

/// The reverse of [`to_words`]. Words that are left over are ignored.
pub fn from_words<T: Wire>(words: &[i32]) -> Option<T> {
    T::take(&mut words.iter().copied())
}

/// Inside an `impl Wire` for a struct, describes it by the names of all its fields.
#[macro_export]
macro_rules! describe_fields {
    // A wrapper is described as what it wraps.
    (0) => {
        fn describe(&self, parts: &mut Vec<$crate::replication::Value>) {
            $crate::replication::Wire::describe(&self.0, parts);
        }

        fn restore(parts: &mut $crate::replication::PartReader) -> Option<Self> {
            $crate::replication::Wire::restore(parts).map(Self)
        }
    };
    ($($field:tt),* $(,)?) => {
        fn describe(&self, parts: &mut Vec<$crate::replication::Value>) {
            parts.push($crate::replication::Value::Map(vec![
                $((stringify!($field).into(), $crate::replication::described(&self.$field))),*
            ]));
        }

        #[allow(clippy::init_numbered_fields)]
        fn restore(parts: &mut $crate::replication::PartReader) -> Option<Self> {
            let fields = $crate::replication::next_part(parts);
            Some(Self { $($field: $crate::replication::field_of(fields, stringify!($field))?),* })
        }
    };
}

/// Implements [`Wire`] for a struct from the names of its fields: `wire_struct!(Score { kills,
/// deaths })`, or `wire_struct!(Id { 0 })` for a tuple struct.
#[macro_export]
macro_rules! wire_struct {
    ($name:ident { $($field:tt),* $(,)? }) => {
        impl $crate::replication::Wire for $name {
            fn put(&self, words: &mut Vec<i32>) {
                $($crate::replication::Wire::put(&self.$field, words);)*
            }

            #[allow(clippy::init_numbered_fields)]
            fn take(words: &mut $crate::replication::WordReader) -> Option<Self> {
                Some(Self { $($field: $crate::replication::Wire::take(words)?),* })
            }

            $crate::describe_fields!($($field),*);
        }
    };
}

/// Implements [`Wire`] for a `Copy` enum with no fields, from its variants in their order:
/// `wire_enum!(Light { Red, Green })`.
#[macro_export]
macro_rules! wire_enum {
    ($name:ident { $($variant:ident),* $(,)? }) => {
        impl $crate::replication::Wire for $name {
            fn put(&self, words: &mut Vec<i32>) {
                words.push(*self as i32);
            }

            fn take(words: &mut $crate::replication::WordReader) -> Option<Self> {
                let word = words.next()?;
                [$(Self::$variant),*].into_iter().find(|variant| *variant as i32 == word)
            }

            fn describe(&self, parts: &mut Vec<$crate::replication::Value>) {
                let variants = [$((Self::$variant, stringify!($variant))),*];
                let own = variants.iter().find(|(variant, _)| *variant as i32 == *self as i32);
                parts.push(own.map_or("", |(_, name)| name).into());
            }

            fn restore(parts: &mut $crate::replication::PartReader) -> Option<Self> {
                let wanted = $crate::replication::next_part(parts).as_text();
                let mut variants = [$((Self::$variant, stringify!($variant))),*].into_iter();
                let found = variants.find(|(_, name)| wanted.is_none_or(|wanted| wanted == *name));
                found.map(|(variant, _)| variant)
            }
        }
    };
}
