//! Every shipped file that the stock editor saves, through an editor without a window. Behaviours,
//! weapons and actions have their own tests beside the form.

use crate::{assembled, play_out, project};
use fyrox::core::futures::executor::block_on;
use fyrox::core::reflect::prelude::*;
use fyrox::engine::ApplicationLoopController;
use fyrox::graph::SceneGraph;
use fyrox::material::Material;
use fyrox::scene::mesh::surface::SurfaceData;
use fyroxed_base::Editor;
use fyroxed_base::command::SetPropertyCommand;
use fyroxed_base::message::Message;
use fyroxed_base::plugin::EditorPlugin;
use fyroxed_base::scene::GameScene;
use fyroxed_base::scene::commands::GameSceneContext;
use ringer_game::content::{Content, Library};
use ringer_game::simulation::{MatchSettings, Simulation};
use ringer_harness::PATIENCE;
use std::path::{Path, PathBuf};
use std::time::Instant;

pub const PART: &str = "resave";
const TAG: &str = "edited";

/// The content paths of the files with this extension, under the folder that holds `data`.
fn files(root: &Path, extension: &str) -> Vec<String> {
    let all = ringer_package::files_below(&root.join("data"), "data").unwrap();
    let mut found: Vec<_> = all.into_iter().map(|(path, _)| path).collect();
    found.retain(|path| path.ends_with(&format!(".{extension}")));
    assert!(!found.is_empty());
    found
}

/// Each node with its place and the fields of its scripts.
fn described(library: &Library, path: &str) -> Vec<String> {
    let graph = library.load_scene(path).unwrap().graph;
    let nodes = graph.traverse_iter(graph.get_root()).map(|(_, node)| {
        let mut text = format!("{} {:?}", node.name(), node.global_transform());
        for script in node.scripts() {
            (script as &dyn Reflect).enumerate_fields_recursively(
                &mut |path, _, value| {
                    value.as_any(&mut |any| {
                        let is_number = any.is::<f32>() || any.is::<u32>() || any.is::<i32>();
                        // An enum without fields prints as one word.
                        let is_choice = value.type_name().starts_with("ringer_")
                            && format!("{value:?}").chars().all(char::is_alphanumeric);
                        let is_plain =
                            is_number || is_choice || any.is::<bool>() || any.is::<String>();
                        text += &if is_plain {
                            format!(" {path}={value:?}")
                        } else {
                            format!(" {path}")
                        };
                    });
                },
                &[std::any::TypeId::of::<fyrox::asset::untyped::UntypedResource>()],
            );
        }
        text
    });
    nodes.collect()
}

pub fn every_shipped_scene_material_and_mesh_is_loaded_edited_and_saved() {
    let project = project();
    play_out(PART, &project);

    let saved = project.path().join("data");
    let contents =
        [None, Some(&*saved)].map(|it| Content::open(it, ringer_modes::registry()).unwrap());
    let [before, after] = contents.each_ref().map(|content| Library::new(content).unwrap());
    for path in files(project.path(), "rgs") {
        let graph = after.load_scene(&path).unwrap().graph;
        assert_eq!(graph[graph.get_root()].tag(), TAG, "{path}");
        assert_eq!(described(&before, &path), described(&after, &path), "{path}");
    }
    for path in files(project.path(), "material") {
        let [before, after] = [&before, &after].map(|it| it.load::<Material>(&path).unwrap());
        let (before, after) = (before.data_ref(), after.data_ref());
        assert_eq!(before.shader().resource_uuid(), after.shader().resource_uuid(), "{path}");
        let edit = after.property_group_ref("properties").and_then(|it| it.property_ref(TAG));
        assert!(edit.is_some(), "{path}");
    }
    for path in files(project.path(), "surface") {
        let [before, after] = [&before, &after].map(|it| it.load::<SurfaceData>(&path).unwrap());
        assert_eq!(before.data_ref().content_hash(), after.data_ref().content_hash(), "{path}");
    }
    after.check().unwrap();

    for arena in contents[0].arenas() {
        let mut settings = MatchSettings::default();
        (settings.arena, settings.time_limit_s) = (arena.name.into(), Some(10.0));
        settings.mode = contents[0].registry().mode_named(&arena.modes[0]).unwrap();
        let [before, after] = contents.each_ref().map(|it| Simulation::play_out(it, &settings, 4));
        assert_eq!(before.unwrap(), after.unwrap());
    }
}

pub fn play() {
    let mut editor = assembled();
    let scenes = files(Path::new("."), "rgs").into_iter().map(PathBuf::from).collect();
    editor.add_editor_plugin(Resaver { scenes, is_loading: false, start: Instant::now() });
    editor.run_headless();
}

struct Resaver {
    scenes: Vec<PathBuf>,
    is_loading: bool,
    start: Instant,
}

impl EditorPlugin for Resaver {
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        assert!(self.start.elapsed() < PATIENCE, "still at {:?}", self.scenes.last());
        let (sender, entry) = (&editor.message_sender, editor.scenes.current_scene_entry_ref());
        let Some(path) = self.scenes.last().cloned() else {
            let manager = &editor.engine.resource_manager;
            for path in files(Path::new("."), "material") {
                let material = block_on(manager.request::<Material>(&path)).unwrap();
                material.data_ref().set_property(TAG, 1.0_f32);
                material.save(path.as_ref()).unwrap();
            }
            for path in files(Path::new("."), "surface") {
                block_on(manager.request::<SurfaceData>(&path))
                    .unwrap()
                    .save(path.as_ref())
                    .unwrap();
            }
            return sender.send(Message::Exit { force: true });
        };
        if !std::mem::replace(&mut self.is_loading, true) {
            sender.send(Message::LoadScene(path));
        } else if entry.path.as_ref() == Some(&path) {
            let open = entry.controller.downcast_ref::<GameScene>().unwrap();
            let root = open.scene_content_root;
            let is_light = editor.engine.scenes[open.scene].graph[root].is_point_light();
            sender.do_command(SetPropertyCommand::new(
                if is_light { "base_light.base.tag" } else { "base.tag" }.into(),
                Box::new(TAG.to_owned()),
                move |it| {
                    Some(
                        &mut it.get_mut::<GameSceneContext>().scene.graph[root] as &mut dyn Reflect,
                    )
                },
            ));
            sender.send(Message::SaveScene { id: entry.id, path });
            sender.send(Message::CloseScene(entry.id));
            self.scenes.pop();
            self.is_loading = false;
        }
    }
}
