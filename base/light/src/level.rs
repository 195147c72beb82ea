//! What is baked: the triangles, the lights, and the places where players go.

use glam::Vec3;
use serde::Serialize;

/// All that the light depends on. Colours are linear. A light of 1 shows a surface in its own colour.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Level {
    /// The triangles that stop light.
    pub faces: Vec<Face>,
    /// What the faces are made of.
    pub surfaces: Vec<Surface>,
    /// The lamps.
    pub lamps: Vec<Lamp>,
    /// The lights that are infinitely far away. The first is the one that [`crate::Volume`] keeps apart.
    pub suns: Vec<Sun>,
    /// The light on a floor under the open sky, without the sun.
    pub sky: Vec3,
    /// Points in the air where players go. Only what can be reached from them or from a lamp is lit.
    pub places: Vec<Vec3>,
}

/// A triangle. It stops only the rays that meet its front, as only that is drawn.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Face {
    /// In counter-clockwise order as seen from the front.
    pub corners: [Vec3; 3],
    /// Its index in [`Level::surfaces`].
    pub surface: u32,
}

/// What faces are made of.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Surface {
    /// Its mean colour.
    pub colour: Vec3,
    /// The light that it gives off.
    pub glow: Vec3,
    /// It was made for another game, and is brightened by [`crate::Volume::gain`].
    pub is_imported: bool,
    /// It stands for the open sky, whatever lies behind it.
    pub is_sky: bool,
}

/// A light at a point, which fades with the square of the share of its radius that is left.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Lamp {
    /// Where it is.
    pub place: Vec3,
    /// The light right beside it.
    pub colour: Vec3,
    /// How far it reaches, in metres.
    pub radius: f32,
    /// The beam of a spotlight.
    pub cone: Option<Cone>,
}

/// The beam of a spotlight.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Cone {
    /// The way that it shines.
    pub axis: Vec3,
    /// The cosine of the angle from the axis at which it starts to fade.
    pub inner: f32,
    /// The cosine of the angle from the axis at which it ends.
    pub outer: f32,
}

/// A light that is infinitely far away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Sun {
    /// The way to it.
    pub towards: Vec3,
    /// The light on a surface that faces it.
    pub colour: Vec3,
}

impl Lamp {
    pub(crate) fn shines(&self) -> bool {
        let is_finite =
            self.place.is_finite() && self.colour.is_finite() && self.radius.is_finite();
        is_finite && self.radius > 0.0 && self.colour.min_element() >= 0.0
    }
}

impl Sun {
    pub(crate) fn shines(&self) -> bool {
        self.towards.is_normalized() && self.colour.is_finite() && self.colour.min_element() >= 0.0
    }
}

/// How bright a colour looks.
pub(crate) fn brightness(colour: Vec3) -> f32 {
    colour.dot(Vec3::new(0.25, 0.65, 0.1))
}
