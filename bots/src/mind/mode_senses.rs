//! The senses and the memory that a mode gives its bots.

use super::Mind;
use crate::language::{Style, Temperament};
use crate::{Data, Missile};
use ringer_rules::Tick;
use ringer_rules::collision::World;
use std::any::Any;

/// A part of a bot's mind that a mode brings. It takes in the mode's facts and remembers what it
/// likes, and words read it with [`Mind::senses`].
///
/// A bot gets these senses in the first tick in which it is told a [`Self::Fact`], and keeps them
/// for the match. The other methods change how the built-in parts of the bot work.
pub trait Senses: Data + Default {
    /// What the mode tells the bot, through [`Facts`](crate::Facts).
    type Fact: Any;

    /// Runs in each tick in which the bot is told the fact, whether it is alive or dead. During the
    /// call, [`Mind::senses`] finds nothing.
    fn take_in(&mut self, fact: &Self::Fact, mind: &Mind, world: &World);

    /// Forgets what should not outlast a death.
    fn begin_life(&mut self) {}

    /// Whether the bot sees the whole arena, as a person does whose camera is overhead.
    fn sees_from_above(&self) -> bool {
        false
    }

    /// Whether the rules hold the body still, so that the legs should not take it to be stuck.
    fn is_held_still(&self) -> bool {
        false
    }

    /// Slow shots that the bot knows of besides those of weapons, for words such as `Dodge`.
    fn missiles(&self, _now: Tick) -> Vec<Missile> {
        Vec::new()
    }

    /// What a temperament makes of a style of tactic in this mode; none for what it usually does.
    fn leaning(&self, _temperament: Temperament, _style: Style) -> Option<Leaning> {
        None
    }
}

/// What a temperament does to the priority of a tactic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaning {
    /// The priority is multiplied by 1.5.
    Favours,
    /// The priority is multiplied by 0.25.
    Shuns,
}

/// [`Senses`] of any type.
pub(crate) trait AnySenses: Data {
    fn begin_life(&mut self);
    fn sees_from_above(&self) -> bool;
    fn is_held_still(&self) -> bool;
    fn missiles(&self, now: Tick) -> Vec<Missile>;
    fn leaning(&self, temperament: Temperament, style: Style) -> Option<Leaning>;
}

dyn_clone::clone_trait_object!(AnySenses);

impl<S: Senses> AnySenses for S {
    fn begin_life(&mut self) {
        Senses::begin_life(self);
    }

    fn sees_from_above(&self) -> bool {
        Senses::sees_from_above(self)
    }

    fn is_held_still(&self) -> bool {
        Senses::is_held_still(self)
    }

    fn missiles(&self, now: Tick) -> Vec<Missile> {
        Senses::missiles(self, now)
    }

    fn leaning(&self, temperament: Temperament, style: Style) -> Option<Leaning> {
        Senses::leaning(self, temperament, style)
    }
}

/// All the senses that modes have given to one bot.
#[derive(Clone, Debug, Default)]
pub(crate) struct ModeSenses(Vec<Box<dyn AnySenses>>);

impl ModeSenses {
    pub fn get<S: Senses>(&self) -> Option<&S> {
        self.iter().find_map(|senses| (senses as &dyn Any).downcast_ref())
    }

    pub fn iter(&self) -> impl Iterator<Item = &dyn AnySenses> {
        self.0.iter().map(|senses| &**senses)
    }

    pub fn begin_life(&mut self) {
        self.0.iter_mut().for_each(|senses| senses.begin_life());
    }
}

impl Mind {
    /// The fact of this type that the bot was told in this tick, or the first of several.
    pub fn fact<F: Any>(&self) -> Option<&F> {
        self.facts().next()
    }

    /// Every fact of this type that the bot was told in this tick.
    pub fn facts<F: Any>(&self) -> impl Iterator<Item = &F> {
        self.told.of_type()
    }

    /// The bot's senses of this type, if it has ever been told their fact.
    pub fn senses<S: Senses>(&self) -> Option<&S> {
        self.mode_senses.get()
    }

    /// Shows this tick's facts to the senses `S`, which are made if the bot lacks them.
    pub(crate) fn take_in<S: Senses>(&mut self, world: &World) {
        if self.fact::<S::Fact>().is_none() {
            return;
        }
        let mut all = std::mem::take(&mut self.mode_senses);
        if all.get::<S>().is_none() {
            all.0.push(Box::new(S::default()));
        }
        let mut each = all.0.iter_mut();
        if let Some(senses) = each.find_map(|it| (&mut **it as &mut dyn Any).downcast_mut::<S>()) {
            self.facts().for_each(|fact| senses.take_in(fact, self, world));
        }
        self.mode_senses = all;
    }

    pub(crate) fn sees_from_above(&self) -> bool {
        self.mode_senses.iter().any(AnySenses::sees_from_above)
    }

    pub(crate) fn is_held_still(&self) -> bool {
        self.mode_senses.iter().any(AnySenses::is_held_still)
    }
}
