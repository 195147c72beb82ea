//! The scene that is being edited.

use crate::scenery::lineage;
use fyrox::core::pool::Handle;
use fyrox::core::visitor::Visitor;
use fyrox::graph::SceneGraph;
use fyrox::scene::Scene;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use fyroxed_base::Editor;
use fyroxed_base::message::Message;
use fyroxed_base::scene::GameScene;
use fyroxed_base::scene::Selection;
use fyroxed_base::scene::commands::ChangeSelectionCommand;
use fyroxed_base::world::selection::GraphSelection;
use ringer_game::{Context, Result};
use std::path::Path;

pub fn is_prefab(path: &Path) -> bool {
    path.starts_with("data/prefabs")
}

pub fn current(editor: &Editor) -> Option<(&GameScene, &Scene)> {
    let game_scene: &GameScene = editor.scenes.current_scene_controller_ref().downcast_ref()?;
    Some((game_scene, &editor.engine.scenes[game_scene.scene]))
}

pub fn graph_mut(editor: &mut Editor) -> Option<&mut Graph> {
    let scene = current(editor)?.0.scene;
    Some(&mut editor.engine.scenes[scene].graph)
}

/// The current scene as it would be saved, without the editor's own nodes. Handles are kept.
pub fn copy(editor: &mut Editor) -> Option<Scene> {
    let game_scene: &GameScene = editor.scenes.current_scene_controller_ref().downcast_ref()?;
    let mut scene = game_scene.make_purified_scene(&mut editor.engine);
    scene.graph.update_hierarchical_data();
    Some(scene)
}

pub fn encode(scene: &mut Scene) -> Result<Visitor> {
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor).context(|| "cannot encode the scene".to_owned())?;
    Ok(visitor)
}

/// Has every changed scene that has a file saved, later in this frame.
pub fn save_all(editor: &Editor) {
    for entry in editor.scenes.iter().filter(|entry| entry.has_unsaved_changes) {
        if let Some(path) = entry.path.clone() {
            editor.message_sender.send(Message::SaveScene { id: entry.id, path });
        }
    }
}

pub fn selected(editor: &Editor) -> &[Handle<Node>] {
    editor.scenes.current_scene_entry_ref().selection.as_graph().map_or(&[], GraphSelection::nodes)
}

pub fn selecting(node: Handle<Node>) -> ChangeSelectionCommand {
    ChangeSelectionCommand::new(Selection::new(GraphSelection::single_or_empty(node)))
}

/// Whether the current scene may be another once `message` has been handled.
pub fn changes_scene(message: &Message) -> bool {
    match message {
        Message::DoCommand(command) => command.is_significant(),
        other => {
            matches!(other, Message::UndoCurrentSceneCommand | Message::RedoCurrentSceneCommand)
        }
    }
}

/// The node that the inspector shows.
pub fn inspected(editor: &Editor) -> Option<&Node> {
    current(editor)?.1.graph.try_get_node(*selected(editor).first()?).ok()
}

/// `node` or the nearest above it, if one has the `Decoration` script.
pub fn decoration_over(graph: &Graph, node: Handle<Node>) -> Option<&Node> {
    lineage(graph, node).find(|it| it.has_script::<ringer_game::scripts::Decoration>())
}
