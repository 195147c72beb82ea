//! Player names, and other text that one user shows to another.

use crate::confusables::{
    has_a_bots_mark, is_blank, look, passes_for_an_address, passes_for_an_id,
};
use serde::{Deserialize, Serialize};
use std::fmt;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

/// The most characters in a name. A letter with its accents counts as one.
pub const MAX_NAME_LENGTH: usize = 24;
/// One character can carry any number of combining marks, so a name's bytes are limited too.
const MAX_NAME_BYTES: usize = 240;

/// The reason why some text cannot be a [`PlayerName`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    /// The name has no visible character.
    #[error("the name is empty")]
    Empty,
    /// The name has this many characters, which is more than [`MAX_NAME_LENGTH`].
    #[error("the name is too long: it has {0} characters, and the most is {MAX_NAME_LENGTH}")]
    TooLong(usize),
    /// The name takes this many bytes, which is too many.
    #[error("the name is too long: it takes {0} bytes, and the most is {MAX_NAME_BYTES}")]
    TooLarge(usize),
    /// The name contains this character, which would disturb the text around it.
    #[error("the name contains the control character U+{:04X}", u32::from(*.0))]
    Control(char),
    /// The name could be mistaken for what the text describes.
    #[error("the name looks like {0}")]
    Misleading(&'static str),
}

/// A player's name that has passed the checks of [`PlayerName::new`]. It may be in any script.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct PlayerName(String);

impl PlayerName {
    /// Checks a name. The spaces around it are removed, and its accents are [`composed`].
    pub fn new(typed: &str) -> Result<Self, NameError> {
        let name = composed(typed.trim());
        let length = name.graphemes(true).count();
        if let Some(control) = name.chars().find(|&c| steers_display(c)) {
            Err(NameError::Control(control))
        } else if name.chars().all(is_blank) {
            Err(NameError::Empty)
        } else if length > MAX_NAME_LENGTH {
            Err(NameError::TooLong(length))
        } else if name.len() > MAX_NAME_BYTES {
            Err(NameError::TooLarge(name.len()))
        } else if passes_for_an_id(&name) {
            Err(NameError::Misleading("a player's number, such as #13"))
        } else if passes_for_an_address(&name) {
            Err(NameError::Misleading("a network address"))
        } else if has_a_bots_mark(&name) {
            Err(NameError::Misleading("that of a bot, which is marked [bot]"))
        } else {
            Ok(Self(name))
        }
    }

    /// Like [`PlayerName::new`], but a misleading name loses its punctuation instead of failing.
    fn made_harmless(text: &str) -> Result<Self, NameError> {
        match Self::new(text) {
            Err(NameError::Misleading(_)) => {
                let words = text.split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c));
                let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
                Ok(Self::new(&words.join(" ")).unwrap_or_default())
            }
            checked => checked,
        }
    }

    /// The valid name that is nearest to `text`. Use it where nobody can be asked for another name,
    /// as with a bot.
    pub fn nearest(text: &str) -> Self {
        let name = shortened(composed(&printable(text)).trim(), 0);
        Self::made_harmless(&name).unwrap_or_default()
    }

    /// This name, with a number added if it would look the same as one of `others`.
    pub fn apart_from<'a>(self, others: impl IntoIterator<Item = &'a PlayerName>) -> Self {
        let taken: Vec<_> = others.into_iter().map(|other| look(&other.0)).collect();
        let mut name = self.0.clone();
        let mut number = 1;
        while taken.contains(&look(&name)) {
            number += 1;
            let suffix = format!(" ({number})");
            // Cutting a name short can leave one that misleads.
            name = Self::nearest(&shortened(&self.0, suffix.len())).0 + &suffix;
        }
        Self(name)
    }

    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Cuts `text` so that it fits in a name with `spare` more ASCII characters.
fn shortened(text: &str, spare: usize) -> String {
    let ends = text.grapheme_indices(true).map(|(start, letter)| start + letter.len());
    let fitting =
        ends.take(MAX_NAME_LENGTH - spare).take_while(|end| end + spare <= MAX_NAME_BYTES);
    text[..fitting.last().unwrap_or(0)].to_owned()
}

/// Whether `c` would alter the text around it, as control characters, line breaks and direction
/// overrides do.
fn steers_display(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Converts `text` to Unicode's form NFC, so that it is the same however its accents were typed.
pub fn composed(text: &str) -> String {
    text.nfc().collect()
}

/// Makes `text` safe to print on one line, by replacing each character that a terminal or a log
/// reader would act on.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if steers_display(c) { char::REPLACEMENT_CHARACTER } else { c }).collect()
}

impl Default for PlayerName {
    fn default() -> Self {
        Self("Player".to_owned())
    }
}

/// Reads a name that was stored or sent. Its owner cannot be asked for another, so a misleading
/// name loses its punctuation and is accepted.
impl TryFrom<String> for PlayerName {
    type Error = NameError;

    fn try_from(typed: String) -> Result<Self, NameError> {
        Self::made_harmless(&typed)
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
        assert_eq!(PlayerName::new(&piled), Err(NameError::TooLarge(400)));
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
    fn names_are_equal_however_their_accents_are_composed() {
        assert_eq!(name("Zoe\u{308}").as_str(), "Zo\u{eb}");
        assert_eq!(name("\u{1112}\u{1161}\u{11ab}"), name("\u{d55c}"));
        assert_eq!(name("e\u{302}\u{323}"), name("e\u{323}\u{302}"));
        assert_eq!(PlayerName::nearest("Zoe\u{308}"), name("Zo\u{eb}"));
    }

    #[test]
    fn no_name_passes_for_an_id_an_address_or_a_bot() {
        let ids = "#13,#+13,#013,# 13,＃１３,﹟13,♯13,#l3,#IЗ,#١٣,\u{200b}#\u{200d}13,\u{2800}#13,#️⃣13,#13 (2)";
        let bots = "Rivet [bot],Rivet[BOT],[bot] Rivet,R [ b o t ],R (Bot),R ［ｂｏｔ］,R [b\u{43e}t],R [b0t],\
                    R [ВОТ],R [вот],R 【bot】,R [b\u{200b}ot],R [𝐛𝐨𝐭],R [böt],R ⟦ʙᴏᴛ⟧,R <bot>,R {bot}";
        for typed in ids.split(',').chain(bots.split(',')).chain(["10.0.0.5", "fe80::1"]) {
            assert!(matches!(PlayerName::new(typed), Err(NameError::Misleading(_))), "{typed}");
            let nearest = PlayerName::nearest(typed);
            assert_eq!(PlayerName::new(nearest.as_str()), Ok(nearest));
        }
        for typed in ["13", "Ada#1234", "#winning", "#", "Robot", "[TAG] bot", "Abbot (2)", "1.5"] {
            assert_eq!(name(typed).as_str(), typed);
        }
    }

    #[test]
    fn a_stored_name_that_misleads_loses_its_punctuation() {
        let stored = ["#13", "Rivet [bot]", "10.0.0.5"].map(|it| it.to_owned().try_into());
        assert_eq!(stored, ["13", "Rivet bot", "10 0 0 5"].map(|it| Ok(name(it))));
    }

    #[test]
    fn a_name_in_look_alike_letters_gets_a_number() {
        assert_eq!(name("\u{410}da").apart_from([&name("Ada")]), name("\u{410}da (2)"));
        assert_eq!(name("Zoe").apart_from([&name("Zoë"), &name("zoe")]), name("Zoe"));
    }

    #[test]
    fn printable_text_cannot_forge_a_log_line() {
        assert_eq!(printable("hi\n\u{1b}[31m\u{202e}é"), "hi��[31m�é");
    }
}
