//! The words that one game has added to the language.

use super::registered::Registered;
use super::variants::{Variant, Variants};
use super::words::Words;
use fyrox_core::reflect::Reflect;
use std::any::Any;
use std::cell::RefCell;
use std::sync::Arc;

thread_local! {
    /// Derived parsers take no context, so the dictionary of the file being read waits here.
    static IN_USE: RefCell<Dictionary> = RefCell::default();
}

/// Holds the example of each registered word.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dictionary(Arc<Vec<Registered>>);

impl Dictionary {
    /// Panics if the name is taken, or if a file could not give one of the parameters.
    pub fn add<W: Words>(&mut self, word: Registered) {
        let name = word.name();
        assert!(!self.names::<W>().contains(&name), "two bot words are named `{name}`");
        for (parameter, field) in word.parameters().iter().zip(word.fields()) {
            let value = field.value.field_value_as_any_ref();
            let is_fit = if value.is::<f32>() || value.is::<u32>() {
                field.min_value.is_some()
            } else {
                value.is::<bool>()
                    || value.is::<String>()
                    || (parameter.variants)(field.value.field_value_as_reflect()).is_some()
            };
            assert!(
                is_fit,
                "`{}` of the bot word `{name}` must be an f32 or u32 with a range, a bool, a \
                 String, or an enum without fields",
                parameter.name
            );
        }
        Arc::make_mut(&mut self.0).push(word);
    }

    pub fn registered<W: Words>(&self) -> impl Iterator<Item = &Registered> {
        self.0.iter().filter(|word| word.set == W::TITLE)
    }

    pub fn names<W: Words>(&self) -> Vec<&'static str> {
        W::NAMES.iter().copied().chain(self.registered::<W>().map(Registered::name)).collect()
    }

    /// Every word of a set with typical parameters, the built-in ones first.
    pub fn examples<W: Words>(&self) -> Vec<W> {
        let mut all = W::examples();
        all.extend(self.registered::<W>().cloned().filter_map(W::holding));
        all
    }

    /// The choices for `value`, if it is a `W`.
    pub fn variants<W: Words>(&self, value: &dyn Reflect) -> Option<Variants> {
        let name = (value as &dyn Any).downcast_ref::<W>()?.name();
        let variant = |word: W| Variant {
            name: word.name(),
            meaning: word.meaning().trim(),
            example: Box::new(word),
        };
        let all: Vec<_> = self.examples::<W>().into_iter().map(variant).collect();
        Some(Variants { chosen: all.iter().position(|known| known.name == name)?, all })
    }

    /// The choices for `value`, if it is of an enum that a registered word takes as a parameter.
    pub fn parameter_variants(&self, value: &dyn Reflect) -> Option<Variants> {
        let mut parameters = self.0.iter().flat_map(Registered::parameters);
        parameters.find_map(|parameter| (parameter.variants)(value))
    }

    /// Runs `parse`, during which this thread's parsers know these words.
    pub fn while_in_use<R>(&self, parse: impl FnOnce() -> R) -> R {
        struct Restore(Dictionary);

        impl Drop for Restore {
            fn drop(&mut self) {
                IN_USE.set(self.0.clone());
            }
        }

        let _earlier = Restore(IN_USE.replace(self.clone()));
        parse()
    }

    pub fn in_use() -> Self {
        IN_USE.with_borrow(Clone::clone)
    }
}
