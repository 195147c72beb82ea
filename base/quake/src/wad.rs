//! Reads the archives of textures of Quake (WAD2) and Half-Life (WAD3), and the textures of Quake II.

use crate::picture::{MAX_PICTURE_SIDE, Picture};
use quake_util::Palette;
use std::collections::BTreeMap;
use std::io::{Cursor, Error, ErrorKind, Read, Result, Seek, SeekFrom};

const MAX_LUMPS: u32 = 65_536;
const ENTRY_BYTES: usize = 32;
/// The kinds of lump that are textures: Half-Life's and Quake's.
const TEXTURE_KINDS: [u8; 2] = [0x43, 0x44];

pub(crate) struct Wad<R> {
    file: R,
    has_palettes: bool,
    /// Where each texture begins, by its name in lower case.
    offsets: BTreeMap<String, u64>,
}

fn read_at(file: &mut (impl Read + Seek), offset: u64, length: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(offset))?;
    file.take(length as u64).read_to_end(&mut bytes)?;
    match bytes.len() == length {
        true => Ok(bytes),
        false => Err(Error::new(ErrorKind::UnexpectedEof, "it is damaged or cut short")),
    }
}

fn numbers<const N: usize>(bytes: &[u8]) -> [u32; N] {
    std::array::from_fn(|index| u32::from_le_bytes(bytes.as_chunks().0[index]))
}

/// The pixels of a texture whose header gives this size and offset.
fn indices(file: &mut (impl Read + Seek), size: [u32; 2], offset: u64) -> Result<Vec<u8>> {
    if size.iter().any(|side| !(1..=MAX_PICTURE_SIDE).contains(side)) {
        let [width, height] = size;
        return Err(Error::other(format!(
            "a texture has {width} by {height} pixels, and a side may have 1 to {MAX_PICTURE_SIDE}"
        )));
    }
    read_at(file, offset, (size[0] * size[1]) as usize)
}

pub(crate) fn palette_in(bytes: &[u8]) -> Option<Palette> {
    bytes.as_chunks().0.try_into().ok()
}

impl<R: Read + Seek> Wad<R> {
    pub fn open(mut file: R) -> Result<Self> {
        let header = read_at(&mut file, 0, 12)?;
        let [_, count, directory] = numbers(&header);
        if !header.starts_with(b"WAD2") && !header.starts_with(b"WAD3") {
            return Err(Error::other("it is not a WAD of Quake or Half-Life"));
        } else if count > MAX_LUMPS {
            return Err(Error::other(format!("it has {count} lumps, and the most is {MAX_LUMPS}")));
        }
        let entries = read_at(&mut file, directory.into(), count as usize * ENTRY_BYTES)?;
        let mut offsets = BTreeMap::new();
        for entry in entries.chunks(ENTRY_BYTES).filter(|it| TEXTURE_KINDS.contains(&it[12])) {
            let name = entry[16..].split(|&byte| byte == 0).next().unwrap_or_default();
            let [offset] = numbers(entry);
            offsets.entry(String::from_utf8_lossy(name).to_lowercase()).or_insert(offset.into());
        }
        Ok(Self { file, has_palettes: header[3] == b'3', offsets })
    }

    pub fn names(&self) -> Vec<String> {
        self.offsets.keys().cloned().collect()
    }

    /// None if it has no texture of this name.
    pub fn picture(&mut self, name: &str) -> Result<Option<Picture>> {
        let Some(&start) = self.offsets.get(name) else { return Ok(None) };
        let [width, height, first, _, _, last] = numbers(&read_at(&mut self.file, start + 16, 24)?);
        let indices = indices(&mut self.file, [width, height], start + u64::from(first))?;
        let mut palette = None;
        if self.has_palettes {
            // The palette follows the smallest of the four sizes, and a count of two bytes.
            let offset = start + u64::from(last) + u64::from((width / 8) * (height / 8)) + 2;
            palette = palette_in(&read_at(&mut self.file, offset, size_of::<Palette>())?);
        }
        Ok(Some(Picture::of_indices([width, height], &indices, palette.as_ref())))
    }
}

/// Reads a `.wal` file.
pub(crate) fn read_wal(bytes: &[u8], palette: &Palette) -> Result<Picture> {
    let file = &mut Cursor::new(bytes);
    let [width, height, first] = numbers(&read_at(file, 32, 12)?);
    let indices = indices(file, [width, height], first.into())?;
    Ok(Picture::of_indices([width, height], &indices, Some(palette)))
}
