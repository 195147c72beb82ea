//! Values as lists of integers, the form in which they are compared and coded.

use ringer_rules::{NetId, Tick};

/// Yields the words of a record in order.
pub type WordReader<'a> = std::iter::Copied<std::slice::Iter<'a, i32>>;

/// A value that can be replicated. Implemented for integers, `bool`, `String`, and options, lists
/// and tuples of those. Floats are left out on purpose: round them to a unit that suits the value.
pub trait Wire: Sized {
    fn put(&self, words: &mut Vec<i32>);

    /// Gives nothing if the words run out or are no value of this type.
    fn take(words: &mut WordReader) -> Option<Self>;
}

pub fn to_words(value: &impl Wire) -> Vec<i32> {
    let mut words = Vec::new();
    value.put(&mut words);
    words
}

pub fn from_words<T: Wire>(words: &[i32]) -> Option<T> {
    T::take(&mut words.iter().copied())
}

macro_rules! wire_integers {
    ($($integer:ty),*) => {$(
        impl Wire for $integer {
            fn put(&self, words: &mut Vec<i32>) {
                words.push(*self as i32);
            }

            fn take(words: &mut WordReader) -> Option<Self> {
                words.next().map(|word| word as Self)
            }
        }
    )*};
}
wire_integers!(i8, u8, i16, u16, i32, u32);

macro_rules! wire_tuples {
    ($(($($field:tt $kind:ident),*))*) => {$(
        impl<$($kind: Wire),*> Wire for ($($kind,)*) {
            fn put(&self, words: &mut Vec<i32>) {
                $(self.$field.put(words);)*
            }

            fn take(words: &mut WordReader) -> Option<Self> {
                Some(($($kind::take(words)?,)*))
            }
        }
    )*};
}
wire_tuples! {
    (0 A, 1 B)
    (0 A, 1 B, 2 C)
    (0 A, 1 B, 2 C, 3 D)
    (0 A, 1 B, 2 C, 3 D, 4 E)
    (0 A, 1 B, 2 C, 3 D, 4 E, 5 F)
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
        }
    };
}
wire_struct!(NetId { 0 });
wire_struct!(Tick { 0 });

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
        }
    };
}

impl<T: Wire, const N: usize> Wire for [T; N] {
    fn put(&self, words: &mut Vec<i32>) {
        self.iter().for_each(|item| item.put(words));
    }

    fn take(words: &mut WordReader) -> Option<Self> {
        let items: Option<Vec<T>> = (0..N).map(|_| T::take(words)).collect();
        items?.try_into().ok()
    }
}

impl Wire for () {
    fn put(&self, _: &mut Vec<i32>) {}

    fn take(_: &mut WordReader) -> Option<Self> {
        Some(())
    }
}

impl Wire for bool {
    fn put(&self, words: &mut Vec<i32>) {
        words.push((*self).into());
    }

    fn take(words: &mut WordReader) -> Option<Self> {
        words.next().map(|word| word != 0)
    }
}

impl<T: Wire> Wire for Option<T> {
    fn put(&self, words: &mut Vec<i32>) {
        self.is_some().put(words);
        self.iter().for_each(|value| value.put(words));
    }

    fn take(words: &mut WordReader) -> Option<Self> {
        if bool::take(words)? { T::take(words).map(Some) } else { Some(None) }
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn put(&self, words: &mut Vec<i32>) {
        words.push(self.len() as i32);
        self.iter().for_each(|item| item.put(words));
    }

    fn take(words: &mut WordReader) -> Option<Self> {
        (0..words.next()?).map(|_| T::take(words)).collect()
    }
}

impl Wire for String {
    fn put(&self, words: &mut Vec<i32>) {
        self.as_bytes().to_vec().put(words);
    }

    fn take(words: &mut WordReader) -> Option<Self> {
        String::from_utf8(Vec::take(words)?).ok()
    }
}
