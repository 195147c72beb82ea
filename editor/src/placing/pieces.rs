//! The things that one click places.

use fyrox::asset::manager::ResourceManager;
use fyrox::asset::{Resource, TypedResourceData};
use fyrox::core::futures::executor::block_on;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::resource::model::{Model, ModelResourceExtension};
use fyrox::scene::Scene;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::MeshBuilder;
use fyrox::scene::mesh::surface::SurfaceBuilder;
use fyrox::scene::node::Node;
use fyrox::scene::pivot::PivotBuilder;
use glam::{Vec3, vec3};
use ringer_game::editing;
use ringer_game::objects::Registry;
use ringer_game::scripts::{Hazard, Waypoint, Zone};
use ringer_game::{Context, Error, Result};
use ringer_rules::files::caseless_name;
use std::path::Path;

/// The width, rise and run of one step, in metres.
const STEP: Vec3 = vec3(3.0, 0.25, 0.5);
const STEPS: u8 = 8;
/// The size of a new zone, in metres.
const ZONE: Vec3 = vec3(8.0, 4.0, 8.0);

pub struct Piece {
    pub name: &'static str,
    pub tip: &'static str,
    make: Make,
}

enum Make {
    /// A unit mesh, its material and its size.
    Block(&'static str, &'static str, Vec3),
    Stairs,
    Zone,
    Prefab(&'static str),
    /// A piece from the registry.
    Registered(editing::Piece),
}

const fn piece(name: &'static str, make: Make, tip: &'static str) -> Piece {
    Piece { name, tip, make }
}

#[rustfmt::skip]
const PIECES: [Piece; 15] = [
    piece("Block", Make::Block("cube", "teal", vec3(4.0, 2.0, 4.0)), "A wall, floor or platform. Its scale is its size in metres."),
    piece("Ramp", Make::Block("ramp", "ochre", vec3(3.0, 2.0, 4.0)), "It rises along its Z axis. Players climb up to 45 degrees."),
    piece("Stairs", Make::Stairs, "Eight steps that rise 2 m along its Z axis."),
    piece("Spawn", Make::Prefab("spawn_point"), "Players appear here, facing along its Z axis."),
    piece("Spawner", Make::Prefab("weapon_spawner"), "Offers weapons from its list. Drag a weapon onto it to add one."),
    piece("Health", Make::Prefab("health_pack"), "A health pack."),
    piece("Armour", Make::Prefab("armour"), "Armour, which takes most of each hit. Its taking is heard from far off."),
    piece("Power", Make::Prefab("power"), "Multiplies its taker's damage for a while. Everyone is told who has it."),
    piece("Jetpack", Make::Prefab("jetpack"), "A jetpack to pick up."),
    piece("Jump pad", Make::Prefab("jump_pad"), "Throws players to its child node Target."),
    piece("Hazard", Make::Prefab("hazard"), "A box that hurts whoever is in it. Its scale is its size in metres."),
    piece("Waypoint", Make::Prefab("waypoint"), "The next stop of the selected waypoint's route, or else of the newest one's."),
    piece("Zone", Make::Zone, "A box that bots know by its name or number. Its scale is its size in metres."),
    piece("Drone", Make::Prefab("drone"), "A guard that patrols a route. Drag a behaviour onto it."),
    piece("Turret", Make::Prefab("turret"), "A guard that stays put. Drag a behaviour onto it."),
];

impl Piece {
    /// The editor's own pieces, followed by those of the registry.
    pub fn all(registry: &Registry) -> Vec<Self> {
        let registered = registry.all::<editing::Piece>();
        let registered = registered.map(|&it| piece(it.name, Make::Registered(it), it.tip));
        PIECES.into_iter().chain(registered).collect()
    }

    /// Adds it to `scene`, standing on `floor`.
    pub fn build(
        &self,
        scene: &mut Scene,
        manager: &ResourceManager,
        floor: Vec3,
        selected: &[Handle<Node>],
    ) -> Result<Handle<Node>> {
        let name = free_name(&scene.graph, self.name);
        let block = |mesh: &str, material: &str| -> Result<SurfaceBuilder> {
            let data = load(manager, &format!("data/meshes/{mesh}.surface"))?;
            let material = load(manager, &format!("data/materials/{material}.material"))?;
            Ok(SurfaceBuilder::new(data).with_material(material))
        };
        let node = match self.make {
            Make::Block(mesh, material, size) => {
                add_block(&mut scene.graph, block(mesh, material)?, floor, size)
            }
            Make::Stairs => {
                let steps =
                    (0..STEPS).map(|_| block("cube", "ochre")).collect::<Result<Vec<_>>>()?;
                add_stairs(&mut scene.graph, steps, floor)
            }
            Make::Zone => add_zone(&mut scene.graph, &name, floor),
            Make::Prefab(prefab) => add_instance(
                scene,
                manager,
                &format!("data/prefabs/{prefab}.rgs"),
                floor,
                selected,
            )?,
            Make::Registered(piece) => {
                let prefab = piece.prefab_for(&scene.graph);
                let node = add_instance(scene, manager, prefab, floor, selected)?;
                piece.adjust(&mut scene.graph, node);
                node
            }
        };
        scene.graph[node].set_name(name);
        Ok(node)
    }
}

fn load<T: TypedResourceData>(manager: &ResourceManager, path: &str) -> Result<Resource<T>> {
    if !manager.resource_io().exists_sync(Path::new(path)) {
        return Err(Error::new(format!("there is no file {path}")));
    }
    block_on(manager.request::<T>(path)).context(|| format!("cannot load {path}"))
}

/// Numbered, so that the checker's findings tell them apart.
fn free_name(graph: &Graph, stem: &str) -> String {
    let mut names = (1..).map(|number| format!("{stem} {number}"));
    names.find(|name| graph.linear_iter().all(|node| node.name() != name)).unwrap_or_default()
}

fn add_block(graph: &mut Graph, surface: SurfaceBuilder, base: Vec3, size: Vec3) -> Handle<Node> {
    let node =
        MeshBuilder::new(BaseBuilder::new()).with_surfaces(vec![surface.build()]).build(graph);
    let centre = base + Vec3::Y * size.y / 2.0;
    graph[node].local_transform_mut().set_position(centre.into()).set_scale(size.into());
    node.to_base()
}

fn add_stairs(graph: &mut Graph, steps: Vec<SurfaceBuilder>, floor: Vec3) -> Handle<Node> {
    let stairs: Handle<Node> = PivotBuilder::new(BaseBuilder::new()).build(graph).to_base();
    graph[stairs].local_transform_mut().set_position(floor.into());
    for (surface, number) in steps.into_iter().zip(1..=STEPS) {
        let base = Vec3::Z * STEP.z * (f32::from(number) - f32::from(STEPS + 1) / 2.0);
        let step = add_block(graph, surface, base, STEP.with_y(STEP.y * f32::from(number)));
        graph[step].set_name(format!("Step {number}"));
        graph.link_nodes(step, stairs);
    }
    stairs
}

fn add_zone(graph: &mut Graph, name: &str, floor: Vec3) -> Handle<Node> {
    let node: Handle<Node> = PivotBuilder::new(BaseBuilder::new()).build(graph).to_base();
    let centre = floor + Vec3::Y * ZONE.y / 2.0;
    graph[node].local_transform_mut().set_position(centre.into()).set_scale(ZONE.into());
    graph[node].add_script(Zone { name: name.to_owned().into(), ..Zone::default() });
    node
}

fn add_instance(
    scene: &mut Scene,
    manager: &ResourceManager,
    prefab: &str,
    floor: Vec3,
    selected: &[Handle<Node>],
) -> Result<Handle<Node>> {
    let next_stop = next_stop(&scene.graph, selected);
    let handle = load::<Model>(manager, prefab)?.instantiate(scene);
    let node = &mut scene.graph[handle];
    if let Some((waypoint, (route, order))) = node.try_get_script_mut::<Waypoint>().zip(next_stop) {
        waypoint.route.set_value_and_mark_modified(route);
        waypoint.order.set_value_and_mark_modified(order);
    }
    // A hazard's origin is its centre.
    let lift =
        if node.has_script::<Hazard>() { node.local_transform().scale().y / 2.0 } else { 0.0 };
    node.local_transform_mut().set_position((floor + Vec3::Y * lift).into());
    Ok(handle)
}

/// The route and order that carry on from the selected waypoint, or else from the newest.
fn next_stop(graph: &Graph, selected: &[Handle<Node>]) -> Option<(String, u32)> {
    let waypoints = || graph.linear_iter().filter_map(|node| node.try_get_script::<Waypoint>());
    let chosen = selected.iter().find_map(|&node| graph[node].try_get_script::<Waypoint>());
    let route = &*chosen.or(waypoints().last())?.route;
    let on_route = waypoints().filter(|it| caseless_name(&it.route) == caseless_name(route));
    let last = on_route.map(|it| *it.order).max()?;
    Some((route.clone(), last.saturating_add(1)))
}
