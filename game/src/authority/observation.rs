//! The end of a tick, noted once so that every script of the next one sees the same thing.

use super::{BulletPath, Damage, Hit};
use ringer_bots::{Facts, Figure, Landmark, Me, Missile, Noise, Pickup};
use ringer_rules::{Faction, NetId, Tick};

#[derive(Clone, Copy, Debug)]
pub struct Death {
    pub victim: NetId,
    /// None for a suicide.
    pub killer: Option<NetId>,
}

/// Made anew in every tick, by the referee, the mode and the simulation; nothing is kept here.
#[derive(Debug, Default)]
pub struct Observation {
    pub tick: Tick,
    pub figures: Vec<Figure>,
    /// Every player and guard, living or not, in order of id.
    pub selves: Vec<Me>,
    pub noises: Vec<Noise>,
    pub pickups: Vec<Pickup>,
    pub missiles: Vec<Missile>,
    /// The damage done, each with the share of full health that it took.
    pub wounds: Vec<(Damage, f32)>,
    pub bullets: Vec<BulletPath>,
    pub hits: Vec<Hit>,
    pub deaths: Vec<Death>,
    pub landmarks: Vec<Landmark>,
    pub facts: Facts,
}

impl Observation {
    pub fn me(&self, id: NetId) -> Option<&Me> {
        self.selves.binary_search_by_key(&id, |me| me.id).ok().map(|place| &self.selves[place])
    }

    pub fn faction_of(&self, id: NetId) -> Faction {
        self.me(id).map(|me| me.faction).unwrap_or_default()
    }
}
