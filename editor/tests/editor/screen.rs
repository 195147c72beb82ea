//! An editor that writes down which words are where on its screen, so that a test can aim the
//! mouse at them. It takes its input from the window alone.

use crate::assembled;
use fyrox::engine::{ApplicationLoopController, GraphicsContext};
use fyrox::event_loop::EventLoop;
use fyrox::graph::SceneGraph;
use fyrox::gui::button::Button;
use fyrox::gui::text::Text;
use fyrox::gui::text_box::TextBox;
use fyrox::renderer::QualitySettings;
use fyroxed_base::Editor;
use fyroxed_base::plugin::EditorPlugin;
use fyroxed_base::scene::GameScene;
use glam::{Mat4, Vec3, vec3};
use serde::{Deserialize, Serialize};

pub const PART: &str = "window";
pub const FILE: &str = "screen.json";

pub type Point = (i32, i32);

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Screen {
    pub pointer: Point,
    /// Each with a point near its start. Those in a text box are in square brackets, and the name
    /// of a button in round ones.
    pub words: Vec<(String, Point)>,
    /// Where the scene's camera is, and what takes a point of the scene to its pixel.
    pub eye: Vec3,
    pub projection: Mat4,
}

pub fn play() {
    let mut editor = assembled();
    editor.settings.graphics.quality = QualitySettings::low();
    editor.settings.graphics.quality.csm_settings.enabled = false;
    editor.add_editor_plugin(Screen::default());
    editor.run(EventLoop::new().unwrap());
}

impl EditorPlugin for Screen {
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let GraphicsContext::Initialized(graphics) = &editor.engine.graphics_context else {
            return;
        };
        let origin = graphics.window.inner_position().unwrap();
        let on_screen = |x: f32, y: f32| (origin.x + x as i32, origin.y + y as i32);
        let ui = editor.engine.user_interfaces.first();
        let shown = ui.traverse_iter(ui.root()).filter(|(_, widget)| widget.is_globally_visible());
        let words = shown.filter_map(|(_, widget)| {
            let text = widget.cast::<Text>().map(Text::text);
            let text = text.or_else(|| Some(format!("[{}]", widget.cast::<TextBox>()?.text())));
            let named = widget.cast::<Button>().filter(|it| !it.name().is_empty());
            let text = text.or_else(|| Some(format!("({})", named?.name())))?;
            let bounds = widget.screen_bounds();
            Some((text, on_screen(bounds.x() + 6.0, bounds.center().y)))
        });
        let pointer = on_screen(ui.cursor_position().x, ui.cursor_position().y);
        let mut now = Self { pointer, words: words.collect(), ..Self::default() };
        if let Some(scene) =
            editor.scenes.current_scene_controller_ref().downcast_ref::<GameScene>()
        {
            let camera = &editor.engine.scenes[scene.scene].graph[scene.camera_controller.camera];
            let frame = editor.scene_viewer.frame_bounds(ui);
            let middle =
                vec3(origin.x as f32 + frame.center().x, origin.y as f32 + frame.center().y, 0.0);
            now.eye = camera.global_position().into();
            now.projection = Mat4::from_translation(middle)
                * Mat4::from_scale(vec3(frame.w(), -frame.h(), 2.0) / 2.0)
                * Mat4::from(camera.view_projection_matrix());
        }
        if now != *self {
            std::fs::write("screen.new", serde_json::to_vec(&now).unwrap()).unwrap();
            std::fs::rename("screen.new", FILE).unwrap();
            *self = now;
        }
    }
}
