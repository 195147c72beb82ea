//! A log of each panic, in place of a message that vanishes with its window.

use crate::StateDir;
use crate::state_dir::{unique_name, write_whole};
use std::backtrace::Backtrace;
use std::cell::Cell;
use std::sync::OnceLock;

thread_local! {
    static IS_EXPECTED: Cell<bool> = const { Cell::new(false) };
}
static FIRST: OnceLock<String> = OnceLock::new();

/// Runs engine code that panics on bad input. Such a panic is no crash: its message is the error.
pub fn caught<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    let was_expected = IS_EXPECTED.replace(true);
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
    IS_EXPECTED.set(was_expected);
    outcome.map_err(|panic| {
        let literal = panic.downcast_ref::<&str>().map(|text| (*text).to_owned());
        literal.or(panic.downcast_ref::<String>().cloned()).unwrap_or_default()
    })
}

/// From now on, the first panic of any thread is written to the state folder's `logs`, or else to
/// the temporary folder, and standard error is told where.
pub fn log_crashes(state: Option<StateDir>) {
    std::panic::set_hook(Box::new(move |panic| {
        if IS_EXPECTED.get() {
            return;
        }
        FIRST.get_or_init(|| {
            let (name, version) =
                (format!("ringer-crash-{}.log", unique_name()), env!("CARGO_PKG_VERSION"));
            let (system, trace) = (std::env::consts::OS, Backtrace::force_capture());
            let log = format!("Ringer {version} on {system} {panic}\n\n{trace}");
            let folders =
                state.iter().map(|state| state.join("logs")).chain([std::env::temp_dir()]);
            let file = folders
                .map(|folder| folder.join(&name))
                .find(|file| write_whole(file, log.as_bytes()).is_ok());
            let notice = file.map_or(log.clone(), |file| {
                format!("Ringer {panic}\nThe log is {}", file.display())
            });
            let _ =
                std::io::Write::write_all(&mut std::io::stderr(), format!("{notice}\n").as_bytes());
            notice
        });
    }));
}

/// What standard error was told of the first crash.
pub fn crash_notice() -> Option<&'static str> {
    FIRST.get().map(String::as_str)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The hook belongs to a whole process, so the test starts itself again.
    #[test]
    fn a_crash_leaves_a_log_and_names_it_and_a_caught_panic_does_not() {
        const FOLDER: &str = "RINGER_TEST_CRASHES_IN";
        if let Some(folder) = std::env::var_os(FOLDER) {
            log_crashes(StateDir::open(Some(folder.as_ref())).ok());
            let cause = caught(|| panic!("expected")).unwrap_err();
            panic!("after the {cause} one");
        }
        let folder = tempfile::tempdir().unwrap();
        let mut command = std::process::Command::new(std::env::current_exe().unwrap());
        let output =
            command.arg("a_crash_leaves_a_log").env(FOLDER, folder.path()).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        let log = said.split_once("The log is ").unwrap().1.lines().next().unwrap();
        assert!(std::path::Path::new(log).starts_with(folder.path().join("logs")));
        assert!(std::fs::read_to_string(log).unwrap().contains("after the expected one"));
    }
}
