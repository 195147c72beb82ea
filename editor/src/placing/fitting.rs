//! Measures the arena round the pointer, so that a piece fits where it is put.

use crate::cuboid::{Cuboid, GRID, snapped, tidy};
use crate::scenery::{REACH_M, Ray};
use glam::{Vec3, vec3};
use ringer_rules::collision::{Bounds, World};

/// The narrowest and lowest gap that counts as a doorway, and the widest and highest, in metres.
const LEAST_DOORWAY: [f32; 2] = [1.0, 1.8];
const MOST_DOORWAY_M: f32 = 6.0;
/// A longer passage than this is a corridor, in metres.
const DEEPEST_DOORWAY_M: f32 = 2.5;
/// The highest that a floor above is looked for, in metres.
const HIGHEST_LEDGE_M: f32 = 24.0;
/// The room over a floor that a player needs, in metres.
const HEADROOM_M: f32 = 1.8;

fn is_free(world: &World, centre: Vec3) -> bool {
    world.fits(Bounds { centre, half: Vec3::splat(0.01) })
}

/// The distance to the nearest solid in a direction, if it is within `reach`.
pub fn gap(world: &World, from: Vec3, direction: Vec3, reach: f32) -> Option<f32> {
    Some(world.cast(from, from + direction * reach)?.fraction * reach)
}

/// The floor below a point that is in the open.
pub fn floor_below(world: &World, point: Vec3) -> Option<Vec3> {
    let depth = gap(world, point, Vec3::NEG_Y, REACH_M).filter(|&depth| depth > 0.0)?;
    Some(tidy(point - Vec3::Y * depth))
}

/// The top of the solid that `place` is in, or else of the one below it.
pub fn floor_near(world: &World, place: Vec3) -> Option<Vec3> {
    let mut above = (1..REACH_M as u32 * 4).map(|step| place + Vec3::Y * 0.25 * step as f32);
    floor_below(world, above.find(|&centre| is_free(world, centre))?)
}

/// The point of the grid nearest to `floor` that is on the same floor and clear of walls.
pub fn standing_place(world: &World, floor: Vec3) -> Vec3 {
    let nearest = snapped(floor).with_y(floor.y);
    let steps = [0.0, -1.0, 1.0].into_iter();
    let around = steps.clone().flat_map(|x| steps.clone().map(move |z| vec3(x, 0.0, z) * GRID));
    let usable = around.filter_map(|offset| {
        let feet = floor_below(world, nearest + offset + Vec3::Y * 0.8)?;
        let body = Bounds { centre: feet + Vec3::Y * 0.65, half: vec3(0.4, 0.2, 0.4) };
        ((feet.y - floor.y).abs() < 0.8 && world.fits(body)).then_some(feet)
    });
    usable.min_by(|a, b| a.distance(floor).total_cmp(&b.distance(floor))).unwrap_or(nearest)
}

/// The height of the lowest floor that is more than `least` above `point` and has headroom.
pub fn floor_above(world: &World, point: Vec3, least: f32) -> Option<f32> {
    let heights = (1..HIGHEST_LEDGE_M as u32 * 2).map(|step| point + Vec3::Y * step as f32 / 2.0);
    let mut floors = heights.filter_map(|centre| floor_below(world, centre));
    let has_room =
        |floor: Vec3| world.is_clear(floor + Vec3::Y * 0.05, floor + Vec3::Y * HEADROOM_M);
    floors.find(|&floor| floor.y > point.y + least && has_room(floor)).map(|floor| floor.y)
}

/// The lowest floor that one could step off to, after rising from the underside of `body`.
pub fn ledge_beside(world: &World, body: Cuboid) -> Option<f32> {
    let reach = (body.size() / 2.0 + 0.45).with_y(0.0);
    let sides = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|side| body.base() + side * reach);
    sides.into_iter().filter_map(|side| floor_above(world, side, 1.0)).min_by(f32::total_cmp)
}

/// The gap between the walls, the floor and the ceiling round `point`, for one who walks along the
/// axis `along`. It has no depth.
pub fn section(world: &World, point: Vec3, along: usize) -> Option<Cuboid> {
    let across = Vec3::AXES[2 - along];
    let [left, right, down, up] =
        [-across, across, Vec3::NEG_Y, Vec3::Y].map(|way| gap(world, point, way, MOST_DOORWAY_M));
    let low = point - across * left? - Vec3::Y * down?;
    let section = Cuboid::between(tidy(low), tidy(point + across * right? + Vec3::Y * up?));
    let sizes = [section.size()[2 - along], section.size().y];
    let fits = |(size, least): (f32, f32)| (least..=MOST_DOORWAY_M).contains(&size);
    sizes.into_iter().zip(LEAST_DOORWAY).all(fits).then_some(section)
}

/// The doorway that the ray passes through shortly before `end`, with the axis that leads through it.
pub fn doorway_on(world: &World, ray: Ray, end: Vec3) -> Option<(Cuboid, usize)> {
    const STEP_M: f32 = 0.05;
    let points = (1..60).map(|step| end - ray.direction * 0.1 * step as f32);
    points.flat_map(|point| [(point, 0), (point, 2)]).find_map(|(point, along)| {
        let (here, axis) = (section(world, point, along)?, Vec3::AXES[along]);
        let area = |it: Cuboid| it.size()[2 - along] * it.size().y;
        // Each way, the passage must soon widen, and not end at a wall or narrow further.
        let depth = |way: Vec3| {
            let steps = (1..=(DEEPEST_DOORWAY_M / STEP_M) as u32).map(|step| step as f32 * STEP_M);
            let mut sections = steps.map(|it| (it, section(world, point + way * it, along)));
            let (depth, next) = sections
                .find(|(_, it)| it.is_none_or(|it| (area(it) - area(here)).abs() > 0.05))?;
            let widens = next.is_none_or(|next| area(next) > area(here));
            (widens && world.is_clear(point, point + way * (depth + 0.5))).then_some(depth)
        };
        let (back, ahead) = (depth(-axis)?, depth(axis)?);
        let middle = ((point[along] + (ahead - back) / 2.0) * 8.0).round() / 8.0;
        (back + ahead <= DEEPEST_DOORWAY_M).then(|| (here.with_range(along, middle, middle), along))
    })
}

/// The way for a door to slide that hides it best: up, to a side or down.
pub fn slide_of(world: &World, door: Cuboid, along: usize) -> Vec3 {
    let across = door.turn * Vec3::AXES[2 - along] * door.size()[2 - along];
    let up = door.turn * Vec3::Y * door.size().y;
    let showing = |travel: &Vec3| {
        let shares = [-0.45, -0.15, 0.15, 0.45].into_iter();
        let points = shares.clone().flat_map(|x| shares.clone().map(move |y| across * x + up * y));
        points.filter(|&point| is_free(world, door.centre() + *travel + point)).count()
    };
    let way = [up, across, -across, -up].into_iter().min_by_key(showing).unwrap_or(up);
    // An edge that ended flush with the wall would flicker through it.
    way - way.normalize_or_zero() * 0.1
}

#[cfg(test)]
mod tests {
    use super::*;
    use ringer_rules::collision::WorldBuilder;

    /// A floor, a wall along X with a doorway from 2 to 5, and a roof over the far side of it.
    fn house() -> World {
        let mut world = WorldBuilder::default();
        world.add_box(vec3(-20.0, -1.0, -20.0), vec3(20.0, 0.0, 20.0));
        world.add_box(vec3(-9.0, 0.0, 4.0), vec3(2.0, 4.0, 4.5));
        world.add_box(vec3(5.0, 0.0, 4.0), vec3(6.0, 4.0, 4.5));
        world.add_box(vec3(2.0, 3.0, 4.0), vec3(5.0, 4.0, 4.5));
        world.add_box(vec3(-9.0, 4.0, 4.0), vec3(6.0, 4.5, 15.0));
        world.build()
    }

    fn towards(origin: Vec3, target: Vec3) -> Ray {
        Ray { origin, direction: (target - origin).normalize() }
    }

    #[test]
    fn a_piece_stands_on_the_grid_and_never_in_a_wall_or_off_an_edge() {
        let place = |floor| standing_place(&house(), floor);
        assert_eq!(place(vec3(5.1, 0.0, 0.4)), vec3(5.0, 0.0, 0.5));
        assert_eq!(place(vec3(0.0, 0.0, 3.9)), vec3(0.0, 0.0, 3.5));
        assert_eq!(place(vec3(0.0, 4.5, 6.0)), vec3(0.0, 4.5, 6.0));
        assert_eq!(place(vec3(40.0, 0.0, 0.0)), vec3(40.0, 0.0, 0.0));
        assert_eq!(floor_near(&house(), vec3(0.0, 0.5, 4.25)), Some(vec3(0.0, 4.5, 4.25)));
    }

    #[test]
    fn a_door_fills_the_doorway_and_slides_into_the_longer_wall() {
        let (world, end) = (house(), vec3(3.0, 0.0, 6.0));
        let ray = towards(vec3(1.0, 6.0, -6.0), end);
        let (door, along) = doorway_on(&world, ray, end).unwrap();
        assert_eq!((door.min, door.max, along), (vec3(2.0, 0.0, 4.25), vec3(5.0, 3.0, 4.25), 2));
        assert_eq!(tidy(slide_of(&world, door, along)), vec3(-2.9, 0.0, 0.0));
        let end = vec3(-3.0, 1.0, 4.0);
        assert_eq!(doorway_on(&world, towards(ray.origin, end), end), None);
    }

    #[test]
    fn a_lift_finds_the_floor_over_it_or_beside_it() {
        let ledge = |x| ledge_beside(&house(), Cuboid::standing_on(vec3(x, 0.0, 9.0), Vec3::ONE));
        assert_eq!([0.0, 6.5, 12.0].map(ledge), [Some(4.5), Some(4.5), None]);
    }
}
