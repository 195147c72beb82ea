//! Hides the fields of a script that would change nothing on the selected node, such as a
//! hovercraft's fall damage. Such a field names its condition with `#[reflect(tag = "...")]`.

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
use ringer_game::scripts::{
    DuelController, Goal, Guard, Inventory, Objective, Pickup, PlayerController, Supply,
};

/// Whether a field with `tag` has an effect on `node`; none for a tag that is no condition.
pub fn has_effect(tag: &str, node: &Node, graph: &Graph) -> Option<bool> {
    let goal = || node.try_get_script::<Objective>().map(|objective| *objective.goal);
    let pickup = || node.try_get_script::<Pickup>();
    Some(match tag {
        "on foot" => node.has_script::<PlayerController>(),
        "armed" => node.has_script::<Inventory>(),
        "can kill" => node.has_script::<Inventory>() || node.has_script::<DuelController>(),
        // A duel names the behaviours of both its sides.
        "no duellist" => {
            !node.children().iter().any(|&it| graph[it].has_script::<DuelController>())
        }
        "no guard" => !node.has_script::<Guard>(),
        "counts guards" => goal() == Some(Goal::Destroy),
        "is a place" => goal() != Some(Goal::Destroy),
        "heals" => pickup().is_some_and(|pickup| *pickup.supply == Supply::Health),
        "refills" => pickup().is_some_and(|pickup| *pickup.lasts_s <= 0.0),
        _ => return None,
    })
}

pub struct IdleFields;

impl EditorPlugin for IdleFields {
    /// In every frame, since one field may decide on another.
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let Some(node) = open_scene::inspected(editor) else { return };
        let Some((_, scene)) = open_scene::current(editor) else { return };
        let ui = editor.engine.user_interfaces.first();
        let inspector = editor.plugins.get::<InspectorPlugin>().inspector;
        let forms = ui.traverse_iter(inspector).filter_map(|(_, it)| it.cast::<Inspector>());
        for row in forms.flat_map(|form| &form.context().entries) {
            if let Some(is_shown) = has_effect(&row.property_tag, node, &scene.graph)
                && ui
                    .try_get_node(row.property_container)
                    .is_ok_and(|it| it.visibility() != is_shown)
            {
                ui.send(row.property_container, WidgetMessage::Visibility(is_shown));
            }
        }
    }
}
