//! How like a person a bot looks about and moves, measured on its traces.
//!
//! A [`StretchCutter`] cuts play into [`Stretch`]es of 10 s. Each [`Feature`] is one number about
//! a stretch, and a [`Yardstick`] holds the numbers that people give. This is no figure of
//! humanness, which only judges can give.

mod features;
mod people;
mod report;
mod stretch;
mod yardstick;

pub use features::{FEATURES, Feature};
pub use report::TellReport;
pub use stretch::{Stretch, StretchCutter, stretches_in};
pub use yardstick::{Ranking, Yardstick};
