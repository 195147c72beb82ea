//! The materials of blocks and models.

use crate::Output;
use crate::palette::{self, Swatch};
use fyrox::core::algebra::Vector2;
use fyrox::core::color::Color;
use fyrox::core::visitor::{Visit, Visitor};
use fyrox::material::Material;
use fyrox::resource::texture::Texture;
use ringer_game::{Context, Result};

/// A zone's colour, as a material for blocks and as a swatch for the paint that goes with them.
#[derive(Clone, Copy)]
pub struct Accent {
    pub name: &'static str,
    pub swatch: Swatch,
}

macro_rules! accents {
    ($($constant:ident $name:literal,)*) => {
        impl Accent {
            $(pub const $constant: Self = Self { name: $name, swatch: palette::$constant };)*
        }
        const ACCENTS: &[Accent] = &[$(Accent::$constant),*];
    };
}

accents! {
    TERRACOTTA "terracotta",
    TEAL "teal",
    OCHRE "ochre",
    SLATE "slate",
    MOSS "moss",
    PLUM "plum",
    BRICK "brick",
    COBALT "cobalt",
    TANGERINE "tangerine",
}

/// In the order in which the ceramic shader numbers them.
#[derive(Clone, Copy)]
enum Pattern {
    Panels,
    Ribs,
    Stripes,
}

pub fn write(output: &mut Output) -> Result<()> {
    let library = output.library()?;
    let shader = library.load("data/materials/ceramic.shader")?;
    let plain = [
        ("panel", [236, 232, 224], [2.0, 1.5], 0.55),
        ("floor", [184, 180, 174], [2.0, 2.0], 0.7),
        ("porcelain", [200, 207, 216], [1.5, 1.5], 0.6),
        ("concrete", [150, 151, 153], [4.0, 2.0], 0.8),
        ("sand", [203, 186, 156], [3.0, 1.0], 0.8),
        ("clay", [196, 170, 146], [2.0, 2.0], 0.8),
        ("graphite", [92, 97, 108], [4.0, 4.0], 0.6),
    ];
    let plain = plain.map(|(name, colour, size, roughness)| {
        (name.to_owned(), colour, size, roughness, Pattern::Panels)
    });
    let glazed = ACCENTS.iter().map(|accent| {
        (accent.name.to_owned(), palette::colour(accent.swatch), [1.0, 0.5], 0.45, Pattern::Panels)
    });
    let ribbed = [("panel", palette::SHELL), ("ochre", palette::OCHRE), ("teal", palette::TEAL)];
    let ribbed = ribbed.map(|(name, swatch)| {
        (format!("ribbed_{name}"), palette::colour(swatch), [4.0, 2.5], 0.5, Pattern::Ribs)
    });
    let warning =
        ("warning".to_owned(), palette::colour(palette::AMBER), [8.0; 2], 0.6, Pattern::Stripes);
    for (name, [red, green, blue], size, roughness, pattern) in
        plain.into_iter().chain(glazed).chain(ribbed).chain([warning])
    {
        let mut material = Material::from_shader(Clone::clone(&shader));
        material.set_property("colour", Color::opaque(red, green, blue));
        material.set_property("panelSize", Vector2::<f32>::from(size));
        material.set_property("roughness", roughness as f32);
        material.set_property("pattern", pattern as i32);
        write_resource(output, &format!("materials/{name}.material"), "Material", &mut material)?;
    }
    for name in ["hazard", "pool", "water"] {
        let mut plain =
            Material::from_shader(library.load(&format!("data/materials/{name}.shader"))?);
        write_resource(output, &format!("materials/{name}.material"), "Material", &mut plain)?;
    }

    let mut material = Material::from_shader(shader);
    material.bind("palette", library.load::<Texture>("data/materials/palette.png")?);
    write_resource(output, "materials/model.material", "Material", &mut material)
}

/// Saves `data` in the engine's text format.
pub fn write_resource(
    output: &mut Output,
    path: &str,
    region: &str,
    data: &mut dyn Visit,
) -> Result<()> {
    let mut visitor = Visitor::new();
    data.visit(region, &mut visitor).context(|| format!("cannot encode {path}"))?;
    output.write(path, visitor.save_ascii_to_string().as_bytes())
}
