//! The files that one entry's program runs among.

use super::parts::is_client;
use super::stored::{Reader, Stored};
use ringer_game::bytes::{encode, hash_of};
use ringer_game::state_dir::unique_name;
use ringer_game::{Context, Error, Result};
use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::Path;

pub(super) const MAX_FILES: usize = 5_000;
pub(super) const MAX_BYTES: u64 = 256 << 20;
/// Bytes in a name and in a path, which leave room for the folder that they are written to.
const MAX_NAME: usize = 240;
const MAX_PATH: usize = 1024;

/// The files of a program, by their paths within its folder. They stay where they were found until
/// the folder is saved.
#[derive(Clone, Debug)]
pub(crate) struct ProgramFolder {
    files: BTreeMap<String, (Stored, [u8; 32])>,
}

impl ProgramFolder {
    /// Reads each file once, for its hash. The paths have `/` between their parts.
    pub(super) fn of(files: BTreeMap<String, Stored>) -> Result<Self> {
        if files.len() > MAX_FILES {
            return Err(Error::new(format!("its folder holds more than {MAX_FILES} files")));
        }
        if files.values().map(|file| file.size).fold(0, u64::saturating_add) > MAX_BYTES {
            return Err(Error::new(format!("its folder holds more than {} MB", MAX_BYTES >> 20)));
        }
        let mut reader = Reader::default();
        let hashed = |(path, stored): (String, Stored)| {
            if !can_be_written(&path) {
                return Err(Error::new(format!("no file can have the name {path:?}")));
            }
            let hash = hash_of(&reader.read(&stored).context(|| format!("its file {path:?}"))?);
            Ok((path, (stored, hash)))
        };
        Ok(Self { files: files.into_iter().map(hashed).collect::<Result<_>>()? })
    }

    pub(super) fn bytes(&self) -> u64 {
        self.files.values().map(|(stored, _)| stored.size).sum()
    }

    /// A hash of every file's path and contents.
    pub(super) fn hash(&self) -> [u8; 32] {
        let files = self.files.iter().map(|(path, (it, hash))| (path, it.is_executable, hash));
        hash_of(&encode(&files.collect::<Vec<_>>()))
    }

    /// Like [`Self::hash`], but the same for a copy in which the script `main` has another name.
    pub(super) fn hash_of_work(&self, main: &str) -> [u8; 32] {
        let own = self.files.iter().filter(|(path, _)| !is_client(Path::new(path)));
        let named = own.map(|(path, (_, hash))| (if path == main { "" } else { path }, hash));
        hash_of(&encode(&named.collect::<BTreeMap<_, _>>()))
    }

    /// The path and the bytes of each file that is `wanted`.
    pub fn read(
        &self,
        wanted: impl Fn(&Path) -> bool,
    ) -> impl Iterator<Item = Result<(&str, Vec<u8>)>> {
        let mut reader = Reader::default();
        let files = self.files.iter().filter(move |(path, _)| wanted(Path::new(path)));
        files.map(move |(path, (stored, hash))| {
            let bytes = reader.read(stored).ok().filter(|bytes| hash_of(bytes) == *hash);
            let changed = || Error::new(format!("{path:?} changed while it was read; try again"));
            Ok((path.as_str(), bytes.ok_or_else(changed)?))
        })
    }

    /// Makes `folder` with all the files in it, unless an earlier run or another shard has.
    pub(super) fn save_as(&self, folder: &Path) -> Result<()> {
        if folder.is_dir() {
            return Ok(());
        }
        let draft = folder.with_extension(unique_name());
        let written = self.write_into(&draft);
        let renamed = written.and_then(|()| fs::rename(&draft, folder).map_err(Error::new));
        let _ = fs::remove_dir_all(&draft);
        let saved = if folder.is_dir() { Ok(()) } else { renamed };
        saved.context(|| format!("cannot write {}", folder.display()))
    }

    fn write_into(&self, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder).and_then(|()| let_all_read(folder, true)).map_err(Error::new)?;
        for file in self.read(|_| true) {
            let (path, bytes) = file?;
            let write = || -> std::io::Result<()> {
                let file = folder.join(path);
                file.parent().map_or(Ok(()), fs::create_dir_all)?;
                let mut opened = fs::File::create(&file)?;
                opened.write_all(&bytes).and_then(|()| opened.sync_all())?;
                // Zips that were made on Windows do not say which files can be run.
                let can_run = self.files[path].0.is_executable
                    || bytes.starts_with(b"#!")
                    || bytes.starts_with(b"\x7fELF");
                let_all_read(&file, can_run)?;
                let mut above = file.ancestors().skip(1).take_while(|&it| it != folder);
                above.try_for_each(|it| let_all_read(it, true))
            };
            write().context(|| format!("{path:?}"))?;
        }
        Ok(())
    }
}

/// Whether a path from a zip stays in its folder on this system, and fits there.
fn can_be_written(path: &str) -> bool {
    let forbidden = if cfg!(windows) { "\0\\:*?\"<>|" } else { "\0" };
    let is_plain = |name: &str| {
        !matches!(name, "" | "." | "..")
            && name.len() <= MAX_NAME
            && !name.contains(|letter| forbidden.contains(letter))
    };
    path.len() <= MAX_PATH && path.split('/').all(is_plain)
}

/// Root's confined programs run as another user, who must be able to read them.
#[cfg(unix)]
fn let_all_read(path: &Path, can_run: bool) -> std::io::Result<()> {
    let mode = if can_run { 0o755 } else { 0o644 };
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode))
}

#[cfg(not(unix))]
fn let_all_read(_: &Path, _: bool) -> std::io::Result<()> {
    Ok(())
}
