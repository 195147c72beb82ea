//! The layout of a macOS application.

use crate::Entry;

const INFO: &str = include_str!("../files/Info.plist");
const PROGRAM: &str = "Ringer.app/Contents/MacOS/ringer";
const DATA: &str = "Ringer.app/Contents/Resources/data";

/// Moves the game and its data into `Ringer.app`, which then works wherever it is dragged. Links
/// stay in their places, so that the manual's paths and commands hold on macOS too.
pub fn as_application(entries: Vec<(String, Entry)>) -> Vec<(String, Entry)> {
    let moved = entries.into_iter().map(|(name, entry)| match name.strip_prefix("data/") {
        Some(rest) => (format!("{DATA}/{rest}"), entry),
        None if name == "ringer" => (PROGRAM.to_owned(), entry),
        None => (name, entry),
    });
    let info = INFO.replace("VERSION", env!("CARGO_PKG_VERSION"));
    let added = [
        ("Ringer.app/Contents/Info.plist", Entry::Text(info)),
        // The game looks for its data beside itself.
        ("Ringer.app/Contents/MacOS/data", Entry::Link("../Resources/data")),
        ("ringer", Entry::Link(PROGRAM)),
        ("data", Entry::Link(DATA)),
    ];
    moved.chain(added.map(|(name, entry)| (name.to_owned(), entry))).collect()
}
