//! Checks, tests and measures the Python in the repository, in virtual environments of its own.

use crate::commands::{cargo, checkout, finish, in_target, output_of};
use crate::packages::{self, Need};
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

const PACKAGE: &str = "bots/python";
/// It fails on a Python that is too old for the pinned packages, or that cannot install any.
const PROBE: &str = "import ensurepip, sys; sys.exit(sys.version_info < (3, 11))";

fn system_python() -> Result<&'static str, String> {
    let works = |name: &&str| output_of(Command::new(name).args(["-c", PROBE])).is_ok();
    let find = || ["python3", "python"].into_iter().find(works);
    if find().is_none() {
        packages::ensure(&[Need::Python])?;
    }
    find().ok_or_else(|| "please install Python 3.11 or later, with its module venv".to_owned())
}

fn about(path: &Path) -> impl Fn(std::io::Error) -> String {
    move |error| format!("{}: {error}", path.display())
}

/// A virtual environment in the target folder.
struct Environment {
    programs: PathBuf,
}

impl Environment {
    /// Makes it anew unless it works, and has just what the file `requirements` asks for.
    fn open(name: &str, requirements: &str) -> Result<Self, String> {
        let (folder, requirements) =
            (in_target("python")?.join(name), checkout().join(requirements));
        let environment =
            Self { programs: folder.join(if cfg!(windows) { "Scripts" } else { "bin" }) };
        let wanted = std::fs::read(&requirements).map_err(about(&requirements))?;
        let stamp = folder.join("installed.txt");
        if std::fs::read(&stamp).is_ok_and(|installed| installed == wanted)
            && output_of(environment.python().arg("--version")).is_ok()
        {
            return Ok(environment);
        }
        eprintln!("Installing {} into {}", requirements.display(), folder.display());
        finish(Command::new(system_python()?).args(["-m", "venv", "--clear"]).arg(&folder))?;
        finish(environment.module("pip").args(["install", "--quiet", "-r"]).arg(requirements))?;
        std::fs::write(&stamp, wanted).map_err(about(&stamp))?;
        Ok(environment)
    }

    fn for_tests() -> Result<Self, String> {
        Self::open("tests", "bots/python/requirements-test.txt")
    }

    /// Its Python, which is also the one that bots are then run with.
    fn python(&self) -> Command {
        let path = std::env::var_os("PATH").unwrap_or_default();
        let folders = [self.programs.clone()].into_iter().chain(std::env::split_paths(&path));
        let mut python = Command::new(self.programs.join(format!("python{EXE_SUFFIX}")));
        python.env("PATH", std::env::join_paths(folders).unwrap_or(path.clone()));
        python.current_dir(checkout());
        python
    }

    fn module(&self, name: &str) -> Command {
        let mut python = self.python();
        python.args(["-m", name]);
        python
    }
}

pub fn lint() -> Result<(), String> {
    let environment = Environment::for_tests()?;
    finish(environment.module("ruff").args(["check", "--no-cache"]))?;
    finish(environment.module("ruff").args(["format", "--check", "--no-cache"]))?;
    let mut mypy = environment.module("mypy");
    mypy.arg("--cache-dir").arg(in_target("python")?.join("mypy"));
    finish(mypy.current_dir(checkout().join(PACKAGE)))
}

/// Lays out the package around the library of the development build, so that the engine is not
/// built a second time. Gives the folder to import it from.
fn staged_package() -> Result<PathBuf, String> {
    finish(&mut cargo(&["build", "--workspace", "--lib", "--bin", "ringer"]))?;
    let (sources, staged) =
        (checkout().join(PACKAGE).join("python"), in_target("python")?.join("staged"));
    let library = in_target("debug")?.join(format!("{DLL_PREFIX}ringer_native{DLL_SUFFIX}"));
    let module = if cfg!(windows) { "/ringer/_native.pyd" } else { "/ringer/_native.abi3.so" };
    let stage = || {
        let _ = std::fs::remove_dir_all(&staged);
        let files = ringer_package::files_below(&sources, "")?.into_iter();
        let files = files.filter(|(name, _)| name.ends_with(".py"));
        for (name, file) in files.chain([(module.to_owned(), library)]) {
            let copy = staged.join(&name[1..]);
            std::fs::create_dir_all(copy.with_file_name(""))?;
            std::fs::copy(file, copy)?;
        }
        Ok(())
    };
    stage().map_err(about(&staged))?;
    Ok(staged)
}

/// Runs pytest with these arguments.
pub fn test(arguments: &[OsString]) -> Result<(), String> {
    let mut pytest = Environment::for_tests()?.module("pytest");
    pytest.env("PYTHONPATH", staged_package()?);
    pytest.env("RINGER", in_target("debug")?.join(format!("ringer{EXE_SUFFIX}")));
    finish(pytest.args(arguments).current_dir(checkout().join(PACKAGE)))
}

/// Installs the package as a user would, and measures it beside ViZDoom.
pub fn bench() -> Result<(), String> {
    let environment = Environment::open("bench", "tools/bench/requirements.txt")?;
    let mut install = environment.module("pip");
    install.args(["install", "--force-reinstall", "--no-deps"]).arg(checkout().join(PACKAGE));
    finish(install.env("CARGO_TARGET_DIR", in_target("wheel")?))?;
    finish(environment.python().arg("tools/bench/learning.py"))
}
