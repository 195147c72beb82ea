//! JSON as people leave it after an edit, and what can be saved of a damaged file.

use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::{ParseOptions, parse_to_serde_value};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// A file with more faults than this is not worth guessing at.
const MAX_REPAIRS: usize = 32;

/// Allows comments, a comma too many or too few, and names without quotes.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, ParseError> {
    parse_to_serde_value(text, &ParseOptions::default())
}

/// What `text` holds once its faulty lines are left out and its brackets are closed.
pub(crate) fn sound_lines(text: &str) -> Option<Value> {
    let mut lines: Vec<&str> = text.lines().collect();
    for _ in 0..MAX_REPAIRS {
        let Err(error) = parse::<Value>(&lines.join("\n")) else { break };
        match error.kind() {
            ParseErrorKind::UnterminatedObject => lines.push("}"),
            ParseErrorKind::UnterminatedArray => lines.push("]"),
            _ => {
                // After a line that lacks its end, the parser stops only at the next one.
                let at = (error.line_display() - 1).min(lines.len().checked_sub(1)?);
                let reach = |left_out: usize| {
                    let rest = [&lines[..left_out], &lines[left_out + 1..]].concat();
                    parse::<Value>(&rest.join("\n"))
                        .err()
                        .map_or(usize::MAX, |next| next.line_display())
                };
                let before = at.saturating_sub(1);
                lines.remove(if reach(before) > reach(at) { before } else { at });
            }
        }
    }
    parse(&lines.join("\n")).ok()
}

/// The default `T`, with every field of `json` that reads. Of a list or a map that does not, it keeps
/// the entries that do, so that one slip costs nothing else.
pub fn sound_fields<T: Default + Serialize + DeserializeOwned>(json: Value) -> T {
    let blank = json!(T::default());
    let mut kept = blank.clone();
    let Value::Object(fields) = json else { return T::default() };
    for (name, mut value) in fields {
        let reads = |value: &Value| {
            let mut trial = blank.clone();
            trial[&name] = value.clone();
            T::deserialize(trial).is_ok()
        };
        if !reads(&value) {
            match &mut value {
                Value::Array(items) => items.retain(|item| reads(&json!([item]))),
                Value::Object(entries) => {
                    entries.retain(|key, entry| reads(&json!({ key: entry })))
                }
                _ => {}
            }
        }
        if reads(&value) {
            kept[&name] = value;
        }
    }
    T::deserialize(kept).unwrap_or_default()
}
