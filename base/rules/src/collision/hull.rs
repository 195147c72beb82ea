//! A convex solid that is given by its faces, as a brush of an imported map is.

use super::Triangle;
use super::convex::normal_of;
use glam::{Affine3A, Vec3};

/// A convex solid, or a single flat face.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hull {
    /// Whether it stops only bodies, and lets shots and sight pass.
    pub is_clip: bool,
    /// The corners of each face, counter-clockwise as seen from outside, and whether that face is
    /// open. A face that is buried, or that looks out of the level, is no part of the navmesh.
    pub faces: Vec<(Vec<Vec3>, bool)>,
}

impl Hull {
    /// The triangles of its faces once they are moved by `placement`, each with whether it is open.
    pub(super) fn triangles(&self, placement: Affine3A) -> Vec<(Triangle, bool)> {
        let is_mirrored = placement.matrix3.determinant() < 0.0;
        let mut triangles = Vec::new();
        for (corners, is_open) in &self.faces {
            for pair in corners.windows(2).skip(1) {
                let [b, c] = if is_mirrored { [pair[1], pair[0]] } else { [pair[0], pair[1]] };
                let triangle = [corners[0], b, c].map(|corner| placement.transform_point3(corner));
                triangles
                    .extend((normal_of(&triangle) != Vec3::ZERO).then_some((triangle, *is_open)));
            }
        }
        triangles
    }
}
