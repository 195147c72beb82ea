//! From a map's units and axes to the game's.

use glam::{DVec3, Vec3, Vec3Swizzles};
use ringer_quake::{Extent, Hull};
use ringer_rules::collision::{self, Bounds};

/// A level is moved if it lies deeper than this, since players die in the void a little below.
const DEEPEST_M: f32 = -45.0;
/// A level whose middle is further from the origin is moved there.
const FURTHEST_M: f32 = 200.0;

/// A map's X, Y and Z are the game's Z, X and Y, so an angle means the same in both.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    units_per_metre: f64,
    shift: Vec3,
}

impl Frame {
    /// For a level that fills `extent`.
    pub fn new(units_per_metre: f64, extent: Extent) -> Self {
        let Bounds { centre, half } = Self { units_per_metre, shift: Vec3::ZERO }.bounds(extent);
        let far = |middle: f32| if middle.abs() > FURTHEST_M { -middle.round() } else { 0.0 };
        let lift = (DEEPEST_M - (centre.y - half.y)).ceil().max(0.0);
        Self { units_per_metre, shift: Vec3::new(far(centre.x), lift, far(centre.z)) }
    }

    pub fn direction(direction: DVec3) -> Vec3 {
        direction.yzx().as_vec3()
    }

    pub fn length(&self, units: f64) -> f32 {
        (units / self.units_per_metre) as f32
    }

    pub fn offset(&self, units: DVec3) -> Vec3 {
        Self::direction(units / self.units_per_metre)
    }

    pub fn place(&self, place: DVec3) -> Vec3 {
        self.offset(place) + self.shift
    }

    pub fn bounds(&self, extent: Extent) -> Bounds {
        Bounds { centre: self.place(extent.centre()), half: self.offset(extent.size()) / 2.0 }
    }

    /// A hull in the frame of a node at `origin`.
    pub fn hull(&self, hull: &Hull, origin: Vec3) -> collision::Hull {
        let face = |(corners, is_open): &(Vec<DVec3>, bool)| {
            (corners.iter().map(|&corner| self.place(corner) - origin).collect(), *is_open)
        };
        collision::Hull { is_clip: hull.is_clip, faces: hull.faces.iter().map(face).collect() }
    }
}
