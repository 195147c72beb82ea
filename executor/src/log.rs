//! The log on standard output, in which a server says what happens.

use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

/// These libraries also log through `tracing`, and say nothing that a player needs.
const SILENCED: [&str; 4] = ["calloop", "rerecast", "winit", "zbus"];

/// Prints each entry with its time and level. A game that has set its own subscriber keeps it.
pub fn start() {
    let wanted = Targets::new()
        .with_default(LevelFilter::INFO)
        .with_targets(SILENCED.map(|library| (library, LevelFilter::OFF)));
    // A failed write would be reported with `eprintln!`, which panics if that stream is closed too.
    let lines = tracing_subscriber::fmt::layer().with_target(false).log_internal_errors(false);
    let _ = tracing_subscriber::registry().with(wanted).with(lines).try_init();
}
