//! The colours of every model, as one small texture: colours above, and how much each glows below.

use crate::Output;
use image::{Rgb, RgbImage};
use ringer_game::Result;

const WIDTH: u32 = 32;

/// A column of the palette.
#[derive(Clone, Copy, Debug)]
pub struct Swatch(u32);

impl Swatch {
    pub fn coordinate(self) -> f32 {
        (self.0 as f32 + 0.5) / WIDTH as f32
    }
}

macro_rules! palette {
    ($($column:literal $name:ident $colour:literal $glows:literal,)*) => {
        $(pub const $name: Swatch = Swatch($column);)*
        const SWATCHES: &[(u32, u32, bool)] = &[$(($column, $colour, $glows)),*];
    };
}

palette! {
    0 SHELL 0xeeeae2 false,
    1 GRAPHITE 0x454a54 false,
    2 STEEL 0x767d88 false,
    3 BLACK 0x24272e false,
    4 BLUE 0x1f62d8 false,
    5 RED 0xd8322e false,
    6 AMBER 0xf2a516 false,
    7 GREEN 0x1f9e58 false,
    8 TERRACOTTA 0xc9623a false,
    9 TEAL 0x2f8f8c false,
    10 OCHRE 0xd6a23c false,
    11 SLATE 0x5679b8 false,
    12 CYAN_GLOW 0x30e0ff true,
    13 ORANGE_GLOW 0xff8a1e true,
    14 VIOLET_GLOW 0xee55ff true,
    15 GREEN_GLOW 0x62ff55 true,
    16 WHITE_GLOW 0xfff6e0 true,
    17 RED_GLOW 0xff2a2a true,
    18 YELLOW_GLOW 0xffd426 true,
    19 BLUE_GLOW 0x2f8cff true,
    20 COBALT 0x2a68d4 false,
    21 TANGERINE 0xf07c1c false,
    22 MOSS 0x6f9148 false,
    23 PLUM 0x84568f false,
    24 BRICK 0xab3f3a false,
    25 HAZE 0xb9c6d6 false,
}

/// The swatch's colour as red, green and blue.
pub fn colour(swatch: Swatch) -> [u8; 3] {
    let [_, red, green, blue] = SWATCHES[swatch.0 as usize].1.to_be_bytes();
    [red, green, blue]
}

pub fn write(output: &mut Output) -> Result<()> {
    let mut image = RgbImage::new(WIDTH, 2);
    for &(column, _, glows) in SWATCHES {
        image.put_pixel(column, 0, Rgb(colour(Swatch(column))));
        image.put_pixel(column, 1, Rgb([255 * u8::from(glows); 3]));
    }
    output.write_image("materials/palette.png", &image)
}
