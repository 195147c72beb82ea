//! Where a craft is put: on the grid, or back at its last gate.

use crate::course::Course;
use crate::physics::Sea;
use crate::scripts::{Hovercraft, Racer};
use glam::Vec3;
use ringer_game::simulation::{Field, Spawn};
use ringer_rules::{Aim, NetId};

/// Metres between craft that are put side by side, or one behind the other.
const SPACING: f32 = 4.0;
/// How many times a full grid is repeated behind itself.
const EXTRA_ROWS: u8 = 32;
/// Metres past its last gate at which a craft is put back.
const PAST_GATE: f32 = 3.0;

/// The best place that is free; none if there is no room anywhere.
pub(super) fn mark_for(field: &Field, course: &Course, player: NetId) -> Option<Spawn> {
    let authority = &*field.authority;
    let (objects, world) = (authority.objects(), authority.world());
    let passed = objects.script::<Racer>(field.graph, player)?.gates_passed();
    let handling = *objects.script::<Hovercraft>(field.graph, player)?.handling;
    let marks: Vec<Spawn> = match passed.checked_sub(1).and_then(|last| course.index(last)) {
        Some(last) => {
            let gate = course.gates[last];
            let lanes = [0.0, 1.0, -1.0, 2.0, -2.0].map(|lane| lane * SPACING);
            let lanes = lanes.into_iter().filter(|side| side.abs() < gate.half_width);
            let feet = lanes.map(|side| gate.foot + gate.way * PAST_GATE + gate.across() * side);
            feet.map(|feet| Spawn { feet, aim: Aim::towards(gate.way) }).collect()
        }
        None => {
            let first = course.gates.first()?.foot;
            let mut points: Vec<_> = field.spawn_points().iter().map(|(point, _)| *point).collect();
            points.sort_by(|a, b| a.feet.distance(first).total_cmp(&b.feet.distance(first)));
            points
        }
    };
    let behind = |rows: u8| {
        let back = move |mark: &Spawn| Spawn {
            feet: mark.feet - mark.aim.forward() * SPACING * f32::from(rows),
            ..*mark
        };
        marks.iter().map(back)
    };
    let afloat = |mark: Spawn| {
        let sea =
            world.attached::<Sea>().filter(|sea| mark.feet.y < sea.level + handling.cushion_m);
        let floor =
            sea.map_or(mark.feet.y, |sea| sea.at(authority.tick().into()).height(mark.feet));
        Spawn { feet: mark.feet.with_y(floor) + Vec3::Y * handling.ride_height(), ..mark }
    };
    let is_free = |mark: &Spawn| {
        let room = authority.rules().movement.bounds(mark.feet, false);
        let mut others = authority.bodies.iter().filter(|(id, _)| *id != player);
        world.fits(room) && others.all(|(_, other)| !other.overlaps(&room))
    };
    (0..=EXTRA_ROWS).flat_map(behind).map(afloat).find(is_free)
}
