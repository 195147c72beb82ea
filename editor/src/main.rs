//! The Fyrox editor with Ringer's scripts and resources. Start it with `cargo xtask edit`.

use fyrox::event_loop::EventLoop;
use fyrox::gui::inspector::editors::inherit::InheritablePropertyEditorDefinition;
use fyroxed_base::plugins::inspector::editors::resource::ResourceFieldPropertyEditorDefinition;
use fyroxed_base::settings::scene::{SceneCameraSettings, SceneSettings};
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

/// The stock Play button selects one package, for which cargo would build the engine again.
fn play_with_the_workspace_build(editor: &mut Editor) {
    let Ok(game) = std::env::current_exe().map(|editor| editor.with_file_name("ringer")) else {
        return;
    };
    for profile in
        editor.settings.build.profiles.iter_mut().filter(|profile| profile.name == "Debug")
    {
        for build in &mut profile.build_commands {
            build.args = ["build", "--workspace", "--bin", "ringer"].map(String::from).to_vec();
        }
        let run = &mut profile.run_command;
        (run.command, run.skip_passthrough_marker) = (game.to_string_lossy().into_owned(), true);
        run.args = ["--data", "data"].map(String::from).to_vec();
    }
}

/// The editor's camera would otherwise start inside whatever stands at the origin.
fn start_above(arena: &Path, editor: &mut Editor) {
    let camera_settings = SceneCameraSettings {
        position: [18.0, 20.0, -24.0].into(),
        yaw: -0.63,
        pitch: 0.62,
        ..Default::default()
    };
    editor
        .settings
        .scene_settings
        .entry(arena.to_owned())
        .or_insert(SceneSettings { camera_settings, ..Default::default() });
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
        scenes: scenes.clone(),
        named_objects: false,
    }));
    editor.add_game_plugin(EditorSupport::new(Registry::standard()));
    add_property_editors(&editor);
    play_with_the_workspace_build(&mut editor);
    for arena in scenes.iter().filter(|scene| scene.starts_with("data/arenas")) {
        start_above(arena, &mut editor);
    }
    editor.run(event_loop);
    Ok(())
}

fn main() -> ExitCode {
    run()
        .map_err(|cause| eprintln!("error: {cause}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
