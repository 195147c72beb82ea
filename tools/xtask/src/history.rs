//! Building an earlier commit, from the project's history.

use crate::commands::{cargo, checkout, finish, output_of};
use std::path::Path;
use std::process::Command;

fn git(folder: &Path, arguments: &[&str]) -> Result<String, String> {
    output_of(Command::new("git").args(arguments).current_dir(folder))
}

fn check_out(commit: &str, source: &Path) -> Result<(), String> {
    git(&checkout(), &["cat-file", "-e", commit]).map_err(|cause| {
        format!(
            "this needs git, and a clone with the project's history back to {commit}; in a shallow \
             one, run `git fetch --unshallow`\n{cause}"
        )
    })?;
    std::fs::create_dir_all(source)
        .map_err(|error| format!("cannot make {}: {error}", source.display()))?;
    git(source, &["init"])?;
    git(source, &["fetch", "--depth=1", &checkout().to_string_lossy(), commit])?;
    git(source, &["checkout", "--force", commit]).map(drop)
}

/// Puts `commit` in `source` below `folder`, and builds its `ringer` in `target` beside that.
pub fn build(commit: &str, folder: &Path, profile: &str) -> Result<(), String> {
    check_out(commit, &folder.join("source"))?;
    let mut build = cargo(&["build", "--locked", "--workspace", "--bin", "ringer"]);
    // In a shared target folder, cargo would take each checkout's crates for the other's.
    build.args(["--profile", profile, "--target-dir"]).arg(folder.join("target"));
    finish(build.current_dir(folder.join("source")))
}
