//! Dragging a behaviour onto a guard or a bot, and a weapon onto a spawner.

use crate::open_scene;
use crate::placing::SwapScripts;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::gui::UiNode;
use fyrox::gui::message::UiMessage;
use fyrox::gui::widget::WidgetMessage;
use fyrox::scene::node::Node;
use fyrox::script::Script;
use fyroxed_base::Editor;
use fyroxed_base::asset::item::AssetItem;
use fyroxed_base::camera::PickingOptions;
use fyroxed_base::command::CommandGroup;
use fyroxed_base::plugin::EditorPlugin;
use fyroxed_base::scene::GameScene;
use fyroxed_base::world::item::SceneItem;
use ringer_game::scripts::{Bot, Guard, WeaponSpawner};

/// The stock editor takes a drop only on a field of the inspector. This takes it on the node too, in
/// the scene view or the world viewer.
pub struct Dropping;

impl EditorPlugin for Dropping {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if let Some(&WidgetMessage::Drop(dropped)) = message.data()
            && let Some(node) = node_at(message.destination(), editor)
            && let Some(commands) = giving(dropped, node, editor)
        {
            editor.message_sender.do_command(commands);
        }
    }
}

fn node_at(widget: Handle<UiNode>, editor: &mut Editor) -> Option<Handle<Node>> {
    let ui = editor.engine.user_interfaces.first();
    if let Some(item) = ui.try_get_node(widget).ok()?.cast::<SceneItem>() {
        return Some(item.entity_handle.into());
    } else if widget != editor.scene_viewer.frame() {
        return None;
    }
    let options = PickingOptions {
        cursor_pos: ui.cursor_position() - editor.scene_viewer.frame_bounds(ui).position,
        editor_only: false,
        filter: None,
        ignore_back_faces: false,
        use_picking_loop: false,
        method: Default::default(),
        settings: &editor.settings.selection,
    };
    let scene: &mut GameScene = editor.scenes.current_scene_controller_mut().downcast_mut()?;
    Some(scene.camera_controller.pick(&editor.engine.scenes[scene.scene].graph, options)?.node)
}

/// Gives the asset to the nearest node, from `node` upwards, that has a use for it.
fn giving(dropped: Handle<UiNode>, node: Handle<Node>, editor: &Editor) -> Option<CommandGroup> {
    let asset =
        editor.engine.user_interfaces.first().try_get_node(dropped).ok()?.cast::<AssetItem>()?;
    let graph = &open_scene::current(editor)?.1.graph;
    let mut handle = node;
    loop {
        let node = graph.try_get_node(handle).ok()?;
        let mut scripts: Vec<Script> = node.scripts().cloned().collect();
        if scripts.iter_mut().any(|script| give(asset, script).is_some()) {
            let name = format!("Give {} to {}", asset.path.display(), node.name());
            let mut commands = CommandGroup::default().with_custom_name(name);
            commands.push(SwapScripts { node: handle, scripts });
            commands.push(open_scene::selecting(handle));
            return Some(commands);
        }
        handle = node.parent();
    }
}

fn give(asset: &AssetItem, script: &mut Script) -> Option<()> {
    if let Some(guard) = script.cast_mut::<Guard>() {
        guard.behaviour.set_value_and_mark_modified(Some(asset.resource()?));
    } else if let Some(bot) = script.cast_mut::<Bot>() {
        bot.behaviour.set_value_and_mark_modified(Some(asset.resource()?));
    } else {
        let (spawner, weapon) = (script.cast_mut::<WeaponSpawner>()?, Some(asset.resource()?));
        if !spawner.weapons.contains(&weapon) {
            spawner.weapons.get_value_mut_and_mark_modified().push(weapon);
        }
    }
    Some(())
}
