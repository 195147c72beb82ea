//! Makes the archives that people unpack and play. `cargo xtask package` and the editor both use it.

#![warn(missing_docs)]

mod bundle;
mod packing;

pub use packing::pack_for_build;

use flate2::Compression;
use flate2::write::GzEncoder;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// Lies beside the programs in every archive, and so tells an unpacked one from a build folder.
pub const LICENCES: &str = "LICENCES.txt";
/// What goes into one archive.
pub struct Package<'a> {
    /// The folder that it unpacks to.
    pub name: &'a str,
    /// The name of the game's program. The server's and the editor's begin with it.
    pub game: &'a str,
    /// The programs, the read-me and the licences, and the manual in `docs`.
    pub programs: &'a Path,
    /// The data folders, the topmost first. The archive has them merged into one.
    pub data: &'a [PathBuf],
    /// Whether the editor goes in too.
    pub with_editor: bool,
    /// Puts the game and the data into an application, for macOS.
    pub as_application: bool,
}

/// A file's name in the archive, and where it is.
type Item = (String, PathBuf);

/// What stands under one name in a tarball.
enum Entry {
    File(PathBuf),
    Text(String),
    Link(String),
}

fn about(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::other(format!("{}: {error}", path.display()))
}

/// Every file below `folder` but hidden ones and the editor's index, in order, named from `name`.
pub fn files_below(folder: &Path, name: &str) -> io::Result<Vec<Item>> {
    let listing = folder.read_dir().and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut items = Vec::new();
    for entry in listing.map_err(about(folder))? {
        let (path, own) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        if own.starts_with('.') || own == "resources.registry" {
            continue;
        }
        let name = format!("{name}/{own}");
        items.extend(if path.is_dir() { files_below(&path, &name)? } else { vec![(name, path)] });
    }
    items.sort();
    Ok(items)
}

impl Package<'_> {
    /// The names of its programs, without an ending.
    fn program_names(&self) -> impl Iterator<Item = String> {
        let endings = ["", "-server"].into_iter().chain(self.with_editor.then_some("-editor"));
        endings.map(|ending| format!("{}{ending}", self.game))
    }

    fn mode_of(&self, name: &str) -> u32 {
        let name = name.split_once(".app/Contents/MacOS/").map_or(name, |(_, name)| name);
        let name = name.trim_end_matches(".bin").trim_end_matches(".exe");
        if self.program_names().any(|program| program == name) { 0o755 } else { 0o644 }
    }

    /// The files, each with its name inside the folder that the archive unpacks to.
    fn items(&self) -> io::Result<Vec<Item>> {
        let game = self.game;
        if !["", ".exe"].iter().any(|end| self.programs.join(format!("{game}{end}")).is_file()) {
            let folder = self.programs.display();
            return Err(io::Error::other(format!("the game is not in {folder}")));
        }
        let programs = self
            .program_names()
            .flat_map(|name| ["", ".bin", ".exe"].map(|ending| format!("{name}{ending}")));
        let texts = [format!("{game}.service"), "README.txt".to_owned(), LICENCES.to_owned()];
        let items = programs.chain(texts).map(|file| (file.clone(), self.programs.join(file)));
        let mut items: Vec<_> = items.filter(|(_, path)| path.is_file()).collect();
        let docs = self.programs.join("docs");
        if docs.is_dir() {
            items.extend(files_below(&docs, "docs")?);
        }
        let mut data = BTreeMap::new();
        for folder in self.data.iter().rev() {
            data.extend(files_below(folder, "data")?);
        }
        // The merged folder is whole, and this file would say that it is not.
        data.remove("data/overlay.txt");
        items.extend(data);
        Ok(items)
    }

    /// Writes a zip for Windows and otherwise a tarball, whole or not at all. Gives its path.
    pub fn write_to(&self, folder: &Path) -> io::Result<PathBuf> {
        let items = self.items()?;
        let is_for_windows = self.programs.join(format!("{}.exe", self.game)).is_file();
        let archive =
            folder.join(format!("{}.{}", self.name, if is_for_windows { "zip" } else { "tar.gz" }));
        let partial = archive.with_extension("partial");
        let write = || {
            std::fs::create_dir_all(folder)?;
            let mut file = BufWriter::new(File::create(&partial)?);
            if is_for_windows {
                self.write_zip(items, &mut file)?
            } else {
                self.write_tarball(items, &mut file)?
            }
            file.flush()?;
            drop(file);
            std::fs::rename(&partial, &archive)
        };
        write().inspect_err(|_| drop(std::fs::remove_file(&partial))).map_err(about(&archive))?;
        Ok(archive)
    }

    fn write_zip(&self, items: Vec<Item>, file: &mut BufWriter<File>) -> io::Result<()> {
        let mut zip = zip::ZipWriter::new(file);
        for (name, path) in items {
            let options =
                zip::write::SimpleFileOptions::default().unix_permissions(self.mode_of(&name));
            zip.start_file(format!("{}/{name}", self.name), options)?;
            io::copy(&mut File::open(&path).map_err(about(&path))?, &mut zip)?;
        }
        Ok(zip.finish().map(drop)?)
    }

    fn write_tarball(&self, items: Vec<Item>, file: &mut BufWriter<File>) -> io::Result<()> {
        let mut entries = items.into_iter().map(|(name, path)| (name, Entry::File(path))).collect();
        if self.as_application {
            entries = bundle::as_application(self.game, entries);
        }
        let mut tar = tar::Builder::new(GzEncoder::new(file, Compression::default()));
        for (name, entry) in entries {
            // No owner, and the same date for all.
            let mut header = tar::Header::new_gnu();
            header.set_uid(0);
            header.set_gid(0);
            header.set_mtime(tar::DETERMINISTIC_TIMESTAMP);
            header.set_mode(self.mode_of(&name));
            let name = format!("{}/{name}", self.name);
            match entry {
                Entry::File(path) => {
                    let source = File::open(&path).map_err(about(&path))?;
                    header.set_size(source.metadata()?.len());
                    tar.append_data(&mut header, name, source)?;
                }
                Entry::Text(text) => {
                    header.set_size(text.len() as u64);
                    tar.append_data(&mut header, name, text.as_bytes())?;
                }
                Entry::Link(target) => {
                    header.set_entry_type(tar::EntryType::Symlink);
                    header.set_mode(0o755);
                    header.set_size(0);
                    tar.append_link(&mut header, name, target)?;
                }
            }
        }
        tar.into_inner()?.finish().map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn project(files: &[&str]) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        for file in files.iter().map(|file| folder.path().join(file)) {
            std::fs::create_dir_all(file.parent().unwrap())
                .and_then(|()| std::fs::write(file, "x"))
                .unwrap();
        }
        folder
    }

    fn pack(folder: &Path, with_editor: bool, as_application: bool) -> io::Result<File> {
        let data = &[folder.join("data")];
        let package = Package {
            name: "kit-1.0",
            game: "ringer",
            programs: folder,
            data,
            with_editor,
            as_application,
        };
        File::open(package.write_to(&folder.join("packages"))?)
    }

    #[cfg(unix)]
    #[test]
    fn an_application_holds_the_game_and_its_data_wherever_it_is_moved() {
        use std::os::unix::fs::PermissionsExt;
        let folder = project(&["ringer", "README.txt", "data/bots/a.ron"]);
        let archive = flate2::read::GzDecoder::new(pack(folder.path(), false, true).unwrap());
        tar::Archive::new(archive).unpack(folder.path()).unwrap();
        let (unpacked, moved) = (folder.path().join("kit-1.0"), folder.path().join("Moved.app"));
        let mode = |path: PathBuf| path.metadata().unwrap().permissions().mode() & 0o777;
        assert_eq!(["ringer", "README.txt"].map(|name| mode(unpacked.join(name))), [0o755, 0o644]);

        std::fs::write(unpacked.join("data/bots/a.ron"), "edited").unwrap();
        std::fs::rename(unpacked.join("Ringer.app"), &moved).unwrap();
        let read = |name| std::fs::read_to_string(moved.join("Contents").join(name)).unwrap();
        assert_eq!([read("MacOS/ringer"), read("MacOS/data/bots/a.ron")], ["x", "edited"]);
        let info = read("Info.plist");
        assert!(info.contains("<key>CFBundleExecutable</key><string>ringer</string>"));
        assert!(info.contains(concat!("<string>", env!("CARGO_PKG_VERSION"), "</string>")));
    }

    #[test]
    fn a_tarball_has_the_game_and_the_data_and_nothing_that_the_editor_left() {
        let folder = project(&[
            "ringer",
            "ringer-editor",
            LICENCES,
            "settings.ron",
            "data/resources.registry",
            "data/.hidden",
            "data/bots/é b.ron",
        ]);
        let mut tar = tar::Archive::new(flate2::read::GzDecoder::new(
            pack(folder.path(), false, false).unwrap(),
        ));
        let entries = tar.entries().unwrap().map(Result::unwrap);
        let listing: Vec<_> = entries
            .map(|entry| {
                format!("{:o} {}", entry.header().mode().unwrap(), entry.path().unwrap().display())
            })
            .collect();
        assert_eq!(
            listing,
            ["755 kit-1.0/ringer", "644 kit-1.0/LICENCES.txt", "644 kit-1.0/data/bots/é b.ron"]
        );
    }

    #[test]
    fn a_projects_archive_has_its_programs_and_its_data_over_the_built_in_data() {
        let own = project(&["ball", "ball-server", "ball-editor", "data/overlay.txt", "data/b"]);
        let built_in = project(&["data/a", "data/b"]);
        std::fs::write(own.path().join("data/b"), "mine").unwrap();
        let package = Package {
            name: "p",
            game: "ball",
            programs: own.path(),
            data: &[own.path().join("data"), built_in.path().join("data")],
            with_editor: false,
            as_application: false,
        };
        let archive = File::open(package.write_to(own.path()).unwrap()).unwrap();
        let mut tar = tar::Archive::new(flate2::read::GzDecoder::new(archive));
        let listing = tar.entries().unwrap().map(Result::unwrap).map(|entry| {
            let (mode, path) = (entry.header().mode().unwrap(), entry.path().unwrap().into_owned());
            format!("{mode:o} {} {}", path.display(), io::read_to_string(entry).unwrap())
        });
        let expected =
            ["755 p/ball x", "755 p/ball-server x", "644 p/data/a x", "644 p/data/b mine"];
        assert_eq!(listing.collect::<Vec<_>>(), expected);
    }

    #[test]
    fn windows_gets_a_zip_and_a_folder_without_the_game_gets_an_error() {
        let folder = project(&["ringer.exe", "ringer-editor.exe", "docs/a.md", "data/b"]);
        let zip = zip::ZipArchive::new(pack(folder.path(), true, false).unwrap()).unwrap();
        assert_eq!(
            zip.file_names().collect::<Vec<_>>(),
            [
                "kit-1.0/ringer.exe",
                "kit-1.0/ringer-editor.exe",
                "kit-1.0/docs/a.md",
                "kit-1.0/data/b"
            ]
        );
        assert!(
            pack(project(&["data/b"]).path(), false, false)
                .unwrap_err()
                .to_string()
                .starts_with("the game is not in ")
        );
    }
}
