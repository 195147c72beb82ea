//! Takes the dead rows out of the stock inspector's lists.
//!
//! A list whose length has changed gets new rows each time that the editor syncs, but drops only
//! the rows that were in place by then. A save syncs too, so an edit that is saved in the same
//! frame leaves two sets of rows. Only the last set is connected to the scene.

use crate::widgets::Widget;
use fyrox::core::reflect::Reflect;
use fyrox::graph::SceneGraph;
use fyrox::gui::message::UiMessage;
use fyrox::gui::widget::WidgetMessage;
use fyrox::gui::{UiNode, UserInterface};
use fyroxed_base::Editor;
use fyroxed_base::plugin::EditorPlugin;

pub struct ListRows;

/// The number of items, if `widget` edits a list. Its type differs with that of the items.
fn length_of(widget: &UiNode) -> Option<usize> {
    let mut length = None;
    if widget.type_name().contains("::CollectionEditor<") {
        widget.field("items", &mut |items| {
            if let Some(items) = items {
                items.as_array(&mut |items| length = items.map(|it| it.reflect_len()));
            }
        });
    }
    length
}

fn dead_rows(ui: &UserInterface, panel: Widget) -> Option<&[Widget]> {
    let panel = ui.try_get_node(panel).ok()?;
    let length = length_of(ui.try_get_node(panel.parent()).ok()?)?;
    Some(&panel.children()[..panel.children().len().checked_sub(length)?])
}

fn remove_dead_rows(message: &UiMessage, ui: &UserInterface) {
    if let Some(&WidgetMessage::LinkWith(panel)) = message.data() {
        for &row in dead_rows(ui, panel).unwrap_or_default() {
            ui.send(row, WidgetMessage::Remove);
        }
    }
}

impl EditorPlugin for ListRows {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        remove_dead_rows(message, editor.engine.user_interfaces.first());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::core::algebra::Vector2;
    use fyrox::core::reflect::prelude::*;
    use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer;
    use fyrox::gui::inspector::editors::collection::VecCollectionPropertyEditorDefinition;
    use fyrox::gui::inspector::{InspectorContext, InspectorContextArgs};
    use fyrox::gui::numeric::NumericUpDown;
    use std::sync::Arc;

    #[derive(Clone, Debug, Reflect)]
    struct Form {
        list: Vec<u32>,
    }

    #[test]
    fn a_list_that_is_synced_twice_in_a_frame_shows_only_its_last_rows() {
        let mut ui = UserInterface::new(Vector2::new(800.0, 600.0));
        let editors = PropertyEditorDefinitionContainer::with_default_editors();
        editors.insert(VecCollectionPropertyEditorDefinition::<u32>::new());
        let context = InspectorContext::from_object(InspectorContextArgs {
            object: &Form { list: vec![1] },
            ctx: &mut ui.build_ctx(),
            definition_container: Arc::new(editors),
            environment: None,
            layer_index: 0,
            generate_property_string_values: false,
            filter: Default::default(),
            name_column_width: 150.0,
            base_path: String::new(),
            has_parent_object: false,
        });
        let list = context.find_property_editor("list").unwrap().property_editor;
        for syncs in [[vec![2, 3], vec![4, 5]], [vec![6], vec![7]], [vec![8, 9], vec![]]] {
            for list in syncs.clone() {
                let form = Form { list };
                context.sync(&form, &mut ui, 0, false, Default::default(), String::new()).unwrap();
            }
            while let Some(message) = ui.poll_message() {
                remove_dead_rows(&message, &ui);
            }
            let rows = ui[ui[list].children()[0]].children();
            let fields = rows
                .iter()
                .flat_map(|&row| ui.traverse_iter(row))
                .filter_map(|it| it.1.cast::<NumericUpDown<u32>>());
            assert_eq!(Vec::from_iter(fields.map(|it| *it.value)), syncs[1]);
        }
    }
}
