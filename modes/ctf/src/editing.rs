//! Flags in the editor and in the arena checker.

use crate::Flag;
use fyrox::scene::graph::Graph;
use glam::Vec3;
use ringer_game::check::Inspection;
use ringer_game::editing::{Pen, Piece};
use ringer_game::objects::Registry;
use ringer_game::scripts::enabled;
use ringer_rules::Team;

const ORANGE_FLAG: &str = "data/prefabs/flag_orange.rgs";
const TIP: &str = "For ctf, which needs one of each team: Blue first, then Orange.";

pub(crate) fn register(registry: Registry) -> Registry {
    let flag = Piece::new("Flag", "data/prefabs/flag_blue.rgs", TIP).or_instead(orange_if_fewer);
    registry.piece(flag.or_by_name(ORANGE_FLAG)).gizmo(label_flags).arena_check(check_flags)
}

fn orange_if_fewer(graph: &Graph) -> Option<&'static str> {
    let flags = || graph.linear_iter().filter_map(|node| node.try_get_script::<Flag>());
    let [blue, orange] = Team::BOTH.map(|team| flags().filter(|flag| *flag.team == team).count());
    (orange < blue).then_some(ORANGE_FLAG)
}

fn label_flags(graph: &Graph, pen: &mut Pen) {
    for (node, flag) in enabled::<Flag>(graph) {
        let above = Vec3::from(node.global_position()) + Vec3::Y * 3.3;
        pen.label(above, format!("{} flag", flag.team.name()), Pen::colour_of(*flag.team));
    }
}

fn check_flags(arena: &mut Inspection) {
    for (node, flag) in arena.all::<Flag>() {
        arena.check_destination(node, *flag.reach_m);
    }
}
