//! Keeps the open scene true to its imported models, as the game does when it loads one.

use crate::open_scene;
use fyrox::asset::event::ResourceEvent;
use fyrox::asset::manager::ResourceManager;
use fyrox::core::futures::executor::block_on;
use fyrox::core::log::Log;
use fyrox::engine::ApplicationLoopController;
use fyrox::graph::SceneGraph;
use fyrox::resource::model::{Model, ModelResource};
use fyroxed_base::Editor;
use fyroxed_base::message::Message;
use fyroxed_base::plugin::EditorPlugin;
use ringer_game::models::{follow_models, measure_again, place_pieces};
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

/// The engine passes a model's change on to the open scenes, but not to the prefabs that hold it.
fn reload_prefabs_with(models: &[ModelResource], manager: &ResourceManager) {
    let holds_one = |prefab: &ModelResource| {
        let prefab = prefab.data_ref();
        let mut nodes =
            prefab.as_loaded_ref().into_iter().flat_map(|it| it.get_scene().graph.linear_iter());
        nodes.any(|node| node.resource().is_some_and(|it| models.contains(&it)))
    };
    let resources = manager.state().resources();
    let prefabs = resources.iter().filter_map(|it| it.try_cast::<Model>());
    for prefab in prefabs.filter(|it| !models.contains(it) && holds_one(it)) {
        manager.state().reload_resource(prefab.into_untyped());
    }
}

impl EditorPlugin for ImportedModels {
    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let model_of = |event| match event {
            ResourceEvent::Reloaded(resource) => resource.try_cast::<Model>(),
            _ => None,
        };
        let reloaded: Vec<_> = self.events.try_iter().filter_map(model_of).collect();
        if reloaded.is_empty() {
            return;
        }
        editor.engine.handle_model_events();
        editor.engine.scenes.iter_mut().for_each(|scene| measure_again(&mut scene.graph));
        reload_prefabs_with(&reloaded, &editor.engine.resource_manager);
        // The engine has just changed the scene, and the panels must not see it as it is.
        self.on_sync_to_model(editor);
        editor.message_sender.send(Message::ForceSync);
    }

    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        let Some(handle) = open_scene::current(editor).map(|(it, _)| it.scene) else { return };
        let entry = editor.scenes.current_scene_entry_mut();
        let scenes = &mut editor.engine.scenes;
        if follow_models(&mut scenes[handle]) {
            // An older command may name a node that is gone. The editor's message for this would
            // sync a second time during a save, and the World Viewer would list new nodes twice.
            let (commands, selection) = (&mut entry.command_stack, &mut entry.selection);
            entry.controller.clear_command_stack(commands, selection, scenes);
        }
        let (scene, manager) = (&mut scenes[handle], &editor.engine.resource_manager);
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
