//! Where a body can go: a navmesh baked from the solid world, and routes across it.
//!
//! The open floor becomes polygons. Floor that a door or a lift changes gets polygons of its own,
//! behind a *gate*. Floor that is too narrow or too low for polygons is crossed on a *trail* of tiny
//! ones, called *stones*. Everything else is a *link*, which the bake has tried with the real mover.

mod bake;
mod creep;
mod crossing;
mod gate;
mod grid;
mod holes;
mod islands;
mod leap;
mod lifts;
mod links;
mod mesh;
mod openers;
mod pads;
mod pitfalls;
mod plan;
mod polygon;
mod repairs;
mod roaming;
mod route;
mod site;
mod stealth;
mod stored;
mod swims;
mod teleports;
mod trails;
mod zone;
mod zones;

pub use bake::BakeError;
pub use crossing::Gait;
pub(crate) use gate::{Gate, Halt, Means, Target};
pub use leap::COMMAND_DELAY_S;
pub(crate) use leap::{Leap, Step, resting_place};
pub(crate) use links::first_floor;
pub use mesh::{Navmesh, PatrolRoute};
pub use repairs::Demands;
pub use route::Corner;
pub(crate) use route::length_of;
pub(crate) use stealth::Stealth;
pub use stored::StoredMesh;
pub use zone::Zone;
