//! From vote files and their replays to the report of a study.

mod figures;
mod presentation;
mod reading;
mod tells;

pub use figures::VoteReport;
pub(crate) use reading::{find_replay, read as read_votes};
