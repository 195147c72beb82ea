//! What a client can ask of a shared object, and why that may be refused.

use ringer_net::wire_struct;
use ringer_rules::NetId;
use serde::{Deserialize, Serialize};

/// The most objects that one player's client may have in the match at once, and may spawn in a
/// second.
pub const MAX_SPAWNED: usize = 32;
/// Clients can spawn nothing while a match has this many shared objects.
pub const MAX_SHARED_OBJECTS: usize = 256;

/// The number by which a client recognises an object that it has asked the server to spawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket(pub u16);
wire_struct!(Ticket { 0 });

/// One request from a client about a shared object. The server checks each one.
///
/// `grant` is the [`Holding::grant`](super::Holding::grant) that the client knew. The server drops
/// a change that names another grant, since the object has changed hands in the meantime.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    /// Makes an object, which the sender then holds.
    Spawn {
        /// The place of its prefab in [`Rules::prefabs`](crate::simulation::Rules::prefabs).
        prefab: u16,
        /// The sender's number for it.
        ticket: Ticket,
        /// Its first value.
        words: Vec<i32>,
    },
    /// Sets the value of an object that the sender holds.
    Write {
        /// The object.
        object: NetId,
        /// The grant under which the sender holds it.
        grant: u32,
        /// The new value.
        words: Vec<i32>,
    },
    /// Asks to become the holder.
    Request {
        /// The object.
        object: NetId,
        /// The last grant that the sender knows of.
        grant: u32,
    },
    /// Leaves the object free for anyone to request.
    Release {
        /// The object.
        object: NetId,
        /// The grant under which the sender holds it.
        grant: u32,
    },
    /// Removes an object that a client spawned and the sender holds.
    Despawn {
        /// The object.
        object: NetId,
        /// The grant under which the sender holds it.
        grant: u32,
    },
}

/// Why a change to a shared object cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The sender is a spectator or a bot, or the mode is blind.
    #[error("only a person who plays can hold a shared object")]
    NotPlaying,
    /// The object is gone, has yet to arrive, or lacks the shared script.
    #[error("there is no such shared object")]
    NoSuchObject,
    /// Only the holder may do this.
    #[error("this client does not hold the object")]
    NotHolder,
    /// The object has a holder and allows no override, or another request was first.
    #[error("someone else holds the object")]
    Held,
    /// The prefab is no [`client_prefab`](crate::objects::Registry::client_prefab) with this script.
    #[error("clients may not spawn this prefab")]
    NotSpawnable,
    /// The arena or the server made the object, so no client can remove it.
    #[error("only an object that a client spawned can be removed by one")]
    NotRemovable,
    /// The value takes more than [`MAX_SHARED_WORDS`](super::MAX_SHARED_WORDS) integers.
    #[error("the value is too large")]
    TooLarge,
    /// The value is malformed, holds a number that is out of range, or fails
    /// [`Shared::accepts`](super::Shared::accepts).
    #[error("the value is not allowed")]
    BadValue,
    /// A limit on spawned objects, or on changes that wait to be sent, has been reached.
    #[error("there are too many shared objects or changes")]
    TooMany,
}
