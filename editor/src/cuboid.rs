//! Boxes that may be turned, and what is left of one when another is taken out of it.

use glam::{Affine3A, Mat3, Quat, Vec3, vec3};

/// Faces that are nearer than this only touch, in metres.
pub const TOUCH_M: f32 = 0.005;
/// The steps that built things snap to, in metres.
pub const GRID: Vec3 = vec3(0.5, 0.25, 0.5);

/// A box between two corners, which are given in a frame that is turned about the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cuboid {
    pub turn: Quat,
    pub min: Vec3,
    pub max: Vec3,
}

/// The nearest point of the grid.
pub fn snapped(point: Vec3) -> Vec3 {
    (point / GRID).round() * GRID + 0.0
}

/// Rounds to millimetres, so that the inspector shows 4 and not 3.9999.
pub fn tidy(point: Vec3) -> Vec3 {
    (point * 1000.0).round() / 1000.0 + 0.0
}

/// The index of the axis that `direction` runs along most.
pub fn main_axis(direction: Vec3) -> usize {
    direction.abs().max_position()
}

/// Whether the axes of `placement` run along those of the frame `turn`, in any order.
pub fn is_square_to(placement: Affine3A, turn: Quat) -> bool {
    Vec3::AXES.into_iter().all(|axis| {
        let direction = turn.inverse() * placement.transform_vector3(axis).normalize_or_zero();
        direction.abs().max_element() > 0.99999
    })
}

/// A frame that `placement` is square to, which is the world's own if that will do.
pub fn frame_of(placement: Affine3A) -> Quat {
    let x = placement.transform_vector3(Vec3::X).normalize_or(Vec3::X);
    let z = x.cross(placement.transform_vector3(Vec3::Y)).try_normalize();
    match z.filter(|_| !is_square_to(placement, Quat::IDENTITY)) {
        Some(z) => Quat::from_mat3(&Mat3::from_cols(x, z.cross(x), z)).normalize(),
        None => Quat::IDENTITY,
    }
}

impl Cuboid {
    pub const UNIT: Self =
        Self { turn: Quat::IDENTITY, min: Vec3::splat(-0.5), max: Vec3::splat(0.5) };

    /// The box between two opposite corners, square to the world.
    pub fn between(a: Vec3, b: Vec3) -> Self {
        Self { turn: Quat::IDENTITY, min: a.min(b), max: a.max(b) }
    }

    /// A box of this size with the middle of its underside near `base`, and its sides on the grid.
    pub fn standing_on(base: Vec3, size: Vec3) -> Self {
        let min = snapped(base - size / 2.0).with_y(base.y);
        Self::between(min, min + size)
    }

    /// The smallest box in the frame `turn` that holds this one after `placement` has moved it.
    pub fn moved(self, placement: Affine3A, turn: Quat) -> Self {
        let whole = Affine3A::from_quat(turn.inverse()) * placement * self.placement();
        let half = Vec3::from(whole.matrix3.abs() * glam::Vec3A::splat(0.5));
        let centre = Vec3::from(whole.translation);
        Self { turn, min: tidy(centre - half), max: tidy(centre + half) }
    }

    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    /// Its middle, in the world.
    pub fn centre(self) -> Vec3 {
        self.turn * self.min.midpoint(self.max)
    }

    /// The middle of its underside, in the world.
    pub fn base(self) -> Vec3 {
        self.centre() - self.turn * Vec3::Y * self.size().y / 2.0
    }

    /// What makes the unit cube into this box.
    pub fn placement(self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.size(), self.turn, self.centre())
    }

    /// The box with this range along one of its axes.
    pub fn with_range(mut self, axis: usize, from: f32, to: f32) -> Self {
        (self.min[axis], self.max[axis]) = (from.min(to), from.max(to));
        self
    }

    pub fn grown(self, margin: Vec3) -> Self {
        Self { min: self.min - margin, max: self.max + margin, ..self }
    }

    /// The box moved by `offset`, which is given in the world.
    pub fn shifted(self, offset: Vec3) -> Self {
        let offset = self.turn.inverse() * offset;
        Self { min: self.min + offset, max: self.max + offset, ..self }
    }

    /// The smallest box that holds both. They must be in the same frame, here and below.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max), ..self }
    }

    pub fn overlaps(self, other: Self) -> bool {
        (self.max.min(other.max) - self.min.max(other.min)).min_element() > TOUCH_M
    }

    /// The boxes that are left without `hole`. Those beside it keep their whole height.
    pub fn minus(self, hole: Self) -> Vec<Self> {
        if !self.overlaps(hole) {
            return vec![self];
        }
        let (mut rest, mut parts) = (self, Vec::new());
        for axis in [0, 2, 1] {
            if hole.min[axis] > rest.min[axis] + TOUCH_M {
                parts.push(rest.with_range(axis, rest.min[axis], hole.min[axis]));
                rest.min[axis] = hole.min[axis];
            }
            if hole.max[axis] < rest.max[axis] - TOUCH_M {
                parts.push(rest.with_range(axis, hole.max[axis], rest.max[axis]));
                rest.max[axis] = hole.max[axis];
            }
        }
        parts
    }

    /// Its size in words, such as `8 × 6 m, 2.5 m high`.
    pub fn measures(self) -> String {
        let Vec3 { x, y, z } = self.size();
        format!("{} × {} m, {} m high", metres(x), metres(z), metres(y))
    }
}

/// A length to the centimetre, without trailing zeros.
pub fn metres(length: f32) -> f32 {
    (length * 100.0).round() / 100.0 + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_left_of_a_wall_fills_all_but_the_doorway() {
        let wall = Cuboid::between(Vec3::ZERO, vec3(10.0, 4.0, 0.5));
        let doorway = Cuboid::between(vec3(2.0, 0.0, -1.0), vec3(5.0, 3.0, 1.0));
        let measures: Vec<_> = wall.minus(doorway).into_iter().map(Cuboid::measures).collect();
        assert_eq!(measures, ["2 × 0.5 m, 4 m high", "5 × 0.5 m, 4 m high", "3 × 0.5 m, 1 m high"]);
        assert_eq!(wall.minus(doorway.shifted(Vec3::Y * 4.0)), [wall]);
        assert_eq!(wall.minus(wall), []);
    }

    #[test]
    fn a_turned_and_mirrored_block_keeps_its_size_in_its_own_frame() {
        for (degrees, size) in [(30.0, vec3(6.0, 4.0, 0.5)), (90.0, vec3(0.5, 4.0, 6.0))] {
            let turn = Quat::from_rotation_y(f32::to_radians(degrees));
            let scale = vec3(6.0, 4.0, -0.5);
            let placement = Affine3A::from_scale_rotation_translation(scale, turn, Vec3::ONE);
            let block = Cuboid::UNIT.moved(placement, frame_of(placement));
            assert!(block.size().abs_diff_eq(size, 0.002), "{block:?}");
            assert!(block.centre().abs_diff_eq(Vec3::ONE, 0.002), "{block:?}");
        }
    }
}
