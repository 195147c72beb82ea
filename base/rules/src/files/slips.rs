//! Works out the typing mistake (the *slip*) behind a parser's error. The parser only says what it
//! expected where it stopped, which is seldom what the author did wrong.

use super::brackets::unpaired;
use ron::Error;
use std::ops::Range;

/// A place in the text, and what is wrong there.
pub type Slip = (Range<usize>, String);

/// A slip is looked for within this many tokens of the place where the parser stopped.
const REACH: usize = 3;

/// One token of a file that did not parse, with a view of those around it.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    text: &'a str,
    all: &'a [Range<usize>],
    index: usize,
}

impl<'a> Token<'a> {
    fn span_at(self, offset: isize) -> Option<Range<usize>> {
        self.all.get(self.index.checked_add_signed(offset)?).cloned()
    }

    /// The text of the token that is `offset` places after this one. It is empty beyond either end
    /// of the file.
    pub fn at(self, offset: isize) -> &'a str {
        self.span_at(offset).map_or("", |span| &self.text[span])
    }

    /// Whether nothing stands between the token at `offset` and the next.
    fn touches_next(self, offset: isize) -> bool {
        self.span_at(offset).zip(self.span_at(offset + 1)).is_some_and(|(a, b)| a.end == b.start)
    }

    /// Reports `cause` at the token that is `offset` places after this one.
    pub fn blame(self, offset: isize, cause: impl Into<String>) -> Option<Slip> {
        Some((self.span_at(offset)?, cause.into()))
    }
}

/// Finds the slip that explains `error`. `stop` is where the parser gave up, and `special`
/// recognises the slips of one format.
pub(super) fn diagnose(
    text: &str,
    all: &[Range<usize>],
    error: &Error,
    stop: usize,
    special: impl Fn(Token) -> Option<Slip>,
) -> Option<Slip> {
    let token = |index| Token { text, all, index };
    let here = all.partition_point(|span| span.end <= stop);
    let near = (here.saturating_sub(REACH)..all.len().min(here + REACH + 1)).map(token);
    let special_near =
        || near.clone().find_map(&special).filter(|_| *error != Error::ExpectedString);
    // The parser's own message about an unknown word is clear enough, unless the format has a
    // better one for the operator beside it.
    let is_unknown_word = matches!(error, Error::NoSuchEnumVariant { .. });
    let foreign =
        |it| stray(it).and_then(|slip| special(it).or((!is_unknown_word).then_some(slip)));
    // After a lost quote, strings and brackets have changed places, so quotes are judged first.
    (0..all.len())
        .map(token)
        .find_map(|it| bad_quote(it).or_else(|| foreign(it)))
        .or_else(|| unpaired(text, all))
        .or_else(|| near.clone().find_map(bad_number))
        .or_else(special_near)
        .or_else(|| wrong_form(token(here), error))
}

fn is_word(token: &str) -> bool {
    token.starts_with(char::is_alphabetic)
}

fn is_digits(token: &str) -> bool {
    !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_digit())
}

/// The escapes of a string token, each with its offset and the character after its backslash.
pub(super) fn escapes(token: &str) -> impl Iterator<Item = (usize, char)> {
    let mut chars = token.char_indices().filter(|_| token.starts_with('"'));
    std::iter::from_fn(move || Some((chars.find(|&(_, c)| c == '\\')?.0, chars.next()?.1)))
}

pub(super) fn backslash(start: usize, escaped: char) -> Slip {
    let meaning = match escaped {
        't' => "stands for a tab",
        'n' | 'r' => "stands for a line break",
        '"' => "does not end the text",
        _ => "is an escape, and not a backslash",
    };
    let cause = format!(
        "between quotes, `\\{escaped}` {meaning}; write `\\\\` for a backslash, or `/` in a path"
    );
    (start..start + 1 + escaped.len_utf8(), cause)
}

fn bad_quote(token: Token) -> Option<Slip> {
    let (string, span) = (token.at(0), token.span_at(0)?);
    if string.starts_with("/*") {
        return Some((span.start..span.start + 2, "this comment has no closing `*/`".to_owned()));
    } else if !string.starts_with('"') {
        return None;
    } else if token.touches_next(-1) && token.at(-1).ends_with(char::is_alphanumeric) {
        return token.blame(-1, "this text has no opening `\"`");
    }
    let is_closed = string.len() > 1 && string.ends_with('"');
    // The quote that ended it was meant to begin the next string, if text follows at once.
    let runs_on = token.touches_next(0) && token.at(1).starts_with(char::is_alphanumeric);
    if is_closed && !runs_on {
        let mut escapes = escapes(string);
        let is_sound = |at: usize, c: char| match c {
            'u' => string[at + 2..].starts_with('{'),
            'x' => {
                string.get(at + 2..at + 4).is_some_and(|hex| u8::from_str_radix(hex, 16).is_ok())
            }
            _ => "\\\"'nrt0\n".contains(c),
        };
        let (at, escaped) = escapes.find(|&(at, c)| !is_sound(at, c))?;
        return Some(backslash(span.start + at, escaped));
    }
    let line = string.split('\n').next().unwrap_or_default();
    if let Some((at, _)) = escapes(line).find(|&(_, c)| c == '"') {
        return Some(backslash(span.start + at, '"'));
    }
    let after_curl = line.split_once(['“', '”']).map(|(_, rest)| rest);
    let cause =
        if after_curl.is_some_and(|rest| rest.is_empty() || rest.starts_with([',', ')', ']'])) {
            "this text ends with a curly quote; write a straight `\"`"
        } else {
            "this text has no closing `\"`, or has one inside it that must be written `\\\"`"
        };
    Some((span.start..span.start + 1, cause.to_owned()))
}

/// Recognises punctuation from another language, such as `=` or `;`.
fn stray(token: Token) -> Option<Slip> {
    let mark = token.at(0).parse::<char>().ok().filter(|c| !c.is_alphanumeric())?;
    let is_attribute =
        [token.at(-1), token.at(0), token.at(1)].windows(2).any(|it| it == ["#", "!"]);
    let cause = match mark {
        '(' | ')' | '[' | ']' | ',' | ':' | '.' | '+' | '_' => return None,
        '#' | '!' if is_attribute || token.at(-1) == "r" => return None,
        '-' if token.at(1) != "-" => return None,
        '=' if token.at(1) != "=" => "a field takes `:` before its value, and not `=`".to_owned(),
        ';' if token.index > 0 => {
            "values are separated by `,`, and a comment starts with `//`".to_owned()
        }
        '{' | '}' => {
            "fields go in `(` and `)`, and lists in `[` and `]`; there are no braces".to_owned()
        }
        '%' | '°' if is_digits(token.at(-1)) => unit_cause(token.at(0)),
        '&' | '|' | '!' | '<' | '>' | '=' | '*' => {
            format!("`{mark}` cannot be used: a file has values, and no operators")
        }
        '\'' | '‘' | '’' | '“' | '”' => {
            "text goes between two straight quotes, as in `\"Text\"`".to_owned()
        }
        '-' | ';' | '/' | '%' => format!("`{mark}` means nothing here; a comment starts with `//`"),
        _ => format!("`{mark}` (U+{:04X}) means nothing outside quotes", u32::from(mark)),
    };
    token.blame(0, cause)
}

fn unit_cause(unit: &str) -> String {
    let advice =
        if unit == "%" { "a share goes from 0 to 1" } else { "the field's name gives that" };
    format!("a number is written without a unit such as `{unit}`; {advice}")
}

fn bad_number(token: Token) -> Option<Slip> {
    let (number, span) = (token.at(0), token.span_at(0)?);
    let unit = number.trim_start_matches(|c: char| c.is_ascii_digit() || c == '_');
    let starts_value = token.at(-1) == ":" || (token.at(-1), token.at(-2)) == ("-", ":");
    if !number.starts_with(|c: char| c.is_ascii_digit()) {
        None
    } else if unit.is_empty() && starts_value && token.at(1) == "," && is_digits(token.at(2)) {
        let after = token.at(2);
        let whole = (after.len() == 3 && number != "0").then(|| format!(", or `{number}{after}`"));
        let cause = format!(
            "a number has a decimal point and no comma: write `{number}.{after}`{}",
            whole.unwrap_or_default()
        );
        Some((span.start..token.span_at(2)?.end, cause))
    } else if unit.is_empty() && is_word(token.at(1)) && matches!(token.at(2), "," | ")") {
        token.blame(1, unit_cause(token.at(1)))
    } else if unit.chars().all(char::is_alphabetic) && !matches!(unit, "" | "e" | "E") {
        token.blame(0, unit_cause(unit))
    } else {
        None
    }
}

/// Recognises a valid token that stands where the format wants another kind.
fn wrong_form(token: Token, error: &Error) -> Option<Slip> {
    let (found, before) = (token.at(0), token.at(-1));
    let is_quoted = found.starts_with('"');
    let cause = match error {
        Error::TrailingCharacters => "this comes after the file's last closing bracket".to_owned(),
        _ if found == "," && matches!(before, "," | "(" | "[") => {
            "this `,` is one too many".to_owned()
        }
        _ if before == ":" && matches!(found, "," | ")") => {
            return token.blame(-2, format!("`{}` has no value", token.at(-2)));
        }
        Error::ExpectedComma if found == "." && is_digits(before) && token.at(-2) == ":" => {
            return token.blame(-1, "this must be a whole number");
        }
        Error::ExpectedComma if found == ":" => {
            return token.blame(-1, format!("the field `{before}` cannot stand in a list"));
        }
        Error::ExpectedComma if !matches!(found, "." | "-" | "+" | "") => {
            return token.blame(-1, "a `,` is missing after this");
        }
        Error::ExpectedMapColon => {
            return token.blame(-1, format!("`{before}` needs a `:` after it"));
        }
        Error::ExpectedString if !matches!(found, "(" | "[") => {
            "this must be text, between double quotes".to_owned()
        }
        Error::ExpectedArray => "this must be a list, between `[` and `]`".to_owned(),
        Error::ExpectedBoolean => "this must be `true` or `false`, in small letters".to_owned(),
        Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_)
            if matches!(before, "(" | ",")
                && !is_word(found)
                && token.at(1) != ":"
                && !is_quoted =>
        {
            "this value needs the name of its field and a `:` before it".to_owned()
        }
        Error::ExpectedIdentifier | Error::ExpectedFloat | Error::ExpectedInteger if is_quoted => {
            "quotes are only for text, and here a number, a word or a field's name is due"
                .to_owned()
        }
        Error::SuggestRawIdentifier(word) => format!("`{word}` is not one of the format's words"),
        _ => return None,
    };
    token.blame(0, cause)
}
