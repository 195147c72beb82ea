//! What a duellist makes of all that it has seen: what it can reach, and what threatens it.

use super::senses::{DuelSenses, Fight};
use super::study::{Estimate, RivalSeen, Study};
use crate::combat::{CHEST, Duellist, Phase, RADIUS, Slot};
use glam::Vec3;
use ringer_bots::{Mind, price};
use ringer_rules::collision::World;
use ringer_rules::{TICK_SECONDS, flat};

/// Metres added to what an attack is thought to cover, since the estimate may be short.
const DOUBT_M: f32 = 0.4;
/// Seconds for which a stroke that is overdue is still expected.
const OVERDUE_S: f32 = 0.1;

/// The mind of a bot that is in a duel.
#[derive(Clone, Copy)]
pub(super) struct Fighter<'a> {
    pub mind: &'a Mind,
    senses: &'a DuelSenses,
    fight: &'a Fight,
}

/// An attack that is expected to land.
#[derive(Clone, Copy, Debug)]
pub(super) struct Incoming {
    pub seconds: f32,
    pub damage: f32,
    /// The level direction that it travels in.
    way: Vec3,
    /// The offset from a bolt's line to the place that it threatens; none for a stroke.
    pub bolt_miss: Option<Vec3>,
}

impl Incoming {
    /// The directions to leave in, the best first.
    pub fn ways_out(&self) -> [Vec3; 4] {
        let right = self.way.cross(Vec3::Y);
        let (side, back) = match self.bolt_miss {
            Some(miss) => (right * miss.dot(right).signum(), Vec3::ZERO),
            None => (right, self.way),
        };
        [side + back, back - side, side, -side].map(Vec3::normalize_or_zero)
    }
}

/// The attacks that a bot expects to land on someone at `feet`; none outside a duel.
pub(super) fn incoming(mind: &Mind, feet: Vec3, world: &World) -> Vec<Incoming> {
    Fighter::of(mind).and_then(|fighter| fighter.incoming(feet, world)).unwrap_or_default()
}

/// The work of [`incoming`]. The rival's stroke and each bolt may need a line of sight.
pub(super) fn price_of_incoming(mind: &Mind) -> usize {
    Fighter::of(mind).map_or(0, |_| (1 + mind.missiles().len()) * price::RAY)
}

impl<'a> Fighter<'a> {
    pub fn of(mind: &'a Mind) -> Option<Self> {
        let senses = mind.senses::<DuelSenses>()?;
        Some(Self { mind, senses, fight: senses.fight.as_ref()? })
    }

    pub fn own(self) -> &'a Duellist {
        &self.fight.own
    }

    pub fn own_action(self, slot: Slot) -> Estimate {
        self.fight.own_actions[slot as usize]
    }

    /// Whether the bot's action in `slot` could begin now.
    pub fn can_begin(self, slot: Slot) -> bool {
        self.own().cooldown_s(slot) == 0.0 && self.own().stance.staggered == 0
    }

    /// Whether the rival was last seen staggered or recovering.
    pub fn sees_opening(self) -> bool {
        self.fight.seen.as_ref().map(|seen| seen.look.stance).is_some_and(|stance| {
            stance.staggered > 0 || stance.act.is_some_and(|act| act.phase == Phase::Recovery)
        })
    }

    /// How many of the challenger's actions have been replaced.
    pub fn corruption(self) -> u32 {
        let rivals = self.fight.seen.as_ref().map_or(0, |seen| seen.look.stance.corrupted);
        (self.own().stance.corrupted | rivals).count_ones()
    }

    /// Whether the bot's action in `slot` would get to the enemy from here.
    pub fn reaches(self, slot: Slot, world: &World) -> bool {
        let (mind, action) = (self.mind, self.own_action(slot));
        let Some(enemy) = mind.visible_enemy() else { return false };
        let (feet, chest) = (mind.me.body.feet, Vec3::Y * CHEST);
        let ahead_s = mind.now.seconds_since(enemy.sensed) + action.windup_s * mind.traits.lead;
        let (way, distance) = flat(enemy.feet - feet).normalize_and_length();
        distance + enemy.velocity.dot(way) * ahead_s <= action.reach_m
            && world.is_clear(feet + chest, enemy.feet + chest)
    }

    fn rival(self) -> Option<(&'a RivalSeen, &'a Study)> {
        let seen = self.fight.seen.as_ref()?;
        Some((seen, self.senses.study_of(seen.rival)))
    }

    /// What the bot believes of the action that its rival now has in `slot`.
    pub fn rivals_action(self, slot: Slot) -> Option<Estimate> {
        let (seen, study) = self.rival()?;
        Some(study.estimate(seen.look.stance.action_in(slot), &self.fight.own_actions))
    }

    /// The share of the attacks from the bot's `slot` that the rival's present actions have stopped.
    pub fn cancel_risk(self, slot: Slot) -> Option<f32> {
        let (seen, study) = self.rival()?;
        let own = self.own().stance.action_in(slot);
        let shares = Slot::ALL.map(|by| study.cancel_share(seen.look.stance.action_in(by), own));
        Some(shares.iter().sum::<f32>().min(1.0))
    }

    fn incoming(self, feet: Vec3, world: &World) -> Option<Vec<Incoming>> {
        let (seen, study) = self.rival()?;
        let estimate = |action| study.estimate(action, &self.fight.own_actions);
        let (late_s, chest) = (self.mind.now.seconds_since(seen.tick), feet + Vec3::Y * CHEST);
        let winding = seen.look.stance.act.filter(|act| act.phase == Phase::Windup);
        let stroke = winding.and_then(|act| {
            let Estimate { reach_m, windup_s, damage, bolt_speed, .. } = estimate(act.action);
            let seconds = windup_s - f32::from(act.ticks) * TICK_SECONDS - late_s;
            let (way, distance) = flat(feet - seen.feet).normalize_and_length();
            (bolt_speed.is_none()
                && damage > 0.0
                && distance < reach_m + DOUBT_M
                && seconds > -OVERDUE_S
                && world.is_clear(seen.feet + Vec3::Y * CHEST, chest))
            .then_some(Incoming { seconds, damage, way, bolt_miss: None })
        });
        let bolts = seen.look.bolts.iter().flatten().filter_map(|bolt| {
            let Estimate { reach_m, damage, .. } = estimate(bolt.action);
            let (way, speed) = bolt.velocity.normalize_and_length();
            let offset = flat(feet - bolt.place);
            let (along, miss) = (offset.dot(way) - RADIUS, offset.reject_from_normalized(way));
            let seconds = along / speed - late_s;
            (seconds > 0.0
                && miss.length() < RADIUS + DOUBT_M * 1.5
                && bolt.flown_m() + along < reach_m + DOUBT_M
                && world.is_clear(bolt.place, bolt.place + way * along))
            .then_some(Incoming { seconds, damage, way, bolt_miss: Some(miss) })
        });
        Some(stroke.into_iter().chain(bolts).collect())
    }
}
