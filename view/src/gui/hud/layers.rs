//! The whole HUD: the common parts and the mode's own, in the order in which they are drawn.

use super::crosshair::{self, Reticle};
use super::damage::DamageHud;
use super::icons::Icons;
use super::messages::Messages;
use super::net_graph::NetGraph;
use super::notices::Notices;
use super::spectating::SpectatorHud;
use super::{Canvas, HudPart, MARGIN, gauges, pointers, standing, underwater};
use crate::audio::Mixer;
use crate::gui::scores::{self, ResultsChoice};
use crate::input::TwinStick;
use crate::scene::{Camera, MatchAssets};
use crate::settings::Settings;
use egui::{Pos2, Ui, vec2};
use ringer_game::Cue;
use ringer_game::scripts::{HealthSync, Phase};
use ringer_online::client::{MatchView, Statistics};
use ringer_rules::NetId;

#[derive(Default)]
pub(crate) struct Hud {
    icons: Icons,
    messages: Messages,
    net_graph: NetGraph,
    notices: Notices,
    /// A mode that is shown without the shooter's look has none, and no weapon gauges either.
    reticle: Option<Reticle>,
    parts: Vec<Box<dyn HudPart>>,
    damage: DamageHud,
    spectating: SpectatorHud,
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
    pub fn begin_match(
        &mut self,
        assets: &MatchAssets,
        has_shooter: bool,
        parts: Vec<Box<dyn HudPart>>,
    ) {
        let Self { messages, net_graph, .. } = std::mem::take(self);
        let icons = Icons::of(assets);
        let reticle = has_shooter.then(Reticle::default);
        *self = Self { icons, messages, net_graph, reticle, parts, ..Self::default() };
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
        let start_call = self.parts.iter().find_map(|part| part.start_call()).unwrap_or("FIGHT");
        self.notices.update(view, cues, start_call, mixer, dt);
        if let Some(reticle) = &mut self.reticle {
            reticle.update(view, cues, mixer, dt);
        }
        for part in &mut self.parts {
            part.update(view, cues, mixer, dt);
        }
        self.damage.update(view, cues, mixer, dt);
        self.spectating.update(view, cues, dt);
    }

    pub fn upload_icons(&mut self, context: &egui::Context) {
        self.icons.upload(context);
    }

    pub fn canvas<'a>(
        &'a self,
        ui: &'a Ui,
        view: &'a MatchView<'a>,
        camera: &'a Camera,
        settings: &'a Settings,
        twin_stick: Option<TwinStick>,
        covered: Covered,
    ) -> Canvas<'a> {
        Canvas {
            painter: ui.painter(),
            ui,
            screen: ui.ctx().content_rect(),
            view,
            camera,
            is_clear: matches!(covered, Covered::No | Covered::ByChat),
            icons: &self.icons,
            settings,
            twin_stick,
            trailing_health: self.damage.trailing_share(),
        }
    }

    /// `followed` is the player whom a spectator follows.
    pub fn show(&self, canvas: &Canvas, followed: Option<NetId>, covered: Covered) {
        let phase = canvas.view.status().phase;
        if phase.is_before_play() && self.parts.iter().any(|part| part.show_waiting_screen(canvas))
        {
            return;
        }
        underwater::show(canvas);
        let mut corner = canvas.screen.left_top() + vec2(MARGIN, MARGIN);
        if phase != Phase::Results {
            corner = self.show_play(canvas, followed, corner);
            if covered == Covered::ByScores {
                scores::scoreboard(canvas.ui, canvas.view);
            }
        }
        self.messages.show(canvas, covered == Covered::ByChat);
        self.net_graph.show(canvas.painter, corner);
    }

    /// `may_watch` offers the match's replay.
    pub fn show_results(&self, canvas: &Canvas, may_watch: bool) -> Option<ResultsChoice> {
        if self.parts.iter().any(|part| part.show_results_screen(canvas)) {
            return None;
        }
        let notes = self.parts.iter().filter_map(|part| part.results_note(canvas.view));
        scores::results(canvas.ui, canvas.view, &Vec::from_iter(notes), may_watch)
    }

    /// The left column starts at `corner`. Returns the place where it goes on.
    fn show_play(&self, canvas: &Canvas, followed: Option<NetId>, corner: Pos2) -> Pos2 {
        let view = canvas.view;
        let shooter = self.reticle.as_ref().zip(view.soldier());
        let has_crosshair = canvas.twin_stick.is_none();
        let mut markers = view.markers();
        markers.retain(|marker| !self.parts.iter().any(|part| part.hides_marker(view, marker)));

        if let Some((reticle, _)) = shooter
            && has_crosshair
        {
            reticle.show_scope(canvas);
        }
        pointers::show(canvas, &markers);
        match view.own_body().and(view.script::<HealthSync>(view.me())) {
            Some(health) => self.damage.show(canvas, health),
            None => self.spectating.show(canvas, followed, self.reticle.is_some()),
        }
        if let Some((reticle, soldier)) = shooter {
            if canvas.is_clear && has_crosshair {
                reticle.show(canvas, &soldier.loadout);
            }
            gauges::show(canvas, &soldier);
        }
        for part in &self.parts {
            part.show(canvas);
        }
        crosshair::show_pointer(canvas);
        self.spectating.show_return(canvas);
        let clock = self.parts.iter().find_map(|part| part.clock(view));
        let corner = standing::show(canvas, &markers, clock, corner);
        if canvas.is_clear {
            self.notices.show(canvas, self.parts.iter().find_map(|part| part.hint(canvas)));
        }
        corner
    }
}
