//! Which folders the game's files come from. A project's own are laid over the built-in ones.

use crate::objects::Registry;
use crate::{Error, Project, Result};
use std::path::{Path, PathBuf};

/// A data folder that has this file holds only what it adds or replaces.
pub const OVERLAY_MARK: &str = "overlay.txt";

fn is_overlay(folder: &Path) -> bool {
    folder.join(OVERLAY_MARK).is_file()
}

fn is_whole(folder: &Path) -> bool {
    folder.join("prefabs").is_dir() && !is_overlay(folder)
}

fn not_in(folder: &Path) -> Error {
    Error::new(format!(
        "the game's data is not in {}: it has neither a prefabs folder nor an {OVERLAY_MARK}; name the data folder with --data",
        folder.display()
    ))
}

/// The folders to read, the topmost first. `built_in` is asked only if no other is whole.
pub(super) fn layers(
    given: Option<&Path>,
    registry: &Registry,
    built_in: impl FnOnce(&Path) -> Result<PathBuf>,
) -> Result<Vec<PathBuf>> {
    let mut layers = Vec::new();
    match given {
        Some(folder) if is_whole(folder) => return Ok(vec![folder.to_owned()]),
        Some(folder) if is_overlay(folder) => layers.push(folder.to_owned()),
        Some(folder) => return Err(not_in(folder)),
        None => {}
    }
    if let Ok(program) = std::env::current_exe() {
        let beside = program.with_file_name("data");
        // A package's folder has the projects' files in it already.
        if is_whole(&beside) {
            layers.push(beside);
            return Ok(layers);
        }
        if is_overlay(&beside) {
            layers.push(beside);
        }
    }

    let has_own = !layers.is_empty();
    let projects: Vec<&Project> = registry.all().collect();
    for folder in projects.iter().rev().map(|project| Path::new(project.data)) {
        let is_listed = |layer: &PathBuf| same_file::is_same_file(layer, folder).unwrap_or(false);
        if !folder.is_dir() && !has_own {
            return Err(not_in(folder));
        }
        if folder.is_dir() && !layers.iter().any(is_listed) {
            layers.push(folder.to_owned());
        }
    }
    let in_checkout = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("data");
    layers.push(if is_whole(&in_checkout) { in_checkout } else { built_in(&in_checkout)? });
    Ok(layers)
}

/// For a program that carries no data inside it.
pub(super) fn none_built_in(checkout: &Path) -> Result<PathBuf> {
    Err(not_in(checkout))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::{Content, Kind, Library};
    use fyrox::resource::model::Model;
    use tempfile::TempDir;

    fn folder_with(files: &[&str]) -> TempDir {
        let folder = tempfile::tempdir().unwrap();
        for name in files {
            let file = folder.path().join(name);
            std::fs::create_dir_all(file.parent().unwrap()).unwrap();
            std::fs::write(file, name).unwrap();
        }
        folder
    }

    fn game_in(folder: &Path) -> Registry {
        let data = folder.to_str().unwrap().to_owned().leak();
        Registry::standard().with(Project { name: "mine", description: "", data })
    }

    #[test]
    fn a_projects_files_add_to_the_built_in_ones_and_replace_those_of_the_same_name() {
        let own = folder_with(&[OVERLAY_MARK, "bots/mine.ron", "bots/rookie.ron", "prefabs/a.txt"]);
        let by_project = Content::open(None, game_in(own.path())).unwrap();
        let by_option = Content::open(Some(own.path()), Registry::standard()).unwrap();
        let by_both = Content::open(Some(own.path()), game_in(own.path())).unwrap();
        for content in [by_project, by_option, by_both] {
            assert_eq!(content.folders().len(), 2);
            let is_own = |path| content.file(path).unwrap().starts_with(own.path());
            assert!(is_own("data/bots/rookie.ron") && !is_own("data/bots/veteran.ron"));
            assert!(is_own("data/bots/not-there-yet.ron"));
            let names = content.names(Kind::BOT);
            for name in ["mine", "rookie", "veteran"] {
                assert_eq!(names.iter().filter(|it| *it == name).count(), 1, "{name}");
            }
            let library = Library::new(&content).unwrap();
            library.load::<Model>("data/prefabs/player.rgs").unwrap();
            library.check().unwrap();
        }
    }

    #[test]
    fn a_whole_folder_stands_alone_and_any_other_without_the_mark_is_refused() {
        let own = folder_with(&[OVERLAY_MARK, "bots/mine.ron"]);
        let whole = folder_with(&["prefabs/player.rgs", "bots/only.ron"]);
        let content = Content::open(Some(whole.path()), game_in(own.path())).unwrap();
        assert_eq!(content.names(Kind::BOT), ["only"]);

        let other = folder_with(&["bots/mine.ron"]);
        let error = Content::open(Some(other.path()), Registry::standard()).unwrap_err();
        assert!(error.to_string().contains(OVERLAY_MARK), "{error}");
        let error = Content::open(None, game_in(&own.path().join("gone"))).unwrap_err();
        assert!(error.to_string().contains("gone"), "{error}");
    }
}
