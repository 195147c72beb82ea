//! One run of one program, from its start to its end. Two threads tend its pipes, so that the match
//! only ever looks at a channel.

use super::console::{Console, Stream};
use super::conversation::{
    Conversation, Failure, MAX_OUTPUT_BYTES, MAX_QUESTIONS, Setting, Volume,
};
use super::csharp;
use super::launch::{Launch, Launcher, Watch};
use super::messages::{Answered, Words, shortened};
use super::tree::Tree;
use fyrox::core::parking_lot::Mutex;
use ringer_bots::{Hello, Request};
use ringer_rules::collision::World;
use std::io::{BufReader, Read};
use std::path::{MAIN_SEPARATOR, PathBuf};
use std::process::{ChildStderr, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// The time that a program has to end by itself, once its input has closed or it has said it will.
const GRACE: Duration = Duration::from_secs(1);
/// Time is counted in steps of at most this, so that a program is not charged for a while in which
/// Ringer itself was stopped.
const LONGEST_STEP: Duration = Duration::from_millis(200);
/// How the faults begin that strike at a moment which depends on the machine's speed.
const STOPPED: &str = "was stopped: ";
const TOO_SLOW: &str = "took more than ";

/// Whether a fault is that of passing a limit for the whole match.
pub(super) fn is_overrun(fault: &str) -> bool {
    fault.starts_with(STOPPED) || fault.starts_with(TOO_SLOW)
}

/// How long a program may take, in real time.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// From its start to its first answer.
    pub start: Duration,
    /// For any later answer.
    pub think: Duration,
    /// For each answer on average, beyond one `think` in all. A live match does not wait, so it has no
    /// such limit.
    pub average: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        let (start, think) = (Duration::from_secs(30), Duration::from_secs(5));
        Self { start, think, average: Duration::from_millis(100) }
    }
}

/// What a session is started from.
pub(super) struct Plan {
    pub folder: PathBuf,
    pub hello: Hello,
    pub setting: Setting,
    pub launcher: Option<Arc<dyn Launcher>>,
}

#[derive(Default)]
enum Process {
    #[default]
    NotStarted,
    Running {
        tree: Tree,
        /// It disconnects once all of the program's errors have been read.
        errors_read: Receiver<()>,
        _client: TempDir,
    },
    Ended,
}

/// What the match's thread and the program's threads both hold.
struct Shared {
    process: Mutex<Process>,
    watch: Mutex<Option<Box<dyn Watch>>>,
    console: Arc<Console>,
    launcher: Option<Arc<dyn Launcher>>,
    folder: PathBuf,
}

type Outcome = Result<Answered, String>;

/// Dropping it ends the program.
pub(super) struct Session {
    shared: Arc<Shared>,
    /// Without it, the program's input is closed.
    requests: Option<Sender<(Request, World)>>,
    outcomes: Receiver<Outcome>,
    limits: Limits,
    is_live: bool,
    has_failed: bool,
    pub answers: u32,
    /// The time spent on the present think, and on all before it but the first.
    waited: Duration,
    spent: Duration,
    last_look: Instant,
}

impl Session {
    pub fn start(plan: Plan, console: Arc<Console>, limits: Limits, is_live: bool) -> Self {
        let Plan { folder, hello, setting, launcher } = plan;
        let shared = Arc::new(Shared {
            process: Mutex::default(),
            watch: Mutex::default(),
            console,
            launcher,
            folder,
        });
        let ((requests, queue), (tell, outcomes)) = (mpsc::channel(), mpsc::channel());
        let (theirs, teller) = (shared.clone(), tell.clone());
        let started = thread::Builder::new().name("program".to_owned()).spawn(move || {
            if let Err(fault) = theirs.converse(&hello, setting, &queue, &teller) {
                let _ = teller.send(Err(fault));
            }
        });
        if let Err(cause) = started {
            let _ = tell.send(Err(format!("could not start: {cause}")));
        }
        Self {
            shared,
            requests: Some(requests),
            outcomes,
            limits,
            is_live,
            has_failed: false,
            answers: 0,
            waited: Duration::ZERO,
            spent: Duration::ZERO,
            last_look: Instant::now(),
        }
    }

    /// The program's questions about this think are answered from `world`, with its doors as they are.
    pub fn ask(&mut self, request: Request, world: World) {
        (self.waited, self.last_look) = (Duration::ZERO, Instant::now());
        if let Some(requests) = &self.requests {
            // If the thread has gone, it has left the reason among the outcomes.
            let _ = requests.send((request, world));
        }
    }

    /// The answer to the last request, or the fault. A live session gives none until there is one.
    pub fn outcome(&mut self) -> Option<Outcome> {
        if !self.is_live {
            // The time that went on waiting for other bots is not this one's.
            self.last_look = Instant::now();
        }
        let outcome = loop {
            let patience = if self.is_live { Duration::ZERO } else { LONGEST_STEP / 4 };
            let received = self.outcomes.recv_timeout(patience);
            let last_look = std::mem::replace(&mut self.last_look, Instant::now());
            self.waited += (self.last_look - last_look).min(LONGEST_STEP);
            match (received, self.overdue()) {
                (Ok(Ok(_)), Some(fault)) if !self.is_live => break Err(fault),
                (Ok(outcome), _) => break outcome,
                (Err(RecvTimeoutError::Disconnected), _) => break Err("stopped".to_owned()),
                (Err(RecvTimeoutError::Timeout), Some(fault)) => break Err(fault),
                (Err(RecvTimeoutError::Timeout), None) if self.is_live => return None,
                (Err(RecvTimeoutError::Timeout), None) => {}
            }
        };
        if self.answers > 0 {
            self.spent += self.waited;
        }
        self.answers += 1;
        self.has_failed = outcome.is_err();
        Some(outcome)
    }

    fn overdue(&self) -> Option<String> {
        let Limits { start, think, average } = self.limits;
        let limit = if self.answers == 0 { start } else { think };
        if self.waited > limit {
            let (seconds, last_words) = (limit.as_secs_f32(), self.shared.last_words());
            return Some(match self.shared.status() {
                // A process that it started has kept its output open.
                Some(status) => self.shared.ending(status),
                None => format!("did not answer within {seconds} s{last_words}"),
            });
        }
        let allowed = think.saturating_add(average.saturating_mul(self.answers));
        (!self.is_live && self.answers > 0 && self.spent + self.waited > allowed)
            .then(|| format!("{TOO_SLOW}{} s a think on average", average.as_secs_f32()))
    }

    /// Closes the program's input, at which it should end.
    pub fn say_goodbye(&mut self) {
        self.requests = None;
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.say_goodbye();
        let grace = if self.has_failed { Duration::ZERO } else { GRACE };
        let shared = self.shared.clone();
        let end_elsewhere = || thread::Builder::new().spawn(move || shared.end(grace));
        if !self.is_live || end_elsewhere().is_err() {
            self.shared.end(grace);
        }
    }
}

impl Shared {
    /// Starts the program and talks to it, until there are no more requests or it fails.
    fn converse(
        &self,
        hello: &Hello,
        setting: Setting,
        requests: &Receiver<(Request, World)>,
        tell: &Sender<Outcome>,
    ) -> Result<(), String> {
        let started = self.launch(hello.seed, setting, tell);
        let mut conversation = started.map_err(|cause| format!("could not start: {cause}"))?;
        conversation.send(hello);
        for (number, (request, world)) in (1..).zip(requests) {
            let answered = conversation.think(number, &request, &world);
            if let Some(breach) = self.watch.lock().as_ref().and_then(|watch| watch.breach()) {
                return Err(format!("{STOPPED}{breach}"));
            }
            let answered = answered.map_err(|it| self.describe(it))?;
            let _ = tell.send(Ok(answered));
        }
        conversation.finish();
        Ok(())
    }

    fn launch(
        &self,
        seed: u32,
        setting: Setting,
        tell: &Sender<Outcome>,
    ) -> Result<Conversation, String> {
        let client = tempfile::Builder::new().prefix("ringer-bot-").tempdir();
        let client = client.map_err(|cause| format!("cannot make a temporary folder: {cause}"))?;
        let line = &setting.chart.behaviour().program;
        let launch = Launch::prepare(line, &self.folder, client.path(), seed)?;
        let launcher = self.launcher.as_deref();
        let launch = csharp::compiled(launch, launcher)?;
        let mut command =
            launcher.map_or_else(|| Ok(launch.command()), |it| it.command(&launch))?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());

        let mut process = self.process.lock();
        if matches!(*process, Process::Ended) {
            return Err("the match has ended".to_owned());
        }
        let mut tree = Tree::start(command, client.path()).map_err(|cause| cause.to_string())?;
        let program = &mut tree.program;
        *self.watch.lock() = launcher.and_then(|launcher| launcher.started(program.id()));
        let pipes = program.stdin.take().zip(program.stdout.take()).zip(program.stderr.take());
        let ((input, output), errors) = pipes.ok_or("it has no pipes")?;
        let (console, volume) = (self.console.clone(), Arc::<Volume>::default());
        let (reading, errors_read) = mpsc::channel();
        let theirs = (console.clone(), volume.clone(), tell.clone());
        let reader = thread::Builder::new().name("program's errors".to_owned()).spawn(move || {
            read_errors(errors, &theirs.0, &theirs.1, &theirs.2);
            drop(reading);
        });
        reader.map_err(|cause| cause.to_string())?;
        *process = Process::Running { tree, errors_read, _client: client };
        let (words, output) = (Words::new(setting.chart.clone()), BufReader::new(output));
        Ok(Conversation { setting, words, input, output, console, volume })
    }

    /// How the program ended, if it has.
    fn status(&self) -> Option<ExitStatus> {
        match &mut *self.process.try_lock()? {
            Process::Running { tree, .. } => tree.program.try_wait().ok()?,
            Process::NotStarted | Process::Ended => None,
        }
    }

    /// Gives the program `grace` to end by itself, and then kills whatever is left of it.
    fn end(&self, grace: Duration) -> Option<ExitStatus> {
        let mut process = self.process.lock();
        let ended = std::mem::replace(&mut *process, Process::Ended);
        let Process::Running { mut tree, errors_read, _client } = ended else { return None };
        let deadline = Instant::now() + grace;
        let status = loop {
            match tree.program.try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(Duration::from_millis(1)),
                status => break status.ok().flatten(),
            }
        };
        drop(tree);
        let _ = errors_read.recv_timeout(GRACE);
        status
    }

    /// Says what befell the program, as the rest of a sentence that starts with "its program".
    fn describe(&self, failure: Failure) -> String {
        match failure {
            Failure::Closed => match self.end(GRACE) {
                Some(status) => self.ending(status),
                None => format!("closed its output{}", self.last_words()),
            },
            Failure::Crash(cause) => {
                self.end(GRACE);
                format!("crashed: {}", self.quoted(&cause))
            }
            Failure::Flood => flooded(),
            Failure::Nonsense(cause) => {
                let cause: String = cause.chars().take(500).collect();
                format!("talked nonsense: {}", ringer_rules::printable(&cause))
            }
            Failure::TooManyQuestions => {
                format!("asked more than {MAX_QUESTIONS} questions in one think")
            }
        }
    }

    fn ending(&self, status: ExitStatus) -> String {
        format!("ended with {status}{}", self.last_words())
    }

    /// The last line that the program printed. For a Python exception, it adds where that arose.
    fn last_words(&self) -> String {
        let lines = self.console.lines();
        let mut newest_first = lines.iter().rev().map(|it| it.trim()).filter(|it| !it.is_empty());
        let Some(last) = newest_first.next() else { return String::new() };
        let own_file = format!("File \"{}", self.folder.display());
        let place = newest_first.take(3).find(|line| line.starts_with(own_file.as_str()));
        let place = place.map(|line| format!(" ({})", self.quoted(line))).unwrap_or_default();
        format!("; it last printed: {}{place}", self.quoted(last))
    }

    /// Reports and replays are handed to others, so they are not told where the program's folder is.
    fn quoted(&self, text: &str) -> String {
        let folder = format!("{}{MAIN_SEPARATOR}", self.folder.display());
        shortened(&text.replace(&folder, "").replace(['\r', '\n'], " "))
    }
}

fn flooded() -> String {
    format!("wrote more than {} MB in one think", MAX_OUTPUT_BYTES >> 20)
}

fn read_errors(
    mut errors: ChildStderr,
    console: &Console,
    volume: &Volume,
    tell: &Sender<Outcome>,
) {
    let mut bytes = [0; 8192];
    loop {
        let count = match errors.read(&mut bytes) {
            Err(error) if error.kind() == std::io::ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => break,
            Ok(count) => count,
        };
        if volume.add(count).is_err() {
            let _ = tell.send(Err(flooded()));
            break;
        }
        console.write(Stream::Errors, &bytes[..count]);
    }
    console.end_line(Stream::Errors);
}
