//! Where a body can go: a navmesh baked from the solid world, and routes across it.

mod bake;
mod grid;
mod holes;
mod leap;
mod links;
mod mesh;
mod pads;
mod pitfalls;
mod polygon;
mod roaming;
mod route;
mod stealth;
mod zone;
mod zones;

pub use bake::BakeError;
pub use leap::COMMAND_DELAY_S;
pub(crate) use leap::Leap;
pub use mesh::{Gait, Navmesh, PatrolRoute};
pub use route::Corner;
pub(crate) use stealth::Stealth;
pub use zone::Zone;
