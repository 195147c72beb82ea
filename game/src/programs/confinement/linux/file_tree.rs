//! The files that every confined program sees: the system's, and the user's Python and .NET.
//!
//! They are chosen from the user's environment alone, and never from what a program asks for.

use crate::programs::{csharp, launch};
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Lists more folders to show, as `PATH` does. The `bin` of each is searched for programs.
const TOOLS_VARIABLE: &str = "RINGER_TOOLS";
/// The parts of `/`, `/usr` and `/usr/local` that hold programs and libraries.
const SYSTEM_PARTS: [&str; 8] =
    ["bin", "sbin", "lib", "lib32", "lib64", "libexec", "share", "include"];
/// How the names of the files in `/etc` begin that programs need in order to start.
const SETTINGS: [&str; 5] = ["ld.so.", "alternatives", "java", "mono", "python"];
const SYSTEM_PATH: [&str; 5] = ["/usr/local/bin", "/usr/bin", "/bin", "/usr/sbin", "/sbin"];

const ASK_PYTHON: &str = "import json, site, sys
print(json.dumps(dict(executable=sys.executable, prefixes=[sys.prefix, sys.base_prefix],
    user_site=site.USER_SITE if site.ENABLE_USER_SITE else None, user_base=site.USER_BASE)))";

/// What a Python says of itself. The one on `PATH` may be only a script that starts it.
#[derive(Deserialize)]
struct Python {
    /// Where it is found outside the sandbox.
    #[serde(skip)]
    found: PathBuf,
    executable: PathBuf,
    prefixes: Vec<PathBuf>,
    user_site: Option<PathBuf>,
    user_base: Option<PathBuf>,
}

#[derive(Default)]
pub(super) struct FileTree {
    /// What is shown read-only, each at the path that it has outside.
    shown: BTreeSet<PathBuf>,
    /// Each link with its target.
    links: BTreeMap<PathBuf, PathBuf>,
    /// What is covered up within `shown`.
    hidden: BTreeSet<PathBuf>,
    /// The folders that come before the system's on `PATH`.
    search: Vec<PathBuf>,
    python: Option<Python>,
}

fn folders_in(variable: &str) -> Vec<PathBuf> {
    let list = std::env::var_os(variable).unwrap_or_default();
    std::env::split_paths(&list).filter(|folder| folder.is_absolute()).collect()
}

impl FileTree {
    pub fn find(private: &[PathBuf]) -> Self {
        let mut tree = Self::default();
        tree.add_system();
        for folder in folders_in(TOOLS_VARIABLE) {
            tree.show(&folder);
            tree.search.push(folder.join("bin"));
        }
        tree.add_python();
        tree.add_dotnet();
        for path in private.iter().filter_map(|path| path.canonicalize().ok()) {
            if tree.shows(&path) {
                tree.hidden.insert(path);
            }
        }
        tree
    }

    fn add_system(&mut self) {
        for top in ["/", "/usr", "/usr/local"] {
            for part in SYSTEM_PARTS.map(|part| Path::new(top).join(part)) {
                match part.read_link() {
                    Ok(target) => drop(self.links.insert(part, target)),
                    Err(_) => self.show(&part),
                }
            }
        }
        for file in Path::new("/etc").read_dir().into_iter().flatten().flatten() {
            if SETTINGS.iter().any(|name| file.file_name().to_string_lossy().starts_with(name)) {
                self.show(&file.path());
            }
        }
    }

    /// Shows only the interpreter and its libraries, since a prefix may be a project or a home.
    fn add_python(&mut self) {
        let Some(python) = ask_python() else { return };
        for prefix in &python.prefixes {
            for part in ["lib", "lib64", "pyvenv.cfg"] {
                self.show(&prefix.join(part));
            }
            // Conda's packages, such as PyTorch, keep some of their files outside `lib`.
            if prefix.join("conda-meta").is_dir() {
                for part in SYSTEM_PARTS {
                    self.show(&prefix.join(part));
                }
            }
        }
        if let Some(packages) = &python.user_site {
            self.show(packages);
        }
        if let (Ok(real), Some(folder)) =
            (python.executable.canonicalize(), python.executable.parent())
        {
            self.show(&real);
            for link in [python.executable.clone(), folder.join("python3"), folder.join("python")] {
                if !self.shows(&link) {
                    self.links.insert(link, real.clone());
                }
            }
            self.search.push(folder.to_owned());
        }
        self.python = Some(python);
    }

    fn add_dotnet(&mut self) {
        let Some(dotnet) = csharp::find_dotnet() else { return };
        let Some(root) = dotnet.parent() else { return };
        self.show(&dotnet);
        // The same folder may be `~/.dotnet`, which also holds the user's certificates.
        for part in ["host", "shared", "sdk", "packs"] {
            self.show(&root.join(part));
        }
        // Conda keeps the libraries that .NET needs in the folder above it.
        if root.ends_with("lib/dotnet") && root.join("../../conda-meta").is_dir() {
            self.show(root.parent().unwrap_or(root));
        }
        self.search.push(root.to_owned());
    }

    /// Shows a file or a folder if it exists. A program may reach it through links, or without them.
    fn show(&mut self, path: &Path) {
        let Ok(real) = path.canonicalize() else { return };
        for path in [real, path.to_owned()] {
            if !self.shows(&path) {
                self.shown.retain(|inner| !inner.starts_with(&path));
                self.shown.insert(path);
            }
        }
    }

    fn shows(&self, path: &Path) -> bool {
        path.ancestors().any(|it| self.shown.contains(it) || self.links.contains_key(it))
    }

    /// What to run in the sandbox for a program that was found outside it at `found`.
    pub fn program(&self, found: &Path) -> PathBuf {
        let name = Path::new(found.file_name().unwrap_or_default());
        let is_from_path = folders_in("PATH").iter().any(|it| found.parent() == Some(it));
        match &self.python {
            Some(python) if python.found == found => python.executable.clone(),
            _ if is_from_path && !self.shows(found) => name.to_owned(),
            _ => found.to_owned(),
        }
    }

    /// The options with which bubblewrap builds the tree.
    pub fn arguments(&self) -> Vec<OsString> {
        let mut all: Vec<OsString> = Vec::new();
        let mut add = |option: &str, paths: &[&Path]| {
            all.push(option.into());
            all.extend(paths.iter().map(OsString::from));
        };
        // Bubblewrap would make these for its own user alone, and root's programs run as another.
        let places = self.shown.iter().chain(self.links.keys());
        let above: BTreeSet<_> = places.flat_map(|path| path.ancestors().skip(1)).collect();
        for folder in above.into_iter().chain([Path::new("/dev")]) {
            add("--dir", &[folder]);
        }
        for path in &self.shown {
            add("--ro-bind", &[path, path]);
        }
        for (link, target) in &self.links {
            add("--symlink", &[target, link]);
        }
        // A mapping of /dev/zero is shared memory that the watchdog could miss, so it is left out.
        for device in ["/dev/null", "/dev/random", "/dev/urandom"].map(Path::new) {
            add("--dev-bind", &[device, device]);
        }
        for (link, target) in [
            ("/dev/shm", "/tmp"),
            ("/dev/fd", "/proc/self/fd"),
            ("/dev/stdin", "/proc/self/fd/0"),
            ("/dev/stdout", "/proc/self/fd/1"),
            ("/dev/stderr", "/proc/self/fd/2"),
        ] {
            add("--symlink", &[target, link].map(Path::new));
        }
        let is_outermost =
            |path: &&PathBuf| !path.ancestors().skip(1).any(|it| self.hidden.contains(it));
        for path in self.hidden.iter().filter(is_outermost) {
            if path.is_dir() {
                add("--tmpfs", &[path]);
                add("--remount-ro", &[path]);
            } else {
                add("--ro-bind", &[Path::new("/dev/null"), path]);
            }
        }
        let search = self.search.iter().cloned().chain(SYSTEM_PATH.map(PathBuf::from));
        all.extend(["--setenv".into(), "PATH".into()]);
        all.push(std::env::join_paths(search).unwrap_or(SYSTEM_PATH.join(":").into()));
        if let Some(base) = self.python.as_ref().and_then(|python| python.user_base.as_ref()) {
            all.extend(["--setenv".into(), "PYTHONUSERBASE".into(), base.into()]);
        }
        all
    }
}

fn ask_python() -> Option<Python> {
    let found = launch::find_python()?;
    let mut command = Command::new(&found);
    // The working folder may be the class, where a student's `json.py` would be imported.
    command.args(["-c", ASK_PYTHON]).current_dir("/").env_remove("PYTHONPATH");
    let answer = command.stdin(Stdio::null()).output().ok()?.stdout;
    let python = serde_json::from_str(String::from_utf8_lossy(&answer).lines().last()?).ok()?;
    Some(Python { found, ..python })
}
