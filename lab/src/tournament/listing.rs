//! Everything in a folder or a zip, and in the folders and zips inside it.
//!
//! Zips are read in memory, so no name in one can lead to a file on the disk.

use super::stored::{Archive, Place, Stored, inflate};
use ringer_game::content::{is_script, read_at_most};
use ringer_game::{Context, Error, Result};
use ringer_rules::files::{MAX_FILE_BYTES, decode_text};
use ringer_rules::printable;
use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use zip::ZipArchive;

/// The limits for a whole class, and for one zip inside it. Only the bytes of text files and zips
/// count, since other files are read only for a program, which has limits of its own.
const CLASS: Amount = Amount { files: 100_000, bytes: 1 << 30 };
const INNER_ZIP: Amount = Amount { files: 5_000, bytes: 64 << 20 };
/// How deep zips, and folders of any kind, may be nested in a class.
const MAX_ZIP_DEPTH: usize = 4;
const MAX_DEPTH: usize = 32;

pub(super) struct Item {
    /// The item's path, relative to the folder or zip that was listed.
    pub parts: Vec<String>,
    pub contents: Contents,
    /// Where its bytes are, if it is a plain file.
    pub stored: Option<Stored>,
}

#[derive(Clone)]
pub(super) enum Contents {
    /// A folder, or a zip that could be opened.
    Folder,
    /// A file that may be a behaviour.
    Text(Vec<u8>),
    /// Source code, which may be a bot or a part of one.
    Script(String),
    Other,
    /// The item could not be read. The error names it.
    Unreadable(Error),
}

#[derive(Clone, Copy, Default)]
struct Amount {
    files: u64,
    bytes: u64,
}

/// Whether the name of a file ends in one of `endings`, in any case.
pub(super) fn ends_in(name: &str, endings: &[&str]) -> bool {
    let name = name.to_lowercase();
    endings.iter().any(|ending| name.ends_with(ending))
}

pub(super) fn is_zip(name: &str) -> bool {
    ends_in(name, &[".zip"])
}

/// Whether a file is named like a behaviour. Notepad often adds `.txt` to the name.
pub(super) fn is_behaviour(name: &str) -> bool {
    ends_in(name, &[".ron", ".ron.txt"])
}

/// Whether this is one of the files that systems and editors leave beside a person's own.
fn is_clutter(name: &str) -> bool {
    let is_hidden = name.starts_with('.') && !is_behaviour(name);
    is_hidden
        || name.starts_with("._")
        || name.starts_with(".#")
        || ends_in(name, &[".meta"])
        || ["__macosx", "thumbs.db", "desktop.ini"].contains(&&*name.to_lowercase())
        || ["__pycache__", "venv", "site-packages"].contains(&name)
}

/// What the bytes of a behaviour or a script with this name are.
pub(super) fn read_text(name: &str, bytes: Vec<u8>) -> Contents {
    if is_script(Path::new(name)) {
        Contents::Script(code_in(&bytes))
    } else {
        Contents::Text(bytes)
    }
}

pub(super) fn code_in(bytes: &[u8]) -> String {
    decode_text(bytes).unwrap_or_default()
}

/// The size limit for a file with this name, or `None` if such a file is not read at all.
fn most_bytes(name: &str) -> Option<u64> {
    let is_text = ends_in(name, &[".ron", ".txt"]) || is_script(Path::new(name));
    let text = is_text.then_some(MAX_FILE_BYTES as u64);
    text.or(is_zip(name).then_some(INNER_ZIP.bytes))
}

/// Lists a folder or a zip, except for the paths that `skips` picks. An error in one item is kept
/// with that item, so that one student cannot stop the class.
pub(super) fn list(root: &Path, skips: &dyn Fn(&Path) -> bool) -> Result<Vec<Item>> {
    let allowances = vec![Allowance { most: CLASS, used: Amount::default() }];
    let mut lister = Lister { root, skips, items: Vec::new(), allowances, overflow: None };
    let listed = match root.is_dir() {
        true => lister.folder(root, &[]),
        false => open(root).and_then(|file| lister.zip(file, Archive::OnDisk(root.into()), &[])),
    };
    lister.overflow.map_or(listed, Err).context(|| format!("cannot read {}", root.display()))?;
    lister.items.sort_by(|a, b| a.parts.cmp(&b.parts));
    Ok(lister.items)
}

/// The zip that a path such as `class.zip/ada/bot.ron` leads into, if any.
pub(super) fn zip_around(path: &Path) -> Option<&Path> {
    path.ancestors().skip(1).find(|outer| is_zip(&outer.to_string_lossy()) && outer.is_file())
}

pub(super) fn path_of(root: &Path, parts: &[String]) -> PathBuf {
    // Joining one at a time would let a part such as `C:` replace the root.
    let mut path = root.join("").into_os_string();
    path.push(parts.join(std::path::MAIN_SEPARATOR_STR));
    path.into()
}

fn open(file: &Path) -> Result<BufReader<File>> {
    File::open(file).map(BufReader::new).map_err(Error::new)
}

struct Allowance {
    most: Amount,
    used: Amount,
}

impl Allowance {
    fn check(&self, files: u64, bytes: u64) -> Result<()> {
        let Self { most, used } = self;
        if used.files + files > most.files {
            Err(Error::new(format!("it holds more than {} files", most.files)))
        } else if used.bytes + bytes > most.bytes {
            Err(Error::new(format!("it holds more than {} MB of text and zips", most.bytes >> 20)))
        } else {
            Ok(())
        }
    }
}

struct Lister<'a> {
    root: &'a Path,
    skips: &'a dyn Fn(&Path) -> bool,
    items: Vec<Item>,
    /// The allowance of the class, followed by that of each inner zip that is open.
    allowances: Vec<Allowance>,
    /// Set once the class is over its limit, which is not the fault of the item that was being
    /// read.
    overflow: Option<Error>,
}

impl Lister<'_> {
    /// Counts files and bytes against the class and each open zip. If any would go over its limit,
    /// it fails and counts nothing.
    fn spend(&mut self, files: u64, bytes: u64) -> Result<()> {
        for (depth, allowance) in self.allowances.iter().enumerate().rev() {
            if let Err(error) = allowance.check(files, bytes) {
                if depth == 0 {
                    self.overflow = Some(error.clone());
                }
                return Err(error);
            }
        }
        for Allowance { used, .. } in &mut self.allowances {
            used.files += files;
            used.bytes += bytes;
        }
        Ok(())
    }

    fn add(&mut self, parts: Vec<String>, contents: Result<Contents>, stored: Option<Stored>) {
        let contents = contents.unwrap_or_else(|cause| {
            let name = path_of(self.root, &parts).display().to_string();
            // A cause may name the file already.
            let cause = cause.to_string();
            let cause = cause.strip_prefix(&format!("{name}: ")).unwrap_or(&cause);
            Contents::Unreadable(Error::new(printable(&format!("{name}: {cause}"))))
        });
        self.items.push(Item { parts, contents, stored });
    }

    fn folder(&mut self, folder: &Path, above: &[String]) -> Result<()> {
        let listing = folder.read_dir().map_err(Error::new)?;
        let listing = listing.take(CLASS.files as usize + 1).map(|entry| Ok(entry?.path()));
        let mut paths = listing.collect::<std::io::Result<Vec<_>>>().map_err(Error::new)?;
        self.spend(paths.len() as u64, 0)?;
        paths.sort();
        for path in paths {
            self.overflow.clone().map_or(Ok(()), Err)?;
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            if !is_clutter(&name) && !(self.skips)(&path) {
                let parts = [above, &[name]].concat();
                let contents = self.on_disk(&path, &parts);
                self.add(parts, contents, Stored::on_disk(path));
            }
        }
        Ok(())
    }

    fn on_disk(&mut self, path: &Path, parts: &[String]) -> Result<Contents> {
        check_depth(parts)?;
        // A link at the top is the teacher's own. One below is a student's, and could lead anywhere.
        if parts.len() > 1 && path.is_symlink() {
            return Err(Error::new(LINK));
        }
        let (name, about) = (&parts[parts.len() - 1], path.metadata().map_err(Error::new)?);
        match most_bytes(name).filter(|_| about.is_file()) {
            _ if about.is_dir() => self.folder(path, parts).map(|()| Contents::Folder),
            None => Ok(Contents::Other),
            Some(_) if is_zip(name) => {
                self.inner_zip(open(path)?, Archive::OnDisk(path.into()), parts)
            }
            Some(most) => {
                let bytes = read_at_most(path, most)?;
                self.spend(0, bytes.len() as u64)?;
                Ok(read_text(name, bytes))
            }
        }
    }

    fn inner_zip(
        &mut self,
        file: impl Read + Seek,
        place: Archive,
        parts: &[String],
    ) -> Result<Contents> {
        if self.allowances.len() > MAX_ZIP_DEPTH {
            return Err(Error::new(format!("zips are nested more than {MAX_ZIP_DEPTH} deep")));
        }
        self.allowances.push(Allowance { most: INNER_ZIP, used: Amount::default() });
        let listed = self.zip(file, place, parts);
        self.allowances.pop();
        listed.map(|()| Contents::Folder)
    }

    fn zip(&mut self, file: impl Read + Seek, place: Archive, above: &[String]) -> Result<()> {
        let damaged = |error| Error::new(format!("it is not a zip, or is cut short ({error})"));
        let mut archive = ZipArchive::new(file).map_err(damaged)?;
        self.spend(archive.len() as u64, 0)?;
        let mut members = Vec::new();
        for index in 0..archive.len() {
            members.extend(Member::of(&mut archive, index, above).map_err(damaged)?);
        }
        // The sizes are charged first, so that a bomb is refused before any of it is inflated.
        let sizes = members.iter().filter_map(|member| member.to_read.clone().ok().flatten());
        self.spend(0, sizes.sum())?;
        let place = Arc::new(place);
        for member in members {
            let contents = member.read(&mut archive).and_then(|contents| match contents {
                Contents::Text(bytes) if member.parts.last().is_some_and(|name| is_zip(name)) => {
                    let bytes: Arc<[u8]> = bytes.into();
                    self.inner_zip(
                        Cursor::new(bytes.clone()),
                        Archive::InMemory(bytes),
                        &member.parts,
                    )
                }
                contents => Ok(contents),
            });
            let stored = member.plain_size.map(|size| Stored {
                place: Place::Zipped(place.clone(), member.index),
                size,
                is_executable: member.is_executable,
            });
            self.add(member.parts, contents, stored);
        }
        Ok(())
    }
}

const LINK: &str = "it is a link, and links are not followed";

fn check_depth(parts: &[String]) -> Result<()> {
    if parts.len() > MAX_DEPTH {
        return Err(Error::new(format!("it is more than {MAX_DEPTH} folders deep")));
    }
    Ok(())
}

/// What a zip's directory says of one of its files.
struct Member {
    index: usize,
    parts: Vec<String>,
    is_folder: bool,
    is_executable: bool,
    /// Its size, if it is a plain file whose path stays in the zip.
    plain_size: Option<u64>,
    /// The file's size if it is to be read, or the reason why it may not be.
    to_read: Result<Option<u64>>,
}

impl Member {
    /// Reads one entry of the zip's directory. Returns `None` for clutter.
    fn of(
        archive: &mut ZipArchive<impl Read + Seek>,
        index: usize,
        above: &[String],
    ) -> zip::result::ZipResult<Option<Self>> {
        let file = archive.by_index_raw(index)?;
        // macOS writes UTF-8 without saying so, and old Windows tools write backslashes.
        let path = std::str::from_utf8(file.name_raw()).unwrap_or(file.name());
        let steps = path.split(['/', '\\']);
        let leads_out = path.starts_with(['/', '\\']) || steps.clone().any(|step| step == "..");
        let own: Vec<_> =
            steps.filter(|step| !matches!(*step, "" | "." | "..")).map(str::to_owned).collect();
        let Some(name) = own.last().filter(|_| !own.iter().any(|step| is_clutter(step))) else {
            return Ok(None);
        };
        let (mut parts, size) = ([above, &own].concat(), file.size());
        let to_read = check_depth(&parts).and_then(|()| match most_bytes(name) {
            _ if leads_out => Err(Error::new("its path leads out of the zip")),
            _ if file.is_symlink() => Err(Error::new(LINK)),
            Some(_) if file.is_dir() => Ok(None),
            Some(_) if file.encrypted() => Err(Error::new("it is locked with a password")),
            Some(most) if size > most => {
                Err(Error::new(format!("it has {size} bytes, and the most is {most}")))
            }
            most => Ok(most.map(|_| size)),
        });
        let is_plain = !leads_out && !file.is_symlink() && !file.is_dir();
        let plain_size = (is_plain && parts.len() <= MAX_DEPTH).then_some(size);
        let is_executable = file.unix_mode().is_some_and(|mode| mode & 0o111 != 0);
        parts.truncate(MAX_DEPTH + 1);
        Ok(Some(Self {
            index,
            parts,
            is_folder: file.is_dir(),
            is_executable,
            plain_size,
            to_read,
        }))
    }

    fn read(&self, archive: &mut ZipArchive<impl Read + Seek>) -> Result<Contents> {
        let Some(size) = self.to_read.clone()? else {
            return Ok(if self.is_folder { Contents::Folder } else { Contents::Other });
        };
        let name = self.parts.last().map_or("", String::as_str);
        Ok(read_text(name, inflate(archive, self.index, size)?))
    }
}
