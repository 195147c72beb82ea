//! Users' text inside HTML and SVG.

use ringer_rules::printable;

pub(super) fn escape(text: &str) -> String {
    let marks = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;")];
    marks.iter().fold(printable(text), |text, (mark, entity)| text.replace(*mark, entity))
}
