//! Finds names that a reader would mistake for another name, a player's id, an address or a bot's
//! name.

use std::net::IpAddr;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// These characters look like `#`, though Unicode's list of confusable characters lacks most of
/// them. The same goes for the brackets below.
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

/// The "skeleton" of Unicode Technical Standard 39, which is equal for texts that look alike. It
/// turns a 1 into an `l`, and a 0 into an `O`.
fn skeleton(text: &str) -> Vec<char> {
    unicode_security::skeleton(&text.nfkc().collect::<String>()).collect()
}

/// Returns a key that is equal for two names that a reader could not tell apart.
pub(crate) fn look(name: &str) -> String {
    skeleton(name).into_iter().filter(|&c| !is_blank(c)).collect()
}

/// Whether the name begins like a player's id in the console, such as `#13`.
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

/// Whether the name looks like an IP address, which the console's `ban` accepts in place of a name.
pub(crate) fn passes_for_an_address(name: &str) -> bool {
    name.nfkc().filter(|&c| !is_blank(c)).collect::<String>().parse::<IpAddr>().is_ok()
}

/// Whether the name contains anything like `[bot]`, with which the leaderboard marks bots.
pub(crate) fn has_a_bots_mark(name: &str) -> bool {
    let drawn: Vec<_> = look(name).chars().filter(|&c| !is_combining_mark(c)).collect();
    drawn.windows(5).any(|run| {
        matches!(run[1..4], ['b' | 'B' | 'ʙ', 'o' | 'O', 't' | 'T' | 'ᴛ'])
            && OPENING_BRACKETS.contains(run[0])
            && CLOSING_BRACKETS.contains(run[4])
    })
}
