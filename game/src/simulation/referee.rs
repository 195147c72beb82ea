//! Resolves what the scripts asked for in a tick. Wherever order matters it is drawn by lot, so
//! that no slot is favoured.

use super::authority::{Authority, Damage};
use super::{gunfire, spawning};
use crate::scripts::{
    Died, HealthSync, HitLanded, Hurt, Inventory, PickedUp, PlayerController, PlayerStats,
    Respawner, WeaponSpawner,
};
use fyrox::scene::Scene;
use fyrox::scene::graph::Graph;
use ringer_rules::NetId;

/// Outside play (`scoring` is false) shots do no harm and deaths are not counted.
pub(super) fn resolve(authority: &mut Authority, scene: &mut Scene, scoring: bool) {
    // All shots are judged before anyone dies, so two players can kill each other.
    gunfire::resolve(authority, scene);
    let graph = &mut scene.graph;

    let mut wounds = merged(std::mem::take(&mut authority.intents.damage));
    wounds.retain(|damage| scoring || damage.attacker.is_none());
    authority.random.shuffle(&mut wounds);
    authority.last_tick.wounds.clear();
    for damage in wounds {
        wound(authority, graph, damage, scoring);
    }

    let mut claims = std::mem::take(&mut authority.intents.claims);
    authority.random.shuffle(&mut claims);
    for (player, spawner) in claims {
        hand_over(authority, graph, player, spawner);
    }

    let mut spawns = std::mem::take(&mut authority.intents.spawns);
    authority.random.shuffle(&mut spawns);
    for (player, clearance) in spawns {
        spawning::respawn(authority, graph, player, clearance);
    }
}

/// The pellets of one shot count as one wound.
fn merged(damage: Vec<Damage>) -> Vec<Damage> {
    let mut wounds: Vec<Damage> = Vec::new();
    for next in damage {
        let cause = |damage: &Damage| (damage.victim, damage.attacker, damage.weapon);
        match wounds.iter_mut().find(|wound| cause(wound) == cause(&next)) {
            Some(wound) => wound.amount += next.amount,
            None => wounds.push(next),
        }
    }
    wounds
}

fn wound(
    authority: &mut Authority,
    graph: &mut Graph,
    damage: Damage,
    scoring: bool,
) -> Option<()> {
    let Authority { objects, post, .. } = authority;
    let victim = damage.victim;
    let health =
        objects.script_mut::<HealthSync>(graph, victim).filter(|health| health.health() > 0.0)?;
    let (share, fatal) = (health.take(&damage), health.health() <= 0.0);
    let killer = damage.attacker.filter(|&attacker| {
        attacker != victim && objects.script::<PlayerStats>(graph, attacker).is_some()
    });
    post.send(victim, &Hurt { from: (damage.from * 127.0).to_array().map(|part| part as i8) });
    killer.inspect(|&killer| post.send(killer, &HitLanded));
    authority.last_tick.wounds.push((damage, share));
    if !fatal {
        return None;
    }

    post.send(victim, &Died { killer, weapon: damage.weapon });
    if scoring {
        objects.script_mut::<PlayerStats>(graph, victim)?.add_death(killer.is_none());
        killer
            .and_then(|killer| objects.script_mut::<PlayerStats>(graph, killer))
            .map(PlayerStats::add_kill);
    }
    objects.script_mut::<PlayerController>(graph, victim)?.withdraw();
    let respawner = objects.script_mut::<Respawner>(graph, victim)?;
    respawner.set_due(Some(authority.tick.plus_seconds(*respawner.delay_s)));
    authority.set_body(victim, None);
    Some(())
}

/// The first claim that can be met empties the spawner, so later ones get nothing.
fn hand_over(
    authority: &mut Authority,
    graph: &mut Graph,
    player: NetId,
    spawner: NetId,
) -> Option<()> {
    let Authority { objects, post, rules, bodies, tick, .. } = authority;
    let weapon = objects
        .script::<WeaponSpawner>(graph, spawner)?
        .offer()
        .filter(|_| bodies.contains_key(&player))?;
    let inventory = objects
        .script_mut::<Inventory>(graph, player)
        .filter(|inventory| !inventory.loadout.owns(weapon))?;
    inventory.loadout.pick_up(weapon, &rules.arsenal);
    objects.script_mut::<WeaponSpawner>(graph, spawner)?.hand_over(*tick);
    post.send(player, &PickedUp(weapon));
    Some(())
}
