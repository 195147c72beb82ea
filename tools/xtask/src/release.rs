//! `cargo xtask package`: builds the programs for release, and makes the two archives.

use crate::commands::{cargo, checkout, finish, output_of};
use crate::game::Game;
use crate::licences;
use ringer_package::{LICENCES, Package, files_below};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

const LAUNCHER: &str = include_str!("../../package/files/launcher.sh");
const UNIT: &str = include_str!("../../package/files/ringer.service");
const READ_ME: &str = include_str!("../../package/files/README.txt");

/// The target, the folder for the archives, and the rest, which goes to `cargo build`.
fn options(arguments: Vec<OsString>) -> Result<(Option<String>, PathBuf, Vec<OsString>), String> {
    let (mut target, mut out, mut rest) = (None, checkout().join("packages"), Vec::new());
    let mut arguments = arguments.into_iter();
    while let Some(argument) = arguments.next() {
        let text = argument.to_str().unwrap_or_default();
        let (name, joined) =
            text.split_once('=').map_or((text, None), |(a, b)| (a, Some(b.into())));
        let value = || joined.or_else(|| arguments.next()).ok_or(format!("{name} needs a value"));
        match name {
            "--target" => target = Some(value()?.to_string_lossy().into_owned()),
            "--out" => out = value()?.into(),
            "--help" | "-h" => {
                return Err("usage: cargo xtask package [--target TRIPLE] [--out DIR]".to_owned());
            }
            "--target-dir" | "--profile" => {
                return Err(format!("{name} would hide the build; CARGO_TARGET_DIR moves it"));
            }
            _ => rest.push(argument),
        }
    }
    Ok((target, out, rest))
}

pub fn package(game: Game, arguments: Vec<OsString>) -> Result<(), String> {
    let (target, out, rest) = options(arguments)?;
    let mut build = game.release_build();
    finish(build.args(target.iter().flat_map(|target| ["--target", target])).args(rest))?;

    let version = output_of(&mut cargo(&["-vV"]))?;
    let host = version.lines().find_map(|line| line.strip_prefix("host: "));
    let triple = target.as_deref().or(host).ok_or("cargo does not name this platform")?;
    let metadata = output_of(&mut cargo(&[
        "metadata",
        "--format-version",
        "1",
        "--locked",
        "--filter-platform",
        triple,
    ]))?;
    let metadata: serde_json::Value =
        serde_json::from_str(&metadata).map_err(|error| error.to_string())?;
    let built = PathBuf::from(metadata["target_directory"].as_str().unwrap_or("target"));
    let built = built.join(target.as_deref().unwrap_or_default()).join("release");

    let system =
        ["windows", "linux"].into_iter().find(|system| triple.contains(system)).unwrap_or("macos");
    let processor = triple.split('-').next().unwrap_or_default();
    let packages = metadata["packages"].as_array().into_iter().flatten();
    let own = packages.clone().find(|package| package["name"] == game.packages()[0]);
    let version = own.and_then(|package| package["version"].as_str()).unwrap_or_default();
    let mut data = vec![checkout().join("data")];
    if !game.is_ringer() {
        // A project may build on others, whose data lies between its own and Ringer's.
        let manifests = packages.filter_map(|package| package["manifest_path"].as_str());
        let folders = manifests.map(|manifest| Path::new(manifest).with_file_name("data"));
        data.extend(folders.filter(|folder| folder.join("overlay.txt").is_file()));
        data.push(game.ringer_sources().join("data"));
    }
    let write = || {
        let programs = stage(game, &built, system, &licences::text(game, &metadata)?)?;
        for (ending, with_editor) in [("", false), ("-editor", true)] {
            let name = format!("{}{ending}-{version}-{system}-{processor}", game.name);
            let package = Package {
                name: &name,
                game: game.name,
                programs: &programs,
                data: &data,
                with_editor,
                // The editor needs `data` to be a real folder beside it.
                as_application: system == "macos" && !with_editor,
            };
            let archive = package.write_to(&out)?;
            println!("{} ({:.1} MB)", archive.display(), archive.metadata()?.len() as f64 / 1e6);
        }
        std::io::Result::Ok(())
    };
    write().map_err(|error| error.to_string())
}

/// Lays out all but the data as it will be unpacked, and gives that folder.
fn stage(game: Game, built: &Path, system: &str, licences: &str) -> std::io::Result<PathBuf> {
    let folder = built.join("package");
    let _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder)?;
    for ending in ["", "-server", "-editor"] {
        let program = format!("{}{ending}", game.name);
        let file = if system == "windows" { format!("{program}.exe") } else { program.clone() };
        // The launcher names missing libraries, and the server needs none.
        if system == "linux" && ending != "-server" {
            std::fs::write(folder.join(&program), LAUNCHER)?;
            std::fs::copy(built.join(file), folder.join(format!("{program}.bin")))?;
        } else {
            std::fs::copy(built.join(&file), folder.join(file))?;
        }
    }
    if system == "linux" {
        std::fs::write(folder.join(format!("{}.service", game.name)), game.rename_in(UNIT))?;
    }
    std::fs::write(folder.join("README.txt"), game.rename_in(READ_ME))?;
    std::fs::write(folder.join(LICENCES), licences)?;
    for (name, page) in files_below(&game.ringer_sources().join("docs"), "docs")? {
        std::fs::create_dir_all(folder.join(&name).with_file_name(""))?;
        std::fs::copy(page, folder.join(name))?;
    }
    Ok(folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_follows_a_space_or_an_equals_sign() {
        let read = |line: &str| options(line.split(' ').map(Into::into).collect());
        let expected = Ok((Some("a-b".to_owned()), "c".into(), vec!["-Zd=e".into()]));
        assert_eq!(read("--target a-b --out c -Zd=e"), expected);
        assert_eq!(read("--target=a-b -Zd=e --out=c"), expected);
        assert!(read("--target-dir=x").is_err() && read("--out").is_err() && read("-h").is_err());
    }
}
