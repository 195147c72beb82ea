//! The sandbox and the rules of shared authority, with every client on the bad link.

mod holding;
mod limits;
mod playing;
mod token;
