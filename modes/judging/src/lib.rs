//! The blind test of person or bot: a deathmatch in which everyone also tags the others.
//!
//! [`Judging`] holds the rules of one round. On a server, the rounds form a session that writes
//! every verdict to a vote file and ends with a [`Reveal`]. A [`Sitting`] gets verdicts on clips
//! of replays instead. [`VoteReport`] turns vote files into the
//! figures that `ringer votes report` prints.

#![warn(missing_docs)]

mod clips;
mod command;
mod ledger;
mod report;
mod rules;
mod session;
mod verdict;
#[cfg(feature = "view")]
mod view;
mod vote_file;

pub use clips::Sitting;
pub use ledger::{Reveal, Revealed};
pub use report::VoteReport;
pub use rules::Judging;
pub use verdict::Verdict;

use ringer_game::objects::Registry;
use ringer_game::simulation::Mode;
use ringer_lab::command::CommandType;
use ringer_online::server::SeriesType;

/// Adds the mode and all its parts.
pub fn register(registry: Registry) -> Registry {
    let registry = registry
        .mode(&Judging)
        .with(SeriesType::new(Judging.name(), |state| Box::new(session::Session::new(state))))
        .with(CommandType::of::<command::VotesCommand>());
    #[cfg(feature = "view")]
    let registry = view::register(registry);
    registry
}
