//! Keeps the open scene true to its imported models, as the game does when it loads one.

use crate::open_scene;
use fyrox::asset::event::ResourceEvent;
use fyrox::core::futures::executor::block_on;
use fyrox::core::log::Log;
use fyrox::engine::ApplicationLoopController;
use fyrox::graph::SceneGraph;
use fyrox::resource::model::Model;
use fyroxed_base::Editor;
use fyroxed_base::message::Message;
use fyroxed_base::plugin::EditorPlugin;
use ringer_game::models::{follow_models, place_pieces};
use ringer_game::objects::Registry;
use ringer_game::{Context, Error};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

pub struct ImportedModels {
    registry: Arc<Registry>,
    events: Receiver<ResourceEvent>,
}

impl ImportedModels {
    pub fn new(editor: &Editor, registry: &Arc<Registry>) -> Self {
        let (sender, events) = channel();
        editor.engine.resource_manager.state().event_broadcaster.add(sender);
        Self { registry: registry.clone(), events }
    }
}

impl EditorPlugin for ImportedModels {
    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let is_a_model = |event: &ResourceEvent| matches!(event, ResourceEvent::Reloaded(it) if it.try_cast::<Model>().is_some());
        if self.events.try_iter().filter(is_a_model).count() > 0 {
            // The engine has just changed the scene, and the panels must not see it as it is.
            self.on_sync_to_model(editor);
            editor.message_sender.send(Message::ForceSync);
        }
    }

    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        let Some(handle) = open_scene::current(editor).map(|(it, _)| it.scene) else { return };
        let entry = editor.scenes.current_scene_entry_mut();
        let (scene, manager) = (&mut editor.engine.scenes[handle], &editor.engine.resource_manager);
        if follow_models(scene) {
            // An older command may name a node that is gone.
            editor.message_sender.send(Message::ClearCurrentSceneCommandStack);
        }
        let selected = entry.selection.as_graph().map_or(&[][..], |it| it.nodes());
        if !selected.iter().all(|&node| scene.graph.is_valid_handle(node)) {
            entry.selection = Default::default();
        }
        let load = |path: &str| match manager.resource_io().exists_sync(path.as_ref()) {
            true => block_on(manager.request::<Model>(path)).context(|| path.to_owned()),
            false => Err(Error::new(format!("there is no file {path}"))),
        };
        if !entry.path.as_deref().is_some_and(open_scene::is_prefab)
            && let Err(error) = place_pieces(scene, &self.registry, &load)
        {
            Log::err(error.to_string());
        }
    }
}
