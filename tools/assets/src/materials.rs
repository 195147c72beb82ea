//! The materials of blocks and models, all on one shader.

use crate::{Output, palette};
use fyrox::core::algebra::Vector2;
use fyrox::core::color::Color;
use fyrox::core::visitor::{Visit, Visitor};
use fyrox::material::Material;
use fyrox::resource::texture::Texture;
use ringer_game::{Context, Result};

pub fn write(output: &mut Output) -> Result<()> {
    let library = output.library()?;
    let shader = library.load("data/materials/ceramic.shader")?;
    let panels = [
        ("panel", [236, 232, 224], [2.0, 1.5], 0.55),
        ("floor", [184, 180, 174], [2.0, 2.0], 0.7),
        ("graphite", [92, 97, 108], [4.0, 4.0], 0.6),
        ("terracotta", palette::colour(palette::TERRACOTTA), [1.0, 0.5], 0.45),
        ("teal", palette::colour(palette::TEAL), [1.0, 0.5], 0.45),
        ("ochre", palette::colour(palette::OCHRE), [1.0, 0.5], 0.45),
        ("slate", palette::colour(palette::SLATE), [1.0, 0.5], 0.45),
    ];
    for (name, [red, green, blue], size, roughness) in panels {
        let mut material = Material::from_shader(Clone::clone(&shader));
        material.set_property("colour", Color::opaque(red, green, blue));
        material.set_property("panelSize", Vector2::<f32>::from(size));
        material.set_property("roughness", roughness as f32);
        write_resource(output, &format!("materials/{name}.material"), "Material", &mut material)?;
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
