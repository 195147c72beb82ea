//! What differs between Ringer itself and a project that is built on it.

use crate::commands::{cargo, checkout};
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(Clone, Copy)]
pub struct Game {
    /// The name of its program. A project's package has the same name.
    pub name: &'static str,
}

impl Game {
    pub fn is_ringer(self) -> bool {
        self.name == "ringer"
    }

    /// Ringer's own files. A project has them wherever cargo has put its dependency.
    pub fn ringer_sources(self) -> PathBuf {
        if self.is_ringer() {
            return checkout();
        }
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
    }

    /// The packages that hold its programs.
    pub fn packages(self) -> Vec<&'static str> {
        if self.is_ringer() { vec!["executor", "editor"] } else { vec![self.name] }
    }

    /// These packages have the features of `cargo install`, so the engine is built once for all.
    pub fn release_build(self) -> Command {
        let mut build = cargo(&["build", "--release", "--locked"]);
        build.args(self.packages().into_iter().flat_map(|package| ["-p", package]));
        build
    }

    /// Puts the game's name in place of Ringer's in the read-me and the systemd unit.
    pub fn rename_in(self, text: &str) -> String {
        if self.is_ringer() {
            return text.to_owned();
        }
        // The last paragraph of the read-me is about Ringer's licence.
        let (text, licence) = text.split_at(text.find("Ringer is under").unwrap_or(text.len()));
        let text = text.replace("A multiplayer arena shooter and bot workshop.\n\n", "");
        let renamed = text.replace("ringer", self.name).replace("Ringer", self.name);
        renamed + licence
    }
}
