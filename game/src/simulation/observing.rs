//! Fills in the authority's observation from the scripts, at the end of each tick.

use super::modes::{Marker, Mode};
use crate::authority::{Authority, Observation};
use crate::objects::{Object, Objects, Presence, move_node_in_arena};
use crate::scripts::{
    self, Guard, HealthSync, Inventory, PlayerStats, Projectile, Status, Supply, WeaponSpawner,
};
use fyrox::graph::SceneGraph;
use fyrox::scene::base::Base;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use ringer_bots::language::Gear;
use ringer_bots::{Figure, Hurt, Landmark, Me, Missile, Pickup, Standing};
use ringer_rules::{Faction, NetId, Team};

pub(super) fn observe(
    authority: &mut Authority,
    graph: &mut Graph,
    mode: &dyn Mode,
    status: &Status,
) {
    let Authority { objects, last_tick: seen, intents, tick, world, .. } = authority;
    let registry = objects.registry();
    let (is_spawner, is_supply) =
        (objects.has_script::<WeaponSpawner>(), objects.has_script::<scripts::Pickup>());
    // A pawn's controller moves its own node, and an item keeps still.
    for (id, object) in objects.iter().filter(|(_, object)| object.controller.is_none()) {
        if object.kinds.len() > 1 || !(is_spawner(id) || is_supply(id)) {
            follow_script(object, objects, graph);
        }
    }
    let markers = mode.markers(objects, graph, world).into_iter();
    seen.landmarks = markers
        .filter_map(|Marker { place, sign, only_for, .. }| {
            Some(Landmark { place, sign: sign?, only_for })
        })
        .collect();
    seen.tick = *tick;
    seen.figures.clear();
    seen.selves.clear();
    seen.places.clear();
    seen.clocks.clear();
    seen.pickups.clear();
    seen.missiles.clear();
    seen.noises.clear();
    seen.noises.append(&mut intents.noises);
    seen.facts = std::mem::take(&mut intents.facts);
    let takings = std::mem::take(&mut intents.takings);
    let taker_of = |id| takings.iter().find(|(_, taken)| *taken == id).map(|(taker, _)| *taker);
    for (id, object) in objects.iter() {
        let Ok(node) = graph.try_get_node_mut(object.node) else { continue };
        if let Some(controller) = object.controller {
            if let Some(pawn) = registry.presence_mut(node, controller) {
                pawn.record(*tick, world);
                seen.clocks.extend(pawn.clock().map(|clock| (id, clock)));
            }
            registry.presence(node, controller).and_then(|pawn| seen.add_player(id, node, pawn));
            continue;
        }
        // Each look into a node is a virtual call.
        let node: &Base = node;
        if is_spawner(id)
            && let Some(spawner) = node.try_get_script::<WeaponSpawner>()
        {
            seen.pickups.push(Pickup {
                refill_s: *spawner.refill_s,
                heard_m: *spawner.heard_m,
                taker: taker_of(id),
                ..Pickup::weapon(id, node.global_position().into(), spawner.offer())
            });
        } else if let Some(pickup) = node.try_get_script::<scripts::Pickup>() {
            seen.pickups.push(Pickup {
                id,
                place: node.global_position().into(),
                gear: match *pickup.supply {
                    Supply::Health => Gear::Health,
                    Supply::Jetpack => Gear::Jetpack,
                    Supply::Armour => Gear::Armour,
                    Supply::Power => Gear::Power,
                },
                stocked: pickup.is_offered(),
                weapon: None,
                dropped: pickup.is_dropped(),
                refill_s: *pickup.refill_s,
                power_s: *pickup.power_s,
                heard_m: *pickup.heard_m,
                taker: taker_of(id),
            });
        } else if let Some(flying) =
            node.try_get_script::<Projectile>().and_then(|projectile| projectile.flying)
        {
            seen.missiles.push(Missile {
                shooter: flying.shooter,
                place: flying.bullet.position,
                velocity: flying.bullet.velocity,
            });
        }
    }
    seen.add_standings(status);
}

/// Moves the object's node, if one of its scripts says where it belongs.
fn follow_script(object: &Object, objects: &Objects, graph: &mut Graph) {
    let Ok(node) = graph.try_get_node(object.node) else { return };
    let mut scripts = object.kinds.iter().filter_map(|&it| objects.registry().find(node, it));
    if let Some(place) = scripts.find_map(|script| script.place()) {
        move_node_in_arena(graph, object.node, place);
    }
}

impl Observation {
    /// Tells each player how their side stands against the best of the others.
    fn add_standings(&mut self, status: &Status) {
        let [mut best, mut second] = [None; 2];
        for me in self.selves.iter().filter(|me| me.faction == Faction::Alone) {
            let points = Some(me.standing.points);
            second = second.max(points.min(best));
            best = best.max(points);
        }
        let left_s = status.ends.map(|end| end.seconds_since(self.tick).max(0.0));
        for me in &mut self.selves {
            let points = me.standing.points;
            let score_of = |team: Team| status.team_scores[team as usize];
            let (side, rival) = match me.faction.team() {
                Some(team) => (score_of(team), score_of(team.other())),
                None => (points, if Some(points) == best { second } else { best }.unwrap_or(0)),
            };
            me.standing = Standing { points, side, rival, left_s };
        }
    }

    fn add_player(&mut self, id: NetId, node: &Node, pawn: &dyn Presence) -> Option<()> {
        let node: &Base = node;
        let inventory = node.try_get_script::<Inventory>();
        let loadout = inventory.map(Inventory::loadout).copied().unwrap_or_default();
        let (tally, faction) = match node.try_get_script::<PlayerStats>() {
            Some(stats) => (stats.tally(), stats.team().map_or(Faction::Alone, Faction::Team)),
            None => node.has_script::<Guard>().then_some((Default::default(), Faction::Guards))?,
        };
        let (body, alive) = (pawn.last_body(), pawn.pose());
        let (pose, velocity, weapon) = (alive.unwrap_or_default(), body.velocity, loadout.current);
        let vitals = alive.and(node.try_get_script::<HealthSync>());
        let health = vitals.map_or(0.0, HealthSync::share);
        let armour = vitals.map_or(0.0, HealthSync::armour_share);
        let power_ends = alive.and(inventory).and_then(Inventory::power_ends);
        let (has_armour, has_power) = (armour > 0.0, power_ends.is_some());
        let figure = Figure { id, faction, pose, health, velocity, weapon, has_armour, has_power };
        let taken = self.wounds.iter().rfind(|(damage, _)| damage.victim == id);
        let dealt = self
            .wounds
            .iter()
            .rfind(|(damage, _)| damage.attacker == Some(id) && damage.victim != id);
        let me = Me {
            id,
            faction,
            body,
            spawn_yaw: pawn.spawn_aim().yaw_radians(),
            loadout,
            health,
            armour,
            power_s: power_ends.map_or(0.0, |ends| ends.seconds_since(self.tick)),
            kills: tally.kills,
            guards: tally.guards,
            deaths: tally.deaths,
            standing: Standing { points: tally.score, ..Standing::default() },
            hurt: taken.map(|&(damage, amount)| Hurt { from: damage.from, amount }),
            dealt: dealt.map(|&(damage, amount)| (damage.victim, amount)),
        };
        pawn.inform(id, &mut self.facts);
        self.figures.extend(alive.map(|_| figure));
        self.places.insert(id, self.selves.len() as u16);
        self.selves.push(me);
        Some(())
    }
}
