//! The things that the panel's buttons place, and how each is built.

use super::edit::{Edit, free_name};
use super::walls::{self, Hole, STAIRS, Side};
use crate::cuboid::{Cuboid, tidy};
use fyrox::core::pool::Handle;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::{Quat, Vec3, vec3};
use ringer_game::Result;
use ringer_game::editing;
use ringer_game::objects::Registry;
use ringer_game::scripts::{Button, Door, Lift, Waypoint, Zone};
use ringer_rules::files::caseless_name;

/// The greatest rise of one step, in metres.
const STEP_M: f32 = 0.25;

pub struct Piece {
    pub name: &'static str,
    pub tip: &'static str,
    pub make: Make,
}

#[derive(Clone, Copy)]
pub enum Make {
    Block,
    Room,
    Doorway,
    Ramp,
    Stairs,
    Door,
    Lift,
    Button,
    Light,
    Pool,
    Zone,
    /// A prefab whose scale is its size, and the size that a click gives it.
    Volume(&'static str, Vec3),
    Prefab(&'static str),
    /// A piece from the registry.
    Registered(editing::Piece),
}

/// Where a piece would go.
#[derive(Default)]
pub struct Plan {
    /// The point that it stands on, if it has no `body`.
    pub place: Vec3,
    /// The box that it fills.
    pub body: Option<Cuboid>,
    /// Turns its Z axis, within its `body` if it has one.
    pub facing: Quat,
    /// How far it moves in the game.
    pub travel: Vec3,
    pub hole: Option<Hole>,
    pub sides: Vec<Side>,
}

const fn piece(name: &'static str, make: Make, tip: &'static str) -> Piece {
    Piece { name, tip, make }
}

/// These come first, and have a part of the panel to themselves.
#[rustfmt::skip]
pub const BUILDING: [Piece; 7] = [
    piece("Block", Make::Block, "A wall, floor or platform."),
    piece("Room", Make::Room, "A floor, four walls and a ceiling."),
    piece("Doorway", Make::Doorway, "Cuts a doorway, a window or a hole in a floor."),
    piece("Ramp", Make::Ramp, "Players climb up to 45 degrees."),
    piece("Stairs", Make::Stairs, "Steps of up to 0.25 m."),
    piece("Door", Make::Door, "A door that fills its doorway, and opens for whoever comes near."),
    piece("Lift", Make::Lift, "A platform that rises to the next floor, through a hole that is cut for it."),
];

#[rustfmt::skip]
const GEAR: [Piece; 17] = [
    piece("Spawn", Make::Prefab("spawn_point"), "Players appear here, facing along its arrow."),
    piece("Spawner", Make::Prefab("weapon_spawner"), "Offers weapons from its list. Drag a weapon onto it to add one."),
    piece("Health", Make::Prefab("health_pack"), "A health pack."),
    piece("Armour", Make::Prefab("armour"), "Armour, which takes most of each hit. Its taking is heard from far off."),
    piece("Power", Make::Prefab("power"), "Multiplies its taker's damage for a while. Everyone is told who has it."),
    piece("Jetpack", Make::Prefab("jetpack"), "A jetpack to pick up."),
    piece("Jump pad", Make::Prefab("jump_pad"), "Throws players to its child node Target."),
    piece("Teleporter", Make::Prefab("teleporter"), "Sends players to its child node Exit."),
    piece("Button", Make::Button, "Works a door or a lift when it is touched."),
    piece("Trigger", Make::Volume("trigger", vec3(2.0, 2.0, 2.0)), "An unseen box that works a door or a lift when it is entered."),
    piece("Hazard", Make::Volume("hazard", vec3(4.0, 0.5, 4.0)), "A box that hurts whoever is in it."),
    piece("Pool", Make::Pool, "Water to swim in. In a pit, it comes up to just below the rim."),
    piece("Light", Make::Light, "A light that hangs over the floor."),
    piece("Zone", Make::Zone, "A box that bots know by its name or number."),
    piece("Waypoint", Make::Prefab("waypoint"), "The next stop of the selected waypoint's route, or else of the newest one's."),
    piece("Drone", Make::Prefab("drone"), "A guard that patrols a route. Drag a behaviour onto it."),
    piece("Turret", Make::Prefab("turret"), "A guard that stays put. Drag a behaviour onto it."),
];

impl Piece {
    /// The editor's own pieces, followed by those of the registry.
    pub fn all(registry: &Registry) -> Vec<Self> {
        let registered = registry.all::<editing::Piece>();
        let registered = registered.map(|&it| piece(it.name, Make::Registered(it), it.tip));
        BUILDING.into_iter().chain(GEAR).chain(registered).collect()
    }

    /// What to do with the mouse.
    pub fn hint(&self) -> &'static str {
        match self.make {
            Make::Block => "Drag out a box on the grid, a floor or a wall. Then drag its dots.",
            Make::Room => "Drag out a room, or click a room to add a storey on top of it.",
            Make::Doorway => "Click a wall for a doorway, or drag out a hole in a wall or a floor.",
            Make::Ramp | Make::Stairs => "Drag from the foot to the top.",
            Make::Door => "Click a wall or a doorway, or drag out a door on a wall.",
            Make::Lift => "Click or drag on the lower floor.",
            Make::Button => "Click a wall or a floor.",
            Make::Light => "Click the floor below it.",
            Make::Pool | Make::Zone | Make::Volume(..) => "Click, or drag out a box.",
            Make::Prefab(_) | Make::Registered(_) => "Click to place it, or drag the way it faces.",
        }
    }

    /// Adds it to the arena. A doorway is only a hole, and has no node.
    pub fn build(
        &self,
        plan: &Plan,
        selected: &[Handle<Node>],
        edit: &mut Edit,
    ) -> Result<Option<Handle<Node>>> {
        let name = free_name(&edit.scene.graph, self.name);
        let next_stop = next_stop(&edit.scene.graph, selected);
        let body = plan.body.unwrap_or(Cuboid::UNIT);
        let path = |prefab: &str| format!("data/prefabs/{prefab}.rgs");
        let node = match self.make {
            Make::Doorway => None,
            Make::Block => Some(edit.mesh(&name, &edit.surface("cube", "teal")?)),
            Make::Ramp => Some(edit.mesh(&name, &edit.surface("ramp", "ochre")?)),
            Make::Room => Some(walls::build_room(edit, &plan.sides, body.base())?),
            Make::Stairs => Some(build_stairs(edit, body, plan.facing)?),
            Make::Zone => Some(edit.pivot(&name)),
            Make::Door => Some(edit.instance(&path("door"))?),
            Make::Lift => Some(edit.instance(&path("lift"))?),
            Make::Button => Some(edit.instance(&path("button"))?),
            Make::Light => Some(edit.instance(&path("light"))?),
            Make::Pool => Some(edit.instance(&path("pool"))?),
            Make::Volume(prefab, _) | Make::Prefab(prefab) => Some(edit.instance(&path(prefab))?),
            Make::Registered(piece) => Some(edit.instance(piece.prefab_for(&edit.scene.graph))?),
        };
        if let Some(hole) = &plan.hole {
            hole.cut(edit);
        }
        let Some(node) = node else { return Ok(None) };
        match self.make {
            Make::Room | Make::Stairs => {}
            _ if plan.body.is_some() => edit.fill(node, body, plan.facing),
            _ => {
                let transform = edit.scene.graph[node].local_transform_mut();
                transform.set_position(plan.place.into());
                if plan.facing != Quat::IDENTITY {
                    let turn = plan.facing * Quat::from(**transform.rotation());
                    transform.set_rotation(turn.into());
                }
            }
        }
        let graph = &mut edit.scene.graph;
        set_travel(&mut graph[node], tidy((body.turn * plan.facing).inverse() * plan.travel));
        set_stop(&mut graph[node], next_stop);
        match self.make {
            Make::Zone => {
                graph[node].add_script(Zone { name: name.clone().into(), ..Zone::default() })
            }
            Make::Registered(piece) => piece.adjust(graph, node),
            _ => {}
        }
        graph[node].set_name(name);
        edit.add(node, edit.root);
        Ok(Some(node))
    }
}

fn set_travel(node: &mut Node, travel: Vec3) {
    if let Some(door) = node.try_get_script_mut::<Door>() {
        door.travel_m.set_value_and_mark_modified(travel.into());
    } else if let Some(lift) = node.try_get_script_mut::<Lift>() {
        lift.travel_m.set_value_and_mark_modified(travel.into());
    } else if let Some(button) = node.try_get_script_mut::<Button>() {
        button.travel_m.set_value_and_mark_modified(travel.into());
    }
}

fn build_stairs(edit: &mut Edit, body: Cuboid, facing: Quat) -> Result<Handle<Node>> {
    let (surface, size) = (edit.surface("cube", "ochre")?, (facing.inverse() * body.size()).abs());
    let count = (size.y / STEP_M - 0.01).ceil().max(1.0);
    let mut steps = Vec::new();
    for number in 1..=count as u32 {
        let [front, back] = [number - 1, number].map(|it| it as f32 / count);
        let (low, high) = (vec3(-0.5, 0.0, front - 0.5), vec3(0.5, back, back - 0.5));
        let step = edit.mesh(&format!("Step {number}"), &surface);
        edit.fill(step, Cuboid::between(low * size, high * size), Quat::IDENTITY);
        steps.push(step);
    }
    let stairs = edit.group(["Stairs", STAIRS], Vec3::ZERO, &steps);
    let transform = edit.scene.graph[stairs].local_transform_mut();
    transform.set_position(body.base().into()).set_rotation(facing.into());
    Ok(stairs)
}

/// The route and order that carry on from the selected waypoint, or else from the newest.
pub fn next_stop(graph: &Graph, selected: &[Handle<Node>]) -> Option<(String, u32)> {
    let waypoints = || graph.linear_iter().filter_map(|node| node.try_get_script::<Waypoint>());
    let chosen = selected.iter().find_map(|&node| graph[node].try_get_script::<Waypoint>());
    let route = &*chosen.or(waypoints().last())?.route;
    let on_route = waypoints().filter(|it| caseless_name(&it.route) == caseless_name(route));
    let last = on_route.map(|it| *it.order).max()?;
    Some((route.clone(), last.saturating_add(1)))
}

/// Makes a node that stop of a route, if it is a waypoint.
pub fn set_stop(node: &mut Node, stop: Option<(String, u32)>) {
    if let Some((waypoint, (route, order))) = node.try_get_script_mut::<Waypoint>().zip(stop) {
        waypoint.route.set_value_and_mark_modified(route);
        waypoint.order.set_value_and_mark_modified(order);
    }
}
