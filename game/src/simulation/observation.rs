//! The end of a tick, noted once so that every script of the next one sees the same thing.

use super::authority::{Authority, Damage};
use crate::scripts::{
    HealthSync, Inventory, PlayerController, PlayerStats, Projectile, WeaponSpawner,
};
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use ringer_bots::{Figure, Hurt, Me, Missile, Noise, Pickup};
use ringer_rules::{NetId, Tick};

/// Made anew from the scripts in every tick; nothing is kept here.
#[derive(Debug, Default)]
pub(crate) struct Observation {
    pub tick: Tick,
    pub figures: Vec<Figure>,
    pub selves: Vec<Me>,
    pub noises: Vec<Noise>,
    pub pickups: Vec<Pickup>,
    pub missiles: Vec<Missile>,
    /// The damage done, each with the share of full health that it took.
    pub wounds: Vec<(Damage, f32)>,
}

pub(super) fn observe(authority: &mut Authority, graph: &mut Graph) {
    let Authority { objects, last_tick: seen, intents, tick, .. } = authority;
    seen.tick = *tick;
    seen.figures.clear();
    seen.selves.clear();
    seen.pickups.clear();
    seen.missiles.clear();
    seen.noises.clear();
    seen.noises.append(&mut intents.noises);
    for (id, object) in objects.iter() {
        let Ok(node) = graph.try_get_node_mut(object.node) else { continue };
        if let Some(controller) = node.try_get_script_mut::<PlayerController>() {
            controller.record(*tick);
            seen.add_player(id, node);
        } else if let Some(spawner) = node.try_get_script::<WeaponSpawner>() {
            seen.pickups.push(Pickup {
                id,
                place: node.global_position().into(),
                weapon: spawner.offer(),
            });
        } else if let Some(slug) =
            node.try_get_script::<Projectile>().and_then(|projectile| projectile.slug)
        {
            seen.missiles.push(Missile {
                shooter: slug.shooter,
                place: slug.bullet.position,
                velocity: slug.bullet.velocity,
            });
        }
    }
}

impl Observation {
    fn add_player(&mut self, id: NetId, node: &Node) -> Option<()> {
        let controller = node.try_get_script::<PlayerController>()?;
        let loadout = *node.try_get_script::<Inventory>()?.loadout();
        let tally = node.try_get_script::<PlayerStats>()?.tally();
        let body = controller.last_body();
        let alive = controller.pose().inspect(|&pose| {
            self.figures.push(Figure { id, pose, velocity: body.velocity, weapon: loadout.current })
        });
        let taken = self.wounds.iter().rfind(|(damage, _)| damage.victim == id);
        let dealt = self
            .wounds
            .iter()
            .rfind(|(damage, _)| damage.attacker == Some(id) && damage.victim != id);
        self.selves.push(Me {
            id,
            body,
            spawn_yaw: controller.spawn_aim().yaw_radians(),
            loadout,
            health: alive.and(node.try_get_script::<HealthSync>()).map_or(0.0, HealthSync::share),
            kills: tally.kills,
            deaths: tally.deaths,
            hurt: taken.map(|&(damage, amount)| Hurt { from: damage.from, amount }),
            dealt: dealt.map(|&(damage, amount)| (damage.victim, amount)),
        });
        Some(())
    }
}
