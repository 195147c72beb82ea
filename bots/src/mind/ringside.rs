//! A duellist's senses. It sees the floor from above as a person does, but what its rival does
//! `reaction_s` late, and of those actions only what they look like. No other code reads a [`Bout`].

use super::Mind;
use super::study::{Arms, Estimate, Sighting, Trial};
use crate::language::Temperament;
use crate::{Bout, Missile};
use glam::Vec3;
use ringer_rules::collision::World;
use ringer_rules::duel::{CHEST, Duellist, Phase, RADIUS, Slot};
use ringer_rules::{TICK_SECONDS, Tick, flat};
use std::collections::VecDeque;

/// Metres added to what an attack is thought to cover, for the bot's own doubt.
const DOUBT_M: f32 = 0.4;
/// Seconds for which a stroke that is overdue is still expected.
const OVERDUE_S: f32 = 0.1;

#[derive(Clone, Debug, Default)]
pub(crate) struct Ringside {
    pub own: Duellist,
    arms: Arms,
    /// The latest that it has had time to take in.
    pub(super) seen: Option<Sighting>,
    trial: Option<Trial>,
    waiting: VecDeque<Sighting>,
}

/// An attack that is expected to land.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Threat {
    pub seconds: f32,
    pub damage: f32,
    /// The level direction that it travels in.
    pub way: Vec3,
    /// From its line to the place that it threatens; none for a stroke.
    pub bolt_miss: Option<Vec3>,
}

impl Ringside {
    pub fn arm(&self, slot: Slot) -> Estimate {
        self.arms[slot as usize]
    }

    /// Whether the action in `slot` could begin now.
    pub fn can_begin(&self, slot: Slot) -> bool {
        self.own.cooldown_s(slot) == 0.0 && self.own.stance.staggered == 0
    }

    /// Whether the rival was last seen staggered or recovering.
    pub fn sees_opening(&self) -> bool {
        self.seen.as_ref().map(|seen| seen.look.stance).is_some_and(|stance| {
            stance.staggered > 0 || stance.act.is_some_and(|act| act.phase == Phase::Recovery)
        })
    }

    /// How many of the challenger's actions have been replaced.
    pub fn corruption(&self) -> u32 {
        let rivals = self.seen.as_ref().map_or(0, |seen| seen.look.stance.corrupted);
        (self.own.stance.corrupted | rivals).count_ones()
    }

    /// The rival's bolts, where they should be by now.
    pub(super) fn missiles(&self, now: Tick) -> impl Iterator<Item = Missile> {
        self.seen.iter().flat_map(move |seen| {
            seen.look.bolts.iter().flatten().map(move |bolt| Missile {
                shooter: seen.rival,
                place: bolt.place + bolt.velocity * now.seconds_since(seen.tick),
                velocity: bolt.velocity,
            })
        })
    }
}

impl Mind {
    /// Whether it is an aggressive duellist. Favouring attacks alone would not show in a duel, where
    /// cooldowns set their pace, so such a bot also presses in and trades blows.
    pub fn is_reckless(&self) -> bool {
        self.traits.temperament == Temperament::Aggressive && self.duel().is_some()
    }

    /// Takes in one tick of a duel, and learns from the earlier ones that have now sunk in.
    pub(super) fn watch(&mut self, bout: &Bout, world: &World) {
        let (own, rival): (Vec<_>, Vec<_>) =
            bout.duellists.iter().partition(|(id, _)| *id == self.me.id);
        let Some(&&(_, own)) = own.first() else { return };
        let duel = self.memory.duel.get_or_insert_default();
        duel.own = own;
        duel.arms = Slot::ALL.map(|slot| {
            let step = own.chain.filter(|chain| chain.slot == slot).map_or(0, |chain| chain.step);
            bout.repertoire
                .step(own.stance.action_in(slot), step)
                .map(Estimate::of)
                .unwrap_or_default()
        });
        let Some(&&(id, ref rival)) = rival.first() else {
            duel.seen = None;
            return duel.waiting.clear();
        };
        duel.waiting.push_back(Sighting {
            tick: self.now,
            rival: id,
            feet: rival.body.feet,
            ahead: rival.facing.forward(),
            look: rival.look(),
            own_feet: own.body.feet,
            clashes: bout.clashes.clone(),
        });
        let (now, reaction_s) = (self.now, self.traits.reaction_s);
        while let Some(due) =
            duel.waiting.pop_front_if(|it| now.seconds_since(it.tick) >= reaction_s)
        {
            if let Some(before) = duel.seen.as_ref().filter(|_| self.traits.learns) {
                let study = &mut self.lessons.about_mut(id).study;
                study.watch_bolts(before, &due, &duel.arms, world);
                duel.trial = study.watch_stroke(before, &due, duel.trial, &duel.arms, world);
                study.watch_clashes(&due, own.stance.side, &duel.arms);
            }
            duel.seen = Some(due);
        }
    }

    /// Whether it sees the whole floor as a person would on their screen, and has no cone of sight.
    pub fn sees_from_above(&self) -> bool {
        self.duel().is_some()
    }

    /// Whether its own action or a blow keeps it from walking.
    pub fn is_rooted(&self) -> bool {
        self.duel().is_some_and(|duel| !duel.own.stance.is_free())
    }

    pub fn duel(&self) -> Option<&Ringside> {
        self.memory.duel.as_deref()
    }

    /// Whether its action in `slot` would get to the enemy from here.
    pub fn reaches(&self, slot: Slot, world: &World) -> bool {
        let (feet, chest) = (self.me.body.feet, Vec3::Y * CHEST);
        self.duel().zip(self.visible_enemy()).is_some_and(|(duel, enemy)| {
            let arm = duel.arm(slot);
            let ahead_s = self.now.seconds_since(enemy.sensed) + arm.windup_s * self.traits.lead;
            let (way, distance) = flat(enemy.feet - feet).normalize_and_length();
            distance + enemy.velocity.dot(way) * ahead_s <= arm.reach_m
                && world.is_clear(feet + chest, enemy.feet + chest)
        })
    }

    /// What the bot believes of the action that its rival now has in `slot`.
    pub fn estimate_of(&self, slot: Slot) -> Option<Estimate> {
        let duel = self.duel()?;
        let seen = duel.seen.as_ref()?;
        let study = &self.lessons.about(Some(seen.rival)).study;
        Some(study.estimate(seen.look.stance.action_in(slot), &duel.arms))
    }

    /// The share of the attacks from its own `slot` that the rival's present actions have stopped.
    pub fn cancel_risk(&self, slot: Slot) -> Option<f32> {
        let duel = self.duel()?;
        let seen = duel.seen.as_ref()?;
        let (study, own) =
            (&self.lessons.about(Some(seen.rival)).study, duel.own.stance.action_in(slot));
        let shares = Slot::ALL.map(|by| study.cancel_share(seen.look.stance.action_in(by), own));
        Some(shares.iter().sum::<f32>().min(1.0))
    }

    /// The attacks that it expects to land on someone at `feet`.
    pub fn threats(&self, feet: Vec3, world: &World) -> Vec<Threat> {
        let Some((duel, seen)) = self.duel().and_then(|duel| Some((duel, duel.seen.as_ref()?)))
        else {
            return Vec::new();
        };
        let study = &self.lessons.about(Some(seen.rival)).study;
        let (late_s, chest) = (self.now.seconds_since(seen.tick), feet + Vec3::Y * CHEST);
        let winding = seen.look.stance.act.filter(|act| act.phase == Phase::Windup);
        let stroke = winding.and_then(|act| {
            let Estimate { reach_m, windup_s, damage, bolt_speed, .. } =
                study.estimate(act.action, &duel.arms);
            let seconds = windup_s - f32::from(act.ticks) * TICK_SECONDS - late_s;
            let (way, distance) = flat(feet - seen.feet).normalize_and_length();
            (bolt_speed.is_none()
                && damage > 0.0
                && distance < reach_m + DOUBT_M
                && seconds > -OVERDUE_S
                && world.is_clear(seen.feet + Vec3::Y * CHEST, chest))
            .then_some(Threat { seconds, damage, way, bolt_miss: None })
        });
        let bolts = seen.look.bolts.iter().flatten().filter_map(|bolt| {
            let Estimate { reach_m, damage, .. } = study.estimate(bolt.action, &duel.arms);
            let (way, speed) = bolt.velocity.normalize_and_length();
            let offset = flat(feet - bolt.place);
            let (along, miss) = (offset.dot(way) - RADIUS, offset.reject_from_normalized(way));
            let seconds = along / speed - late_s;
            (seconds > 0.0
                && miss.length() < RADIUS + DOUBT_M * 1.5
                && bolt.flown_m() + along < reach_m + DOUBT_M
                && world.is_clear(bolt.place, bolt.place + way * along))
            .then_some(Threat { seconds, damage, way, bolt_miss: Some(miss) })
        });
        stroke.into_iter().chain(bolts).collect()
    }
}
