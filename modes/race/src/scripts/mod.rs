//! The scripts of the race.

mod checkpoint;
mod hovercraft;
mod racer;
mod settings;
mod water;

pub use checkpoint::Checkpoint;
pub use hovercraft::Hovercraft;
pub(crate) use racer::Crossed;
pub use racer::{RaceTime, Racer};
pub use settings::RaceSettings;
pub use water::{Buoy, Water};

use ringer_game::objects::Registry;

pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .controller::<Hovercraft>()
        .replicated::<Racer>()
        .script::<Buoy>()
        .script::<Checkpoint>()
        .script::<RaceSettings>()
        .script::<Water>()
        .message::<Hovercraft, hovercraft::Boosted>()
        .message::<Racer, Crossed>()
}
