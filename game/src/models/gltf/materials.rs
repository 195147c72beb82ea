//! Materials and their textures.

use super::document::{File, index, number, numbers};
use super::shader::shader;
use fyrox::core::algebra::Vector3;
use fyrox::core::color::Color;
use fyrox::material::{Material, MaterialResource};
use fyrox::resource::texture::{
    Texture, TextureImportOptions, TextureKind, TextureMagnificationFilter,
    TextureMinificationFilter, TexturePixelKind, TextureResource, TextureWrapMode,
};
use glam::{Affine2, Vec2};
use serde_json::Value;
use std::collections::BTreeMap;

/// A metal shows only what it reflects, and an arena gives it little to reflect.
const MOST_METALLIC: f32 = 0.25;
/// Glass is solid, so it is never clearer than this.
const LEAST_OPACITY: f32 = 0.3;
/// The colour of a mesh that has no material, in linear light.
const PLAIN: [f32; 4] = [0.6, 0.58, 0.55, 1.0];

/// The engine takes colours in sRGB, and glTF gives them in linear light.
pub fn to_srgb(linear: [f32; 3]) -> [u8; 3] {
    linear.map(|part| (part.clamp(0.0, 1.0).powf(1.0 / 2.2) * 255.0).round() as u8)
}

/// One of a file's materials, or the lack of one.
#[derive(Clone, Copy)]
pub struct Look<'a>(&'a Value);

impl<'a> Look<'a> {
    pub fn of(file: &'a File, material: Option<usize>) -> Self {
        Self(material.map_or(&Value::Null, |material| &file.json["materials"][material]))
    }

    /// A value of the base colour, under its name in either of the format's two models of surfaces.
    fn base(self, metallic: &str, glossy: &str) -> &'a Value {
        let value = &self.0["pbrMetallicRoughness"][metallic];
        let older = &self.0["extensions"]["KHR_materials_pbrSpecularGlossiness"][glossy];
        if value.is_null() { older } else { value }
    }

    fn colour_texture(self) -> &'a Value {
        self.base("baseColorTexture", "diffuseTexture")
    }

    pub fn has_texture(self) -> bool {
        !self.colour_texture().is_null()
    }

    /// Which set of texture coordinates it uses, and how it moves them.
    pub fn mapping(self) -> (u32, Affine2) {
        let texture = self.colour_texture();
        let moved = &texture["extensions"]["KHR_texture_transform"];
        let set = index(&moved["texCoord"]).or(index(&texture["texCoord"])).unwrap_or(0);
        let transform = Affine2::from_scale_angle_translation(
            numbers(&moved["scale"]).map_or(Vec2::ONE, Vec2::from),
            -number(&moved["rotation"]).unwrap_or(0.0),
            numbers(&moved["offset"]).map_or(Vec2::ZERO, Vec2::from),
        );
        (set as u32, transform)
    }
}

/// Makes each material and texture once, when a mesh first asks for it.
pub struct Materials<'a> {
    file: &'a File,
    textures: BTreeMap<usize, Option<TextureResource>>,
    made: BTreeMap<(Option<usize>, bool), MaterialResource>,
}

impl<'a> Materials<'a> {
    pub fn new(file: &'a File) -> Self {
        Self { file, textures: BTreeMap::new(), made: BTreeMap::new() }
    }

    /// A mirrored mesh is inside out for the renderer, so both of its sides are drawn. `palette`
    /// holds the colours of a mesh whose vertices are painted.
    pub fn get(
        &mut self,
        material: Option<usize>,
        is_mirrored: bool,
        palette: Option<&TextureResource>,
    ) -> MaterialResource {
        if palette.is_some() {
            return self.build(material, is_mirrored, palette);
        }
        let known = self.made.get(&(material, is_mirrored)).cloned();
        let made = known.unwrap_or_else(|| self.build(material, is_mirrored, None));
        self.made.insert((material, is_mirrored), made.clone());
        made
    }

    fn build(
        &mut self,
        material: Option<usize>,
        is_mirrored: bool,
        palette: Option<&TextureResource>,
    ) -> MaterialResource {
        let look = Look::of(self.file, material);
        let (json, pbr) = (look.0, &look.0["pbrMetallicRoughness"]);
        let is_two_sided = is_mirrored || json["doubleSided"] == true || material.is_none();
        let mut made = Material::from_shader(shader(is_two_sided));

        let plain = if material.is_none() && palette.is_none() { PLAIN } else { [1.0; 4] };
        let [red, green, blue, alpha] =
            numbers(look.base("baseColorFactor", "diffuseFactor")).unwrap_or(plain);
        let (cutoff, alpha) = match json["alphaMode"].as_str() {
            Some("MASK") => (number(&json["alphaCutoff"]).unwrap_or(0.5), alpha),
            Some("BLEND") => (-1.0, alpha.max(LEAST_OPACITY)),
            _ => (0.0, 1.0),
        };
        let [red, green, blue] = to_srgb([red, green, blue]);
        made.set_property(
            "diffuseColor",
            Color::from_rgba(red, green, blue, (alpha * 255.0) as u8),
        );
        made.set_property("alphaCutoff", cutoff);
        let metallic = number(&pbr["metallicFactor"]).unwrap_or(0.0);
        made.set_property("metallicFactor", metallic.min(MOST_METALLIC));
        made.set_property("roughnessFactor", number(&pbr["roughnessFactor"]).unwrap_or(1.0));
        let strength = &json["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"];
        let mut glow = Vector3::from(numbers::<3>(&json["emissiveFactor"]).unwrap_or_default());

        let maps = [
            ("diffuseTexture", look.colour_texture(), None),
            ("emissionTexture", &json["emissiveTexture"], None),
            ("normalTexture", &json["normalTexture"], Some("hasNormalMap")),
            ("metallicRoughnessTexture", &pbr["metallicRoughnessTexture"], Some("hasFinishMap")),
        ];
        for (name, reference, switch) in maps {
            if let Some(texture) = index(&reference["index"]).and_then(|it| self.texture(it)) {
                made.bind(name, texture);
                if let Some(switch) = switch {
                    made.set_property(switch, 1.0_f32);
                }
            } else if name == "emissionTexture" && !reference.is_null() {
                // Without its picture, the whole surface would glow.
                glow = Vector3::zeros();
            }
        }
        made.set_property("emissionStrength", glow * number(strength).unwrap_or(1.0));
        if let Some(palette) = palette {
            made.bind("diffuseTexture", palette.clone());
        }
        MaterialResource::new_embedded(made)
    }

    fn texture(&mut self, texture: usize) -> Option<TextureResource> {
        self.textures.entry(texture).or_insert_with(|| decode(self.file, texture)).clone()
    }
}

fn decode(file: &File, texture: usize) -> Option<TextureResource> {
    let json = &file.json["textures"][texture];
    let image =
        index(&json["source"]).or(index(&json["extensions"]["EXT_texture_webp"]["source"]))?;
    let bytes = match index(&file.json["images"][image]["bufferView"]) {
        None => file.linked_images.get(image)?.as_deref()?,
        Some(view) => {
            let view = file.document.views().nth(view)?;
            let buffer = file.buffers.get(view.buffer().index())?;
            buffer.get(view.offset()..).and_then(|it| it.get(..view.length())).unwrap_or_default()
        }
    };
    let sampler = index(&json["sampler"]).map_or(&Value::Null, |it| &file.json["samplers"][it]);
    let wrap = |mode: &Value| match mode.as_u64().map(|mode| mode as u32) {
        Some(gltf::json::texture::CLAMP_TO_EDGE) => TextureWrapMode::ClampToEdge,
        Some(gltf::json::texture::MIRRORED_REPEAT) => TextureWrapMode::MirroredRepeat,
        _ => TextureWrapMode::Repeat,
    };
    // Anisotropic filtering is ruinous on a software renderer.
    let mut options = TextureImportOptions::default()
        .with_anisotropy(1.0)
        .with_s_wrap_mode(wrap(&sampler["wrapS"]))
        .with_t_wrap_mode(wrap(&sampler["wrapT"]));
    if sampler["magFilter"] == gltf::json::texture::NEAREST {
        options.set_magnification_filter(TextureMagnificationFilter::Nearest);
    }
    let vetted = file.allowance.iter().try_for_each(|allowance| allowance.vet_image(bytes));
    let decoded = vetted
        .and_then(|()| Texture::load_from_memory(bytes, options).map_err(|it| it.to_string()));
    let decoded = decoded.inspect_err(|error| {
        file.note(format!("has an image, number {image}, that cannot be read: {error}"));
    });
    decoded.ok().map(TextureResource::new_embedded)
}

/// A texture that holds `colours`, and the place of each in it. The engine draws no vertex colours.
pub fn palette_of(colours: &[[u8; 3]]) -> (Option<TextureResource>, Vec<Vec2>) {
    let mut distinct = colours.to_vec();
    distinct.sort_unstable();
    distinct.dedup();
    let side = (distinct.len().isqrt() + 1).next_multiple_of(4);
    let place = |colour: &[u8; 3]| {
        let texel = distinct.partition_point(|other| other < colour);
        (Vec2::new((texel % side) as f32, (texel / side) as f32) + 0.5) / side as f32
    };
    let places = colours.iter().map(place).collect();
    let texels = distinct.iter().cycle().take(side * side).flatten().copied().collect();
    let kind = TextureKind::Rectangle { width: side as u32, height: side as u32 };
    let texture = Texture::from_bytes(kind, TexturePixelKind::RGB8, texels).map(|mut texture| {
        texture.set_anisotropy_level(1.0);
        texture.set_minification_filter(TextureMinificationFilter::Nearest);
        texture.set_magnification_filter(TextureMagnificationFilter::Nearest);
        TextureResource::new_embedded(texture)
    });
    (texture, places)
}
