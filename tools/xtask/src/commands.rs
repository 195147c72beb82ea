//! Running cargo and other programs.

use std::path::PathBuf;
use std::process::Command;

/// Read when the task runs, since one target folder may serve several checkouts.
pub fn checkout() -> PathBuf {
    let manifest =
        std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
    PathBuf::from(manifest).ancestors().nth(2).map(PathBuf::from).unwrap_or_default()
}

/// A folder in cargo's target folder.
pub fn in_target(folder: &str) -> Result<PathBuf, String> {
    let this = std::env::current_exe()
        .map_err(|error| format!("cannot find the target folder: {error}"))?;
    Ok(this.with_file_name("").with_file_name(folder))
}

pub fn finish(command: &mut Command) -> Result<(), String> {
    let program = PathBuf::from(command.get_program());
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!(
            "{} ended with {status}",
            program.file_stem().unwrap_or_default().display()
        )),
        Err(error) => Err(format!("cannot run {}: {error}", program.display())),
    }
}

pub fn cargo(arguments: &[&str]) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.args(arguments).current_dir(checkout());
    // `cargo run` has set these for this program. The crate `ring` watches them, and would be built
    // again, with all that uses it, at each change between `cargo xtask` and plain `cargo`.
    for (name, _) in std::env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(name);
        }
    }
    command
}

/// What a command that succeeds prints. If it fails, the error has its complaint.
pub fn output_of(command: &mut Command) -> Result<String, String> {
    let output = command.output().map_err(|error| format!("cannot run {command:?}: {error}"))?;
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    match output.status.success() {
        true => Ok(text(&output.stdout)),
        false => Err(format!("{command:?} failed: {}", text(&output.stderr).trim())),
    }
}
