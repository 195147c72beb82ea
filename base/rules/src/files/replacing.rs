//! Parses a file as if parts of it said something else, with errors that quote what it does say.

use super::{FileError, Slip, Source, Token};
use serde::de::DeserializeOwned;
use std::ops::Range;

/// A span of a file, and the text to read in its place. A list of them is in the file's order.
pub type Replacement = (Range<usize>, String);

impl Source {
    /// This file with the `replacements` made.
    pub fn replaced(&self, replacements: &[Replacement]) -> Result<Self, FileError> {
        self.with_text(&self.replaced_text(replacements))
    }

    /// Does what [`Self::parse_knowing`] would do after the `replacements`.
    pub fn parse_replacing<T: DeserializeOwned>(
        &self,
        replacements: &[Replacement],
        newest_version: u32,
        slip_at: impl Fn(Token) -> Option<Slip>,
    ) -> Result<T, FileError> {
        let replaced = Self::plain("", self.replaced_text(replacements));
        replaced.parse_or_slip(newest_version, slip_at).map_err(|(span, cause)| {
            let start = as_written(span.start, replacements).start;
            let end = as_written(span.end, replacements).end;
            self.error_at(Some(start..end), cause)
        })
    }

    fn replaced_text(&self, replacements: &[Replacement]) -> String {
        let (mut text, mut copied) = (String::new(), 0);
        for (span, new) in replacements {
            text.extend([&self.text()[copied..span.start], new]);
            copied = span.end;
        }
        text + &self.text()[copied..]
    }
}

/// Where an offset in the replaced text is in the file. Inside a replacement, that is its whole span.
fn as_written(offset: usize, replacements: &[Replacement]) -> Range<usize> {
    let (mut written_end, mut replaced_end) = (0, 0);
    for (span, new) in replacements {
        let start = replaced_end + span.start - written_end;
        if offset <= start {
            break;
        } else if offset < start + new.len() {
            return span.clone();
        }
        (written_end, replaced_end) = (span.end, start + new.len());
    }
    let at = written_end + offset - replaced_end;
    at..at
}
