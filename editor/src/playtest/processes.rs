//! The processes of one playtest: a host, and clients that join it once it listens.

use fyrox::core::parking_lot::Mutex;
use glam::Vec3;
use ringer_game::{Context, Error, Result};
use ringer_rules::Aim;
use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use tempfile::TempDir;

#[derive(Clone)]
pub struct Launcher {
    pub game: PathBuf,
    /// The host's, so that it has the user's name and controls.
    pub state_dir: Option<PathBuf>,
}

#[derive(Clone)]
pub struct Plan {
    pub arena: PathBuf,
    pub mode: String,
    pub bots: u32,
    /// None for the mode's own.
    pub behaviour: Option<PathBuf>,
    /// Whether the programs of the arena's guards may run.
    pub trusts_programs: bool,
    pub clients: u32,
    pub lag_ms: u32,
    /// Where the host's player starts, and how they aim.
    pub start_at: Option<(Vec3, Aim)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Progress {
    #[default]
    Starting,
    Listening(String),
    /// With the first error that a window gave.
    Ended(Option<String>),
}

#[derive(Default)]
struct Shared {
    children: Vec<Child>,
    progress: Progress,
    complaint: Option<String>,
}

impl Shared {
    fn end(&mut self) {
        for mut child in self.children.drain(..) {
            // It may have ended by itself.
            let _ = child.kill().and_then(|()| child.wait());
        }
        self.progress = Progress::Ended(self.complaint.clone());
    }
}

/// Dropping it ends every window, and so does closing the host's.
pub struct Processes {
    shared: Arc<Mutex<Shared>>,
    /// A server knows a player by their state folder, so each client needs its own.
    _client_folders: TempDir,
}

impl Launcher {
    fn command(&self, verb: &str, plan: &Plan) -> Command {
        let mut command = Command::new(&self.game);
        command.args([verb, "--data", "data", "--lag", &plan.lag_ms.to_string()]);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
        // CREATE_NO_WINDOW: no console opens beside the game.
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, 0x0800_0000);
        command
    }

    pub fn start(&self, plan: Plan) -> Result<Processes> {
        if !self.game.is_file() {
            let game = self.game.display();
            return Err(Error::new(format!(
                "the game is not beside the editor: there is no {game}"
            )));
        }
        let folders =
            tempfile::tempdir().context(|| "cannot make a temporary folder".to_owned())?;
        let mut command = self.command("host", &plan);
        command.args([
            "--bind",
            "127.0.0.1",
            "--port",
            "0",
            "--time-limit",
            "0",
            "--mode",
            &plan.mode,
        ]);
        command.arg("--arena").arg(&plan.arena).args(["--bots", &plan.bots.to_string()]);
        command.args(plan.behaviour.iter().map(|name| format!("--bot={}", name.display())));
        command.args(plan.start_at.map(|(Vec3 { x, y, z }, aim)| {
            let [yaw, pitch] = [aim.yaw_radians(), aim.pitch_radians()].map(f32::to_degrees);
            format!("--start-at={x:.2},{y:.2},{z:.2},{yaw:.1},{pitch:.1}")
        }));
        command.args(plan.trusts_programs.then_some("--trust-programs"));
        command
            .args(self.state_dir.iter().flat_map(|dir| ["--state-dir".as_ref(), dir.as_os_str()]));
        let spawned = command.stdout(Stdio::piped()).spawn();
        let mut host = spawned.context(|| format!("cannot start {}", self.game.display()))?;

        let shared = Arc::<Mutex<Shared>>::default();
        let (output, errors) = (host.stdout.take(), watch_errors(host.stderr.take(), &shared));
        shared.lock().children.push(host);
        let (launcher, state, folder) = (self.clone(), shared.clone(), folders.path().to_owned());
        // The editor sleeps while another window has the focus, so a thread tends the clients.
        std::thread::spawn(move || {
            for line in lines_of(output) {
                let mut shared = state.lock();
                if let Some(address) = line.strip_prefix("listening on ")
                    && shared.progress == Progress::Starting
                {
                    shared.progress = Progress::Listening(address.to_owned());
                    for number in 1..=plan.clients {
                        let mut command = launcher.command("join", &plan);
                        command.args([
                            address,
                            "--name",
                            &format!("Guest {number}"),
                            "--state-dir",
                        ]);
                        match command.arg(folder.join(number.to_string())).spawn() {
                            Ok(mut client) => {
                                watch_errors(client.stderr.take(), &state);
                                shared.children.push(client);
                            }
                            Err(error) => {
                                shared.complaint = Some(format!("cannot start a client: {error}"))
                            }
                        }
                    }
                }
            }
            let _ = errors.join();
            state.lock().end();
        });
        Ok(Processes { shared, _client_folders: folders })
    }
}

/// Reads to the end, since a full pipe would stall the game.
fn lines_of(stream: Option<impl Read>) -> impl Iterator<Item = String> {
    let lines =
        stream.into_iter().flat_map(|it| BufReader::new(it).split(b'\n').map_while(|it| it.ok()));
    lines.map(|line| String::from_utf8_lossy(&line).trim_end().to_owned())
}

fn watch_errors(
    stream: Option<std::process::ChildStderr>,
    shared: &Arc<Mutex<Shared>>,
) -> std::thread::JoinHandle<()> {
    let shared = shared.clone();
    std::thread::spawn(move || {
        for line in lines_of(stream) {
            let cause = line.strip_prefix("error: ").or(line.contains("panicked").then_some(&line));
            if let Some(cause) = cause {
                shared.lock().complaint.get_or_insert(cause.to_owned());
            }
        }
    })
}

impl Processes {
    pub fn progress(&self) -> Progress {
        self.shared.lock().progress.clone()
    }
}

impl Drop for Processes {
    fn drop(&mut self) {
        self.shared.lock().end();
    }
}
