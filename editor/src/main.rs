//! The Fyrox editor with Ringer's scripts and resources. Start it with `cargo xtask edit`.

use fyrox::event_loop::EventLoop;
use fyrox::gui::inspector::editors::inherit::InheritablePropertyEditorDefinition;
use fyroxed_base::plugins::inspector::editors::resource::ResourceFieldPropertyEditorDefinition;
use fyroxed_base::{Editor, StartupData};
use ringer_game::EditorSupport;
use ringer_game::content::{BehaviourAsset, BehaviourResource, WeaponAsset, WeaponResource};
use ringer_game::objects::Registry;
use ringer_rules::movement::MovementTuning;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Lets the inspector show the fields of Ringer's scripts.
fn add_property_editors(editor: &Editor) {
    let (editors, sender) = (&editor.property_editors, &editor.message_sender);
    editors.register_inheritable_inspectable::<MovementTuning>();
    editors.insert(ResourceFieldPropertyEditorDefinition::<WeaponAsset>::new(sender.clone()));
    editors.register_inheritable_vec_collection::<Option<WeaponResource>>();
    editors.insert(ResourceFieldPropertyEditorDefinition::<BehaviourAsset>::new(sender.clone()));
    editors.insert(InheritablePropertyEditorDefinition::<Option<BehaviourResource>>::new());
}

fn run() -> Result<(), String> {
    if !Path::new("data/prefabs/player.rgs").is_file() {
        return Err("start the editor in the folder that holds data/".to_owned());
    }
    let scenes: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    if let Some(missing) = scenes.iter().find(|scene| !scene.is_file()) {
        return Err(format!("cannot open {}: there is no such file", missing.display()));
    }
    let event_loop =
        EventLoop::new().map_err(|_| "cannot open a window: there is no display".to_owned())?;
    let mut editor = Editor::new(Some(StartupData {
        working_directory: PathBuf::new(),
        scenes,
        named_objects: false,
    }));
    editor.add_game_plugin(EditorSupport::new(Registry::standard()));
    add_property_editors(&editor);
    editor.run(event_loop);
    Ok(())
}

fn main() -> ExitCode {
    run()
        .map_err(|cause| eprintln!("error: {cause}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
