//! Reads the lines that a program writes.

use glam::Vec3;
use ringer_bots::{Answer, Chart, Decision, Inquiry, MAX_DECISION_WORDS, Request, is_place};
use ringer_rules::files::did_you_mean;
use ringer_rules::printable;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

/// The marks and the notes of one think that are shown, and the characters of each.
const MAX_MARKS: usize = 64;
const MAX_NOTES: usize = 32;
const MAX_TEXT_CHARS: usize = 200;
/// A replay keeps each different word, so a program may bring only this many bytes of them for each
/// think, and a minute's worth in advance.
const NEW_WORD_BYTES: usize = 256;
const REMEMBERED_WORDS: usize = 4096;
/// The field that says what kind of message an object is.
const KINDS: [&str; 3] = ["answer", "ask", "crash"];

/// Something that a program draws over the arena in the debugger.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mark {
    /// Where it is.
    pub at: Vec3,
    /// The other end, if it is a line.
    pub to: Option<Vec3>,
    /// The radius, if it is a ring.
    pub radius_m: Option<f32>,
    /// Its label.
    #[serde(default)]
    pub text: String,
    /// Its red, green and blue.
    pub color: Option<[u8; 3]>,
}

/// What a program says in the end about one think.
#[derive(Debug, Default)]
pub(super) struct Answered {
    pub answer: Answer,
    pub marks: Vec<Mark>,
    pub notes: Vec<String>,
}

#[derive(Debug)]
pub(super) enum Message {
    Answer(Map<String, Value>),
    Ask(Inquiry),
    Crash(String),
}

/// Checks the vocabulary words of one program's answers.
pub(super) struct Words {
    chart: Arc<Chart>,
    checked: BTreeSet<String>,
    /// The bytes of new words that the program may still bring.
    room: usize,
}

impl Words {
    pub fn new(chart: Arc<Chart>) -> Self {
        Self { chart, checked: BTreeSet::new(), room: 600 * NEW_WORD_BYTES }
    }

    fn check(&mut self, word: &str) -> Result<(), String> {
        if self.checked.contains(word) {
            return Ok(());
        }
        if let Err(error) = self.chart.read_action(word) {
            // The error starts with a place in a file, and goes on to quote the word.
            let line = error.0.lines().next().unwrap_or_default();
            let cause = line.split_once(": ").map_or(line, |(_, cause)| cause);
            return Err(format!("in the word `{}`: {cause}", shortened(word)));
        }
        self.room = self.room.checked_sub(word.len()).ok_or_else(|| {
            format!(
                "its new words average over {NEW_WORD_BYTES} bytes a think; round their numbers"
            )
        })?;
        if self.checked.len() == REMEMBERED_WORDS {
            self.checked.clear();
        }
        self.checked.insert(word.to_owned());
        Ok(())
    }
}

/// Where the braces begin that close at the end of `line`. It looks from the end, since whatever the
/// program printed before them may hold any quotes and braces.
fn start_of_last_object(line: &[u8]) -> Option<usize> {
    let (mut depth, mut is_in_text) = (0_usize, false);
    let is_escaped =
        |at: usize| line[..at].iter().rev().take_while(|&&it| it == b'\\').count() % 2 == 1;
    for at in (0..line.len()).rev().filter(|_| line.ends_with(b"}")) {
        match line[at] {
            b'"' if !is_escaped(at) => is_in_text = !is_in_text,
            b'}' if !is_in_text => depth += 1,
            b'{' if !is_in_text && depth == 1 => return Some(at),
            b'{' if !is_in_text => depth = depth.checked_sub(1)?,
            _ => {}
        }
    }
    None
}

/// Divides a line into what was only printed, and the message that ends it, if there is one.
pub(super) fn read(line: &[u8]) -> (&[u8], Result<Option<Message>, String>) {
    let trimmed = line.trim_ascii_end();
    let Some(start) = start_of_last_object(trimmed) else { return (line, Ok(None)) };
    let text = String::from_utf8_lossy(&trimmed[start..]);
    let message = match serde_json::from_str::<Map<String, Value>>(&text) {
        Ok(fields) if fields.contains_key("answer") => Ok(Message::Answer(fields)),
        Ok(fields) if fields.contains_key("ask") => {
            parsed("its question", fields.into()).map(Message::Ask)
        }
        Ok(mut fields) if fields.contains_key("crash") => {
            parsed("crash", fields.remove("crash").unwrap_or_default()).map(Message::Crash)
        }
        Err(cause) if KINDS.iter().any(|kind| text.contains(&format!("\"{kind}\":"))) => {
            Err(format!("{cause} of {}", shortened(&text)))
        }
        Ok(_) | Err(_) => return (line, Ok(None)),
    };
    (&line[..start], message.map(Some))
}

pub(super) fn shortened(text: &str) -> String {
    match text.char_indices().nth(MAX_TEXT_CHARS) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}

fn parsed<T: DeserializeOwned>(what: &str, value: Value) -> Result<T, String> {
    T::deserialize(value).map_err(|cause| format!("{what}: {cause}"))
}

/// A field that is null counts as left out.
fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(drop_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}

fn check_name<'a>(
    name: &str,
    known: impl IntoIterator<Item = &'a str> + Clone,
    what: &str,
) -> Result<(), String> {
    match known.clone().into_iter().any(|it| it == name) {
        true => Ok(()),
        false => Err(format!("{what} has no field {name:?}{}", did_you_mean(name, known))),
    }
}

/// Refuses a field that `model` lacks. A replay must read past such a field, but in a program it is a
/// slip that would otherwise go unnoticed.
fn check_fields(value: &Value, model: &Value, what: &str) -> Result<(), String> {
    let (Value::Object(fields), Value::Object(known)) = (value, model) else { return Ok(()) };
    fields.iter().try_for_each(|(name, field)| {
        check_name(name, known.keys().map(String::as_str), what)?;
        check_fields(field, &known[name], name)
    })
}

fn decision_of(name: &str, value: Value, words: &mut Words) -> Result<Decision, String> {
    static MODEL: LazyLock<Value> =
        LazyLock::new(|| serde_json::to_value(Decision::default()).unwrap_or_default());
    let what = format!("the action {name:?}");
    check_fields(&value, &MODEL, &what)?;
    let decision: Decision = parsed(&what, value)?;
    if decision.words.len() > MAX_DECISION_WORDS {
        let count = decision.words.len();
        return Err(format!("{what} has {count} words, and the most is {MAX_DECISION_WORDS}"));
    }
    for word in &decision.words {
        words.check(word)?;
    }
    Ok(decision)
}

/// A value for each of `names` and no other, so that all the answers in a replay have one shape.
fn only<T: Copy + Default>(names: &[String], given: &BTreeMap<String, T>) -> BTreeMap<String, T> {
    names.iter().map(|name| (name.clone(), given.get(name).copied().unwrap_or_default())).collect()
}

impl Answered {
    /// Checks the fields of an answer to the think `number`. What was not asked for is dropped.
    pub fn of(
        fields: Map<String, Value>,
        number: u64,
        request: &Request,
        words: &mut Words,
    ) -> Result<Self, String> {
        let mut value = Value::Object(fields);
        drop_nulls(&mut value);
        if value["answer"] != number {
            return Err(format!("it answered {} to think {number}", value["answer"]));
        }
        words.room += NEW_WORD_BYTES;
        let known = ["answer", "actions", "conditions", "measures", "marks", "notes"];
        let mut answered = Self::default();
        let Self { answer, marks, notes } = &mut answered;
        for (name, field) in value.as_object_mut().map(std::mem::take).unwrap_or_default() {
            match name.as_str() {
                "actions" => {
                    for (name, decision) in parsed::<Map<_, _>>(&name, field)? {
                        if request.actions.iter().any(|call| call.name == name) {
                            let decision = decision_of(&name, decision, words)?;
                            answer.actions.insert(name, decision);
                        }
                    }
                }
                "conditions" => answer.conditions = parsed(&name, field)?,
                "measures" => answer.measures = parsed(&name, field)?,
                "marks" => *marks = parsed(&name, field)?,
                "notes" => *notes = parsed(&name, field)?,
                _ => check_name(&name, known, "an answer")?,
            }
        }
        answer.conditions = only(&request.conditions, &answer.conditions);
        answer.measures = only(&request.measures, &answer.measures);
        *answer = std::mem::take(answer).rounded();
        marks.retain(|mark| is_place(&mark.at) && mark.to.as_ref().is_none_or(is_place));
        marks.retain(|mark| mark.radius_m.is_none_or(|radius| is_place(&Vec3::splat(radius))));
        marks.truncate(MAX_MARKS);
        notes.truncate(MAX_NOTES);
        for text in notes.iter_mut().chain(marks.iter_mut().map(|mark| &mut mark.text)) {
            *text = shortened(text);
        }
        Ok(answered)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_is_found_after_any_print() {
        let message = r#"{"notes": ["a \"}\" {", "\\"], "answer": 1}"#;
        for print in ["", "hello", "{", "}", "\"", "{\"answer\": 0}", "it's {\"", "\\", "\u{feff}"]
        {
            let line = format!("{print}{message}\r\n");
            let (printed, found) = read(line.as_bytes());
            assert_eq!(printed, print.as_bytes());
            assert!(matches!(found, Ok(Some(Message::Answer(it))) if it["answer"] == 1), "{print}");
        }
    }

    #[test]
    fn a_printed_object_is_no_message_and_a_broken_message_is_a_fault() {
        for print in [r#"{"id": 3}"#, "{'answer': 1}", r#"{"think": 1, "x": {"ask": 2}}"#, "}}", ""]
        {
            let (printed, found) = read(print.as_bytes());
            assert!(printed == print.as_bytes() && matches!(found, Ok(None)), "{print}");
        }
        assert!(read(br#"{"answer": 1, "measures": {"x": NaN}}"#).1.unwrap_err().contains("NaN"));
        assert!(read(br#"{"ask": "route"}"#).1.unwrap_err().contains("`path`"));
    }
}
