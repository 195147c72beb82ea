//! Finds the textures that a map names, in WADs and in folders of images.

use crate::map::Map;
use crate::picture::Picture;
use crate::wad::{Wad, palette_in, read_wal};
use quake_util::Palette;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// The endings of images, the best first.
const IMAGES: [&str; 6] = ["png", "tga", "jpg", "jpeg", "bmp", "wal"];
/// A folder may hold a whole disk, so the search of one ends after this many entries.
const MAX_ENTRIES: usize = 50_000;
const MAX_WADS: usize = 128;
const MAX_WAL_BYTES: u64 = 32 << 20;
/// What tools write in a file's name for a character that may not stand there.
const SPELLINGS: [(&str, &str); 4] = [("star_", "*"), ("#", "*"), ("plus_", "+"), ("minu_", "-")];

enum Source {
    Wad(PathBuf, Wad<File>),
    /// The images below a folder, by the name of the texture that each is.
    Images(BTreeMap<String, Vec<PathBuf>>),
}

/// The places where a map's textures may be, in the order in which they are tried.
#[derive(Default)]
pub struct TextureFinder {
    sources: Vec<Source>,
    /// The files that pictures came from or that were faulty, and the other places that were tried.
    pub files: BTreeSet<PathBuf>,
    /// What is wrong with each file that could not be read.
    pub faults: BTreeMap<PathBuf, String>,
}

fn has_ending(file: &Path, ending: &str) -> bool {
    file.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

fn texture_in(file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    plain_name(&stem)
}

fn plain_name(name: &str) -> String {
    let name = name.strip_suffix("_fbr").unwrap_or(name);
    let respelled =
        |(written, meant): &(&str, &str)| Some(meant.to_string() + name.strip_prefix(written)?);
    SPELLINGS.iter().find_map(respelled).unwrap_or_else(|| name.to_owned())
}

fn entries_in(folder: &Path, most: usize) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten().take(most);
    let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut entries: Vec<_> = shown.map(|entry| entry.path()).collect();
    entries.sort();
    entries
}

/// The WADs in the folder of the map `file`, in order.
pub fn wads_beside(file: &Path) -> Vec<PathBuf> {
    let mut wads = entries_in(&Path::new(".").join(file).with_file_name(""), MAX_ENTRIES);
    wads.retain(|entry| has_ending(entry, "wad"));
    wads
}

/// Quake II keeps the palette of its textures at the end of a picture, in the game's folder.
fn palette_for(wal: &Path) -> Option<Palette> {
    let files = wal.ancestors().map(|folder| folder.join("pics/colormap.pcx"));
    let bytes = read_small(&files.into_iter().find(|file| file.is_file())?).ok()?;
    palette_in(bytes.last_chunk::<{ size_of::<Palette>() }>()?)
}

fn read_small(file: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(file)?.take(MAX_WAL_BYTES).read_to_end(&mut bytes).map(|_| bytes)
}

fn read_image(file: &Path) -> Result<Picture, String> {
    if !has_ending(file, "wal") {
        return Picture::read(file).map_err(|error| error.to_string());
    }
    let palette =
        palette_for(file).ok_or("no folder above it has the palette, pics/colormap.pcx")?;
    read_small(file).and_then(|bytes| read_wal(&bytes, &palette)).map_err(|it| it.to_string())
}

impl TextureFinder {
    /// Looks in `given`, which are folders or WADs. Then it looks in the WADs that the map names, in
    /// the folders `textures` and `wads` beside the map's `file` or one level up, and in any WAD
    /// beside the map.
    pub fn new(map: &Map, file: &Path, given: &[PathBuf]) -> Self {
        let file = std::path::absolute(file).unwrap_or_else(|_| file.to_owned());
        let homes: Vec<_> = file.ancestors().skip(1).take(2).collect();
        let lists = map.entities.iter().take(1).flat_map(|it| [it.text("wad"), it.text("_wad")]);
        let named = lists.flatten().flat_map(|list| list.split(';')).take(MAX_WADS);
        let named: Vec<_> = named.map(|path| path.trim().replace('\\', "/")).collect();
        let mut finder = Self::default();
        for place in given {
            finder.add(place, &named);
        }
        // A path to another machine is not followed, since a map may come from anyone.
        for path in named.iter().filter(|path| !path.starts_with("//")) {
            let name = path.rsplit('/').next().unwrap_or_default();
            let places = homes.iter().flat_map(|home| [home.join(path), home.join(name)]);
            for wad in places.filter(|place| has_ending(place, "wad")) {
                if wad.is_file() {
                    finder.add_wad(&wad);
                    break;
                }
                finder.files.insert(wad);
            }
        }
        for folder in homes.iter().flat_map(|home| [home.join("textures"), home.join("wads")]) {
            finder.add(&folder, &named);
        }
        finder.add_wads(wads_beside(&file), &named);
        finder
    }

    fn add(&mut self, place: &Path, named: &[String]) {
        if place.is_file() {
            return self.add_wad(place);
        }
        let (mut images, mut wads) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        let (mut pending, mut room) = (VecDeque::from([place.to_owned()]), MAX_ENTRIES);
        while let Some(folder) = pending.pop_front().filter(|_| room > 0) {
            for entry in entries_in(&folder, room) {
                room -= 1;
                if entry.is_dir() {
                    pending.push_back(entry);
                } else if has_ending(&entry, "wad") {
                    wads.push(entry);
                } else if IMAGES.iter().any(|it| has_ending(&entry, it)) && entry.is_file() {
                    images.entry(texture_in(&entry)).or_default().push(entry);
                }
            }
            self.files.insert(folder);
        }
        self.sources.push(Source::Images(images));
        self.add_wads(wads, named);
    }

    /// Those whose names the map gives come first, in its order.
    fn add_wads(&mut self, mut wads: Vec<PathBuf>, named: &[String]) {
        wads.sort_by_cached_key(|wad| {
            let is_named = |path: &String| texture_in(path.as_ref()) == texture_in(wad);
            named.iter().position(is_named).unwrap_or(usize::MAX)
        });
        wads.iter().filter(|wad| wad.is_file()).for_each(|wad| self.add_wad(wad));
    }

    fn add_wad(&mut self, file: &Path) {
        let is_open = |source: &Source| matches!(source, Source::Wad(own, _) if own == file);
        if self.sources.len() >= MAX_WADS || self.sources.iter().any(is_open) {
            return;
        }
        self.files.insert(file.to_owned());
        match File::open(file).and_then(Wad::open) {
            Ok(wad) => self.sources.push(Source::Wad(file.to_owned(), wad)),
            Err(error) => drop(self.faults.insert(file.to_owned(), error.to_string())),
        }
    }

    /// The first picture for a texture of the map that can be read.
    pub fn find(&mut self, texture: &str) -> Option<Picture> {
        let (folders, name) = texture.rsplit_once('/').unwrap_or(("", texture));
        for source in &mut self.sources {
            let (file, picture) = match source {
                Source::Wad(file, wad) => match wad.picture(name).transpose() {
                    Some(picture) => (&*file, picture.map_err(|error| error.to_string())),
                    None => continue,
                },
                Source::Images(images) => {
                    let rank = |file: &&PathBuf| {
                        let own = file.with_file_name("").to_string_lossy().to_lowercase();
                        let is_in_place = own.replace('\\', "/").ends_with(&format!("{folders}/"));
                        (!is_in_place, IMAGES.iter().position(|it| has_ending(file, it)))
                    };
                    match images.get(&plain_name(name)).into_iter().flatten().min_by_key(rank) {
                        Some(file) => (file, read_image(file)),
                        None => continue,
                    }
                }
            };
            self.files.insert(file.clone());
            match picture {
                Ok(picture) if picture.size.contains(&0) => {}
                Ok(picture) => return Some(picture),
                Err(cause) => drop(self.faults.insert(file.clone(), cause)),
            }
        }
        None
    }
}
