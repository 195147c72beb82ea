//! Resolves what the scripts asked for in a tick. Wherever order matters it is drawn by lot, so
//! that no slot is favoured.

use super::{Field, Mode, gunfire, handover, machinery, placing, spawning};
use crate::authority::{Authority, Damage, Death};
use crate::content::HEALTH_DROP_PREFAB;
use crate::scripts::{
    Died, Guard, HealthSync, HitLanded, Hurt, Inventory, Phase, PlayerStats, Respawner, Status,
};
use fyrox::scene::Scene;
use fyrox::scene::graph::Graph;
use ringer_rules::NetId;

/// Outside play, shots do no harm and deaths are not counted.
pub(super) fn resolve(
    authority: &mut Authority,
    scene: &mut Scene,
    status: &mut Status,
    mode: &dyn Mode,
) {
    let phase = status.phase;
    let scoring = phase == Phase::Playing;
    // All shots are judged before anyone dies, so two players can kill each other.
    gunfire::resolve(authority, scene);
    let graph = &mut scene.graph;
    machinery::run(authority, graph);
    mode.arbitrate(&mut Field { authority, graph, status });

    let mut wounds = merged(std::mem::take(&mut authority.intents.damage));
    wounds.retain(|damage| scoring || damage.attacker.is_none());
    for damage in &mut wounds {
        // The power does not strengthen a player's blast against themselves.
        let attacker = damage.attacker.filter(|&id| id != damage.victim);
        let arms = attacker.and_then(|id| authority.objects.script::<Inventory>(graph, id));
        damage.amount *= arms.map_or(1.0, Inventory::damage_factor);
    }
    authority.random.shuffle(&mut wounds);
    authority.last_tick.wounds.clear();
    authority.last_tick.deaths.clear();
    for damage in wounds {
        let Some(death) = wound(authority, &mut scene.graph, damage) else { continue };
        authority.post.send(death.victim, &Died { killer: death.killer, weapon: damage.weapon });
        authority.last_tick.deaths.push(death);
        if scoring {
            count(authority, &mut scene.graph, death);
        }
        remove_body(authority, scene, death.victim);
    }

    let graph = &mut scene.graph;
    handover::resolve(authority, graph);
    for object in std::mem::take(&mut authority.intents.removals) {
        authority.despawn(graph, object);
    }
    for guard in std::mem::take(&mut authority.intents.guard_spawns) {
        spawning::post_guard(authority, graph, guard);
    }
    let mut spawns = std::mem::take(&mut authority.intents.spawns);
    // In a blind match everyone appears at once, or the bots would be those who were there first.
    spawns.retain(|_| !(mode.is_blind() && phase.is_before_play()));
    authority.random.shuffle(&mut spawns);
    for (player, clearance) in spawns {
        spawning::respawn(authority, graph, status, mode, player, clearance);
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

/// Applies `damage`, and gives the death that it causes.
fn wound(authority: &mut Authority, graph: &mut Graph, damage: Damage) -> Option<Death> {
    let Authority { objects, post, last_tick, .. } = authority;
    let victim = damage.victim;
    let health =
        objects.script_mut::<HealthSync>(graph, victim).filter(|health| health.health() > 0.0)?;
    let (share, fatal) = (health.take(&damage), health.health() <= 0.0);
    let killer = damage.attacker.filter(|&id| id != victim && last_tick.me(id).is_some());
    post.send(victim, &Hurt { from: (damage.from * 127.0).to_array().map(|part| part as i8) });
    if let Some(killer) = killer {
        post.send(killer, &HitLanded);
    }
    last_tick.wounds.push((damage, share));
    fatal.then_some(Death { victim, killer })
}

fn count(authority: &Authority, graph: &mut Graph, Death { victim, killer }: Death) -> Option<()> {
    let (objects, seen) = (&authority.objects, &authority.last_tick);
    let fallen = objects.script_mut::<PlayerStats>(graph, victim);
    let was_player = fallen.map(|stats| stats.add_death(killer.is_none())).is_some();
    let stats = objects.script_mut::<PlayerStats>(graph, killer?)?;
    if !was_player {
        stats.tally.guards = stats.tally.guards.saturating_add(1);
    } else if seen.faction_of(victim).is_allied(seen.faction_of(killer?)) {
        stats.add_points(stats.kill_points.saturating_neg());
    } else {
        stats.add_kill();
    }
    Some(())
}

/// Takes a body out of the arena, and sets the time of its return.
fn remove_body(authority: &mut Authority, scene: &mut Scene, victim: NetId) -> Option<()> {
    authority.set_body(victim, None);
    let presence = authority.objects.presence_mut(&mut scene.graph, victim)?;
    let feet = presence.last_body().feet;
    presence.withdraw();
    let (node, tick) = (&mut scene.graph[authority.objects.node_of(victim)?], authority.tick);
    if let Some(respawner) = node.try_get_script_mut::<Respawner>() {
        respawner.set_due(Some(tick.plus_seconds(*respawner.delay_s)));
    }
    let guard = node.try_get_script_mut::<Guard>()?;
    guard.destroy(tick);
    if *guard.drops_health {
        let floor = placing::settled(feet, authority.world(), &authority.rules.movement)?;
        authority.spawn(scene, HEALTH_DROP_PREFAB, floor);
    }
    Some(())
}
