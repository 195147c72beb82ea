//! RON text as a tree that accounts for every byte, comments and spacing included.

use super::tokens::{is_comment, spans};
use std::iter::Peekable;
use std::ops::Range;

/// A number, string or word, with what it holds in brackets.
#[derive(Debug, Default)]
pub(super) struct Value<'a> {
    pub text: &'a str,
    /// The text up to and including the opening bracket. It is empty if there is no bracket.
    pub opening: &'a str,
    pub entries: Vec<Entry<'a>>,
    /// The spacing and comments before its closing bracket.
    pub tail: &'a str,
    pub has_trailing_comma: bool,
}

/// A field or a list item. Its parts are in the order of the text.
#[derive(Debug)]
pub(super) struct Entry<'a> {
    /// The spacing and comments before it.
    pub lead: &'a str,
    /// A field's name and colon, with whatever else comes before the value.
    pub label: &'a str,
    pub value: Value<'a>,
    pub before_comma: &'a str,
    /// A comment after it on the same line.
    pub remark: &'a str,
}

impl<'a> Entry<'a> {
    pub fn name(&self) -> &'a str {
        spans(self.label).next().map_or("", |span| &self.label[span])
    }
}

impl<'a> Value<'a> {
    /// Reads the single value in `text`, which must be valid RON, and returns it with its span.
    pub fn read(text: &'a str) -> (Self, Range<usize>) {
        let is_mark = |span: &Range<usize>| !is_comment(&text[span.clone()]);
        let mut reader = Reader { text, marks: spans(text).filter(is_mark).peekable(), end: 0 };
        // Attributes such as `#![enable(implicit_some)]` are skipped.
        while reader.peek() == "#" {
            while !matches!(reader.take(), "]" | "") {}
        }
        let start = reader.start();
        (reader.value(), start..reader.end)
    }

    pub fn is_list(&self) -> bool {
        self.opening.ends_with('[')
    }

    pub fn field(&self, name: &str) -> Option<&Entry<'a>> {
        self.entries.iter().find(|entry| entry.name() == name)
    }
}

struct Reader<'a, I: Iterator> {
    text: &'a str,
    marks: Peekable<I>,
    /// How far the text has been read.
    end: usize,
}

impl<'a, I: Iterator<Item = Range<usize>>> Reader<'a, I> {
    fn peek(&mut self) -> &'a str {
        self.marks.peek().map_or("", |span| &self.text[span.clone()])
    }

    fn start(&mut self) -> usize {
        self.marks.peek().map_or(self.text.len(), |span| span.start)
    }

    fn take(&mut self) -> &'a str {
        let mark = self.peek();
        self.end = self.marks.next().map_or(self.end, |span| span.end);
        mark
    }

    /// What lies between the text read so far and the next mark.
    fn gap(&mut self) -> &'a str {
        &self.text[self.end..self.start()]
    }

    fn value(&mut self) -> Value<'a> {
        let start = self.start();
        self.end = start;
        while !matches!(self.peek(), "(" | "[" | ")" | "]" | "," | ":" | "") {
            self.take();
        }
        let mut value = Value::default();
        if matches!(self.peek(), "(" | "[") {
            self.take();
            value.opening = &self.text[start..self.end];
            while !matches!(self.peek(), ")" | "]" | "") {
                let (entry, has_comma) = self.entry();
                value.entries.push(entry);
                value.has_trailing_comma = has_comma;
            }
            value.tail = self.gap();
            self.take();
        }
        Value { text: &self.text[start..self.end], ..value }
    }

    fn entry(&mut self) -> (Entry<'a>, bool) {
        let (lead, start) = (self.gap(), self.start());
        let (mut label, mut value) = ("", self.value());
        while self.peek() == ":" {
            self.take();
            label = &self.text[start..self.start()];
            value = self.value();
        }
        let has_comma = self.peek() == ",";
        let before_comma = if has_comma { self.gap() } else { "" };
        if has_comma {
            self.take();
        }
        let gap = self.gap();
        let on_this_line = spans(gap).take_while(|span| !gap[..span.start].contains('\n'));
        let end = on_this_line.last().map_or(0, |span| span.end);
        // A block comment with more after it on its line is about what follows.
        let remark = if gap[end..].contains('\n') { &gap[..end] } else { "" };
        self.end += remark.len();
        (Entry { lead, label, value, before_comma, remark }, has_comma)
    }
}
