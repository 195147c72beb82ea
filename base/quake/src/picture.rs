//! A texture's pixels.

use image::imageops::{FilterType, resize};
use image::{GrayImage, ImageReader, Limits, Luma, Rgba, RgbaImage};
use quake_util::{Palette, QUAKE_PALETTE};
use std::path::Path;

/// The most pixels along a side of a texture that is read.
pub const MAX_PICTURE_SIDE: u32 = 4096;
/// Quake draws the colours of its palette from this one on at full brightness, even in the dark.
const FIRST_GLOWING: u8 = 224;
/// This colour of a palette is a hole, in a texture that has holes.
const HOLE: u8 = 255;

/// A texture.
#[derive(Clone, Debug)]
pub struct Picture {
    /// Its colours. The alpha is 0 in what would be a hole if it were a fence.
    pub pixels: RgbaImage,
    /// White where it gives its own light, if it does so anywhere.
    pub glow: Option<GrayImage>,
    /// The width and height by which faces measure it, which stay when it is shrunk.
    pub size: [u32; 2],
}

impl Picture {
    fn new(pixels: RgbaImage, glows: impl Fn(u32, u32) -> bool) -> Self {
        let (width, height) = pixels.dimensions();
        let glow = GrayImage::from_fn(width, height, |x, y| Luma([255 * u8::from(glows(x, y))]));
        let glow = Some(glow).filter(|glow| glow.contains(&255));
        Self { pixels, glow, size: [width, height] }
    }

    /// `indices` has one for each pixel. Only Quake's own palette has colours that glow.
    pub(crate) fn of_indices(size: [u32; 2], indices: &[u8], palette: Option<&Palette>) -> Self {
        let index = |x: u32, y: u32| indices[(y * size[0] + x) as usize];
        let pixels = RgbaImage::from_fn(size[0], size[1], |x, y| {
            let [red, green, blue] = palette.unwrap_or(&QUAKE_PALETTE)[usize::from(index(x, y))];
            Rgba([red, green, blue, if index(x, y) == HOLE { 0 } else { 255 }])
        });
        Self::new(pixels, |x, y| palette.is_none() && (FIRST_GLOWING..HOLE).contains(&index(x, y)))
    }

    /// Reads an image file. If its name ends in `_fbr`, Quake's glowing colours glow in it.
    pub(crate) fn read(file: &Path) -> image::ImageResult<Self> {
        let mut reader = ImageReader::open(file)?.with_guessed_format()?;
        let mut limits = Limits::default();
        limits.max_image_width = Some(MAX_PICTURE_SIDE);
        limits.max_image_height = Some(MAX_PICTURE_SIDE);
        reader.limits(limits);
        let pixels = reader.decode()?.into_rgba8();
        let may_glow = file.file_stem().is_some_and(|it| it.to_string_lossy().ends_with("_fbr"));
        if !may_glow {
            return Ok(Self { size: pixels.dimensions().into(), pixels, glow: None });
        }
        let glowing = &QUAKE_PALETTE[usize::from(FIRST_GLOWING)..usize::from(HOLE)];
        Ok(Self::new(pixels.clone(), |x, y| glowing.iter().any(|it| pixels[(x, y)].0[..3] == *it)))
    }

    /// Halves it until neither side has more than `most` pixels.
    pub fn shrink_to(&mut self, most: u32) {
        let (mut width, mut height) = self.pixels.dimensions();
        while width.max(height) > most.max(1) {
            (width, height) = (width.div_ceil(2), height.div_ceil(2));
        }
        if (width, height) != self.pixels.dimensions() {
            self.pixels = resize(&self.pixels, width, height, FilterType::Triangle);
            self.glow = self.glow.take().map(|it| resize(&it, width, height, FilterType::Triangle));
        }
    }

    /// The clouds of one of Quake's skies, which has a layer in each half. The left one is in front,
    /// and is clear where it is black. None if the picture has another shape.
    pub fn clouds(&self) -> Option<RgbaImage> {
        let (width, side) = self.pixels.dimensions();
        (width == 2 * side).then(|| {
            RgbaImage::from_fn(side, side, |x, y| match self.pixels[(x, y)] {
                Rgba([0, 0, 0, _] | [_, _, _, 0]) => self.pixels[(x + side, y)],
                front => front,
            })
        })
    }
}
