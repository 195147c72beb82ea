//! What a mode adds to the HUD.

use super::Canvas;
use crate::audio::Mixer;
use egui::Color32;
use ringer_game::Cue;
use ringer_game::simulation::Marker;
use ringer_online::client::MatchView;

/// A mode's own gauges, panels or screens. Add one with [`ModeView::hud`].
///
/// Every method is optional. Where a method replaces something and several parts do so, the first
/// one decides.
///
/// [`ModeView::hud`]: crate::ModeView::hud
pub trait HudPart {
    /// Follows the match, once in each frame. `cues` is what has happened in the last `dt` seconds.
    fn update(&mut self, _view: &MatchView, _cues: &[Cue], _mixer: &mut Mixer, _dt: f32) {}

    /// Draws in every frame until the results, whether the player is alive, dead or spectating.
    fn show(&self, _canvas: &Canvas) {}

    /// May draw a screen in place of the whole HUD during the warm-up and the countdown. Returns
    /// whether it did.
    fn show_waiting_screen(&self, _canvas: &Canvas) -> bool {
        false
    }

    /// May draw a screen in place of the results. Returns whether it did.
    fn show_results_screen(&self, _canvas: &Canvas) -> bool {
        false
    }

    /// A few words to add to the results, after the winner's name.
    fn results_note(&self, _view: &MatchView) -> Option<String> {
        None
    }

    /// A line of advice to show below the crosshair, as pieces of text with their colours.
    fn hint(&self, _canvas: &Canvas) -> Option<Vec<(String, Color32)>> {
        None
    }

    /// Whether to leave one of the mode's markers off this player's compass and screen.
    fn hides_marker(&self, _view: &MatchView, _marker: &Marker) -> bool {
        false
    }

    /// What the clock shows during play, in place of the time that is left.
    fn clock(&self, _view: &MatchView) -> Option<String> {
        None
    }

    /// The word that ends the countdown, in place of “FIGHT”.
    fn start_call(&self) -> Option<&'static str> {
        None
    }
}
