//! The sandbox and the rules of shared authority, with every client on the bad link.

mod balloon;
mod holding;
mod limits;
mod manual;
mod playing;
mod token;
