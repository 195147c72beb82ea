//! Playing across home routers, by an invitation of one line.
//!
//! This is one more [`Link`](ringer_net::link::Link) under Ringer's sessions. `iroh` carries its
//! datagrams: through a relay at first, and directly once it has punched a hole.
//!
//! Nothing here opens a socket or calls any service before [`Doorway::open`] or [`Dialler::dial`].
//! Only the relay is called then, and no directory or name server but the system's own.

#![warn(missing_docs)]

mod dialler;
mod doorway;
mod endpoint;
mod invitation;
mod steady;

pub use dialler::Dialler;
pub use doorway::{Doorway, Status, WithDoorway};
pub use invitation::{Invitation, Relay, Unreadable, decode_anything};
