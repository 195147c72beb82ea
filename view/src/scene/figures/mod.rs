//! Models that move as a player does: the character, and the arms seen in the first person.

mod first_person;
mod gait;
mod limb;
mod mount;
mod puppet;

pub use first_person::FirstPerson;
pub use gait::Gait;
pub use mount::Mount;
pub use puppet::{Gesture, Puppet};
