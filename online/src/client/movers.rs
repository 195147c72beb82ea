//! Doors, lifts and buttons on a client, which works out their places from their schedules.

use super::replica::Replica;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use glam::Vec3;
use ringer_game::objects::move_node_in_arena;
use ringer_game::scripts::Drive;
use ringer_rules::collision::{Bounds, MoverKind};
use ringer_rules::machinery::next_clock;
use ringer_rules::{Moment, flat};
use std::sync::Arc;

/// A lift that is within this many metres beside the player is drawn by the player's own clock.
const NEAR_M: f32 = 1.5;

impl Replica {
    /// Copies the schedules that the scripts were sent into the world.
    pub fn take_schedules(&mut self, graph: &Graph) {
        if !self.world.has_movers() {
            return;
        }
        let world = Arc::make_mut(&mut self.world);
        let objects = self.mirror.objects.iter();
        let nodes = objects.filter_map(|(_, object)| graph.try_get_node(object.node).ok());
        for (index, schedule) in nodes.filter_map(|node| Drive::on(node)?.numbered()) {
            world.set_schedule(index, schedule);
        }
    }

    /// Moves the pawn's clock on for a command that saw `view`, as the server will.
    pub fn wind(&mut self, view: Moment) {
        if self.world.has_movers() && self.predicted.pawn.body().is_some() {
            let next = next_clock(self.predicted.clock, view);
            let last = self.predicted.clock.replace(next).unwrap_or(next);
            Arc::make_mut(&mut self.world).pass(last, next);
        }
    }

    /// Puts the movers where this frame shows them. A living player sees them by their own clock,
    /// so that a lift stays under their feet. A lift further off keeps time with its riders, who
    /// are drawn a tick or so apart from that clock.
    pub fn place_movers(&mut self, graph: &mut Graph) {
        if !self.world.has_movers() {
            return;
        }
        let clock = self.predicted.pawn.body().and(self.predicted.clock);
        let own = clock.map(|clock| clock.plus(f64::from(self.prediction.progress()) - 1.0));
        let feet = self.predicted.pawn.body().map(|body| body.feet).unwrap_or_default();
        let world = Arc::make_mut(&mut self.world);
        world.seek(self.drawn);
        let with_others: Vec<_> = (0..world.movers().len()).map(|it| world.offset_of(it)).collect();
        world.seek(own.unwrap_or(self.drawn));
        for (_, object) in self.mirror.objects.iter() {
            let Ok(node) = graph.try_get_node(object.node) else { continue };
            let Some((index, _)) = Drive::on(node).and_then(Drive::numbered) else { continue };
            let Some(mover) = world.movers().get(index) else { continue };
            let Bounds { centre, half } = world.extent_of(index);
            let gap = flat(((feet - centre).abs() - half).max(Vec3::ZERO)).length();
            let farness =
                if mover.kind == MoverKind::Lift { (gap - NEAR_M).clamp(0.0, 1.0) } else { 0.0 };
            let place = mover.origin + world.offset_of(index).lerp(with_others[index], farness);
            if !place.abs_diff_eq(Vec3::from(node.global_position()), 1e-4) {
                move_node_in_arena(graph, object.node, place);
            }
        }
    }
}
