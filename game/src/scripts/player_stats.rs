//! The only copy of a player's name, team and score.

use super::prelude::*;
use crate::objects::Objects;
use fyrox::scene::graph::Graph;
use ringer_net::wire_struct;
use ringer_rules::{NetId, PlayerName, Team};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

/// A player's record in one match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    pub kills: u32,
    /// Suicides included.
    pub deaths: u32,
    /// Deaths by one's own weapon, a fall or a hazard.
    pub suicides: u32,
    /// Guards destroyed, which are not among the kills.
    pub guards: u32,
    pub score: i32,
}
wire_struct!(Tally { kills, deaths, suicides, guards, score });

impl Tally {
    pub fn add(&mut self, other: Self) {
        self.kills = self.kills.saturating_add(other.kills);
        self.deaths = self.deaths.saturating_add(other.deaths);
        self.suicides = self.suicides.saturating_add(other.suicides);
        self.guards = self.guards.saturating_add(other.guards);
        self.score = self.score.saturating_add(other.score);
    }
}

/// What only the server counts, for reports.
#[derive(Clone, Copy, Debug, Default)]
pub struct Activity {
    pub shots: u32,
    /// Shots that hurt anyone else, however many of their pellets did.
    pub hits: u32,
    pub pickups: u32,
    /// The seed of the last shot that was counted as a hit.
    pub last_hit: Option<u16>,
}

/// Who a player is and how they are doing. Nametags, scoreboards and reports all read this.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b05")]
#[visit(optional)]
pub struct PlayerStats {
    /// Added to the score for each kill, and taken off for a teammate.
    #[reflect(min_value = -100.0, max_value = 100.0, step = 1.0, tag = "can kill")]
    pub kill_points: InheritableVariable<i32>,
    /// Added to the score for each death.
    #[reflect(min_value = -100.0, max_value = 100.0, step = 1.0)]
    pub death_points: InheritableVariable<i32>,
    #[reflect(hidden)]
    #[visit(skip)]
    pub name: PlayerName,
    #[reflect(hidden)]
    #[visit(skip)]
    pub character: u8,
    #[reflect(hidden)]
    #[visit(skip)]
    pub spectating: bool,
    #[reflect(hidden)]
    #[visit(skip)]
    pub team: Option<Team>,
    #[reflect(hidden)]
    #[visit(skip)]
    pub tally: Tally,
    #[reflect(hidden)]
    #[visit(skip)]
    pub activity: Activity,
    /// False on a client until the values above have arrived.
    #[reflect(hidden)]
    #[visit(skip)]
    pub known: bool,
}

impl Default for PlayerStats {
    fn default() -> Self {
        let (name, character, spectating, team, tally, activity, known) = Default::default();
        Self {
            kill_points: 1.into(),
            death_points: (-1).into(),
            name,
            character,
            spectating,
            team,
            tally,
            activity,
            known,
        }
    }
}

impl PlayerStats {
    pub fn name(&self) -> &PlayerName {
        &self.name
    }

    /// A place in [`super::Appearance::characters`].
    pub fn character(&self) -> u8 {
        self.character
    }

    /// Whether this is someone who plays, and not a spectator.
    pub fn competes(&self) -> bool {
        self.known && !self.spectating
    }

    /// None in a mode without teams, and for a spectator.
    pub fn team(&self) -> Option<Team> {
        self.team
    }

    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// The competitors among `objects`, best first.
    pub fn standings<'a>(objects: &'a Objects, graph: &'a Graph) -> Vec<(NetId, &'a Self)> {
        let mut standings: Vec<_> =
            objects.scripts::<Self>(graph).filter(|(_, stats)| stats.competes()).collect();
        standings.sort_by_key(|(_, stats)| {
            (Reverse((stats.tally.score, stats.tally.kills)), &stats.name)
        });
        standings
    }

    pub(crate) fn add_points(&mut self, score: i32) {
        self.tally.add(Tally { score, ..Tally::default() });
    }

    pub(crate) fn add_kill(&mut self) {
        self.tally.add(Tally { kills: 1, score: *self.kill_points, ..Tally::default() });
    }

    pub(crate) fn add_death(&mut self, suicide: bool) {
        let (suicides, score) = (suicide.into(), *self.death_points);
        self.tally.add(Tally { deaths: 1, suicides, score, ..Tally::default() });
    }
}

impl ScriptTrait for PlayerStats {}

impl Replicated for PlayerStats {
    fn publish(&self, outlet: &mut Outlet) {
        outlet.put(Audience::Everyone, &(self.tally, self.character, self.spectating, self.team));
        outlet.put(Audience::Everyone, &self.name);
    }

    fn apply(&mut self, record: Record) {
        if let Some(values) = record.value() {
            (self.tally, self.character, self.spectating, self.team, self.name) = values;
            self.known = true;
        }
    }
}
