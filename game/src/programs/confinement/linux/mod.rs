//! The sandbox on Linux.
//!
//! Bubblewrap gives a program its own file tree, network and process ids. A filter of system calls
//! shuts the ways round those, and a watchdog sums what the processes use.

mod file_tree;
mod filter;
mod watchdog;

use super::quota::Quota;
use crate::programs::csharp;
use crate::programs::launch::{Launch, Watch, on_search_path};
use file_tree::FileTree;
use std::fs::Permissions;
use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use watchdog::Watchdog;

/// Where a program finds its own folder and the Python client. The paths are the same on every
/// machine, and so are the errors that mention them.
const OWN_FOLDER: &str = "/bot";
const CLIENT_FOLDER: &str = "/client";
const OPEN_FILES: u32 = 256;
/// The C# compiler opens every library of .NET.
const COMPILER_OPEN_FILES: u32 = 1024;

/// Libraries would otherwise start a thread for each core, and their sums would vary by machine.
const ENVIRONMENT: [(&str, &str); 10] = [
    ("HOME", "/tmp"),
    ("USER", "bot"),
    ("LANG", "C.UTF-8"),
    ("PYTHONPATH", CLIENT_FOLDER),
    ("OMP_NUM_THREADS", "1"),
    ("OPENBLAS_NUM_THREADS", "1"),
    ("MKL_NUM_THREADS", "1"),
    ("DOTNET_PROCESSOR_COUNT", "1"),
    // These two need a socket and shared memory, which the filter refuses.
    ("DOTNET_EnableDiagnostics", "0"),
    ("DOTNET_EnableWriteXorExecute", "0"),
];

pub(super) struct Sandbox {
    bwrap: PathBuf,
    files: FileTree,
    quota: Quota,
    is_root: bool,
}

impl Sandbox {
    pub fn new(quota: Quota, private: &[PathBuf]) -> Result<Self, String> {
        let bwrap = on_search_path("bwrap").ok_or("bubblewrap (bwrap) is not installed")?;
        let sandbox = Self { bwrap, files: FileTree::find(private), quota, is_root: is_root() };
        sandbox.prove().map(|()| sandbox)
    }

    /// Starts a shell in the sandbox, and checks that the watchdog can see it.
    fn prove(&self) -> Result<(), String> {
        let failed = |error| format!("bubblewrap cannot be started: {error}");
        let stranger = self.stranger();
        let mut command = self.bubblewrap(stranger)?;
        command.args(self.limits(stranger, OPEN_FILES)).args(["sh", "-c", "(echo) && read line"]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut shell = command.spawn().map_err(failed)?;
        let has_started = shell.stdout.as_mut().is_some_and(|it| it.read_exact(&mut [0]).is_ok());
        let is_seen = has_started && watchdog::can_see(shell.id());
        if let Some(mut input) = shell.stdin.take() {
            let _ = input.write_all(b"\n");
        }
        let complaint = shell.wait_with_output().map_err(failed)?.stderr;
        let complaint = String::from_utf8_lossy(&complaint);
        match complaint.lines().next().unwrap_or("it gave no reason") {
            _ if is_seen => Ok(()),
            _ if has_started => Err("this system's /proc does not show what a sandbox uses".into()),
            cause if cause.contains("--size") => Err("bubblewrap is older than 0.7".into()),
            cause => Err(format!("bubblewrap cannot make a sandbox here ({cause})")),
        }
    }

    pub fn command(&self, launch: &Launch) -> Result<Command, String> {
        let failed = |error| format!("its sandbox cannot be prepared: {error}");
        let inside =
            |path: &Path| Some(Path::new(OWN_FOLDER).join(path.strip_prefix(&launch.folder).ok()?));
        let stranger = self.stranger();
        let mut command = self.bubblewrap(stranger)?;
        command.arg("--ro-bind").arg(&launch.folder).arg(OWN_FOLDER);
        command.arg("--ro-bind").arg(&launch.client_folder).arg(CLIENT_FOLDER);
        if stranger.is_some() {
            let_all_read(&launch.client_folder);
            let_all_read(&launch.folder.join(csharp::BUILD_FOLDER));
        }
        if let Some(output) = &launch.output_folder {
            std::os::unix::fs::chown(output, stranger, stranger).map_err(failed)?;
            command.arg("--bind").arg(output).args(inside(output));
        }
        command.args(["--chdir", OWN_FOLDER]);
        let is_ours = |name: &str| ENVIRONMENT.iter().any(|(ours, _)| *ours == name);
        for (name, value) in launch.environment.iter().filter(|(name, _)| !is_ours(name)) {
            command.args(["--setenv", name]).arg(value);
        }
        let program = inside(&launch.program).unwrap_or(self.files.program(&launch.program));
        let is_compiler = launch.output_folder.is_some();
        let open_files = if is_compiler { COMPILER_OPEN_FILES } else { OPEN_FILES };
        command.args(self.limits(stranger, open_files)).arg(program);
        for argument in &launch.arguments {
            command.arg(inside(Path::new(argument)).unwrap_or(argument.into()));
        }
        Ok(command)
    }

    pub fn watch(&self, pid: u32) -> Box<dyn Watch> {
        Box::new(Watchdog::start(pid, self.quota))
    }

    /// A user id for one program, if Ringer runs as root. Root could read too much and has no limit
    /// on processes, and programs that shared an id would share that limit.
    fn stranger(&self) -> Option<u32> {
        // Distributions give out no ids in this range.
        self.is_root.then(|| 0x7000_0000 + (getrandom::u32().unwrap_or_default() >> 5))
    }

    /// Bubblewrap with the options that all programs share.
    fn bubblewrap(&self, stranger: Option<u32>) -> Result<Command, String> {
        let mut command = Command::new(&self.bwrap);
        // A program can read the environment of the sandbox's first process, which is bubblewrap.
        command.env_clear().current_dir("/");
        command.args(["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts"]);
        command.args(["--unshare-cgroup-try", "--hostname", "sandbox"]);
        command.args(["--new-session", "--die-with-parent", "--cap-drop", "ALL"]);
        match stranger {
            Some(_) => command.args(["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]),
            None => command.args(["--unshare-user", "--uid", "1000", "--gid", "1000"]),
        };
        filter::attach(&mut command)?;
        let size = (self.quota.temporary_mb << 20).to_string();
        command.args(["--size", &size, "--perms", "1777", "--tmpfs", "/tmp", "--proc", "/proc"]);
        command.args(self.files.arguments());
        for (name, value) in ENVIRONMENT {
            command.args(["--setenv", name, value]);
        }
        Ok(command)
    }

    /// The last of bubblewrap's options, and the commands that set the limits and start a program.
    fn limits(&self, stranger: Option<u32>, open_files: u32) -> Vec<String> {
        let become_stranger = stranger
            .map(|id| format!("setpriv --reuid={id} --regid={id} --clear-groups --inh-caps=-all"));
        // Address space that is reserved but never used counts here, so the limit is a loose one.
        // It refuses a huge allocation at once, and the watchdog holds the program to its quota.
        let data = self.quota.memory_mb.max(1024) << 21;
        let line = format!(
            "--remount-ro / -- {} prlimit --nproc={} --data={data} --nofile={open_files} --core=0 --",
            become_stranger.unwrap_or_default(),
            self.quota.tasks,
        );
        line.split_whitespace().map(str::to_owned).collect()
    }
}

/// Whether this is root with every user id to give away, which it is not in a user namespace.
fn is_root() -> bool {
    let map = std::fs::read_to_string("/proc/self/uid_map").unwrap_or_default();
    let has_all_ids = map.is_empty() || map.split_whitespace().eq(["0", "0", "4294967295"]);
    rustix::process::geteuid().is_root() && has_all_ids
}

/// Undoes a strict umask on files that Ringer wrote. If that fails, the program says what it lacks.
fn let_all_read(path: &Path) {
    if !path.is_symlink() && std::fs::set_permissions(path, Permissions::from_mode(0o755)).is_ok() {
        for inner in path.read_dir().into_iter().flatten().flatten() {
            let_all_read(&inner.path());
        }
    }
}
