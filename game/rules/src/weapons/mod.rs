//! Weapons: what a data file says of one, what a player holds, and how a shot flies.

mod bullet;
mod loadout;
mod spec;

pub use bullet::{Bullet, Flight, Impact, Shot};
pub use loadout::{Arsenal, Loadout, MAX_WEAPONS, Magazine, WeaponId};
pub use spec::{Burst, Charge, Crosshair, Gauge, Tint, Trigger, Weapon};
