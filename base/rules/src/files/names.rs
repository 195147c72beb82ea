//! Names in files, which are the same name whenever they look the same.

use unicode_normalization::UnicodeNormalization;

/// A character that is not drawn, and that comes along when text is copied. The joiners are not
/// among these, since they shape Persian, the Indic scripts and emoji.
pub(super) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Spells `name` so that all names which look like it are equal: with composed accents, plain
/// spaces and no invisible characters.
pub fn normal_name(name: &str) -> String {
    normal_chars(name).collect()
}

/// Like [`normal_name`], for a name in which case and the spaces around it do not count.
pub fn caseless_name(name: &str) -> String {
    normal_name(name).trim().chars().flat_map(fold_case).collect()
}

/// Whether `name` looks like `normal` when case is ignored. `normal` must come from
/// [`normal_name`]. The comparison stops at the first difference.
pub fn equal_but_for_case(name: &str, normal: &str) -> bool {
    if name.is_ascii() {
        return name.eq_ignore_ascii_case(normal);
    }
    normal_chars(name).flat_map(fold_case).eq(normal.chars().flat_map(fold_case))
}

fn normal_chars(name: &str) -> impl Iterator<Item = char> {
    let plain = |c| if matches!(c, '\u{a0}' | '\u{202f}') { ' ' } else { c };
    name.chars().filter(|&c| !is_invisible(c)).map(plain).nfc()
}

/// Greek has two small sigmas for one capital.
fn fold_case(c: char) -> impl Iterator<Item = char> {
    c.to_lowercase().map(|small| if small == 'ς' { 'σ' } else { small })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_look_the_same_are_the_same() {
        assert_eq!(normal_name("Cafe\u{301}\u{a0}noir\u{200b}"), "Caf\u{e9} noir");
        assert_eq!(normal_name("👩\u{200d}🚀"), "👩\u{200d}🚀");
        assert_eq!(caseless_name(" E\u{301}tage "), "\u{e9}tage");
        assert!(equal_but_for_case("ΚΥΝΗΓΌΣ", "κυνηγός"));
        assert!(equal_but_for_case("E\u{301}lan", "\u{e9}LAN"));
        assert!(!equal_but_for_case("Café", "Cafe"));
    }
}
