//! Player names, and other text that one user shows to another.

use serde::{Deserialize, Serialize};
use std::fmt;
use unicode_segmentation::UnicodeSegmentation;

/// In characters as a reader counts them.
pub const MAX_NAME_LENGTH: usize = 24;
/// Bounds names whose characters are piled high with combining marks.
const MAX_NAME_BYTES: usize = 240;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("the name is empty")]
    Empty,
    #[error("the name is too long: it has {0} characters, and the most is {MAX_NAME_LENGTH}")]
    TooLong(usize),
    #[error("the name is too long: it takes {0} bytes, and the most is {MAX_NAME_BYTES}")]
    TooLarge(usize),
    #[error("the name contains the control character U+{:04X}", u32::from(*.0))]
    Control(char),
}

/// A checked name: as typed, in any script, less the spaces around it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct PlayerName(String);

impl PlayerName {
    pub fn new(typed: &str) -> Result<Self, NameError> {
        let name = typed.trim();
        let length = name.graphemes(true).count();
        if let Some(control) = name.chars().find(|&c| steers_display(c)) {
            Err(NameError::Control(control))
        } else if name.chars().all(is_blank) {
            Err(NameError::Empty)
        } else if length > MAX_NAME_LENGTH {
            Err(NameError::TooLong(length))
        } else if name.len() > MAX_NAME_BYTES {
            Err(NameError::TooLarge(name.len()))
        } else {
            Ok(Self(name.to_owned()))
        }
    }

    /// The nearest valid name, for text that nobody is there to correct, such as a bot's title.
    pub fn nearest(text: &str) -> Self {
        let name = shortened(printable(text).trim(), 0);
        Self::new(&name).unwrap_or_default()
    }

    /// This name, with a number added if it would look the same as one of `others`.
    pub fn apart_from<'a>(self, others: impl IntoIterator<Item = &'a PlayerName>) -> Self {
        let look = |name: &str| name.chars().filter(|&c| !is_blank(c)).collect::<String>();
        let taken: Vec<_> = others.into_iter().map(|other| look(&other.0)).collect();
        let mut name = self.0.clone();
        let mut number = 1;
        while taken.contains(&look(&name)) {
            number += 1;
            let suffix = format!(" ({number})");
            name = shortened(&self.0, suffix.len()) + &suffix;
        }
        Self(name)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// The start of `text`, leaving room in a name for `spare` ASCII characters.
fn shortened(text: &str, spare: usize) -> String {
    let ends = text.grapheme_indices(true).map(|(start, letter)| start + letter.len());
    let fitting =
        ends.take(MAX_NAME_LENGTH - spare).take_while(|end| end + spare <= MAX_NAME_BYTES);
    text[..fitting.last().unwrap_or(0)].to_owned()
}

/// Control characters, line breaks and direction overrides, which would alter the text around them.
fn steers_display(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{3164}' | '\u{feff}')
}

/// `text` on one line, with nothing in it that a terminal or a log reader would act on.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if steers_display(c) { char::REPLACEMENT_CHARACTER } else { c }).collect()
}

impl Default for PlayerName {
    fn default() -> Self {
        Self("Player".to_owned())
    }
}

impl TryFrom<String> for PlayerName {
    type Error = NameError;

    fn try_from(typed: String) -> Result<Self, NameError> {
        Self::new(&typed)
    }
}

impl From<PlayerName> for String {
    fn from(name: PlayerName) -> Self {
        name.0
    }
}

impl fmt::Display for PlayerName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(text: &str) -> PlayerName {
        PlayerName::new(text).unwrap()
    }

    #[test]
    fn names_in_any_script_stay_as_typed() {
        for typed in ["Zoë", "Жанна", "李小龍", "مُحَمَّد", "अर्जुन", "👩‍🚀 pilot", "=1+1", "<b>"]
        {
            assert_eq!(name(typed).as_str(), typed);
        }
        assert!(PlayerName::new(&"龍".repeat(MAX_NAME_LENGTH)).is_ok());
    }

    #[test]
    fn bad_names_are_refused_with_their_cause() {
        assert_eq!(PlayerName::new("  "), Err(NameError::Empty));
        assert_eq!(PlayerName::new("\u{200b}"), Err(NameError::Empty));
        assert_eq!(PlayerName::new(&"x".repeat(25)), Err(NameError::TooLong(25)));
        assert_eq!(PlayerName::new("a\u{1b}[2J"), Err(NameError::Control('\u{1b}')));
        let piled = format!("a{}", "\u{301}".repeat(200));
        assert_eq!(PlayerName::new(&piled), Err(NameError::TooLarge(401)));
    }

    #[test]
    fn equal_names_get_numbers_and_stay_valid() {
        let taken = [name("Ada"), name("Ada (2)")];
        assert_eq!(name("Ada").apart_from(&taken), name("Ada (3)"));
        assert_eq!(name("A\u{200b}da").apart_from(&taken), name("A\u{200b}da (3)"));
        let long = name(&"я".repeat(MAX_NAME_LENGTH));
        assert_eq!(long.clone().apart_from([&long]), name(&format!("{} (2)", "я".repeat(20))));
    }

    #[test]
    fn printable_text_cannot_forge_a_log_line() {
        assert_eq!(printable("hi\n\u{1b}[31m\u{202e}é"), "hi��[31m�é");
    }
}
