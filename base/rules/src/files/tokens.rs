//! RON text cut into its words, strings, marks and comments.

use std::ops::Range;

pub(super) fn is_comment(token: &str) -> bool {
    token.starts_with("//") || token.starts_with("/*")
}

pub(super) fn comments(text: &str) -> impl Iterator<Item = &str> {
    spans(text).map(|span| &text[span]).filter(|token| is_comment(token))
}

/// Words, strings, single marks and comments.
pub(super) fn spans(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let rest = text[end..].trim_start();
        let start = text.len() - rest.len();
        end = start + token_length(rest)?;
        Some(start..end)
    })
}

pub(super) fn token_length(rest: &str) -> Option<usize> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let first = rest.chars().next()?;
    let through =
        |closer: &str, from: usize| rest[from..].find(closer).map(|at| from + at + closer.len());
    let raw_hashes =
        rest.strip_prefix('r').map(|after| after.len() - after.trim_start_matches('#').len());
    let length = if rest.starts_with("//") {
        rest.find('\n')
    } else if rest.starts_with("/*") {
        comment_length(rest)
    } else if let Some(hashes) = raw_hashes.filter(|hashes| rest[1 + hashes..].starts_with('"')) {
        through(&format!("\"{}", "#".repeat(hashes)), hashes + 2)
    } else if first == '"' {
        let mut escaped = true;
        let closing = rest.find(|c| {
            let closes = c == '"' && !escaped;
            escaped = c == '\\' && !escaped;
            closes
        });
        closing.map(|at| at + 1)
    } else if is_word(first) {
        rest.find(|c| !is_word(c))
    } else {
        Some(first.len_utf8())
    };
    Some(length.unwrap_or(rest.len()))
}

/// The length of the block comment that starts `rest`. Block comments can be nested.
fn comment_length(rest: &str) -> Option<usize> {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 {
        (depth, at) = match rest.as_bytes().get(at..at + 2)? {
            b"/*" => (depth + 1, at + 2),
            b"*/" => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    Some(at)
}
