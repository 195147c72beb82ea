//! The second click of a piece that leads somewhere or works something.

use super::edit::{Before, SwapScripts};
use super::extent::is_destination;
use super::fitting::gap;
use super::planning::{Site, Stroke};
use crate::scenery::lineage;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use fyrox::script::Script;
use fyroxed_base::command::CommandGroup;
use glam::{Quat, Vec3};
use ringer_game::scripts::{Button, Door, JumpPad, Lift, Teleporter, Trigger};
use ringer_rules::flat;

#[derive(Clone, Copy)]
pub enum Sequel {
    /// Places this child of a jump pad or a teleporter.
    Destination(Handle<Node>),
    /// Has this button or trigger work a door or a lift.
    Wire(Handle<Node>),
}

impl Sequel {
    /// What a new piece still needs.
    pub fn of(graph: &Graph, piece: Handle<Node>) -> Option<Self> {
        let node = graph.try_get_node(piece).ok()?;
        if node.has_script::<JumpPad>() || node.has_script::<Teleporter>() {
            let child = node.children().iter().find(|&&child| is_destination(&graph[child]));
            child.copied().map(Self::Destination)
        } else {
            (node.has_script::<Button>() || node.has_script::<Trigger>())
                .then_some(Self::Wire(piece))
        }
    }

    pub fn hint(self) -> &'static str {
        match self {
            Self::Destination(_) => "Now click where it leads, or drag the way to face there.",
            Self::Wire(_) => "Now click the door or lift that it works.",
        }
    }

    /// The line from the piece to what the stroke would choose, and the way to face there.
    pub fn line(self, site: Site, stroke: Stroke) -> (Vec3, Vec3, Quat) {
        let graph = site.scenery.graph;
        let (from, to) = match self {
            Self::Destination(child) => (graph[child].parent(), site.landing(stroke.spot)),
            Self::Wire(piece) => (piece, stroke.spot.point),
        };
        let from = Vec3::from(graph[from].global_position());
        // Unless it is dragged, an exit faces the way with the most room.
        let room = |way: &Vec3| gap(site.world, to + Vec3::Y, *way, 50.0).unwrap_or(50.0);
        let ways = [Vec3::NEG_X, Vec3::X, Vec3::NEG_Z, Vec3::Z].into_iter();
        let open = ways.max_by(|a, b| room(a).total_cmp(&room(b))).unwrap_or(Vec3::Z);
        (from, to, stroke.facing_from(to).unwrap_or(Quat::from_rotation_y(open.x.atan2(open.z))))
    }

    /// None if the stroke is on nothing that can be worked.
    pub fn finish(self, site: Site, stroke: Stroke) -> Option<CommandGroup> {
        let (graph, (_, to, facing)) = (site.scenery.graph, self.line(site, stroke));
        match self {
            Self::Destination(child) => {
                let before = Before::of(graph, child);
                let (was, wanted) = (flat(graph[child].look_vector().into()), facing * Vec3::Z);
                let angle = wanted.x.atan2(wanted.z) - was.x.atan2(was.z);
                let mut transform = before.turned(before.origin(), angle);
                transform.set_position(**before.shifted(to - before.origin()).position());
                let mut commands = CommandGroup::default().with_custom_name("Set the destination");
                commands.push(before.becomes(transform));
                Some(commands)
            }
            Self::Wire(piece) => wire(graph, piece, stroke.spot.node),
        }
    }
}

fn wire(graph: &Graph, sender: Handle<Node>, clicked: Handle<Node>) -> Option<CommandGroup> {
    let mover =
        lineage(graph, clicked).find(|it| it.has_script::<Door>() || it.has_script::<Lift>())?;
    let mut signal = mover.name_owned();
    let mut commands = CommandGroup::default().with_custom_name(format!("Connect to {signal}"));
    for node in [mover, &graph[sender]] {
        let mut scripts: Vec<Script> = node.scripts().cloned().collect();
        for script in &mut scripts {
            let field = if let Some(door) = script.cast_mut::<Door>() {
                &mut door.listens_to
            } else if let Some(lift) = script.cast_mut::<Lift>() {
                &mut lift.listens_to
            } else if let Some(button) = script.cast_mut::<Button>() {
                &mut button.sends
            } else if let Some(trigger) = script.cast_mut::<Trigger>() {
                &mut trigger.sends
            } else {
                continue;
            };
            // Other buttons may send the signal that it listens to already.
            if node.handle() != sender && !field.trim().is_empty() {
                signal.clone_from(field);
            }
            field.set_value_and_mark_modified(signal.clone());
        }
        commands.push(SwapScripts { node: node.handle(), scripts });
    }
    Some(commands)
}
