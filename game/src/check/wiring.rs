//! Whether each door, lift, button, trigger and teleporter is connected to something.

use super::{Fault, Inspection};
use crate::scripts::{Teleporter, Trigger, mover_at, moves, portal_at};
use crate::simulation::settled;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::node::Node;
use ringer_rules::collision::{MoverKind, signal_named};
use ringer_rules::files::did_you_mean;
use std::collections::BTreeSet;

/// A mover or a trigger, as far as signals go.
struct Part {
    node: Handle<Node>,
    listens_to: String,
    sends: String,
    /// Players can set it off with no signal.
    is_direct: bool,
    /// Sending is all that it is for.
    is_switch: bool,
    is_still: bool,
}

impl Inspection<'_> {
    pub(super) fn check_wiring(&mut self) {
        let parts = self.parts();
        let mut sent = BTreeSet::new();
        let is_live =
            |part: &Part, sent: &BTreeSet<&str>| part.is_direct || sent.contains(&*part.listens_to);
        let senders = || parts.iter().filter(|part| !part.sends.is_empty());
        while let Some(next) = senders().find(|it| is_live(it, &sent) && !sent.contains(&*it.sends))
        {
            sent.insert(&*next.sends);
        }
        let heard: BTreeSet<&str> = parts.iter().map(|part| &*part.listens_to).collect();
        let named: BTreeSet<&str> = senders().map(|part| &*part.sends).collect();

        for part @ Part { listens_to, sends, .. } in &parts {
            // Of a chain that is dead, only the first link is reported.
            let is_in_loop = || {
                let sender = |it: &&Part| senders().find(|sender| sender.sends == it.listens_to);
                let mut chain = std::iter::successors(Some(part), sender).skip(1).take(parts.len());
                chain.any(|it| it.node == part.node)
            };
            let text = if !listens_to.is_empty() && !named.contains(&**listens_to) {
                let hint = did_you_mean(listens_to, named.iter().copied());
                format!("listens to the signal {listens_to:?}, which nothing sends{hint}")
            } else if !is_live(part, &sent) && listens_to.is_empty() {
                "is opened by nothing: it has no reach and no signal, and cannot be shot".to_owned()
            } else if !is_live(part, &sent) && is_in_loop() {
                format!("listens to the signal {listens_to:?}, in a loop that nothing starts")
            } else if part.is_switch && sends.is_empty() {
                "sends no signal, so it does nothing".to_owned()
            } else if !sends.is_empty() && !heard.contains(&**sends) {
                let hint = did_you_mean(sends, heard.iter().copied());
                format!("sends the signal {sends:?}, which nothing listens to{hint}")
            } else if part.is_still {
                "does not move, since its travel is 0 m".to_owned()
            } else {
                continue;
            };
            self.report(Fault::Unwired, part.node, text);
        }
        self.check_exits();
    }

    fn parts(&self) -> Vec<Part> {
        let nodes = self.graph.pair_iter().filter(|(_, it)| it.is_globally_enabled() && moves(it));
        let movers = nodes.filter_map(|(node, _)| {
            let mover = mover_at(self.graph, node)?;
            let is_switch = mover.kind == MoverKind::Button;
            Some(Part {
                node,
                is_direct: mover.kind != MoverKind::Door || mover.reach_m > 0.0 || mover.shootable,
                is_switch,
                is_still: !is_switch && mover.travel.length() < 0.01,
                listens_to: mover.listens_to,
                sends: mover.sends,
            })
        });
        let triggers = self.all::<Trigger>().map(|(node, trigger)| {
            let (listens_to, sends) =
                (signal_named(&trigger.listens_to), signal_named(&trigger.sends));
            Part {
                node,
                is_direct: listens_to.is_empty(),
                listens_to,
                sends,
                is_switch: true,
                is_still: false,
            }
        });
        movers.chain(triggers).collect()
    }

    fn check_exits(&mut self) {
        let (graph, fixed) = (self.graph, &self.world.without_movers());
        for (node, _) in self.all::<Teleporter>() {
            let Some(exit) = Teleporter::exit_of(graph, &graph[node]) else {
                self.report(Fault::NoExit, node, "leads nowhere: it has no child node named Exit");
                continue;
            };
            let portal = portal_at(graph, &graph[node], fixed, &self.movement);
            let floor = portal.and_then(|portal| settled(portal.exit, self.world, &self.movement));
            let room = |feet| self.movement.bounds(feet, false);
            let text = match (portal, floor) {
                (None, _) => "leads nowhere: its exit is buried in a solid",
                (Some(portal), _) if portal.volume.touches(room(portal.exit)) => {
                    "leads nowhere: its exit is in its own entrance"
                }
                (_, None) => "has its exit in mid-air, with no floor below it",
                (_, Some(floor)) if self.world.damage_rate(room(floor)) > 0.0 => {
                    "has its exit in a hazard"
                }
                _ => continue,
            };
            self.report_at(Fault::NoExit, node, exit.global_position().into(), text.to_owned());
        }
    }
}
