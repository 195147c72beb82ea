//! Shows the open arena in the light that the game will give it, or in the bright view.

use crate::open_scene;
use crate::widgets::{self, Widget};
use fyrox::core::log::Log;
use fyrox::engine::{ApplicationLoopController, GraphicsContext};
use fyrox::graph::SceneGraph;
use fyrox::gui::check_box::CheckBoxMessage;
use fyrox::gui::message::UiMessage;
use fyroxed_base::Editor;
use fyroxed_base::message::Message;
use fyroxed_base::plugin::EditorPlugin;
use ringer_game::background::{Background, collect};
use ringer_view::lighting::{Light, LightPasses, Unbaked};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// The light is baked again when the arena has been left alone this long.
const PAUSE: Duration = Duration::from_millis(500);

pub struct Lighting {
    pub switch: Widget,
    is_bright: bool,
    /// What the last bake gave.
    light: Light,
    /// When the arena was changed, if the newest bake started before that.
    changed: Option<Instant>,
    baking: Background<Light>,
    passes: LightPasses,
}

impl Lighting {
    pub fn new(editor: &mut Editor) -> Self {
        let ctx = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        let tip = "Lights everything evenly, without shadows. Untick it to see the game's light.";
        Self {
            switch: widgets::check_box(ctx, "Bright view", tip, false),
            is_bright: false,
            light: Light::Live,
            changed: None,
            baking: None,
            passes: LightPasses::muting_lamps(),
        }
    }

    fn note_change(&mut self, editor: &Editor) {
        let path = editor.scenes.current_scene_entry_ref().path.as_deref();
        let is_arena =
            open_scene::current(editor).is_some() && !path.is_some_and(open_scene::is_prefab);
        let has_window = matches!(editor.engine.graphics_context, GraphicsContext::Initialized(_));
        self.changed = (is_arena && has_window).then(Instant::now);
    }

    fn start_baking(&mut self, editor: &mut Editor) {
        let Some(scene) = open_scene::copy(editor) else { return };
        let arena = Unbaked::of(&scene.graph);
        if self.light == Light::Live && arena.needs_baking() {
            // The engine's light would leave it dark until the first bake is done.
            self.light = Light::Bright;
        }
        let bake =
            move || Ok(arena.bake(None).map_or(Light::Live, |it| Light::Baked(Arc::new(it))));
        self.baking = Some(std::thread::spawn(bake));
    }

    fn show(&mut self, editor: &mut Editor) {
        let GraphicsContext::Initialized(graphics) = &mut editor.engine.graphics_context else {
            return;
        };
        let light = if self.is_bright { &Light::Bright } else { &self.light };
        let mut quality = editor.settings.graphics.quality;
        if *light != Light::Live {
            quality.csm_settings.enabled = false;
            quality.point_shadows_enabled = false;
            quality.spot_shadows_enabled = false;
            quality.light_scatter_enabled = false;
        }
        if graphics.renderer.get_quality_settings() != quality {
            Log::verify(graphics.renderer.set_quality_settings(&quality));
        }
        self.passes.apply(&mut graphics.renderer, light);
    }
}

/// Draws how far each selected lamp reaches.
fn outline_selected_lamps(editor: &mut Editor) {
    let Some(scene) = open_scene::current(editor).map(|(it, _)| it.scene) else { return };
    let selected = open_scene::selected(editor).to_vec();
    let scene = &mut editor.engine.scenes[scene];
    for node in selected {
        if let Ok(node) = scene.graph.try_get_node(node)
            && (node.is_point_light() || node.is_spot_light())
        {
            node.debug_draw(&mut scene.drawing_context);
        }
    }
}

impl EditorPlugin for Lighting {
    fn on_scene_changed(&mut self, editor: &mut Editor) {
        self.baking = None;
        self.light = Light::Live;
        self.note_change(editor);
    }

    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        if open_scene::changes_scene(message) {
            self.note_change(editor);
        }
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, _: &mut Editor) {
        if let Some(&CheckBoxMessage::Check(Some(is_on))) = message.data_from(self.switch) {
            self.is_bright = is_on;
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if let Some(baked) = collect(&mut self.baking).transpose() {
            self.light = baked.unwrap_or(Light::Bright);
        }
        let is_due = |changed: &mut Instant| changed.elapsed() > PAUSE;
        if !self.is_bright && self.baking.is_none() && self.changed.take_if(is_due).is_some() {
            self.start_baking(editor);
        }
        self.show(editor);
        outline_selected_lamps(editor);
    }

    /// Keeps the editor awake until the light is in.
    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.baking.is_some() || self.changed.is_some() && !self.is_bright
    }
}
