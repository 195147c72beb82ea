//! Giving a living player other health, armour and weapons than a life starts with.

use crate::authority::{Authority, Damage};
use crate::scripts::{HealthSync, Inventory};
use fyrox::scene::graph::Graph;
use glam::Vec3;
use ringer_rules::NetId;
use ringer_rules::weapons::WeaponId;
use serde::{Deserialize, Serialize};

/// The least health that can be given, since only the referee may end a life.
const LEAST_HEALTH: f32 = 0.01;

/// What [`Input::Equip`](super::Input::Equip) gives a player.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Equipment {
    /// The share of full health.
    pub health: f32,
    /// The share of full armour.
    pub armour: f32,
    /// Weapons to add to the player's own. The first is raised.
    pub weapons: Vec<WeaponId>,
}

pub(super) fn equip(
    authority: &Authority,
    graph: &mut Graph,
    player: NetId,
    equipment: Equipment,
) -> Option<()> {
    authority.bounds_of(player)?;
    let health = authority.objects.script_mut::<HealthSync>(graph, player)?;
    health.restore();
    let missing = 1.0 - equipment.health.max(LEAST_HEALTH);
    let amount = missing.max(0.0) * health.health();
    health.take(&Damage { victim: player, attacker: None, weapon: None, amount, from: Vec3::ZERO });
    health.add_armour(equipment.armour * *health.max_armour);

    let arsenal = &authority.rules.arsenal;
    let inventory = authority.objects.script_mut::<Inventory>(graph, player)?;
    for &weapon in equipment.weapons.iter().rev().filter(|&&id| arsenal.get(id).is_some()) {
        inventory.loadout.pick_up(weapon, arsenal);
    }
    Some(())
}
