//! What a mode adds to the scene.

use super::{CameraPose, Frame, Stage};
use ringer_online::client::MatchView;
use ringer_rules::NetId;

/// A mode's own models, effects, sounds or camera. Add one with [`ModeView::scene`].
///
/// Each frame calls the methods in the order in which they are listed.
///
/// [`ModeView::scene`]: crate::ModeView::scene
pub trait ScenePart {
    /// Reads the match, for a part whose camera and models need the same data.
    fn observe(&mut self, _view: &MatchView) {}

    /// Chooses where `subject` is watched from, who is the client's own player or the one whom a
    /// spectator follows. If no part chooses, the camera is in the player's eyes, or over their
    /// shoulder for a spectator. If several do, the last one decides.
    fn camera(
        &mut self,
        _view: &MatchView,
        _frame: &Frame,
        _subject: NetId,
        _dt: f32,
    ) -> Option<CameraPose> {
        None
    }

    /// Moves models, makes effects and plays sounds.
    fn animate(&mut self, _stage: &mut Stage) {}
}
