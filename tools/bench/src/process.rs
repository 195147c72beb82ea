//! Other processes, and what Linux says of them.

use ringer_game::{Context, Error, Result};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// Only so that a fault ends the wait.
const PATIENCE: Duration = Duration::from_secs(300);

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

/// What a command that succeeds prints.
pub fn output_of(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output =
        command.stdin(Stdio::null()).output().context(|| format!("cannot run {program}"))?;
    let text = |bytes| String::from_utf8_lossy(bytes).trim().to_owned();
    match output.status.success() {
        true => Ok(text(&output.stdout)),
        false => Err(Error::new(format!("{program} failed: {}", text(&output.stderr)))),
    }
}

/// A process that is ended when this is dropped.
pub struct Process {
    child: Child,
    program: String,
    lines: Receiver<String>,
}

impl Process {
    pub fn start(command: &mut Command) -> Result<Self> {
        let program = command.get_program().display().to_string();
        let child = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn();
        let mut child = child.context(|| format!("cannot start {program}"))?;
        let ((sender, lines), output) = (channel(), child.stdout.take());
        std::thread::spawn(move || {
            let mut lines = BufReader::new(output?).lines().map_while(Result::ok);
            lines.try_for_each(|line| sender.send(line)).ok()
        });
        Ok(Self { child, program, lines })
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// The rest of the next line that has `wanted` in it.
    pub fn line_after(&self, wanted: &str) -> Result<String> {
        let mut lines = std::iter::from_fn(|| self.lines.recv_timeout(PATIENCE).ok());
        let rest = lines.find_map(|line| Some(line.split_once(wanted)?.1.to_owned()));
        rest.ok_or_else(|| Error::new(format!("{} never said {wanted:?}", self.program)))
    }

    pub fn check_running(&mut self) -> Result<()> {
        let failure = || format!("{} did not last", self.program);
        self.child.try_wait().context(failure)?.map_or(Ok(()), Err).context(failure)
    }

    /// Asks it to end and waits for that. Fails if it had ended already, or ends badly.
    pub fn stop(&mut self) -> Result<()> {
        self.check_running()?;
        let failure = || format!("{} did not end well", self.program);
        output_of(Command::new("sh").args(["-c", &format!("kill {}", self.child.id())]))?;
        let status = self.child.wait().context(failure)?;
        status.success().then_some(()).ok_or(status).context(failure)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.stop();
    }
}
