//! Every fuzz target is built, and survives the samples of the stored formats.

use std::path::Path;
use std::process::Command;

#[test]
fn every_target_takes_every_sample() {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let modes = checkout.join("modes").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let folders = modes.chain([checkout]).map(|folder| folder.join("tests/formats"));
    let samples: Vec<_> = folders
        .filter(|folder| folder.is_dir())
        .flat_map(|folder| ringer_package::files_below(&folder, "").unwrap())
        .collect();
    assert!(samples.len() > 10);
    for target in [
        env!("CARGO_BIN_EXE_transport"),
        env!("CARGO_BIN_EXE_snapshots"),
        env!("CARGO_BIN_EXE_commands"),
        env!("CARGO_BIN_EXE_messages"),
        env!("CARGO_BIN_EXE_files"),
        env!("CARGO_BIN_EXE_maps"),
        env!("CARGO_BIN_EXE_invitations"),
    ] {
        let output =
            Command::new(target).args(samples.iter().map(|(_, file)| file)).output().unwrap();
        assert!(output.status.success(), "{target}: {}", String::from_utf8_lossy(&output.stderr));
        assert_eq!(String::from_utf8_lossy(&output.stdout).lines().count(), samples.len());
    }
}
