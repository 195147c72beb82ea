//! The menus and the HUD, in egui.

mod files;
mod fonts;
mod hosting;
pub mod hud;
mod menu;
mod overlay;
mod painter;
mod replays;
mod scores;
mod servers;
mod settings;
pub mod theme;

pub(super) use hud::{Covered, Hud};
pub(super) use menu::{Menu, MenuChoice};
pub(super) use overlay::{KeyGuide, Overlay, PauseChoice, PauseMenu, loading_screen};
pub(super) use scores::ResultsChoice;
pub(super) use settings::SettingsScreen;

use super::audio::Sound;
use egui::output::OutputEvent;
use egui::{Align2, ClippedPrimitive, Key, ViewportId};
use fonts::Fonts;
use fyrox::engine::Engine;
use fyrox::event::WindowEvent;
use fyrox::resource::texture::TextureResource;
use fyrox::window::Window;
use gilrs::Button;
use painter::Painter;
use ringer_game::Result;
use ringer_game::content::Content;

/// The interface is laid out for a picture of at least this many points, and scaled to the window.
const LAYOUT_SIZE: egui::Vec2 = egui::vec2(1000.0, 720.0);

pub(super) struct Gui {
    input: egui_winit::State,
    painter: Painter,
    fonts: Fonts,
    /// What the last run drew, and at how many pixels to the point.
    picture: (Vec<ClippedPrimitive>, f32),
    /// The sound of the widget that was used in the last run.
    sound: Option<Sound>,
}

fn themed_context(content: &Content) -> Result<(egui::Context, Fonts)> {
    let context = egui::Context::default();
    let fonts = Fonts::install(&context, content)?;
    theme::apply(&context);
    Ok((context, fonts))
}

/// Makes a context for tests, which run the interface without a window.
#[cfg(test)]
pub(super) fn windowless_context(content: &Content) -> egui::Context {
    themed_context(content).unwrap().0
}

impl Gui {
    pub fn new(engine: &mut Engine, content: &Content) -> Result<Self> {
        let (context, fonts) = themed_context(content)?;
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
        Ok(Self { input, painter, fonts, picture: (Vec::new(), 1.0), sound: None })
    }

    pub fn take_event(&mut self, window: &Window, event: &WindowEvent) {
        let _ = self.input.on_window_event(window, event);
    }

    /// Works the menus as the arrow keys and Enter do.
    pub fn take_gamepad(&mut self, button: Button) {
        let has_focus = self.input.egui_ctx().memory(|memory| memory.focused().is_some());
        let key = match button {
            Button::DPadUp => Key::ArrowUp,
            Button::DPadDown => Key::ArrowDown,
            Button::DPadLeft => Key::ArrowLeft,
            Button::DPadRight => Key::ArrowRight,
            Button::RightTrigger => Key::Tab,
            Button::South => Key::Enter,
            _ => return,
        };
        let (key, modifiers) = (if has_focus { key } else { Key::Tab }, egui::Modifiers::NONE);
        let event = |pressed| egui::Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        };
        self.input.egui_input_mut().events.extend([true, false].map(event));
    }

    pub fn take_sound(&mut self) -> Option<Sound> {
        self.sound.take()
    }

    pub fn context(&self) -> egui::Context {
        self.input.egui_ctx().clone()
    }

    /// The input for one run of the context.
    pub fn begin(&mut self, window: &Window) -> egui::RawInput {
        let fit = (egui_winit::screen_size_in_pixels(window) / LAYOUT_SIZE).min_elem().max(0.5);
        self.context().set_zoom_factor(fit / window.scale_factor() as f32);
        self.input.take_egui_input(window)
    }

    pub fn end(&mut self, window: &Window, output: egui::FullOutput) {
        let context = self.context();
        self.sound = output.platform_output.events.iter().find_map(|event| match event {
            OutputEvent::Clicked(_) => Some(Sound::CLICK),
            OutputEvent::ValueChanged(_) => Some(Sound::POINT),
            _ => None,
        });
        self.input.handle_platform_output(window, output.platform_output);
        self.painter.update_textures(output.textures_delta);
        self.fonts.cover(&context, &output.shapes);
        self.picture =
            (context.tessellate(output.shapes, output.pixels_per_point), output.pixels_per_point);
    }

    /// Hands the last run to the engine. Call it between the engine's update and its drawing.
    /// `scene` is the match's picture, if that is not drawn straight to the window.
    pub fn paint(&mut self, engine: &mut Engine, scene: Option<TextureResource>) {
        self.painter.paint(engine, scene, &self.picture.0, self.picture.1);
    }
}

/// `frame_s` is the length of a recent frame.
pub(super) fn frame_counter(ui: &egui::Ui, frame_s: f32) {
    let text = format!("{:.0} fps · {:.1} ms", 1.0 / frame_s.max(1e-4), frame_s * 1000.0);
    let corner = ui.ctx().content_rect().right_top() + egui::vec2(-22.0, 2.0);
    theme::tab(ui.painter(), corner, Align2::RIGHT_TOP, theme::bold(11.0), &[(&text, theme::INK)]);
}
