//! Tracks in the editor.

use crate::Checkpoint;
use crate::physics::{CraftTuning, Wave};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::Vec3;
use ringer_game::editing::{Pen, Piece};
use ringer_game::objects::Registry;

const WATER_TIP: &str = "The sea of a track, at this height, with its waves, wind and laps.";
const GATE_TIP: &str =
    "The next gate of the lap, crossed along its Z axis. The last is the finish line.";
const BUOY_TIP: &str = "Floats on the water, to mark the way.";

pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .piece(Piece::new("Water", "data/prefabs/race/water.rgs", WATER_TIP))
        .piece(Piece::new("Gate", "data/prefabs/race/gate.rgs", GATE_TIP).adjusted_by(put_last))
        .piece(Piece::new("Buoy", "data/prefabs/race/buoy.rgs", BUOY_TIP))
        .gizmo(draw_course)
        .inspect_struct::<CraftTuning>()
        .inspect_struct::<Wave>()
        .inspect_list::<Wave>()
}

/// Makes a new gate the last of the lap. Orders go up in tens, so that a gate fits between two.
fn put_last(graph: &mut Graph, new: Handle<Node>) {
    let others = graph.pair_iter().filter(|(handle, _)| *handle != new);
    let gates = others.filter_map(|(_, node)| node.try_get_script::<Checkpoint>());
    let last = gates.map(|gate| *gate.order).max().unwrap_or(0);
    if let Some(gate) = graph[new].try_get_script_mut::<Checkpoint>() {
        gate.order.set_value_and_mark_modified(last.saturating_add(10));
    }
}

fn draw_course(graph: &Graph, pen: &mut Pen) {
    let course = Checkpoint::course_in(graph);
    for (index, (_, gate)) in course.iter().enumerate() {
        let (_, next) = &course[(index + 1) % course.len()];
        let (side, up) = (gate.across() * gate.half_width, Vec3::Y * gate.height);
        let frame = [-side, up - side, up + side, side, -side];
        pen.path(frame.map(|corner| gate.foot + corner), Pen::GEAR);
        let [from, to] = [gate, next].map(|gate| gate.foot + Vec3::Y);
        pen.arrow(from, from + gate.way * 8.0, Pen::GEAR);
        pen.path([from + gate.way * 8.0, to], Pen::ROUTE);
        let is_last = index + 1 == course.len();
        let text = if is_last { "Finish".to_owned() } else { format!("Gate {}", index + 1) };
        pen.label(gate.foot + up * 1.3, text, Pen::GEAR);
    }
}
