//! Bakes the light of a [`Level`] into a [`Volume`], which gives the light at any place and for any
//! facing. One volume therefore serves walls, doors and players alike, whatever their materials.
//!
//! Rays from the places where players go find the surfaces that can be seen, and put a sample on
//! them at each node of a lattice. The samples are lit by the lamps, the sun and the sky, and then
//! by each other. Floors that stay dark get lamps of their own. Probes on a coarser lattice take
//! the light in the air.

#![warn(missing_docs)]

mod assembling;
mod filling;
mod lamps;
mod lattice;
mod level;
mod probes;
mod samples;
mod shading;
mod tracer;
mod volume;

pub use level::{Cone, Face, Lamp, Level, Sun, Surface};
pub use volume::{BRIGHTEST, Volume};

use glam::Vec3;
use lattice::{Lattice, sphere};
use samples::Samples;
use shading::Shading;
use tracer::Tracer;

/// Changes whenever the same level would be baked differently, so that a kept volume is not used.
pub const VERSION: u32 = 3;

/// The light is baked this far beyond the outermost place or lamp, in metres.
const MARGIN_M: f32 = 40.0;
/// The lattice is made coarse enough for about this many samples, which bounds the time.
const SAMPLES: f32 = 200_000.0;
const FINEST_M: f32 = 0.25;
/// A place is indoors if less than this share of the rays upwards from it reach the sky.
const INDOORS: f32 = 0.04;

impl Level {
    /// Whether at least a fifth of the level's places are indoors.
    pub fn is_roofed(&self) -> bool {
        let tracer = Tracer::new(self);
        let upwards: Vec<_> = sphere(256).filter(|way| way.y > 0.0).collect();
        let is_indoors = |&&place: &&Vec3| {
            let open = upwards.iter().filter(|&&way| tracer.sees_sky(place, way)).count();
            (open as f32) < INDOORS * upwards.len() as f32
        };
        let indoors = self.places.iter().filter(is_indoors).count();
        indoors > 0 && indoors * 5 >= self.places.len()
    }

    /// Bakes the light, on every core. The same level always gives the same volume. A level with no
    /// face near its places has none.
    pub fn bake(&self) -> Option<Volume> {
        let tracer = Tracer::new(self);
        let (low, high) = tracer.bounds()?;
        let lamps = self.lamps.iter().filter(|lamp| lamp.shines());
        let places = self.places.iter().copied().filter(|place| place.is_finite());
        let mut starts: Vec<_> = places.chain(lamps.map(|lamp| lamp.place)).collect();
        let (mut from, mut to) = (low, high);
        if starts.is_empty() {
            starts.extend([low.midpoint(high), low.midpoint(high).with_y(high.y + 2.0)]);
        } else {
            from = from.max(starts.iter().copied().reduce(Vec3::min)? - MARGIN_M);
            to = to.min(starts.iter().copied().reduce(Vec3::max)? + MARGIN_M);
        }
        if from.cmpgt(to).any() {
            return None;
        }
        // Players rise above the highest wall.
        to.y += 4.0;

        let rough = Lattice::over(from, to, ((to - from).max_element() / 80.0).max(1.5));
        let count = Samples::find(&tracer, rough, &starts, usize::MAX).all.len() as f32;
        let spacing = (rough.spacing * (count / SAMPLES).sqrt()).max(FINEST_M);
        let lattice = Lattice::over(from, to, spacing);
        let samples = Samples::find(&tracer, lattice, &starts, 2 * SAMPLES as usize);
        if samples.all.is_empty() {
            return None;
        }

        let mut shading = Shading::new(self, &tracer, &samples);
        shading.add_lamps(filling::lamps_for_dark_floors(&tracer, &samples, &shading.totals()));
        let probes = probes::bake(&tracer, &samples, &shading, &starts);
        Some(assembling::volume(&tracer, &samples, &shading, &probes))
    }
}
