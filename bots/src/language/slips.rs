//! The slips that only a behaviour can have: a word with the wrong brackets, and a condition written
//! as in a programming language. About these the parser can only say that it expected another mark.

use super::{Action, Condition, Dictionary, Measure, Words, spell};
use ringer_rules::files::{Slip, Token};

pub(crate) fn slip_at(token: Token, dictionary: &Dictionary) -> Option<Slip> {
    operator(token).or_else(|| arithmetic(token)).or_else(|| misused_word(token, dictionary))
}

fn operator(token: Token) -> Option<Slip> {
    let starts_value = matches!(token.at(-1), ":" | "[" | ",");
    let form = match token.at(0) {
        "&" | "and" | "AND" => "All(of: [EnemyVisible, Overheated])",
        "|" | "or" | "OR" => "Any(of: [EnemyVisible, Overheated])",
        "!" | "not" | "NOT" if starts_value => "Not(of: [EnemyVisible])",
        ">" | "≥" => "Above(measure: Health, value: 0.5)",
        "<" | "≤" => "Below(measure: Health, value: 0.5)",
        _ => return None,
    };
    let operator = match (token.at(0), token.at(1)) {
        (first, second @ ("&" | "|" | "=")) => format!("{first}{second}"),
        (first, _) => first.to_owned(),
    };
    token.blame(0, format!("a condition has no operator `{operator}`; write it as in `{form}`"))
}

fn arithmetic(token: Token) -> Option<Slip> {
    let (mark, measure) = (token.at(0), token.at(-1));
    let word = match mark {
        // After anything else, such a mark is more likely a comment in another language's style.
        _ if !Measure::NAMES.contains(&measure) => return None,
        "+" => "Sum",
        "-" => "Difference",
        "*" => "Product",
        "/" => "Ratio",
        _ => return None,
    };
    let form = format!("{word}(of: [Health, Number(value: 2)])");
    token.blame(0, format!("a measure has no operator `{mark}`; write it as in `{form}`"))
}

fn misused_word(token: Token, dictionary: &Dictionary) -> Option<Slip> {
    // A kind of pickup or a goal may have the name of an action.
    let is_parameter = [token.at(-1), token.at(-2)].iter().any(|it| ["kind", "goal"].contains(it));
    let word = Some(token.at(0)).filter(|_| !is_parameter)?;
    let example = example::<Condition>(word, dictionary)
        .or_else(|| example::<Action>(word, dictionary))
        .or_else(|| example::<Measure>(word, dictionary))?;
    let cause = match (example.contains('('), token.at(1)) {
        (false, "(") => format!("`{word}` has no parameters, so it takes no brackets"),
        (false, _) => return None,
        (true, "(") if matches!(token.at(3), ":" | "=") => return None,
        (true, "(") => format!("`{word}` needs its parameters by name, as in `{example}`"),
        (true, _) => format!("`{word}` needs its parameters, as in `{example}`"),
    };
    token.blame(0, cause)
}

fn example<W: Words>(name: &str, dictionary: &Dictionary) -> Option<String> {
    dictionary.examples::<W>().iter().find(|word| word.name() == name).map(spell)
}
