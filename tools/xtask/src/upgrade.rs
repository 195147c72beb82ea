//! `cargo xtask upgrade-replay`: a replay of format 1 has only inputs, so converting it takes the
//! rules that it was played by. They are built from the project's history.

use crate::commands::{cargo, checkout, finish, output_of};
use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};

/// It has rules version 2, and a `ringer replay upgrade` that writes format 2.
const COMMIT: &str = "1709db58b8513c580dee25ba5f6ba6bc5b1e8538";

fn git(folder: &Path, arguments: &[&str]) -> Result<String, String> {
    output_of(Command::new("git").args(arguments).current_dir(folder))
}

fn check_out(source: &Path) -> Result<(), String> {
    git(&checkout(), &["cat-file", "-e", COMMIT]).map_err(|cause| {
        format!(
            "this needs git, and a clone with the project's history back to {COMMIT}; in a shallow \
             one, run `git fetch --unshallow`\n{cause}"
        )
    })?;
    std::fs::create_dir_all(source)
        .map_err(|error| format!("cannot make {}: {error}", source.display()))?;
    git(source, &["init"])?;
    git(source, &["fetch", "--depth=1", &checkout().to_string_lossy(), COMMIT])?;
    git(source, &["checkout", "--force", COMMIT]).map(drop)
}

/// `folder` takes that commit's source and its build.
pub fn upgrade_replays(folder: &Path, arguments: &[OsString]) -> Result<(), String> {
    if arguments.is_empty() {
        return Err("name the replays to upgrade".to_owned());
    }
    let (source, target) = (folder.join("source"), folder.join("target"));
    check_out(&source)?;
    // In a shared target folder, cargo would take each checkout's crates for the other's.
    let mut build = cargo(&["build", "--locked", "--workspace", "--bin", "ringer", "--target-dir"]);
    finish(build.arg(&target).current_dir(&source))?;

    let upgrade_with = |data: &Path| {
        let mut ringer = Command::new(target.join("debug/ringer"));
        ringer.arg("--data").arg(data).args(["replay", "upgrade"]).args(arguments);
        ringer
    };
    // An arena may be the user's own, or one that has changed since that commit.
    finish(upgrade_with(&checkout().join("data")).stderr(Stdio::null()))
        .or_else(|_| finish(&mut upgrade_with(&source.join("data"))))
}
