//! The trait that gives meaning to a game's own actions.

use super::usage::Usage;
use super::{Actor, Outcome};
use crate::Data;
use crate::language::{Fault, Registered, Word};
use crate::mind::Mind;
use crate::type_map::TypeMap;

/// The meaning of an action that was declared with [`word!`](crate::word).
///
/// ```
/// use ringer_bots::{ActionWord, Actor, Outcome, word};
///
/// /// The sign of the mode's marker on the ball.
/// #[derive(Debug, PartialEq)]
/// struct Ball;
///
/// word! {
///     /// Legs: runs to the ball. Raises `done` near it, and `failed` if there is none.
///     pub struct ChaseBall {
///         /// How near is near enough.
///         within_m: f32 = 1.0; 0.5, 10.0, 0.5,
///     }
/// }
///
/// impl ActionWord for ChaseBall {
///     type State = ();
///
///     fn act(&self, bot: &mut Actor, _: &mut ()) -> Option<Outcome> {
///         let ball = bot.mind.markers::<Ball>().next().map(|(place, _)| place);
///         match ball {
///             Some(ball) if ball.distance(bot.feet()) < self.within_m => Some(Outcome::Done),
///             Some(ball) => bot.go_to(ball),
///             None => Some(Outcome::Failed),
///         }
///     }
/// }
/// # ringer_bots::Vocabulary::default().add_action::<ChaseBall>();
/// ```
pub trait ActionWord: Word {
    /// What the action remembers between thinks, or `()`. It starts from its default each time
    /// that the action's state is entered.
    type State: Data + Default;

    /// Runs at every think while the action's state is active. Gives none while it goes on.
    fn act(&self, bot: &mut Actor, state: &mut Self::State) -> Option<Outcome>;

    /// The work of one call beyond that of a plain word, in the units of [`price`](crate::price).
    /// Count the lists that the word looks through. The methods of [`Actor`] and
    /// [`ArenaMap`](crate::ArenaMap) charge for themselves.
    fn price(&self, _mind: &Mind) -> usize {
        0
    }

    /// Refuses a file that gives these parameters. Their ranges are checked already.
    fn fault(&self) -> Option<Fault> {
        None
    }

    /// What the action needs and does, so that the checker can warn of its misuse.
    fn usage(&self) -> Usage {
        Usage::UNKNOWN
    }
}

/// Runs a registered action.
pub(crate) struct ActionCode {
    act: fn(&Registered, &mut Actor, &mut TypeMap) -> Option<Outcome>,
    price: fn(&Registered, &Mind) -> Option<usize>,
    usage: fn(&Registered) -> Option<Usage>,
}

impl ActionCode {
    pub fn of<W: ActionWord>() -> Self {
        Self {
            act: |word, bot, state| word.get::<W>()?.act(bot, state.get_or_default()),
            price: |word, mind| Some(word.get::<W>()?.price(mind)),
            usage: |word| Some(word.get::<W>()?.usage()),
        }
    }

    pub fn act(word: &Registered, bot: &mut Actor, state: &mut TypeMap) -> Option<Outcome> {
        (word.code::<Self>()?.act)(word, bot, state)
    }

    pub fn usage(word: &Registered) -> Usage {
        word.code::<Self>().and_then(|code| (code.usage)(word)).unwrap_or(Usage::UNKNOWN)
    }

    pub fn price(word: &Registered, mind: &Mind) -> usize {
        word.code::<Self>().and_then(|code| (code.price)(word, mind)).unwrap_or_default()
    }
}
