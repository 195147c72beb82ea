//! The votes of judging sessions, and what follows from them.

mod ledger;
mod presentation;
mod reading;
mod report;
mod tells;

pub(crate) use super::lines::LineFile;
pub use ledger::Revealed;
pub(crate) use ledger::{Record, Votes};
pub(crate) use reading::VoteReader;
pub use report::VoteReport;
