//! Makes the archives that people unpack and play. `cargo xtask package` and the editor both use it.

mod bundle;

use flate2::Compression;
use flate2::write::GzEncoder;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// Lies beside the programs in every archive, and so tells an unpacked one from a build folder.
pub const LICENCES: &str = "LICENCES.txt";
/// What an archive takes from the programs' folder, where there is such a file.
const GAME_FILES: [&str; 6] =
    ["ringer", "ringer.bin", "ringer.exe", "ringer.service", "README.txt", LICENCES];
const EDITOR_FILES: [&str; 3] = ["ringer-editor", "ringer-editor.bin", "ringer-editor.exe"];

/// What goes into one archive.
pub struct Package<'a> {
    /// The folder that it unpacks to.
    pub name: &'a str,
    /// The programs, the read-me and the licences, and the manual in `docs`.
    pub programs: &'a Path,
    pub data: &'a Path,
    pub with_editor: bool,
    /// Puts the game and the data into `Ringer.app`, for macOS.
    pub as_application: bool,
}

/// A file's name in the archive, and where it is.
type Item = (String, PathBuf);

/// What stands under one name in a tarball.
enum Entry {
    File(PathBuf),
    Text(String),
    Link(&'static str),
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

fn mode_of(name: &str) -> u32 {
    let name = name.strip_prefix("Ringer.app/Contents/MacOS/").unwrap_or(name);
    let is_program = ["ringer", "ringer-editor"].contains(&name)
        || [".bin", ".exe"].iter().any(|end| name.ends_with(end));
    if is_program && !name.contains('/') { 0o755 } else { 0o644 }
}

impl Package<'_> {
    /// Named from inside the folder that the archive unpacks to.
    fn items(&self) -> io::Result<Vec<Item>> {
        let wanted = GAME_FILES.iter().chain(EDITOR_FILES.iter().filter(|_| self.with_editor));
        let items = wanted.map(|&file| (file.to_owned(), self.programs.join(file)));
        let mut items: Vec<_> = items.filter(|(_, path)| path.is_file()).collect();
        if !items.iter().any(|(name, _)| name == "ringer" || name == "ringer.exe") {
            return Err(io::Error::other(format!(
                "the game is not in {}",
                self.programs.display()
            )));
        }
        let docs = self.programs.join("docs");
        if docs.is_dir() {
            items.extend(files_below(&docs, "docs")?);
        }
        items.extend(files_below(self.data, "data")?);
        Ok(items)
    }

    /// Writes a zip for Windows and otherwise a tarball, whole or not at all. Gives its path.
    pub fn write_to(&self, folder: &Path) -> io::Result<PathBuf> {
        let (items, is_for_windows) = (self.items()?, self.programs.join("ringer.exe").is_file());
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
            let options = zip::write::SimpleFileOptions::default().unix_permissions(mode_of(&name));
            zip.start_file(format!("{}/{name}", self.name), options)?;
            io::copy(&mut File::open(&path).map_err(about(&path))?, &mut zip)?;
        }
        Ok(zip.finish().map(drop)?)
    }

    fn write_tarball(&self, items: Vec<Item>, file: &mut BufWriter<File>) -> io::Result<()> {
        let mut entries = items.into_iter().map(|(name, path)| (name, Entry::File(path))).collect();
        if self.as_application {
            entries = bundle::as_application(entries);
        }
        let mut tar = tar::Builder::new(GzEncoder::new(file, Compression::default()));
        for (name, entry) in entries {
            // No owner, and the same date for all.
            let mut header = tar::Header::new_gnu();
            header.set_uid(0);
            header.set_gid(0);
            header.set_mtime(tar::DETERMINISTIC_TIMESTAMP);
            header.set_mode(mode_of(&name));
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
        let data = &folder.join("data");
        let package =
            Package { name: "kit-1.0", programs: folder, data, with_editor, as_application };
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
