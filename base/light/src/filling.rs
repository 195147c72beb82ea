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
/// At least this share of the floor that it lights must have been dark, so that shadows stay.
const LEAST_SHARE: f32 = 0.4;
/// The most places that are tried, which bounds the time.
const MOST_TRIES: usize = 3000;
/// The floors are looked at about this many metres apart.
const STRIDE_M: f32 = 0.8;

#[derive(Clone, Copy)]
struct Floor {
    place: Vec3,
    normal: Vec3,
    room: f32,
    /// The lamp that would hang above it.
    lamp: Lamp,
    light: f32,
    is_tried: bool,
}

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
    let is_looked_at =
        |it: &Sample| it.facing == UP && it.node.x % stride == 0 && it.node.z % stride == 0;
    let floor_at = |(index, sample): (usize, &Sample)| {
        let lamp = is_looked_at(sample).then(|| lamp_over(tracer, sample))??;
        let (place, normal, room) = (sample.place, sample.normal, room[index].x);
        Some(Floor { place, normal, room, lamp, light: brightness(totals[index]), is_tried: false })
    };
    let mut floors: Vec<_> = samples.all.par_iter().enumerate().filter_map(floor_at).collect();
    floors.sort_by(|a, b| b.room.total_cmp(&a.room));

    let (mut lamps, mut next) = (Vec::new(), 0);
    for _ in 0..MOST_TRIES {
        let is_due = |floor: &Floor| floor.light < DARK && !floor.is_tried;
        let Some(skipped) = floors[next..].iter().position(is_due) else { break };
        next += skipped;
        let Floor { place, lamp, .. } = floors[next];
        let is_near =
            |floor: &&mut Floor| floor.place.distance_squared(place) < lamp.radius.powi(2);
        let near: Vec<_> = floors.iter_mut().filter(is_near).collect();
        let light_on = |it: &&mut Floor| brightness(light_of(tracer, &lamp, it.place, it.normal));
        let added: Vec<_> = near.iter().map(light_on).collect();
        let lit = || near.iter().zip(&added).filter(|(_, added)| **added >= DARK);
        let relieved = lit().filter(|(floor, _)| floor.light < DARK).count() as f32;
        let is_worth_it =
            relieved * area >= LEAST_AREA && relieved >= LEAST_SHARE * lit().count() as f32;
        for (floor, added) in near.into_iter().zip(added) {
            floor.is_tried |= floor.place.distance(place) < 2.0 * STRIDE_M;
            floor.light += if is_worth_it { added } else { 0.0 };
        }
        lamps.extend(is_worth_it.then_some(lamp));
    }
    lamps
}
