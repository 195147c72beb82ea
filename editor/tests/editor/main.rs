//! The whole editor, each test on a copy of the data folder.
//!
//! An editor needs its process's main thread and working folder, so this program starts itself
//! again to be one.

#[cfg(target_os = "linux")]
mod desk;
mod resave;
#[cfg(target_os = "linux")]
mod screen;
#[cfg(target_os = "linux")]
mod window;

use editor::Options;
use fyroxed_base::Editor;
use std::path::Path;
use std::process::Command;
use std::time::Duration;
use tempfile::TempDir;

/// Names the part that this program plays, when it is not the tester.
const PART: &str = "RINGER_EDITOR_TEST_PART";
/// Only so that a fault ends a test; nothing is timed against it.
const PATIENCE: Duration = Duration::from_secs(240);

/// A working folder that holds a copy of `data`.
fn project() -> TempDir {
    fn copy(from: &Path, to: &Path) {
        std::fs::create_dir(to).unwrap();
        for entry in from.read_dir().unwrap().flatten() {
            let (from, to) = (entry.path(), to.join(entry.file_name()));
            if from.is_dir() { copy(&from, &to) } else { _ = std::fs::copy(from, to).unwrap() }
        }
    }
    let folder = tempfile::tempdir().unwrap();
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

/// As `ringer-editor` puts it together.
fn assembled() -> Editor {
    let program = Path::new(env!("CARGO_BIN_EXE_ringer-editor"));
    let game = program.with_file_name(format!("ringer{}", std::env::consts::EXE_SUFFIX));
    editor::assemble(Options { scenes: Vec::new(), game, state_dir: Some("state".into()) }).unwrap()
}

fn a_missing_cut_or_foreign_scene_is_refused_by_name() {
    let project = project();
    let whole = std::fs::read(project.path().join("data/templates/arena.rgs")).unwrap();
    std::fs::write(project.path().join("cut.rgs"), &whole[..whole.len() / 2]).unwrap();
    std::fs::write(project.path().join("photo.rgs"), "not a scene").unwrap();
    for name in ["missing.rgs", "cut.rgs", "photo.rgs"] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ringer-editor"));
        let output = command.arg(name).current_dir(project.path()).output().unwrap();
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && complaint.contains(name), "{complaint}");
    }
}

macro_rules! named {
    ($($(#[$attribute:meta])* $test:path,)*) => {
        [$($(#[$attribute])* (stringify!($test), $test as fn()),)*]
    };
}

fn main() {
    match std::env::var(PART).as_deref() {
        Ok(resave::PART) => return resave::play(),
        #[cfg(target_os = "linux")]
        Ok(screen::PART) => return screen::play(),
        _ => {}
    }
    let tests = named![
        a_missing_cut_or_foreign_scene_is_refused_by_name,
        resave::every_shipped_scene_material_and_mesh_is_loaded_edited_and_saved,
        #[cfg(target_os = "linux")]
        window::an_arena_and_a_bot_are_made_mended_and_playtested_with_the_mouse,
    ];
    let filters: Vec<_> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    for (name, test) in tests {
        if filters.is_empty() || filters.iter().any(|filter| name.contains(filter)) {
            test();
            println!("test {name} ... ok");
        }
    }
}
