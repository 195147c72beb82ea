//! What the tests of sound, networks and confinement need, which some Linux desktops cannot give them.

use crate::commands::output_of;
use crate::packages::{self, Need};
use std::process::Command;

/// Installs what it can, and gives the arguments that skip the tests which cannot run here. Where
/// `CI` is set, nothing is skipped.
pub fn prepare() -> Result<Vec<&'static str>, String> {
    if !cfg!(target_os = "linux") {
        return Ok(Vec::new());
    }
    packages::ensure(&[Need::Namespaces])?;
    let namespace = output_of(Command::new("unshare").args(["--map-root-user", "--net", "true"]));
    let sandbox = packages::ensure(&[Need::Confinement]).and_then(|()| {
        let options = "--unshare-all --ro-bind / / --proc /proc --size 4096 --tmpfs /tmp true";
        output_of(Command::new("bwrap").args(options.split(' '))).map(drop)
    });
    let outcomes = [
        ("null_sink::", "a PulseAudio server", packages::ensure(&[Need::SoundServer])),
        ("namespaces::", "network namespaces", namespace.clone().map(drop)),
        ("invitations::", "network namespaces", namespace.map(drop)),
        ("confinement::", "a sandbox", sandbox),
    ];
    let mut skips = Vec::new();
    for (tests, need, outcome) in outcomes {
        let Err(cause) = outcome else { continue };
        if std::env::var_os("CI").is_some() {
            return Err(format!("the tests need {need}: {cause}"));
        }
        eprintln!("warning: skipping the tests that need {need}: {cause}");
        skips.extend(["--skip", tests]);
    }
    Ok(skips)
}
