//! Doors, lifts and buttons on a client, which works out their places from their schedules.

use super::replica::Replica;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use glam::Vec3;
use ringer_game::objects::move_node_in_arena;
use ringer_game::scripts::Drive;
use ringer_rules::Moment;
use ringer_rules::machinery::next_clock;
use std::sync::Arc;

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
    /// so that a lift stays under their feet.
    pub fn place_movers(&mut self, graph: &mut Graph) {
        if !self.world.has_movers() {
            return;
        }
        let clock = self.predicted.pawn.body().and(self.predicted.clock);
        let own = clock.map(|clock| clock.plus(f64::from(self.prediction.progress()) - 1.0));
        let world = Arc::make_mut(&mut self.world);
        world.seek(own.unwrap_or(self.drawn));
        for (_, object) in self.mirror.objects.iter() {
            let Ok(node) = graph.try_get_node(object.node) else { continue };
            let Some((index, _)) = Drive::on(node).and_then(Drive::numbered) else { continue };
            let Some(mover) = world.movers().get(index) else { continue };
            let place = mover.origin + world.offset_of(index);
            if !place.abs_diff_eq(Vec3::from(node.global_position()), 1e-4) {
                move_node_in_arena(graph, object.node, place);
            }
        }
    }
}
