//! The lattice that the light is kept on, and the six facings that each node has.

use glam::{IVec3, Vec3, vec3};
use std::collections::HashMap;
use std::f32::consts::TAU;
use std::hash::{BuildHasherDefault, Hasher};

/// The cells along each side of a brick.
pub const BRICK: i32 = 4;
pub const FACINGS: [Vec3; 6] = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z];
pub const UP: usize = 2;
pub const GOLDEN: f32 = 0.618_034;
/// Every driver takes a texture with sides of this length.
const MOST_BRICKS_ALONG: i32 = 255;
const MOST_BRICKS: i64 = 250_000;

#[derive(Clone, Copy)]
pub struct Lattice {
    pub origin: Vec3,
    /// The metres between two nodes.
    pub spacing: f32,
    pub bricks: IVec3,
}

impl Lattice {
    /// Covers the box, with a wider spacing than is asked for if it would have too many bricks.
    pub fn over(low: Vec3, high: Vec3, spacing: f32) -> Self {
        // An odd margin keeps the nodes off the grid that walls are built on.
        let origin = low - vec3(1.13, 1.19, 1.07) * spacing;
        let bricks = ((high + spacing - origin) / (spacing * BRICK as f32)).ceil().as_ivec3();
        match bricks.max_element() > MOST_BRICKS_ALONG
            || bricks.as_i64vec3().element_product() > MOST_BRICKS
        {
            true => Self::over(low, high, spacing * 1.1),
            false => Self { origin, spacing, bricks },
        }
    }

    pub fn place_of(&self, node: IVec3) -> Vec3 {
        self.origin + node.as_vec3() * self.spacing
    }

    pub fn holds(&self, node: IVec3) -> bool {
        node.cmpge(IVec3::ZERO).all() && node.cmple(self.bricks * BRICK).all()
    }

    /// The nearest node, unless `place` is outside the lattice.
    pub fn node_near(&self, place: Vec3) -> Option<IVec3> {
        // Adding a half and cutting off is much quicker than rounding.
        let at = (place - self.origin) / self.spacing + 0.5;
        Some(at.as_ivec3()).filter(|&node| at.min_element() >= 0.0 && self.holds(node))
    }
}

/// The index of a cell in a box of this size, with X running fastest and Z slowest.
pub fn index_in(size: IVec3, at: IVec3) -> usize {
    ((at.z * size.y + at.y) * size.x + at.x) as usize
}

/// The cells of a box, in the order of [`index_in`].
pub fn cells(size: IVec3) -> impl Iterator<Item = IVec3> {
    (0..size.z).flat_map(move |z| {
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec3::new(x, y, z)))
    })
}

/// The corners of a cell, each with its weight for a point at `share` of the way through.
pub fn weights(share: Vec3) -> impl Iterator<Item = (IVec3, f32)> {
    let weigh = move |corner: IVec3| (1.0 - (corner.as_vec3() - share).abs()).element_product();
    cells(IVec3::splat(2))
        .map(move |corner| (corner, weigh(corner)))
        .filter(|(_, weight)| *weight > 0.0)
}

/// The facing that is nearest to `normal`. A slope of 45° counts as a floor throughout.
pub fn facing_of(normal: Vec3) -> usize {
    let axis = (normal.abs() * vec3(1.01, 1.02, 1.0)).max_position();
    2 * axis + usize::from(normal[axis] < 0.0)
}

/// The two axes that lie across a facing.
pub fn axes_across(facing: usize) -> [usize; 2] {
    [(facing / 2 + 1) % 3, (facing / 2 + 2) % 3]
}

/// Directions that are spread evenly all round.
pub fn sphere(count: usize) -> impl Iterator<Item = Vec3> {
    (0..count).map(move |index| {
        let y = 1.0 - 2.0 * (index as f32 + 0.5) / count as f32;
        let (sin, cos) = (index as f32 * GOLDEN * TAU).sin_cos();
        vec3(cos, 0.0, sin) * (1.0 - y * y).sqrt() + Vec3::Y * y
    })
}

/// Finds a number by a node and a facing.
#[derive(Default)]
pub struct NodeMap(HashMap<u64, u32, BuildHasherDefault<Mixer>>);

/// The standard hasher would take longer than the rays do.
#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(self.0 ^ u64::from(byte)));
    }

    fn write_u64(&mut self, key: u64) {
        let mixed = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 = mixed ^ (mixed >> 32);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

fn key(node: IVec3, facing: usize) -> u64 {
    node.to_array().iter().fold(facing as u64, |key, &along| key << 12 | (along & 0xfff) as u64)
}

impl NodeMap {
    pub fn get(&self, node: IVec3, facing: usize) -> Option<u32> {
        self.0.get(&key(node, facing)).copied()
    }

    pub fn insert(&mut self, node: IVec3, facing: usize, number: u32) {
        self.0.insert(key(node, facing), number);
    }
}
