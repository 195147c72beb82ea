//! The program that is measured, and a folder for all that it writes.

use crate::figures::parse;
use crate::kernel::read;
use ringer_game::{Context, Error, Result};
use ringer_harness::{Process, output_of};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Site {
    this_program: PathBuf,
    pub data: PathBuf,
    pub scratch: PathBuf,
}

impl Site {
    pub fn open() -> Result<Self> {
        if !cfg!(target_os = "linux") {
            return Err(Error::new("the benchmark reads /proc, so it runs only on Linux"));
        }
        let data = Path::new("data").canonicalize();
        let data =
            data.context(|| "start it with `cargo xtask bench`; there is no data".to_owned())?;
        let this_program = std::env::current_exe().context(|| "cannot find ringer".to_owned())?;
        let scratch = this_program.with_file_name(format!("bench-{}", std::process::id()));
        std::fs::create_dir_all(&scratch)
            .context(|| format!("cannot make {}", scratch.display()))?;
        Ok(Self { this_program, data, scratch })
    }

    /// `ringer` with `arguments`, which are separated by spaces. Its state folder is the scratch one.
    pub fn ringer(&self, arguments: &str) -> Command {
        self.command("ringer", arguments)
    }

    /// A file beside this program, in cargo's target folder.
    pub fn beside(&self, name: &str) -> PathBuf {
        self.this_program.with_file_name(name)
    }

    fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(self.beside(program));
        command.args(arguments.split_whitespace()).args(["--state-dir", ".", "--data"]);
        command.arg(&self.data).current_dir(&self.scratch);
        command
    }

    /// Has `ringer-server` read from the disk next time. The linker leaves it cached in large blocks, and
    /// Linux counts all of a block as resident once any of it has been run.
    pub fn drop_from_cache(&self) -> Result<()> {
        let script = r#"sync "$0" && dd if="$0" iflag=nocache count=0"#;
        output_of(Command::new("sh").args(["-c", script]).arg(self.beside("ringer-server")))
            .map(drop)
    }

    /// This program again, for a part that needs its own process.
    pub fn again(&self, argument: &str) -> Command {
        let mut command = Command::new(&self.this_program);
        command.arg(argument).current_dir(&self.scratch);
        command
    }

    /// A dedicated server on loopback, ready to be joined.
    pub fn serve(&self, arguments: &str) -> Result<Served> {
        let always = "server --bind 127.0.0.1 --port 0 --seed 1 --report server.json";
        let process =
            Process::start(&mut self.command("ringer-server", &format!("{always} {arguments}")))?;
        let address = process.line_after("listening on ")?;
        Ok(Served { process, address, report: self.scratch.join("server.json") })
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        let _ = std::fs::remove_dir_all(&self.scratch);
    }
}

pub struct Served {
    pub process: Process,
    pub address: String,
    report: PathBuf,
}

impl Served {
    /// Stops the server, and gives its report.
    pub fn stop(mut self) -> Result<Value> {
        self.process.stop()?;
        parse(&read(&self.report)?)
    }
}
