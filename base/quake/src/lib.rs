//! Reads the `.map` files of Quake, Quake II, Quake III and Half-Life, and their textures.
//!
//! [`Map::parse`] reads the text, [`shapes_of`] turns brushes into what is drawn and what is solid,
//! and [`TextureFinder`] finds the pictures. Everything is in Quake's units, with Z up. This crate
//! knows neither the engine nor what an entity means.

#![warn(missing_docs)]

mod alignment;
mod brush;
mod geometry;
mod map;
mod outside;
mod parser;
mod patch;
mod picture;
mod scanner;
mod shape;
mod textures;
mod visibility;
mod wad;

pub use brush::{Liquid, Role, Usage};
pub use geometry::Extent;
pub use map::{Entity, Game, Map, MapError};
pub use parser::{MAX_BRUSHES, MAX_ENTITIES, MAX_FACES, MAX_MAP_BYTES};
pub use picture::{MAX_PICTURE_SIDE, Picture};
pub use quake_util::QUAKE_PALETTE;
pub use shape::{Corner, Hull, Level, Look, Polygon, Shape, shapes_of};
pub use textures::{TextureFinder, wads_beside};

/// For fuzzing: reads `bytes` as a map, as a WAD and as a texture of Quake II.
pub fn decode_anything(bytes: &[u8]) {
    if let Ok(map) = Map::parse(&String::from_utf8_lossy(bytes)) {
        let roles = [Role::Plain, Role::Water, Role::Clip, Role::Sky].into_iter().cycle();
        let roles: Vec<_> = roles.take(map.textures.len()).collect();
        let usages = [Usage::Structure, Usage::Moving, Usage::Volume].into_iter().cycle();
        let usages: Vec<_> = usages.take(map.entities.len()).collect();
        let places: Vec<_> = map.entities.iter().filter_map(|it| it.vector("origin")).collect();
        shapes_of(&map, &roles, &usages, &places);
    }
    if let Ok(mut wad) = wad::Wad::open(std::io::Cursor::new(bytes)) {
        for name in wad.names().into_iter().take(16) {
            let _ = wad.picture(&name);
        }
    }
    let _ = wad::read_wal(bytes, &QUAKE_PALETTE);
}
