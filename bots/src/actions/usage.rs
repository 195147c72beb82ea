//! How an action says what it needs and does, which is all that the checker knows of it.

/// When an action takes a part of the body, so that later actions do not get it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// It never asks for the part.
    Never,
    /// It takes the part at some times, and leaves it at others.
    Sometimes,
    /// As `Sometimes`, but never while the bot knows of no enemy.
    SometimesWithEnemy,
    /// It takes the part whenever the bot knows of an enemy, and only then.
    WithEnemy,
    /// It takes the part at every think.
    Always,
}

/// How an action moves the legs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    /// It wants the legs for itself, as a route does.
    Whole,
    /// It steps across the line to the enemy, which adds to a step along that line.
    Sideways,
    /// It steps along the line to the enemy, which adds to a step across that line.
    Lengthways,
    /// It walks straight, even if an earlier action has asked for a step.
    Reflex,
}

/// What an action needs and does. Start from one of the constants, and change fields.
///
/// ```
/// use ringer_bots::{Need, Usage};
///
/// let journey = Usage { legs: Need::Sometimes, done: true, failed: true, ..Usage::LASTING };
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Usage {
    /// When it takes the legs.
    pub legs: Need,
    /// How it moves them.
    pub stride: Stride,
    /// When it takes the eyes.
    pub eyes: Need,
    /// It may put the aim on the enemy, without which `Fire` does nothing.
    pub aims: bool,
    /// When it takes the trigger.
    pub trigger: Need,
    /// When it decides which weapon is in hand.
    pub weapon: Need,
    /// It has an effect only while it is run at every think, so it is of no use in `on_enter`.
    pub is_lasting: bool,
    /// It can raise `done`.
    pub done: bool,
    /// It can raise `failed`.
    pub failed: bool,
}

impl Usage {
    /// An action that has its whole effect at once, needs no part of the body and raises nothing.
    pub const INSTANT: Self = Self {
        legs: Need::Never,
        stride: Stride::Whole,
        eyes: Need::Never,
        aims: false,
        trigger: Need::Never,
        weapon: Need::Never,
        is_lasting: false,
        done: false,
        failed: false,
    };
    /// As [`Self::INSTANT`], but it must be run at every think.
    pub const LASTING: Self = Self { is_lasting: true, ..Self::INSTANT };
    /// An action that may do anything, and so is the cause of no warning.
    pub const UNKNOWN: Self = Self { aims: true, done: true, failed: true, ..Self::INSTANT };
}
