//! Words that another crate declares.

use super::variants::Variants;
use dyn_clone::DynClone;
use fyrox_core::reflect::prelude::*;
use std::any::Any;
use std::fmt::{self, Debug};
use std::sync::Arc;

/// Declares a word of the behaviour language: its name, its description and its parameters.
///
/// ```
/// ringer_bots::word! {
///     /// Legs: walks round and round.
///     pub struct Circle {
///         /// How wide the circle is.
///         radius_m: f32 = 3.0; 1.0, 20.0, 0.5,
///         /// Which way it goes.
///         clockwise: bool = true,
///     }
/// }
/// ringer_bots::word! {
///     /// The bot has the ball.
///     pub struct HasBall;
/// }
/// ```
///
/// Each parameter is written `name: Type = example`, and a number adds `; min, max, step`. The type
/// is `f32`, `u32`, `bool`, `String`, or an enum without fields that derives `Clone`, `Debug`,
/// `PartialEq`, `Reflect` and `Deserialize`. The doc comments become the word's entry in
/// `ringer bot vocabulary` and its tooltips in the editor.
///
/// Give the word its meaning with [`ActionWord`](crate::ActionWord),
/// [`ConditionWord`](crate::ConditionWord), [`MeasureWord`](crate::MeasureWord) or
/// [`GoalWord`](crate::GoalWord).
#[macro_export]
macro_rules! word {
    ($(#[doc = $meaning:literal])+ $visibility:vis struct $word:ident;) => {
        $crate::word! { $(#[doc = $meaning])+ $visibility struct $word {} }
    };
    (
        $(#[doc = $meaning:literal])+
        $visibility:vis struct $word:ident {$(
            $(#[doc = $about:literal])+
            $parameter:ident: $type:ty = $example:expr $(; $min:literal, $max:literal, $step:literal)?
        ),* $(,)?}
    ) => {
        $(#[doc = $meaning])+
        #[derive(Clone, Debug, PartialEq)]
        $visibility struct $word {$($(#[doc = $about])+ pub $parameter: $type,)*}

        impl $crate::language::Word for $word {
            const NAME: &'static str = stringify!($word);
            const MEANING: &'static str = concat!($($meaning),+);
            const PARAMETERS: &'static [$crate::language::Parameter] = &[$(
                $crate::language::Parameter {
                    name: stringify!($parameter),
                    metadata: $crate::parameter_metadata!(
                        $word $parameter [$($about)+] [$($min, $max, $step)?]
                    ),
                    variants: $crate::language::Variants::of_enum::<$type>,
                }
            ),*];

            fn example() -> Self {
                Self {$($parameter: $example),*}
            }

            fn values(&self) -> Vec<&dyn $crate::language::FieldValue> {
                vec![$(&self.$parameter),*]
            }

            fn values_mut(&mut self) -> Vec<&mut dyn $crate::language::FieldValue> {
                vec![$(&mut self.$parameter),*]
            }
        }
    };
}

/// Describes one parameter as the engine's derive would describe the field of an enum's variant.
#[doc(hidden)]
#[macro_export]
macro_rules! parameter_metadata {
    ($word:ident $parameter:ident [$($about:literal)+] [$($limit:literal),*]) => {
        $crate::language::Parameter::metadata(
            concat!(stringify!($word), "@", stringify!($parameter)),
            concat!($($about),+),
            &[$($limit as f64),*],
        )
    };
}

/// A word's name, description and parameters. [`word!`](crate::word) implements it.
pub trait Word: Clone + Debug + PartialEq + Send + Sync + 'static {
    /// The name by which a file calls it.
    const NAME: &'static str;
    /// Its description.
    const MEANING: &'static str;
    /// Its parameters, in the order in which they are written.
    const PARAMETERS: &'static [Parameter];

    /// The word with typical parameters.
    fn example() -> Self;

    /// The value of each of [`Self::PARAMETERS`].
    fn values(&self) -> Vec<&dyn FieldValue>;

    /// The same values, for the parser and the editor to set.
    fn values_mut(&mut self) -> Vec<&mut dyn FieldValue>;
}

/// Describes one parameter of a [`Word`].
#[derive(Debug)]
pub struct Parameter {
    /// The name by which a file calls it.
    pub name: &'static str,
    /// Its description and range.
    pub metadata: FieldMetadata<'static>,
    /// Lists the choices for a value of this parameter, if its type is an enum.
    pub variants: fn(&dyn Reflect) -> Option<Variants>,
}

impl Parameter {
    /// `range` is empty, or holds the least value, the greatest and the step.
    #[doc(hidden)]
    pub const fn metadata(
        name: &'static str,
        doc: &'static str,
        range: &[f64],
    ) -> FieldMetadata<'static> {
        let (min_value, max_value, step) = match *range {
            [min, max, step] => (Some(min), Some(max), Some(step)),
            _ => (None, None, None),
        };
        FieldMetadata {
            name,
            display_name: name,
            tag: "",
            doc,
            read_only: false,
            immutable_collection: false,
            min_value,
            max_value,
            step,
            precision: None,
        }
    }
}

/// Why a word's parameters are refused, although each is within its range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The name of the parameter that the error points at.
    pub parameter: &'static str,
    /// What the author of the file is told.
    pub cause: String,
}

/// A [`Word`] of any type, with its parameters, as it stands in a behaviour.
#[derive(Clone)]
pub struct Registered {
    /// The title of the set that it belongs to.
    pub(super) set: &'static str,
    word: Box<dyn AnyWord>,
    check: fn(&Self) -> Option<Fault>,
    /// The functions that run it. Their types belong to the modules that call them.
    code: Arc<dyn Any + Send + Sync>,
}

trait AnyWord: Any + DynClone + Debug + Send + Sync {
    fn name(&self) -> &'static str;
    fn meaning(&self) -> &'static str;
    fn parameters(&self) -> &'static [Parameter];
    fn fields(&self) -> Vec<FieldRef<'_, 'static>>;
    fn fields_mut(&mut self) -> Vec<FieldMut<'_, 'static>>;
    fn equals(&self, other: &dyn Any) -> bool;
}

dyn_clone::clone_trait_object!(AnyWord);

impl<W: Word> AnyWord for W {
    fn name(&self) -> &'static str {
        W::NAME
    }

    fn meaning(&self) -> &'static str {
        W::MEANING
    }

    fn parameters(&self) -> &'static [Parameter] {
        W::PARAMETERS
    }

    fn fields(&self) -> Vec<FieldRef<'_, 'static>> {
        let pairs = W::PARAMETERS.iter().zip(self.values());
        pairs.map(|(parameter, value)| FieldRef { metadata: &parameter.metadata, value }).collect()
    }

    fn fields_mut(&mut self) -> Vec<FieldMut<'_, 'static>> {
        let pairs = W::PARAMETERS.iter().zip(self.values_mut());
        pairs.map(|(parameter, value)| FieldMut { metadata: &parameter.metadata, value }).collect()
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl Registered {
    /// The example of `W`, as a word of `set`.
    pub(crate) fn new<W: Word>(
        set: &'static str,
        check: fn(&Self) -> Option<Fault>,
        code: impl Any + Send + Sync,
    ) -> Self {
        Self { set, word: Box::new(W::example()), check, code: Arc::new(code) }
    }

    /// The word, if it is a `W`.
    pub fn get<W: Word>(&self) -> Option<&W> {
        (&*self.word as &dyn Any).downcast_ref()
    }

    pub(crate) fn code<C: Any>(&self) -> Option<&C> {
        self.code.downcast_ref()
    }

    pub(crate) fn fault(&self) -> Option<Fault> {
        (self.check)(self)
    }

    pub(crate) fn name(&self) -> &'static str {
        self.word.name()
    }

    pub(crate) fn meaning(&self) -> &'static str {
        self.word.meaning()
    }

    pub(crate) fn parameters(&self) -> &'static [Parameter] {
        self.word.parameters()
    }

    pub(crate) fn fields(&self) -> Vec<FieldRef<'_, 'static>> {
        self.word.fields()
    }

    pub(crate) fn fields_mut(&mut self) -> Vec<FieldMut<'_, 'static>> {
        self.word.fields_mut()
    }
}

impl PartialEq for Registered {
    fn eq(&self, other: &Self) -> bool {
        self.word.equals(&*other.word as &dyn Any)
    }
}

impl Debug for Registered {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.word.fmt(f)
    }
}
