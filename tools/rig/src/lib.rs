//! What tests play matches with: small arenas, and a server with real clients on virtual time.

#![warn(missing_docs)]

pub mod bout;
pub mod checker;
pub mod log;
pub mod rig;
pub mod stored;
pub mod yard;
