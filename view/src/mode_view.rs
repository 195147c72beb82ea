//! How a mode tells the window what to show.

use crate::debugger::DebuggerPart;
use crate::gui::KeyGuide;
use crate::gui::hud::{Canvas, HudPart};
use crate::scene::{ScenePart, Stage};
use crate::settings::Action::{self, *};
use fyrox::scene::Scene;
use ringer_game::objects::Registry;
use ringer_game::simulation::Mode;
use std::sync::Arc;

type MakeHudPart = Arc<dyn Fn() -> Box<dyn HudPart> + Send + Sync>;
type MakeScenePart = Arc<dyn Fn(&mut Scene) -> Box<dyn ScenePart> + Send + Sync>;

const SHOOTER_KEYS: KeyGuide = &[
    ("Move", &[Forward, Left, Back, Right]),
    ("Jump, and fly", &[Jump]),
    ("Crouch", &[Crouch]),
    ("Sprint", &[Sprint]),
    ("Fire", &[Fire]),
    ("Aim, or second gun", &[Aim]),
    ("Next weapon", &[NextWeapon]),
    ("Scoreboard", &[Scores]),
];

/// What a mode adds to the picture, the sound and the HUD. Register it with [`Registry::with`].
///
/// A mode that has none looks like the shooter. If several apply to one mode, all their parts are
/// shown, in the order in which they were registered.
///
/// ```
/// use ringer_game::{objects::Registry, simulation::Deathmatch};
/// use ringer_view::egui::{Align2, vec2};
/// use ringer_view::{ModeView, hud::Canvas, theme};
///
/// fn show_players(canvas: &Canvas) {
///     let text = format!("{} PLAYERS", canvas.view.standings().len());
///     let at = canvas.screen.center_top() + vec2(0.0, 120.0);
///     theme::tab(canvas.painter, at, Align2::CENTER_TOP, theme::bold(16.0), &[(&text, theme::INK)]);
/// }
///
/// let registry = Registry::standard().with(ModeView::new(&Deathmatch).draw(show_players));
/// ```
#[derive(Clone)]
#[must_use]
pub struct ModeView {
    /// The name of the mode, or none for every mode.
    mode: Option<&'static str>,
    pub(crate) has_shooter: bool,
    pub(crate) is_twin_stick: bool,
    keys: Option<KeyGuide>,
    hud: Vec<MakeHudPart>,
    scene: Vec<MakeScenePart>,
    pub(crate) debugger: Vec<&'static dyn DebuggerPart>,
}

impl ModeView {
    /// Starts from the shooter's look: its robots, first-person camera, crosshair and gauges.
    pub fn new(mode: &dyn Mode) -> Self {
        Self { mode: Some(mode.name()), ..Self::in_every_mode() }
    }

    /// Starts without the shooter's look, for a mode that draws its own players. The arena, the
    /// pickups, the clock, the scoreboard, the chat and the results are still shown.
    pub fn bare(mode: &dyn Mode) -> Self {
        Self { has_shooter: false, ..Self::new(mode) }
    }

    /// Applies to all modes. Use it to hide a mode's gear while its arena is played in another mode.
    pub fn in_every_mode() -> Self {
        Self {
            mode: None,
            has_shooter: true,
            is_twin_stick: false,
            keys: None,
            hud: Vec::new(),
            scene: Vec::new(),
            debugger: Vec::new(),
        }
    }

    /// Adds a function that draws on the HUD in every frame, until the results.
    pub fn draw(self, draw: fn(&Canvas)) -> Self {
        self.hud(move || Draw(draw))
    }

    /// Adds a part of the HUD that keeps state or has screens. `make` is called for each match.
    pub fn hud<P: HudPart + 'static>(
        mut self,
        make: impl Fn() -> P + Send + Sync + 'static,
    ) -> Self {
        self.hud.push(Arc::new(move || Box::new(make())));
        self
    }

    /// Adds a function that moves models, makes effects or plays sounds in every frame.
    pub fn animate(self, animate: fn(&mut Stage)) -> Self {
        self.scene(move |_| Animate(animate))
    }

    /// Adds a part of the scene that keeps state or places the camera. `make` is called for each
    /// match, and again after each seek in a replay.
    pub fn scene<P: ScenePart + 'static>(
        mut self,
        make: impl Fn(&mut Scene) -> P + Send + Sync + 'static,
    ) -> Self {
        self.scene.push(Arc::new(move |scene| Box::new(make(scene))));
        self
    }

    /// Adds to the bot debugger.
    pub fn debugger(mut self, part: &'static dyn DebuggerPart) -> Self {
        self.debugger.push(part);
        self
    }

    /// Sets what the loading screen lists: each thing that a player can do, with its actions.
    pub fn keys(self, keys: &'static [(&'static str, &'static [Action])]) -> Self {
        Self { keys: Some(keys), ..self }
    }

    /// Makes the player walk across the picture and aim at a pointer, and leaves out the compass.
    /// It needs a [camera](ScenePart::camera) that looks down.
    pub fn twin_stick(self) -> Self {
        Self { is_twin_stick: true, ..self }
    }

    /// Merges all that is registered for `mode`.
    pub(crate) fn registered(registry: &Registry, mode: &dyn Mode) -> Self {
        let mut merged = Self::new(mode);
        for view in registry.all::<Self>() {
            if view.mode.is_some_and(|name| name != mode.name()) {
                continue;
            }
            merged.has_shooter &= view.has_shooter;
            merged.is_twin_stick |= view.is_twin_stick;
            merged.keys = view.keys.or(merged.keys);
            merged.hud.extend_from_slice(&view.hud);
            merged.scene.extend_from_slice(&view.scene);
            merged.debugger.extend_from_slice(&view.debugger);
        }
        merged
    }

    pub(crate) fn key_guide(&self) -> KeyGuide {
        self.keys.unwrap_or(SHOOTER_KEYS)
    }

    pub(crate) fn hud_parts(&self) -> Vec<Box<dyn HudPart>> {
        self.hud.iter().map(|make| make()).collect()
    }

    pub(crate) fn scene_parts(&self, scene: &mut Scene) -> Vec<Box<dyn ScenePart>> {
        self.scene.iter().map(|make| make(scene)).collect()
    }
}

struct Draw(fn(&Canvas));

impl HudPart for Draw {
    fn show(&self, canvas: &Canvas) {
        (self.0)(canvas);
    }
}

struct Animate(fn(&mut Stage));

impl ScenePart for Animate {
    fn animate(&mut self, stage: &mut Stage) {
        (self.0)(stage);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ringer_game::simulation::{Deathmatch, TeamDeathmatch};

    #[test]
    fn a_mode_gets_its_own_parts_and_those_for_every_mode() {
        let registry = Registry::standard()
            .with(ModeView::bare(&TeamDeathmatch).twin_stick().keys(&[("Kick", &[Fire])]))
            .with(ModeView::new(&TeamDeathmatch).draw(|_| {}))
            .with(ModeView::in_every_mode().draw(|_| {}));
        let summary = |mode| {
            let view = ModeView::registered(&registry, mode);
            (view.has_shooter, view.is_twin_stick, view.key_guide()[0].0, view.hud_parts().len())
        };
        assert_eq!(summary(&Deathmatch), (true, false, "Move", 1));
        assert_eq!(summary(&TeamDeathmatch), (false, true, "Kick", 2));
    }
}
