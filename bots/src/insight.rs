//! A copy of what is in a bot's head, for a debugger on another thread.

use crate::language::Traits;
use crate::mind::{ModeSenses, Senses};
use crate::{
    Brain, Change, Chart, Contact, Corner, KnownPickup, Me, Navmesh, Opponent, Score,
    TeamKnowledge, Zone,
};
use glam::Vec3;
use ringer_rules::{Aim, NetId, Tick};
use std::sync::Arc;

/// What one bot knew and was doing at one tick. A state is given as its index for
/// [`Chart::state_name`].
#[derive(Clone, Debug)]
pub struct Insight {
    /// The chart that the bot runs.
    pub chart: Arc<Chart>,
    /// The tick that the bot has last sensed.
    pub now: Tick,
    /// The bot's own body, health and weapons.
    pub me: Me,
    /// Where the bot is looking.
    pub aim: Aim,
    /// The bot's traits, after the caps.
    pub traits: Traits,
    /// The width of its cone of sight; none if it sees the floor from above.
    pub cone_deg: Option<f32>,
    /// The states that it is in.
    pub active: Vec<usize>,
    /// Its latest changes of state, oldest first.
    pub changes: Vec<Change>,
    /// The latest scores of each Utility state that has chosen in this life.
    pub scores: Vec<(usize, Vec<Score>)>,
    /// Two states that the bot keeps going between, or twice the one that keeps restarting.
    pub flicker: Option<(usize, usize)>,
    /// The last think ran out of its budget of work.
    pub overran: bool,
    /// It sits out thinks, since its chart has done more than its share of work.
    pub is_slowed: bool,
    /// The name and the value of each variable.
    pub variables: Vec<(String, f32)>,
    /// The name of each running timer, with the seconds that it has left.
    pub timers: Vec<(String, f32)>,
    /// What it knows of its team.
    pub team: TeamKnowledge,
    /// The contact that words call "the enemy".
    pub target: Option<NetId>,
    /// The enemies that it knows of.
    pub contacts: Vec<Contact>,
    /// Those of them whom it believes to wear armour.
    pub armoured: Vec<NetId>,
    /// Those of them whom it believes to have the power.
    pub powered: Vec<NetId>,
    /// The pickups that it has seen.
    pub pickups: Vec<KnownPickup>,
    /// What it has learned about each opponent.
    pub opponents: Vec<(NetId, Opponent)>,
    /// The corners of its route that are still ahead.
    pub route: Vec<Corner>,
    /// The name and the place of each spot that it has noted.
    pub spots: Vec<(String, Vec3)>,
    /// The places that its routes keep out of sight of.
    pub hiding_from: Vec<Vec3>,
    /// The zones of the arena, which only [`Brain::insight_in`] gives.
    pub zones: Arc<[Zone]>,
    mode_senses: ModeSenses,
}

impl Insight {
    /// The bot's senses of this type, for a mode's own part of the debugger.
    pub fn senses<S: Senses>(&self) -> Option<&S> {
        self.mode_senses.get()
    }
}

impl Brain {
    /// As [`Self::insight`], with the zones of the arena that the bot plays in.
    pub fn insight_in(&self, navmesh: &Navmesh) -> Insight {
        Insight { zones: navmesh.zones().clone(), ..self.insight() }
    }

    /// A copy of the bot's mind, for a debugger.
    pub fn insight(&self) -> Insight {
        let Self { chart, machine, mind, legs, .. } = self;
        let timers = mind.blackboard.timers.iter();
        let enemies = || mind.memory.contacts.iter().map(|contact| contact.id);
        Insight {
            chart: chart.clone(),
            now: mind.now,
            me: mind.me,
            aim: mind.aim,
            traits: mind.traits,
            cone_deg: (!mind.sees_from_above()).then_some(mind.traits.view_deg),
            active: machine.active.keys().copied().collect(),
            changes: machine.journal.changes.iter().cloned().collect(),
            scores: machine.scores.clone().into_iter().collect(),
            flicker: machine.journal.flicker(mind.now, chart),
            overran: machine.overran,
            is_slowed: self.account.is_in_debt(),
            variables: mind.blackboard.variables.clone().into_iter().collect(),
            timers: timers.map(|(name, end)| (name.clone(), end.seconds_since(mind.now))).collect(),
            team: mind.team.clone(),
            target: mind.memory.target,
            contacts: mind.memory.contacts.to_vec(),
            armoured: enemies().filter(|&id| mind.has_armour(id)).collect(),
            powered: enemies().filter(|&id| mind.has_power(id)).collect(),
            pickups: mind.memory.pickups.clone(),
            opponents: mind.lessons.opponents.entries().to_vec(),
            route: legs.route().collect(),
            spots: mind.blackboard.spots.clone().into_iter().collect(),
            hiding_from: legs.watchers().to_vec(),
            zones: Arc::default(),
            mode_senses: mind.mode_senses.clone(),
        }
    }
}
