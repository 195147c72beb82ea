//! Runs a match's scripts without the rest of the engine's update, for as long as nothing could tell.
//!
//! That update visits every node several times, for a hierarchy, physics and sound that the shooter's
//! scripts never read. The engine still runs each tick in which there is any other script, an
//! animation, or a script to start. Both ways call the same code in the same order.

use super::Mode;
use super::pruning::stays_still;
use crate::authority::{Authority, think};
use crate::scripts::{Bot, Decoration, Updater, updater_of};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::graph::event::GraphEvent;
use fyrox::scene::node::Node;
use fyrox::script::Script;
use rayon::prelude::*;
use ringer_rules::NetId;
use std::sync::mpsc::{Receiver, channel};

/// The engine runs one tick in this many anyway, to empty the queues that it keeps of the scene.
const ENGINE_PERIOD: u32 = 240;
/// Fewer bots think on one thread, since waking the others would cost more than it saves.
const MANY_BOTS: usize = 96;

struct Turn {
    node: Handle<Node>,
    id: Option<NetId>,
    /// The script's place among those of its node.
    place: usize,
    update: Updater,
}

pub(super) struct ScriptRunner {
    /// Tells of new nodes. None if the mode needs the engine in every tick.
    changes: Option<Receiver<GraphEvent>>,
    /// None if the scene does.
    turns: Option<Vec<Turn>>,
    bots: usize,
    ticks_left: u32,
    /// It stands in for the script that is running.
    spare: Script,
}

impl ScriptRunner {
    pub fn new(graph: &mut Graph, mode: &dyn Mode) -> Self {
        let changes = mode.leaves_nodes_alone().then(|| {
            let (sender, changes) = channel();
            graph.event_broadcaster.subscribe(sender);
            changes
        });
        let spare = Script::new(Decoration::default());
        Self { changes, turns: None, bots: 0, ticks_left: 0, spare }
    }

    /// Runs this tick's scripts. If it tells that it has not, the engine must, and then
    /// [`ScriptRunner::look_again`].
    pub fn run(&mut self, graph: &mut Graph, authority: &mut Authority) -> bool {
        if self.bots >= MANY_BOTS {
            think_together(graph, authority);
        }
        self.ticks_left = self.ticks_left.saturating_sub(1);
        let Some(changes) = &self.changes else { return false };
        let registry = authority.objects().registry();
        for change in changes.try_iter() {
            if let GraphEvent::Added(node) = change
                && let Ok(node) = graph.try_get_node(node)
                && !(stays_still(node) && node.scripts().all(|it| registry.is_passive(it)))
            {
                self.ticks_left = 0;
            }
        }
        let Some(turns) = self.turns.as_ref().filter(|_| self.ticks_left > 0) else { return false };
        for turn in turns {
            let Ok(node) = graph.try_get_node_mut(turn.node) else { continue };
            let Some(script) = node.script_mut(turn.place) else { continue };
            std::mem::swap(script, &mut self.spare);
            (turn.update)(&mut self.spare, turn.id, node, authority);
            if let Some(script) = node.script_mut(turn.place) {
                std::mem::swap(script, &mut self.spare);
            }
        }
        true
    }

    /// Notes what there is to run, if that may have changed.
    pub fn look_again(&mut self, graph: &Graph, authority: &Authority) {
        if self.ticks_left == 0 {
            self.ticks_left = ENGINE_PERIOD;
            self.bots = graph.linear_iter().filter(|node| node.has_script::<Bot>()).count();
            self.turns = self.changes.as_ref().and_then(|_| turns_in(graph, authority));
        }
    }
}

/// The scripts to run, in the engine's order. None if the scene needs the engine.
fn turns_in(graph: &Graph, authority: &Authority) -> Option<Vec<Turn>> {
    let (objects, mut turns) = (authority.objects(), Vec::new());
    for (handle, node) in graph.pair_iter() {
        stays_still(node).then_some(())?;
        let id = objects.id_of(handle);
        for (place, script) in node.scripts().enumerate().filter(|_| node.is_globally_enabled()) {
            if !objects.registry().is_passive(script) {
                turns.push(Turn { node: handle, id, place, update: updater_of(script)? });
            }
        }
    }
    // Only the engine moves a pawn's node, and with it whatever a designer has hung there.
    let mut pawns = objects.iter().filter(|(_, object)| object.controller.is_some());
    let carries_object =
        |pawn| graph.traverse_iter(pawn).skip(1).any(|it| objects.id_of(it.0).is_some());
    (!pawns.any(|(_, pawn)| carries_object(pawn.node))).then_some(turns)
}

/// Has all bots think ahead of their turns, on every core. Each reads only the end of the last tick,
/// so neither their order nor the number of threads changes anything.
fn think_together(graph: &mut Graph, authority: &Authority) {
    // Disguises are one state for all bots.
    if authority.disguises.is_some() {
        return;
    }
    let nodes = graph.linear_iter_mut().filter(|node| node.is_globally_enabled());
    let bots = nodes.filter_map(|node| node.try_get_script_mut::<Bot>());
    let mut bots = Vec::from_iter(bots.map(|bot| (&mut bot.pilot, &mut bot.thought)));
    let (situation, last_tick) = (authority.situation(), &authority.last_tick);
    crate::background::on_all_cores(|| {
        bots.par_iter_mut().with_min_len(8).for_each(|(pilot, thought)| {
            if let Some((player, brain)) = pilot {
                **thought = last_tick.me(*player).map(|me| think(brain, me, &situation));
            }
        });
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Content;
    use crate::objects::Registry;
    use crate::simulation::{Input, MatchSettings, Simulation};

    /// The hashes of a match that bots join one by one, and the ticks that needed no engine.
    fn play(
        arena: &str,
        bots: usize,
        ticks: usize,
        hinder: fn(&mut ScriptRunner),
    ) -> (Vec<String>, usize) {
        let content = Content::open(None, Registry::standard()).unwrap();
        let settings = MatchSettings { arena: arena.into(), ..MatchSettings::default() };
        let mut simulation = Simulation::new(&content, &settings, Default::default()).unwrap();
        let (mut hashes, mut direct) = (Vec::new(), 0);
        for tick in 0..ticks {
            if tick < bots {
                simulation.submit(Input::Join(simulation.bot(tick)));
            }
            hinder(&mut simulation.scripts);
            simulation.step();
            let ScriptRunner { turns, ticks_left, .. } = &simulation.scripts;
            direct += usize::from(turns.is_some() && *ticks_left < ENGINE_PERIOD);
            hashes.extend((tick % 100 == 99).then(|| simulation.full_hash()));
        }
        (hashes, direct)
    }

    #[test]
    fn a_match_is_the_same_whether_or_not_the_engine_runs_its_scripts() {
        for arena in ["kiln", "spire"] {
            let (hashes, direct) = play(arena, 8, 2000, |_| {});
            assert!(direct > 1900, "{direct}");
            assert_eq!(play(arena, 8, 2000, |it| it.changes = None), (hashes, 0));
        }
    }

    #[test]
    fn a_crowd_thinks_the_same_on_one_thread_as_on_many() {
        assert_eq!(play("kiln", 100, 400, |_| {}), play("kiln", 100, 400, |it| it.bots = 0));
    }
}
