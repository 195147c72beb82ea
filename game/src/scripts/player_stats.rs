//! The only copy of a player's name, team and score.

use super::prelude::*;
use crate::objects::Objects;
use fyrox::scene::graph::Graph;
use ringer_net::wire_struct;
use ringer_rules::{NetId, PlayerName, Team};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A player's record in one match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// The enemy players killed.
    pub kills: u32,
    /// The player's deaths, suicides included.
    pub deaths: u32,
    /// Deaths by one's own weapon, a fall or a hazard.
    pub suicides: u32,
    /// Guards destroyed, which are not among the kills.
    pub guards: u32,
    /// The points from kills, deaths and the mode's awards.
    pub score: i32,
}
wire_struct!(Tally { kills, deaths, suicides, guards, score });

impl Tally {
    /// Adds the counts of `other`.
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
    /// The attacks that the player has made.
    pub shots: u32,
    /// Shots that hurt anyone else, however many of their pellets did.
    pub hits: u32,
    /// The weapons and supplies that the player has picked up.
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
    pub(crate) name: PlayerName,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) character: u8,
    /// Whether this is a spectator.
    #[reflect(hidden)]
    #[visit(skip)]
    pub spectating: bool,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) team: Option<Team>,
    /// The player was given their team, and is not moved to even the teams out.
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) keeps_team: bool,
    /// What the mode has counted for the player, which only the server knows.
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) counts: BTreeMap<&'static str, u32>,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) tally: Tally,
    /// The counts that only reports show. A mode with attacks of its own adds to them.
    #[reflect(hidden)]
    #[visit(skip)]
    pub activity: Activity,
    /// On a client, whether the other values have arrived.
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
            keeps_team: false,
            counts: BTreeMap::new(),
            tally,
            activity,
            known,
        }
    }
}

impl PlayerStats {
    /// The stats of a spectator who is in no match, such as the viewer of a replay.
    pub fn spectator(name: PlayerName) -> Self {
        Self { name, spectating: true, ..Self::default() }
    }

    /// The player's name, which no other in the match has.
    pub fn name(&self) -> &PlayerName {
        &self.name
    }

    /// The place of the player's model in [`super::Appearance::characters`].
    pub fn character(&self) -> u8 {
        self.character
    }

    /// Whether this is someone who plays, and not a spectator.
    pub fn competes(&self) -> bool {
        self.known && !self.spectating
    }

    /// The player's team. A spectator has none, nor has anyone in a mode without teams.
    pub fn team(&self) -> Option<Team> {
        self.team
    }

    /// The player's kills, deaths and score.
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
