//! Puts right what word processors, web pages and other languages' habits do to a file, wherever
//! only one thing can be meant. Strings and comments stay as they are, and every line keeps its number.

use super::names::is_invisible;
use super::tokens::token_length;
use unicode_normalization::UnicodeNormalization;

const DOUBLE_QUOTES: &[char] = &['"', '“', '”', '„', '‟', '«', '»', '″', '＂'];
const SINGLE_QUOTES: &[char] = &['\'', '‘', '’', '‚'];

/// Returns `text` with plain spaces, punctuation and quotes, and with `#` comments and Markdown's
/// fences turned into `//` comments. Valid RON or JSON means the same afterwards.
pub fn mended(text: &str) -> String {
    let (mut done, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(first) = rest.chars().next() {
        let taken = if starts_comment(&done, rest) {
            let line = rest.split('\n').next().unwrap_or_default();
            done += "//";
            done += line.strip_prefix('#').unwrap_or(line);
            line.len()
        } else if let Some((inside, length)) = oddly_quoted(rest, first) {
            done.extend(["\"", inside, "\""]);
            length
        } else if is_invisible(first) || matches!(first, '\u{200c}' | '\u{200d}') {
            first.len_utf8()
        } else if let Some(plain) = plain_mark(first) {
            done.push(plain);
            first.len_utf8()
        } else {
            let length = token_length(rest).unwrap_or(rest.len());
            done += &rest[..length];
            length
        };
        rest = &rest[taken..];
    }
    done
}

/// Whether `rest` starts a comment in another style than RON's. A `#` does not if it is part of
/// `#![enable(...)]` or `r#name`, or if it stands where a value is due and so may be a colour.
fn starts_comment(before: &str, rest: &str) -> bool {
    let is_hash = rest.strip_prefix('#').is_some_and(|after| {
        !after.trim_start().starts_with('!')
            && !before.ends_with(char::is_alphanumeric)
            && !before.trim_end_matches([' ', '\t']).ends_with(':')
    });
    is_hash || rest.starts_with("```") || rest.starts_with("~~~")
}

/// If `rest` starts with text in curly, angled or single quotes on one line, returns that text and
/// its length with the quotes.
fn oddly_quoted(rest: &str, first: char) -> Option<(&str, usize)> {
    let mut families = [DOUBLE_QUOTES, SINGLE_QUOTES].into_iter();
    let family = families.find(|family| first != '"' && family.contains(&first))?;
    let after = &rest[first.len_utf8()..];
    let ends = |&(_, c): &(usize, char)| family.contains(&c) || matches!(c, '"' | '\n');
    let (end, last) = after.char_indices().find(ends)?;
    family.contains(&last).then(|| (&after[..end], first.len_utf8() + end + last.len_utf8()))
}

/// The plain form of a space, of a dash, or of a full-width mark from an East Asian keyboard.
fn plain_mark(c: char) -> Option<char> {
    match c {
        '−' | '–' => Some('-'),
        '（' | '）' | '［' | '］' | '｛' | '｝' | '，' | '：' | '．' | '－' => {
            c.nfkc().next()
        }
        _ if c.is_whitespace() => Some(if c.is_ascii() { c } else { ' ' }),
        _ => None,
    }
}
