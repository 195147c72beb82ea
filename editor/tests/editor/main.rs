//! The whole editor, each test on a copy of the data folder.
//!
//! An editor needs its process's main thread and working folder, so this program starts itself
//! again to be one.

#[cfg(target_os = "linux")]
mod building;
#[cfg(target_os = "linux")]
mod desk;
mod opening;
mod resave;
#[cfg(target_os = "linux")]
mod screen;
#[cfg(target_os = "linux")]
mod trying;
#[cfg(target_os = "linux")]
mod window;

use editor::Options;
use fyroxed_base::Editor;
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

const EDITOR: &str = env!("CARGO_BIN_EXE_ringer-editor");
/// Names the part that this program plays, when it is not the tester.
const PART: &str = "RINGER_EDITOR_TEST_PART";

/// A working folder that holds a copy of `data`.
fn project() -> TempDir {
    fn copy(from: &Path, to: &Path) {
        std::fs::create_dir(to).unwrap();
        for entry in from.read_dir().unwrap().flatten() {
            let (from, to) = (entry.path(), to.join(entry.file_name()));
            if from.is_dir() { copy(&from, &to) } else { _ = std::fs::copy(from, to).unwrap() }
        }
    }
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    copy(
        &Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("data"),
        &folder.path().join("data"),
    );
    folder
}

fn playing(part: &str, project: &TempDir) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.env(PART, part).current_dir(project.path());
    command
}

/// Plays a part to its end.
fn play_out(part: &str, project: &TempDir) {
    let output = playing(part, project).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

fn game() -> PathBuf {
    Path::new(EDITOR).with_file_name(format!("ringer{}", std::env::consts::EXE_SUFFIX))
}

/// As `ringer-editor` puts it together.
fn assembled() -> Editor {
    let state_dir = Some("state".into());
    editor::assemble(
        Options { scenes: Vec::new(), game: game(), state_dir },
        ringer_modes::registry(),
    )
    .unwrap()
}

macro_rules! named {
    ($($(#[$attribute:meta])* $test:path,)*) => {
        [$($(#[$attribute])* (stringify!($test), $test as fn()),)*]
    };
}

fn main() {
    match std::env::var(PART).as_deref() {
        Ok(opening::PART) => return opening::play(),
        Ok(resave::PART) => return resave::play(),
        #[cfg(target_os = "linux")]
        Ok(screen::PART) => return screen::play(),
        _ => {}
    }
    let tests = named![
        opening::a_missing_cut_or_foreign_scene_on_the_command_line_is_refused_by_name,
        opening::a_cut_or_foreign_scene_opened_in_the_editor_is_refused_by_name,
        opening::started_elsewhere_the_editor_takes_the_data_beside_it,
        opening::the_help_names_the_program_that_the_user_types,
        resave::every_shipped_scene_material_and_mesh_is_loaded_edited_and_saved,
        #[cfg(target_os = "linux")]
        building::bots_capture_flags_in_two_storeys_that_were_built_with_the_mouse,
        #[cfg(target_os = "linux")]
        window::an_arena_and_a_bot_are_made_mended_and_playtested_with_the_mouse,
        #[cfg(target_os = "linux")]
        window::a_project_builds_with_the_built_in_files_and_keeps_only_its_own,
        #[cfg(target_os = "linux")]
        trying::slots_take_drops_models_follow_their_files_and_edits_reach_a_playtest,
        #[cfg(target_os = "linux")]
        window::one_drag_of_a_slider_is_one_edit_of_the_file,
    ];
    let mut arguments = std::env::args().skip(1);
    let (mut wanted, mut skipped, mut only_lists) = (Vec::new(), Vec::new(), false);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            // None of these is ignored.
            "--ignored" => return,
            "--list" => only_lists = true,
            "--skip" => skipped.extend(arguments.next()),
            "--test-threads" | "--color" | "--format" => _ = arguments.next(),
            flag if flag.starts_with('-') => {}
            _ => wanted.push(argument),
        }
    }
    for (name, test) in tests {
        let has_any = |parts: &[String]| parts.iter().any(|part| name.contains(part));
        if has_any(&skipped) || !(wanted.is_empty() || has_any(&wanted)) {
            continue;
        }
        if only_lists {
            println!("{name}: test");
        } else {
            test();
            println!("test {name} ... ok");
        }
    }
}
