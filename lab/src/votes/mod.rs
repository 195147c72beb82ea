//! The votes of judging sessions, and what follows from them.

mod presentation;
mod reading;
mod report;
mod tells;

pub use reading::VoteReader;
pub use report::VoteReport;
