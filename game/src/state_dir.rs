//! The folder for what the game remembers, and the versioned JSON files in it.

use crate::error::too_new;
use crate::objects::Registry;
use crate::{Context, Error, Project, Result, json};
use atomic_write_file::AtomicWriteFile;
use ringer_rules::files::{decode_text, mended};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

/// A file in the state folder.
pub trait Stored: Default + Serialize + DeserializeOwned {
    /// The file's name.
    const FILE: &'static str;
    /// The version that this game writes. A file with a higher one is left alone.
    const VERSION: u64;

    /// Makes up what is left of a damaged file from the last good copy.
    fn recover(&mut self, last_good: &Self)
    where
        Self: Clone,
    {
        self.clone_from(last_good);
    }
}

/// Settings, leaderboards, bans, downloads and logs. Several processes may share one.
#[derive(Clone, Debug)]
pub struct StateDir(PathBuf);

enum Fault {
    /// The file must be left as it is.
    Untouchable(Error),
    /// The cause, and as much of the contents as is JSON.
    Damaged(String, Option<serde_json::Value>),
}

impl StateDir {
    /// Uses `folder`, or else the platform's folder for Ringer's data. Nothing is made until there
    /// is something to keep.
    pub fn open(folder: Option<&Path>) -> Result<Self> {
        Self::of_game("Ringer", folder)
    }

    /// Like [`StateDir::open`]. A project's game has a usual folder of its own, since its scores and
    /// replays mean nothing in another.
    pub fn open_for(registry: &Registry, folder: Option<&Path>) -> Result<Self> {
        match Project::of(registry) {
            Some(project) => Self::of_game(project.name, folder),
            None => Self::open(folder),
        }
    }

    fn of_game(name: &str, folder: Option<&Path>) -> Result<Self> {
        let usual = || {
            directories::ProjectDirs::from("", "", name)
                .map(|dirs| dirs.data_local_dir().to_owned())
        };
        let folder = folder.map(Path::to_owned).or_else(usual);
        folder.map(Self).ok_or_else(|| {
            Error::new("this user has no home folder; name one for settings with --state-dir")
        })
    }

    /// The path of a file or a folder in the state folder.
    pub fn join(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    /// The file's contents, or the default if there is none. A damaged file is an error.
    pub fn read<T: Stored>(&self) -> Result<T> {
        self.parse().map_err(|fault| match fault {
            Fault::Untouchable(error) => error,
            Fault::Damaged(cause, _) => {
                Error::new(format!("{} is damaged: {cause}", self.join(T::FILE).display()))
            }
        })
    }

    /// Changes the file, whole or not at all. A damaged one is first set aside, with a notice,
    /// and all in it that is sound is carried over.
    pub fn update<T: Stored>(
        &self,
        notices: &mut Vec<String>,
        change: impl FnOnce(&mut T),
    ) -> Result<T> {
        let path = self.join(T::FILE);
        let cannot_write = || format!("cannot write {}", path.display());
        fs::create_dir_all(&self.0).context(cannot_write)?;
        // Held to the end, so that another process's change is never read too early and lost.
        let lock = File::create(self.join("lock")).context(cannot_write)?;
        lock.lock().context(cannot_write)?;
        let mut value = match self.parse() {
            Ok(value) => value,
            Err(Fault::Untouchable(error)) => return Err(error),
            Err(Fault::Damaged(cause, json)) => {
                let aside = self.place_for_damaged(T::FILE).context(cannot_write)?;
                // A copy, so that the file is still there to be read if the new one cannot be written.
                fs::read(&path).context(cannot_write).and_then(|it| write_whole(&aside, &it))?;
                notices.push(format!(
                    "{} was damaged ({cause}), and is kept as {}",
                    path.display(),
                    aside.display()
                ));
                json.map(json::sound_fields).unwrap_or_default()
            }
        };
        change(&mut value);
        // By way of text, or a 0.7 would be widened to 0.699999988079071.
        let json = serde_json::to_string(&value).and_then(|text| serde_json::from_str(&text));
        let mut json: serde_json::Value = json.context(cannot_write)?;
        json["version"] = T::VERSION.into();
        self.remove_temporary_files(T::FILE);
        write_whole(&path, format!("{json:#}\n").as_bytes())?;
        Ok(value)
    }

    /// A free path at which to keep a damaged copy of the file `name`.
    pub fn place_for_damaged(&self, name: &str) -> Result<PathBuf, &'static str> {
        let mut places = (1..u32::MAX).map(|number| self.join(&format!("{name}.damaged-{number}")));
        places.find(|place| !place.exists()).ok_or("no name is free")
    }

    /// Removes what saves of `file` left when they were killed or could not be renamed. The lock must
    /// be held, so that none is under way.
    fn remove_temporary_files(&self, file: &str) {
        // The name that `AtomicWriteFile` gives one ends in six random letters and digits. Those
        // nearly always have a capital after the first, as the end of a user's `.backup` has not.
        let is_random =
            |end: &str| end.len() == 6 && end.bytes().skip(1).any(|it| it.is_ascii_uppercase());
        let prefix = format!(".{file}.");
        let is_temporary = |name: &str| name.strip_prefix(&prefix).is_some_and(is_random);
        for entry in fs::read_dir(&self.0).into_iter().flatten().flatten() {
            if is_temporary(&entry.file_name().to_string_lossy()) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }

    /// Like [`StateDir::read`], but sets a damaged file aside and carries on from any failure.
    pub fn read_or_start_over<T: Stored>(&self, notices: &mut Vec<String>) -> T {
        let value = self.read().or_else(|_| self.update(notices, |_: &mut T| {}));
        value.map_err(|error| notices.push(error.to_string())).unwrap_or_default()
    }

    fn parse<T: Stored>(&self) -> Result<T, Fault> {
        let path = self.join(T::FILE);
        let untouchable = |cause: String| {
            Fault::Untouchable(Error::new(format!("cannot read {}: {cause}", path.display())))
        };
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(T::default()),
            other => other.map_err(|error| untouchable(error.to_string()))?,
        };
        let text = decode_text(&bytes).map_err(|cause| Fault::Damaged(cause.to_owned(), None))?;
        let text = mended(&text);
        let (json, slip) = match json::parse::<serde_json::Value>(&text) {
            Ok(json) => (json, None),
            Err(error) => (json::sound_lines(&text).unwrap_or_default(), Some(error.to_string())),
        };
        let value = match (json["version"].as_u64(), slip) {
            (Some(version), _) if version > T::VERSION => {
                return Err(untouchable(too_new(version, T::VERSION)));
            }
            (_, Some(slip)) => Err(slip),
            (None, _) => Err("it has no whole number as its version".to_owned()),
            // Only the text can tell on which line a wrong value stands.
            _ => T::deserialize(&json).or_else(|_| json::parse(&text)).map_err(|it| it.to_string()),
        };
        value.map_err(|cause| Fault::Damaged(cause, Some(json)))
    }
}

/// Sorts by time, and differs between processes that share a folder.
pub fn unique_name() -> String {
    let seconds = std::time::SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    format!("{seconds}-{:06x}", getrandom::u32().unwrap_or_default() >> 8)
}

/// Replaces a file so that a crash leaves the old contents or the new, and never a part.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        // A full disk may show only here, and a commit that fails leaves its temporary file.
        file.sync_all()?;
        file.commit()
    };
    write().context(|| format!("cannot write {}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, Default, PartialEq, Serialize, serde::Deserialize)]
    struct Count {
        count: u32,
    }

    impl Stored for Count {
        const FILE: &'static str = "count.json";
        const VERSION: u64 = 1;
    }

    fn add_one(state: &StateDir, notices: &mut Vec<String>) -> Result<Count> {
        state.update(notices, |value: &mut Count| value.count += 1)
    }

    #[test]
    fn each_damaged_file_is_set_aside_and_a_newer_one_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let (state, mut notices) = (StateDir(folder.path().to_owned()), Vec::new());
        for text in ["{\"version\": 1, \"cou", ""] {
            fs::write(state.join("count.json"), text).unwrap();
            assert_eq!(add_one(&state, &mut notices), Ok(Count { count: 1 }));
        }
        assert_eq!(
            fs::read_to_string(state.join("count.json.damaged-1")).unwrap(),
            "{\"version\": 1, \"cou"
        );
        assert!(notices.len() == 2 && notices[1].ends_with("count.json.damaged-2"));

        fs::write(state.join("count.json"), "{\"version\": 2}").unwrap();
        assert!(
            add_one(&state, &mut notices)
                .unwrap_err()
                .to_string()
                .contains("version 2, from a newer Ringer")
        );
        assert_eq!(fs::read_to_string(state.join("count.json")).unwrap(), "{\"version\": 2}");

        fs::write(state.join("count.json"), "\u{feff}{\"version\": 1,\r\n\"count\": 7}\r\n")
            .unwrap();
        assert_eq!(state.read(), Ok(Count { count: 7 }));
    }

    /// The test starts itself again as a process that saves without pause, and kills that.
    #[test]
    fn a_kill_during_a_save_loses_no_earlier_record() {
        use std::io::{BufRead, BufReader};
        use std::process::{Command, Stdio};
        const FOLDER: &str = "RINGER_TEST_SAVES_IN";
        if let Some(folder) = std::env::var_os(FOLDER) {
            let state = StateDir(folder.into());
            return (0..100_000).for_each(|_| {
                println!("\nsaved {}", add_one(&state, &mut Vec::new()).unwrap().count)
            });
        }
        let folder = tempfile::tempdir().unwrap();
        for round in 0..25 {
            let mut command = Command::new(std::env::current_exe().unwrap());
            command.args(["a_kill_during_a_save", "--nocapture"]).env(FOLDER, folder.path());
            let mut writer = command.stdout(Stdio::piped()).spawn().unwrap();
            let lines = BufReader::new(writer.stdout.take().unwrap()).lines().map_while(Result::ok);
            let mut saves =
                lines.filter_map(|line| line.strip_prefix("saved ")?.parse::<u32>().ok());
            let confirmed = saves.nth(round % 5).unwrap();
            writer.kill().and_then(|()| writer.wait()).unwrap();
            let kept: Count = StateDir(folder.path().to_owned()).read().unwrap();
            assert!(kept.count >= saves.last().unwrap_or(confirmed) && kept.count > round as u32);
        }
    }

    #[test]
    fn a_save_removes_the_temporary_file_of_one_that_was_killed() {
        let folder = tempfile::tempdir().unwrap();
        let state = StateDir(folder.path().to_owned());
        fs::write(state.join(".count.json.x7QbZk"), "{").unwrap();
        fs::write(state.join(".count.json.backup"), "a user's").unwrap();
        add_one(&state, &mut Vec::new()).unwrap();
        let entries = fs::read_dir(folder.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name()).collect();
        names.sort();
        assert_eq!(names, [".count.json.backup", "count.json", "lock"]);
    }

    #[test]
    fn writers_that_share_a_folder_lose_no_change() {
        let folder = tempfile::tempdir().unwrap();
        let state = StateDir(folder.path().to_owned());
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| {
                    (0..10).for_each(|_| assert!(add_one(&state, &mut Vec::new()).is_ok()))
                });
            }
        });
        assert_eq!(state.read(), Ok(Count { count: 40 }));
    }
}
