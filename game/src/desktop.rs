//! What a program does when it was started by a double click, with no terminal to speak in.

use crate::crash::crash_notice;
use crate::{Result, StateDir};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;

/// Runs the whole of a program, and sees to it that a failure or a crash is heard of.
/// With `has_window`, a console that was opened only for this program is closed.
pub fn run_program(
    state: Option<StateDir>,
    has_window: bool,
    work: impl FnOnce() -> Result<()>,
) -> ExitCode {
    crate::crash::log_crashes(state);
    let is_on_its_own = has_window && platform::leave_own_console();
    let outcome = catch_unwind(AssertUnwindSafe(work));
    let error = outcome.ok().and_then(Result::err).map(|error| error.to_string());
    if let Some(error) = &error {
        eprintln!("error: {error}");
    }
    let Some(failure) = crash_notice().or(error.as_deref()) else { return ExitCode::SUCCESS };
    if is_on_its_own {
        platform::alert(failure);
    }
    ExitCode::FAILURE
}

/// The programs are console ones, so that a shell waits for their commands and sees their output.
#[cfg(windows)]
#[allow(unsafe_code)]
mod platform {
    use std::io::IsTerminal;
    use windows_sys::Win32::System::Console::{
        FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE,
        SetStdHandle,
    };
    use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};

    pub fn leave_own_console() -> bool {
        let mut processes = [0; 2];
        // SAFETY: the list is as long as it is said to be, and the other calls take no pointer to data.
        unsafe {
            let is_alone = GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1;
            let is_unread =
                is_alone && std::io::stdout().is_terminal() && std::io::stderr().is_terminal();
            if is_unread && FreeConsole() != 0 {
                // The old handles' numbers could be given to files, which would then get the output.
                for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
                    SetStdHandle(stream, std::ptr::null_mut());
                }
            }
            is_unread
        }
    }

    pub fn alert(message: &str) {
        let [text, title] =
            [message, "Ringer"].map(|text| text.encode_utf16().chain([0]).collect::<Vec<_>>());
        // SAFETY: both texts end in a zero and outlive the call.
        unsafe { MessageBoxW(std::ptr::null_mut(), text.as_ptr(), title.as_ptr(), MB_ICONERROR) };
    }
}

#[cfg(not(windows))]
mod platform {
    use std::io::IsTerminal;
    use std::process::{Command, Stdio};

    /// The message is an argument of this script, and so is never read as a part of it.
    const APPLE_ALERT: &str = r#"display alert "Ringer" message (item 1 of arguments_)"#;

    /// There is none to leave. A file manager gives no arguments and no terminal.
    pub fn leave_own_console() -> bool {
        std::env::args_os().len() == 1 && !std::io::stderr().is_terminal()
    }

    /// Through the first dialog program that is installed. It is not waited for.
    pub fn alert(message: &str) {
        let dialogs: [(_, &[_]); 4] = [
            ("osascript", &["-e", "on run arguments_", "-e", APPLE_ALERT, "-e", "end run"]),
            ("zenity", &["--error", "--no-markup", "--text"]),
            ("kdialog", &["--error"]),
            ("xmessage", &[]),
        ];
        dialogs.into_iter().any(|(program, options)| {
            Command::new(program)
                .args(options)
                .arg(message)
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .is_ok()
        });
    }
}
