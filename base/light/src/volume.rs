//! The baked light, in the form that a shader reads.

use crate::lattice::{index_in, weights};
use crate::level::Sun;
use glam::{IVec3, Vec3, Vec4};

/// The most light that a volume holds, apart from the sun's.
pub const BRIGHTEST: f32 = 3.0;
/// The numbers that come before the textures in the bytes of a volume.
const NUMBERS: usize = 20;

/// The light of a level, as two 3D textures in which X runs fastest and Z slowest.
///
/// The level is cut into bricks. A brick that holds a surface has 5 nodes along each side, and any
/// other has only its corners. Each node has the light for six facings.
#[derive(Clone, Debug, PartialEq)]
pub struct Volume {
    /// The lowest corner of the first brick.
    pub origin: Vec3,
    /// The side of a brick, in metres.
    pub brick_m: f32,
    /// The number of bricks along each axis.
    pub bricks: IVec3,
    /// Four little-endian 16-bit numbers for each brick: the texel of the atlas at which its nodes
    /// start, and the number of its cells along each side.
    pub index: Vec<u8>,
    /// The number of texels along each axis of the atlas.
    pub atlas_size: IVec3,
    /// Four bytes for each node: the square root of its light as a share of [`BRIGHTEST`], and the
    /// share of it that the sun reaches. The facings +X, -X, +Y, -Y, +Z and -Z each have a sixth of
    /// the height.
    pub atlas: Vec<u8>,
    /// The sun, which is black if there is none.
    pub sun: Sun,
    /// The light of the sky, for what lies outside the volume.
    pub sky: Vec3,
    /// What the darkest colours of imported surfaces are multiplied by.
    pub gain: f32,
}

/// Light as the atlas keeps it, from 0 to 1. Very bright light is eased in, and keeps its hue.
pub(crate) fn packed(light: Vec4) -> Vec4 {
    let share = light.truncate() / BRIGHTEST;
    let eased = share / (1.0 + share.max_element().powi(2)).sqrt();
    eased.map(f32::sqrt).extend(light.w)
}

impl Volume {
    /// The light on a surface, the sun's included, much as the shader works it out. There is none
    /// outside the volume.
    pub fn light_at(&self, place: Vec3, normal: Vec3) -> Option<Vec3> {
        let at = (place - self.origin) / self.brick_m;
        let brick = at.floor().as_ivec3();
        if brick.cmplt(IVec3::ZERO).any() || brick.cmpge(self.bricks).any() {
            return None;
        }
        let entry = self.index.as_chunks::<8>().0[index_in(self.bricks, brick)];
        let entry = Vec4::from(
            [0, 2, 4, 6].map(|at| u16::from_le_bytes([entry[at], entry[at + 1]]).into()),
        );
        let texel = entry.truncate() + at.fract_gl() * entry.w;
        let shares = (normal.abs() - 0.3).max(Vec3::ZERO).powf(2.0);
        let mut sum = Vec4::ZERO;
        for axis in 0..3 {
            let facing = 2 * axis as i32 + i32::from(normal[axis] < 0.0);
            let first = texel.as_ivec3() + IVec3::Y * facing * self.atlas_size.y / 6;
            for (corner, weight) in weights(texel.fract_gl()) {
                let bytes =
                    self.atlas.as_chunks::<4>().0[index_in(self.atlas_size, first + corner)];
                sum += Vec4::from(bytes.map(f32::from)) / 255.0 * weight * shares[axis];
            }
        }
        let light = sum / shares.element_sum();
        let sun = self.sun.colour * light.w * normal.dot(self.sun.towards).max(0.0);
        Some(light.truncate().powf(2.0) * BRIGHTEST + sun)
    }

    /// The bytes that [`Volume::from_bytes`] reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (sun, sizes) = (self.sun, [self.bricks, self.atlas_size].map(|size| size.as_vec3()));
        let vectors = [self.origin, sizes[0], sizes[1], sun.towards, sun.colour, self.sky];
        let numbers = vectors.into_iter().flat_map(|it| it.to_array());
        let head: Vec<_> =
            numbers.chain([self.brick_m, self.gain]).flat_map(f32::to_le_bytes).collect();
        [head.as_slice(), &self.index, &self.atlas].concat()
    }

    /// Reads what [`Volume::to_bytes`] wrote, unless it is cut short or its sizes are wrong.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (head, textures) = bytes.split_at_checked(4 * NUMBERS)?;
        let numbers: Vec<_> = head.as_chunks().0.iter().map(|&it| f32::from_le_bytes(it)).collect();
        let [origin, bricks, atlas_size, towards, colour, sky] =
            std::array::from_fn(|vector| Vec3::from_slice(&numbers[3 * vector..]));
        let [bricks, atlas_size] = [bricks, atlas_size].map(|size| size.as_ivec3());
        let count = |size: IVec3| {
            let is_sound = size.min_element() > 0 && size.max_element() <= 2048;
            is_sound.then(|| size.as_usizevec3().element_product())
        };
        let (index, atlas) = textures.split_at_checked(8 * count(bricks)?)?;
        let is_whole = atlas.len() == 4 * count(atlas_size)?;
        (is_whole && numbers.iter().all(|it| it.is_finite())).then(|| Self {
            origin,
            brick_m: numbers[NUMBERS - 2],
            bricks,
            index: index.to_vec(),
            atlas_size,
            atlas: atlas.to_vec(),
            sun: Sun { towards, colour },
            sky,
            gain: numbers[NUMBERS - 1],
        })
    }
}
