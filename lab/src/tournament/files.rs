//! The files that an entry may use: its student's in a class, or those beside a file that was typed.

use super::class::{Student, Submission};
use super::listing::{Contents, code_in, is_behaviour, list, path_of, read_text, zip_around};
use super::parts::{Parts, beside, folder_of, name_of, split_moodle_name};
use super::program_folder::ProgramFolder;
use super::stored::Stored;
use ringer_game::content::{Content, Kind, is_script, read_at_most, read_included};
use ringer_game::{Error, Result};
use ringer_rules::files::{MAX_FILE_BYTES, Source};
use ringer_rules::printable;
use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// Where an entry's other files come from.
pub(crate) enum Files<'a> {
    /// One student's files, and no others.
    Owned(Shelf),
    /// Whatever the user could type. `skips` picks the paths that no program is given.
    Typed { content: &'a Content, skips: &'a dyn Fn(&Path) -> bool },
}

/// Files that have been listed, by their paths as the user would type them.
#[derive(Default)]
pub(crate) struct Shelf(BTreeMap<PathBuf, (Contents, Option<Stored>)>);

/// One behaviour file or script that the user named on the command line.
pub(super) struct TypedFile {
    pub contents: Contents,
    /// The file's canonical path, or `None` if it is inside a zip.
    pub real: Option<PathBuf>,
    pub is_shipped: bool,
}

impl TypedFile {
    pub fn read(content: &Content, typed: &Path) -> Result<Self> {
        if let Some(zip) = zip_around(typed) {
            let found = Shelf::of(zip, &|_| false)?.0.remove(typed);
            let contents = match found.map(|(contents, _)| contents) {
                Some(read @ (Contents::Text(_) | Contents::Script(_))) => read,
                Some(Contents::Unreadable(error)) => return Err(error),
                _ => return Err(fault(typed, "the zip has no such behaviour")),
            };
            return Ok(Self { contents, real: None, is_shipped: false });
        }
        let mut content = content.clone();
        let found = content.find(Kind::BOT, typed)?;
        let file = content.file(&found.path).unwrap_or_default();
        Ok(Self {
            contents: read_text(&name_of(&file), read_at_most(&file, MAX_FILE_BYTES as u64)?),
            real: file.canonicalize().ok(),
            is_shipped: found.path.starts_with("data/bots/"),
        })
    }
}

fn fault(file: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(printable(&format!("{}: {cause}", file.display())))
}

impl Files<'_> {
    /// The bytes of a behaviour, a team or a script.
    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let contents = match self {
            Self::Owned(shelf) => shelf.0.get(path).map(|(contents, _)| contents.clone()),
            Self::Typed { content, .. } => Some(TypedFile::read(content, path)?.contents),
        };
        match contents {
            Some(Contents::Text(bytes)) => Ok(bytes),
            Some(Contents::Script(text)) => Ok(text.into_bytes()),
            Some(Contents::Unreadable(error)) => Err(error),
            Some(_) => Err(fault(path, "it is no behaviour")),
            None => Err(fault(path, "it is not among this student's files")),
        }
    }

    /// `source`, which is the behaviour at `path`, with the files that it includes.
    pub fn with_included(&self, source: Source, path: &Path) -> Result<Source> {
        let zipped = LazyCell::new(|| zip_around(path).map(|zip| Shelf::of(zip, &|_| false)));
        let read = |relative: &str| {
            let shelf = match self {
                Self::Owned(shelf) => shelf,
                Self::Typed { content, .. } => match &*zipped {
                    Some(shelf) => shelf.as_ref().map_err(Error::to_string)?,
                    None => return read_beside(content, path, relative),
                },
            };
            match shelf.0.get(&beside(path, relative)) {
                Some((Contents::Text(bytes), _)) => Ok(bytes.clone()),
                Some((Contents::Unreadable(error), _)) => Err(error.to_string()),
                _ => Err("it is not among this student's files. Hand it in with the bot, in one folder or zip".to_owned()),
            }
        };
        source.with_included(read).map_err(Error::new)
    }

    /// Whether there is a file at `path`, readable or not.
    pub fn has(&self, path: &Path) -> bool {
        match (self, zip_around(path)) {
            (Self::Owned(shelf), _) => shelf.has(path),
            (Self::Typed { .. }, Some(zip)) => {
                Shelf::of(zip, &|_| false).is_ok_and(|it| it.has(path))
            }
            (Self::Typed { .. }, None) => path.is_file(),
        }
    }

    /// The files that the program of the behaviour or script at `path` runs among.
    pub fn program_folder(&self, path: &Path) -> Result<ProgramFolder> {
        let files = match (self, zip_around(path)) {
            (Self::Owned(shelf), _) => Ok(shelf.folder_of(path)),
            (Self::Typed { .. }, Some(zip)) => {
                Shelf::of(zip, &|_| false).map(|it| it.folder_of(path))
            }
            (Self::Typed { content, skips }, None) => {
                let real = TypedFile::read(content, path)?.real.unwrap_or_default();
                Shelf::around(&real, skips).map(|shelf| shelf.folder_of(&real))
            }
        };
        files.and_then(ProgramFolder::of).map_err(|cause| fault(path, cause))
    }
}

/// Reads the file on disk that the behaviour `typed` calls `relative`.
fn read_beside(content: &Content, typed: &Path, relative: &str) -> Result<Vec<u8>, String> {
    let mut content = content.clone();
    let found = content.find(Kind::BOT, typed).map_err(|error| error.to_string())?;
    let file = content.file(&found.path).unwrap_or_default();
    read_included(&file, &format!("{}{relative}", split_moodle_name(&name_of(&file)).0))
}

impl<'a> FromIterator<&'a Submission> for Shelf {
    fn from_iter<I: IntoIterator<Item = &'a Submission>>(handed_in: I) -> Self {
        let copy = |it: &Submission| (it.path.clone(), (it.contents.clone(), it.stored.clone()));
        Self(handed_in.into_iter().map(copy).collect())
    }
}

impl Shelf {
    fn of(root: &Path, skips: &dyn Fn(&Path) -> bool) -> Result<Self> {
        let items = list(root, skips)?.into_iter();
        Ok(Self(items.map(|it| (path_of(root, &it.parts), (it.contents, it.stored))).collect()))
    }

    /// Lists the folder of a file that was typed. If the user works in that folder, it holds much
    /// that is not the bot's, so only what the bot's text mentions is listed.
    fn around(file: &Path, skips: &dyn Fn(&Path) -> bool) -> Result<Self> {
        let folder = folder_of(file);
        let holds = |place: Option<PathBuf>| {
            place.and_then(|it| it.canonicalize().ok()).is_some_and(|it| it.starts_with(folder))
        };
        let home = std::env::home_dir();
        let usual = ["Desktop", "Documents", "Downloads"].map(|it| Some(home.as_ref()?.join(it)));
        // There a stranger could mention the name of something private.
        let is_private =
            usual.into_iter().chain([Some(std::env::temp_dir())]).any(holds) || holds(home);
        let is_shared = is_private || holds(std::env::current_dir().ok());
        let chosen = is_shared.then(|| mentioned_by(file, is_private));
        let is_unmentioned = |path: &Path| {
            chosen.as_ref().is_some_and(|it| folder_of(path) == folder && !it.contains(path))
        };
        // The other entries are skipped, but not the folder that they were found in.
        let is_skipped = |path: &Path| path != file && skips(path);
        Self::of(folder, &|path| path.is_symlink() || is_unmentioned(path) || is_skipped(path))
    }

    fn has(&self, path: &Path) -> bool {
        self.0.get(path).is_some_and(|(contents, _)| !matches!(contents, Contents::Folder))
    }

    pub(super) fn parts(&self) -> Parts<'_> {
        Parts::among(self.0.iter().map(|(path, (contents, _))| (&**path, contents)))
            .of_one_student()
    }

    /// The files in the folder of `main`, by their paths from there. Other bots are left out, with the
    /// folders and zips that hold them.
    fn folder_of(&self, main: &Path) -> BTreeMap<String, Stored> {
        let (folder, parts) = (folder_of(main), self.parts());
        let (own, name) =
            (parts.used_by(self.0.get_key_value(main).map(|it| &**it.0)), name_of(main));
        let is_bot = |path: &&Path| is_script(path) || is_behaviour(&name_of(path));
        let others =
            parts.bots().into_iter().filter(is_bot).filter(|it| *it != main && !own.contains(it));
        let places =
            others.map(|bot| Some(folder_of(bot)).filter(|&it| it != folder).unwrap_or(bot));
        let holds_own = |place: &&Path| own.iter().chain([&main]).any(|it| it.starts_with(place));
        let left_out: BTreeSet<_> = places.filter(|place| !holds_own(place)).collect();
        let is_file = |path: &Path| self.0.get(path).is_some_and(|(_, stored)| stored.is_some());
        let mut files = BTreeMap::new();
        for (path, (_, stored)) in &self.0 {
            let (Ok(relative), Some(stored)) = (path.strip_prefix(folder), stored) else {
                continue;
            };
            let mut above = path.ancestors().take_while(|&it| it != folder);
            // A zip in the folder is carried whole, since it may be a model's weights.
            let is_kept = !above.any(|it| left_out.contains(it) || (it != path && is_file(it)));
            let is_the_behaviour = path == main && !is_script(main);
            let steps: Vec<_> = relative.iter().map(|step| step.to_string_lossy()).collect();
            let relative = steps.join("/");
            let (prefix, relative) = split_moodle_name(&relative);
            let is_theirs = prefix == split_moodle_name(&name).0 && !relative.is_empty();
            // The C# compiler's output is made afresh, and not taken on trust.
            if is_kept
                && is_theirs
                && !is_the_behaviour
                && relative.split('/').next() != Some("obj")
            {
                files.insert(relative.to_owned(), stored.clone());
            }
        }
        files
    }
}

/// `file`, and the files and folders beside it whose names its text mentions, or the text of a script
/// among those does. With `only_code`, other files count only if they are named like `file`.
fn mentioned_by(file: &Path, only_code: bool) -> BTreeSet<PathBuf> {
    let listing = folder_of(file).read_dir().into_iter().flatten().flatten();
    let mut unchosen: Vec<_> = listing.map(|entry| entry.path()).collect();
    let student = Student::of_file(file).id;
    unchosen.retain(|it| !only_code || is_script(it) || Student::of_file(it).id == student);
    let (mut chosen, mut waiting) = (BTreeSet::new(), vec![file.to_owned()]);
    while let Some(next) = waiting.pop() {
        let is_code = next == file || (is_script(&next) && next.is_file());
        let bytes = if is_code { read_at_most(&next, MAX_FILE_BYTES as u64).ok() } else { None };
        let text = code_in(&bytes.unwrap_or_default());
        let words: BTreeSet<_> =
            text.split(|it: char| !it.is_alphanumeric() && it != '_').collect();
        // C# has no imports of files, and its compiler is given all of them.
        let is_csharp = |path: &Path| path.extension().is_some_and(|it| it == "cs");
        let wants_csharp = is_csharp(&next) || words.contains("dotnet");
        waiting.extend(unchosen.extract_if(.., |path| {
            let name = name_of(path);
            let name = split_moodle_name(&name).1;
            let module = name.strip_suffix(".py").unwrap_or(name);
            // A folder's name, such as `class` or `target`, may also be a mere word of the code.
            let forms = ["import @", "from @", "-m @", "@/", "/@", "\"@\"", "'@'"];
            let is_meant = || forms.iter().any(|form| text.contains(&form.replace('@', module)));
            (wants_csharp && is_csharp(path))
                || (name.contains('.') && text.contains(name))
                || (words.contains(module) && (module != name || is_meant()))
        }));
        chosen.insert(next);
    }
    chosen
}
