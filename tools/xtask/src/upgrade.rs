//! `cargo xtask upgrade-replay`: a replay of format 1 has only inputs, so converting it takes the
//! rules that it was played by. They are built from the project's history.

use crate::commands::{checkout, finish};
use crate::history;
use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};

/// It has rules version 2, and a `ringer replay upgrade` that writes format 2.
const COMMIT: &str = "1709db58b8513c580dee25ba5f6ba6bc5b1e8538";

/// `folder` takes that commit's source and its build.
pub fn upgrade_replays(folder: &Path, arguments: &[OsString]) -> Result<(), String> {
    if arguments.is_empty() {
        return Err("name the replays to upgrade".to_owned());
    }
    let (source, target) = (folder.join("source"), folder.join("target"));
    history::build(COMMIT, folder, "dev")?;

    let upgrade_with = |data: &Path| {
        let mut ringer = Command::new(target.join("debug/ringer"));
        ringer.arg("--data").arg(data).args(["replay", "upgrade"]).args(arguments);
        ringer
    };
    // An arena may be the user's own, or one that has changed since that commit.
    finish(upgrade_with(&checkout().join("data")).stderr(Stdio::null()))
        .or_else(|_| finish(&mut upgrade_with(&source.join("data"))))
}
