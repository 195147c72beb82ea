//! The title of the editor's window.

use fyrox::engine::{ApplicationLoopController, GraphicsContext};
use fyroxed_base::Editor;
use fyroxed_base::message::Message;
use fyroxed_base::plugin::EditorPlugin;

/// The title that was set last.
#[derive(Default)]
pub struct Title(String);

impl EditorPlugin for Title {
    fn on_message(&mut self, message: &Message, _: &mut Editor) {
        // The stock editor is about to set its own.
        if let Message::Configure { .. } = message {
            self.0.clear();
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let GraphicsContext::Initialized(graphics) = &editor.engine.graphics_context else {
            return;
        };
        let entry = editor.scenes.current_scene_entry_ref();
        let name = entry.path.as_ref().and_then(|path| path.file_name());
        let name = name.map_or("Untitled".into(), |name| name.to_string_lossy());
        let title =
            format!("{}{name} - Ringer editor", if entry.has_unsaved_changes { "*" } else { "" });
        if title != self.0 {
            graphics.window.set_title(&title);
            self.0 = title;
        }
    }
}
