//! Where the bytes of a listed file are, so that only the files of programs need be read.

use ringer_game::content::read_at_most;
use ringer_game::{Error, Result};
use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::PathBuf;
use std::sync::Arc;
use zip::ZipArchive;

/// A zip that has been listed.
#[derive(Debug)]
pub(super) enum Archive {
    OnDisk(PathBuf),
    /// It lay inside another.
    InMemory(Arc<[u8]>),
}

/// A plain file, and never a link.
#[derive(Clone, Debug)]
pub(super) struct Stored {
    pub place: Place,
    pub size: u64,
    pub is_executable: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Place {
    OnDisk(PathBuf),
    /// The zip, and the file's index in it.
    Zipped(Arc<Archive>, usize),
}

trait Seekable: Read + Seek {}
impl<T: Read + Seek> Seekable for T {}
type OpenZip = ZipArchive<Box<dyn Seekable>>;

/// Reads stored files. It keeps the last zip open, since the next file is usually in it too.
#[derive(Default)]
pub(super) struct Reader(Option<(Arc<Archive>, OpenZip)>);

impl Stored {
    /// None unless `file` is a plain file.
    pub fn on_disk(file: PathBuf) -> Option<Self> {
        let about = file.symlink_metadata().ok().filter(|about| about.is_file())?;
        #[cfg(unix)]
        let is_executable = std::os::unix::fs::MetadataExt::mode(&about) & 0o111 != 0;
        #[cfg(not(unix))]
        let is_executable = false;
        Some(Self { place: Place::OnDisk(file), size: about.len(), is_executable })
    }
}

impl Reader {
    pub fn read(&mut self, stored: &Stored) -> Result<Vec<u8>> {
        let (archive, index) = match &stored.place {
            Place::OnDisk(file) => return read_at_most(file, stored.size),
            Place::Zipped(archive, index) => (archive, *index),
        };
        let opened = match self.0.take().filter(|(last, _)| Arc::ptr_eq(last, archive)) {
            Some(opened) => opened,
            None => (archive.clone(), open(archive)?),
        };
        inflate(&mut self.0.insert(opened).1, index, stored.size)
    }
}

fn open(archive: &Archive) -> Result<OpenZip> {
    let bytes: Box<dyn Seekable> = match archive {
        Archive::OnDisk(file) => Box::new(BufReader::new(File::open(file).map_err(Error::new)?)),
        Archive::InMemory(bytes) => Box::new(Cursor::new(bytes.clone())),
    };
    ZipArchive::new(bytes).map_err(Error::new)
}

/// Reads a file of which the zip says that it has `size` bytes.
pub(super) fn inflate(
    archive: &mut ZipArchive<impl Read + Seek>,
    index: usize,
    size: u64,
) -> Result<Vec<u8>> {
    let (file, mut bytes) = (archive.by_index(index).map_err(Error::new)?, Vec::new());
    // Reading past the stated size makes the zip library test the checksum, and exposes a size
    // that was false.
    let read = file.take(size + 1).read_to_end(&mut bytes);
    read.map_err(|cause| Error::new(format!("it is damaged: {cause}")))?;
    if bytes.len() as u64 != size {
        return Err(Error::new("it is damaged: its size is not what the zip says"));
    }
    Ok(bytes)
}
