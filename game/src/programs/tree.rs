//! A program's process and all that it starts, on Unix.
//!
//! A small shell script, the watchdog, kills them when a pipe from Ringer closes. That happens
//! however Ringer ends, even by `SIGKILL`.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

/// It is given the mark and the client's folder, and reads the id of the process group.
const WATCHDOG: &str = r#"
trap '' HUP INT TERM
read group; read end
[ -n "$group" ] && kill -s KILL -- "-$group"
while marked=$(grep -ls "^Max file locks  *$1 " /proc/[0-9]*/limits); [ "$marked" != "$before" ]; do
    for file in $marked; do file=${file#/proc/}; kill -s KILL "${file%/*}"; done
    before=$marked
done
rm -rf -- "$2"
"#;

/// Dropping it kills the processes, and waits for that.
pub(super) struct Tree {
    pub program: Child,
    watchdog: Child,
}

impl Tree {
    /// `litter` is a folder that is removed in the end.
    pub fn start(mut command: Command, litter: &Path) -> io::Result<Self> {
        let mark = getrandom::u64().map_err(|it| io::Error::other(it.to_string()))? >> 2 | 1 << 61;
        let mut watchdog = Command::new("/bin/sh");
        watchdog.args(["-c", WATCHDOG, "ringer-watchdog", &mark.to_string()]).arg(litter);
        watchdog.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        watchdog.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // Each has a group of its own, so that Ctrl+C reaches Ringer alone.
        let mut watchdog = watchdog.process_group(0).spawn()?;
        prepare(command.process_group(0), mark);
        match command.spawn() {
            Ok(program) => {
                let mut tree = Self { program, watchdog };
                let group = format!("{}\n", tree.program.id());
                tree.watchdog.stdin.iter_mut().try_for_each(|it| it.write_all(group.as_bytes()))?;
                Ok(tree)
            }
            Err(error) => watchdog.wait().and(Err(error)),
        }
    }
}

/// Marks the process, so that on Linux the watchdog also finds descendants that have left its group.
/// The mark is the limit on file locks, which every descendant inherits and the kernel ignores.
#[allow(unsafe_code)]
fn prepare(command: &mut Command, mark: u64) {
    let in_child = move || {
        // SAFETY: these calls are async-signal-safe, and their pointers are to locals.
        unsafe {
            // A server blocks some signals, which the program would otherwise inherit.
            let mut none = std::mem::zeroed();
            libc::sigemptyset(&mut none);
            libc::sigprocmask(libc::SIG_SETMASK, &none, std::ptr::null_mut());
            #[cfg(target_os = "linux")]
            libc::setrlimit64(
                libc::RLIMIT_LOCKS,
                &libc::rlimit64 { rlim_cur: mark, rlim_max: mark },
            );
        }
        let _ = mark;
        Ok(())
    };
    // SAFETY: the closure neither allocates nor takes a lock.
    unsafe { command.pre_exec(in_child) };
}

impl Drop for Tree {
    fn drop(&mut self) {
        // Waiting closes the watchdog's pipe. The program may have ended by itself.
        let _ = self.watchdog.wait();
        let _ = self.program.kill().and_then(|()| self.program.wait());
    }
}
