//! Makes a [`Percept`] from a mind. Of the match itself it reads only the arena, which never changes.

use super::{
    Enemy, Gauges, Goal, Own, OwnChart, OwnWeapon, PERCEPT_VERSION, Pain, Percept, Pickup, Score,
    Shot, Sound, team,
};
use crate::language::{self, Words};
use crate::work::Meter;
use crate::{ArenaMap, Brain, Contact, KnownPickup, Mind, Situation};
use glam::Vec3;
use ringer_rules::weapons::WeaponId;
use ringer_rules::{TICK_SECONDS, Tick};

/// The part of a percept that a learner observes. It has one pickup of each kind, and no zones or chart.
#[derive(Clone, Copy)]
pub(crate) struct Excerpt {
    /// The most enemies that it describes.
    pub enemies: usize,
    pub has_goals: bool,
}

impl Brain {
    /// What the bot has sensed. It looks about only as it thinks, so ask straight after a think.
    pub fn percept(&self, situation: &Situation) -> Percept {
        self.percept_for(None, situation)
    }

    /// The whole percept, or an `excerpt`, which is cheaper to make.
    pub(crate) fn percept_for(&self, excerpt: Option<Excerpt>, situation: &Situation) -> Percept {
        let meter = Meter::default();
        let (mind, arena) = (&self.mind, situation.arena(&meter));
        let (memory, vocabulary) = (&mind.memory, &self.chart.vocabulary);
        let mut mode = Gauges::new();
        for read in &vocabulary.gauges {
            read(mind, arena, &mut mode);
        }
        let mut enemies = mind.nearest_first(mind.contacts().iter(), |it| it.feet);
        enemies.sort_by_key(|it| Some(it.id) != memory.target);
        enemies.truncate(excerpt.map_or(usize::MAX, |excerpt| excerpt.enemies));
        let mut pickups = mind.nearest_first(memory.pickups.iter(), |it| it.place);
        if excerpt.is_some() {
            mind.keep_one_of_each_kind(&mut pickups, arena);
        }
        let shots = mind.missiles().iter();
        let sounds = memory.sounds.iter().rev().map(|sound| Sound {
            maker: sound.maker,
            kind: sound.kind,
            position: sound.place,
            ago_s: mind.ago_s(sound.noticed),
        });
        let has_goals = excerpt.is_none_or(|excerpt| excerpt.has_goals);
        let goals =
            has_goals.then(|| vocabulary.examples::<language::Goal>()).into_iter().flatten();
        let goals =
            goals.filter(|it| matches!(it, language::Goal::Base | language::Goal::Registered(_)));
        let is_whole = excerpt.is_none();
        Percept {
            version: PERCEPT_VERSION,
            time_s: mind.now.0 as f32 * TICK_SECONDS,
            me: mind.own(arena),
            enemies: enemies.into_iter().map(|it| mind.describe_enemy(it, arena)).collect(),
            teammates: team::teammates(mind),
            messages: team::messages(mind),
            shared: mind.team().shared.clone(),
            pickups: pickups.into_iter().map(|it| mind.describe_pickup(it, arena)).collect(),
            shots: shots.map(|it| Shot { position: it.place, velocity: it.velocity }).collect(),
            sounds: sounds.collect(),
            heard_ago_s: memory.heard.map(|at| mind.ago_s(at)),
            hurt: memory.hurt.map(|at| Pain {
                direction: memory.hurt_from,
                attacker: memory.attacker,
                ago_s: mind.ago_s(at),
            }),
            goals: goals
                .filter_map(|it| {
                    Some(Goal { name: it.name(), position: mind.goal(&it, arena)?.place })
                })
                .collect(),
            zones: if is_whole { mind.describe_zones(arena) } else { Vec::new() },
            spots: mind.blackboard.spots.clone(),
            events: mind.news.names().collect(),
            score: Score {
                kills: mind.me.kills,
                deaths: mind.me.deaths,
                standing: mind.me.standing,
            },
            mode,
            chart: if is_whole { self.describe_chart() } else { OwnChart::default() },
            variables: mind.blackboard.variables.clone(),
            parameters: self.chart.parameters().clone(),
        }
    }
}

fn name_of(weapon: WeaponId, arena: ArenaMap) -> Option<String> {
    arena.arsenal.get(weapon).map(|weapon| weapon.name.clone())
}

impl Mind {
    fn ago_s(&self, then: Tick) -> f32 {
        self.now.seconds_since(then)
    }

    fn nearest_first<'a, T>(
        &self,
        things: impl Iterator<Item = &'a T>,
        place_of: impl Fn(&T) -> Vec3,
    ) -> Vec<&'a T> {
        let distance = |thing: &T| place_of(thing).distance_squared(self.me.body.feet);
        let mut things: Vec<_> = things.collect();
        things.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        things
    }

    /// Keeps the first of each kind that the bot wants, or the first of a kind that it does not.
    fn keep_one_of_each_kind(&self, pickups: &mut Vec<&KnownPickup>, arena: ArenaMap) {
        pickups.sort_by_key(|it| (it.gear as u8, !self.wants(it, arena.arsenal)));
        pickups.dedup_by_key(|it| it.gear);
    }

    fn own(&self, arena: ArenaMap) -> Own {
        let (body, loadout) = (&self.me.body, &self.me.loadout);
        let owned = arena.arsenal.iter().filter(|(id, _)| loadout.owns(*id));
        let weapons = owned.map(|(id, weapon)| OwnWeapon {
            name: weapon.name.clone(),
            slot: id.slot(),
            ammo: loadout.magazine(id).rounds(weapon) / weapon.pool as f32,
            overheated: loadout.magazine(id).overheated,
        });
        let in_hand = arena.arsenal.get(loadout.current).filter(|_| loadout.owns(loadout.current));
        Own {
            id: self.me.id,
            team: self.me.faction.team(),
            role: self.team().role.clone(),
            health: self.me.health,
            armour: self.me.armour,
            power_s: self.me.power_s,
            position: body.feet,
            eye: body.eye(arena.tuning),
            velocity: body.velocity,
            yaw_deg: self.aim.yaw_radians().to_degrees(),
            pitch_deg: self.aim.pitch_radians().to_degrees(),
            grounded: body.grounded,
            crouched: body.crouched,
            fuel: body.fuel(),
            weapon: in_hand.map(|weapon| weapon.name.clone()).unwrap_or_default(),
            reach_m: self.reach_m(arena.arsenal),
            cooldown_s: f32::from(loadout.cooldown) * TICK_SECONDS,
            charge: in_hand.map_or(0.0, |weapon| loadout.charged(weapon)),
            weapons: weapons.collect(),
        }
    }

    fn describe_enemy(&self, contact: &Contact, arena: ArenaMap) -> Enemy {
        let learned = self.lessons.about(Some(contact.id));
        Enemy {
            id: contact.id,
            visible: contact.visible,
            position: contact.feet,
            velocity: contact.velocity,
            yaw_deg: contact.aim.yaw_radians().to_degrees(),
            pitch_deg: contact.aim.pitch_radians().to_degrees(),
            crouched: contact.crouched,
            is_guard: contact.is_guard,
            weapon: learned.weapon.and_then(|weapon| name_of(weapon, arena)),
            has_armour: self.has_armour(contact.id),
            has_power: self.has_power(contact.id),
            wounds: contact.wounds,
            preferred_range_m: learned.preferred_range,
            sensed_ago_s: self.ago_s(contact.sensed),
            seen_ago_s: contact.seen.map(|at| self.ago_s(at)),
            fired_ago_s: contact.fired.map(|at| self.ago_s(at)),
        }
    }

    fn describe_pickup(&self, pickup: &KnownPickup, arena: ArenaMap) -> Pickup {
        Pickup {
            id: pickup.id,
            kind: pickup.gear.name(),
            position: pickup.place,
            stocked: pickup.stocked,
            weapon: pickup.weapon.and_then(|weapon| name_of(weapon, arena)),
            has_held: (arena.arsenal.iter().filter(|&(id, _)| pickup.has_held(id)))
                .map(|(_, weapon)| weapon.name.clone())
                .collect(),
            wanted: self.wants(pickup, arena.arsenal),
            due_s: pickup.due_s(self.now),
            timed: pickup.timed,
            refill_s: pickup.refill_s,
            seen_ago_s: self.ago_s(pickup.seen),
        }
    }
}
