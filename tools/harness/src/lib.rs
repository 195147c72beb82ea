//! Other processes and a virtual screen, for the tests and the benchmarks.

#![warn(missing_docs)]

mod compositor;
mod process;
mod screen;

pub use compositor::Compositor;
pub use process::{Process, output_of};
pub use screen::{NO_ANISOTROPY, Screen};

use std::time::Duration;

/// Only so that a fault ends a wait; nothing is timed against it.
pub const PATIENCE: Duration = Duration::from_secs(240);
