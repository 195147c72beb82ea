//! Writing generated files without ever overwriting someone's work.

use blake2::{Blake2s256, Digest};
use ringer_game::content::{Content, Library};
use ringer_game::objects::Registry;
use ringer_game::stable_ids::id_for;
use ringer_game::{Context, Result};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// Folders whose files are written by hand and need only an id.
const HANDWRITTEN: [&str; 5] = ["actions", "bots", "fonts", "materials", "weapons"];
const HANDWRITTEN_KINDS: [&str; 5] = [".action", ".ron", ".otf", ".shader", ".weapon"];

pub struct Output {
    folder: PathBuf,
    ledger_file: PathBuf,
    /// The hash of each file as it was last generated.
    ledger: BTreeMap<String, String>,
    /// Gives the scripts that the files may use.
    registry: fn() -> Registry,
}

fn hash_of(bytes: &[u8]) -> String {
    Blake2s256::digest(bytes)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

fn save(file: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let written =
        file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(file, bytes));
    written.context(|| format!("cannot write {}", file.display()))
}

impl Output {
    pub fn open(folder: &Path, ledger_file: &Path) -> Result<Self> {
        fs::read_dir(folder).context(|| format!("cannot open {}", folder.display()))?;
        let text = fs::read_to_string(ledger_file).unwrap_or_default();
        let entries = text.lines().filter_map(|line| line.split_once(' '));
        let ledger = entries.map(|(hash, path)| (path.to_owned(), hash.to_owned())).collect();
        Ok(Self {
            folder: folder.to_owned(),
            ledger_file: ledger_file.to_owned(),
            ledger,
            registry: ringer_modes::registry,
        })
    }

    /// Writes into the data folder of the game in `examples/{name}`.
    pub fn for_example(name: &str, registry: fn() -> Registry) -> Result<Self> {
        let folder = format!("examples/{name}/data");
        let ledger_file = format!("tools/assets/generated-{name}.txt");
        Ok(Self { registry, ..Self::open(folder.as_ref(), ledger_file.as_ref())? })
    }

    /// A library that knows every file written so far.
    pub fn library(&self) -> Result<Library> {
        Library::new(&Content::open(Some(&self.folder), (self.registry)())?)
    }

    /// Writes the file at `path` below the data folder, unless it is there and has been edited.
    pub fn write(&mut self, path: &str, bytes: &[u8]) -> Result<()> {
        let file = self.folder.join(path);
        if fs::read(&file).is_ok_and(|present| Some(&hash_of(&present)) != self.ledger.get(path)) {
            println!(
                "kept {}, which has been edited; delete it to have it made again",
                file.display()
            );
            return Ok(());
        }
        save(&file, bytes)?;
        self.identify(path)?;
        self.ledger.insert(path.to_owned(), hash_of(bytes));
        save(
            &self.ledger_file,
            self.ledger.iter().map(|(path, hash)| format!("{hash} {path}\n")).collect::<String>(),
        )
    }

    pub fn write_image(&mut self, path: &str, image: &image::RgbImage) -> Result<()> {
        let mut png = std::io::Cursor::new(Vec::new());
        image
            .write_to(&mut png, image::ImageFormat::Png)
            .context(|| format!("cannot encode {path}"))?;
        self.write(path, png.get_ref())
    }

    pub fn identify_handwritten_files(&self) -> Result<()> {
        let mut pending: Vec<String> = HANDWRITTEN.map(str::to_owned).into();
        while let Some(path) = pending.pop() {
            if let Ok(entries) = fs::read_dir(self.folder.join(&path)) {
                let names = entries.flatten().filter_map(|e| e.file_name().into_string().ok());
                pending.extend(names.map(|name| format!("{path}/{name}")));
            } else if HANDWRITTEN_KINDS.iter().any(|extension| path.ends_with(extension)) {
                self.identify(&path)?;
            }
        }
        Ok(())
    }

    /// Gives a file the `.meta` by which scenes refer to it, if it has none.
    fn identify(&self, path: &str) -> Result<()> {
        let meta = self.folder.join(format!("{path}.meta"));
        if meta.exists() {
            Ok(())
        } else {
            save(&meta, format!("(\n    resource_id: \"{}\",\n)", id_for(path)))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_generated_file_is_renewed_and_an_edited_one_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let generate = |text: &str| {
            Output::open(folder.path(), &folder.path().join("ledger"))
                .unwrap()
                .write("a.rgs", text.as_bytes())
                .unwrap();
            fs::read_to_string(folder.path().join("a.rgs")).unwrap()
        };
        assert_eq!([generate("first"), generate("second")], ["first", "second"]);
        fs::write(folder.path().join("a.rgs"), "edited").unwrap();
        assert_eq!([generate("third"), generate("fourth")], ["edited", "edited"]);
    }

    #[test]
    fn handwritten_files_get_ids_in_subfolders_too() {
        let folder = tempfile::tempdir().unwrap();
        let files = ["bots/a.ron", "bots/guards/b.ron", "bots/guards/notes.txt"];
        files.iter().for_each(|file| save(&folder.path().join(file), "").unwrap());
        let output = Output::open(folder.path(), &folder.path().join("ledger")).unwrap();
        output.identify_handwritten_files().unwrap();
        let has_id = files.map(|file| folder.path().join(format!("{file}.meta")).exists());
        assert_eq!(has_id, [true, true, false]);
    }
}
