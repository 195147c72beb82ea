//! Objectives in the editor and in the arena checker.

use crate::{Goal, Objective};
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::Vec3;
use ringer_game::check::Inspection;
use ringer_game::editing::{Pen, Piece};
use ringer_game::objects::Registry;
use ringer_game::scripts::enabled;

const PIECES: [Piece; 3] = [
    Piece::new(
        "Reach",
        "data/prefabs/objective_reach.rgs",
        "A co-op objective: get to this place.",
    ),
    Piece::new(
        "Collect",
        "data/prefabs/objective_collect.rgs",
        "A co-op objective: pick up this item.",
    ),
    Piece::new(
        "Destroy",
        "data/prefabs/objective_destroy.rgs",
        "A co-op objective: destroy guards.",
    ),
];

pub(crate) fn register(registry: Registry) -> Registry {
    PIECES
        .into_iter()
        .fold(registry, Registry::piece)
        .gizmo(draw_objectives)
        .arena_check(check_objectives)
        .inspect_enum(&[Goal::Destroy, Goal::Reach, Goal::Collect])
        .field_condition("counts guards", |node, _| counts_guards(node))
        .field_condition("is a place", |node, _| !counts_guards(node))
}

fn counts_guards(node: &Node) -> bool {
    node.try_get_script::<Objective>().is_some_and(|objective| *objective.goal == Goal::Destroy)
}

fn draw_objectives(graph: &Graph, pen: &mut Pen) {
    for (node, objective) in enabled::<Objective>(graph) {
        let place = Vec3::from(node.global_position());
        if *objective.goal != Goal::Destroy {
            pen.cylinder(place, *objective.reach_m, 2.0, Pen::NEUTRAL);
        }
        let goal = format!("{:?}", *objective.goal);
        let text = if objective.text.is_empty() { &goal } else { &*objective.text };
        let label = format!("Stage {}: {text}", *objective.stage);
        pen.label(place + Vec3::Y * 2.3, label, Pen::NEUTRAL);
    }
}

fn check_objectives(arena: &mut Inspection) {
    for (node, objective) in arena.all::<Objective>() {
        if *objective.goal != Goal::Destroy {
            arena.check_exit(node, *objective.reach_m);
        }
    }
}
