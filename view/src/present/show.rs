//! The part of the picture and the sound that depends on what the players are.

use super::{Camera, Frame, Kit, Stage};
use fyrox::scene::Scene;
use glam::Vec3;
use ringer_game::Cue;
use ringer_online::client::MatchView;
use ringer_rules::{Aim, NetId};

pub(crate) type ShowMaker = fn(&mut Scene, &Kit, &Camera) -> Box<dyn Show>;

/// Each frame calls these three in their order.
pub(crate) trait Show {
    /// Copies out what it needs besides the [`Frame`], while the scene cannot be changed.
    fn observe(&mut self, _view: &MatchView) {}

    /// Where to watch `subject` from, who is the client's own player or the one whom a spectator
    /// follows. None for their eyes, or over their shoulder.
    fn vantage(
        &mut self,
        _frame: &Frame,
        _subject: NetId,
        _kit: &Kit,
        _dt: f32,
    ) -> Option<Vantage> {
        None
    }

    fn animate(&mut self, stage: &mut Stage, frame: &Frame, cues: &[Cue]);
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Vantage {
    pub eye: Vec3,
    pub aim: Aim,
    /// Multiplies the width of the view.
    pub zoom: f32,
}
