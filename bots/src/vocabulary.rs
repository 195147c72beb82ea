//! All that a game adds to its bots: words, senses and controls.

use crate::actions::{ActionCode, ActionWord};
use crate::arena::ArenaMap;
use crate::controls::Controls;
use crate::language::{
    Action, Behaviour, Condition, Dictionary, FORMAT_VERSION, Gear, Goal, Kind, Measure,
    Registered, Style, Target, Temperament, Values, Variants, Words, placeholders_in, reference,
    references_in, slip_at, with_references,
};
use crate::mind::{ConditionWord, GoalCode, GoalWord, MeasureWord, Mind, QueryCode, Senses};
use fyrox_core::reflect::Reflect;
use ringer_rules::collision::World;
use ringer_rules::files::{FileError, Replacement, Source, did_you_mean};
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;

/// The words that a game's behaviour files may use, with the senses and controls behind them.
///
/// The default has only the built-in words. A game keeps its vocabulary in its `Registry`, whose
/// methods `bot_action`, `bot_condition` and so on call the ones here.
///
/// # Panics
/// Adding a word panics if its name is taken, or if a parameter has a type that
/// [`word!`](crate::word) does not allow.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    dictionary: Dictionary,
    pub(crate) senses: Vec<fn(&mut Mind, &World)>,
    pub(crate) controls: Vec<Controls>,
    pub(crate) gauges: Vec<ReadGauges>,
}

/// Writes the numbers that a mode's HUD shows into a bot's [`Percept`](crate::Percept), by name. It
/// is called in every mode, so it should write nothing unless the bot has been told that mode's facts.
pub type ReadGauges = fn(&Mind, ArenaMap, &mut BTreeMap<&'static str, f32>);

impl Vocabulary {
    /// Adds an action.
    pub fn add_action<W: ActionWord>(&mut self) {
        let check = |word: &Registered| word.get::<W>()?.fault();
        let word = Registered::new::<W>(Action::TITLE, check, ActionCode::of::<W>());
        self.dictionary.add::<Action>(word);
    }

    /// Adds a condition.
    pub fn add_condition<W: ConditionWord>(&mut self) {
        let check = |word: &Registered| word.get::<W>()?.fault();
        let word = Registered::new::<W>(Condition::TITLE, check, QueryCode::of_condition::<W>());
        self.dictionary.add::<Condition>(word);
    }

    /// Adds a measure.
    pub fn add_measure<W: MeasureWord>(&mut self) {
        let check = |word: &Registered| word.get::<W>()?.fault();
        let word = Registered::new::<W>(Measure::TITLE, check, QueryCode::of_measure::<W>());
        self.dictionary.add::<Measure>(word);
    }

    /// Adds a goal for `GoTo`, `GoalOpen` and `GoalDistance`.
    pub fn add_goal<W: GoalWord>(&mut self) {
        let word = Registered::new::<W>(Goal::TITLE, |_| None, GoalCode::of::<W>());
        self.dictionary.add::<Goal>(word);
    }

    /// Gives senses to each bot that is told their [`Senses::Fact`].
    pub fn add_senses<S: Senses>(&mut self) {
        self.senses.push(Mind::take_in::<S>);
    }

    /// Adds the controls of a kind of pawn.
    pub fn add_controls(&mut self, controls: Controls) {
        self.controls.push(controls);
    }

    /// Shows programs and learners what a mode's words can read.
    pub fn add_gauges(&mut self, gauges: ReadGauges) {
        self.gauges.push(gauges);
    }

    /// Parses a behaviour file. [`Chart::load`](crate::Chart::load) also checks what it says.
    pub fn read(&self, source: &Source) -> Result<Behaviour, FileError> {
        let draft = self.read_draft(source)?;
        let values = draft.parameter_values();
        self.resolve(source, draft, &values)
    }

    /// Parses a behaviour file in order to change it. Where the file has `$name`, the draft has
    /// that name's [`placeholder`](crate::language::placeholder).
    pub fn read_draft(&self, source: &Source) -> Result<Behaviour, FileError> {
        self.parse_replacing(source, &placeholders_in(source)?)
    }

    /// Turns the draft of `source` into a behaviour that has `values` in place of placeholders.
    pub(crate) fn resolve(
        &self,
        source: &Source,
        draft: Behaviour,
        values: &Values,
    ) -> Result<Behaviour, FileError> {
        let mut numbers = Vec::new();
        for (span, name) in references_in(source)? {
            let Some(value) = values.get(&name) else {
                let hint = did_you_mean(&name, values.keys().map(String::as_str));
                let cause = format!("`parameters` declares nothing named `{name}`{hint}");
                return Err(source.error_at(Some(span), cause));
            };
            numbers.push((span, value.to_string()));
        }
        if numbers.is_empty() { Ok(draft) } else { self.parse_replacing(source, &numbers) }
    }

    pub(crate) fn parse<T: DeserializeOwned>(&self, source: &Source) -> Result<T, FileError> {
        self.parse_replacing(source, &[])
    }

    fn parse_replacing<T: DeserializeOwned>(
        &self,
        source: &Source,
        replacements: &[Replacement],
    ) -> Result<T, FileError> {
        let dictionary = &self.dictionary;
        dictionary.while_in_use(|| {
            source.parse_replacing(replacements, FORMAT_VERSION, |token| slip_at(token, dictionary))
        })
    }

    /// A behaviour file changed to say `new`, with its comments and its layout kept. Its `$name`s
    /// are kept too, if `new` comes from [`Self::read_draft`].
    pub fn rewrite(&self, source: &Source, new: &Behaviour) -> Result<Source, FileError> {
        let draft = source.replaced(&placeholders_in(source)?)?;
        let rewritten = self.dictionary.while_in_use(|| draft.rewritten(FORMAT_VERSION, new))?;
        with_references(&rewritten, source, &new.parameters)
    }

    /// A behaviour file changed so that these parameters have these values. Fails if it does not
    /// declare one, or if a value is outside its range.
    pub fn with_values(&self, source: &Source, values: &Values) -> Result<Source, FileError> {
        if values.is_empty() {
            return Ok(source.clone());
        }
        let mut draft = self.read_draft(source)?;
        for (name, &value) in values {
            draft.set_parameter(name, value).map_err(|cause| source.error_at(None, cause))?;
        }
        self.rewrite(source, &draft)
    }

    /// Every word of one set, such as [`Action`], with typical parameters.
    pub fn examples<W: Words>(&self) -> Vec<W> {
        self.dictionary.examples()
    }

    /// The choices for `value`, if it is a word or a word's parameter of an enum type.
    pub fn variants(&self, value: &dyn Reflect) -> Option<Variants> {
        let sets = [
            Dictionary::variants::<Action>,
            Dictionary::variants::<Condition>,
            Dictionary::variants::<Gear>,
            Dictionary::variants::<Goal>,
            Dictionary::variants::<Kind>,
            Dictionary::variants::<Measure>,
            Dictionary::variants::<Style>,
            Dictionary::variants::<Target>,
            Dictionary::variants::<Temperament>,
            Dictionary::parameter_variants,
        ];
        sets.iter().find_map(|variants| variants(&self.dictionary, value))
    }

    /// Every word with its meaning and the ranges of its parameters, as Markdown.
    pub fn reference(&self) -> String {
        reference(&self.dictionary)
    }
}
