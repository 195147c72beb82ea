//! Hides the fields of a script that would change nothing on the selected node, such as fall
//! damage on a vehicle. Such a field names its condition with `#[reflect(tag = "...")]`.

use crate::open_scene;
use fyrox::engine::ApplicationLoopController;
use fyrox::graph::SceneGraph;
use fyrox::gui::inspector::Inspector;
use fyrox::gui::widget::WidgetMessage;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use fyroxed_base::Editor;
use fyroxed_base::plugin::EditorPlugin;
use fyroxed_base::plugins::inspector::InspectorPlugin;
use ringer_game::editing::FieldCondition;
use ringer_game::objects::Registry;
use std::sync::Arc;

/// Whether a field with `tag` has an effect on `node`. A tag that is no condition gives none.
pub fn has_effect(tag: &str, node: &Node, graph: &Graph, registry: &Registry) -> Option<bool> {
    if tag == "default behaviour" {
        return Some(uses_its_own_behaviour(node, graph, registry));
    }
    let conditions = registry.all::<FieldCondition>().filter(|condition| condition.tag == tag);
    conditions.map(|condition| (condition.holds)(node, graph)).reduce(|a, b| a || b)
}

/// A bot prefab's behaviour is never played if every mode with its kind of pawn names others.
fn uses_its_own_behaviour(bot: &Node, graph: &Graph, registry: &Registry) -> bool {
    let children = || bot.children().iter().map(|&child| &graph[child]);
    let modes = registry.modes().filter(|mode| children().any(|it| mode.chassis().is_on(it)));
    modes.map(|mode| mode.default_behaviours().is_empty()).reduce(|a, b| a || b).unwrap_or(true)
}

pub struct IdleFields(pub Arc<Registry>);

impl EditorPlugin for IdleFields {
    /// In every frame, since one field may decide on another.
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let Some(node) = open_scene::inspected(editor) else { return };
        let Some((_, scene)) = open_scene::current(editor) else { return };
        let ui = editor.engine.user_interfaces.first();
        let inspector = editor.plugins.get::<InspectorPlugin>().inspector;
        let forms = ui.traverse_iter(inspector).filter_map(|(_, it)| it.cast::<Inspector>());
        for row in forms.flat_map(|form| &form.context().entries) {
            if let Some(is_shown) = has_effect(&row.property_tag, node, &scene.graph, &self.0)
                && ui
                    .try_get_node(row.property_container)
                    .is_ok_and(|it| it.visibility() != is_shown)
            {
                ui.send(row.property_container, WidgetMessage::Visibility(is_shown));
            }
        }
    }
}
