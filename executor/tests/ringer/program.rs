//! Starting `ringer` with a state folder of its own, and waiting on what it prints.

use serde_json::Value;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;
use tempfile::TempDir;

/// Only so that a fault ends a test; nothing is timed against it.
pub const PATIENCE: Duration = Duration::from_secs(240);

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

/// A process that is ended when this is dropped.
pub struct Running {
    pub child: Child,
    /// Of both standard output and standard error.
    lines: Receiver<String>,
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child = child.unwrap_or_else(|error| {
            panic!(
                "cannot start {command:?}: {error}; `cargo xtask test` installs what the tests need"
            )
        });
        let (sender, lines) = channel();
        let streams: [Box<dyn Read + Send>; 2] =
            [Box::new(child.stdout.take().unwrap()), Box::new(child.stderr.take().unwrap())];
        for stream in streams {
            let sender = sender.clone();
            std::thread::spawn(move || {
                BufReader::new(stream)
                    .lines()
                    .map_while(Result::ok)
                    .try_for_each(|line| sender.send(line))
            });
        }
        Self { child, lines }
    }

    /// The rest of the next line that has `wanted` in it.
    #[track_caller]
    pub fn line_after(&self, wanted: &str) -> String {
        let mut seen = Vec::new();
        while let Ok(line) = self.lines.recv_timeout(PATIENCE) {
            if let Some((_, rest)) = line.split_once(wanted) {
                return rest.to_owned();
            }
            seen.push(line);
        }
        panic!("no line had {wanted:?}: {seen:#?}");
    }

    pub fn type_line(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    #[cfg(unix)]
    pub fn terminate(&self) {
        let _ =
            Command::new("sh").args(["-c", &format!("kill -TERM {}", self.child.id())]).status();
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
