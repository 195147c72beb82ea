//! Models that move as a player does: the character, and the arms seen in the first person.

mod first_person;
mod gait;
mod gesture;
mod limb;
mod motion;
mod mount;
mod puppet;
mod rigged;
mod robot;

pub use first_person::FirstPerson;
pub use gait::Gait;
pub use gesture::Gesture;
pub use mount::Mount;
pub use puppet::Puppet;
