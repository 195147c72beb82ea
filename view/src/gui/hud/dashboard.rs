//! The part of the HUD that depends on what the players are.

use super::crosshair::Reticle;
use super::{Canvas, gauges};
use crate::audio::Mixer;
use ringer_game::Cue;
use ringer_online::client::MatchView;

pub(crate) trait Dashboard {
    fn update(&mut self, view: &MatchView, cues: &[Cue], mixer: &mut Mixer, dt: f32);

    /// Below the rest of the HUD.
    fn underlay(&self, _canvas: &Canvas) {}

    /// Until the results, whether the client has a body or not.
    fn show(&self, canvas: &Canvas);

    /// What the clock shows during play, if not the time that is left.
    fn clock(&self, _view: &MatchView) -> Option<String> {
        None
    }

    /// Whether a spectator can look through a player's eyes.
    fn is_first_person(&self) -> bool {
        false
    }

    /// The word that ends the countdown.
    fn start_call(&self) -> &'static str {
        "FIGHT"
    }
}

/// A crosshair, health and weapons.
#[derive(Default)]
pub(crate) struct SoldierDashboard(Reticle);

impl Dashboard for SoldierDashboard {
    fn is_first_person(&self) -> bool {
        true
    }

    fn update(&mut self, view: &MatchView, cues: &[Cue], mixer: &mut Mixer, dt: f32) {
        self.0.update(view, cues, mixer, dt);
    }

    fn underlay(&self, canvas: &Canvas) {
        canvas.view.soldier().inspect(|_| self.0.show_scope(canvas));
    }

    fn show(&self, canvas: &Canvas) {
        if let Some(soldier) = canvas.view.soldier() {
            canvas.is_clear.then(|| self.0.show(canvas, &soldier.loadout));
            gauges::show(canvas, &soldier);
        }
    }
}

impl Default for Box<dyn Dashboard> {
    fn default() -> Self {
        Box::<SoldierDashboard>::default()
    }
}
