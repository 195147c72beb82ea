//! Bounds what the files from a server or a replay may cost, before the engine opens them. Its
//! parsers trust every size, and a failed allocation or a deep recursion ends the whole program.

mod bytes;
mod fbx;
mod instances;
mod scene;
mod sound;

use image::{ImageFormat, ImageReader};
use std::io::Cursor;
use std::sync::atomic::{AtomicU64, Ordering};

/// The most that all of a match's files may take once they are unpacked.
const MAX_UNPACKED: u64 = 1 << 30;
/// The most texels along a side of a texture.
pub(crate) const MAX_SIDE: u32 = 8192;
/// The deepest that a file may nest its parts. A saved scene needs about 30.
const MAX_DEPTH: usize = 100;
/// About what the engine needs for each part and each field of a scene.
const PART_BYTES: u64 = 200;

const DAMAGED: &str = "it is damaged or cut short";

/// What one match's files have taken so far.
#[derive(Debug, Default)]
pub(crate) struct Allowance {
    spent: AtomicU64,
}

impl Allowance {
    pub fn spend(&self, bytes: u64) -> Result<(), String> {
        let bytes = bytes.min(MAX_UNPACKED + 1);
        match self.spent.fetch_add(bytes, Ordering::Relaxed) + bytes {
            ..=MAX_UNPACKED => Ok(()),
            _ => Err(format!(
                "the match's files would unpack to more than {} MB",
                MAX_UNPACKED >> 20
            )),
        }
    }

    /// Reads only the header of a picture, in whatever format the engine would take it for.
    pub fn vet_image(&self, bytes: &[u8]) -> Result<(), String> {
        let side = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
        let dds = bytes.starts_with(b"DDS ").then(|| side(16).zip(side(12))).flatten();
        let formats = image::guess_format(bytes).into_iter().chain([ImageFormat::Tga]);
        let size_as =
            |format| ImageReader::with_format(Cursor::new(bytes), format).into_dimensions();
        let mut sizes = dds.into_iter().chain(formats.filter_map(|it| size_as(it).ok())).peekable();
        sizes.peek().ok_or(DAMAGED)?;
        sizes.try_for_each(|(width, height)| match width.max(height) {
            ..=MAX_SIDE => self.spend(4 * u64::from(width) * u64::from(height)),
            _ => {
                Err(format!("it is {width} by {height} texels, and the most is {MAX_SIDE} a side"))
            }
        })
    }

    /// Vets the file at a content path. A glTF file is vetted by its loader, which follows its links.
    pub fn vet(&self, path: &str, bytes: &[u8]) -> Result<(), String> {
        let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
        match &*extension.to_ascii_lowercase() {
            "png" | "jpg" | "jpeg" | "tga" | "bmp" | "dds" | "webp" => self.vet_image(bytes),
            "rgs" | "surface" | "material" => self.spend(scene::parts_in(bytes)? * PART_BYTES),
            "fbx" => fbx::vet(bytes, self),
            // The decoder is not ours, and may panic.
            "wav" | "ogg" => crate::crash::caught(|| sound::vet(bytes, self)).or(Err(DAMAGED))?,
            _ => Ok(()),
        }
    }
}

fn check_depth(depth: usize) -> Result<(), String> {
    match depth {
        ..=MAX_DEPTH => Ok(()),
        _ => Err(format!("its parts are nested more than {MAX_DEPTH} deep")),
    }
}

/// For fuzzing: vets `bytes` as each kind of file.
pub fn vet_anything(bytes: &[u8]) {
    for path in [".png", ".rgs", ".fbx"] {
        let _ = Allowance::default().vet(path, bytes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Content;
    use crate::objects::Registry;
    use fyrox::core::visitor::Visitor;

    fn vet(path: &str, bytes: &[u8]) -> Result<(), String> {
        Allowance::default().vet(path, bytes)
    }

    #[test]
    fn a_saved_scene_passes_as_text_and_as_binary_with_the_same_parts() {
        let content = Content::open(None, Registry::standard()).unwrap();
        let text = content.read("data/arenas/kiln.rgs").unwrap();
        let binary = Visitor::load_from_memory(&text).unwrap().save_binary_to_vec().unwrap();
        let parts = scene::parts_in(&text).unwrap();
        assert!(parts > 10_000 && scene::parts_in(&binary) == Ok(parts));
        assert_eq!(vet("a.rgs", &binary[..binary.len() / 2]), Err(DAMAGED.to_owned()));
    }

    #[test]
    fn a_scene_that_would_end_the_program_is_refused() {
        let deep = format!("FTAX:0;{}", r#"a[b<str:"\"}]}">]{"#.repeat(100_000));
        assert!(vet("a.RGS", deep.as_bytes()).unwrap_err().contains("nested"));
        let start = [&b"FBAF\0\0\0\0"[..], &[0; 4], &[1, 0, 0, 0], &[0; 4]].concat();
        let huge = [&start[..], &[21, 0], &[0; 4], &(1_u64 << 60).to_le_bytes()].concat();
        assert_eq!(vet("a.surface", &huge), Err(DAMAGED.to_owned()));
    }

    #[test]
    fn a_sound_is_paid_for_as_it_is_decoded() {
        let content = Content::open(None, Registry::standard()).unwrap();
        let sounds = content.files_in("data/sounds");
        let path = sounds.iter().find(|path| path.ends_with(".wav")).unwrap();
        let (bytes, allowance) = (content.read(path).unwrap(), Allowance::default());
        // The engine goes by the contents, whatever the name says.
        allowance.vet("a.ogg", &bytes).unwrap();
        // A sample of 16 bits becomes one of 32, and the header has 44 bytes.
        assert_eq!(allowance.spent.into_inner(), 2 * (bytes.len() as u64 - 44));
        assert_eq!(vet("a.wav", b"RIFF"), Err(DAMAGED.to_owned()));
    }

    fn tga(width: u16, height: u16) -> Vec<u8> {
        [&[0, 0, 2][..], &[0; 9], &width.to_le_bytes(), &height.to_le_bytes(), &[24, 0]].concat()
    }

    #[test]
    fn a_picture_is_bounded_by_its_header_and_all_of_them_together() {
        assert!(vet("a.png", &tga(8193, 1)).unwrap_err().contains("8193 by 1"));
        let allowance = Allowance::default();
        let passed =
            (0..9).take_while(|_| allowance.vet("a.tga", &tga(8192, 8192)).is_ok()).count();
        assert_eq!(passed, 4);
    }

    #[test]
    fn an_array_of_an_fbx_file_may_not_unpack_to_more_than_it_declares() {
        let file = |declared: u32| {
            let packed = miniz_oxide::deflate::compress_to_vec_zlib(&[0; 4000], 6);
            let sizes = [declared, 1, packed.len() as u32].map(u32::to_le_bytes).concat();
            let node = [30, 1, 0].map(u32::to_le_bytes).concat();
            let start = [&b"Kaydara FBX Binary  \0\x1a\0"[..], &7400_u32.to_le_bytes()].concat();
            [&start[..], &node, &[0, b'f'], &sizes, &packed].concat()
        };
        assert_eq!(vet("a.fbx", &file(1000)), Ok(()));
        assert_eq!(vet("a.fbx", &file(10)), Err(DAMAGED.to_owned()));
        assert!(vet("a.fbx", &file(u32::MAX)).unwrap_err().contains("unpack to more"));
    }
}
