//! Which weapons a match has, and their number keys.

use crate::content::WeaponResource;
use crate::scripts::{Inventory, WeaponSpawner, enabled};
use fyrox::scene::graph::Graph;
use ringer_rules::weapons::{MAX_WEAPONS, Weapon};

const KEYS: u32 = 10;

/// The players' weapons in the order of their keys, then those that only guards have, with no key.
pub(super) fn weapons_of(
    player: &Inventory,
    extra: &Option<WeaponResource>,
    arena: &Graph,
) -> Result<Vec<(WeaponResource, Weapon)>, String> {
    let spawners = enabled::<WeaponSpawner>(arena).map(|(_, spawner)| spawner);
    let guards = enabled::<Inventory>(arena).map(|(_, inventory)| inventory);

    let mut weapons = Vec::new();
    add_new(&mut weapons, &player.starting_weapons);
    add_new(&mut weapons, std::slice::from_ref(extra));
    spawners.for_each(|spawner| add_new(&mut weapons, &spawner.weapons));
    for place in 0..weapons.len() {
        if weapons[place].1.key == 0 {
            let is_free = |key: &u32| weapons.iter().all(|(_, weapon)| weapon.key != *key);
            weapons[place].1.key = (1..=KEYS).find(is_free).unwrap_or(KEYS);
        }
    }
    weapons.sort_by_key(|(_, weapon)| weapon.key);

    let for_players = weapons.len();
    guards.for_each(|inventory| add_new(&mut weapons, &inventory.starting_weapons));
    weapons[for_players..].iter_mut().for_each(|(_, weapon)| weapon.key = 0);
    match weapons.len() {
        count if count > MAX_WEAPONS => {
            Err(format!("it has {count} kinds of weapon, and the most is {MAX_WEAPONS}"))
        }
        _ => Ok(weapons),
    }
}

fn add_new(weapons: &mut Vec<(WeaponResource, Weapon)>, list: &[Option<WeaponResource>]) {
    for resource in list.iter().flatten().filter(|resource| resource.is_ok()) {
        if weapons.iter().all(|(known, _)| known != resource) {
            let weapon = resource.data_ref().weapon.clone();
            weapons.push((resource.clone(), weapon));
        }
    }
}
