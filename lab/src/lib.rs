//! Tools for teachers and researchers: replays, tournaments, and the results of judging.

mod markup;
mod page;
mod plot;
mod sheet;
mod statistics;
pub mod tournament;
pub mod traces;
pub mod votes;
