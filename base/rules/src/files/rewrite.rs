//! Changes a file's text to say a new value, touching only what differs.
//!
//! Three trees are walked together: what the author wrote, and the old and new values serialised.
//! Where the last two agree, the author's text is copied.

use super::page::{Page, line_break, next_stop, on_one_line};
use super::syntax::{Entry, Value};
use super::tokens::comments;
use super::{FileError, Source};
use serde::Serialize;
use serde::de::DeserializeOwned;

impl Source {
    /// This file, changed to parse as `new`. Every comment is kept: one beside a list item moves
    /// with it, and one in or beside something removed stays where that was.
    pub fn rewritten<T>(&self, newest_version: u32, new: &T) -> Result<Self, FileError>
    where
        T: Serialize + DeserializeOwned,
    {
        let spell = |value: &T| {
            let one_line = ron::ser::PrettyConfig::new().depth_limit(0);
            let options = ron::Options::default().without_recursion_limit();
            options.to_string_pretty(value, one_line).map_err(|error| self.error_at(None, error))
        };
        let (old, new) = (spell(&self.parse(newest_version)?)?, spell(new)?);
        let (written, span) = Value::read(self.text());
        let attempt = |leaves_out_defaults| {
            let mut writer = Writer { page: Page::default(), leaves_out_defaults };
            writer.page.push(&self.text()[..span.start]);
            writer.value(&written, Some(&Value::read(&old).0), &Value::read(&new).0);
            writer.page.push(&self.text()[span.end..]);
            let source = self.with_text(&writer.page.text)?;
            let is_faithful = spell(&source.parse(newest_version)?)? == new;
            is_faithful.then_some(source).ok_or(self.error_at(None, "cannot write this change"))
        };
        // Whether a struct's fields may be left out shows only in parsing it.
        attempt(true).or_else(|_| attempt(false))
    }
}

struct Writer {
    page: Page,
    /// Whether only the changed fields are written for a struct that the author left out.
    leaves_out_defaults: bool,
}

/// What stands at one place between a pair of brackets.
#[derive(Clone, Copy)]
enum Slot<'t> {
    Kept { written: &'t Entry<'t>, old: Option<&'t Value<'t>>, new: Option<&'t Value<'t>> },
    Added { old: Option<&'t Value<'t>>, new: &'t Entry<'t> },
    Removed(&'t Entry<'t>),
}

impl Writer {
    fn value(&mut self, written: &Value, old: Option<&Value>, new: &Value) {
        if old.is_some_and(|old| old.text == new.text) {
            return self.page.push(written.text);
        }
        let keeps_shape = !new.opening.is_empty()
            && !written.opening.is_empty()
            && old.is_some_and(|old| old.opening == new.opening);
        match old.filter(|_| keeps_shape) {
            Some(old) if new.is_list() => self.brackets(written, &items(written, old, new)),
            Some(old) => self.brackets(written, &fields(written, old, new)),
            None => {
                self.keep_comments(written.text, self.page.indent());
                self.page.lay_out(new);
            }
        }
    }

    fn added(&mut self, old: Option<&Value>, new: &Value) {
        match old.filter(|old| self.leaves_out_defaults && (old.opening, new.opening) == ("(", "("))
        {
            Some(old) => self.value(&Value::read("()").0, Some(old), new),
            None => self.page.lay_out(new),
        }
    }

    /// Writes the comments of text that is going away, each followed by room for what comes next.
    fn keep_comments(&mut self, text: &str, indent: usize) {
        for comment in comments(text) {
            self.page.push(comment);
            self.page.push(&if comment.starts_with("//") {
                line_break(indent)
            } else {
                " ".into()
            });
        }
    }

    fn brackets(&mut self, written: &Value, slots: &[Slot]) {
        let indent = self.page.indent();
        self.page.push(written.opening);
        let spacing = Spacing::of(written, slots, &self.page, indent);
        let last = slots.iter().rposition(|slot| !matches!(slot, Slot::Removed(_)));
        let mut is_first = true;
        for (index, slot) in slots.iter().enumerate() {
            match *slot {
                Slot::Removed(entry) => {
                    let parts = [
                        entry.lead,
                        entry.label,
                        entry.value.text,
                        entry.before_comma,
                        entry.remark,
                    ];
                    for comment in parts.into_iter().flat_map(comments) {
                        self.page.push(&spacing.line);
                        self.page.push(comment);
                        is_first = false;
                    }
                    continue;
                }
                Slot::Kept { written: entry, old, new } => {
                    let was_first = std::ptr::eq(entry, &written.entries[0]);
                    let comments = entry.lead.trim_start();
                    if was_first == is_first && !spacing.is_new {
                        self.page.push(entry.lead);
                    } else {
                        let length = entry.label.len() + entry.value.text.len();
                        self.page.push(spacing.before(is_first, length, &self.page));
                        self.page.push(comments);
                    }
                    self.page.push(entry.label);
                    match new {
                        Some(new) => self.value(&entry.value, old, new),
                        None => self.page.push(entry.value.text),
                    }
                    self.page.push(entry.before_comma);
                }
                Slot::Added { old, new } => {
                    let length = new.label.len() + on_one_line(&new.value).len();
                    self.page.push(spacing.before(is_first, length, &self.page));
                    self.page.push(new.label);
                    self.added(old, &new.value);
                }
            }
            if Some(index) != last || written.has_trailing_comma || spacing.is_new {
                self.page.push(",");
            }
            if let Slot::Kept { written, .. } = slot {
                self.page.push(written.remark);
            }
            is_first = false;
        }
        let is_blank = written.tail.trim().is_empty();
        match (is_blank && spacing.is_new, is_blank && is_first) {
            (true, _) => self.page.push(&line_break(indent)),
            (_, true) => {}
            _ => self.page.push(written.tail),
        }
        self.page.push(if written.is_list() { "]" } else { ")" });
    }
}

/// How the entries between a pair of brackets are set apart.
struct Spacing {
    /// A line break followed by the entries' indent.
    line: String,
    /// Whether each entry has a line of its own.
    is_broken: bool,
    /// Whether the author's list was on one line, and has now outgrown it.
    is_new: bool,
}

impl Spacing {
    fn of(written: &Value, slots: &[Slot], page: &Page, indent: usize) -> Self {
        let line_of = |entry: &Entry| {
            let spaces = entry.lead.rsplit_once('\n')?.1;
            Some(format!("\n{}", &spaces[..spaces.len() - spaces.trim_start().len()]))
        };
        let is_broken = written.entries.first().and_then(line_of).is_some();
        let length = slots.iter().map(|slot| match slot {
            Slot::Kept { written, .. } => written.value.text.len() + 2,
            Slot::Added { new, .. } => on_one_line(&new.value).len() + 2,
            Slot::Removed(_) => 0,
        });
        let has_grown = slots.iter().any(|slot| matches!(slot, Slot::Added { .. }));
        let is_new =
            written.is_list() && has_grown && !is_broken && !page.has_room_for(length.sum());
        let authors = written.entries.iter().find_map(line_of).filter(|_| !is_new);
        let column = if is_new { next_stop(indent) } else { page.column() };
        Self { line: authors.unwrap_or(line_break(column)), is_broken: is_broken || is_new, is_new }
    }

    fn before(&self, is_first: bool, length: usize, page: &Page) -> &str {
        match (self.is_broken, is_first) {
            (false, true) => "",
            (false, false) if page.has_room_for(length) => " ",
            _ => &self.line,
        }
    }
}

/// The author's fields in their order, with each new one after the field that the type has before it.
fn fields<'t>(written: &'t Value, old: &'t Value, new: &'t Value) -> Vec<Slot<'t>> {
    let value_in = |of: &'t Value, name: &str| of.field(name).map(|entry| &entry.value);
    let slot = |written: &'t Entry| {
        // A field that holds its default may be missing from either serialised value.
        match (value_in(old, written.name()), value_in(new, written.name())) {
            (Some(_), None) => Slot::Removed(written),
            (old, new) => Slot::Kept { written, old, new },
        }
    };
    let mut slots: Vec<_> =
        written.entries.iter().map(|entry| (entry.name(), slot(entry))).collect();
    let mut place = 0;
    for entry in &new.entries {
        let old = value_in(old, entry.name());
        if let Some(index) = slots.iter().position(|(name, _)| *name == entry.name()) {
            place = index + 1;
        } else if old.is_none_or(|old| old.text != entry.value.text) {
            slots.insert(place, (entry.name(), Slot::Added { old, new: entry }));
            place += 1;
        }
    }
    slots.into_iter().map(|(_, slot)| slot).collect()
}

/// Pairs each new item with the old one that it came from: an equal one, wherever it was, or else
/// the next that is left over.
fn items<'t>(written: &'t Value, old: &'t Value, new: &'t Value) -> Vec<Slot<'t>> {
    let (olds, news) = (&old.entries, &new.entries);
    let is_equal = |from: usize, to: usize| olds[from].value.text == news[to].value.text;
    let mut origins = vec![None; news.len()];
    let mut is_taken = vec![false; olds.len()];
    let passes: [&dyn Fn(usize, usize) -> bool; 3] =
        [&|from, to| from == to && is_equal(from, to), &is_equal, &|_, _| true];
    for is_pair in passes {
        for (to, origin) in origins.iter_mut().enumerate().filter(|(_, origin)| origin.is_none()) {
            *origin = (0..olds.len()).find(|&from| !is_taken[from] && is_pair(from, to));
            if let Some(from) = *origin {
                is_taken[from] = true;
            }
        }
    }
    let slot = |(origin, new): (&Option<usize>, &'t Entry)| match *origin {
        Some(from) => Slot::Kept {
            written: &written.entries[from],
            old: Some(&olds[from].value),
            new: Some(&new.value),
        },
        None => Slot::Added { old: None, new },
    };
    let mut slots: Vec<_> = origins.iter().zip(news).map(slot).collect();
    for from in (0..olds.len()).filter(|&from| !is_taken[from]) {
        slots.insert(from.min(slots.len()), Slot::Removed(&written.entries[from]));
    }
    slots
}
