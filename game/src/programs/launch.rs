//! From a behaviour's command line to the command that starts its program.

use crate::content::runners_of;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The text of `ringer_bot.py`, which every Python program can import.
pub const PYTHON_CLIENT: &str = include_str!("../../../bots/python/client/ringer_bot.py");
/// Names the Python to use in place of the first on the search path.
const PYTHON_VARIABLE: &str = "RINGER_PYTHON";

/// All that is needed to start one program.
#[derive(Clone, Debug)]
pub struct Launch {
    /// The absolute path of the executable, which for a script is its interpreter.
    pub program: PathBuf,
    /// Its arguments.
    pub arguments: Vec<OsString>,
    /// The folder of the bot's behaviour, which the program runs in.
    pub folder: PathBuf,
    /// A temporary folder that holds the Python client.
    pub client_folder: PathBuf,
    /// The variables that Ringer sets for the program.
    pub environment: Vec<(&'static str, OsString)>,
    /// A folder within `folder` that must be writable. Only a compiler has one.
    pub output_folder: Option<PathBuf>,
}

/// Decides how programs are started, so that it can confine them.
pub trait Launcher: Send + Sync {
    /// The command for `launch`, or why the program is not run. The caller gives it its three pipes,
    /// starts it, and in the end kills all that it has started.
    fn command(&self, launch: &Launch) -> Result<Command, String>;

    /// Starts to watch the process that a command has become, if this launcher sets limits.
    fn started(&self, _pid: u32) -> Option<Box<dyn Watch>> {
        None
    }
}

/// Holds one program to a launcher's limits, for as long as it is kept.
pub trait Watch: Send {
    /// The limit that the program has passed, if any. The program has then been killed.
    fn breach(&self) -> Option<String>;
}

impl Launch {
    /// The command that runs the program with the user's own rights and environment.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).current_dir(&self.folder).envs(self.environment.clone());
        command
    }

    /// Finds the program of a command line, and writes the client to `client_folder`.
    pub(super) fn prepare(
        line: &str,
        folder: &Path,
        client_folder: &Path,
        seed: u32,
    ) -> Result<Self, String> {
        let (program, arguments) = resolve(line, folder)?;
        std::fs::write(client_folder.join("ringer_bot.py"), PYTHON_CLIENT)
            .map_err(|cause| format!("cannot write to the temporary folder: {cause}"))?;
        let inherited = env::var_os("PYTHONPATH").unwrap_or_default();
        let inherited = env::split_paths(&inherited).filter_map(|it| std::path::absolute(it).ok());
        let modules = env::join_paths([client_folder.to_owned()].into_iter().chain(inherited));
        let environment = vec![
            ("RINGER_SEED", seed.to_string().into()),
            ("PYTHONPATH", modules.map_err(|cause| cause.to_string())?),
            // Otherwise the order of a set of strings would differ from run to run.
            ("PYTHONHASHSEED", "0".into()),
            ("PYTHONUNBUFFERED", "1".into()),
            ("PYTHONUTF8", "1".into()),
            // Python takes two saves of one size within a second for the same file.
            ("PYTHONDONTWRITEBYTECODE", "1".into()),
        ];
        let (folder, client_folder) = (folder.to_owned(), client_folder.to_owned());
        Ok(Self { program, arguments, folder, client_folder, environment, output_folder: None })
    }
}

/// The words of a command line, quoted as in a shell. No shell runs it, so nothing is expanded.
pub(super) fn words_of(line: &str) -> Option<Vec<String>> {
    // On Windows a backslash divides a path, and escapes nothing.
    shlex::split(&if cfg!(windows) { line.replace('\\', "/") } else { line.to_owned() })
}

fn resolve(line: &str, folder: &Path) -> Result<(PathBuf, Vec<OsString>), String> {
    let words = words_of(line).ok_or("its command line has a quote that is not closed")?;
    let (first, rest) = words.split_first().ok_or("its command line is empty")?;
    let (beside, rest) = (folder.join(first), rest.iter().map(OsString::from));
    let (program, mut arguments) = match runners_of(&beside) {
        Some(_) if !beside.is_file() => return Err(format!("there is no file {first:?}")),
        Some(runners) => {
            let (program, mut arguments) = interpreter(runners)?;
            arguments.push(beside.into());
            (program, arguments)
        }
        // Systems differ in which of these names their Python has.
        None if ["python", "python3"].contains(&first.as_str()) => {
            interpreter(runners_of(Path::new("any.py")).unwrap_or_default())?
        }
        None => {
            let found = executable(beside).or_else(|| on_search_path(first));
            let cause = || format!("{first:?} is no program beside the behaviour or on the PATH");
            (found.ok_or_else(cause)?, Vec::new())
        }
    };
    arguments.extend(rest);
    Ok((program, arguments))
}

/// The Python that runs scripts.
#[cfg(target_os = "linux")]
pub(super) fn find_python() -> Option<PathBuf> {
    Some(interpreter(runners_of(Path::new("any.py"))?).ok()?.0)
}

fn interpreter(runners: &[&str]) -> Result<(PathBuf, Vec<OsString>), String> {
    let chosen = env::var(PYTHON_VARIABLE).ok();
    if let Some(python) = chosen.filter(|it| !it.is_empty() && runners.contains(&"python")) {
        let found = on_search_path(&python).or_else(|| executable(python.clone().into()));
        let cause = || format!("{PYTHON_VARIABLE} is {python:?}, which is no program");
        return Ok((found.ok_or_else(cause)?, Vec::new()));
    }
    let found = runners.iter().find_map(|runner| {
        let mut words = runner.split(' ');
        Some((on_search_path(words.next()?)?, words.map(OsString::from).collect()))
    });
    found.ok_or_else(|| format!("it needs {}, which is not on the PATH", runners.join(" or ")))
}

pub(super) fn on_search_path(name: &str) -> Option<PathBuf> {
    let folders = env::var_os("PATH").filter(|_| !name.contains('/'))?;
    env::split_paths(&folders).find_map(|folder| executable(folder.join(name)))
}

/// The absolute path of a file that can be run. Its links stay, since they tell Python which virtual
/// environment it is in.
fn executable(file: PathBuf) -> Option<PathBuf> {
    let mut with_suffix = file.clone().into_os_string();
    with_suffix.push(env::consts::EXE_SUFFIX);
    let can_run = |file: &PathBuf| {
        let Ok(metadata) = file.metadata() else { return false };
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::mode(&metadata) & 0o111 == 0 {
            return false;
        }
        metadata.is_file()
    };
    std::path::absolute([with_suffix.into(), file].into_iter().find(can_run)?).ok()
}
