//! Works out which student each file belongs to, in a class as it was downloaded.

use super::listing::{Contents, Item, is_behaviour, is_zip, list, path_of};
use super::parts::{MOODLE_MARK, Parts, is_client, name_of};
use super::stored::Stored;
use ringer_game::Result;
use ringer_game::content::is_script;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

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
#[derive(Clone)]
pub(super) struct Submission {
    pub student: Student,
    /// The path as the user would type it.
    pub path: PathBuf,
    /// The canonical path, which is the same however the file was reached.
    pub real: PathBuf,
    pub contents: Contents,
    pub stored: Option<Stored>,
    /// The class in which it lies beside other students' files, and not in a folder of its own.
    pub loose_in: Option<PathBuf>,
}

impl Submission {
    /// Whether it was read as a behaviour or a script.
    pub fn is_read(&self) -> bool {
        matches!(self.contents, Contents::Text(_) | Contents::Script(_))
    }
}

impl Student {
    /// The owner of a file that is not in a folder of their own.
    pub fn of_file(path: &Path) -> Self {
        Self::named_by_moodle(path).unwrap_or_else(|| {
            let name = name_of(path);
            let is_doubled = is_behaviour(&name) && !name.to_lowercase().ends_with(".ron");
            let stem = if is_doubled { stem_of(stem_of(&name)) } else { stem_of(&name) };
            // A browser calls a second download `ada (1).ron`.
            let copy = stem.strip_suffix(')').and_then(|stem| stem.rsplit_once(" ("));
            let copy = copy.filter(|(_, number)| number.parse::<u8>().is_ok());
            Self::beside(path, copy.map_or(stem, |(stem, _)| stem), false)
        })
    }

    fn of_folder(path: &Path) -> Self {
        let name = name_of(path);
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

fn stem_of(name: &str) -> &str {
    name.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty()).unwrap_or(name)
}

/// Looks at which of `items` use which.
fn with_parts<'a, T>(items: impl IntoIterator<Item = &'a Item>, look: impl Fn(Parts) -> T) -> T {
    let files: Vec<_> =
        items.into_iter().map(|it| (PathBuf::from(it.parts.join("/")), &it.contents)).collect();
    look(Parts::among(files.iter().map(|(path, contents)| (&**path, *contents))))
}

fn is_named_like_a_bot(path: &&Path) -> bool {
    is_script(path) || is_behaviour(&name_of(path))
}

fn count_bots<'a>(items: impl IntoIterator<Item = &'a Item>) -> usize {
    with_parts(items, |parts| parts.bots().into_iter().filter(is_named_like_a_bot).count())
}

/// Whether the folder at `depth` is one bot with its parts, as `ringer bot new` writes it.
fn is_one_bot(items: &[Item], depth: usize) -> bool {
    with_parts(items, |parts| {
        // A student who names the others' programs must not be given the whole class.
        if parts.mains().len() > 1 {
            return false;
        }
        let parts = parts.of_one_student();
        let bots: Vec<_> = parts.bots().into_iter().filter(is_named_like_a_bot).collect();
        let [bot] = bots[..] else { return false };
        bot.iter().count() == depth + 1 && (is_script(bot) || !parts.used_by([bot]).is_empty())
    })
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
        let is_one_bot = !each_is_a_student && is_one_bot(&items, depth);
        if items.is_empty() {
            all.push(Submission {
                student: Student::named_by_moodle(root).unwrap_or(Student::of_folder(root)),
                path: root.to_path_buf(),
                real: real_root.clone(),
                contents: Contents::Folder,
                stored: None,
                loose_in: None,
            });
        }
        for Item { parts, contents, stored } in items {
            let path = path_of(root, &parts);
            let is_folder = matches!(contents, Contents::Folder);
            let student = match Student::named_by_moodle(&path) {
                Some(student) => student,
                None if each_is_a_student => Student::of_folder(root),
                None if is_folder && parts.len() <= depth => continue,
                None if is_one_bot => Student {
                    is_certain: false,
                    ..Student::of_folder(&path_of(&real_root, &parts[..depth.min(parts.len())]))
                },
                None if is_folder || parts.len() > depth + 1 => {
                    Student::of_folder(&path_of(root, &parts[..=depth]))
                }
                None => Student::of_file(&path),
            };
            let is_own_folder = each_is_a_student || is_one_bot;
            // A link at the top of a student's own folder is the student's, and could lead anywhere.
            if is_own_folder && parts.len() > 1 && root.join(&parts[0]).is_symlink() {
                continue;
            }
            let loose_in = (!is_own_folder && parts.len() <= depth + 1).then(|| root.to_path_buf());
            let real = path_of(&real_root, &parts);
            all.push(Submission { student, path, real, contents, stored, loose_in });
        }
    }
    // A folder that only groups Moodle's folders is not a student.
    let mut groups = BTreeSet::new();
    for one in all.iter().filter(|one| Student::named_by_moodle(&one.path).is_some()) {
        let outer = one.path.ancestors().filter(|path| Student::named_by_moodle(path).is_none());
        groups.extend(outer.map(Path::to_owned));
    }
    all.retain(|one| !groups.contains(&one.path));
    Ok(share_modules(all))
}

/// Gives a loose module to each loose bot that uses it, in place of making it a student. A script
/// that is a whole bot is never given to another.
fn share_modules(all: Vec<Submission>) -> Vec<Submission> {
    let (loose, mut all): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|one| one.loose_in.is_some() && !one.student.is_certain);
    let by_path: BTreeMap<_, _> = loose.iter().map(|one| (&*one.path, one)).collect();
    let parts = Parts::among(loose.iter().map(|one| (&*one.path, &one.contents)));
    let whole = parts.whole_programs();
    let is_module = |path: &&Path| is_script(path) && !whole.contains(path);
    let used = parts.used_by(by_path.keys().copied());
    let is_shared = |path: &Path| is_client(path) || (is_module(&path) && used.contains(path));
    for one in loose.iter().filter(|one| !is_shared(&one.path)) {
        let modules = parts.named_by(&one.path, is_module).into_iter();
        let theirs = modules.map(|path| by_path[path]).chain([one]);
        all.extend(theirs.map(|it| Submission { student: one.student.clone(), ..it.clone() }));
    }
    all
}

/// Groups the files by student. Two students who have the same name are called by their ids.
pub(super) fn by_student(handed_in: Vec<Submission>) -> Vec<(Student, Vec<Submission>)> {
    let mut class: BTreeMap<String, (Student, Vec<Submission>)> = BTreeMap::new();
    for one in handed_in {
        let (student, theirs) =
            class.entry(one.student.id.clone()).or_insert((one.student.clone(), Vec::new()));
        student.is_certain |= one.student.is_certain;
        theirs.push(one);
    }
    let shared = repeated(class.values().map(|(student, _)| &student.name));
    for (student, theirs) in class.values_mut() {
        if shared.contains(&student.name) {
            student.name.clone_from(&student.id);
        }
        let mut seen = BTreeSet::new();
        theirs.retain(|one| seen.insert(one.real.clone()));
    }
    class.into_values().collect()
}

pub(super) fn repeated<'a>(names: impl Iterator<Item = &'a String>) -> BTreeSet<String> {
    let mut seen = BTreeSet::new();
    names.filter(|name| !seen.insert(*name)).cloned().collect()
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
            && with_parts(inside, |parts| parts.bots().len()) > 1
    };
    (0..).take_while(|&depth| wraps(depth)).count()
}
