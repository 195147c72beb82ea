//! What a name looks like to a reader, whichever characters draw it.

use std::net::IpAddr;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// These add to Unicode's list of characters that are mistaken for each other.
const NUMBER_SIGNS: &str = "#♯⌗⋕⧣ⵌ";
const OPENING_BRACKETS: &str = "[({<⟦⟬⦋⦍⦏⦗⁅【〖〘「『⌈⌊";
const CLOSING_BRACKETS: &str = "])}>⟧⟭⦌⦎⦐⦘⁆】〗〙」』⌉⌋";

pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || matches!(
            c,
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{2800}' | '\u{3164}' | '\u{feff}'
        )
}

/// The skeleton of Unicode's standard 39, which is equal for texts that look alike. In it a 1 is an
/// `l`, and a 0 is an `O`.
fn skeleton(text: &str) -> Vec<char> {
    unicode_security::skeleton(&text.nfkc().collect::<String>()).collect()
}

/// Equal for two names that a reader could not tell apart.
pub(crate) fn look(name: &str) -> String {
    skeleton(name).into_iter().filter(|&c| !is_blank(c)).collect()
}

/// Whether it begins as the console's `#13` does.
pub(crate) fn passes_for_an_id(name: &str) -> bool {
    let drawn = skeleton(name).into_iter().filter(|&c| !is_combining_mark(c));
    let mut drawn = drawn.skip_while(|&c| is_blank(c));
    if !drawn.next().is_some_and(|first| NUMBER_SIGNS.contains(first)) {
        return false;
    }
    let number = drawn.skip_while(|&c| is_blank(c) || c == '+');
    let mut word = number.take_while(|c| c.is_alphanumeric()).peekable();
    word.peek().is_some() && word.all(|c| c.is_numeric() || matches!(c, 'l' | 'O'))
}

/// The console's `ban` takes an address in place of a name.
pub(crate) fn passes_for_an_address(name: &str) -> bool {
    name.nfkc().filter(|&c| !is_blank(c)).collect::<String>().parse::<IpAddr>().is_ok()
}

/// Whether it holds anything like the leaderboard's `[bot]`.
pub(crate) fn has_a_bots_mark(name: &str) -> bool {
    let drawn: Vec<_> = look(name).chars().filter(|&c| !is_combining_mark(c)).collect();
    drawn.windows(5).any(|run| {
        matches!(run[1..4], ['b' | 'B' | 'ʙ', 'o' | 'O', 't' | 'T' | 'ᴛ'])
            && OPENING_BRACKETS.contains(run[0])
            && CLOSING_BRACKETS.contains(run[4])
    })
}
