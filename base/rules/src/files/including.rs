//! Files that another file includes.
//!
//! Their texts are appended to the including file's text, as one comment line each. Whatever stores,
//! hashes or sends that text then has them too, and needs no folder to read them from.

use super::source::{Included, MARK, MAX_INCLUDED_FILES, Packed};
use super::{FileError, MAX_FILE_BYTES, Source};
use std::ops::Range;

/// The path from the outermost file's folder to the file that `includer` calls `written`. The
/// outermost file itself is the `includer` with an empty path.
pub fn included_path(includer: &str, written: &str) -> Result<String, String> {
    let written = written.replace('\\', "/");
    let leaves = || "it is outside the bot's folder".to_owned();
    if written.starts_with(['/', '~']) || written.contains(':') {
        return Err(leaves());
    }
    let mut parts: Vec<&str> = includer.split('/').collect();
    parts.pop();
    for part in written.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop().ok_or_else(leaves)?),
            _ => parts.push(part),
        }
    }
    // An included text goes into errors and replays, so no other kind of file may be named.
    match written.to_lowercase().ends_with(".ron") {
        true => Ok(parts.join("/")),
        false => Err("its name does not end in `.ron`".to_owned()),
    }
}

impl Source {
    /// This file together with every file that an `include` field names, at any depth.
    ///
    /// `read` is given each path from this file's folder, which never leads out of it. A file that
    /// cannot be read is no error here, since the parser can point at the line that names it.
    pub fn with_included(
        self,
        mut read: impl FnMut(&str) -> Result<Vec<u8>, String>,
    ) -> Result<Self, FileError> {
        let mut paths = Vec::new();
        if self.included().is_empty() {
            self.note_includes("", &mut paths);
        }
        if paths.is_empty() {
            return Ok(self);
        }
        let mut text = format!("{}\n", self.text());
        for index in 0..=MAX_INCLUDED_FILES {
            let Some(path) = paths.get(index).cloned() else { break };
            let source = match index {
                MAX_INCLUDED_FILES => Err(format!("a bot may include {index} files at most")),
                _ => read(&path).and_then(|bytes| {
                    Self::new("", &bytes).map_err(|it| it.0.trim_start_matches(": ").to_owned())
                }),
            };
            if let Ok(source) = &source {
                source.note_includes(&path, &mut paths);
            }
            let packed: Packed = (path, source.map(|source| source.text().to_owned()));
            text += &format!("{MARK}{}\n", ron::to_string(&packed).unwrap_or_default());
            if text.len() > MAX_FILE_BYTES {
                let cause = format!(
                    "with the files that it includes, it has more than {MAX_FILE_BYTES} bytes"
                );
                return Err(self.error_at(None, cause));
            }
        }
        self.with_text(&text)
    }

    /// Adds the paths that this file includes, if they are new. Its own path is `own`.
    fn note_includes(&self, own: &str, paths: &mut Vec<String>) {
        let mut before = ["", ""];
        for token in self.tokens().map(|span| &self.text()[span]) {
            if before == ["include", ":"]
                && paths.len() <= MAX_INCLUDED_FILES
                && let Ok(written) = ron::from_str::<String>(token)
                && let Ok(path) = included_path(own, &written)
                && !paths.contains(&path)
            {
                paths.push(path);
            }
            before = [before[1], token];
        }
    }

    /// The text at `span`, which may be in an [`Included`] file.
    pub fn slice(&self, span: Range<usize>) -> &str {
        let (file, span) = self.locate(span);
        &file.text()[span]
    }

    /// The file that `span` is in, and its span there.
    pub(super) fn locate(&self, span: Range<usize>) -> (&Self, Range<usize>) {
        match self.included().iter().rfind(|file| file.offset <= span.start) {
            Some(Included { source: Ok(source), offset, .. }) => {
                (source, span.start - offset..span.end - offset)
            }
            _ => (self, span),
        }
    }
}
