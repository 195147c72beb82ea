//! Declares a set of words once, for the parser, the checker, the inspector and the reference.

use fyrox_core::reflect::prelude::*;

/// An enum whose variants are words of the behaviour language.
pub trait Words: Reflect + serde::Serialize + Default {
    const NAMES: &[&str];
    /// What each word means, in the order of [`Self::NAMES`].
    const MEANINGS: &[&str];

    /// Each word with typical parameters, in the order of [`Self::NAMES`].
    fn examples() -> Vec<Self>;

    fn name(&self) -> &'static str;
}

/// Each parameter is written `name: Type = example`, and a number adds `; min, max, step`.
/// The first word is the default.
macro_rules! words {
    (
        $(#[$attribute:meta])*
        pub enum $set:ident {$(
            $(#[doc = $meaning:literal])+
            $word:ident $({$(
                $(#[doc = $about:literal])+
                $parameter:ident: $type:ty = $example:expr $(; $min:literal, $max:literal, $step:literal)?,
            )+})?,
        )+}
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq, Reflect, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub enum $set {$(
            $(#[doc = $meaning])+
            $word $({$(
                $(#[doc = $about])+
                $(#[reflect(min_value = $min, max_value = $max, step = $step)])?
                $parameter: $type,
            )+})?,
        )+}

        impl $crate::language::Words for $set {
            const NAMES: &[&str] = &[$(stringify!($word)),+];
            const MEANINGS: &[&str] = &[$(concat!($($meaning),+)),+];

            fn examples() -> Vec<Self> {
                vec![$(Self::$word $({$($parameter: $example),+})?),+]
            }

            fn name(&self) -> &'static str {
                match self {$(Self::$word { .. } => stringify!($word),)+}
            }
        }

        impl Default for $set {
            fn default() -> Self {
                [$((|| Self::$word $({$($parameter: $example),+})?) as fn() -> Self),+][0]()
            }
        }
    };
}

pub(super) use words;
