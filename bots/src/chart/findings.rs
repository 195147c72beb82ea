//! Errors and warnings about a file, and the outline of its text that places them.

use ringer_rules::files::{FileError, MAX_NESTING, Source, did_you_mean};
use std::fmt::Display;
use std::iter::Peekable;
use std::ops::Range;

/// Of errors, and of warnings, no more than this many are shown.
const MAX_SHOWN: usize = 25;
/// Comparing two names takes quadratic time.
const MAX_SUGGESTED_BYTES: usize = 100;

/// Where a value stands in the text, with the values inside it. The parser keeps no positions.
#[derive(Debug, Default)]
pub(super) struct Outline<'a> {
    label: &'a str,
    span: Range<usize>,
    parts: Vec<Outline<'a>>,
}

impl<'a> Outline<'a> {
    /// It is whole only if the file parses, and stops where brackets are nested too deep for that.
    pub fn of(source: &'a Source) -> Self {
        let mut depth = 0_usize;
        let tokens = source.tokens().take_while(|span| {
            match &source.text()[span.clone()] {
                "(" | "[" => depth += 1,
                ")" | "]" => depth = depth.saturating_sub(1),
                _ => {}
            }
            depth <= MAX_NESTING
        });
        let values = Self::read_list(source.text(), &mut tokens.peekable());
        values.into_iter().next().unwrap_or_default()
    }

    fn read_list(
        text: &'a str,
        tokens: &mut Peekable<impl Iterator<Item = Range<usize>>>,
    ) -> Vec<Self> {
        let mut values = Vec::new();
        let mut value = Self::default();
        while let Some(span) = tokens.next() {
            match &text[span.clone()] {
                ")" | "]" => break,
                "," => values.push(std::mem::take(&mut value)),
                ":" => value = Self { label: &text[value.span], ..Self::default() },
                "(" | "[" => {
                    value.parts = Self::read_list(text, tokens);
                    if value.span.is_empty() {
                        value.span = span;
                    }
                }
                _ if value.span.is_empty() => value.span = span,
                _ => value.span.end = span.end,
            }
        }
        values.extend((!value.span.is_empty()).then_some(value));
        values
    }

    /// The value of a field, or this one if the field was left out.
    pub fn field(&self, name: &str) -> &Self {
        self.parts.iter().find(|part| part.label == name).unwrap_or(self)
    }

    /// The places of the list in the field `name`. It never ends, so it can be zipped with any list.
    pub fn items(&self, name: &str) -> impl Iterator<Item = &Self> + use<'_, 'a> {
        let list = self.field(name);
        list.parts.iter().chain(std::iter::repeat(list))
    }

    /// Visits this value and every one inside it.
    pub fn for_each(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        self.parts.iter().for_each(|part| part.for_each(visit));
    }

    /// Visits every value at any depth that is given for a field `name`.
    pub fn for_each_field(&self, name: &str, visit: &mut impl FnMut(&Self)) {
        if self.label == name {
            visit(self);
        }
        self.parts.iter().for_each(|part| part.for_each_field(name, visit));
    }

    pub fn text<'s>(&self, source: &'s Source) -> &'s str {
        source.slice(self.span.clone())
    }

    /// The outline of an included file, with spans that the outermost file's source understands.
    pub fn of_included(source: &'a Source, offset: usize) -> Self {
        let mut outline = Self::of(source);
        outline.shift(offset);
        outline
    }

    /// The outlines of a file and of each file that it includes.
    pub fn of_each_file(source: &'a Source) -> impl Iterator<Item = Self> {
        let included = source.included().iter();
        let included =
            included.filter_map(|it| Some(Self::of_included(it.source.as_ref().ok()?, it.offset)));
        std::iter::once(Self::of(source)).chain(included)
    }

    fn shift(&mut self, offset: usize) {
        self.span = self.span.start + offset..self.span.end + offset;
        self.parts.iter_mut().for_each(|part| part.shift(offset));
    }

    /// The items of the list in the field `name`, which is added if it was left out.
    pub fn items_mut(&mut self, name: &'a str) -> &mut Vec<Self> {
        let at = self.parts.iter().position(|part| part.label == name).unwrap_or_else(|| {
            self.parts.push(Self { label: name, span: self.span.clone(), parts: Vec::new() });
            self.parts.len() - 1
        });
        &mut self.parts[at].parts
    }

    /// Moves the field `name` here from `other`, in place of any that this one has.
    pub fn take_field(&mut self, name: &str, other: &mut Self) {
        self.parts.retain(|part| part.label != name);
        self.parts.extend(other.parts.extract_if(.., |part| part.label == name));
    }

    /// How many values there are at any depth.
    pub fn count(&self) -> usize {
        1 + self.parts.iter().map(Self::count).sum::<usize>()
    }
}

pub(super) struct Findings<'a> {
    source: &'a Source,
    errors: Vec<(Range<usize>, String)>,
    warnings: Vec<(Range<usize>, String)>,
    /// Whether to make the slow checks that can only give warnings.
    pub wants_warnings: bool,
}

impl<'a> Findings<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, errors: Vec::new(), warnings: Vec::new(), wants_warnings: true }
    }

    pub fn of_errors(source: &'a Source) -> Self {
        Self { wants_warnings: false, ..Self::new(source) }
    }

    pub fn error(&mut self, at: &Outline, cause: impl Display) {
        self.errors.push((at.span.clone(), cause.to_string()));
    }

    pub fn warn(&mut self, at: &Outline, cause: impl Display) {
        self.warnings.push((at.span.clone(), format!("warning: {cause}")));
    }

    /// A "did you mean". It costs a pass over every name, so a flood of findings gets none.
    pub fn suggest<'k>(&self, typed: &str, known: impl Iterator<Item = &'k str>) -> String {
        let is_short = |word: &str| word.len() <= MAX_SUGGESTED_BYTES;
        if self.errors.len() + self.warnings.len() < 2 * MAX_SHOWN && is_short(typed) {
            did_you_mean(typed, known.filter(|word| is_short(word)))
        } else {
            String::new()
        }
    }

    pub fn refuse_on_error(&mut self) -> Result<(), FileError> {
        if self.errors.is_empty() {
            return Ok(());
        }
        Err(FileError(quote(self.source, std::mem::take(&mut self.errors)).join("\n\n")))
    }

    pub fn into_warnings(self) -> Vec<String> {
        quote(self.source, self.warnings)
    }
}

fn quote(source: &Source, mut findings: Vec<(Range<usize>, String)>) -> Vec<String> {
    // A file that is included twice has its findings twice.
    let mut seen = std::collections::BTreeSet::new();
    findings.retain(|(span, cause)| seen.insert((span.start, cause.clone())));
    let hidden = findings.len().saturating_sub(MAX_SHOWN);
    findings.truncate(MAX_SHOWN);
    findings.sort_by_key(|(span, _)| span.start);
    let shown = findings.into_iter().map(|(span, cause)| source.error_at(Some(span), cause).0);
    shown
        .chain((hidden > 0).then(|| source.error_at(None, format!("and {hidden} more")).0))
        .collect()
}
