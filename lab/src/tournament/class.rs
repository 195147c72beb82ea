//! Works out which student each file belongs to, in a class as it was downloaded.

use super::listing::{Contents, Item, is_behaviour, is_zip, list, path_of};
use ringer_game::Result;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Moodle's name for a student's folder or file starts with `NAME_ID`, followed by this text.
const MOODLE_MARK: &str = "_assignsubmission_";

#[derive(Clone)]
pub(super) struct Student {
    /// Tells two students of the same name apart.
    pub id: String,
    pub name: String,
    /// Whether the name came from a folder or from Moodle. The name of a loose file might be that
    /// of a bot and not of a student.
    pub is_certain: bool,
}

/// A file, or a folder that may be empty.
pub(super) struct Submission {
    pub student: Student,
    /// The path as the user would type it.
    pub path: PathBuf,
    /// The canonical path, which is the same however the file was reached.
    pub real: PathBuf,
    pub contents: Contents,
}

impl Student {
    /// The owner of a file that is not in a folder of their own.
    pub fn of_file(path: &Path) -> Self {
        Self::named_by_moodle(path).unwrap_or_else(|| {
            let name = file_name(path);
            let is_doubled = is_behaviour(&name) && !name.to_lowercase().ends_with(".ron");
            let stem = if is_doubled { stem_of(stem_of(&name)) } else { stem_of(&name) };
            // A browser calls a second download `ada (1).ron`.
            let copy = stem.strip_suffix(')').and_then(|stem| stem.rsplit_once(" ("));
            let copy = copy.filter(|(_, number)| number.parse::<u8>().is_ok());
            Self::beside(path, copy.map_or(stem, |(stem, _)| stem), false)
        })
    }

    fn of_folder(path: &Path) -> Self {
        let name = file_name(path);
        Self::beside(path, if is_zip(&name) { stem_of(&name) } else { &name }, true)
    }

    fn beside(path: &Path, name: &str, is_certain: bool) -> Self {
        let id = path.strip_prefix(".").unwrap_or(path).with_file_name(name).display().to_string();
        Self { id, name: name.to_owned(), is_certain }
    }

    fn named_by_moodle(path: &Path) -> Option<Self> {
        path.iter().find_map(|part| {
            let part = part.to_string_lossy();
            let (id, _) = part.split_once(MOODLE_MARK)?;
            let name = id.rsplit_once('_').map_or(id, |(name, _)| name);
            Some(Self { id: id.to_owned(), name: name.to_owned(), is_certain: true })
        })
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

fn stem_of(name: &str) -> &str {
    name.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty()).unwrap_or(name)
}

fn may_be_a_bot(item: &&Item) -> bool {
    matches!(item.contents, Contents::Text(_))
}

fn count_bots<'a>(items: impl IntoIterator<Item = &'a Item>) -> usize {
    let is_named_so = |item: &&Item| item.parts.last().is_some_and(|name| is_behaviour(name));
    items.into_iter().filter(may_be_a_bot).filter(is_named_so).count()
}

/// Lists every file in the folders and zips `roots`, each with its student.
pub(super) fn submissions(
    roots: &[&Path],
    skips: &dyn Fn(&Path) -> bool,
) -> Result<Vec<Submission>> {
    let listings = roots.iter().map(|root| list(root, skips)).collect::<Result<Vec<_>>>()?;
    // A shell expands `class/*/` to one folder for each student. That case is recognised by most of
    // the folders holding at most one bot.
    let single = listings.iter().filter(|items| count_bots(*items) <= 1).count();
    let each_is_a_student = roots.len() > 1 && 2 * single > roots.len();

    let mut all = Vec::new();
    for (root, items) in roots.iter().zip(listings) {
        let real_root = root.canonicalize().unwrap_or(root.to_path_buf());
        let depth = wrapping_folders(&items);
        if items.is_empty() {
            all.push(Submission {
                student: Student::named_by_moodle(root).unwrap_or(Student::of_folder(root)),
                path: root.to_path_buf(),
                real: real_root.clone(),
                contents: Contents::Folder,
            });
        }
        for Item { parts, contents } in items {
            let path = path_of(root, &parts);
            let is_folder = matches!(contents, Contents::Folder);
            let student = match Student::named_by_moodle(&path) {
                Some(student) => student,
                None if each_is_a_student => Student::of_folder(root),
                None if is_folder && parts.len() <= depth => continue,
                None if is_folder || parts.len() > depth + 1 => {
                    Student::of_folder(&path_of(root, &parts[..=depth]))
                }
                None => Student::of_file(&path),
            };
            all.push(Submission { student, path, real: path_of(&real_root, &parts), contents });
        }
    }
    // A folder that only groups Moodle's folders is not a student.
    let mut groups = BTreeSet::new();
    for one in all.iter().filter(|one| Student::named_by_moodle(&one.path).is_some()) {
        let outer = one.path.ancestors().filter(|path| Student::named_by_moodle(path).is_none());
        groups.extend(outer.map(Path::to_owned));
    }
    all.retain(|one| !groups.contains(&one.path));
    Ok(all)
}

/// How many folders are wrapped round the whole class, as when a folder is zipped.
fn wrapping_folders(items: &[Item]) -> usize {
    let wraps = |depth: usize| {
        let is_folder = |item: &Item| matches!(item.contents, Contents::Folder);
        let (inside, loose): (Vec<_>, Vec<_>) = items
            .iter()
            .filter(|item| item.parts.len() > depth)
            .partition(|item| is_folder(item) || item.parts.len() > depth + 1);
        count_bots(loose) == 0
            && inside.iter().all(|item| item.parts[depth] == inside[0].parts[depth])
            && inside.into_iter().filter(may_be_a_bot).count() > 1
    };
    (0..).take_while(|&depth| wraps(depth)).count()
}
