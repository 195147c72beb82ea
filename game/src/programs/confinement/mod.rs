//! Runs a stranger's program with no network, no files of the user's, and a quota.
//!
//! Only Linux can do that, with bubblewrap. Elsewhere [`Confinement::new`] says so.

#[cfg(target_os = "linux")]
mod linux;
mod quota;

pub use quota::Quota;

use super::launch::{Launch, Launcher, Watch};
use crate::{Error, Result};
#[cfg(target_os = "linux")]
use linux::Sandbox;
use std::path::PathBuf;
use std::process::Command;

/// A [`Launcher`] for programs that nobody has read.
///
/// A program sees its own folder, the system's programs and libraries, and the Python and .NET that
/// are on the user's `PATH`. It can write only to a small `/tmp` of its own. All that is in its
/// folder is shown to it, so give it a copy that holds nothing else.
pub struct Confinement(Sandbox);

impl Confinement {
    /// Proves that this system can confine a program, or says why it cannot. No program sees the
    /// files and folders in `private`, even if they lie among the system's.
    pub fn new(quota: Quota, private: &[PathBuf]) -> Result<Self> {
        Sandbox::new(quota, private).map(Self).map_err(Error::new)
    }
}

impl Launcher for Confinement {
    fn command(&self, launch: &Launch) -> Result<Command, String> {
        self.0.command(launch)
    }

    fn started(&self, pid: u32) -> Option<Box<dyn Watch>> {
        Some(self.0.watch(pid))
    }
}

#[cfg(not(target_os = "linux"))]
enum Sandbox {}

#[cfg(not(target_os = "linux"))]
impl Sandbox {
    fn new(_: Quota, _: &[PathBuf]) -> Result<Self, String> {
        Err("only Linux can confine a program".to_owned())
    }

    fn command(&self, _: &Launch) -> Result<Command, String> {
        match *self {}
    }

    fn watch(&self, _: u32) -> Box<dyn Watch> {
        match *self {}
    }
}
