//! Tools for teachers and researchers: replays, tournaments, and the results of judging.

mod lines;
mod markup;
mod page;
mod plot;
pub mod replay;
mod sheet;
mod statistics;
pub mod tournament;
pub mod votes;
