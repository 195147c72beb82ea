//! The log on standard output, in which a server says what happens.

use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

/// These libraries also log through `tracing`, and say nothing that a player needs.
/// Each name also stands for all that begin with it.
const SILENCED: [&str; 13] = [
    "calloop", "h2", "hyper", "iroh", "n0_", "netlink", "netwatch", "noq", "reqwest", "rerecast",
    "rustls", "winit", "zbus",
];

/// Prints each entry with its time and level. A game that has set its own subscriber keeps it.
pub fn start() {
    let wanted = Targets::new()
        .with_default(LevelFilter::INFO)
        .with_targets(SILENCED.map(|library| (library, LevelFilter::OFF)));
    // A failed write would be reported with `eprintln!`, which panics if that stream is closed too.
    let lines = tracing_subscriber::fmt::layer()
        .with_ansi(false)
        .with_target(false)
        .log_internal_errors(false);
    // `try_init` would also print what libraries say through `log`.
    let _ = tracing::subscriber::set_global_default(
        tracing_subscriber::registry().with(wanted).with(lines),
    );
}
