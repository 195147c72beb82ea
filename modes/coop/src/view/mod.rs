//! What a player sees of co-op: the shooter, with the objectives' items and beacons.

use crate::{Coop, Goal, Objective};
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use glam::Vec3;
use ringer_game::objects::Registry;
use ringer_view::MatchView;
use ringer_view::ModeView;
use ringer_view::hud::HudPart;
use ringer_view::scene::effects::glow_of;
use ringer_view::scene::{
    MARKER_COLOUR, ScenePart, Stage, beacon, float_item, joint_of, place_of, reveal,
};
use std::collections::HashMap;

pub(crate) fn register(registry: Registry) -> Registry {
    registry
        // An arena's objectives have to be hidden while it is played in another mode.
        .with(ModeView::in_every_mode().scene(|_| ObjectiveModels::default()))
        .with(ModeView::new(&Coop).hud(|| ObjectiveCount))
}

struct ObjectiveCount;

impl HudPart for ObjectiveCount {
    fn results_note(&self, view: &MatchView) -> Option<String> {
        let tasks = view.tasks();
        let done = tasks.iter().filter(|task| task.done).count();
        (!tasks.is_empty()).then(|| format!("Objectives done: {done}"))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    NotInPlay,
    /// Its stage has not come yet.
    Waiting,
    Open,
    Done,
}

impl State {
    fn of(objective: &Objective) -> Self {
        match objective.progress() {
            _ if !objective.is_in_play() => Self::NotInPlay,
            progress if progress.open => Self::Open,
            progress if progress.done => Self::Done,
            _ => Self::Waiting,
        }
    }
}

struct ObjectiveModel {
    /// The part that floats, and its position at rest.
    item: (Handle<Node>, Vec3),
    last_state: State,
}

/// The models, by the node of each objective.
#[derive(Default)]
struct ObjectiveModels(HashMap<Handle<Node>, ObjectiveModel>);

impl ScenePart for ObjectiveModels {
    fn animate(&mut self, stage: &mut Stage) {
        let view = stage.view();
        let objectives = view.scripts::<Objective>().filter_map(|(id, objective)| {
            Some((view.objects().node_of(id)?, *objective.goal, State::of(objective)))
        });
        for (node, goal, state) in Vec::from_iter(objectives) {
            let graph = &mut stage.scene.graph;
            reveal(graph, node, state != State::NotInPlay);
            let Some(floor) = place_of(graph, node) else { continue };
            let model = self.0.entry(node).or_insert_with(|| ObjectiveModel {
                item: joint_of(graph, node, "Item"),
                last_state: state,
            });
            let has_changed = std::mem::replace(&mut model.last_state, state) != state;
            if state == State::NotInPlay || goal == Goal::Destroy {
                continue;
            }
            let colour = glow_of(MARKER_COLOUR);
            let is_there = state == State::Open || (goal == Goal::Collect && state != State::Done);
            float_item(stage, model.item, floor, is_there.then_some(colour));
            if state == State::Open {
                beacon(stage, floor, colour);
            }
            if has_changed {
                stage.effects.shimmer(floor, colour);
            }
        }
    }
}
