//! What a mode adds to the bot debugger.

use super::Marks;
use egui::Ui;
use ringer_bots::Insight;
use ringer_online::client::MatchView;
use ringer_rules::NetId;

/// Shows what only one mode's bots know. Add one with [`ModeView::debugger`].
///
/// Each method is given the `insight` into the bot that is being watched.
///
/// [`ModeView::debugger`]: crate::ModeView::debugger
pub trait DebuggerPart: Sync {
    /// Adds widgets to the end of the panel about the bot's mind.
    fn show(&self, _ui: &mut Ui, _insight: &Insight, _view: &MatchView) {}

    /// Adds lines to what the bot has learned of one opponent.
    fn show_opponent(&self, _ui: &mut Ui, _insight: &Insight, _view: &MatchView, _id: NetId) {}

    /// Draws lines and pins over the arena.
    fn mark(&self, _marks: &Marks, _insight: &Insight, _view: &MatchView) {}
}
