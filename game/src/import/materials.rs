//! The materials of a map's faces: from its textures, or from the game's own where one is missing.

use super::notes::Notes;
use super::reading::Reading;
use super::table::Table;
use crate::content::Library;
use crate::{Context, Result};
use fyrox::asset::{Resource, TypedResourceData};
use fyrox::core::color::Color;
use fyrox::core::uuid::Uuid;
use fyrox::material::{Material, MaterialResource};
use fyrox::resource::texture::{
    CompressionOptions, Texture, TextureImportOptions, TextureMagnificationFilter,
    TextureMinificationFilter, TextureResource,
};
use glam::DVec2;
use image::{ImageFormat, RgbaImage};
use ringer_quake::{Game, Liquid, Look, Picture, Polygon, Role, TextureFinder};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// A texture in this folder is the game's own material of that name.
pub(super) const OWN_FOLDER: &str = "ringer/";
/// Textures are halved until each side has at most this many pixels, and then until all of them
/// together have at most so many. A scene then stays well within what a guest may download.
const MAX_SIDE: u32 = 512;
const MAX_PIXELS: usize = 4 << 20;
/// The shaders read a texel's alpha as one of these.
const HOLE: u8 = 0;
const LIT: u8 = 128;
const GLOWING: u8 = 255;
/// A face whose normal has more than this upwards is a floor.
const LEVEL: f64 = 0.7;

/// Faces are drawn in a mesh for each of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Layer {
    Opaque,
    /// It casts no shadow.
    Fence,
    Clear,
    Sky,
}

/// Faces of one finish share a material.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Finish {
    Textured(usize, Role),
    /// The name of a material in `data/materials`.
    Stock(String),
    /// It has the plain colour of its role.
    Tinted(Role),
}

pub(super) struct Materials<'a> {
    reading: &'a Reading<'a>,
    library: &'a Library,
    pictures: BTreeMap<usize, Picture>,
    /// The textures that name one of the game's materials, with those names.
    own: BTreeMap<usize, &'a str>,
    made: BTreeMap<Finish, MaterialResource>,
    /// The ids of the resources that the scene holds itself.
    pub embedded: Vec<Uuid>,
    /// Differs for other pictures.
    pub checksum: u64,
    pub files: BTreeSet<PathBuf>,
}

impl Finish {
    pub fn layer(&self) -> Layer {
        match self {
            Self::Stock(_) => Layer::Opaque,
            Self::Textured(_, role) | Self::Tinted(role) => match role {
                Role::Sky => Layer::Sky,
                Role::Water | Role::Slime | Role::Glass => Layer::Clear,
                Role::Fence if matches!(self, Self::Tinted(_)) => Layer::Clear,
                Role::Fence | Role::Lava | Role::Portal => Layer::Fence,
                _ => Layer::Opaque,
            },
        }
    }
}

/// The colour of a face that has no texture, and none of the game's materials.
pub(super) fn tint_of(table: &Table, role: Role) -> Color {
    let (red, green, blue) = match role {
        Role::Water => table.liquid(Liquid::Water).colour,
        Role::Slime => table.liquid(Liquid::Slime).colour,
        Role::Lava => table.liquid(Liquid::Lava).colour,
        Role::Portal => (120, 90, 230),
        Role::Sky => (120, 165, 225),
        _ => (170, 185, 195),
    };
    Color::opaque(red, green, blue)
}

fn material_path(name: &str) -> String {
    format!("data/materials/{name}.material")
}

/// The picture with the alpha that the shaders expect.
fn texels(picture: &Picture, role: Role) -> RgbaImage {
    let clouds = (role == Role::Sky).then(|| picture.clouds()).flatten();
    let mut texels = clouds.unwrap_or_else(|| picture.pixels.clone());
    let glow = picture.glow.as_deref().unwrap_or_default();
    for (index, texel) in texels.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        texel[3] = match role {
            Role::Fence if texel[3] < 128 => HOLE,
            Role::Lava | Role::Portal | Role::Sky => GLOWING,
            _ if glow.get(index).is_some_and(|&glow| glow >= 128) => GLOWING,
            _ => LIT,
        };
    }
    texels
}

impl<'a> Materials<'a> {
    /// Reads the textures of the faces that can be seen.
    pub fn find(
        reading: &'a Reading<'a>,
        map_file: &Path,
        library: &'a Library,
        notes: &mut Notes,
    ) -> Self {
        let polygons = reading.things.iter().flat_map(|thing| &thing.shape.polygons);
        let looks: BTreeMap<_, _> = polygons.map(|it| (it.look.texture, it.look.role)).collect();
        let mut finder =
            TextureFinder::new(reading.map, map_file, library.content().texture_places());
        let (mut pictures, mut own, mut most) = (BTreeMap::new(), BTreeMap::new(), MAX_SIDE);
        for (texture, role) in looks {
            let name = &reading.map.textures[texture];
            let is_there = |name: &str| {
                library.content().file(&material_path(name)).is_some_and(|it| it.is_file())
            };
            if let Some(name) =
                name.strip_prefix(OWN_FOLDER).filter(|it| role != Role::Plain || is_there(it))
            {
                own.insert(texture, name);
                continue;
            }
            // The later games draw a box round the level, and the texture is only a label.
            if role == Role::Sky && reading.map.game != Game::Quake {
                continue;
            }
            let Some(mut picture) = finder.find(name) else {
                notes.add(
                    "Ringer's own materials stand in for the textures that were not found",
                    name,
                );
                continue;
            };
            picture.shrink_to(most);
            if role != Role::Sky || picture.clouds().is_some() {
                pictures.insert(texture, picture);
            }
            while pictures.values().map(|it| it.pixels.len() / 4).sum::<usize>() > MAX_PIXELS {
                most /= 2;
                pictures.values_mut().for_each(|picture| picture.shrink_to(most));
            }
        }
        for (file, cause) in &finder.faults {
            let name = file.file_name().unwrap_or_default().display();
            notes.add("some textures could not be read", format!("{name} ({cause})"));
        }
        let words = pictures.values().flat_map(|picture| picture.pixels.as_chunks::<8>().0);
        let checksum =
            words.fold(0_u64, |sum, word| sum.wrapping_mul(31) ^ u64::from_le_bytes(*word));
        let (made, embedded) = Default::default();
        Self { reading, library, pictures, own, made, embedded, checksum, files: finder.files }
    }

    pub fn embed<T: TypedResourceData>(&mut self, data: T) -> Resource<T> {
        let resource = Resource::new_embedded(data);
        self.embedded.push(resource.resource_uuid());
        resource
    }

    pub fn finish_of(&self, polygon: &Polygon) -> Finish {
        let Look { texture, role } = polygon.look;
        if self.pictures.contains_key(&texture) {
            return Finish::Textured(texture, role);
        }
        let stand_ins = &self.reading.table.materials;
        let choices = match polygon.corners[0].normal.z {
            up if up > LEVEL => &stand_ins.floors,
            up if up < -LEVEL => &stand_ins.ceilings,
            _ => &stand_ins.walls,
        };
        // The choice goes by the name, so that it stays as the map is edited.
        let name = self.reading.map.textures.get(texture).map_or("", String::as_str);
        let lot = name.bytes().map(usize::from).sum::<usize>() % choices.len().max(1);
        let material = self.own.get(&texture).copied().or(choices.get(lot).map(String::as_str));
        match material.filter(|_| role == Role::Plain) {
            Some(material) => Finish::Stock(material.to_owned()),
            None => Finish::Tinted(role),
        }
    }

    /// What a polygon's coordinates must be divided by.
    pub fn span_of(&self, polygon: &Polygon) -> DVec2 {
        let picture = self.pictures.get(&polygon.look.texture).filter(|_| polygon.is_in_texels);
        picture.map_or(DVec2::ONE, |picture| picture.size.map(f64::from).into())
    }

    fn texture(&mut self, texture: usize, role: Role) -> Result<TextureResource> {
        let failure = || format!("cannot use the texture {:?}", self.reading.map.textures[texture]);
        // The engine makes the smaller sizes only of a picture that it decodes itself.
        let mut file = std::io::Cursor::new(Vec::new());
        texels(&self.pictures[&texture], role)
            .write_to(&mut file, ImageFormat::Tga)
            .context(failure)?;
        let (near, far) = match (self.reading.map.game, role) {
            (Game::Quake3, _) | (_, Role::Sky) => {
                (TextureMagnificationFilter::Linear, TextureMinificationFilter::LinearMipMapNearest)
            }
            _ => (
                TextureMagnificationFilter::Nearest,
                TextureMinificationFilter::NearestMipMapLinear,
            ),
        };
        let options = TextureImportOptions::default()
            .with_anisotropy(1.0)
            .with_compression(CompressionOptions::NoCompression)
            .with_magnification_filter(near)
            .with_minification_filter(far);
        let texture = Texture::load_from_memory(file.get_ref(), options).context(failure)?;
        Ok(self.embed(texture))
    }

    pub fn material(&mut self, finish: &Finish) -> Result<MaterialResource> {
        let (texture, role) = match *finish {
            Finish::Stock(ref name) => return self.library.load(&material_path(name)),
            _ if self.made.contains_key(finish) => return Ok(self.made[finish].clone()),
            Finish::Textured(texture, role) => (Some(self.texture(texture, role)?), role),
            Finish::Tinted(role) => (None, role),
        };
        let shader = match finish.layer() {
            Layer::Opaque => "map",
            Layer::Fence => "map_fence",
            Layer::Clear => "map_clear",
            Layer::Sky => "map_sky",
        };
        let mut material =
            Material::from_shader(self.library.load(&format!("data/materials/{shader}.shader"))?);
        let mut colour =
            if texture.is_some() { Color::WHITE } else { tint_of(self.reading.table, role) };
        match role {
            Role::Sky => colour.a = if texture.is_some() { 255 } else { 0 },
            Role::Water | Role::Slime => colour.a = 190,
            _ if finish.layer() == Layer::Clear => colour.a = 100,
            _ => {}
        }
        material.set_property("diffuseColor", colour);
        if let Some(texture) = texture {
            if matches!(role, Role::Lava | Role::Portal) {
                material.bind("emissionTexture", texture.clone());
            }
            material.bind("diffuseTexture", texture);
        }
        let material = self.embed(material);
        self.made.insert(finish.clone(), material.clone());
        Ok(material)
    }
}
