//! The zones of the arena, as a bot knows them.

use crate::{ArenaMap, Mind};
use glam::Vec3;
use serde::Serialize;

/// A part of the arena that its designer has named.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Zone {
    /// Its name.
    pub name: String,
    /// The number on its walls; 0 for none.
    pub number: u32,
    /// The floor near its middle; none if bots can reach no floor in it.
    pub position: Option<Vec3>,
    /// Whether the bot is in it.
    pub has_me: bool,
    /// Whether the bot believes that "the enemy" is in it.
    pub has_enemy: bool,
}

impl Mind {
    pub(super) fn describe_zones(&self, arena: ArenaMap) -> Vec<Zone> {
        let describe = |zone: &crate::Zone| Zone {
            name: zone.name.clone(),
            number: zone.number,
            position: zone.place,
            has_me: zone.contains(self.me.body.feet),
            has_enemy: self.enemy().is_some_and(|enemy| zone.contains(enemy.feet)),
        };
        arena.navmesh.zones().iter().map(describe).collect()
    }
}
