//! The bots that `ringer bot new` writes. They are built in, so that they need no data folder.

use super::csharp;
use super::launch::PYTHON_CLIENT;
use crate::{Context, Error, Result};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

/// The names of the clients' files.
pub const CLIENT_FILES: [&str; 2] = ["ringer_bot.py", csharp::CLIENT_FILE];
/// The starter of each language.
pub const STARTERS: [Starter; 2] = [Starter::PYTHON, Starter::CSHARP];

/// A commented bot that plays at once.
#[derive(Clone, Copy, Debug)]
pub struct Starter {
    /// The name and the text of each file. The behaviour comes first, and its program second.
    pub files: &'static [(&'static str, &'static str)],
}

impl Starter {
    /// The starter in Python.
    pub const PYTHON: Self = Self {
        files: &[
            ("bot.ron", include_str!("../../../bots/python/client/starter/bot.ron")),
            ("bot.py", include_str!("../../../bots/python/client/starter/bot.py")),
            (CLIENT_FILES[0], PYTHON_CLIENT),
        ],
    };
    /// The starter in C#.
    pub const CSHARP: Self = Self {
        files: &[
            ("bot.ron", include_str!("../../../bots/csharp/starter/bot.ron")),
            ("Bot.cs", include_str!("../../../bots/csharp/starter/Bot.cs")),
            ("Bot.csproj", include_str!("../../../bots/csharp/starter/Bot.csproj")),
            (csharp::CLIENT_FILE, csharp::CLIENT),
        ],
    };

    /// Writes the files into `folder`, which is made if it is missing, and gives their paths. If any of
    /// them is there already, it writes none.
    pub fn write_into(self, folder: &Path) -> Result<Vec<PathBuf>> {
        let paths: Vec<_> = self.files.iter().map(|(name, _)| folder.join(name)).collect();
        if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
            return Err(Error::new(format!(
                "{} is there already, so nothing was written; choose another folder",
                taken.display()
            )));
        }
        fs::create_dir_all(folder).context(|| format!("cannot make {}", folder.display()))?;
        let mut made = Vec::new();
        let written = paths.iter().zip(self.files).try_for_each(|(path, (_, text))| {
            let file = fs::File::create_new(path).inspect(|_| made.push(path));
            let written = file.and_then(|mut file| file.write_all(text.as_bytes()));
            written.context(|| format!("cannot write {}", path.display()))
        });
        // Half a starter would not play, and would be in the way of the next try.
        for path in made.into_iter().filter(|_| written.is_err()) {
            let _ = fs::remove_file(path);
        }
        written.map(|()| paths)
    }
}
