//! Starting a program, waiting on what it prints, and ending it.

use crate::PATIENCE;
use ringer_game::{Context, Error, Result};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Instant;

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

/// A process that is killed when this is dropped.
pub struct Process {
    child: Child,
    program: String,
    lines: Receiver<String>,
}

fn forward_lines(stream: Option<impl Read + Send + 'static>, sender: Sender<String>) {
    std::thread::spawn(move || {
        let mut lines = BufReader::new(stream?).lines().map_while(Result::ok);
        lines.try_for_each(|line| sender.send(line)).ok()
    });
}

impl Process {
    /// Its lines are those of standard output, and of standard error if `command` pipes that.
    pub fn start(command: &mut Command) -> Result<Self> {
        let program = command.get_program().display().to_string();
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.context(|| format!("cannot start {program}"))?;
        let (sender, lines) = channel();
        forward_lines(child.stdout.take(), sender.clone());
        forward_lines(child.stderr.take(), sender);
        Ok(Self { child, program, lines })
    }

    /// The system's id for the process.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// The rest of the next line that has `wanted` in it.
    pub fn line_after(&self, wanted: &str) -> Result<String> {
        let (mut seen, start) = (Vec::new(), Instant::now());
        while let Some(left) = PATIENCE.checked_sub(start.elapsed())
            && let Ok(line) = self.lines.recv_timeout(left)
        {
            if let Some((_, rest)) = line.split_once(wanted) {
                return Ok(rest.to_owned());
            }
            seen.push(line);
        }
        Err(Error::new(format!("{} never said {wanted:?}, only {seen:?}", self.program)))
    }

    /// Writes a line to its standard input.
    pub fn type_line(&mut self, line: &str) -> Result<()> {
        let typed = self.child.stdin.iter_mut().try_for_each(|input| writeln!(input, "{line}"));
        typed.context(|| format!("cannot type to {}", self.program))
    }

    /// Waits until it has ended.
    pub fn wait(&mut self) -> Result<ExitStatus> {
        self.child.wait().context(|| format!("cannot wait for {}", self.program))
    }

    /// Fails if it has ended.
    pub fn check_running(&mut self) -> Result<()> {
        let failure = || format!("{} did not last", self.program);
        self.child.try_wait().context(failure)?.map_or(Ok(()), Err).context(failure)
    }

    /// Sends it SIGTERM and waits for its end. Fails if it had ended already, or ends badly.
    pub fn stop(&mut self) -> Result<()> {
        self.check_running()?;
        output_of(Command::new("sh").args(["-c", &format!("kill {}", self.id())]))?;
        let status = self.wait()?;
        let outcome = status.success().then_some(()).ok_or(status);
        outcome.context(|| format!("{} did not end well", self.program))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
