//! The order of the stock inspector's rows, and the width of their names.

use crate::open_scene;
use crate::widgets::Widget;
use fyrox::core::uuid::Uuid;
use fyrox::engine::ApplicationLoopController;
use fyrox::graph::SceneGraph;
use fyrox::gui::grid::{Grid, GridMessage, SizeMode};
use fyrox::gui::inspector::{Inspector, InspectorMessage};
use fyrox::gui::text::Text;
use fyrox::gui::widget::WidgetMessage;
use fyroxed_base::Editor;
use fyroxed_base::message::Message;
use fyroxed_base::plugin::EditorPlugin;
use fyroxed_base::plugins::inspector::InspectorPlugin;

/// The width that the stock inspector gives to names, indent included.
const STOCK_NAME_WIDTH: f32 = 150.0;
const FIELD_NAME_WIDTH: f32 = 190.0;
/// Of the row that picks a script, where it is the choice that needs the room.
const PICKER_NAME_WIDTH: f32 = 110.0;

/// Moves a node's name, scripts and transform to the top of the inspector. The stock order has the
/// scripts last, a screen or two down. Also keeps the scripts' names true.
#[derive(Default)]
pub struct ScriptsFirst {
    /// The inspector's content when it was last put in order.
    ordered: Widget,
    /// The types of the selected node's scripts.
    scripts: Vec<Uuid>,
}

impl EditorPlugin for ScriptsFirst {
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let ui = editor.engine.user_interfaces.first();
        let inspector = editor.plugins.get::<InspectorPlugin>().inspector;
        let content = ui[inspector].context().stack_panel.to_base();
        let node = open_scene::inspected(editor);
        let scripts = node.into_iter().flat_map(|it| it.scripts()).map(|it| it.id()).collect();
        let has_same_scripts = std::mem::replace(&mut self.scripts, scripts) == self.scripts;
        if std::mem::replace(&mut self.ordered, content) == content {
            // The stock form is reused for the next node, with the last one's script names.
            if !has_same_scripts {
                ui.send(inspector, InspectorMessage::Context(Default::default()));
                editor.message_sender.send(Message::ForceSync);
            }
            return;
        }
        let contexts = ui.traverse_iter(inspector).filter_map(|(_, it)| it.cast::<Inspector>());
        let mut contexts = contexts.map(Inspector::context);
        if let Some(node) = contexts.find(|it| it.find_property_editor("scripts").is_some()) {
            let fields = ["local_transform", "scripts", "name"];
            for field in fields.into_iter().filter_map(|name| node.find_property_editor(name)) {
                ui.send(field.property_container, WidgetMessage::Lowermost);
            }
        }
    }
}

/// Widens the names of scripts' fields, which stand so far in that the stock width cuts them off.
pub struct WholeNames;

impl EditorPlugin for WholeNames {
    /// In every frame, since a list builds its rows anew when it grows.
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let ui = editor.engine.user_interfaces.first();
        let inspector = editor.plugins.get::<InspectorPlugin>().inspector;
        let forms = ui.traverse_iter(inspector).filter_map(|(_, it)| it.cast::<Inspector>());
        let mut rows = forms.filter_map(|form| form.context().find_property_editor("scripts"));
        let Some(scripts) = rows.next() else { return };
        for (handle, widget) in ui.traverse_iter(scripts.property_container) {
            let Some(grid) = widget.cast::<Grid>() else { continue };
            let mut columns = grid.columns.borrow().clone();
            if let Some(names) = columns.first_mut()
                && (names.size_mode, names.desired_size) == (SizeMode::Strict, STOCK_NAME_WIDTH)
            {
                let mut parts = ui.traverse_iter(handle).filter_map(|(_, it)| it.cast::<Text>());
                let picks_script = parts.next().is_some_and(|name| name.text() == "Script");
                names.desired_size =
                    if picks_script { PICKER_NAME_WIDTH } else { FIELD_NAME_WIDTH };
                ui.send(handle, GridMessage::Columns(columns));
            }
        }
    }
}
