//! How a script opts in to shared authority, and which values it can be given.

use super::change::Refusal;
use super::state::{SharedState, SharedValue};
use fyrox::core::TypeUuidProvider;
use fyrox::scene::node::Node;
use fyrox::script::ScriptTrait;
use ringer_net::replication::{Value, Wire, described, to_words};

/// The most integers that a shared value may take on the wire. A `Vec3` takes three.
pub const MAX_SHARED_WORDS: usize = 32;
/// The largest coordinate in a shared value. Up to here, an `f32` holds the wire's grid exactly.
const MAX_COORDINATE: f64 = 100_000.0;

/// What happens to a shared object when its holder leaves the match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaving {
    /// The master client holds it next. If nobody is left, it waits for the next master.
    PassToMaster,
    /// It stays, free for anyone to request.
    Release,
    /// It is removed.
    Despawn,
}

/// A script whose value is written by a client, the object's *holder*. Add it to the registry with
/// [`Registry::shared`](crate::objects::Registry::shared).
///
/// It must be the only replicated script on its node and below it. That keeps players' bodies,
/// health and scores out of any client's reach.
pub trait Shared: ScriptTrait + Default + TypeUuidProvider {
    /// What the holder writes.
    type Value: SharedValue;

    /// The field that holds the value.
    fn state(&self) -> &SharedState<Self::Value>;

    /// The same field, for the game to update.
    fn state_mut(&mut self) -> &mut SharedState<Self::Value>;

    /// The first value of an object that the arena placed or the server spawned at `node`.
    fn initial(_node: &Node) -> Self::Value {
        Self::Value::default()
    }

    /// Makes `node` show `value`. A client calls this in every frame with a smoothed value, and
    /// the server calls it after every write.
    fn pose(_value: &Self::Value, _node: &mut Node) {}

    /// Whether a holder may write `value`. The client and the server both check this.
    fn accepts(_value: &Self::Value) -> bool {
        true
    }

    /// Whether a request takes the object from a holder who has not released it.
    fn allows_override(&self) -> bool {
        false
    }

    /// What happens to the object when its holder quits or times out.
    fn when_holder_leaves(&self) -> Leaving {
        Leaving::PassToMaster
    }
}

/// The wire form of a value that a client wants to write to the script `S`.
///
/// # Errors
/// If the server would refuse the value.
pub fn words_of<S: Shared>(value: &S::Value) -> Result<Vec<i32>, Refusal> {
    // The wire would turn NaN into 0, so the value is checked before it is rounded too.
    check::<S>(value)?;
    let words = to_words(value);
    value_of::<S>(&words)?;
    Ok(words)
}

/// The value that a client has sent, if the script `S` can be given it.
pub(super) fn value_of<S: Shared>(words: &[i32]) -> Result<S::Value, Refusal> {
    if words.len() > MAX_SHARED_WORDS {
        return Err(Refusal::TooLarge);
    }
    let mut reader = words.iter().copied();
    let value = S::Value::take(&mut reader).filter(|_| reader.len() == 0);
    let value = value.ok_or(Refusal::BadValue)?;
    check::<S>(&value)?;
    Ok(value)
}

fn check<S: Shared>(value: &S::Value) -> Result<(), Refusal> {
    // Only a value with NaN in it differs from itself.
    let has_nan = PartialEq::ne(value, value);
    if has_nan || !is_in_range(&described(value)) || !S::accepts(value) {
        return Err(Refusal::BadValue);
    }
    Ok(())
}

fn is_in_range(description: &Value) -> bool {
    match description {
        Value::Float(number) => number.abs() <= MAX_COORDINATE,
        Value::Array(items) => items.iter().all(is_in_range),
        Value::Map(fields) => fields.iter().all(|(_, field)| is_in_range(field)),
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
    use ringer_net::{Blend, wire_struct};

    /// It takes 32 integers, or 33 with the extra one.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    struct Row([i32; 31], Option<i32>);
    wire_struct!(Row { 0, 1 });

    impl Blend for Row {
        fn blend(&self, _next: &Self, _share: f32) -> Self {
            *self
        }
    }

    #[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "e3a41c76-0d58-4b9f-92c4-6f1b7a8d2e51")]
    struct Board {
        #[reflect(hidden)]
        #[visit(skip)]
        state: SharedState<Row>,
    }

    impl ScriptTrait for Board {}

    impl Shared for Board {
        type Value = Row;

        fn state(&self) -> &SharedState<Row> {
            &self.state
        }

        fn state_mut(&mut self) -> &mut SharedState<Row> {
            &mut self.state
        }
    }

    #[test]
    fn a_value_may_take_32_integers_and_no_more() {
        let length = |extra| words_of::<Board>(&Row([7; 31], extra)).map(|words| words.len());
        assert_eq!([length(None), length(Some(7))], [Ok(32), Err(Refusal::TooLarge)]);
    }
}
