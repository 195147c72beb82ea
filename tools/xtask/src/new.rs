//! `cargo xtask new`: writes a project that builds a game on Ringer. It is `examples/starter` under
//! another name, with a workspace and tasks of its own.

use crate::commands::{checkout, output_of};
use ringer_package::files_below;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

const TEMPLATE: &str = "starter";
const IGNORED: &str =
    "/target\n/packages\n/data/resources.registry\n/settings.ron\n/history.bin\n/*.log\n";
const MAX_NAME_LENGTH: usize = 40;
/// Cargo refuses these as the name of a package or a program, or Rust as the name of a crate.
const RESERVED: &str = "alloc build core data deps docs examples incremental package proc-macro std tasks test \
    abstract as async await become box break const continue crate do dyn else enum extern false final fn for gen \
    if impl in let loop macro match mod move mut override priv pub ref return self static struct super trait \
    true try type typeof unsafe unsized use virtual where while yield";

/// Where a project gets Ringer's crates.
enum Origin {
    Git {
        url: String,
        commit: String,
    },
    /// For sources that were not cloned with git.
    Folder(PathBuf),
}

/// A JSON string is a TOML string too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

impl Origin {
    fn of(sources: &Path, url: Option<String>) -> Result<Self, String> {
        if !sources.join(".git").exists() {
            return match url {
                Some(_) => Err("--git needs a clone of Ringer, to know its commit".to_owned()),
                None => Ok(Self::Folder(sources.to_owned())),
            };
        }
        let head = output_of(Command::new("git").args(["rev-parse", "HEAD"]).current_dir(sources))?;
        let own_url = || {
            let path = sources.to_string_lossy().replace('\\', "/");
            let path = path.replace('%', "%25").replace('#', "%23").replace('?', "%3F");
            format!("file:///{}", path.trim_start_matches('/'))
        };
        Ok(Self::Git { url: url.unwrap_or_else(own_url), commit: head.trim().to_owned() })
    }

    /// What follows the `=` for the crate in a folder of Ringer's sources.
    fn dependency(&self, folder: &str) -> String {
        match self {
            Self::Git { url, commit } => format!("{{ git = {}, rev = \"{commit}\" }}", quoted(url)),
            Self::Folder(root) => {
                format!("{{ path = {} }}", quoted(&root.join(folder).to_string_lossy()))
            }
        }
    }
}

fn read(file: &Path) -> Result<String, String> {
    let text = std::fs::read_to_string(file);
    Ok(text.map_err(|error| format!("cannot read {}: {error}", file.display()))?.replace('\r', ""))
}

/// The game is named after its folder.
fn name_of(folder: &Path, lock_file: &str) -> Result<String, String> {
    let typed = folder.file_name().unwrap_or_default().to_string_lossy();
    let name = typed.to_lowercase().replace([' ', '_'], "-");
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || letter == '-';
    if !name.starts_with(|first: char| first.is_ascii_alphabetic())
        || !name.chars().all(is_plain)
        || name.len() > MAX_NAME_LENGTH
    {
        return Err(format!(
            "the game is named after its folder, and {typed:?} will not do: begin with a letter, and use \
             at most {MAX_NAME_LENGTH} letters from A to Z, digits, spaces, - and _"
        ));
    }
    let is_example = checkout().join("examples").join(&name).is_dir();
    let is_a_crate = lock_file.replace('_', "-").contains(&format!("name = \"{name}\"\n"));
    if name == "ringer" || (is_a_crate && !is_example) || RESERVED.split(' ').any(|it| it == name) {
        return Err(format!(
            "Rust or Ringer uses the name {name:?} already; choose another folder"
        ));
    }
    Ok(name)
}

/// The template's manifest, with all that it inherits from Ringer's workspace written out.
fn manifest(template: &str, workspace: &str, origin: &Origin) -> String {
    let mut lines = Vec::new();
    for line in template.lines().filter(|line| !line.starts_with("license")) {
        let inherited = line.strip_suffix(".workspace = true").and_then(|key| {
            let value = workspace.lines().find_map(|it| it.strip_prefix(&format!("{key} = ")))?;
            let folder = value.strip_prefix("{ path = \"").and_then(|it| it.strip_suffix("\" }"));
            Some(format!("{key} = {}", folder.map_or(value.to_owned(), |it| origin.dependency(it))))
        });
        lines.push(inherited.unwrap_or(line.to_owned()));
    }
    let package = lines.join("\n").replace("[lints]\nworkspace = true\n\n", "");
    let profiles = workspace.find("# One profile").map_or("", |start| &workspace[start..]);
    format!("{package}\n\n[workspace]\nmembers = [\"tools/xtask\"]\n\n{profiles}")
}

/// Each file of the project, by its path inside the folder.
fn files(name: &str, sources: &Path, origin: &Origin) -> Result<Vec<(String, String)>, String> {
    let renamed = |text: &str| {
        let crate_name = name.replace('-', "_");
        let parts = text.split("starter::").map(|part| part.replace(TEMPLATE, name));
        parts.collect::<Vec<_>>().join(&format!("{crate_name}::"))
    };
    let template = files_below(&sources.join("examples").join(TEMPLATE), "");
    let mut files = Vec::new();
    for (path, file) in template.map_err(|error| error.to_string())? {
        let mut text = renamed(&read(&file)?);
        if path == "/Cargo.toml" {
            text = manifest(&text, &read(&sources.join("Cargo.toml"))?, origin);
        }
        files.push((renamed(&path[1..]), text));
    }
    let tasks = format!(
        "[package]\nname = \"tasks\"\nedition = \"2024\"\npublish = false\n\n[dependencies]\nxtask = {}\n",
        origin.dependency("tools/xtask")
    );
    let config = read(&sources.join(".cargo/config.toml"))?;
    let added = [
        ("tools/xtask/Cargo.toml", tasks),
        (
            "tools/xtask/src/main.rs",
            format!("fn main() -> std::process::ExitCode {{\n    xtask::run(\"{name}\")\n}}\n"),
        ),
        (".cargo/config.toml", config.replace("--package xtask", "--package tasks")),
        (".gitignore", IGNORED.to_owned()),
        // With this the project starts from the versions that Ringer is tested with.
        ("Cargo.lock", read(&sources.join("Cargo.lock"))?),
        ("rustfmt.toml", read(&sources.join("rustfmt.toml"))?),
    ];
    files.extend(added.map(|(path, text)| (path.to_owned(), text)));
    Ok(files)
}

fn create(folder: &Path, url: Option<String>) -> Result<String, String> {
    let sources = checkout();
    let failure = |error| format!("cannot write to {}: {error}", folder.display());
    let folder = std::path::absolute(folder).map_err(failure)?;
    let name = name_of(&folder, &read(&sources.join("Cargo.lock"))?)?;
    if folder.is_file() || folder.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(format!("{} is in use; name a new or empty folder", folder.display()));
    }
    for (path, text) in files(&name, &sources, &Origin::of(&sources, url)?)? {
        let file = folder.join(path);
        std::fs::create_dir_all(file.with_file_name("")).map_err(failure)?;
        std::fs::write(file, text).map_err(failure)?;
    }
    Ok(name)
}

pub fn new_project(arguments: Vec<OsString>) -> Result<(), String> {
    let text = |argument: &OsString| argument.to_string_lossy().into_owned();
    let (folder, url) = match &arguments[..] {
        [folder] if !text(folder).starts_with('-') => (folder, None),
        [folder, option, url] | [option, url, folder] if option == "--git" => {
            (folder, Some(text(url)))
        }
        _ => return Err("usage: cargo xtask new DIR [--git URL]".to_owned()),
    };
    let name = create(folder.as_ref(), url)?;
    println!(
        "The game {name} is in {}. To play its mode, go there and run:\n  cargo xtask play --mode high-ground",
        folder.display()
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::commands::cargo;

    #[test]
    fn a_new_project_is_a_workspace_of_its_own_with_three_programs_on_ringers_crates() {
        let parent = tempfile::tempdir().unwrap();
        let folder = parent.path().join("é #1").join("My starter_game");
        assert_eq!(create(&folder, None).unwrap(), "my-starter-game");

        let mut listing = cargo(&["metadata", "--no-deps", "--offline", "--format-version", "1"]);
        let metadata = output_of(listing.current_dir(&folder)).unwrap();
        let metadata: serde_json::Value = serde_json::from_str(&metadata).unwrap();
        let list = |value: &serde_json::Value| value.as_array().unwrap().clone();
        let game =
            list(&metadata["packages"]).into_iter().find(|it| it["name"] != "tasks").unwrap();
        let mut targets: Vec<_> =
            list(&game["targets"]).iter().map(|it| it["name"].to_string()).collect();
        targets.sort();
        assert_eq!(
            targets.join(" ").replace('"', ""),
            "my-starter-game my-starter-game-editor my-starter-game-server my_starter_game"
        );
        let ringer = list(&game["dependencies"]).into_iter().find(|it| it["name"] == "ringer-game");
        let source = ringer.map(|it| format!("{} {}", it["source"], it["path"])).unwrap();
        assert!(source.contains("git+file://") || source.ends_with("game\""), "{source}");
        assert!(read(&folder.join("src/main.rs")).unwrap().contains("my_starter_game::registry()"));
        assert!(folder.join("data/overlay.txt").is_file());
    }

    #[test]
    fn a_folder_in_use_or_with_a_bad_name_is_refused_and_left_alone() {
        let parent = tempfile::tempdir().unwrap();
        std::fs::create_dir(parent.path().join("mine")).unwrap();
        std::fs::write(parent.path().join("mine/Cargo.toml"), "kept").unwrap();
        for (name, cause) in [
            ("mine", "is in use"),
            ("3d", "begin with a letter"),
            ("a\"b", "begin with a letter"),
            ("editor", "uses the name"),
            ("Ringer", "uses the name"),
            ("match", "uses the name"),
        ] {
            let error = create(&parent.path().join(name), None).unwrap_err();
            assert!(error.contains(cause), "{name}: {error}");
        }
        assert_eq!(files_below(parent.path(), "").unwrap().len(), 1);
        assert_eq!(read(&parent.path().join("mine/Cargo.toml")).unwrap(), "kept");
    }
}
