//! The goals, which a level designer places in the editor.

use fyrox::scene::graph::Graph;
use glam::Vec3;
use ringer_game::check::Inspection;
use ringer_game::editing::Pen;
use ringer_game::scripts::enabled;
use ringer_game::scripts::prelude::*;
use ringer_rules::Team;

/// A circle on the floor. The other team scores when the ball gets into it.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3e9d71b8-04c6-4f2a-b5d3-8a61c7e2f904")]
#[visit(optional)]
pub struct Goal {
    /// The team that defends it.
    pub team: InheritableVariable<Team>,
}

impl ScriptTrait for Goal {}

impl Goal {
    /// The radius of the circle.
    pub const RADIUS_M: f32 = 2.5;
}

/// The places of the Blue and the Orange goal. The mode attaches them to the world.
#[derive(Clone, Copy, Debug)]
pub struct Goals(pub [Vec3; 2]);

impl Goals {
    /// Searches the whole scene, which must have exactly one goal of each team.
    pub fn find(graph: &Graph) -> Option<Self> {
        let [blue, orange] = Team::BOTH.map(|team| {
            let mut own = enabled::<Goal>(graph).filter(|(_, goal)| *goal.team == team);
            let (node, _) = own.next()?;
            own.next().is_none().then(|| node.global_position().into())
        });
        Some(Self([blue?, orange?]))
    }

    /// Where the ball is dropped.
    pub fn kick_off(&self) -> Vec3 {
        let Self([blue, orange]) = *self;
        blue.midpoint(orange) + Vec3::Y * 4.0
    }
}

pub fn draw_goals(graph: &Graph, pen: &mut Pen) {
    for (node, goal) in enabled::<Goal>(graph) {
        let colour = Pen::colour_of(*goal.team);
        pen.cylinder(node.global_position().into(), Goal::RADIUS_M, 2.0, colour);
    }
}

pub fn check_goals(arena: &mut Inspection) {
    for (node, _) in arena.all::<Goal>() {
        arena.check_destination(node, Goal::RADIUS_M);
    }
}
