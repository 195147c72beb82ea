//! Rooms made of blocks, and holes cut through blocks.

use super::edit::{Before, Edit};
use crate::cuboid::{Cuboid, TOUCH_M, metres};
use crate::scenery::Scenery;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::node::Node;
use fyroxed_base::scene::commands::graph::DeleteSubGraphCommand;
use glam::{Quat, Vec3};
use ringer_game::Result;

/// The tags of the groups that are selected and resized as one.
pub const ROOM: &str = "room";
pub const CUT: &str = "cut block";
pub const STAIRS: &str = "stairs";

/// The thickness of a room's walls, floor and ceiling, and its height inside, in metres.
pub const WALL_M: f32 = 0.5;
pub const ROOM_HEIGHT_M: f32 = 4.0;
/// A hole goes on through touching blocks up to this thick, and this much further in all.
const THIN_M: f32 = 1.5;
const FURTHER_M: f32 = 3.0;

/// One side of a room, in as many blocks as it takes to go round what was there.
pub struct Side {
    name: &'static str,
    is_wall: bool,
    pub blocks: Vec<Cuboid>,
}

/// The sides of a room that reaches from the surface of its floor to the top of its ceiling.
/// Nothing is built where a block is already, so that rooms can share walls.
pub fn sides_of(room: Cuboid, has_floor: bool, scenery: Scenery) -> Vec<Side> {
    let (Cuboid { min, max, .. }, ceiling) = (room, room.max.y - WALL_M);
    let wall = room.with_range(1, min.y, ceiling);
    let between = wall.with_range(2, min.z + WALL_M, max.z - WALL_M);
    let sides = [
        ("Floor", false, room.with_range(1, min.y - WALL_M, min.y)),
        ("North wall", true, wall.with_range(2, max.z - WALL_M, max.z)),
        ("South wall", true, wall.with_range(2, min.z, min.z + WALL_M)),
        ("West wall", true, between.with_range(0, max.x - WALL_M, max.x)),
        ("East wall", true, between.with_range(0, min.x, min.x + WALL_M)),
        ("Ceiling", false, room.with_range(1, ceiling, max.y)),
    ];
    let mut there = scenery.blocks(Quat::IDENTITY);
    there.retain(|(part, _)| part.is_solid);
    let side = |(name, is_wall, whole)| {
        let blocks = there.iter().fold(vec![whole], |left: Vec<Cuboid>, &(_, block)| {
            left.into_iter().flat_map(|it| it.minus(block)).collect()
        });
        (!blocks.is_empty()).then_some(Side { name, is_wall, blocks })
    };
    sides.into_iter().skip(usize::from(!has_floor)).filter_map(side).collect()
}

/// The room with each side that ends at most a wall's thickness from a wall moved into that wall.
pub fn sharing_walls(room: Cuboid, scenery: Scenery) -> Cuboid {
    let mut blocks = scenery.blocks(Quat::IDENTITY);
    blocks.retain(|(part, _)| part.is_solid);
    let inside = room.with_range(1, room.min.y, room.max.y - WALL_M);
    let mut shared = room;
    for axis in [0, 2] {
        // A wall that only meets the room with its end does not run along it.
        let runs_along = |wall: &Cuboid| {
            let common = wall.max.min(inside.max) - wall.min.max(inside.min);
            is_plate(*wall, axis) && common.y > TOUCH_M && common[2 - axis] > 2.0 * WALL_M + TOUCH_M
        };
        let wall_at = |edge: f32| {
            let distance = |wall: &Cuboid| (wall.min[axis] - edge).max(edge - wall.max[axis]);
            let walls = blocks.iter().map(|&(_, block)| block).filter(runs_along);
            let near = walls.filter(|wall| distance(wall) < WALL_M + TOUCH_M);
            near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
        };
        if let Some(wall) = wall_at(room.min[axis]) {
            shared.min[axis] = wall.max[axis] - WALL_M;
        }
        if let Some(wall) = wall_at(room.max[axis]) {
            shared.max[axis] = wall.min[axis] + WALL_M;
        }
    }
    shared
}

/// A room's size in words, such as `8 × 6 m, 4 m high inside`.
pub fn room_measures(room: Cuboid, height: f32) -> String {
    let [x, z, height] = [room.size().x, room.size().z, height].map(metres);
    format!("{x} × {z} m, {height} m high inside")
}

pub fn build_room(edit: &mut Edit, sides: &[Side], origin: Vec3) -> Result<Handle<Node>> {
    let (wall, floor) = (edit.surface("cube", "panel")?, edit.surface("cube", "floor")?);
    let mut members = Vec::new();
    for side in sides {
        let mut blocks = Vec::new();
        for &body in &side.blocks {
            let block = edit.mesh(side.name, if side.is_wall { &wall } else { &floor });
            edit.fill(block, body, Quat::IDENTITY);
            blocks.push(block);
        }
        members.push(match blocks[..] {
            [block] => block,
            _ => edit.group([side.name, CUT], side.blocks[0].centre(), &blocks),
        });
    }
    Ok(edit.group(["Room", ROOM], origin, &members))
}

/// A box to take out of some blocks.
pub struct Hole {
    pub body: Cuboid,
    blocks: Vec<(Handle<Node>, Cuboid)>,
}

/// Whether a block is thin along `axis`, as a wall is across it and a floor is upwards.
fn is_plate(block: Cuboid, axis: usize) -> bool {
    let size = block.size();
    size[axis] <= THIN_M && size[axis] <= size.min_element() + TOUCH_M
}

impl Hole {
    /// Along `axis` through `wall`, and through any lining on it or second wall behind it.
    pub fn through(wall: Cuboid, outline: Cuboid, axis: usize, scenery: Scenery) -> Self {
        let mut body = outline.with_range(axis, wall.min[axis], wall.max[axis]);
        let limit = body.grown(Vec3::AXES[axis] * FURTHER_M);
        let all = scenery.blocks(wall.turn);
        let is_within = |block: Cuboid, range: Cuboid| {
            block.min[axis] > range.min[axis] - TOUCH_M
                && block.max[axis] < range.max[axis] + TOUCH_M
        };
        while let Some(&(_, next)) = all.iter().find(|&&(_, block)| {
            block.overlaps(body.grown(Vec3::AXES[axis] * 3.0 * TOUCH_M))
                && is_plate(block, axis)
                && !is_within(block, body)
                && is_within(block, limit)
        }) {
            let both = body.union(next);
            body = body.with_range(axis, both.min[axis], both.max[axis]);
        }
        let cut = all.into_iter().filter(|&(_, it)| it.overlaps(body) && is_within(it, body));
        Self { body, blocks: cut.map(|(part, block)| (part.node.handle(), block)).collect() }
    }

    /// Through the floors that lie across a shaft.
    pub fn shaft(body: Cuboid, scenery: Scenery) -> Self {
        let is_floor = |it: Cuboid| {
            it.overlaps(body) && it.min.y > body.min.y + 1.0 && it.max.y < body.max.y + TOUCH_M
        };
        let cut = scenery.blocks(body.turn).into_iter().filter(|&(_, block)| is_floor(block));
        Self { body, blocks: cut.map(|(part, block)| (part.node.handle(), block)).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    /// Replaces each block with what is left of it.
    pub fn cut(&self, edit: &mut Edit) {
        for &(block, whole) in &self.blocks {
            let graph = &mut edit.scene.graph;
            let (before, parent) = (Before::of(graph, block), graph[block].parent());
            let mut parts = Vec::new();
            for rest in whole.minus(self.body) {
                let mut part = graph.copy_single_node(block);
                *part.local_transform_mut() = before.stretched(whole, rest);
                parts.push(graph.add_node(part));
            }
            if parts.len() > 1 && graph[parent].tag() != CUT {
                let (name, origin) = (graph[block].name_owned(), **before.transform.position());
                parts = vec![edit.group([&name, CUT], origin.into(), &parts)];
            }
            parts.into_iter().for_each(|part| edit.add(part, parent));
            edit.commands.push(DeleteSubGraphCommand::new(block));
        }
    }
}
