//! The meaning of each condition and measure.

use super::armoury::{suited_range, weapon_named};
use super::{Item, Mind, QueryCode, Question};
use crate::arena::ArenaMap;
use crate::language::{Condition, Gear, Measure, Words};
use glam::Vec3;
use ringer_rules::weapons::WeaponId;
use std::fmt;

/// What a measure gives for a distance or a time that the bot does not know.
pub const UNKNOWN: f32 = 1000.0;
/// The cosine of the angle within which an enemy is looking at the bot.
const FACING: f32 = 0.94;

/// One word of a condition, with what it found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    /// The name of the condition, or of the measure that it compared.
    pub word: &'static str,
    /// The number that was compared, if there was one.
    pub value: Option<f32>,
    /// Whether it was true.
    pub holds: bool,
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.value {
            Some(value) => write!(f, "{} at {value:.2}", self.word),
            None => write!(f, "{} is {}", self.word, self.holds),
        }
    }
}

impl Mind {
    /// Whether `condition` is true. Each word that was consulted is added to `readings`.
    pub(crate) fn holds(
        &mut self,
        condition: &Condition,
        asked: &Question,
        readings: &mut Vec<Reading>,
    ) -> bool {
        asked.arena.meter.charge(self.price_of_condition(condition, asked.arena));
        let mut word = condition.name();
        if let Some(holds) = self.assumed.condition(condition) {
            readings.push(Reading { word, value: None, holds });
            return holds;
        }
        let over = |value: f32, limit: f32| (value > limit, Some(value));
        let under = |value: f32, limit: f32| (value < limit, Some(value));
        let named = |name: &str| weapon_named(asked.arena.arsenal, name);
        let loadout = &self.me.loadout;
        let (holds, value) = match condition {
            Condition::Always => return true,
            Condition::All { of } => return of.iter().all(|c| self.holds(c, asked, readings)),
            Condition::Any { of } => return of.iter().any(|c| self.holds(c, asked, readings)),
            Condition::Not { of } => return !of.iter().any(|c| self.holds(c, asked, readings)),
            Condition::Chance { probability } => under(self.random.unit(), *probability),
            Condition::Above { measure, value } => {
                word = measure.name();
                over(self.measure(measure, asked), *value)
            }
            Condition::Below { measure, value } => {
                word = measure.name();
                under(self.measure(measure, asked), *value)
            }
            Condition::Greater { measure, than } => {
                return self.compare(measure, than, f32::gt, asked, readings);
            }
            Condition::Less { measure, than } => {
                return self.compare(measure, than, f32::lt, asked, readings);
            }
            Condition::After { seconds } => (asked.age_s >= *seconds, Some(asked.age_s)),
            Condition::TimerRunning { name } => (self.blackboard.timers.contains_key(name), None),
            Condition::EnemyVisible => (self.visible_enemy().is_some(), None),
            Condition::EnemyLost => (self.visible_enemy().is_none(), None),
            Condition::EnemyKnown => (self.enemy().is_some(), None),
            Condition::EnemyWithin { metres } => {
                under(self.measure(&Measure::EnemyDistance, asked), *metres)
            }
            Condition::EnemyInReach => {
                let distance = self.visible_enemy().map(|enemy| enemy.feet.distance(asked.place));
                under(distance.unwrap_or(UNKNOWN), self.reach_m(asked.arena.arsenal))
            }
            Condition::EnemyPeaceful { for_s } => (
                self.visible_enemy().is_some_and(|enemy| !self.is_recent(enemy.fired, *for_s)),
                None,
            ),
            Condition::EnemyIsGuard => (self.enemy().is_some_and(|enemy| enemy.is_guard), None),
            Condition::EnemyFacingMe => (self.is_faced(), None),
            Condition::EnemyHolds { weapon } => {
                (self.enemy_weapon().is_some_and(|held| Some(held) == named(weapon)), None)
            }
            Condition::EnemyHasArmour => {
                (self.enemy().is_some_and(|enemy| self.has_armour(enemy.id)), None)
            }
            Condition::EnemyHasPower => {
                (self.enemy().is_some_and(|enemy| self.has_power(enemy.id)), None)
            }
            Condition::Heard { within_s } => (self.is_recent(self.memory.heard, *within_s), None),
            Condition::Hurt { within_s } => (self.is_recent(self.memory.hurt, *within_s), None),
            Condition::MissileIncoming => {
                (self.missiles_towards(asked.place + Vec3::Y).next().is_some(), None)
            }
            Condition::HealthBelow { fraction } => under(self.me.health, *fraction),
            Condition::HealthAbove { fraction } => over(self.me.health, *fraction),
            Condition::Overheated => (loadout.magazine(loadout.current).overheated, None),
            Condition::Owns { weapon } => (named(weapon).is_some_and(|id| loadout.owns(id)), None),
            Condition::PickupKnown { kind } => {
                (self.wanted_pickup(Item::Sort(*kind), asked.arena.arsenal).is_some(), None)
            }
            Condition::PickupWithin { kind, metres } => {
                under(self.pickup_distance(*kind, asked), *metres)
            }
            Condition::GoalOpen { goal } => (self.goal(goal, asked.arena).is_some(), None),
            Condition::GoalInSight { goal } => {
                let goal = self.goal(goal, asked.arena);
                (goal.is_some_and(|goal| asked.arena.can_see(asked.place, goal.place)), None)
            }
            Condition::InZone { name } => (asked.arena.is_in_zone(asked.place, name), None),
            Condition::EnemyInZone { name } => {
                (self.enemy().is_some_and(|enemy| asked.arena.is_in_zone(enemy.feet, name)), None)
            }
            Condition::WasTold { event, within_s } => {
                (self.is_recent(self.team.told_of(event).map(|it| it.arrived), *within_s), None)
            }
            Condition::HasRole { role } => (self.team.role == *role, None),
            Condition::Program { name } => {
                (self.blackboard.conditions.get(name) == Some(&true), None)
            }
            Condition::Registered(own) => (QueryCode::<bool>::answer(own, self, asked), None),
        };
        readings.push(Reading { word, value, holds });
        holds
    }

    pub(crate) fn measure(&mut self, measure: &Measure, asked: &Question) -> f32 {
        let Question { arena, place, .. } = *asked;
        arena.meter.charge(self.price_of_measure(measure, arena));
        if let Some(value) = self.assumed.measure(measure) {
            return value;
        }
        let (enemy, loadout) = (self.enemy(), &self.me.loadout);
        let range_of = |weapon: WeaponId| arena.arsenal.get(weapon).map_or(0.0, suited_range);
        let enemy_health = enemy.map_or(1.0, |enemy| (1.0 - enemy.wounds).max(0.0));
        let distance = enemy.map_or(UNKNOWN, |enemy| enemy.feet.distance(place));
        match measure {
            Measure::Health => self.me.health,
            Measure::Armour => self.me.armour,
            Measure::Power => self.me.power_s,
            Measure::Ammo => self.ammo(arena),
            Measure::Weapons => loadout.owned.count_ones() as f32,
            Measure::WeaponRange => range_of(loadout.current),
            Measure::Lead => self.me.kills as f32 - self.me.deaths as f32,
            Measure::TeamScore => self.me.standing.side as f32,
            Measure::TeamLead => self.me.standing.side as f32 - self.me.standing.rival as f32,
            Measure::SecondsLeft => self.me.standing.left_s.unwrap_or(UNKNOWN),
            Measure::Teammates { role } => self.team.with_role(role).count() as f32,
            Measure::TeammateHealth { role } => {
                self.nearest_teammate(role).map_or(0.0, |teammate| teammate.health)
            }
            Measure::Shared { name } => self.team.number(name),
            Measure::EnemiesVisible => {
                self.memory.contacts.iter().filter(|c| c.visible).count() as f32
            }
            Measure::EnemyDistance => distance,
            Measure::EnemyHealth => enemy_health,
            Measure::Advantage => self.me.health - enemy_health,
            Measure::EnemyUnseen => enemy
                .and_then(|enemy| enemy.seen)
                .map_or(UNKNOWN, |seen| self.now.seconds_since(seen)),
            Measure::EnemyWeaponRange => range_of(self.enemy_weapon().unwrap_or_default()),
            Measure::EnemyPreferredRange => self.lessons.about(self.memory.target).preferred_range,
            Measure::Success => self.lessons.about(self.memory.target).success(asked.state),
            Measure::Height => enemy.map_or(0.0, |enemy| place.y - enemy.feet.y),
            Measure::Exposure => {
                f32::from(enemy.is_some_and(|enemy| arena.can_see(enemy.feet, place)))
            }
            Measure::Danger => self.danger(place, arena),
            Measure::Travel => place.distance(self.me.body.feet),
            Measure::PickupDistance => self.pickup_distance(Gear::Weapon, asked),
            Measure::ItemDue { item } => {
                self.next_item(item, arena.arsenal).map_or(UNKNOWN, |pickup| pickup.due_s(self.now))
            }
            Measure::ItemDistance { item } => self
                .next_item(item, arena.arsenal)
                .map_or(UNKNOWN, |pickup| pickup.place.distance(place)),
            Measure::GoalDistance { goal } => {
                self.goal(goal, arena).map_or(UNKNOWN, |goal| goal.place.distance(place))
            }
            Measure::Fuel => self.me.body.fuel().unwrap_or(0.0),
            Measure::Speed => ringer_rules::flat(self.me.body.velocity).length(),
            Measure::Position => asked.position,
            Measure::Luck => self.random.unit(),
            Measure::Variable { name } => self.blackboard.get(name),
            Measure::Number { value } => *value,
            Measure::Sum { of } => self.combine(of, |a, b| a + b, asked),
            Measure::Difference { of } => self.combine(of, |a, b| a - b, asked),
            Measure::Product { of } => self.combine(of, |a, b| a * b, asked),
            Measure::Ratio { of } => self.combine(of, Self::divide, asked),
            Measure::Min { of } => self.combine(of, f32::min, asked),
            Measure::Max { of } => self.combine(of, f32::max, asked),
            Measure::Abs { of } => self.combine(of, f32::max, asked).abs(),
            Measure::Program { name } => self.blackboard.measure(name),
            Measure::Registered(word) => QueryCode::<f32>::answer(word, self, asked),
        }
    }

    fn pickup_distance(&self, gear: Gear, asked: &Question) -> f32 {
        let wanted = self.wanted_pickup(Item::Sort(gear), asked.arena.arsenal);
        wanted.map_or(UNKNOWN, |pickup| pickup.place.distance(asked.place))
    }

    fn enemy_weapon(&self) -> Option<WeaponId> {
        self.lessons.about(self.memory.target).weapon
    }

    fn is_faced(&self) -> bool {
        self.visible_enemy().is_some_and(|enemy| {
            (self.me.body.feet - enemy.feet).normalize_or_zero().dot(enemy.aim.direction()) > FACING
        })
    }

    fn ammo(&self, arena: ArenaMap) -> f32 {
        let magazine = self.me.loadout.magazine(self.me.loadout.current);
        match arena.arsenal.get(self.me.loadout.current) {
            _ if magazine.overheated => 0.0,
            Some(weapon) => magazine.rounds(weapon) / weapon.pool as f32,
            None => 1.0,
        }
    }

    fn danger(&self, place: Vec3, arena: ArenaMap) -> f32 {
        let watchers = self.memory.contacts.iter().filter(|c| arena.can_see(c.feet, place));
        (watchers.count() + self.missiles_towards(place + Vec3::Y).count()) as f32
    }
}
