//! A RON file's text, parsed with errors that quote it.

use super::slips::{Slip, Token, backslash, diagnose, escapes};
use super::tokens::{comments, is_comment, spans};
use super::{decode_text, mended};
use crate::printable;
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;
use std::fmt::Display;
use std::ops::Range;
use std::path::Path;

/// The largest behaviour, weapon or settings file.
pub const MAX_FILE_BYTES: usize = 1 << 20;
/// The deepest nesting of brackets. A state inside another takes two levels.
pub const MAX_NESTING: usize = 160;

/// What is wrong with a file, as several lines of text that name it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FileError(pub String);

/// The text of a RON file together with its name, so that errors can quote it.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    text: String,
    included: Vec<Included>,
}

/// The most files that one file may include, directly or through others.
pub(super) const MAX_INCLUDED_FILES: usize = 64;
/// This starts a comment that holds an included file.
pub(super) const MARK: &str = "//@included ";

/// A file's path from the outermost file's folder, with its text or the reason why it was not read.
pub(super) type Packed = (String, Result<String, String>);

/// A file that was read together with the one that includes it.
#[derive(Clone, Debug)]
pub struct Included {
    /// Its path from the folder of the outermost file, with `/` between the parts.
    pub path: String,
    /// Its text, or the reason why it could not be read.
    pub source: Result<Source, String>,
    /// Add this to a span of its text to get a span for the outermost file's
    /// [`Source::error_at`] and [`Source::slice`].
    pub offset: usize,
}

/// The files that are appended to `text`, which is that of the file `name`.
fn unpack(name: &str, text: &str) -> Vec<Included> {
    let lines = text.lines().filter_map(|line| line.strip_prefix(MARK));
    let packed = lines.filter_map(|line| ron::from_str::<Packed>(line).ok());
    let mut end = text.len();
    let included = |(path, text): Packed| {
        let offset = end + 1;
        end = offset + text.as_ref().map_or(0, String::len);
        let name = Path::new(name).with_file_name(&path).display().to_string();
        Included { source: text.map(|text| Source::plain(&name, text)), path, offset }
    };
    packed.take(MAX_INCLUDED_FILES + 1).map(included).collect()
}

impl Source {
    /// Decodes a file and [mends](mended) its text. `name` is what errors call the file. Fails if
    /// the file is empty, too large or not text.
    pub fn new(name: &str, bytes: &[u8]) -> Result<Self, FileError> {
        let name = printable(name);
        if bytes.len() > MAX_FILE_BYTES {
            let size = bytes.len();
            return Err(FileError(format!(
                "{name}: it has {size} bytes, and the most is {MAX_FILE_BYTES}"
            )));
        }
        match decode_text(bytes) {
            Ok(text) if text.trim().is_empty() => {
                Err(FileError(format!("{name}: the file is empty")))
            }
            Ok(text) => {
                let text = mended(&text);
                Ok(Self { included: unpack(&name, &text), name, text })
            }
            Err(cause) => Err(FileError(format!("{name}: {cause}"))),
        }
    }

    /// For a text that has been decoded and mended, and includes nothing.
    pub(super) fn plain(name: &str, text: String) -> Self {
        Self { name: printable(name), text, included: Vec::new() }
    }

    /// The files that [`Self::with_included`] has added.
    pub fn included(&self) -> &[Included] {
        &self.included
    }

    /// The decoded and mended text. Every span refers to this text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Parses the file, refusing one whose `version` field is above `newest_version`.
    pub fn parse<T: DeserializeOwned>(&self, newest_version: u32) -> Result<T, FileError> {
        self.parse_knowing(newest_version, |_| None)
    }

    /// Like [`Self::parse`], for a format that has typical mistakes of its own. If parsing fails,
    /// `slip_at` is called for each token near the fault, and may explain it.
    pub fn parse_knowing<T: DeserializeOwned>(
        &self,
        newest_version: u32,
        slip_at: impl Fn(Token) -> Option<Slip>,
    ) -> Result<T, FileError> {
        let parsed = self.parse_or_slip(newest_version, slip_at);
        parsed.map_err(|(span, cause)| self.error_at(Some(span), cause))
    }

    pub(super) fn parse_or_slip<T: DeserializeOwned>(
        &self,
        newest_version: u32,
        slip_at: impl Fn(Token) -> Option<Slip>,
    ) -> Result<T, Slip> {
        self.check_outline(newest_version)?;
        // Nesting has been bounded above, in terms that an author can count.
        let options = ron::Options::default().without_recursion_limit();
        let options = options.with_default_extension(Extensions::IMPLICIT_SOME);
        options.from_str(&self.text).map_err(|error| {
            let span = self.offset(error.span.start)..self.offset(error.span.end);
            let is_kept = |span: &Range<usize>| {
                let token = &self.text[span.clone()];
                !is_comment(token) || (token.starts_with("/*") && !token.ends_with("*/"))
            };
            let tokens: Vec<_> = spans(&self.text).filter(is_kept).collect();
            diagnose(&self.text, &tokens, &error.code, span.end, slip_at)
                .unwrap_or_else(|| (span, explain(&error.code)))
        })
    }

    /// Refuses a backslash that RON takes for an escape, as in `"bots\tank.ron"`, in the values of
    /// `fields`. These are paths and passwords, in which no tab or line break is ever meant.
    pub fn check_backslashes(&self, fields: &[&str]) -> Result<(), FileError> {
        let (mut field, mut before) = ("", "");
        for span in self.tokens() {
            let token = &self.text[span.clone()];
            if token == ":" {
                field = before;
            }
            let mut escapes = escapes(token).filter(|_| fields.contains(&field));
            if let Some((at, escaped)) = escapes.find(|(_, c)| "tnr0x".contains(*c)) {
                let (span, cause) = backslash(span.start + at, escaped);
                return Err(self.error_at(Some(span), cause));
            }
            before = token;
        }
        Ok(())
    }

    /// Checks the nesting and the version. This comes before parsing, because the unknown words of
    /// a newer file are not its author's mistake.
    fn check_outline(&self, newest_version: u32) -> Result<(), Slip> {
        let mut depth = 0_usize;
        let mut recent = ["", ""];
        for span in self.tokens() {
            let token = &self.text[span.clone()];
            match token {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth = depth.saturating_sub(1),
                _ => {}
            }
            if depth > MAX_NESTING {
                return Err((span, format!("brackets are nested more than {MAX_NESTING} deep")));
            }
            if depth == 1
                && recent == ["version", ":"]
                && token.parse().is_ok_and(|v: u64| v > newest_version.into())
            {
                let cause = format!(
                    "this file has version {token}, from a newer Ringer; this one reads up to version {newest_version}"
                );
                return Err((span, cause));
            }
            recent = [recent[1], token];
        }
        Ok(())
    }

    /// The span of the first place where the field `name` is written.
    pub fn find_field(&self, name: &str) -> Option<Range<usize>> {
        self.tokens().find(|span| &self.text[span.clone()] == name)
    }

    /// An error that quotes the line at `span`, or only names the file if there is none.
    pub fn error_at(&self, span: Option<Range<usize>>, cause: impl Display) -> FileError {
        let cause = printable(&cause.to_string());
        let Some(span) = span else { return FileError(format!("{}: {cause}", self.name)) };
        let (file, span) = self.locate(span);
        let before = &file.text[..span.start];
        let line = before.matches('\n').count() + 1;
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        let snippet = Snippet::source(&file.text).annotation(AnnotationKind::Primary.span(span));
        let report = [annotate_snippets::Group::with_level(Level::ERROR).element(snippet)];
        FileError(format!(
            "{}:{line}:{column}: {cause}\n{}",
            file.name,
            Renderer::plain().render(&report)
        ))
    }

    fn offset(&self, position: ron::error::Position) -> usize {
        let lines = self.text.split_inclusive('\n').take(position.line.saturating_sub(1));
        let start: usize = lines.map(str::len).sum();
        let column = self.text[start..].char_indices().nth(position.col.saturating_sub(1));
        column.map_or(self.text.len(), |(offset, _)| start + offset)
    }

    /// The spans of the file's words, strings and punctuation marks, without its comments. The
    /// parser keeps no positions, so use these to find the line that an error is about.
    pub fn tokens(&self) -> impl Iterator<Item = Range<usize>> {
        spans(&self.text).filter(|span| !is_comment(&self.text[span.clone()]))
    }

    /// The file's comments, in order.
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        comments(&self.text)
    }

    pub(super) fn with_text(&self, text: &str) -> Result<Self, FileError> {
        Self::new(&self.name, text.as_bytes())
    }
}

/// The parser's own message, except for an unknown name: there it would list every known one.
fn explain(error: &ron::Error) -> String {
    /// Up to this many names are still easy to read through.
    const MAX_LISTED: usize = 12;
    let (known, found, what) = match error {
        ron::Error::NoSuchEnumVariant { expected, found, outer } => {
            (expected, found, outer.as_deref().unwrap_or("word").to_lowercase())
        }
        ron::Error::NoSuchStructField { expected, found, .. } => {
            (expected, found, "field".to_owned())
        }
        _ => return error.to_string(),
    };
    let mut hint = did_you_mean(found, known.iter().copied());
    if hint.is_empty() && (1..=MAX_LISTED).contains(&known.len()) {
        hint = format!("; the choices here are `{}`", known.join("`, `"));
    }
    format!("there is no {what} named `{found}`{hint}")
}

/// Returns "; did you mean `x`?" with the known word that is nearest to `typed`, or an empty string
/// if none is near.
pub fn did_you_mean<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let typed = typed.to_lowercase();
    let scored =
        known.into_iter().map(|word| (strsim::jaro_winkler(&typed, &word.to_lowercase()), word));
    let nearest = scored.filter(|(score, _)| *score > 0.8).max_by(|a, b| a.0.total_cmp(&b.0));
    nearest.map(|(_, word)| format!("; did you mean `{word}`?")).unwrap_or_default()
}
