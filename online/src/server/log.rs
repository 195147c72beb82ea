//! The server's lines in the log. They can hold what users typed, so each is made printable.

use ringer_game::Error;
use ringer_rules::printable;

pub(super) fn info(line: &str) {
    tracing::info!("{}", printable(line));
}

pub(super) fn warn(line: &str) {
    tracing::warn!("{}", printable(line));
}

pub(super) fn error(error: &Error) {
    tracing::error!("{}", indented(error));
}

/// The text of an error. Its later lines are indented, so that none can pass for a log entry.
pub(super) fn indented(error: &Error) -> String {
    let lines: Vec<_> = error.to_string().lines().map(printable).collect();
    lines.join("\n    ")
}
