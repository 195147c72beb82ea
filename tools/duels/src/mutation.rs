//! Random changes to a list of actions, drawn from the game's whole vocabulary.

use fyrox::core::reflect::Reflect;
use ringer_bots::language::Action;
use ringer_bots::{Vocabulary, item_names};
use ringer_rules::Random;
use std::any::Any;

/// Words within a word's parameters are redrawn only this deep.
const MAX_DEPTH: u32 = 2;

pub struct Mutator<'a> {
    pub vocabulary: &'a Vocabulary,
    /// The names of the game's weapons.
    pub weapons: Vec<String>,
    pub random: Random,
}

impl Mutator<'_> {
    /// Any action but `Program`, whose program could hold states of its own.
    pub fn any_action(&mut self) -> Action {
        let mut all = self.vocabulary.examples::<Action>();
        all.retain(|action| !matches!(action, Action::Program { .. }));
        let mut action = all.swap_remove(self.random.index(all.len()));
        self.redraw_parameters(&mut action, 0);
        action
    }

    /// Adds, borrows from `mate`, removes, moves or retunes an action, once or more.
    pub fn mutate(&mut self, parent: &[Action], mate: &[Action]) -> Vec<Action> {
        let mut actions = parent.to_vec();
        while actions == parent || self.random.chance(0.4) {
            let gap = self.random.index(actions.len() + 1);
            let at = self.random.index(actions.len().max(1));
            match self.random.index(6) {
                _ if actions.is_empty() => actions.push(self.any_action()),
                0 | 1 => actions.insert(gap, self.any_action()),
                2 => drop(actions.splice(gap..gap, self.random.pick(mate).cloned())),
                3 => drop(actions.remove(at)),
                4 => {
                    let moved = actions.remove(at);
                    actions.insert(gap.min(actions.len()), moved);
                }
                _ => {
                    for action in actions.iter_mut() {
                        if self.random.chance(0.3) {
                            self.redraw_parameters(action, 0);
                        }
                    }
                }
            }
        }
        actions
    }

    fn redraw_parameters(&mut self, word: &mut dyn Reflect, depth: u32) {
        word.fields_mut(&mut |fields| {
            for field in fields {
                let (name, range) = (field.name, field.min_value.zip(field.max_value));
                self.redraw(field.value.field_value_as_reflect_mut(), name, range, depth);
            }
        });
    }

    fn redraw(
        &mut self,
        value: &mut dyn Reflect,
        name: &str,
        range: Option<(f64, f64)>,
        depth: u32,
    ) {
        if let Some(mut variants) = self.vocabulary.variants(value).filter(|_| depth < MAX_DEPTH) {
            variants.all.retain(|variant| variant.name != "Program");
            let variant = variants.all.swap_remove(self.random.index(variants.all.len()));
            if value.set(variant.example).is_ok() {
                self.redraw_parameters(value, depth + 1);
            }
            return;
        }
        let value: &mut dyn Any = value;
        if let Some((number, (min, max))) = value.downcast_mut::<f32>().zip(range) {
            // Ranges are far wider than their useful parts, so a number moves in proportion.
            let step = ((max - min) as f32 / 40.0).min(0.5);
            let moved = *number * libm::expf(self.random.between(-0.8, 0.8))
                + self.random.between(-step, step);
            *number = ((moved * 10.0).round() / 10.0).clamp(min as f32, max as f32);
        } else if let Some(text) = value.downcast_mut::<String>() {
            let names = match name {
                _ if name.ends_with("@weapon") => self.weapons.clone(),
                _ if name.ends_with("@item") => item_names(&self.weapons),
                "Zone@name" => ["1", "2", "3", "4", "5"].map(str::to_owned).into(),
                _ => return,
            };
            *text = self.random.pick(&names).cloned().unwrap_or_default();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ringer_bots::language::{Words, spell};

    #[test]
    fn mutation_reaches_every_action_and_every_item() {
        let vocabulary = Vocabulary::default();
        let weapons = vec!["Rail".to_owned()];
        let mut mutator = Mutator { vocabulary: &vocabulary, weapons, random: Random::new(1, 0) };
        let children: String = (0..8000).map(|_| spell(&mutator.mutate(&[], &[]))).collect();
        for name in Action::NAMES {
            assert_eq!(children.contains(name), *name != "Program", "{name}");
        }
        for item in item_names(&mutator.weapons) {
            assert!(children.contains(&format!("AwaitItem(item: \"{item}\"")), "{item}");
        }
        assert!(children.contains("Fetch(kind: Armour)"));
    }
}
