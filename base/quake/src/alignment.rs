//! How a texture lies on a face, in each of the three ways that maps say it.

use glam::{DVec2, DVec3, DVec4};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Alignment {
    /// The two texture coordinates, each as a direction and an offset.
    axes: [DVec4; 2],
    /// Whether the coordinates count texels. Otherwise they count whole textures.
    pub is_in_texels: bool,
}

impl Alignment {
    pub fn valve(axes: [[f64; 4]; 2], scale: [f64; 2]) -> Self {
        let axes = [0, 1].map(|which| {
            let [x, y, z, offset] = axes[which];
            let scale = if scale[which].abs() < 1e-6 { 1.0 } else { scale[which] };
            (DVec3::new(x, y, z) / scale).extend(offset)
        });
        Self { axes, is_in_texels: true }
    }

    /// The texture is projected along the axis that is nearest to the normal. A tie goes to Z, and
    /// then to X.
    pub fn standard(normal: DVec3, offset: [f64; 2], degrees: f64, scale: [f64; 2]) -> Self {
        let size = normal.abs();
        let (across, up) = if size.z + 1e-6 >= size.x.max(size.y) {
            (DVec3::X, DVec3::Y)
        } else if size.x + 1e-6 >= size.y {
            (DVec3::Y, DVec3::Z)
        } else {
            (DVec3::X, DVec3::Z)
        };
        let (sine, cosine) = libm::sincos(degrees.to_radians());
        let (u, v) = (across * cosine + up * sine, across * sine - up * cosine);
        Self::valve([u.extend(offset[0]).into(), v.extend(offset[1]).into()], scale)
    }

    /// A `brushDef` gives a matrix, which applies to coordinates in the face's own plane.
    pub fn of_matrix(normal: DVec3, rows: [[f64; 3]; 2]) -> Self {
        let level = normal.truncate();
        let ahead = if level.length() < 1e-6 { DVec2::X } else { level.normalize() };
        let across = ahead.perp().extend(0.0);
        let down = across.cross(normal);
        let axes =
            rows.map(|[first, second, offset]| (across * first + down * second).extend(offset));
        Self { axes, is_in_texels: false }
    }

    pub fn at(&self, point: DVec3) -> DVec2 {
        self.axes.map(|axis| axis.dot(point.extend(1.0))).into()
    }
}
