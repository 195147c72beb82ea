//! Runs an arena's doors, lifts, buttons and triggers on the server, and settles who arrives in
//! whom at a teleporter.

use super::gunfire::spares;
use crate::authority::{Authority, Damage, Machines};
use crate::objects::move_node_in_arena;
use crate::scripts::{Drive, Trigger};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::Vec3;
use ringer_rules::collision::{Bounds, Schedule, World};
use ringer_rules::machinery::{Machinery, Visitor};
use ringer_rules::{Faction, Moment, NetId};

/// More than any health and armour. It is finite, so that it spares the invincible.
const TELEFRAG_DAMAGE: f32 = 1e6;
/// The metres over which bots hear someone arrive.
const ARRIVAL_RANGE: f32 = 20.0;
/// Someone who is in the air within this many metres above a lift is shown as moving with it.
const HOP_M: f32 = 3.0;

/// The nodes that loading has numbered.
pub(super) fn find(graph: &Graph) -> Machines {
    let ordered = |index_of: fn(&Node) -> Option<usize>| {
        let numbered =
            graph.pair_iter().filter_map(|(handle, node)| Some((index_of(node)?, handle)));
        let mut numbered: Vec<(usize, Handle<Node>)> = numbered.collect();
        numbered.sort_by_key(|(index, _)| *index);
        numbered.into_iter().map(|(_, handle)| handle).collect()
    };
    Machines {
        movers: ordered(|node| Some(Drive::on(node)?.numbered()?.0)),
        sensors: ordered(|node| node.try_get_script::<Trigger>()?.index),
    }
}

/// Swaps the states in the scripts with those in `machinery`.
fn exchange(machines: &Machines, graph: &mut Graph, machinery: &mut Machinery) {
    for (&node, state) in machines.movers.iter().zip(&mut machinery.movers) {
        if let Some(drive) = graph.try_get_node_mut(node).ok().and_then(Drive::on_mut) {
            std::mem::swap(&mut drive.state, state);
        }
    }
    for (&node, state) in machines.sensors.iter().zip(&mut machinery.sensors) {
        let node = graph.try_get_node_mut(node).ok();
        if let Some(trigger) = node.and_then(|node| node.try_get_script_mut::<Trigger>()) {
            std::mem::swap(&mut trigger.state, state);
        }
    }
}

/// Puts every mover back at rest, and arms the triggers that have fired.
pub(super) fn reset(authority: &mut Authority, graph: &mut Graph) {
    exchange(&authority.machines, graph, &mut Machinery::new(&authority.world));
    for index in 0..authority.world.movers().len() {
        authority.world.set_schedule(index, &Schedule::default());
    }
    authority.world.seek(authority.tick.into());
    move_nodes(authority, graph);
}

/// Runs one tick, after the bodies have moved and the shots have flown.
pub(super) fn run(authority: &mut Authority, graph: &mut Graph) {
    settle_arrivals(authority);
    let struck = std::mem::take(&mut authority.intents.struck_movers);
    let signals = std::mem::take(&mut authority.intents.signals);
    if !authority.world.has_movers() {
        return;
    }
    let (now, tuning) = (authority.tick, &authority.rules.movement);
    let visitor = |(id, _): &(NetId, Bounds)| {
        let presence = authority.objects.presence(graph, *id)?;
        let visitor =
            Visitor::of(&presence.body()?, tuning, presence.clock().unwrap_or(now.into()));
        let is_guard = authority.last_tick.faction_of(*id) == Faction::Guards;
        Some((*id, Visitor { is_guard, ..visitor }))
    };
    let (ids, visitors): (Vec<_>, Vec<_>) = authority.bodies.iter().filter_map(visitor).unzip();
    for (&id, visitor) in ids.iter().zip(&visitors) {
        if let Some(presence) = authority.objects.presence_mut(graph, id) {
            presence.lead_towards(lead_of(visitor, &mut authority.world, now.into()));
        }
    }

    let mut machinery = Machinery::new(&authority.world);
    exchange(&authority.machines, graph, &mut machinery);
    let crushes = machinery.step(&mut authority.world, now, &visitors, &struck, &signals);
    exchange(&authority.machines, graph, &mut machinery);
    for crush in crushes {
        let (victim, amount) = (ids[crush.visitor], crush.damage);
        authority.deal(Damage { victim, attacker: None, weapon: None, amount, from: Vec3::ZERO });
    }
    move_nodes(authority, graph);
}

/// How far the movers take a body between its clock and `now`.
fn lead_of(visitor: &Visitor, world: &mut World, now: Moment) -> Vec3 {
    let mut body = visitor.bounds;
    if !(0..world.movers().len()).any(|index| world.has_run_since(index, visitor.clock.tick)) {
        return Vec3::ZERO;
    }
    if !visitor.grounded {
        world.seek(visitor.clock);
        let floor = world.sweep(body, Vec3::NEG_Y * HOP_M);
        body.centre.y -= HOP_M * floor.map_or(0.0, |hit| hit.fraction);
    }
    world.pass(visitor.clock, now);
    world.shove(body, true).motion
}

/// The nodes follow their movers, and with them any pickups below.
fn move_nodes(authority: &Authority, graph: &mut Graph) {
    let world = &authority.world;
    for (index, (&node, mover)) in authority.machines.movers.iter().zip(world.movers()).enumerate()
    {
        let place = mover.origin + world.offset_of(index);
        let is_elsewhere = |node: &Node| !place.abs_diff_eq(node.global_position().into(), 1e-4);
        if graph.try_get_node(node).is_ok_and(is_elsewhere) {
            move_node_in_arena(graph, node, place);
        }
    }
}

/// Whoever arrives destroys the enemies in their way. A teammate is left to step aside, and two who
/// arrive together spare each other.
fn settle_arrivals(authority: &mut Authority) {
    let arrivals = std::mem::take(&mut authority.intents.arrivals);
    for &arrival in &arrivals {
        let Some(room) = authority.bodies.of(arrival) else { continue };
        authority.make_noise(arrival, room.centre, ARRIVAL_RANGE);
        let feet = room.centre - Vec3::Y * room.half.y;
        let portals = authority.world.portals().iter();
        let taken = portals.min_by(|a, b| a.exit.distance(feet).total_cmp(&b.exit.distance(feet)));
        if !taken.is_some_and(|portal| portal.telefrags) {
            continue;
        }
        let side = authority.last_tick.faction_of(arrival);
        let in_the_way = authority.bodies.iter().filter(|(id, body)| {
            body.overlaps(&room) && !arrivals.contains(id) && !spares(authority, side, *id)
        });
        for victim in in_the_way.map(|(id, _)| *id).collect::<Vec<_>>() {
            let (attacker, amount) = (Some(arrival), TELEFRAG_DAMAGE);
            authority.deal(Damage { victim, attacker, weapon: None, amount, from: Vec3::ZERO });
        }
    }
}
