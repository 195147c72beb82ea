//! A listener and a connection on virtual time.

mod identity;
mod mishaps;
mod pair;
mod sessions;
