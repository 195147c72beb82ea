//! Sums what the processes of a sandbox use, and ends them once they pass their quota.
//!
//! The kernel's own limits hold for one process each, and an ordinary user often cannot make a
//! control group. So the watchdog reads the sandbox's `/proc`, which lists its processes alone.

use crate::programs::confinement::quota::Quota;
use crate::programs::launch::Watch;
use rustix::process::{Pid, PidfdFlags, Signal, pidfd_open, pidfd_send_signal};
use std::collections::BTreeMap;
use std::fs::File;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

const INTERVAL: Duration = Duration::from_millis(25);
/// Linux reports processor time in hundredths of a second.
const MS_IN_A_TICK: u64 = 10;
/// About the most that the kernel holds for an empty file, and for a socket's unread data.
const FILE_BYTES: u64 = 2 << 10;
const SOCKET_BYTES: u64 = 512 << 10;

pub(super) struct Watchdog(Arc<Mutex<Ledger>>);

struct Ledger {
    /// The list of bubblewrap's children.
    children: Option<File>,
    quota: Quota,
    /// None until bubblewrap has built the sandbox.
    sandbox: Option<Inside>,
    /// The processor time of each process that has been seen, by its id and when it started.
    ticks: BTreeMap<(String, u64), u64>,
    breach: Option<String>,
}

/// Handles on a sandbox. Unlike a process id, they cannot come to mean something else.
struct Inside {
    first_process: OwnedFd,
    proc: File,
    tmp: File,
}

/// Whether the sandbox that the process `bwrap` has made can be watched.
pub(super) fn can_see(bwrap: u32) -> bool {
    let inside = children_of(bwrap).and_then(|children| Inside::of(&children));
    inside.is_some_and(|inside| inside.processes().count() > 1)
}

fn children_of(process: u32) -> Option<File> {
    File::open(format!("/proc/{process}/task/{process}/children")).ok()
}

impl Watchdog {
    pub fn start(bwrap: u32, quota: Quota) -> Self {
        let children = children_of(bwrap);
        let ledger =
            Ledger { children, quota, sandbox: None, ticks: BTreeMap::new(), breach: None };
        let ledger = Arc::new(Mutex::new(ledger));
        let watched = Arc::downgrade(&ledger);
        let thread = std::thread::Builder::new().name("watchdog".to_owned()).spawn(move || {
            while watched.upgrade().is_some_and(|ledger| check(&ledger).is_none()) {
                std::thread::sleep(INTERVAL);
            }
        });
        if let Err(error) = thread {
            let breach = format!("it cannot be watched: {error}");
            ledger.lock().unwrap_or_else(PoisonError::into_inner).breach = Some(breach);
        }
        Self(ledger)
    }
}

impl Watch for Watchdog {
    fn breach(&self) -> Option<String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).breach.clone()
    }
}

fn check(ledger: &Mutex<Ledger>) -> Option<String> {
    let mut ledger = ledger.lock().unwrap_or_else(PoisonError::into_inner);
    if ledger.breach.is_none() {
        ledger.breach = ledger.measure();
    }
    if ledger.breach.is_some() {
        ledger.sandbox = None;
    }
    ledger.breach.clone()
}

impl Ledger {
    /// Says which limit the program is past, if any.
    fn measure(&mut self) -> Option<String> {
        if self.sandbox.is_none() {
            self.sandbox = Inside::of(self.children.as_ref()?);
        }
        let sandbox = self.sandbox.as_ref()?;
        let (mut bytes, mut ticks_with_children, mut all_tasks) = (sandbox.bytes_in_kernel(), 0, 0);
        for (id, folder) in sandbox.processes() {
            bytes += memory_of(&folder);
            if let Some(Stat { threads, started, own, children }) = Stat::of(&folder) {
                all_tasks += threads;
                self.ticks.insert((id, started), own);
                ticks_with_children += own + children;
            }
        }
        // The first sum misses children that were too brief to be seen, and the second misses those
        // that no parent waited for.
        let ticks = self.ticks.values().sum::<u64>().max(ticks_with_children);
        let Quota { memory_mb, processor_time, tasks, .. } = self.quota;
        if bytes > memory_mb << 20 {
            Some(format!("it used more than {memory_mb} MB of memory"))
        } else if all_tasks > u64::from(tasks) + 1 {
            // The kernel's own limit does not bind root's user namespaces. One task is bubblewrap.
            Some(format!("it had more than {tasks} processes and threads"))
        } else if Duration::from_millis(ticks * MS_IN_A_TICK) > processor_time {
            Some(format!(
                "it used more than {:.0} s of processor time",
                processor_time.as_secs_f32()
            ))
        } else {
            None
        }
    }
}

impl Inside {
    fn of(children: &File) -> Option<Self> {
        let mut list = [0; 16];
        let length = children.read_at(&mut list, 0).ok()?;
        let first: i32 = str::from_utf8(&list[..length]).ok()?.split(' ').next()?.parse().ok()?;
        let first_process = pidfd_open(Pid::from_raw(first)?, PidfdFlags::empty()).ok()?;
        let open = |name| File::open(format!("/proc/{first}/root/{name}")).ok();
        let proc = open("proc")?;
        // Until bubblewrap has changed its root, these are the folders of the whole system.
        if proc.metadata().ok()?.dev() == std::fs::metadata("/proc").ok()?.dev() {
            return None;
        }
        Some(Self { first_process, proc, tmp: open("tmp")? })
    }

    fn proc_folder(&self) -> PathBuf {
        format!("/proc/self/fd/{}", self.proc.as_raw_fd()).into()
    }

    /// The id and the folder of each process.
    fn processes(&self) -> impl Iterator<Item = (String, PathBuf)> + use<> {
        let listing = self.proc_folder().read_dir().into_iter().flatten().flatten();
        let named = listing.filter_map(|it| Some((it.file_name().into_string().ok()?, it.path())));
        named.filter(|(name, _)| name.bytes().all(|byte| byte.is_ascii_digit()))
    }

    /// The memory of the program's files in `/tmp`, and of its pairs of sockets.
    fn bytes_in_kernel(&self) -> u64 {
        let files = rustix::fs::fstatvfs(&self.tmp).map_or(0, |it| {
            (it.f_blocks - it.f_bfree) * it.f_frsize + (it.f_files - it.f_ffree) * FILE_BYTES
        });
        let sockets = text_of(&self.proc_folder().join("1/net/sockstat"));
        files + number_after("sockets: used", &sockets).unwrap_or(0) * SOCKET_BYTES
    }
}

impl Drop for Inside {
    /// The kernel ends every process of a sandbox along with its first.
    fn drop(&mut self) {
        let _ = pidfd_send_signal(&self.first_process, Signal::KILL);
    }
}

/// Empty if the process has gone. A process may give itself a name that is not UTF-8.
fn text_of(file: &Path) -> String {
    String::from_utf8_lossy(&std::fs::read(file).unwrap_or_default()).into_owned()
}

fn number_after(label: &str, text: &str) -> Option<u64> {
    let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
    rest.split_whitespace().next()?.parse().ok()
}

/// The bytes that a process holds. Code that it shares with the rest of the system is left out.
fn memory_of(process: &Path) -> u64 {
    let of_thread = |thread: &Path| -> Option<u64> {
        let status = text_of(&thread.join("status"));
        let parts = ["RssAnon:", "VmSwap:", "VmPTE:"].map(|label| number_after(label, &status));
        parts.into_iter().sum()
    };
    // Once the first thread has ended, only the others show the memory.
    let of_another = || {
        process.join("task").read_dir().ok()?.flatten().find_map(|thread| of_thread(&thread.path()))
    };
    of_thread(process).or_else(of_another).unwrap_or(0) << 10
}

/// The threads of one process, and its clocks in ticks.
struct Stat {
    threads: u64,
    started: u64,
    own: u64,
    children: u64,
}

impl Stat {
    fn of(process: &Path) -> Option<Self> {
        let stat = text_of(&process.join("stat"));
        // The second field is a name, which may hold anything. `man proc_pid_stat` numbers the rest.
        let fields: Vec<_> = stat.rsplit_once(')')?.1.split_whitespace().collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        Some(Self {
            threads: field(20)?,
            started: field(22)?,
            own: field(14)? + field(15)?,
            children: field(16)? + field(17)?,
        })
    }
}
