//! Starting `ringer` with a state folder of its own, and waiting on what it prints.

use ringer_harness::Process;
use serde_json::Value;
use std::process::{Command, Output, Stdio};
use tempfile::TempDir;

/// A working folder, which also holds the state folder.
pub struct Home(pub TempDir);

impl Home {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ringer"));
        command.args(arguments).args(["--state-dir", "state"]).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").stdin(Stdio::null());
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// The one JSON value that a successful run prints.
    pub fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.says(arguments)[0]).unwrap()
    }

    /// What a run that must fail with status 1 says on standard error.
    pub fn complaint(&self, arguments: &[&str]) -> String {
        let output = self.run(arguments);
        let complaint = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(1) && !complaint.contains("panicked"),
            "{arguments:?}: {complaint}"
        );
        complaint
    }

    pub fn write(&self, name: &str, text: &str) {
        let file = self.0.path().join(name);
        std::fs::create_dir_all(file.parent().unwrap())
            .and_then(|()| std::fs::write(file, text))
            .unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// What a run that must succeed prints on standard output, and on standard error.
    pub fn says(&self, arguments: &[&str]) -> [String; 2] {
        let Output { status, stdout, stderr } = self.run(arguments);
        let said = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(status.success(), "{arguments:?}: {said:?}");
        said
    }

    pub fn read_json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }
}

/// Its lines are those of both standard output and standard error.
pub fn start(command: &mut Command) -> Process {
    Process::start(command.stderr(Stdio::piped())).unwrap()
}
