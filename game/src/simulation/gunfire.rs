//! From shots to damage, judged against what each shooter saw.

use crate::authority::{Authority, BulletPath, Damage, Firing, FlyingBullet, Hit, lag_of};
use crate::objects::{Presence, move_node};
use crate::scripts::{Exploded, PlayerStats, Projectile};
use fyrox::scene::Scene;
use fyrox::scene::graph::Graph;
use glam::Vec3;
use ringer_rules::machinery::allowed_clock;
use ringer_rules::movement::{Body, Pose};
use ringer_rules::weapons::{Flight, Impact, Trigger};
use ringer_rules::{Faction, Moment, NetId};
use std::collections::BTreeMap;

/// The share of a blast's damage that is left at its edge.
const BLAST_EDGE: f32 = 0.25;

/// Moves the shots that are on their way, then fires this tick's.
pub(super) fn resolve(authority: &mut Authority, scene: &mut Scene) {
    let present = authority.last_tick.tick;
    authority.last_tick.hits.clear();
    authority.last_tick.bullets.clear();
    let mut flying_bullets = std::mem::take(&mut authority.flying_bullets);
    let mut past = Past::default();
    flying_bullets.retain_mut(|flying| {
        let targets = past.targets_at(authority, &scene.graph, present.into());
        fly(authority, flying, targets)
    });
    fly_projectiles(authority, &mut scene.graph, &mut past);

    for Firing { shooter, origin, shot, view } in std::mem::take(&mut authority.intents.shots) {
        let Some(weapon) = authority.rules.arsenal.get(shot.weapon) else { continue };
        let prefab = weapon.projectile.clone();
        if let Some(stats) = authority.objects.script_mut::<PlayerStats>(&mut scene.graph, shooter)
        {
            stats.activity.shots += 1;
        }
        let faction = authority.last_tick.faction_of(shooter);
        let mut fired: Vec<_> = shot
            .bullets(weapon, origin)
            .map(|bullet| FlyingBullet { shooter, shot, bullet, faction, passed: [None; 3] })
            .collect();
        // A shot starts in the past that its shooter saw and catches up with the present.
        let lag = lag_of(view, present);
        let clock = authority.objects.presence(&scene.graph, shooter).and_then(Presence::clock);
        for step in 0..=lag as u32 {
            if let Some(clock) = clock {
                authority.world.seek(allowed_clock(clock.plus(step.into()), authority.tick));
            }
            let targets = past.targets_at(
                authority,
                &scene.graph,
                Moment::after(present, f64::from(step) - f64::from(lag)),
            );
            fired.retain_mut(|flying| fly(authority, flying, targets));
            if fired.is_empty() {
                break;
            }
        }
        authority.world.seek(authority.tick.into());
        for flying in fired {
            // The place of a spawn is told to everyone, and would give the shooter away.
            match authority.spawn(scene, &prefab, Vec3::ZERO) {
                Some(projectile) => {
                    authority.grant_input(projectile, Some(shooter));
                    carry(authority, &mut scene.graph, projectile, flying);
                }
                None => flying_bullets.push(flying),
            }
        }
    }
    authority.flying_bullets = flying_bullets;

    for hit in &authority.last_tick.hits {
        if let Some(stats) =
            authority.objects.script_mut::<PlayerStats>(&mut scene.graph, hit.shooter)
        {
            let is_new = stats.activity.last_hit.replace(hit.shot.seed) != Some(hit.shot.seed);
            stats.activity.hits += u32::from(is_new);
        }
    }
}

fn fly_projectiles(authority: &mut Authority, graph: &mut Graph, past: &mut Past) {
    let projectiles = authority.objects.scripts::<Projectile>(graph);
    for (id, mut flying) in projectiles
        .filter_map(|(id, projectile)| Some((id, projectile.flying?)))
        .collect::<Vec<_>>()
    {
        let targets = past.targets_at(authority, graph, authority.last_tick.tick.into());
        if fly(authority, &mut flying, targets) {
            carry(authority, graph, id, flying);
        } else {
            authority.despawn(graph, id);
        }
    }
}

/// Puts the object `projectile` where `flying` has got to.
fn carry(authority: &Authority, graph: &mut Graph, projectile: NetId, flying: FlyingBullet) {
    let Some(node) = authority.objects.node_of(projectile) else { return };
    move_node(graph, node, flying.bullet.position);
    if let Some(projectile) = graph[node].try_get_script_mut::<Projectile>() {
        projectile.flying = Some(flying);
    }
}

/// The moments that this tick's shots have been judged at. In a crowd, many share each.
#[derive(Default)]
struct Past(BTreeMap<(u32, u8), Vec<(NetId, Pose)>>);

impl Past {
    /// Where the living were at `moment`, leaving out any who have died or been teleported since.
    fn targets_at(
        &mut self,
        authority: &Authority,
        graph: &Graph,
        moment: Moment,
    ) -> &[(NetId, Pose)] {
        let target = |id: NetId| {
            let presence = authority.objects.presence(graph, id)?;
            let Body { life, teleports, .. } = presence.body()?;
            let present = Pose { life, teleports, ..Pose::default() };
            Some((id, presence.pose_at(moment).filter(|pose| pose.leads_to(&present))?))
        };
        let known = self.0.entry((moment.tick.0, moment.fraction));
        known.or_insert_with(|| {
            let mut targets = Vec::with_capacity(authority.last_tick.selves.len());
            targets.extend(authority.bodies.iter().filter_map(|(id, _)| target(*id)));
            targets
        })
    }
}

/// Whether the shots of the side `shooter` pass through `target`. A shooter's own blast still hurts
/// the shooter.
pub(super) fn spares(authority: &Authority, shooter: Faction, target: NetId) -> bool {
    let harms_friends =
        shooter == Faction::Alone || (authority.rules.friendly_fire && shooter != Faction::Guards);
    !harms_friends && authority.last_tick.faction_of(target).is_allied(shooter)
}

/// Flies for one tick, and tells whether the bullet is still on its way.
fn fly(authority: &mut Authority, flying: &mut FlyingBullet, targets: &[(NetId, Pose)]) -> bool {
    let weapon = authority.rules.arsenal.get(flying.shot.weapon);
    let pierces = weapon.is_some_and(|weapon| weapon.trigger == Trigger::Continuous);
    loop {
        let (shooter, faction, passed) = (flying.shooter, flying.faction, &flying.passed);
        let others = targets.iter().copied().filter(|(id, _)| {
            *id != shooter && !passed.contains(&Some(*id)) && !spares(authority, faction, *id)
        });
        let from = flying.bullet.position;
        let flight = flying.bullet.fly(&authority.world, &authority.rules.movement, others);
        let (to, damage) = (flying.bullet.position, flying.bullet.damage);
        authority.last_tick.bullets.push(BulletPath { shooter, from, to, damage });
        let impact = match flight {
            Flight::Flying => return true,
            Flight::Spent => return false,
            Flight::Struck(impact) => impact,
        };
        strike(authority, flying, impact, targets);
        match flying.passed.iter_mut().find(|passed| passed.is_none()) {
            Some(free) if pierces && impact.victim.is_some() => *free = impact.victim,
            _ => return false,
        }
    }
}

fn strike(
    authority: &mut Authority,
    flying: &FlyingBullet,
    impact: Impact,
    targets: &[(NetId, Pose)],
) {
    let FlyingBullet { shooter, shot, bullet, faction, .. } = *flying;
    let weapon = shot.weapon;
    let hurt = |authority: &mut Authority, victim, share: f32, from| {
        let (attacker, weapon, amount) = (Some(shooter), Some(weapon), bullet.damage * share);
        authority.deal(Damage { victim, attacker, weapon, amount, from });
        if victim != shooter {
            authority.last_tick.hits.push(Hit { shooter, victim, shot });
        }
    };
    if let Some(victim) = impact.victim {
        hurt(authority, victim, 1.0, -bullet.velocity.normalize_or_zero());
    }
    let radius = authority.rules.arsenal.get(weapon).map_or(0.0, |weapon| weapon.blast_m);
    let place = if radius > 0.0 { bullet.blast_place(impact) } else { bullet.position };
    authority.intents.struck_movers.extend(authority.world.movers_struck(place, radius));
    if radius <= 0.0 {
        return;
    }
    authority.post.send(shooter, &Exploded { weapon, place, seed: shot.seed });
    for (victim, pose) in targets.iter().filter(|(id, _)| Some(*id) != impact.victim) {
        let body = authority.rules.movement.bounds(pose.feet, pose.crouched);
        let distance =
            place.clamp(body.centre - body.half, body.centre + body.half).distance(place);
        let is_spared = *victim != shooter && spares(authority, faction, *victim);
        if distance < radius && !is_spared && authority.world.is_clear(place, body.centre) {
            let share = 1.0 - (1.0 - BLAST_EDGE) * distance / radius;
            hurt(authority, *victim, share, (place - body.centre).normalize_or_zero());
        }
    }
}
