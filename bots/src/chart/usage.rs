//! Shows how a word is written when a file gives it the wrong brackets, about which the parser can
//! only say that it expected another mark.

use crate::language::{Action, Condition, Measure, Words, spell};
use ringer_rules::files::{FileError, Source};

/// The first word that lacks its parameters, or has some and should not.
pub(super) fn misused_word(source: &Source) -> Option<FileError> {
    let usages = [usages::<Condition>(), usages::<Action>(), usages::<Measure>()].concat();
    let mut following = source.tokens().skip(1);
    source.tokens().find_map(|span| {
        let has_brackets = following.next().is_some_and(|next| &source.text()[next] == "(");
        let (word, example) =
            usages.iter().find(|(word, _)| *word == &source.text()[span.clone()])?;
        match (example.contains('('), has_brackets) {
            (true, false) => {
                Some(source.error_at(
                    Some(span),
                    format!("`{word}` needs its parameters, as in `{example}`"),
                ))
            }
            (false, true) => Some(source.error_at(
                Some(span),
                format!("`{word}` has no parameters, so it takes no brackets"),
            )),
            _ => None,
        }
    })
}

fn usages<W: Words>() -> Vec<(&'static str, String)> {
    W::examples().iter().map(|word| (word.name(), spell(word))).collect()
}
