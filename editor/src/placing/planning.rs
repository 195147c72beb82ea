//! Works out where a click or a drag would put a piece.

use super::extent::{box_of, room_of};
use super::fitting::{self, floor_below, gap};
use super::pieces::{Make, Plan};
use super::walls::{Hole, ROOM_HEIGHT_M, WALL_M, sharing_walls, sides_of};
use crate::cuboid::{Cuboid, GRID, TOUCH_M, main_axis, snapped, tidy};
use crate::scenery::{REACH_M, Ray, Scenery, Spot, is_block};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::node::Node;
use glam::{Quat, Vec3, vec3};
use ringer_game::{Error, Result};
use ringer_rules::collision::World;
use ringer_rules::flat;
use std::f32::consts::{FRAC_PI_2, PI};

/// The sizes that a click gives, in metres.
const BLOCK: Vec3 = vec3(4.0, 2.0, 4.0);
const RAMP: Vec3 = vec3(3.0, 2.0, 4.0);
const ROOM: Vec3 = vec3(12.0, ROOM_HEIGHT_M + WALL_M, 12.0);
const LIFT: Vec3 = vec3(3.0, 0.2, 3.0);
const POOL: Vec3 = vec3(6.0, 2.0, 6.0);
const ZONE: Vec3 = vec3(8.0, 4.0, 8.0);
const DOORWAY_M: f32 = 3.0;
/// A door is thinner than a wall, so that it can slide into one unseen.
const DOOR_DEPTH_M: f32 = 0.25;

/// A click or a drag, as far as it has come.
#[derive(Clone, Copy)]
pub struct Stroke {
    /// Where the drag began, or where the click is.
    pub spot: Spot,
    /// Through the pointer as it is now.
    pub ray: Ray,
    pub is_drag: bool,
    /// The way that a click makes a piece face.
    pub heading: Quat,
}

impl Stroke {
    /// The way that it points over the ground from `place`, in steps of 15 degrees.
    pub fn facing_from(&self, place: Vec3) -> Option<Quat> {
        let run = self.ray.on_plane(place, Vec3::Y).filter(|_| self.is_drag)? - place;
        let step = PI / 12.0;
        Some(Quat::from_rotation_y((run.x.atan2(run.z) / step).round() * step))
    }

    /// The flat rectangle that was dragged out from `from`, across the axis of the frame `turn`.
    fn rectangle(&self, from: Vec3, turn: Quat, axis: usize) -> Option<Cuboid> {
        let to = self.ray.on_plane(from, turn * Vec3::AXES[axis]).filter(|_| self.is_drag)?;
        let [from, to] = [from, to].map(|point| turn.inverse() * point);
        let drawn = Cuboid { turn, ..Cuboid::between(snapped(from), snapped(to)) };
        let drawn = Cuboid { max: drawn.max.max(drawn.min + GRID), ..drawn };
        Some(drawn.with_range(axis, from[axis], from[axis]))
    }
}

/// The arena that a piece is planned for.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub scenery: Scenery<'a>,
    /// All its solids, with those that are hidden or unseen.
    pub world: &'a World,
    /// The height of open water, or else of the grid.
    pub ground: f32,
    pub is_flooded: bool,
}

/// The turn that lays +Z along the level axis that is nearest to `direction`.
fn quarter_towards(direction: Vec3) -> Quat {
    Quat::from_rotation_y((direction.x.atan2(direction.z) / FRAC_PI_2).round() * FRAC_PI_2)
}

impl Site<'_> {
    /// The solid, the water or the grid that a ray meets, apart from the nodes that are `ignored`.
    pub fn spot(&self, ray: Ray, ignored: impl Fn(Handle<Node>) -> bool) -> Option<Spot> {
        let solid = self.scenery.pick(ray, |part| part.is_solid && !ignored(part.node.handle()));
        let ground = ray.on_plane(Vec3::Y * self.ground, Vec3::Y);
        let ground = ground.map(|point| Spot::level(point.with_y(self.ground)));
        solid.filter(|it| !self.is_flooded || it.point.y >= self.ground).or(ground)
    }

    /// The spot itself on a floor, and the floor before it on a wall.
    fn floor_at(&self, spot: Spot) -> Vec3 {
        let before = spot.point + spot.normal * 0.4;
        let bottom = || box_of(self.scenery.graph, spot.node).map_or(self.ground, |it| it.base().y);
        match spot.is_floor() {
            true => spot.point,
            false => floor_below(self.world, before).unwrap_or_else(|| before.with_y(bottom())),
        }
    }

    /// Where a thing stands that is put at a spot.
    pub fn landing(&self, spot: Spot) -> Vec3 {
        fitting::standing_place(self.world, self.floor_at(spot))
    }

    /// The frame of the face that a spot is on, with the axis that points out of that face.
    fn face(&self, spot: Spot) -> (Quat, usize) {
        let own = box_of(self.scenery.graph, spot.node).map(|it| it.turn);
        let turn = own.filter(|turn| (turn.inverse() * spot.normal).abs().max_element() > 0.999);
        let turn = turn.unwrap_or_default();
        (turn, main_axis(turn.inverse() * spot.normal))
    }

    /// A box that stands on the floor at `height`: as it was dragged out, or else of this size.
    fn footprint(&self, stroke: Stroke, height: f32, size: Vec3) -> Cuboid {
        let from = stroke.spot.point.with_y(height);
        let size = tidy((stroke.heading * size).abs());
        let away = if stroke.spot.is_floor() { Vec3::ZERO } else { flat(stroke.spot.normal) };
        match stroke.rectangle(from, Quat::IDENTITY, 1) {
            Some(drawn) => drawn.with_range(1, height, height + size.y),
            None => Cuboid::standing_on(from + away * size / 2.0, size),
        }
    }

    pub fn plan(&self, make: Make, stroke: Stroke) -> Result<Plan> {
        let floor = self.floor_at(stroke.spot);
        let standing = |size| self.footprint(stroke, floor.y, size);
        let filling = |body| Plan { body: Some(body), ..Plan::default() };
        Ok(match make {
            Make::Block => filling(self.block(stroke).unwrap_or_else(|| standing(BLOCK))),
            Make::Room => self.room(stroke)?,
            Make::Doorway => Plan { hole: Some(self.hole(stroke)?.0), ..Plan::default() },
            Make::Ramp | Make::Stairs => self.slope(stroke, standing(RAMP)),
            Make::Door => self.door(stroke),
            Make::Lift => {
                let body = standing(LIFT);
                let top =
                    fitting::ledge_beside(self.world, body).unwrap_or(floor.y + ROOM_HEIGHT_M);
                let hole = Hole::shaft(body.with_range(1, floor.y, top), self.scenery);
                Plan { travel: Vec3::Y * (top - body.max.y), hole: Some(hole), ..filling(body) }
            }
            Make::Button => self.button(stroke.spot),
            Make::Light => {
                let place = self.landing(stroke.spot);
                let ceiling = gap(self.world, place + Vec3::Y, Vec3::Y, REACH_M).unwrap_or(REACH_M);
                Plan { place: place + Vec3::Y * (ceiling + 0.4).min(3.5), ..Plan::default() }
            }
            Make::Pool => {
                let body = standing(POOL);
                let is_open =
                    |&rim: &f32| self.world.is_clear(body.centre(), body.centre().with_y(rim));
                let rim = fitting::ledge_beside(self.world, body).filter(is_open);
                filling(body.with_range(1, floor.y, rim.map_or(body.max.y, |rim| rim - 0.25)))
            }
            Make::Zone => filling(standing(ZONE)),
            Make::Volume(_, size) => filling(standing(size)),
            Make::Prefab(_) | Make::Registered(_) => {
                let place = self.landing(stroke.spot);
                let facing = stroke.facing_from(place).unwrap_or(stroke.heading);
                Plan { place, facing, ..Plan::default() }
            }
        })
    }

    /// A block that is dragged out stands out from the face that it was drawn on.
    fn block(&self, stroke: Stroke) -> Option<Cuboid> {
        let (turn, axis) = self.face(stroke.spot);
        let drawn = stroke.rectangle(stroke.spot.point, turn, axis)?;
        let outwards = (turn.inverse() * stroke.spot.normal)[axis].signum();
        Some(drawn.with_range(axis, drawn.min[axis], drawn.min[axis] + outwards * BLOCK.y))
    }

    /// A drag that ends on a block ends at its foot, and not on the ground that the block hides.
    fn ending_at_block(&self, stroke: Stroke) -> Stroke {
        let end = self.scenery.pick(stroke.ray, |part| part.is_solid && is_block(part.node));
        match end.filter(|end| end.point.y > stroke.spot.point.y + TOUCH_M) {
            Some(end) => {
                Stroke { ray: Ray { origin: end.point, direction: Vec3::NEG_Y }, ..stroke }
            }
            None => stroke,
        }
    }

    fn room(&self, stroke: Stroke) -> Result<Plan> {
        let stroke = self.ending_at_block(stroke);
        let (graph, spot) = (self.scenery.graph, stroke.spot);
        let other =
            room_of(graph, spot.node).and_then(|it| Some((it, box_of(graph, it.handle())?)));
        let (body, has_floor) = match other {
            Some((_, below)) if !stroke.is_drag && below.turn == Quat::IDENTITY => {
                (below.with_range(1, below.max.y, below.max.y + ROOM.y), false)
            }
            // One that starts on the top of a wall, under a hidden ceiling, is meant to adjoin.
            Some((room, whole)) if spot.point.y < whole.max.y - WALL_M / 2.0 => {
                let drop = Vec3::Y * (spot.point.y - room.global_position().y);
                let ray = Ray { origin: stroke.ray.origin - drop, ..stroke.ray };
                (self.footprint(Stroke { ray, ..stroke }, room.global_position().y, ROOM), true)
            }
            _ => (self.footprint(stroke, self.floor_at(spot).y, ROOM), true),
        };
        let body = if stroke.is_drag { sharing_walls(body, self.scenery) } else { body };
        let body = Cuboid { max: body.max.max(body.min + 4.0 * WALL_M), ..body };
        let sides = sides_of(body, has_floor, self.scenery);
        if sides.is_empty() {
            return Err(Error::new("there is a room here already"));
        }
        Ok(Plan { body: Some(body), sides, ..Plan::default() })
    }

    /// The hole, and the axis that leads through it.
    fn hole(&self, stroke: Stroke) -> Result<(Hole, usize)> {
        let (graph, spot) = (self.scenery.graph, stroke.spot);
        let node = graph.try_get_node(spot.node).map_err(|_| Error::new("point at a wall"))?;
        let wall = box_of(graph, spot.node).filter(|_| is_block(node)).ok_or_else(|| {
            Error::new(format!("{:?} is not a plain block, and cannot be cut", node.name()))
        })?;
        let axis = main_axis(wall.turn.inverse() * spot.normal);
        let (point, half) = (wall.turn.inverse() * spot.point, DOORWAY_M / 2.0);
        let outline = stroke.rectangle(spot.point, wall.turn, axis).unwrap_or_else(|| {
            let around = Cuboid::between(snapped(point) - half, snapped(point) + half);
            let around = Cuboid { turn: wall.turn, ..around };
            if axis == 1 {
                return around;
            }
            // The floor before the outside of an upper storey is far below its doorway.
            let floor = (wall.turn.inverse() * self.floor_at(spot)).y;
            let sill = if point.y - floor < DOORWAY_M { floor } else { floor.max(wall.min.y) };
            let across = 2 - axis;
            let (least, most) = (wall.min[across] + WALL_M, wall.max[across] - WALL_M - DOORWAY_M);
            let from = if least <= most {
                around.min[across].clamp(least, most)
            } else {
                around.min[across]
            };
            around.with_range(1, sill, sill + DOORWAY_M).with_range(across, from, from + DOORWAY_M)
        });
        let hole = Hole::through(wall, outline, axis, self.scenery);
        if hole.is_empty() {
            return Err(Error::new("there is nothing to cut here"));
        }
        Ok((hole, axis))
    }

    /// In the doorway that is pointed at, or in a new one, or across a corridor, or else in the open.
    fn door(&self, stroke: Stroke) -> Plan {
        let Stroke { spot, ray, is_drag, .. } = stroke;
        let found = fitting::doorway_on(self.world, ray, spot.point).filter(|_| !is_drag);
        let new = self.hole(stroke).ok().filter(|&(_, axis)| found.is_none() && axis != 1);
        let (opening, along) =
            found.or(new.as_ref().map(|(hole, axis)| (hole.body, *axis))).unwrap_or_else(|| {
                let place = self.landing(spot);
                let corridor =
                    |along| Some((fitting::section(self.world, place + Vec3::Y, along)?, along));
                let along = main_axis(stroke.heading * Vec3::Z);
                let open = Cuboid::standing_on(place, Vec3::splat(DOORWAY_M));
                corridor(0).or(corridor(2)).unwrap_or((open, along))
            });
        let (middle, half) = (opening.min[along].midpoint(opening.max[along]), DOOR_DEPTH_M / 2.0);
        let body = opening.with_range(along, middle - half, middle + half);
        Plan {
            body: Some(body),
            facing: quarter_towards(Vec3::AXES[along]),
            travel: fitting::slide_of(self.world, body, along),
            hole: new.map(|(hole, _)| hole),
            ..Plan::default()
        }
    }

    /// It rises the way that it was dragged, to the floor at its top if it can climb that high.
    fn slope(&self, stroke: Stroke, body: Cuboid) -> Plan {
        let dragged = stroke.facing_from(stroke.spot.point.with_y(body.min.y));
        let facing = dragged.map_or(stroke.heading, |it| quarter_towards(it * Vec3::Z));
        let (forward, run) = (facing * Vec3::Z, (facing * Vec3::Z).abs().dot(body.size()));
        let [inside, beyond] = [-0.25, 0.25].map(|it| body.base() + forward * (run / 2.0 + it));
        let ledge = fitting::floor_above(self.world, beyond, 0.1).filter(|&top| {
            top - body.min.y <= run
                && self.world.is_clear(inside + Vec3::Y * 0.1, inside.with_y(top))
        });
        let top = ledge.unwrap_or(body.min.y + RAMP.y.min(run / 2.0));
        Plan { body: Some(body.with_range(1, body.min.y, top)), facing, ..Plan::default() }
    }

    /// A knob on a wall or a plate on a floor, which sinks in when it is pressed.
    fn button(&self, spot: Spot) -> Plan {
        let (turn, axis) = self.face(spot);
        let (point, normal) = (turn.inverse() * spot.point, turn.inverse() * spot.normal);
        let half = if axis == 1 { 0.5 } else { 0.25 };
        let around =
            Cuboid { turn, ..Cuboid::between(snapped(point) - half, snapped(point) + half) };
        let outwards = normal[axis].signum();
        Plan {
            body: Some(around.with_range(axis, point[axis], point[axis] + outwards * 0.2)),
            facing: match axis {
                1 => Quat::from_rotation_x(-outwards * FRAC_PI_2),
                _ => quarter_towards(normal),
            },
            travel: turn * Vec3::AXES[axis] * -outwards * 0.15,
            ..Plan::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::placing::extent::height_inside;
    use crate::scenery::tests::{add_block, whole};
    use fyrox::scene::graph::Graph;
    use ringer_rules::collision::WorldBuilder;

    /// A room from 0 to 14 along X, and from -7 to 7 along Z.
    fn first_room() -> (Graph, Cuboid) {
        let mut graph = Graph::new();
        let room = Cuboid::between(vec3(0.0, 0.0, -7.0), vec3(14.0, ROOM.y, 7.0));
        for block in sides_of(room, true, whole(&graph)).into_iter().flat_map(|it| it.blocks) {
            add_block(&mut graph, block);
        }
        (graph, room)
    }

    #[test]
    fn a_room_that_is_dragged_onto_a_wall_or_nearly_to_it_shares_it() {
        let ((graph, _), world) = (first_room(), WorldBuilder::default().build());
        let scenery = Scenery { cut: ROOM_HEIGHT_M, ..whole(&graph) };
        let site = Site { scenery, world: &world, ground: 0.0, is_flooded: false };
        let dragged = |eye: Vec3, end: Vec3| {
            let ray = Ray { origin: eye, direction: (end - eye).normalize() };
            let spot = Spot::level(vec3(-12.0, 0.0, 7.0));
            let plan = site.room(Stroke { spot, ray, is_drag: true, heading: Quat::IDENTITY });
            let plan = plan.unwrap();
            (plan.body.unwrap().max.x, plan.sides.len())
        };
        let [left, above, right] = [-13.0, 0.0, 13.0].map(|x| vec3(x, 18.0, -5.0));
        for eye in [left, above, right] {
            assert_eq!(dragged(eye, vec3(0.25, ROOM_HEIGHT_M, -6.9)), (0.5, 5), "{eye}");
        }
        for (eye, x) in [(left, -0.5), (left, -0.1), (above, 1.0)] {
            assert_eq!(dragged(eye, vec3(x, 0.0, -7.1)), (0.5, 5), "{x}");
        }
        assert_eq!(dragged(left, vec3(-1.0, 0.0, -7.0)), (-1.0, 6));
    }

    #[test]
    fn a_placed_room_is_as_high_inside_as_the_manual_says() {
        let (graph, room) = first_room();
        let with_floor = room.with_range(1, -WALL_M, room.max.y);
        assert_eq!(height_inside(&graph, graph.get_root(), with_floor), 4.0);
    }
}
