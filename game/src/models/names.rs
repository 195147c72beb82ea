//! Reading the names that tools give to nodes and clips.

/// The words of a name, in lower case. A word ends at punctuation, at a capital letter, and where
/// letters and digits meet, so `mixamorig:LeftHand` and `hand.L` both have the word `hand`.
pub fn words_of(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.chars().collect();
    let mut words = vec![String::new()];
    for (index, &letter) in letters.iter().enumerate() {
        let before = letters[index.saturating_sub(1)];
        let leads_word = letters.get(index + 1).is_some_and(|next| next.is_lowercase());
        let is_new = letter.is_numeric() != before.is_numeric()
            || (letter.is_uppercase() && (before.is_lowercase() || leads_word));
        if is_new || !letter.is_alphanumeric() {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| letter.is_alphanumeric()) {
            word.extend(letter.to_lowercase());
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

pub(super) fn is_number(word: &str) -> bool {
    word.chars().all(char::is_numeric)
}

/// A name without its case, punctuation and numbers, which is the same for all copies of a node.
pub(super) fn stem_of(name: &str) -> String {
    words_of(name).into_iter().filter(|word| !is_number(word)).collect()
}
