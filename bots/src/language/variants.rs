//! The variants of an enum, which reflection does not list.

use fyrox_core::reflect::Reflect;
use serde::de::DeserializeOwned;
use std::any::Any;

/// The choices for a value of some enum, such as the editor offers in a drop-down list.
#[derive(Debug)]
pub struct Variants {
    /// Every variant of the enum.
    pub all: Vec<Variant>,
    /// Which of them the value is.
    pub chosen: usize,
}

/// One of [`Variants`].
#[derive(Debug)]
pub struct Variant {
    /// The name by which a file calls it.
    pub name: &'static str,
    /// Its description, which may be empty.
    pub meaning: &'static str,
    /// A value of this variant, with typical parameters.
    pub example: Box<dyn Reflect>,
}

impl Variants {
    /// The choices for `value`, if it is a `T` and `T` is an enum without fields.
    pub fn of_enum<T: Reflect + DeserializeOwned + PartialEq>(value: &dyn Reflect) -> Option<Self> {
        let value = (value as &dyn Any).downcast_ref::<T>()?;
        // The parser names every variant when it is given a wrong one.
        let error = ron::from_str::<T>("_").err()?.code;
        let ron::Error::NoSuchEnumVariant { expected, .. } = error else { return None };
        let all: Vec<T> =
            expected.iter().map(|name| ron::from_str(name).ok()).collect::<Option<_>>()?;
        let chosen = all.iter().position(|variant| variant == value)?;
        let variant = |(it, &name)| Variant { name, meaning: "", example: Box::new(it) };
        Some(Self { all: all.into_iter().zip(expected).map(variant).collect(), chosen })
    }
}
