//! Lets the editor's engine read the built-in files as if they were in the project's `data`.

use fyrox::asset::io::{FsResourceIo, PathIter, ResourceIo, ResourceIoFuture};
use fyrox::core::io::FileError;
use ringer_game::content::Content;
use std::ffi::OsStr;
use std::future::ready;
use std::path::{Path, PathBuf};

type Outcome<'a, T = ()> = ResourceIoFuture<'a, Result<T, FileError>>;

/// Reads through every data folder, and writes only to the project's own.
pub struct LayeredIo(pub Content);

impl LayeredIo {
    fn content_path(path: &Path) -> Option<String> {
        let path = FsResourceIo.canonicalize_path(path).ok()?;
        Some(path.to_str()?.to_owned()).filter(|_| path.starts_with("data"))
    }

    fn real(&self, path: &Path) -> PathBuf {
        Self::content_path(path).and_then(|path| self.0.file(&path)).unwrap_or(path.to_owned())
    }
}

impl ResourceIo for LayeredIo {
    fn load_file<'a>(&'a self, path: &'a Path) -> Outcome<'a, Vec<u8>> {
        Box::pin(async move { Ok(std::fs::read(self.real(path))?) })
    }

    fn read_directory<'a>(&'a self, path: &'a Path) -> Outcome<'a, PathIter> {
        let Some(folder) = Self::content_path(path) else {
            return FsResourceIo.read_directory(path);
        };
        let paths: PathIter = Box::new(self.0.files_in(&folder).into_iter().map(PathBuf::from));
        Box::pin(ready(Ok(paths)))
    }

    fn exists_sync(&self, path: &Path) -> bool {
        self.real(path).exists()
    }

    fn exists<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.exists_sync(path)))
    }

    fn is_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.real(path).is_file()))
    }

    fn is_dir<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.real(path).is_dir()))
    }

    fn can_write(&self) -> bool {
        true
    }

    fn can_read_directories(&self) -> bool {
        true
    }

    fn canonicalize_path<'a>(&'a self, path: &'a Path) -> Result<PathBuf, FileError> {
        FsResourceIo.canonicalize_path(path)
    }

    fn is_valid_file_name(&self, name: &OsStr) -> bool {
        FsResourceIo.is_valid_file_name(name)
    }

    /// The engine walks a folder in order to move it, and only the project's files can be moved.
    fn walk_directory<'a>(&'a self, path: &'a Path, depth: usize) -> Outcome<'a, PathIter> {
        FsResourceIo.walk_directory(path, depth)
    }

    fn write_file<'a>(&'a self, path: &'a Path, data: Vec<u8>) -> Outcome<'a> {
        FsResourceIo.write_file(path, data)
    }

    fn write_file_sync(&self, path: &Path, data: &[u8]) -> Result<(), FileError> {
        FsResourceIo.write_file_sync(path, data)
    }

    fn create_dir_all_sync(&self, path: &Path) -> Result<(), FileError> {
        FsResourceIo.create_dir_all_sync(path)
    }

    fn move_file<'a>(&'a self, from: &'a Path, to: &'a Path) -> Outcome<'a> {
        FsResourceIo.move_file(from, to)
    }

    fn copy_file<'a>(&'a self, from: &'a Path, to: &'a Path) -> Outcome<'a> {
        FsResourceIo.copy_file(from, to)
    }

    fn delete_file<'a>(&'a self, path: &'a Path) -> Outcome<'a> {
        FsResourceIo.delete_file(path)
    }

    fn delete_file_sync(&self, path: &Path) -> Result<(), FileError> {
        FsResourceIo.delete_file_sync(path)
    }
}
