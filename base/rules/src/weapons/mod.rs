//! Weapons: what a data file says of one, what a player holds, and how a shot flies.

mod bullet;
mod id;
mod loadout;
mod spec;

pub use bullet::{Bullet, Flight, Impact, Shot};
pub use id::WeaponId;
pub use loadout::{Arsenal, Loadout, MAX_WEAPONS, Magazine};
pub use spec::{Burst, Charge, Crosshair, Gauge, Tint, Trigger, Weapon};
