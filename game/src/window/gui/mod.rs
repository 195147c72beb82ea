//! The menus and the HUD, in egui.

mod fonts;
mod hud;
mod menu;
mod messages;
mod net_graph;
mod overlay;
mod painter;
mod scores;
mod servers;
mod theme;

pub(super) use hud::Hud;
pub(super) use menu::{Menu, MenuChoice};
pub(super) use overlay::{Overlay, PauseChoice, PauseMenu, loading_screen};
pub(super) use scores::results;

use crate::Result;
use crate::content::Content;
use egui::{ClippedPrimitive, ViewportId};
use fonts::Fonts;
use fyrox::engine::Engine;
use fyrox::event::WindowEvent;
use fyrox::window::Window;
use painter::Painter;

/// The interface is laid out for a picture of at least this many points, and scaled to the window.
const LAYOUT_SIZE: egui::Vec2 = egui::vec2(1000.0, 720.0);

pub(super) struct Gui {
    input: egui_winit::State,
    painter: Painter,
    fonts: Fonts,
    /// What the last run drew, and at how many pixels to the point.
    picture: (Vec<ClippedPrimitive>, f32),
}

impl Gui {
    pub fn new(engine: &mut Engine, content: &Content) -> Result<Self> {
        let context = egui::Context::default();
        let fonts = Fonts::install(&context, content)?;
        theme::apply(&context);
        let painter = Painter::new(engine);
        let window = &engine.graphics_context.as_initialized_ref().window;
        let input = egui_winit::State::new(
            context,
            ViewportId::ROOT,
            window,
            Some(window.scale_factor() as f32),
            None,
            Some(2048),
        );
        Ok(Self { input, painter, fonts, picture: (Vec::new(), 1.0) })
    }

    pub fn take_event(&mut self, window: &Window, event: &WindowEvent) {
        let _ = self.input.on_window_event(window, event);
    }

    /// Lays out one frame, and gives what the player chose in it.
    pub fn run<T>(
        &mut self,
        window: &Window,
        mut show: impl FnMut(&mut egui::Ui) -> Option<T>,
    ) -> Option<T> {
        let context = self.input.egui_ctx().clone();
        let fit = (egui_winit::screen_size_in_pixels(window) / LAYOUT_SIZE).min_elem().max(0.5);
        context.set_zoom_factor(fit / window.scale_factor() as f32);
        let mut choice = None;
        let output = context
            .run_ui(self.input.take_egui_input(window), |ui| choice = show(ui).or(choice.take()));
        self.input.handle_platform_output(window, output.platform_output);
        self.painter.update_textures(output.textures_delta);
        self.fonts.cover(&context, &output.shapes);
        self.picture =
            (context.tessellate(output.shapes, output.pixels_per_point), output.pixels_per_point);
        choice
    }

    /// Hands the last run to the engine. Call it between the engine's update and its drawing.
    pub fn paint(&mut self, engine: &mut Engine) {
        self.painter.paint(engine, &self.picture.0, self.picture.1);
    }
}
