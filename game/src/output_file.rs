//! The one way to write a file that a user asked for. It never destroys anything else.

use crate::{Context, Result};
use atomic_write_file::AtomicWriteFile;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// How much of an existing file is read to tell its kind.
const BEGINNING_BYTES: u64 = 4096;

/// A kind of output. Only a file of the same kind may be replaced by it.
#[derive(Clone, Copy, Debug)]
pub struct FileKind {
    noun: &'static str,
    begins: fn(&str) -> bool,
}

/// A place that has been found fit for an output.
#[derive(Clone, Debug)]
pub struct OutputFile {
    path: PathBuf,
    kind: FileKind,
}

/// What is at the place now.
#[derive(PartialEq)]
enum Occupant {
    Nothing,
    /// Such as a pipe or `/dev/null`.
    Device,
    SameKind,
}

/// An output that is being written. If it is to replace a file, dropping it leaves that as it was.
pub enum Draft {
    /// A temporary file that takes the output's place when it is committed.
    Aside(AtomicWriteFile),
    /// The output itself.
    InPlace(File),
}

impl FileKind {
    /// `noun` is such as `replay`. `begins` tells whether a file that begins with a text is one.
    pub const fn new(noun: &'static str, begins: fn(&str) -> bool) -> Self {
        Self { noun, begins }
    }
}

impl OutputFile {
    /// Refuses one of the command's `inputs`, a file of another kind, and a place that cannot be
    /// written. Call it before the work, so that none is wasted. It leaves nothing behind.
    pub fn claim(path: &Path, kind: FileKind, inputs: &[PathBuf]) -> Result<Self> {
        let output = Self { path: path.to_owned(), kind };
        let check = || {
            let is_input = |input| same_file::is_same_file(input, path).unwrap_or(false);
            // Comparing opens both, which would wait for ever on a pipe.
            if path.is_file() && inputs.iter().filter(|input| input.is_file()).any(is_input) {
                return Err(io::Error::other("it is one of this command's inputs"));
            }
            if output.occupant()? != Occupant::Device {
                output.open_aside()?;
            }
            Ok(())
        };
        output.explained(check())?;
        Ok(output)
    }

    /// [`OutputFile::claim`] for each of these names in a folder, which is made if it is missing.
    pub fn claim_in(
        folder: &Path,
        files: &[(&str, FileKind)],
        inputs: &[PathBuf],
    ) -> Result<Vec<Self>> {
        if folder.is_file() {
            return Err("it is a file, and the results need a folder")
                .context(|| format!("cannot write {}", folder.display()));
        }
        std::fs::create_dir_all(folder).context(|| format!("cannot write {}", folder.display()))?;
        files.iter().map(|&(name, kind)| Self::claim(&folder.join(name), kind, inputs)).collect()
    }

    /// Writes each of `contents` to its file, and none of them if a column would be lost.
    pub fn write_all(files: &[Self], contents: &[Vec<u8>]) -> Result<()> {
        Self::write_all_dropping(files, contents, &[])
    }

    /// Like [`OutputFile::write_all`], where the columns `own` may go, since the command wrote them.
    pub fn write_all_dropping(files: &[Self], contents: &[Vec<u8>], own: &[&str]) -> Result<()> {
        let pairs = || files.iter().zip(contents);
        for (file, table) in
            pairs().filter(|(file, _)| file.path.extension() == Some("csv".as_ref()))
        {
            file.check_columns_but(table, own)?;
        }
        pairs().try_for_each(|(file, bytes)| file.write(bytes))
    }

    /// Where the output goes.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file appears, or replaces the old one, only once it is whole.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.write_with(|file| self.explained(file.write_all(bytes)))
    }

    /// Refuses to replace a CSV file to which someone has added a column, such as a teacher's grades.
    pub fn check_columns(&self, table: &[u8]) -> Result<()> {
        self.check_columns_but(table, &[])
    }

    fn check_columns_but(&self, table: &[u8], own: &[&str]) -> Result<()> {
        let titles =
            |mut reader: csv::Reader<&[u8]>| reader.byte_headers().cloned().unwrap_or_default();
        let present =
            if self.path.is_file() { self.explained(self.beginning())? } else { Vec::new() };
        let [old, new] = [&present[..], table].map(csv::Reader::from_reader).map(titles);
        let mut added = old.iter().filter(|title| own.iter().all(|it| it.as_bytes() != *title));
        match added.find(|title| !new.is_empty() && new.iter().all(|kept| kept != *title)) {
            None => Ok(()),
            Some(title) => self.explained(Err(io::Error::other(format!(
                "its column {:?} would be lost; move the file, and run this again",
                String::from_utf8_lossy(title)
            )))),
        }
    }

    /// [`OutputFile::write`] for what is too large to hold.
    pub fn write_with(&self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let mut draft = self.explained(self.occupant().and_then(|found| self.open(&found)))?;
        fill(draft.file())?;
        self.explained(draft.commit())
    }

    /// Starts a file of which any beginning is of use, once it has `opening`. Unless it replaces
    /// another, it grows in place, and so survives a crash.
    pub fn begin(&self, opening: &[u8]) -> io::Result<Draft> {
        let found = self.occupant()?;
        let mut draft = match found {
            Occupant::Nothing => Draft::InPlace(File::create(&self.path)?),
            _ => self.open(&found)?,
        };
        let begun = draft.file().write_all(opening).map(|()| draft);
        if begun.is_err() && found == Occupant::Nothing {
            let _ = std::fs::remove_file(&self.path);
        }
        begun
    }

    /// Names the file in an error.
    pub fn explained<T>(&self, outcome: io::Result<T>) -> Result<T> {
        outcome.context(|| format!("cannot write the {} {}", self.kind.noun, self.path.display()))
    }

    fn beginning(&self) -> io::Result<Vec<u8>> {
        let mut beginning = Vec::new();
        File::open(&self.path)?.take(BEGINNING_BYTES).read_to_end(&mut beginning)?;
        Ok(beginning)
    }

    fn occupant(&self) -> io::Result<Occupant> {
        let found = match self.path.metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Occupant::Nothing),
            other => other?,
        };
        if found.is_dir() {
            return Err(io::Error::other("it is a folder"));
        } else if !found.is_file() {
            return Ok(Occupant::Device);
        } else if found.permissions().readonly() {
            return Err(io::Error::other("it is read-only"));
        }
        let beginning = self.beginning()?;
        let text = String::from_utf8_lossy(&beginning);
        let text = text.trim_start_matches('\u{feff}');
        if text.is_empty() {
            Ok(Occupant::Nothing)
        } else if (self.kind.begins)(text) {
            Ok(Occupant::SameKind)
        } else {
            Err(io::Error::other(
                "a file of another kind is there; move it, or choose another name",
            ))
        }
    }

    fn open(&self, found: &Occupant) -> io::Result<Draft> {
        match found {
            Occupant::Device => File::options().write(true).open(&self.path).map(Draft::InPlace),
            _ => self.open_aside().map(Draft::Aside),
        }
    }

    /// A link is followed, so that it stays a link.
    fn open_aside(&self) -> io::Result<AtomicWriteFile> {
        AtomicWriteFile::open(self.path.canonicalize().unwrap_or(self.path.clone()))
    }
}

impl Draft {
    /// The file to write to.
    pub fn file(&mut self) -> &mut File {
        match self {
            Self::Aside(file) => file,
            Self::InPlace(file) => file,
        }
    }

    /// Flushes the file to disk and puts it in place.
    pub fn commit(self) -> io::Result<()> {
        match self {
            // A full disk may show only here, and a commit that fails leaves its temporary file.
            Self::Aside(file) => file.sync_all().and_then(|()| file.commit()),
            Self::InPlace(file) if file.metadata()?.is_file() => file.sync_all(),
            Self::InPlace(_) => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Error;
    use std::fs;

    const NOTE: FileKind = FileKind::new("note", |text| text.starts_with("Note"));

    fn names_in(folder: &Path) -> Vec<String> {
        let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name());
        entries.map(|name| name.into_string().unwrap()).collect()
    }

    #[test]
    fn an_input_under_any_name_another_kind_and_a_folder_are_refused() {
        let folder = tempfile::tempdir().unwrap();
        let [note, alias, other] = ["note", "alias", "other"].map(|name| folder.path().join(name));
        fs::write(&note, "Note").and_then(|()| fs::hard_link(&note, &alias)).unwrap();
        fs::write(&other, "Behaviour()").unwrap();
        let inputs = [note];
        let refusal = |path| OutputFile::claim(path, NOTE, &inputs).unwrap_err().to_string();
        assert!(refusal(&alias).ends_with("alias: it is one of this command's inputs"));
        assert!(refusal(&other).contains("other: a file of another kind is there"));
        assert!(refusal(folder.path()).ends_with("it is a folder"));
    }

    #[test]
    fn another_kind_that_appears_during_the_work_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("note");
        let output = OutputFile::claim(&path, NOTE, &[]).unwrap();
        assert!(names_in(folder.path()).is_empty());
        fs::write(&path, "Behaviour()").unwrap();
        assert!(output.write(b"Note").is_err() && output.begin(b"Note").is_err());
        assert_eq!(fs::read(&path).unwrap(), b"Behaviour()");
    }

    #[test]
    fn the_old_file_stays_until_the_new_one_is_whole() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("note");
        fs::write(&path, "\u{feff}Note, old").unwrap();
        let output = OutputFile::claim(&path, NOTE, &[]).unwrap();
        let half = |file: &mut dyn Write| file.write_all(b"No").map_err(Error::new);
        assert!(output.write_with(|file| half(file).and(Err(Error::new("full")))).is_err());
        drop(output.begin(b"Note, abandoned").unwrap());
        assert_eq!(fs::read_to_string(&path).unwrap(), "\u{feff}Note, old");
        assert_eq!(names_in(folder.path()), ["note"]);
        output.begin(b"Note, new").unwrap().commit().unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"Note, new");
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let [note, link] = ["note", "link"].map(|name| folder.path().join(name));
        fs::write(&note, "Note").and_then(|()| std::os::unix::fs::symlink(&note, &link)).unwrap();
        OutputFile::claim(&link, NOTE, &[]).unwrap().write(b"Note 2").unwrap();
        assert!(link.is_symlink() && fs::read(&note).unwrap() == b"Note 2");
    }
}
