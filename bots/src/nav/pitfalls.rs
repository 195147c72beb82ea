//! Cuts hazards, jump pads and teleporters out of the floor while it is baked. Routes, random spots
//! and footwork all keep to the mesh, so they avoid these at no cost in a match.

use glam::Vec3;
use rerecast::{AreaType, CompactHeightfield};
use ringer_rules::collision::{Bounds, World};
use ringer_rules::movement::MovementTuning;

/// The cells of a floor can lie this far above its surface, in metres.
const HEIGHT_ERROR_M: f32 = 0.1;
/// Kept clear round a pad, in metres. The floor then shrinks from it as from a wall.
const PAD_MARGIN_M: f32 = 0.25;

pub(super) fn close_pitfalls(
    floor: &mut CompactHeightfield,
    world: &World,
    tuning: &MovementTuning,
) {
    let body = |feet: Vec3| {
        let lowest = feet - Vec3::Y * HEIGHT_ERROR_M;
        Bounds::standing_at(lowest, tuning.radius, tuning.height + HEIGHT_ERROR_M)
    };
    for danger in world.dangers() {
        let Bounds { centre, half } = danger.extent();
        close(floor, centre, half + tuning.radius, |feet| danger.touches(body(feet)));
    }
    for portal in world.portals() {
        let Bounds { centre, half } = portal.volume.extent();
        // The floor shrinks from this by a body's width afterwards.
        let spine = |feet| Bounds { half: body(feet).half.with_x(0.15).with_z(0.15), ..body(feet) };
        close(floor, centre, half + tuning.radius, |feet| portal.volume.touches(spine(feet)));
    }
    for mut pad in world.pads().iter().copied() {
        pad.radius += PAD_MARGIN_M;
        let holds = |feet: Vec3| pad.holds(feet) || pad.holds(feet - Vec3::Y * HEIGHT_ERROR_M);
        close(floor, pad.centre, Vec3::splat(pad.radius), holds);
    }
}

/// Closes the floor wherever `is_bad` for the feet, looking no further than `reach` from `centre`.
fn close(floor: &mut CompactHeightfield, centre: Vec3, reach: Vec3, is_bad: impl Fn(Vec3) -> bool) {
    mark(floor, centre, reach, |feet| is_bad(feet).then_some(AreaType::NOT_WALKABLE));
}

/// Gives the open floor within `reach` of `centre` the area that `area_at` has for the feet, if any.
pub(super) fn mark(
    floor: &mut CompactHeightfield,
    centre: Vec3,
    reach: Vec3,
    mut area_at: impl FnMut(Vec3) -> Option<AreaType>,
) {
    let origin = Vec3::from(floor.aabb.min.to_array());
    let cell = Vec3::new(floor.cell_size, floor.cell_height, floor.cell_size);
    let [low, high] =
        [centre - reach, centre + reach].map(|at| ((at - origin) / cell).as_u16vec3());
    for z in low.z..high.z.saturating_add(1).min(floor.height) {
        for x in low.x..high.x.saturating_add(1).min(floor.width) {
            for span in floor.cell_at(x, z).index_range() {
                let place =
                    Vec3::new(f32::from(x) + 0.5, floor.spans[span].y.into(), f32::from(z) + 0.5);
                if floor.areas[span].is_walkable()
                    && let Some(area) = area_at(origin + place * cell)
                {
                    floor.areas[span] = area;
                }
            }
        }
    }
}
