//! Keeps Undo, Redo and Save working wherever the keyboard's focus is.

use crate::widgets::Widget;
use fyrox::engine::ApplicationLoopController;
use fyrox::graph::SceneGraph;
use fyrox::gui::inspector::editors::inherit::InheritablePropertyEditor;
use fyrox::gui::key::HotKey;
use fyrox::gui::message::UiMessage;
use fyrox::gui::widget::WidgetMessage;
use fyroxed_base::Editor;
use fyroxed_base::plugin::EditorPlugin;

#[derive(Default)]
pub struct Shortcuts {
    focused: Widget,
}

/// Whether a message is the second copy that the inspector makes of each one from a field.
pub fn is_echo(message: &UiMessage, editor: &Editor) -> bool {
    let widget = editor.engine.user_interfaces.first().try_get_node(message.destination());
    widget.is_ok_and(|widget| widget.cast::<InheritablePropertyEditor>().is_some())
}

impl EditorPlugin for Shortcuts {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        match message.data() {
            Some(WidgetMessage::KeyDown(_)) if is_echo(message, editor) => {
                message.set_handled(true)
            }
            Some(WidgetMessage::Focus) => self.focused = message.destination(),
            // Fields and lists claim every key, even those that they have no use for.
            Some(&WidgetMessage::KeyDown(code)) => {
                let modifiers = editor.engine.user_interfaces.first().keyboard_modifiers();
                let keys = &editor.settings.key_bindings;
                let pressed = HotKey::Some { code, modifiers };
                if modifiers.control
                    && [&keys.undo, &keys.redo, &keys.save_scene].contains(&&pressed)
                {
                    message.set_handled(false);
                }
            }
            _ => {}
        }
    }

    /// Keys go nowhere while the focus is on a closed menu or a removed row.
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let ui = editor.engine.user_interfaces.first();
        if !ui.try_get_node(self.focused).is_ok_and(|widget| widget.is_globally_visible()) {
            self.focused = ui.root();
            ui.send(self.focused, WidgetMessage::Focus);
        }
    }
}
