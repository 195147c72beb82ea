//! Giving pickups to the players who have reached them.

use crate::authority::Authority;
use crate::scripts::{
    Collected, Empowered, HealthSync, Inventory, PickedUp, Pickup, PlayerController, PlayerStats,
    Power, Supply, WeaponSpawner,
};
use fyrox::scene::graph::Graph;
use ringer_rules::NetId;

/// The first claim that can be met empties the pickup, so later ones get nothing.
pub(super) fn resolve(authority: &mut Authority, graph: &mut Graph) {
    let mut claims = std::mem::take(&mut authority.intents.claims);
    // Some have died since they made their claim.
    claims.retain(|(player, _)| authority.bodies.has(*player));
    authority.random.shuffle(&mut claims);
    for (player, object) in claims {
        let given = give_weapon(authority, graph, player, object)
            .or_else(|| give_supply(authority, graph, player, object));
        authority.intents.takings.extend(given.map(|()| (player, object)));
        if let Some(stats) =
            given.and_then(|()| authority.objects.script_mut::<PlayerStats>(graph, player))
        {
            stats.activity.pickups += 1;
        }
    }
}

fn give_weapon(
    authority: &mut Authority,
    graph: &mut Graph,
    player: NetId,
    spawner: NetId,
) -> Option<()> {
    let Authority { objects, post, rules, tick, .. } = authority;
    let weapon = objects.script::<WeaponSpawner>(graph, spawner)?.offer()?;
    let inventory = objects
        .script_mut::<Inventory>(graph, player)
        .filter(|inventory| !inventory.loadout.owns(weapon))?;
    inventory.loadout.pick_up(weapon, &rules.arsenal);
    objects.script_mut::<WeaponSpawner>(graph, spawner)?.hand_over(*tick);
    post.send(player, &PickedUp(weapon));
    Some(())
}

fn give_supply(
    authority: &mut Authority,
    graph: &mut Graph,
    player: NetId,
    object: NetId,
) -> Option<()> {
    let Authority { objects, post, tick, .. } = authority;
    let pickup = objects.script::<Pickup>(graph, object).filter(|pickup| pickup.is_offered())?;
    let (supply, amount) = (*pickup.supply, *pickup.amount);
    let (factor, ends) = (*pickup.damage_factor, tick.plus_seconds(*pickup.power_s));
    let was_of_use = match supply {
        Supply::Health => objects.script_mut::<HealthSync>(graph, player)?.heal(amount),
        Supply::Jetpack => objects.script_mut::<PlayerController>(graph, player)?.fit_jetpack(),
        Supply::Armour => objects.script_mut::<HealthSync>(graph, player)?.add_armour(amount),
        Supply::Power => {
            objects.script_mut::<Inventory>(graph, player)?.power = Some(Power { factor, ends });
            post.send(player, &Empowered);
            true
        }
    };
    if was_of_use {
        objects.script_mut::<Pickup>(graph, object)?.hand_over(*tick);
        post.send(player, &Collected(supply));
    }
    was_of_use.then_some(())
}
