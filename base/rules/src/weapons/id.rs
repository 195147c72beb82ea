//! How a match refers to a weapon.

use serde::{Deserialize, Serialize};

/// A weapon's place in the match's [`Arsenal`](super::Arsenal).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct WeaponId(pub u8);

impl WeaponId {
    /// The value of [`Command::slot`](crate::Command::slot) that selects this weapon.
    pub fn slot(self) -> u8 {
        self.0.saturating_add(1)
    }
}
