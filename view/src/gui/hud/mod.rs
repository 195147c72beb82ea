//! What is drawn over the match while it is played.
//!
//! A mode takes part through a [`HudPart`], which draws on the [`Canvas`]. Sizes are in points. The
//! screen is at least 1000 by 720 points, and is scaled to the window.

mod crosshair;
mod damage;
mod gauges;
mod icons;
mod labels;
mod layers;
mod messages;
mod net_graph;
mod notices;
mod part;
mod pointers;
mod spectating;
mod standing;
mod strokes;
mod underwater;

pub use super::scores::ordinal;
pub use gauges::{GAUGE_SIZE, gauge_panel, show_health};
pub use part::HudPart;
pub use standing::team_score_rect;
pub use strokes::{arc, bar, cells, diamond, lettering, line, polygon};

pub(crate) use layers::{Covered, Hud};

use crate::input::TwinStick;
use crate::scene::Camera;
use crate::settings::{Action, Settings};
use egui::{Painter, Pos2, Rect, Ui, vec2};
use glam::Vec3;
use icons::Icons;
use ringer_online::client::MatchView;

/// The gap between the edge of the screen and anything on it.
pub const MARGIN: f32 = 22.0;

/// What a [`HudPart`] draws with and reads from in one frame.
pub struct Canvas<'a> {
    /// Draws shapes and text anywhere on the screen.
    pub painter: &'a Painter,
    /// Holds panels of widgets, such as a [`theme::panel`](crate::theme::panel).
    pub ui: &'a Ui,
    /// The whole screen.
    pub screen: Rect,
    /// The match.
    pub view: &'a MatchView<'a>,
    /// The camera through which the match is seen.
    pub camera: &'a Camera,
    /// Whether the middle of the screen is free of the scoreboard and the menus.
    pub is_clear: bool,
    icons: &'a Icons,
    settings: &'a Settings,
    /// This is set in a game that is played from above, where a bearing would mean nothing.
    twin_stick: Option<TwinStick>,
    /// The share of health a moment ago.
    trailing_health: f32,
}

impl Canvas<'_> {
    /// Where a point of the arena is on the screen, if it is in the picture.
    pub fn spot(&self, point: Vec3) -> Option<Pos2> {
        let seen = self.camera.project(point)?;
        let at = self.screen.center() + vec2(seen.x, seen.y) * self.screen.height() / 2.0;
        self.screen.contains(at).then_some(at)
    }

    /// Whether the player of a twin-stick mode used a gamepad last.
    pub fn is_on_gamepad(&self) -> bool {
        self.twin_stick.is_some_and(|sticks| sticks.on_gamepad)
    }

    /// The name of the key or button that the player has bound to `action`.
    pub fn key_for(&self, action: Action) -> String {
        let Some(TwinStick { on_gamepad, .. }) = self.twin_stick else {
            return self.settings.key_for(action);
        };
        let action = if on_gamepad { TwinStick::handiest_for(action) } else { action };
        let mut inputs = self.settings.bindings.of(action).iter();
        let input = inputs.find(|input| input.is_on_gamepad() == on_gamepad);
        input.map_or("No key".to_owned(), |&input| self.settings.key_names.of(input))
    }
}
