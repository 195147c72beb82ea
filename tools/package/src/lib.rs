//! Makes the archives that people unpack and play. `cargo xtask package` and the editor both use it.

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
}

/// A file's name in the archive, and where it is.
type Item = (String, PathBuf);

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
    let is_program =
        ["/ringer", "/ringer-editor", ".bin", ".exe"].iter().any(|end| name.ends_with(end));
    if is_program && name.matches('/').count() == 1 { 0o755 } else { 0o644 }
}

impl Package<'_> {
    fn items(&self) -> io::Result<Vec<Item>> {
        let wanted = GAME_FILES.iter().chain(EDITOR_FILES.iter().filter(|_| self.with_editor));
        let items = wanted.map(|file| (format!("{}/{file}", self.name), self.programs.join(file)));
        let mut items: Vec<_> = items.filter(|(_, path)| path.is_file()).collect();
        if !items.iter().any(|(name, _)| name.ends_with("/ringer") || name.ends_with("/ringer.exe"))
        {
            return Err(io::Error::other(format!(
                "the game is not in {}",
                self.programs.display()
            )));
        }
        let docs = self.programs.join("docs");
        if docs.is_dir() {
            items.extend(files_below(&docs, &format!("{}/docs", self.name))?);
        }
        items.extend(files_below(self.data, &format!("{}/data", self.name))?);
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
                write_zip(&items, &mut file)?
            } else {
                write_tarball(&items, &mut file)?
            }
            file.flush()?;
            drop(file);
            std::fs::rename(&partial, &archive)
        };
        write().inspect_err(|_| drop(std::fs::remove_file(&partial))).map_err(about(&archive))?;
        Ok(archive)
    }
}

fn write_zip(items: &[Item], file: &mut BufWriter<File>) -> io::Result<()> {
    let mut zip = zip::ZipWriter::new(file);
    for (name, path) in items {
        zip.start_file(
            name,
            zip::write::SimpleFileOptions::default().unix_permissions(mode_of(name)),
        )?;
        io::copy(&mut File::open(path).map_err(about(path))?, &mut zip)?;
    }
    Ok(zip.finish().map(drop)?)
}

fn write_tarball(items: &[Item], file: &mut BufWriter<File>) -> io::Result<()> {
    let mut tar = tar::Builder::new(GzEncoder::new(file, Compression::default()));
    for (name, path) in items {
        let (source, mut header) = (File::open(path).map_err(about(path))?, tar::Header::new_gnu());
        // No owner, and the same date for all.
        header.set_metadata_in_mode(&source.metadata()?, tar::HeaderMode::Deterministic);
        header.set_mode(mode_of(name));
        tar.append_data(&mut header, name, source)?;
    }
    tar.into_inner()?.finish().map(drop)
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

    fn pack(folder: &Path, with_editor: bool) -> io::Result<File> {
        let package =
            Package { name: "kit-1.0", programs: folder, data: &folder.join("data"), with_editor };
        File::open(package.write_to(&folder.join("packages"))?)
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
        let mut tar =
            tar::Archive::new(flate2::read::GzDecoder::new(pack(folder.path(), false).unwrap()));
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
        let zip = zip::ZipArchive::new(pack(folder.path(), true).unwrap()).unwrap();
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
            pack(project(&["data/b"]).path(), false)
                .unwrap_err()
                .to_string()
                .starts_with("the game is not in ")
        );
    }
}
