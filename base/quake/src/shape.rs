//! From an entity's brushes and patches to what is drawn, what is solid and what can be entered.

use crate::brush::{Block, Liquid, Role, Stuff, Usage};
use crate::geometry::{Extent, WORLD_REACH, is_sliver};
use crate::map::{Entity, Map, Patch};
use crate::patch::triangles_of;
use crate::visibility::Visibility;
use glam::{DVec2, DVec3};
use std::collections::BTreeMap;

/// Faces that meet at less than this many degrees are shaded as one curve, where that is asked for.
const SMOOTH_DEGREES: f64 = 89.0;
/// No more faces than this are blended at one corner.
const MAX_BLENDED: usize = 64;

/// A corner of a [`Polygon`].
#[derive(Clone, Copy, Debug)]
pub struct Corner {
    /// Where it is.
    pub place: DVec3,
    /// The normal to shade it with.
    pub normal: DVec3,
    /// Where it is on the texture, from the top left.
    pub coordinates: DVec2,
}

/// How a [`Polygon`] is drawn. Those that look alike can share a material.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    /// The index of its texture in [`Map::textures`].
    pub texture: usize,
    /// What kind of surface it is.
    pub role: Role,
}

/// A convex face that can be seen.
#[derive(Clone, Debug)]
pub struct Polygon {
    /// Its texture and kind.
    pub look: Look,
    /// Its corners, counter-clockwise as seen from the front.
    pub corners: Vec<Corner>,
    /// Whether the corners' coordinates count texels. Otherwise they count whole textures.
    pub is_in_texels: bool,
    /// The light that it gives off, by Quake II's measure.
    pub light: f64,
}

/// A convex solid, or one triangle of a patch.
#[derive(Clone, Debug)]
pub struct Hull {
    /// Whether shots and sight pass through it.
    pub is_clip: bool,
    /// The corners of each face, and whether any of that face borders the level's space.
    pub faces: Vec<(Vec<DVec3>, bool)>,
}

/// What the brushes and patches of one entity come to.
#[derive(Clone, Debug, Default)]
pub struct Shape {
    /// What is drawn.
    pub polygons: Vec<Polygon>,
    /// What is solid.
    pub hulls: Vec<Hull>,
    /// Boxes that cover its liquids.
    pub liquids: Vec<(Liquid, Extent)>,
    /// Boxes that cover its brushes, if it is a [`Usage::Volume`].
    pub boxes: Vec<Extent>,
    /// The box round all of it, unless it has nothing.
    pub extent: Option<Extent>,
}

/// The shapes of a whole map.
#[derive(Clone, Debug, Default)]
pub struct Level {
    /// One for each entity.
    pub shapes: Vec<Shape>,
    /// The lines of the brushes that enclose no space, and were left out.
    pub broken_brushes: Vec<usize>,
    /// Whether the structure parts the level from the void, so that its outer faces were dropped.
    pub is_sealed: bool,
}

impl Shape {
    fn reach(&mut self, extent: Extent) {
        self.extent = Some(self.extent.map_or(extent, |so_far| so_far.with(extent)));
    }

    fn add_patch(&mut self, patch: &Patch, role: Role, usage: Usage) {
        let mut polygons = Vec::new();
        for triangle in triangles_of(patch) {
            let places = triangle.map(|(place, _)| place);
            if is_sliver(&places) || places.iter().any(|it| it.abs().max_element() > WORLD_REACH) {
                continue;
            }
            Extent::of(places).into_iter().for_each(|extent| self.reach(extent));
            let is_solid =
                matches!(role, Role::Plain | Role::Fence | Role::Glass | Role::Unseen | Role::Clip);
            if is_solid && usage != Usage::Illusion {
                let faces = vec![(places.into(), true)];
                self.hulls.push(Hull { is_clip: role == Role::Clip, faces });
            }
            let normal = (places[1] - places[0]).cross(places[2] - places[0]).normalize();
            let corners =
                triangle.map(|(place, coordinates)| Corner { place, normal, coordinates });
            let look = Look { texture: patch.texture, role };
            polygons.push(Polygon {
                look,
                corners: corners.into(),
                is_in_texels: false,
                light: 0.0,
            });
        }
        if role.is_drawn() {
            smooth(&mut polygons, SMOOTH_DEGREES);
            self.polygons.extend(polygons);
        }
    }
}

/// Blends the normals at each corner that faces share, if they meet at less than `degrees`.
fn smooth(polygons: &mut [Polygon], degrees: f64) {
    let key = |corner: &Corner| (corner.place * 8.0).round().as_ivec3().to_array();
    let mut normals: BTreeMap<_, Vec<DVec3>> = BTreeMap::new();
    for corner in polygons.iter().flat_map(|polygon| &polygon.corners) {
        let known = normals.entry(key(corner)).or_default();
        if known.len() < MAX_BLENDED && known.iter().all(|it| it.dot(corner.normal) < 0.9999) {
            known.push(corner.normal);
        }
    }
    let least = libm::cos(degrees.clamp(1.0, 120.0).to_radians());
    for corner in polygons.iter_mut().flat_map(|polygon| &mut polygon.corners) {
        let alike = normals[&key(corner)].iter().filter(|it| it.dot(corner.normal) > least);
        corner.normal = alike.sum::<DVec3>().normalize_or(corner.normal);
    }
}

fn smoothing_of(entity: &Entity) -> Option<f64> {
    let is_asked = entity.number("_phong").is_some_and(|it| it > 0.0);
    entity.number("_phong_angle").filter(|&it| it > 0.0).or(is_asked.then_some(SMOOTH_DEGREES))
}

/// Works out a map's shapes. There must be a role for each of its textures, and a usage for each of
/// its entities. `places` are points inside the level, such as those where players start.
pub fn shapes_of(map: &Map, roles: &[Role], usages: &[Usage], places: &[DVec3]) -> Level {
    let mut level =
        Level { shapes: vec![Shape::default(); map.entities.len()], ..Level::default() };
    let used = || (0..).zip(map.entities.iter().zip(usages)).filter(|it| *it.1.1 != Usage::Unused);
    let mut blocks = Vec::new();
    for (index, (entity, &usage)) in used() {
        for brush in &entity.brushes {
            match Block::of(brush, (index, usage), roles, map.game) {
                None => level.broken_brushes.push(brush.line),
                Some(block) if usage == Usage::Volume => {
                    level.shapes[index].reach(block.extent);
                    level.shapes[index].boxes.extend(block.boxes());
                }
                Some(block) => blocks.extend(Some(block).filter(|it| it.stuff.is_some())),
            }
        }
    }

    let mut visibility = Visibility::new(&blocks, places);
    level.is_sealed = visibility.is_sealed();
    for (index, block) in blocks.iter().enumerate() {
        let (shape, mut faces) = (&mut level.shapes[block.entity], Vec::new());
        shape.reach(block.extent);
        for side in &block.sides {
            let parts = visibility.seen_parts(index, side);
            faces.push((side.outline.clone(), !parts.is_empty()));
            let (alignment, normal) = (side.face.alignment, side.face.plane.normal);
            let corner = |place| Corner { place, normal, coordinates: alignment.at(place) };
            let role = match (block.stuff, side.role) {
                (Some(Stuff::Liquid(_)), Role::Plain) => Role::Water,
                (_, role) => role,
            };
            shape.polygons.extend(parts.into_iter().filter(|_| role.is_drawn()).map(|part| {
                Polygon {
                    look: Look { texture: side.face.texture, role },
                    corners: part.into_iter().map(corner).collect(),
                    is_in_texels: alignment.is_in_texels,
                    light: side.light,
                }
            }));
        }
        match block.stuff {
            Some(Stuff::Solid) => shape.hulls.push(Hull { is_clip: false, faces }),
            Some(Stuff::Clip) => shape.hulls.push(Hull { is_clip: true, faces }),
            Some(Stuff::Liquid(liquid)) => {
                shape.liquids.extend(block.boxes().into_iter().map(|extent| (liquid, extent)));
            }
            Some(Stuff::Air) | None => {}
        }
    }

    for (index, (entity, &usage)) in used().filter(|it| *it.1.1 != Usage::Volume) {
        let shape = &mut level.shapes[index];
        if let Some(degrees) = smoothing_of(entity) {
            smooth(&mut shape.polygons, degrees);
        }
        for patch in &entity.patches {
            shape.add_patch(patch, roles[patch.texture], usage);
        }
    }
    level
}
