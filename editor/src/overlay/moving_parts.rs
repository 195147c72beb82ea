//! Gizmos for doors, lifts, buttons, triggers, teleporters and pools, and the wires between them.

use fyrox::core::algebra::Vector3;
use fyrox::core::color::Color;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::{Affine3A, Mat4, Vec3};
use ringer_game::editing::Pen;
use ringer_game::scripts::{Button, Decoration, Door, Lift, Pool, Teleporter, Trigger};
use ringer_rules::collision::{Bounds, Volume, signal_named};
use ringer_rules::movement::MovementTuning;
use ringer_rules::{flat, printable};

const MOVER: Color = Color::opaque(0, 200, 255);
const REACH: Color = Color::opaque(0, 120, 160);
const SIGNAL: Color = Color::opaque(255, 170, 0);
const PORTAL: Color = Color::opaque(220, 90, 255);
const WATER: Color = Color::opaque(30, 140, 255);

/// Where a signal starts or ends, and its name.
type Terminal = (Vec3, String);

pub fn draw(graph: &Graph, root: Handle<Node>, movement: &MovementTuning, pen: &mut Pen) {
    let (mut senders, mut listeners): (Vec<Terminal>, Vec<Terminal>) = Default::default();
    for (handle, node) in graph.traverse_iter(root).filter(|(_, it)| it.is_globally_enabled()) {
        let placement = || Affine3A::from_mat4(Mat4::from(node.global_transform()));
        let mut wire = |place: Vec3, sends: &str, listens_to: &str| {
            for (terminals, name) in [(&mut senders, sends), (&mut listeners, listens_to)] {
                terminals.extend(Some((place, signal_named(name))).filter(|it| !it.1.is_empty()));
            }
        };
        if let Some(door) = node.try_get_script::<Door>() {
            let extent = draw_travel(graph, handle, *door.travel_m, pen);
            wire(extent.centre, &door.sends, &door.listens_to);
            if door.opens_when_near() {
                let half = flat(extent.half + *door.reach_m);
                let floor = extent.centre - Vec3::Y * (extent.half.y - 0.05);
                draw_box(Bounds { centre: floor, half }, REACH, pen);
            }
        } else if let Some(lift) = node.try_get_script::<Lift>() {
            wire(draw_travel(graph, handle, *lift.travel_m, pen).centre, "", &lift.listens_to);
        } else if let Some(button) = node.try_get_script::<Button>() {
            wire(draw_travel(graph, handle, *button.travel_m, pen).centre, &button.sends, "");
        }
        if let Some(trigger) = node.try_get_script::<Trigger>() {
            pen.cube(placement(), SIGNAL);
            wire(node.global_position().into(), &trigger.sends, &trigger.listens_to);
        }
        if let Some(teleporter) = node.try_get_script::<Teleporter>() {
            draw_teleporter(
                teleporter.entrance(node),
                Teleporter::exit_of(graph, node),
                movement,
                pen,
            );
        }
        if node.has_script::<Pool>() {
            pen.cube(placement(), WATER);
        }
    }
    draw_wires(&senders, &listeners, pen);
}

fn draw_box(bounds: Bounds, colour: Color, pen: &mut Pen) {
    let volume = Volume::between(bounds.centre - bounds.half, bounds.centre + bounds.half);
    pen.cube(volume.placement, colour);
}

/// Outlines a mover at its far end, and gives the box around it at rest.
fn draw_travel(
    graph: &Graph,
    mover: Handle<Node>,
    travel_m: Vector3<f32>,
    pen: &mut Pen,
) -> Bounds {
    let (_, turn, place) =
        Mat4::from(graph[mover].global_transform()).to_scale_rotation_translation();
    let travel = turn * Vec3::from(travel_m);
    let mut around: Option<(Vec3, Vec3)> = None;
    let solids = graph.traverse_iter(mover).map(|(_, node)| node);
    for mesh in solids.filter(|node| node.is_mesh() && !node.has_script::<Decoration>()) {
        let own = mesh.local_bounding_box();
        let placement = Affine3A::from_mat4(Mat4::from(mesh.global_transform()))
            * Volume::between(own.min.into(), own.max.into()).placement;
        pen.cube(Affine3A::from_translation(travel) * placement, MOVER);
        let Bounds { centre, half } = Volume { placement }.extent();
        let (low, high) = around.unwrap_or((centre, centre));
        around = Some((low.min(centre - half), high.max(centre + half)));
    }
    let (low, high) = around.unwrap_or((place, place));
    let centre = low.midpoint(high);
    pen.path([centre, centre + travel], MOVER);
    // The pen's own arrow has no width when it points straight up.
    let back = -travel.clamp_length_max(0.4);
    for side in [1.0, -1.0] {
        let across = back.normalize_or(Vec3::Y).any_orthonormal_vector() * back.length() * side;
        pen.path([centre + travel, centre + travel + back + across / 2.0], MOVER);
    }
    Bounds { centre, half: (high - low) / 2.0 }
}

fn draw_teleporter(
    entrance: Volume,
    exit: Option<&Node>,
    movement: &MovementTuning,
    pen: &mut Pen,
) {
    let centre = entrance.extent().centre;
    pen.cube(entrance.placement, PORTAL);
    let Some(exit) = exit else { return pen.label(centre, "no Exit", Pen::DANGER) };
    let feet = Vec3::from(exit.global_position());
    let eye = movement.eye(feet, false);
    pen.cylinder(feet, movement.radius, movement.height, PORTAL);
    pen.arrow(eye, eye + flat(exit.look_vector().into()).normalize_or_zero() * 2.0, PORTAL);
    let bend = centre.midpoint(eye) + Vec3::Y * (1.0 + centre.distance(eye) * 0.2);
    let along = |share: f32| centre.lerp(bend, share).lerp(bend.lerp(eye, share), share);
    pen.path((0..=16).map(|step| along(step as f32 / 16.0)), PORTAL);
}

/// Joins each sender to its listeners. A name that finds no partner is shown in red.
fn draw_wires(senders: &[Terminal], listeners: &[Terminal], pen: &mut Pen) {
    for (from, name) in senders {
        for (to, _) in listeners.iter().filter(|(_, heard)| heard == name) {
            pen.arrow(*from, from.midpoint(*to), SIGNAL);
            pen.path([from.midpoint(*to), *to], SIGNAL);
        }
    }
    for (own, others, verb) in [(senders, listeners, "sends"), (listeners, senders, "listens to")] {
        for (place, name) in own {
            let is_wired = others.iter().any(|(_, other)| other == name);
            let colour = if is_wired { SIGNAL } else { Pen::DANGER };
            pen.label(*place + Vec3::Y * 0.6, format!("{verb} {}", printable(name)), colour);
        }
    }
}
