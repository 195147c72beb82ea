//! Scripts that are given in place of a behaviour file, and which behaviours the user chose.

use super::{Content, Kind, read_source};
use crate::{Error, Result};
use ringer_rules::files::Source;
use std::path::{Path, PathBuf};

const PYTHONS: &[&str] = if cfg!(windows) { &["py", "python"] } else { &["python3", "python"] };

/// Each ending of a script, with the commands that can run it. The first that the system has is used.
pub const SCRIPT_RUNNERS: &[(&str, &[&str])] =
    &[("py", PYTHONS), ("cs", &["dotnet"]), ("js", &["node"]), ("mjs", &["node"]), ("sh", &["sh"])];

/// The commands that can run `file`, if it is a script.
pub(crate) fn runners_of(file: &Path) -> Option<&'static [&'static str]> {
    let ending = file.extension()?;
    SCRIPT_RUNNERS.iter().find(|(known, _)| ending.eq_ignore_ascii_case(known)).map(|row| row.1)
}

/// Whether the ending of `file` is that of a program which can be a bot by itself.
pub fn is_script(file: &Path) -> bool {
    runners_of(file).is_some()
}

/// The text of the behaviour that leaves everything to the script `file`. It holds the script's name,
/// but neither its folder nor its code.
pub fn behaviour_of_script(file: &Path) -> String {
    let [stem, name] =
        [file.file_stem(), file.file_name()].map(|part| part.unwrap_or_default().to_string_lossy());
    ringer_bots::behaviour_of_program(&stem, &shlex::try_quote(&name).unwrap_or_default())
}

/// Reads a behaviour file, or makes the behaviour of a script. It runs nothing.
pub fn read_behaviour(file: &Path) -> Result<Source> {
    if !is_script(file) || !file.is_file() {
        return read_source(file);
    }
    Source::new(&file.display().to_string(), behaviour_of_script(file).as_bytes())
        .map_err(Error::new)
}

impl Content {
    /// The real file behind a content path, if the user gave that file by its path. A file from a data
    /// folder, a download or a replay has none.
    pub fn given_file(&self, path: &str) -> Option<&Path> {
        let file = self.overlay.get(path)?;
        self.given.contains(file).then_some(file)
    }

    /// The real file behind a content path, unless a download or a replay has put another there.
    pub(crate) fn file_in_folders(&self, path: &str) -> Option<PathBuf> {
        self.file(path)
            .filter(|_| !self.overlay.contains_key(path) || self.parameters.contains_key(path))
    }

    /// The bots in `data/bots` that run a program, each with a title that says so: scripts, behaviours
    /// that name one, and the `bot.ron` of a folder. Each has its whole path, by which it may run.
    pub fn bots_with_programs(&self) -> Vec<(String, PathBuf)> {
        let found = self.files_in("data/bots").into_iter().filter_map(|path| {
            let mut title = path.rsplit('/').next()?.to_owned();
            let mut file = std::path::absolute(self.file(&path)?).ok()?;
            if file.is_dir() {
                title += "/bot.ron";
                file.push("bot.ron");
            }
            let names_one =
                || read_source(&file).is_ok_and(|it| it.find_field("program").is_some());
            let runs = is_script(&file) || (title.ends_with(".ron") && names_one());
            (runs && title != "ringer_bot.py").then(|| (format!("{title} (program)"), file))
        });
        found.collect()
    }

    /// The names of the other bots in `data/bots`.
    pub fn bots_without_programs(&self) -> Vec<String> {
        let (mut names, programs) = (self.names(Kind::BOT), self.bots_with_programs());
        names.retain(|name| {
            programs.iter().all(|(_, it)| !it.ends_with(format!("bots/{name}.ron")))
        });
        names
    }

    /// What the engine reads at a content path that stands for a script.
    pub(super) fn script_as_behaviour(&self, path: &str) -> Option<Vec<u8>> {
        let script = self.given_file(path).filter(|it| is_script(it) && path.ends_with(".ron"))?;
        Some(behaviour_of_script(script).into_bytes())
    }
}
