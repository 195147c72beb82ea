//! The host's bot debugger: panels and marks over the match that show what one bot knows and why
//! it acts. A mode adds to them with a [`DebuggerPart`].

mod camera;
mod chart_view;
mod marks;
mod mind_view;
pub mod palette;
mod panels;
mod part;
mod places;
mod program_view;
mod replay_player;
mod rerunner;

mod team_view;
mod timeline;

pub use marks::Marks;
pub use part::DebuggerPart;

pub(crate) use camera::HALF_HEIGHT;
pub(crate) use replay_player::ReplayPlayer;

use camera::DebugCamera;
use egui::Ui;
use glam::{Vec2, Vec3};
use ringer_bots::Chart;
use ringer_bots::diagram::Diagram;
use ringer_online::client::MatchView;
use ringer_online::probe::{Playhead, Probe, RecordedMind, Report};
use ringer_rules::{Aim, NetId};
use std::sync::Arc;
use std::time::Instant;

pub(crate) struct Debugger {
    probe: Probe,
    /// What the mode of the present match adds.
    pub parts: Vec<&'static dyn DebuggerPart>,
    is_open: bool,
    bot: NetId,
    camera: DebugCamera,
    /// The layout of the chart that was drawn last.
    diagram: Option<(Arc<Chart>, Diagram)>,
    last_frame: Instant,
}

impl Debugger {
    pub fn new(probe: Probe) -> Self {
        let (last_frame, bot, camera) = (probe.now(), NetId::default(), DebugCamera::default());
        Self { probe, parts: Vec::new(), is_open: false, bot, camera, diagram: None, last_frame }
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// A live game goes on at full speed once the debugger is closed.
    pub fn toggle(&mut self) {
        self.is_open = !self.is_open && !self.probe.is_blind();
        self.probe.watch(self.is_open.then_some(self.bot));
        if self.probe.playhead().is_none() {
            self.probe.set_speed(1.0);
        }
    }

    /// The game's time, and the seconds of it since the last call, up to the `real_dt` of this frame.
    pub fn begin_frame(&mut self, real_dt: f32) -> (Instant, f32) {
        let now = self.probe.now();
        let passed = now.saturating_duration_since(std::mem::replace(&mut self.last_frame, now));
        (now, passed.as_secs_f32().min(real_dt * self.probe.speed().max(1.0)))
    }

    /// Where the camera is to be and to look, while the debugger has it.
    pub fn viewpoint(&mut self, game: &MatchView, real_dt: f32) -> Option<(Vec3, Aim)> {
        self.is_open
            .then(|| self.camera.advance(game, self.bot, self.probe.report().extent, real_dt))
    }

    /// `project` gives where a point is seen: right and down from the centre, in half heights.
    pub fn show(&mut self, ui: &mut Ui, game: &MatchView, project: &dyn Fn(Vec3) -> Option<Vec2>) {
        let screen = ui.ctx().content_rect();
        let mut free = screen;
        if self.is_open {
            let report = self.probe.report();
            if report.bots.iter().all(|(bot, _)| *bot != self.bot) {
                self.bot = report.bots.first().map_or(self.bot, |(bot, _)| *bot);
            }
            free = self.show_panels(ui, &report, game);
            self.camera.frame_within(free, screen);
            self.probe.watch(Some(self.bot));
            if let Some(insight) = &report.insight {
                let marks = Marks::new(ui.painter().with_clip_rect(free), screen, project);
                places::mark(&marks, insight);
                marks.draw(insight, game);
                for part in &self.parts {
                    part.mark(&marks, insight, game);
                }
                if let Some(program) = &report.program {
                    program_view::draw(&marks, program);
                }
            }
        }
        timeline::show(ui, free, &self.probe);
        panels::faults(ui, free, &self.probe.faults(), &self.probe.program_faults());
    }
}
