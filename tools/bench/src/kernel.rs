//! What Linux says of the machine and its processes.

use ringer_game::{Context, Error, Result};
use std::path::Path;

pub fn read(file: impl AsRef<Path>) -> Result<String> {
    std::fs::read_to_string(&file).context(|| format!("cannot read {}", file.as_ref().display()))
}

/// What follows `name` and a colon in one of the kernel's lists.
fn field<'a>(list: &'a str, name: &str) -> Option<&'a str> {
    Some(list.lines().find_map(|line| line.strip_prefix(name))?.split_once(':')?.1.trim())
}

pub fn machine() -> String {
    let processors = read("/proc/cpuinfo").unwrap_or_default();
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    format!("{cores} cores of {}", field(&processors, "model name").unwrap_or("a processor"))
}

pub fn load_average() -> String {
    read("/proc/loadavg").unwrap_or_default().split(' ').next().unwrap_or_default().to_owned()
}

/// Resident megabytes, of 1,024 KB as in the baseline's report.
pub struct Memory {
    pub peak: f64,
    pub now: f64,
    /// The part of `now` that is not pages of files, which processes share.
    pub private: f64,
}

pub fn memory_of(process: u32) -> Result<Memory> {
    let status = read(format!("/proc/{process}/status"))?;
    let megabytes = |name| {
        let kilobytes =
            field(&status, name).and_then(|size| size.strip_suffix(" kB")?.parse().ok());
        kilobytes.map(|size: f64| size / 1024.0).ok_or_else(|| Error::new("a process ended early"))
    };
    Ok(Memory {
        peak: megabytes("VmHWM")?,
        now: megabytes("VmRSS")?,
        private: megabytes("RssAnon")?,
    })
}

/// The time that a process's threads have run, and how often they were started again.
#[derive(Default)]
pub struct Running {
    pub ms: f64,
    pub wakings: f64,
}

pub fn running_of(process: u32) -> Result<Running> {
    let threads = std::fs::read_dir(format!("/proc/{process}/task"));
    let mut total = Running::default();
    for thread in threads.context(|| "a process ended early".to_owned())?.flatten() {
        let counts = read(thread.path().join("schedstat"))?;
        let counts: Vec<f64> = counts.split_whitespace().flat_map(str::parse).collect();
        let [nanoseconds, _, wakings] = counts[..] else {
            return Err(Error::new("this kernel does not count running time"));
        };
        total = Running { ms: total.ms + nanoseconds / 1e6, wakings: total.wakings + wakings };
    }
    Ok(total)
}

/// Milliseconds of CPU, in steps of ten, that the children which have ended took.
pub fn cpu_of_children() -> Result<f64> {
    let stat = read("/proc/self/stat")?;
    let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    Ok(fields.skip(13).take(2).flat_map(str::parse::<f64>).sum::<f64>() * 10.0)
}
