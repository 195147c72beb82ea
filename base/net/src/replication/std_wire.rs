//! The wire form of the standard library's types.

use super::{PartReader, Value, Wire, WordReader, described, next_part, restored};

fn plain<T: serde::de::DeserializeOwned + Default>(parts: &mut PartReader) -> Option<T> {
    next_part(parts).deserialized::<Option<T>>().ok().map(Option::unwrap_or_default)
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

            fn describe(&self, parts: &mut Vec<Value>) {
                parts.push((*self).into());
            }

            fn restore(parts: &mut PartReader) -> Option<Self> {
                plain(parts)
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

            fn describe(&self, parts: &mut Vec<Value>) {
                $(self.$field.describe(parts);)*
            }

            fn restore(parts: &mut PartReader) -> Option<Self> {
                Some(($($kind::restore(parts)?,)*))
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

impl<T: Wire, const N: usize> Wire for [T; N] {
    fn put(&self, words: &mut Vec<i32>) {
        for item in self {
            item.put(words);
        }
    }

    fn take(words: &mut WordReader) -> Option<Self> {
        let items: Option<Vec<T>> = (0..N).map(|_| T::take(words)).collect();
        items?.try_into().ok()
    }

    fn describe(&self, parts: &mut Vec<Value>) {
        for item in self {
            item.describe(parts);
        }
    }

    fn restore(parts: &mut PartReader) -> Option<Self> {
        let items: Option<Vec<T>> = (0..N).map(|_| T::restore(parts)).collect();
        items?.try_into().ok()
    }
}

impl Wire for () {
    fn put(&self, _: &mut Vec<i32>) {}

    fn take(_: &mut WordReader) -> Option<Self> {
        Some(())
    }

    fn describe(&self, _: &mut Vec<Value>) {}

    fn restore(_: &mut PartReader) -> Option<Self> {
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

    fn describe(&self, parts: &mut Vec<Value>) {
        parts.push((*self).into());
    }

    fn restore(parts: &mut PartReader) -> Option<Self> {
        plain(parts)
    }
}

impl<T: Wire> Wire for Option<T> {
    fn put(&self, words: &mut Vec<i32>) {
        self.is_some().put(words);
        if let Some(value) = self {
            value.put(words);
        }
    }

    fn take(words: &mut WordReader) -> Option<Self> {
        if bool::take(words)? { T::take(words).map(Some) } else { Some(None) }
    }

    fn describe(&self, parts: &mut Vec<Value>) {
        parts.push(match self.as_ref().map(described) {
            None => Value::Null,
            // The list tells `Some(None)` from `None`.
            Some(Value::Null) => Value::Array(vec![Value::Null]),
            Some(value) => value,
        });
    }

    fn restore(parts: &mut PartReader) -> Option<Self> {
        match next_part(parts) {
            Value::Null => Some(None),
            value => restored(value).map(Some),
        }
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn put(&self, words: &mut Vec<i32>) {
        words.push(self.len() as i32);
        for item in self {
            item.put(words);
        }
    }

    fn take(words: &mut WordReader) -> Option<Self> {
        (0..words.next()?).map(|_| T::take(words)).collect()
    }

    fn describe(&self, parts: &mut Vec<Value>) {
        parts.push(Value::Array(self.iter().map(described).collect()));
    }

    fn restore(parts: &mut PartReader) -> Option<Self> {
        next_part(parts).as_array().into_iter().flatten().map(restored).collect()
    }
}

impl Wire for String {
    fn put(&self, words: &mut Vec<i32>) {
        self.as_bytes().to_vec().put(words);
    }

    fn take(words: &mut WordReader) -> Option<Self> {
        String::from_utf8(Vec::take(words)?).ok()
    }

    fn describe(&self, parts: &mut Vec<Value>) {
        parts.push(self.as_str().into());
    }

    fn restore(parts: &mut PartReader) -> Option<Self> {
        plain(parts)
    }
}
