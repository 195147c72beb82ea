//! The name that an object has on every machine.

use serde::{Deserialize, Serialize};

/// The id of a network object, which the server assigns. A player is known by the id of their
/// object.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct NetId(pub u16);
