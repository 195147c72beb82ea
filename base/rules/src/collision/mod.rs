//! The solid world. Solids are convex pieces in a bounding volume hierarchy, against which boxes
//! are swept and rays are cast.

mod columns;
mod convex;
mod fittings;
mod hull;
mod schedule;
mod tree;
mod volumes;
mod world;

pub use convex::{Hit, SKIN};
pub use fittings::{Liquid, Portal, Sensor, Volume, signal_named};
pub use hull::Hull;
pub use schedule::{Leg, Schedule};
pub use volumes::{Danger, Pad};
pub(crate) use world::Nearby;
pub use world::{Closing, Fittings, MAX_MOVERS, Mover, MoverKind, Shove};
pub use world::{Cover, World, WorldBuilder};

use glam::{Vec3, Vec3A};

/// A triangle, with its corners in counter-clockwise order as seen from outside.
pub type Triangle = [Vec3; 3];

/// An axis-aligned box, the shape of everything that moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The middle of the box.
    pub centre: Vec3,
    /// Half the box's size along each axis.
    pub half: Vec3,
}

impl Bounds {
    /// The box of a body whose feet are at `feet`.
    pub fn standing_at(feet: Vec3, radius: f32, height: f32) -> Self {
        let half = Vec3::new(radius, height / 2.0, radius);
        Self { centre: feet + Vec3::Y * half.y, half }
    }

    /// The same box, `shift` further on.
    pub fn moved(self, shift: Vec3) -> Self {
        Self { centre: self.centre + shift, ..self }
    }

    /// The box with each side `margin` metres further out.
    pub fn grown(self, margin: f32) -> Self {
        Self { half: self.half + margin, ..self }
    }

    /// The box around all that this one passes through along `motion`.
    pub fn swept(self, motion: Vec3) -> Self {
        Self { centre: self.centre + motion / 2.0, half: self.half + motion.abs() / 2.0 }
    }

    /// Whether the two boxes share any volume. Boxes that only touch do not.
    #[inline]
    pub fn overlaps(&self, other: &Bounds) -> bool {
        let [centre, half, other_centre, other_half] =
            [self.centre, self.half, other.centre, other.half].map(Vec3A::from);
        (centre - other_centre).abs().cmplt(half + other_half).all()
    }

    /// Where `mover` first touches this box on its way along `motion`.
    #[inline]
    pub fn stops(&self, mover: Bounds, motion: Vec3) -> Option<Hit> {
        let reach = Bounds { centre: mover.centre, half: mover.half + motion.abs() + SKIN };
        self.overlaps(&reach).then(|| self.sweep(mover, motion))?
    }

    fn sweep(&self, mover: Bounds, motion: Vec3) -> Option<Hit> {
        convex::sweep(&convex::box_planes(*self), mover, motion)
    }
}
