//! Tells a student's bots from their parts: the programs, charts and modules that the bots use.
//!
//! It only reads the files, and never runs one.

use super::listing::{Contents, ends_in};
use ringer_game::programs::{CLIENT_FILES, csharp};
use ringer_rules::files::Source;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

/// Moodle's name for a student's folder or file starts with `NAME_ID`, followed by this text.
pub(super) const MOODLE_MARK: &str = "_assignsubmission_";
/// The fields of a behaviour or a team that hold the path of another file.
const PATH_FIELDS: [&str; 2] = ["include", "bot"];
/// So many of a script's modules are searched for the one that reads the thinks.
const MAX_MODULES: usize = 64;

/// The texts and scripts among some files, with the files that each of them names.
pub(super) struct Parts<'a> {
    files: BTreeMap<&'a Path, &'a Contents>,
    names: BTreeMap<&'a Path, Vec<&'a Path>>,
    /// The behaviours whose command line names no script, such as `dotnet run` or `make play`.
    indirect: Vec<&'a Path>,
}

/// Divides a file's name into what Moodle put before it, if anything, and the student's own name.
pub(super) fn split_moodle_name(name: &str) -> (&str, &str) {
    let after_mark = name.find(MOODLE_MARK).map(|at| at + MOODLE_MARK.len());
    let start = after_mark.and_then(|at| Some(at + name[at..].find('_')? + 1));
    name.split_at(start.unwrap_or(0))
}

pub(super) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

/// The path that `file` means by `relative`.
pub(crate) fn beside(file: &Path, relative: impl AsRef<Path>) -> PathBuf {
    let (mut path, name) = (folder_of(file).to_owned(), name_of(file));
    let mut prefix = split_moodle_name(&name).0;
    for step in relative.as_ref().components() {
        match step {
            Component::CurDir => {}
            Component::ParentDir if path.file_name().is_some() => drop(path.pop()),
            Component::Normal(own) if !prefix.is_empty() => {
                path.push(format!("{}{}", std::mem::take(&mut prefix), own.display()));
            }
            other => path.push(other),
        }
    }
    path
}

/// Whether this is a copy of one of Ringer's clients.
pub(super) fn is_client(path: &Path) -> bool {
    CLIENT_FILES.contains(&split_moodle_name(&name_of(path)).1)
}

impl<'a> Parts<'a> {
    pub fn among(all: impl IntoIterator<Item = (&'a Path, &'a Contents)>) -> Self {
        let is_read = |(path, contents): &(&Path, &Contents)| {
            matches!(contents, Contents::Text(_) | Contents::Script(_)) && !is_client(path)
        };
        let files: BTreeMap<_, _> = all.into_iter().filter(is_read).collect();
        let (mut names, mut indirect) = (BTreeMap::new(), Vec::new());
        for (&path, contents) in &files {
            let find = |relative: &String| {
                files.get_key_value(&*beside(path, relative)).map(|(&found, _)| found)
            };
            let mut named: Vec<&Path> = Vec::new();
            match contents {
                Contents::Script(text) => named.extend(imports(text).iter().filter_map(find)),
                Contents::Text(bytes) => {
                    for (field, value) in string_fields(bytes) {
                        if PATH_FIELDS.contains(&&*field) {
                            named.extend(find(&value));
                        } else if field == "program" && !value.trim().is_empty() {
                            let script = files_in_command(&value).iter().find_map(find);
                            indirect.extend(script.is_none().then_some(path));
                            named.extend(script);
                        }
                    }
                }
                _ => {}
            }
            named.retain(|&other| other != path);
            names.insert(path, named);
        }
        Self { files, names, indirect }
    }

    /// Takes every script in the folder of a behaviour for a part of it, if its command line does not
    /// say which it runs. That suits only files that all belong to one student.
    pub fn of_one_student(mut self) -> Self {
        for behaviour in std::mem::take(&mut self.indirect) {
            let scripts = self.scripts().filter(|it| it.starts_with(folder_of(behaviour)));
            let scripts: Vec<_> = scripts.collect();
            self.names.entry(behaviour).or_default().extend(scripts);
        }
        self
    }

    /// The files that may be bots: those that no other bot uses, less the scripts that play no game.
    pub fn bots(&self) -> BTreeSet<&'a Path> {
        let is_text = |path: &&Path| matches!(self.files[path], Contents::Text(_));
        let all: BTreeSet<_> =
            self.files.keys().copied().filter(is_text).chain(self.mains()).collect();
        let used = self.used_by(all.iter().copied());
        let unused: BTreeSet<_> = all.difference(&used).copied().collect();
        // Files that include each other are all kept, so that each is listed with its error.
        if unused.is_empty() { all } else { unused }
    }

    /// The scripts that no other file uses.
    pub fn unused_scripts(&self) -> Vec<&'a Path> {
        let used = self.used_by(self.files.keys().copied());
        self.scripts().filter(|script| !used.contains(script)).collect()
    }

    /// The scripts that answer Ringer's thinks when they are run.
    pub fn mains(&self) -> BTreeSet<&'a Path> {
        let is_test = |path: &Path| name_of(path).starts_with("test");
        let importers = self.scripts().filter(|it| !is_test(it));
        let imported: BTreeSet<_> = importers.flat_map(|it| &self.names[it]).collect();
        let is_main = |path: &&Path| {
            let speaks_by_itself = || {
                let texts: Vec<_> = self.with_modules(path).collect();
                let has_any = |words: &[&str]| {
                    texts.iter().any(|text| words.iter().any(|word| text.contains(word)))
                };
                has_any(&["stdin", "input(", "ReadLine"]) && has_any(&["answer\"", "answer'"])
            };
            starts_a_client(path, self.code(path))
                || (!imported.contains(path) && !is_test(path) && speaks_by_itself())
        };
        self.scripts().filter(is_main).collect()
    }

    /// The scripts that are whole bots, and need no chart to call their actions.
    pub fn whole_programs(&self) -> BTreeSet<&'a Path> {
        let thinks = |text: &str| text.contains("think") || text.contains("Think");
        self.mains().into_iter().filter(|main| self.with_modules(main).any(thinks)).collect()
    }

    /// All that `files` use, directly or through others.
    pub fn used_by(&self, files: impl IntoIterator<Item = &'a Path>) -> BTreeSet<&'a Path> {
        self.follow(files, usize::MAX, |_| true)
    }

    /// What `file` uses, directly or through others, going only by way of the files that `counts`.
    pub fn named_by(&self, file: &'a Path, counts: impl Fn(&&Path) -> bool) -> BTreeSet<&'a Path> {
        self.follow([file], MAX_MODULES, counts)
    }

    fn follow(
        &self,
        files: impl IntoIterator<Item = &'a Path>,
        most: usize,
        counts: impl Fn(&&Path) -> bool,
    ) -> BTreeSet<&'a Path> {
        let (mut used, mut waiting) = (BTreeSet::new(), Vec::from_iter(files));
        while let Some(file) = waiting.pop().filter(|_| used.len() < most) {
            let named = self.names.get(file).into_iter().flatten();
            waiting.extend(named.filter(|&&part| counts(&part) && used.insert(part)));
        }
        used
    }

    fn scripts(&self) -> impl Iterator<Item = &'a Path> {
        let scripts = self.files.iter().filter(|(_, it)| matches!(it, Contents::Script(_)));
        scripts.map(|(&path, _)| path)
    }

    fn code(&self, path: &Path) -> &'a str {
        match self.files.get(path) {
            Some(Contents::Script(text)) => text,
            _ => "",
        }
    }

    fn with_modules(&self, script: &Path) -> impl Iterator<Item = &'a str> {
        let script = self.files.get_key_value(script).map(|(&path, _)| path);
        let modules = self.follow(script, MAX_MODULES, |_| true);
        script.into_iter().chain(modules).map(|path| self.code(path))
    }
}

fn starts_a_client(path: &Path, code: &str) -> bool {
    if ends_in(&name_of(path), &[".cs"]) {
        return csharp::starts_the_client(code);
    }
    let calls_run = |line: &str| {
        let line = line.split('#').next().unwrap_or_default();
        let called = line.split_once("run(").map(|(before, _)| before.trim());
        // The call may be on a module with any alias, but not on one that runs something else.
        called.is_some_and(|it| !it.ends_with("def") && !it.ends_with("subprocess."))
    };
    code.contains("ringer_bot") && code.lines().any(calls_run)
}

/// Each field of a RON file that holds a string, with that string. The file need not be valid.
fn string_fields(bytes: &[u8]) -> Vec<(String, String)> {
    let Ok(source) = Source::new("", bytes) else { return Vec::new() };
    let tokens: Vec<_> = source.tokens().map(|span| &source.text()[span]).collect();
    let field = |three: &[&str]| {
        let is_wanted =
            three[1] == ":" && (three[0] == "program" || PATH_FIELDS.contains(&three[0]));
        let value = is_wanted.then(|| ron::from_str::<String>(three[2]).ok())??;
        Some((three[0].to_owned(), value.replace('\\', "/")))
    };
    tokens.windows(3).filter_map(field).collect()
}

/// The paths that the words of a command line may stand for, as files or as Python's modules.
fn files_in_command(line: &str) -> Vec<String> {
    let words = shlex::split(line).unwrap_or_default();
    let modules = words.windows(2).filter(|pair| pair[0] == "-m");
    let modules: Vec<_> = modules.map(|pair| pair[1].replace('.', "/") + ".py").collect();
    [words, modules].concat()
}

/// The paths that the `import` lines of a Python script may stand for.
fn imports(code: &str) -> Vec<String> {
    let mut modules = Vec::new();
    for line in code.lines().map(|line| line.split('#').next().unwrap_or_default()) {
        let mut words = line.split([' ', '\t', ',', '(', ')', ';']).filter(|it| !it.is_empty());
        match words.next() {
            Some("import") => modules.extend(words.map(str::to_owned)),
            Some("from") => {
                let package = words.next().unwrap_or_default().trim_start_matches('.');
                modules.extend(words.map(|name| format!("{package}.{name}")));
            }
            _ => {}
        }
    }
    let mut paths = Vec::new();
    for module in &modules {
        let steps: Vec<_> = module.split('.').filter(|it| !it.is_empty()).take(8).collect();
        for stem in (1..=steps.len()).map(|count| steps[..count].join("/")) {
            paths.extend([format!("{stem}.py"), format!("{stem}/__init__.py")]);
        }
    }
    paths
}
