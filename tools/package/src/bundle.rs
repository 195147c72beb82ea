//! The layout of a macOS application.

use crate::Entry;

const INFO: &str = include_str!("../files/Info.plist");

/// Moves the game and its data into an application such as `Ringer.app`, which then works wherever
/// it is dragged. Links stay in their places, so that the manual's paths and commands hold on macOS too.
pub fn as_application(game: &str, entries: Vec<(String, Entry)>) -> Vec<(String, Entry)> {
    let mut letters = game.chars();
    let title: String =
        letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect();
    let contents = format!("{title}.app/Contents");
    let program = format!("{contents}/MacOS/{game}");
    let data = format!("{contents}/Resources/data");
    let moved = entries.into_iter().map(|(name, entry)| match name.strip_prefix("data/") {
        Some(rest) => (format!("{data}/{rest}"), entry),
        None if name == game => (program.clone(), entry),
        None => (name, entry),
    });
    let info = INFO.replace("VERSION", env!("CARGO_PKG_VERSION"));
    let added = [
        (
            format!("{contents}/Info.plist"),
            Entry::Text(info.replace("TITLE", &title).replace("PROGRAM", game)),
        ),
        // The game looks for its data beside itself.
        (format!("{contents}/MacOS/data"), Entry::Link("../Resources/data".to_owned())),
        (game.to_owned(), Entry::Link(program.clone())),
        ("data".to_owned(), Entry::Link(data.clone())),
    ];
    moved.chain(added).collect()
}
