//! The only copy of a player's name and score.

use super::prelude::*;
use crate::objects::Objects;
use fyrox::scene::graph::Graph;
use ringer_net::wire_struct;
use ringer_rules::{NetId, PlayerName};
use std::cmp::Reverse;

/// A player's record in one match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    pub kills: u32,
    /// Suicides included.
    pub deaths: u32,
    /// Deaths by one's own weapon or by a fall.
    pub suicides: u32,
    pub score: i32,
}
wire_struct!(Tally { kills, deaths, suicides, score });

/// Who a player is and how they are doing. Nametags, scoreboards and reports all read this.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b05")]
#[visit(optional)]
pub struct PlayerStats {
    /// Added to the score for each kill.
    #[reflect(min_value = -100.0, max_value = 100.0, step = 1.0)]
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
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) spectating: bool,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) tally: Tally,
    /// False on a client until the values above have arrived.
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) known: bool,
}

impl Default for PlayerStats {
    fn default() -> Self {
        let (name, character, spectating, tally, known) = Default::default();
        Self {
            kill_points: 1.into(),
            death_points: (-1).into(),
            name,
            character,
            spectating,
            tally,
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

    pub(crate) fn add_kill(&mut self) {
        self.tally.kills = self.tally.kills.saturating_add(1);
        self.tally.score = self.tally.score.saturating_add(*self.kill_points);
    }

    pub(crate) fn add_death(&mut self, suicide: bool) {
        self.tally.deaths = self.tally.deaths.saturating_add(1);
        self.tally.suicides = self.tally.suicides.saturating_add(suicide.into());
        self.tally.score = self.tally.score.saturating_add(*self.death_points);
    }
}

impl ScriptTrait for PlayerStats {}

impl Replicated for PlayerStats {
    fn publish(&self, outlet: &mut Outlet) {
        outlet.put(Audience::Everyone, &(self.tally, self.character, self.spectating));
        outlet.put(Audience::Everyone, &self.name);
    }

    fn apply(&mut self, record: Record) {
        if let Some(values) = record.value() {
            (self.tally, self.character, self.spectating, self.name) = values;
            self.known = true;
        }
    }
}
