//! Reads an arena's movers, teleporters, triggers and pools for the rules. A server and its clients
//! each do so on loading, and get them in the same order.

use super::{ArenaSettings, Button, Door, Drive, Lift, Pool, Teleporter, Trigger, moves};
use crate::geometry::solids_below;
use fyrox::core::algebra::Vector3;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::{Affine3A, Mat4, Vec3};
use ringer_rules::collision::{
    Closing, Fittings, Liquid, MAX_MOVERS, Mover, MoverKind, Portal, Sensor, Volume, World,
    WorldBuilder, signal_named,
};
use ringer_rules::movement::MovementTuning;
use ringer_rules::{Aim, flat};

/// The seconds that a button takes to sink in.
const PRESS_S: f32 = 0.15;
/// An exit that is sunk into the floor is raised by at most this many tenths of a metre.
const MAX_EXIT_LIFT: u8 = 20;

/// Whether `node` is a teleporter, a trigger or a pool, whose meshes are not solid.
pub fn is_intangible(node: &Node) -> bool {
    node.has_script::<Teleporter>() || node.has_script::<Trigger>() || node.has_script::<Pool>()
}

fn is_apart(node: &Node) -> bool {
    moves(node) || is_intangible(node)
}

/// The solids of an arena that never move.
pub fn fixed_solids(graph: &Graph) -> WorldBuilder {
    solids_below(graph, graph.get_root(), is_apart)
}

fn in_order(graph: &Graph) -> impl Iterator<Item = (Handle<Node>, &Node)> {
    graph.traverse_iter(graph.get_root()).filter(|(_, node)| node.is_globally_enabled())
}

/// The fittings of an arena whose fixed solids are those of `fixed`. A teleporter whose exit is
/// missing, or has no room for a body with this `tuning`, is left out.
pub fn fittings_in(graph: &Graph, fixed: &World, tuning: &MovementTuning) -> Fittings {
    let step_height = ArenaSettings::of(graph).step_height();
    let mut fittings = Fittings { step_height, ..Fittings::default() };
    for (handle, node) in in_order(graph) {
        fittings.movers.extend(mover_at(graph, handle));
        fittings.portals.extend(portal_at(graph, node, fixed, tuning));
        let volume =
            || Volume { placement: Affine3A::from_mat4(Mat4::from(node.global_transform())) };
        fittings.sensors.extend(node.try_get_script::<Trigger>().map(|trigger| Sensor {
            volume: volume(),
            sends: signal_named(&trigger.sends),
            listens_to: signal_named(&trigger.listens_to),
            delay_s: seconds(*trigger.delay_s),
            wait_s: seconds(*trigger.wait_s),
            once: *trigger.once,
        }));
        fittings.liquids.extend(node.try_get_script::<Pool>().map(|pool| Liquid {
            volume: volume(),
            swim_speed: within(*pool.swim_speed, 0.5, 20.0),
            tint: [pool.tint.r, pool.tint.g, pool.tint.b],
        }));
    }
    fittings
}

/// Tells each mover and trigger its place in the [`Fittings`], or says that there are too many.
pub(crate) fn number_machinery(graph: &mut Graph) -> Result<(), String> {
    let having = |has: fn(&Node) -> bool| -> Vec<_> {
        in_order(graph).filter(|(_, node)| has(node)).map(|(handle, _)| handle).collect()
    };
    let (movers, triggers) = (having(moves), having(|node| node.has_script::<Trigger>()));
    if movers.len() > MAX_MOVERS {
        let count = movers.len();
        return Err(format!(
            "it has {count} doors, lifts and buttons, and the most is {MAX_MOVERS}"
        ));
    }
    for (index, node) in (0..).zip(movers) {
        if let Some(drive) = Drive::on_mut(&mut graph[node]) {
            drive.index = Some(index);
        }
    }
    for (index, node) in triggers.into_iter().enumerate() {
        if let Some(trigger) = graph[node].try_get_script_mut::<Trigger>() {
            trigger.index = Some(index);
        }
    }
    Ok(())
}

/// A scene can hold any number, whatever the inspector allows.
fn within(value: f32, least: f32, most: f32) -> f32 {
    if value.is_nan() { least } else { value.clamp(least, most) }
}

fn seconds(value: f32) -> f32 {
    within(value, 0.0, 3600.0)
}

/// The door, lift or button at `handle`.
pub fn mover_at(graph: &Graph, handle: Handle<Node>) -> Option<Mover> {
    let node = &graph[handle];
    let built = |kind, travel: Vector3<f32>, speed: f32, delay_s: f32, wait_s: f32| {
        let (_, turn, origin) = Mat4::from(node.global_transform()).to_scale_rotation_translation();
        let solids = solids_below(graph, handle, is_apart);
        let mut mover = Mover::new(kind, solids, turn * Vec3::from(travel), speed);
        mover.origin = origin;
        mover.delay_s = seconds(delay_s);
        mover.wait_s = seconds(wait_s);
        mover
    };
    if let Some(door) = node.try_get_script::<Door>() {
        let speed = within(*door.speed, 0.1, 1000.0);
        let mut mover = built(MoverKind::Door, *door.travel_m, speed, *door.delay_s, *door.wait_s);
        mover.closing = *door.closing;
        mover.reach_m = if door.opens_when_near() { within(*door.reach_m, 0.0, 50.0) } else { 0.0 };
        mover.shootable = *door.shootable;
        mover.listens_to = signal_named(&door.listens_to);
        mover.sends = signal_named(&door.sends);
        mover.crush_damage = within(*door.crush_damage, 0.0, 100_000.0);
        Some(mover)
    } else if let Some(lift) = node.try_get_script::<Lift>() {
        let speed = within(*lift.speed, 0.1, 20.0);
        let mut mover = built(MoverKind::Lift, *lift.travel_m, speed, *lift.delay_s, *lift.wait_s);
        mover.shuttles = *lift.shuttles;
        mover.listens_to = signal_named(&lift.listens_to);
        mover.crush_damage = within(*lift.crush_damage, 0.0, 100_000.0);
        Some(mover)
    } else {
        let button = node.try_get_script::<Button>()?;
        let (travel, speed) = (*button.travel_m, button.travel_m.norm() / PRESS_S);
        let mut mover = built(MoverKind::Button, travel, speed, *button.delay_s, *button.wait_s);
        mover.closing = if *button.once { Closing::Never } else { Closing::AfterWait };
        mover.shootable = *button.shootable;
        mover.sends = signal_named(&button.sends);
        Some(mover)
    }
}

/// The teleporter at `node`, if it has an exit with room for a body among the `fixed` solids.
pub fn portal_at(
    graph: &Graph,
    node: &Node,
    fixed: &World,
    tuning: &MovementTuning,
) -> Option<Portal> {
    let teleporter = node.try_get_script::<Teleporter>()?;
    let exit = Teleporter::exit_of(graph, node)?;
    let place = Some(Vec3::from(exit.global_position())).filter(|place| place.is_finite())?;
    let mut lifts = (1..=MAX_EXIT_LIFT).map(|step| Vec3::Y * 0.1 * f32::from(step));
    let lift = lifts.find(|&lift| fixed.fits(tuning.bounds(place + lift, false)))?;
    let floor = fixed.sweep(tuning.bounds(place + lift, false), -lift);
    Some(Portal {
        volume: teleporter.entrance(node),
        exit: place + lift * (1.0 - floor.map_or(1.0, |hit| hit.fraction)),
        facing: Aim::towards(flat(exit.look_vector().into())),
        exit_speed: within(*teleporter.exit_speed, 0.0, 40.0),
        telefrags: *teleporter.telefrags,
    })
}
