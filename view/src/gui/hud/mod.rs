//! What is drawn over the match while it is played.

mod absence;
mod crosshair;
mod crowding;
mod dashboard;
mod duel;
mod gauges;
mod icons;
mod messages;
mod net_graph;
mod notices;
mod pointers;
mod race;
mod standing;
mod strokes;
mod wounds;

pub(crate) use dashboard::{Dashboard, SoldierDashboard};
pub(crate) use duel::DuelDashboard;
pub(crate) use race::RaceDashboard;

use super::scores;
use crate::audio::Mixer;
use crate::input::TwinStick;
use crate::present::{Camera, Kit, Presenter};
use crate::settings::Settings;
use absence::Absence;
use egui::{Painter, Rect, Ui, vec2};
use icons::Icons;
use messages::Messages;
use net_graph::NetGraph;
use notices::Notices;
use ringer_game::Cue;
use ringer_game::scripts::{HealthSync, Phase};
use ringer_online::client::{MatchView, Statistics};
use wounds::Wounds;

/// Between the edge of the screen and anything on it.
const MARGIN: f32 = 22.0;

/// What each part of the HUD draws with and from.
pub(crate) struct Canvas<'a> {
    painter: &'a Painter,
    screen: Rect,
    view: &'a MatchView<'a>,
    camera: &'a Camera,
    icons: &'a Icons,
    settings: &'a Settings,
    /// In a game that is played from above, where a compass or a bearing would mean nothing.
    twin_stick: Option<TwinStick>,
    /// No table or menu is in the middle of the screen.
    is_clear: bool,
    /// The share of health a moment ago.
    trailing_health: f32,
}

#[derive(Default)]
pub(crate) struct Hud {
    icons: Icons,
    messages: Messages,
    net_graph: NetGraph,
    notices: Notices,
    dashboard: Box<dyn Dashboard>,
    wounds: Wounds,
    absence: Absence,
}

/// What else is on the screen.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Covered {
    No,
    ByScores,
    ByChat,
    ByMenu,
}

impl Hud {
    pub fn toggle_net_graph(&mut self) {
        self.net_graph.is_shown = !self.net_graph.is_shown;
    }

    /// Forgets the last match, all but its chat.
    pub fn begin_match(&mut self, kit: &Kit, dashboard: Box<dyn Dashboard>) {
        let Self { messages, net_graph, .. } = std::mem::take(self);
        *self = Self { icons: Icons::of(kit), messages, net_graph, dashboard, ..Self::default() };
        self.messages.clear_feed();
    }

    pub fn update(
        &mut self,
        view: &MatchView,
        cues: &[Cue],
        statistics: Statistics,
        mixer: &mut Mixer,
        dt: f32,
    ) {
        self.messages.update(view, cues, mixer, dt);
        self.net_graph.update(statistics, view.drawing_delay(), dt);
        self.notices.update(view, cues, self.dashboard.start_call(), mixer, dt);
        self.dashboard.update(view, cues, mixer, dt);
        self.wounds.update(view, cues, mixer, dt);
        self.absence.update(view, cues, dt);
    }

    pub fn show(
        &mut self,
        ui: &Ui,
        view: &MatchView,
        presenter: &Presenter,
        settings: &Settings,
        twin_stick: Option<TwinStick>,
        covered: Covered,
    ) {
        self.icons.upload(ui.ctx());
        let (painter, screen, camera) = (ui.painter(), ui.ctx().content_rect(), presenter.camera());
        let (icons, trailing_health) = (&self.icons, self.wounds.trailing_share());
        let is_clear = matches!(covered, Covered::No | Covered::ByChat);
        let canvas = &Canvas {
            painter,
            screen,
            view,
            camera,
            icons,
            settings,
            twin_stick,
            is_clear,
            trailing_health,
        };
        let mut corner = screen.left_top() + vec2(MARGIN, MARGIN);
        if view.status().phase != Phase::Results {
            self.dashboard.underlay(canvas);
            pointers::show(canvas);
            match view.own_body().and(view.script::<HealthSync>(view.me())) {
                Some(health) => self.wounds.show(canvas, health),
                None => self.absence.show(
                    canvas,
                    presenter.followed(),
                    self.dashboard.is_first_person(),
                ),
            }
            self.dashboard.show(canvas);
            self.absence.show_return(canvas);
            corner = standing::show(canvas, self.dashboard.clock(view), corner);
            is_clear.then(|| self.notices.show(canvas));
            if covered == Covered::ByScores {
                scores::scoreboard(ui, view);
            }
        }
        self.messages.show(canvas, covered == Covered::ByChat);
        self.net_graph.show(painter, corner);
    }
}
