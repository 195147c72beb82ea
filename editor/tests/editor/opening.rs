//! Starting the editor, and scenes that it must refuse.

use crate::{EDITOR, assembled, play_out, project};
use fyrox::engine::ApplicationLoopController;
use fyrox::graph::SceneGraph;
use fyrox::gui::text::Text;
use fyroxed_base::Editor;
use fyroxed_base::message::Message;
use fyroxed_base::plugin::EditorPlugin;
use ringer_harness::PATIENCE;
use std::path::Path;
use std::process::Command;
use std::time::Instant;
use tempfile::TempDir;

pub const PART: &str = "opening";
const SOUND: &str = "data/templates/arena.rgs";
/// Each with the cause that is given for it.
const FAULTY: [(&str, &str); 2] = [("cut.rgs", "cut short"), ("photo.rgs", "not a Fyrox scene")];

fn project_with_faulty_scenes() -> TempDir {
    let project = project();
    let whole = std::fs::read(project.path().join(SOUND)).unwrap();
    std::fs::write(project.path().join("cut.rgs"), &whole[..whole.len() / 2]).unwrap();
    std::fs::write(project.path().join("photo.rgs"), "not a scene").unwrap();
    project
}

#[track_caller]
fn assert_refuses(editor: &Path, folder: &Path, (scene, cause): (&str, &str)) {
    let output = Command::new(editor).arg(scene).current_dir(folder).output().unwrap();
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{complaint}");
    let name = scene.trim_start_matches("../");
    assert!(complaint.contains(name) && complaint.contains(cause), "{complaint}");
}

pub fn a_missing_cut_or_foreign_scene_on_the_command_line_is_refused_by_name() {
    let project = project_with_faulty_scenes();
    for faulty in FAULTY.into_iter().chain([("missing.rgs", "no such file")]) {
        assert_refuses(EDITOR.as_ref(), project.path(), faulty);
    }
}

pub fn started_elsewhere_the_editor_takes_the_data_beside_it() {
    let project = project_with_faulty_scenes();
    let editor = project.path().join(Path::new(EDITOR).file_name().unwrap());
    std::fs::hard_link(EDITOR, &editor).unwrap();
    // To know that the scene is cut, it must have found the data, and the scene where it was typed.
    assert_refuses(&editor, &project.path().join("data"), ("../cut.rgs", "cut short"));
}

pub fn the_help_names_the_program_that_the_user_types() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let packaged = folder.path().join("ringer-editor.bin");
    std::fs::hard_link(EDITOR, &packaged).unwrap();
    for (option, start) in [("--help", "Usage: ringer-editor ["), ("--version", "ringer-editor ")] {
        let output = Command::new(&packaged).arg(option).output().unwrap();
        let text = String::from_utf8_lossy(&output.stdout);
        assert!(text.lines().any(|line| line.starts_with(start)), "{text}");
    }
}

pub fn a_cut_or_foreign_scene_opened_in_the_editor_is_refused_by_name() {
    play_out(PART, &project_with_faulty_scenes());
}

pub fn play() {
    let mut editor = assembled();
    for scene in FAULTY.map(|(scene, _)| scene).into_iter().chain([SOUND]) {
        editor.message_sender.send(Message::LoadScene(scene.into()));
    }
    editor.add_editor_plugin(Onlooker(Instant::now()));
    editor.run_headless();
}

struct Onlooker(Instant);

impl EditorPlugin for Onlooker {
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        assert!(self.0.elapsed() < PATIENCE, "{SOUND} was not opened");
        if editor.scenes.current_scene_entry_ref().path.as_deref() != Some(SOUND.as_ref()) {
            return;
        }
        let ui = editor.engine.user_interfaces.first();
        let shown = ui.traverse_iter(ui.root()).filter(|(_, widget)| widget.visibility());
        let words: Vec<_> = shown.filter_map(|(_, it)| Some(it.cast::<Text>()?.text())).collect();
        for (scene, cause) in FAULTY {
            assert!(words.iter().any(|it| it.contains(scene) && it.contains(cause)), "{scene}");
        }
        assert!(editor.loading_scenes.lock().is_empty());
        editor.message_sender.send(Message::Exit { force: true });
    }
}
