//! Hangs lamps over the floors that a level's own lights leave dark.

use crate::lamps::light_of;
use crate::lattice::UP;
use crate::level::{Lamp, brightness};
use crate::samples::{Sample, Samples};
use crate::tracer::Tracer;
use glam::{Vec3, vec3};
use rayon::prelude::*;

/// A floor with less light than this is dark.
const DARK: f32 = 0.1;
/// The light on the floor right below a new lamp.
const BELOW: f32 = 0.65;
const COLOUR: Vec3 = vec3(1.14, 0.98, 0.78);
/// A floor with less room above it is none that players fight on.
const LOWEST_ROOM_M: f32 = 1.7;
const HIGHEST_LAMP_M: f32 = 4.5;
/// A new lamp must bring at least this many square metres out of the dark.
const LEAST_AREA: f32 = 2.5;
/// The most places that are tried, which bounds the time.
const MOST_TRIES: usize = 3000;
/// The floors are looked at about this many metres apart.
const STRIDE_M: f32 = 0.8;

/// The lamp that would light the room above a floor.
fn lamp_over(tracer: &Tracer, floor: &Sample) -> Option<Lamp> {
    let top = floor.place + Vec3::Y * (HIGHEST_LAMP_M + 1.0);
    let room = tracer.slide(floor.place, top, 0.0).y - floor.place.y;
    let height = (room * 0.72).min(HIGHEST_LAMP_M);
    let radius = 3.5 + 2.0 * height;
    (room >= LOWEST_ROOM_M).then(|| Lamp {
        place: floor.place + Vec3::Y * height,
        colour: COLOUR * BELOW / (1.0 - height / radius).powi(2),
        radius,
        cone: None,
    })
}

/// Starts with the floors that are furthest from any wall, so that lamps hang in the middle of
/// rooms and corridors. `totals` has the light that each sample has already.
pub fn lamps_for_dark_floors(tracer: &Tracer, samples: &Samples, totals: &[Vec3]) -> Vec<Lamp> {
    let stride = (STRIDE_M / samples.lattice.spacing).round().max(1.0) as i32;
    let area = (stride as f32 * samples.lattice.spacing).powi(2);
    let room = samples.smooth(samples.all.iter().map(|it| Vec3::X * it.room).collect());
    let floor_at = |(index, sample): (usize, &Sample)| {
        let light = brightness(totals[index]);
        let is_looked_at = sample.node.x % stride == 0 && sample.node.z % stride == 0;
        let is_dark = sample.facing == UP && is_looked_at && light < DARK;
        Some((index, light, is_dark.then(|| lamp_over(tracer, sample))??))
    };
    let mut dark: Vec<_> = samples.all.par_iter().enumerate().filter_map(floor_at).collect();
    dark.sort_by(|a, b| room[a.0].x.total_cmp(&room[b.0].x));

    let mut lamps = Vec::new();
    for _ in 0..MOST_TRIES {
        let Some((_, _, lamp)) = dark.pop() else { break };
        let lit = |&(index, light, _): &(usize, f32, Lamp)| {
            let floor = &samples.all[index];
            light + brightness(light_of(tracer, &lamp, floor.place, floor.normal))
        };
        let after: Vec<_> = dark.par_iter().with_min_len(512).map(lit).collect();
        if after.iter().filter(|&&light| light >= DARK).count() as f32 * area >= LEAST_AREA {
            lamps.push(lamp);
        }
        for (floor, light) in dark.iter_mut().zip(after) {
            floor.1 = light;
        }
        dark.retain(|floor| floor.1 < DARK);
    }
    lamps
}
