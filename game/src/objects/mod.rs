//! Network objects: scene nodes whose scripts the server keeps in step on every client.
//!
//! A node is a network object if one of its scripts is [`Replicated`]. It may be placed in the
//! arena, spawned from a prefab, or nested inside either. The server alone changes its state. One
//! player at a time, its *owner*, may have its *input authority*: their commands drive it, their
//! messages reach it, and they alone receive what it tells its owner.
//!
//! A node with a [`Shared`] script is a network object too, but one client at a time, its
//! *holder*, writes its value. The server checks each write and relays it to the other clients.

mod bot_words;
mod controller;
mod driven;
mod forecast;
mod index;
mod layout;
mod message;
mod pawn;
mod registry;
mod replicated;
mod shared;
mod sharing;

pub use controller::Controller;
pub use driven::{Driven, Presence, pose_node};
pub use forecast::{Forecast, ForecastOf};
pub use index::{Header, Object, Objects, Origin, move_node, move_node_in_arena};
pub use message::{Envelope, Handles, Mail, Message, Post, Route};
pub use pawn::{Outfit, Pawn, Placement};
pub use registry::{Registry, short_name};
pub use replicated::{Audience, Contents, Outlet, Part, Record, Replicated};
pub use ringer_net::Blend;
pub use ringer_net::replication::Wire;
pub use ringer_net::{describe_fields, wire_enum, wire_struct};
pub use shared::{
    AnyShared, Change, Holding, Leaving, MAX_SHARED_OBJECTS, MAX_SHARED_WORDS, MAX_SPAWNED,
    MasterClient, Refusal, Shared, SharedState, SharedValue, Ticket, words_of,
};
