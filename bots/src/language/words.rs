//! Declares a set of words once, for the parser, the checker, the inspector and the reference.

use super::registered::Registered;
use fyrox_core::reflect::prelude::*;

/// An enum whose variants are words of the behaviour language.
pub trait Words: Reflect + serde::Serialize + Default {
    /// The name of the enum, such as `Action`.
    const TITLE: &str;
    /// What the words have in common.
    const ABOUT: &str;
    /// The names of the built-in words.
    const NAMES: &[&str];

    /// Each built-in word with typical parameters, in the order of [`Self::NAMES`].
    fn examples() -> Vec<Self>;

    /// The name by which a file calls this word.
    fn name(&self) -> &'static str;

    /// The word's description.
    fn meaning(&self) -> &'static str;

    /// The variant that holds a registered word; none if the set takes no more words.
    fn holding(_word: Registered) -> Option<Self> {
        None
    }
}

/// Declares a fixed set of words without parameters. The first is the default.
macro_rules! choices {
    (
        $(#[doc = $doc:literal])+
        pub enum $set:ident {$($(#[doc = $meaning:literal])+ $word:ident,)+}
    ) => {
        $(#[doc = $doc])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect, serde::Serialize, serde::Deserialize)]
        pub enum $set {$($(#[doc = $meaning])+ $word,)+}

        impl $crate::language::Words for $set {
            const TITLE: &str = stringify!($set);
            const ABOUT: &str = concat!($($doc),+);
            const NAMES: &[&str] = &[$(stringify!($word)),+];

            fn examples() -> Vec<Self> {
                vec![$(Self::$word),+]
            }

            fn name(&self) -> &'static str {
                Self::NAMES[*self as usize]
            }

            fn meaning(&self) -> &'static str {
                [$(concat!($($meaning),+)),+][*self as usize]
            }
        }

        impl Default for $set {
            fn default() -> Self {
                [$(Self::$word),+][0]
            }
        }
    };
}

/// Declares the built-in words of a set to which a game can add. Parameters are written as for
/// [`crate::word!`], and the first word is the default.
///
/// `Reflect` and the serde traits are written out, since derived ones would show a registered word
/// as a value inside a variant, and it must look like any other variant.
macro_rules! words {
    (
        $(#[doc = $doc:literal])+
        pub enum $set:ident {$(
            $(#[doc = $meaning:literal])+
            $word:ident $({$(
                $(#[doc = $about:literal])+
                $parameter:ident: $type:ty = $example:expr $(; $min:literal, $max:literal, $step:literal)?,
            )+})?,
        )+}
    ) => {
        $(#[doc = $doc])+
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(remote = "Self", deny_unknown_fields)]
        pub enum $set {
            $(
                $(#[doc = $meaning])+
                $word $({$($(#[doc = $about])+ $parameter: $type,)+})?,
            )+
            /// A word that the game has added to its [`Vocabulary`](crate::Vocabulary).
            #[serde(skip)]
            Registered($crate::language::Registered),
        }

        impl $crate::language::Words for $set {
            const TITLE: &str = stringify!($set);
            const ABOUT: &str = concat!($($doc),+);
            const NAMES: &[&str] = &[$(stringify!($word)),+];

            fn examples() -> Vec<Self> {
                vec![$(Self::$word $({$($parameter: $example),+})?),+]
            }

            fn name(&self) -> &'static str {
                match self {
                    $(Self::$word { .. } => stringify!($word),)+
                    Self::Registered(word) => word.name(),
                }
            }

            fn meaning(&self) -> &'static str {
                match self {
                    $(Self::$word { .. } => concat!($($meaning),+),)+
                    Self::Registered(word) => word.meaning(),
                }
            }

            fn holding(word: $crate::language::Registered) -> Option<Self> {
                Some(Self::Registered(word))
            }
        }

        impl Default for $set {
            fn default() -> Self {
                [$((|| Self::$word $({$($parameter: $example),+})?) as fn() -> Self),+][0]()
            }
        }

        impl serde::Serialize for $set {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                match self {
                    Self::Registered(word) => $crate::language::parsing::write(word, to),
                    built_in => Self::serialize(built_in, to),
                }
            }
        }

        impl<'de> serde::Deserialize<'de> for $set {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                $crate::language::parsing::read(from)
            }
        }

        impl $crate::language::parsing::BuiltIn for $set {
            fn read<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                Self::deserialize(from)
            }
        }

        impl Reflect for $set {
            $crate::language::words::reflect_as_itself!();

            fn fields_ref(&self, func: &mut dyn FnMut(&[FieldRef])) {
                match self {
                    $(Self::$word {$($($parameter),+)?} => func(&[$($(FieldRef {
                        metadata: &$crate::parameter_metadata!(
                            $word $parameter [$($about)+] [$($min, $max, $step)?]
                        ),
                        value: $parameter,
                    }),+)?]),)+
                    Self::Registered(word) => func(&word.fields()),
                }
            }

            fn fields_mut(&mut self, func: &mut dyn FnMut(&mut [FieldMut])) {
                match self {
                    $(Self::$word {$($($parameter),+)?} => func(&mut [$($(FieldMut {
                        metadata: &$crate::parameter_metadata!(
                            $word $parameter [$($about)+] [$($min, $max, $step)?]
                        ),
                        value: $parameter,
                    }),+)?]),)+
                    Self::Registered(word) => func(&mut word.fields_mut()),
                }
            }
        }
    };
}

/// The methods of `Reflect` that do not concern fields. The engine's macro for them defines the
/// fields too.
macro_rules! reflect_as_itself {
    () => {
        fn source_path() -> &'static str {
            file!()
        }

        fn derived_types() -> &'static [std::any::TypeId] {
            &[]
        }

        fn query_derived_types(&self) -> &'static [std::any::TypeId] {
            &[]
        }

        fn try_clone_box(&self) -> Option<Box<dyn Reflect>> {
            Some(Box::new(self.clone()))
        }

        fn type_name(&self) -> &'static str {
            std::any::type_name::<Self>()
        }

        fn doc(&self) -> &'static str {
            <Self as $crate::language::Words>::ABOUT
        }

        fn assembly_name(&self) -> &'static str {
            env!("CARGO_PKG_NAME")
        }

        fn type_assembly_name() -> &'static str {
            env!("CARGO_PKG_NAME")
        }

        fn into_any(self: Box<Self>) -> Box<dyn std::any::Any> {
            self
        }

        fn as_any(&self, func: &mut dyn FnMut(&dyn std::any::Any)) {
            func(self)
        }

        fn as_any_mut(&mut self, func: &mut dyn FnMut(&mut dyn std::any::Any)) {
            func(self)
        }

        fn as_reflect(&self, func: &mut dyn FnMut(&dyn Reflect)) {
            func(self)
        }

        fn as_reflect_mut(&mut self, func: &mut dyn FnMut(&mut dyn Reflect)) {
            func(self)
        }

        fn set(&mut self, value: Box<dyn Reflect>) -> Result<Box<dyn Reflect>, Box<dyn Reflect>> {
            Ok(Box::new(std::mem::replace(self, value.take()?)))
        }
    };
}

pub(super) use {choices, reflect_as_itself, words};
