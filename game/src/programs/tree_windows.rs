//! A program's process and all that it starts, on Windows.
//!
//! They are in a job, which the system kills when its handle closes. That happens however Ringer
//! ends.

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
    SetInformationJobObject,
};
use windows_sys::Win32::System::Threading::CREATE_NO_WINDOW;

/// Dropping it kills the processes.
pub(super) struct Tree {
    pub program: Child,
    job: OwnedHandle,
}

fn checked(succeeded: bool) -> io::Result<()> {
    if succeeded { Ok(()) } else { Err(io::Error::last_os_error()) }
}

#[allow(unsafe_code)]
impl Tree {
    pub fn start(mut command: Command, _litter: &Path) -> io::Result<Self> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: the handle is checked before it is owned, and `limits` has the size that is given.
        let job = unsafe {
            let raw = CreateJobObjectW(std::ptr::null(), std::ptr::null());
            checked(!raw.is_null())?;
            let job = OwnedHandle::from_raw_handle(raw);
            checked(SetInformationJobObject(raw, class, (&raw const limits).cast(), size) != 0)?;
            job
        };
        // It has no console, so none opens beside the game and Ctrl+C reaches Ringer alone.
        let tree = Self { program: command.creation_flags(CREATE_NO_WINDOW).spawn()?, job };
        let (job, program) = (tree.job.as_raw_handle(), tree.program.as_raw_handle());
        // SAFETY: both handles are open for as long as `tree` lives.
        checked(unsafe { AssignProcessToJobObject(job, program) } != 0)?;
        Ok(tree)
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = self.program.kill().and_then(|()| self.program.wait());
    }
}
