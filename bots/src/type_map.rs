//! Holds values of types that other crates define.

use dyn_clone::DynClone;
use std::any::Any;
use std::fmt::Debug;

/// What a value must be for a bot to keep it. A type that derives `Clone` and `Debug` is one.
pub trait Data: Any + DynClone + Debug + Send + Sync {}

impl<T: Any + Clone + Debug + Send + Sync> Data for T {}

dyn_clone::clone_trait_object!(Data);

/// At most one value of each type. It is a list, so that its order never depends on a hash.
#[derive(Clone, Debug, Default)]
pub(crate) struct TypeMap(Vec<Box<dyn Data>>);

impl TypeMap {
    pub fn get<T: Data>(&self) -> Option<&T> {
        self.0.iter().find_map(|value| (&**value as &dyn Any).downcast_ref())
    }

    pub fn get_or_default<T: Data + Default>(&mut self) -> &mut T {
        if self.get::<T>().is_none() {
            self.0.push(Box::new(T::default()));
        }
        let mut values = self.0.iter_mut();
        let found = values.find_map(|value| (&mut **value as &mut dyn Any).downcast_mut());
        found.expect("it was just added")
    }
}
