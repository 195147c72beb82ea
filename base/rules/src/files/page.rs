//! RON text as it is being written, and the layout of new values in it.

use super::syntax::Value;
use super::tokens::comments;

const COLUMNS: usize = 100;
const INDENT: usize = 4;

#[derive(Default)]
pub(super) struct Page {
    pub text: String,
    /// Whether the line ends in a `//` comment, which would swallow whatever came next.
    in_comment: bool,
}

impl Page {
    fn line(&self) -> &str {
        self.text.rsplit('\n').next().unwrap_or_default()
    }

    pub fn column(&self) -> usize {
        self.line().chars().count()
    }

    pub fn indent(&self) -> usize {
        self.line().chars().map_while(|c| [' ', '\t'].contains(&c).then_some(width(c))).sum()
    }

    /// Whether this many more characters, and a closing mark or two, fit on the line.
    pub fn has_room_for(&self, length: usize) -> bool {
        self.column() + length + 2 <= COLUMNS
    }

    pub fn push(&mut self, mut text: &str) {
        if text.is_empty() {
            return;
        }
        if self.in_comment && !text.trim_start_matches([' ', '\t']).starts_with('\n') {
            text = text.trim_start();
            self.text += &line_break(self.indent());
        }
        self.text += text;
        let last = comments(text).last().filter(|comment| comment.starts_with("//"));
        self.in_comment = last.is_some_and(|last| end_of(last) == end_of(text));
    }

    /// Writes a value that was serialised on one line, breaking it where it is too long.
    pub fn lay_out(&mut self, value: &Value) {
        let line = on_one_line(value);
        if value.entries.is_empty() || self.has_room_for(line.len()) {
            return self.push(&line);
        }
        let indent = self.indent();
        self.push(value.opening);
        if value.is_list() {
            for entry in &value.entries {
                self.push(&line_break(next_stop(indent)));
                self.lay_out(&entry.value);
                self.push(",");
            }
            return self.push(&(line_break(indent) + "]"));
        }
        let column = self.column().min(indent + 2 * INDENT);
        for (index, entry) in value.entries.iter().enumerate() {
            if index > 0 {
                let fits = self.has_room_for(entry.label.len() + on_one_line(&entry.value).len());
                self.push(&if fits { ", ".to_owned() } else { format!(",{}", line_break(column)) });
            }
            self.push(entry.label);
            self.lay_out(&entry.value);
        }
        self.push(")");
    }
}

/// The indent of the items of a list that starts on a line with this indent.
pub(super) fn next_stop(indent: usize) -> usize {
    (indent / INDENT + 1) * INDENT
}

fn width(space: char) -> usize {
    if space == '\t' { INDENT } else { 1 }
}

fn end_of(text: &str) -> *const u8 {
    text.as_bytes().as_ptr_range().end
}

pub(super) fn line_break(indent: usize) -> String {
    format!("\n{:indent$}", "")
}

/// A serialised value as a person would type it: `80`, and not `80.0`.
pub(super) fn on_one_line(value: &Value) -> String {
    if value.opening.is_empty() {
        return value.text.strip_suffix(".0").unwrap_or(value.text).to_owned();
    }
    let entries: Vec<String> = value
        .entries
        .iter()
        .map(|entry| entry.label.to_owned() + &on_one_line(&entry.value))
        .collect();
    format!("{}{}{}", value.opening, entries.join(", "), if value.is_list() { ']' } else { ')' })
}
