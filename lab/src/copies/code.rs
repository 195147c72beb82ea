//! The parts of a program: every run of a few tokens, without comments, layout or chosen names.

use super::{Parts, hash};
use ringer_rules::files::{MAX_FILE_BYTES, decode_text};
use std::path::Path;

/// How many tokens in a row make one part.
const RUN: usize = 12;
/// The endings of source files in which `#` starts a comment, and of those in which `//` does.
const WITH_HASH: [&str; 6] = ["py", "rb", "sh", "pl", "jl", "r"];
const WITH_SLASHES: [&str; 13] =
    ["cs", "js", "mjs", "ts", "java", "kt", "c", "h", "cc", "cpp", "hpp", "rs", "go"];
/// The words that give code its shape in those languages.
const KEYWORDS: &str = "and as assert await break case catch class continue def do elif else \
    except false finally fn for foreach from func function if import in is lambda match new none \
    not null or pass raise return switch throw true try while with yield";

fn ends_in(file: &Path, endings: &[&str]) -> bool {
    file.extension().is_some_and(|own| endings.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// Whether a file is named like source code.
pub(crate) fn is_code(file: &Path) -> bool {
    ends_in(file, &WITH_HASH) || ends_in(file, &WITH_SLASHES)
}

pub(super) fn parts_of(file: &Path, bytes: &[u8]) -> Parts {
    let text = decode_text(&bytes[..bytes.len().min(MAX_FILE_BYTES)]).unwrap_or_default();
    shapes(&tokens(&text, ends_in(file, &WITH_HASH))).windows(RUN).map(hash).collect()
}

/// Splits code into words and single marks. Comments and quoted texts are left out, since a copier
/// can rewrite them freely.
fn tokens(mut rest: &str, has_hash_comments: bool) -> Vec<&str> {
    let mut tokens = Vec::new();
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    while let Some(first) = rest.chars().next() {
        let until = |from: usize, end: &str| {
            rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len())
        };
        let length = match first {
            '#' if has_hash_comments => until(1, "\n"),
            '/' if !has_hash_comments && rest.starts_with("//") => until(2, "\n"),
            '/' if !has_hash_comments && rest.starts_with("/*") => until(2, "*/"),
            _ if rest.starts_with("\"\"\"") || rest.starts_with("'''") => until(3, &rest[..3]),
            '"' | '\'' => quoted_length(rest, first),
            _ if first.is_whitespace() => first.len_utf8(),
            _ => {
                let word = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len());
                tokens.push(&rest[..word.max(first.len_utf8())]);
                word.max(first.len_utf8())
            }
        };
        rest = &rest[length..];
    }
    tokens
}

/// The length of the quoted text at the start of `rest`. One that is not closed ends with its line.
fn quoted_length(rest: &str, quote: char) -> usize {
    let mut is_escaped = false;
    let end = rest.char_indices().skip(1).find(|&(_, c)| {
        let closes = !is_escaped && (c == quote || c == '\n');
        is_escaped = !is_escaped && c == '\\';
        closes
    });
    end.map_or(rest.len(), |(at, _)| at + 1)
}

/// Replaces each number and each name that the author could choose by a placeholder.
fn shapes<'a>(tokens: &[&'a str]) -> Vec<&'a str> {
    let shape = |(at, &token): (usize, &&'a str)| {
        // A member of another object than the author's own belongs to a library, so it stays.
        let is_member =
            matches!(tokens[..at], [.., owner, "."] if owner != "self" && owner != "this");
        let is_keyword = KEYWORDS.split_whitespace().any(|it| it.eq_ignore_ascii_case(token));
        match token.chars().next() {
            Some(first) if first.is_numeric() => "0",
            Some(first) if (first.is_alphabetic() || first == '_') && !is_member && !is_keyword => {
                "name"
            }
            _ => token,
        }
    };
    tokens.iter().enumerate().map(shape).collect()
}
