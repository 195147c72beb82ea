//! The built-in conditions and measures, as a program would work them out.

use glam::Vec3;
use ringer_bots::language::{Condition, Gear, Goal, Measure, Words};
use ringer_bots::percept::{Enemy, Pickup, Teammate, Zone};
use ringer_bots::{Brain, Ground, Hello, Inquiry, Percept, Reply, Situation, UNKNOWN};
use ringer_rules::{Aim, flat};

/// The words that read nothing of the match: constants, luck, the program's own words, the score that
/// a tactic gives a place, and arithmetic on other measures.
pub const UNSENSED: [&str; 13] = [
    "Always",
    "Chance",
    "Luck",
    "Program",
    "Position",
    "Number",
    "Sum",
    "Difference",
    "Product",
    "Ratio",
    "Min",
    "Max",
    "Abs",
];

/// All that a program has: the hello, the percept, and its questions.
pub struct Knowledge<'a> {
    pub hello: Hello,
    pub percept: Percept,
    ground: Ground<'a>,
    /// The state that asks.
    state: String,
}

impl<'a> Knowledge<'a> {
    pub fn of(brain: &Brain, situation: &Situation<'a>) -> Self {
        let Situation { world, navmesh, tuning, arsenal, .. } = *situation;
        Self {
            hello: brain.hello(situation),
            percept: brain.percept(situation),
            ground: Ground { world, navmesh, tuning, arsenal },
            state: brain.active_states().last().unwrap().to_owned(),
        }
    }

    pub fn holds(&self, condition: &Condition) -> bool {
        let (p, enemy) = (&self.percept, self.percept.enemies.first());
        let in_sight =
            |test: &dyn Fn(&Enemy) -> bool| enemy.is_some_and(|it| it.visible && test(it));
        let within = |ago_s: Option<f32>, limit: &f32| ago_s.is_some_and(|ago_s| ago_s <= *limit);
        let in_hand = p.me.weapons.iter().find(|it| it.name == p.me.weapon);
        match condition {
            Condition::All { of } => of.iter().all(|it| self.holds(it)),
            Condition::Any { of } => of.iter().any(|it| self.holds(it)),
            Condition::Not { of } => !of.iter().any(|it| self.holds(it)),
            Condition::Above { measure, value } => self.measure(measure) > *value,
            Condition::Below { measure, value } => self.measure(measure) < *value,
            Condition::Greater { measure, than } => self.measure(measure) > self.measure(than),
            Condition::Less { measure, than } => self.measure(measure) < self.measure(than),
            Condition::After { seconds } => p.chart.states[&self.state] >= *seconds,
            Condition::TimerRunning { name } => p.chart.timers.contains_key(name),
            Condition::EnemyVisible => in_sight(&|_| true),
            Condition::EnemyLost => !in_sight(&|_| true),
            Condition::EnemyKnown => enemy.is_some(),
            Condition::EnemyWithin { metres } => self.measure(&Measure::EnemyDistance) < *metres,
            Condition::EnemyInReach => {
                in_sight(&|it| it.position.distance(p.me.position) < p.me.reach_m)
            }
            Condition::EnemyPeaceful { for_s } => in_sight(&|it| !within(it.fired_ago_s, for_s)),
            Condition::EnemyIsGuard => enemy.is_some_and(|it| it.is_guard),
            Condition::EnemyFacingMe => in_sight(&|it| {
                let aim = Aim::from_radians(it.yaw_deg.to_radians(), it.pitch_deg.to_radians());
                (p.me.position - it.position).normalize_or_zero().dot(aim.direction()) > 0.94
            }),
            Condition::EnemyHolds { weapon } => enemy
                .and_then(|it| it.weapon.as_ref())
                .is_some_and(|it| it.eq_ignore_ascii_case(weapon)),
            Condition::EnemyHasArmour => enemy.is_some_and(|it| it.has_armour),
            Condition::EnemyHasPower => enemy.is_some_and(|it| it.has_power),
            Condition::Heard { within_s } => within(p.heard_ago_s, within_s),
            Condition::Hurt { within_s } => within(p.hurt.as_ref().map(|it| it.ago_s), within_s),
            Condition::MissileIncoming => self.shots_incoming() > 0,
            Condition::HealthBelow { fraction } => p.me.health < *fraction,
            Condition::HealthAbove { fraction } => p.me.health > *fraction,
            Condition::Overheated => in_hand.is_some_and(|it| it.overheated),
            Condition::Owns { weapon } => {
                p.me.weapons.iter().any(|it| it.name.eq_ignore_ascii_case(weapon))
            }
            Condition::PickupKnown { kind } => self.wanted(*kind).is_some(),
            Condition::PickupWithin { kind, metres } => self.distance(self.wanted(*kind)) < *metres,
            Condition::GoalOpen { goal } => self.goal(goal).is_some(),
            Condition::GoalInSight { goal } => {
                self.goal(goal).is_some_and(|it| self.can_see(p.me.position, it))
            }
            Condition::InZone { name } => self.zones(name).any(|it| it.has_me),
            Condition::EnemyInZone { name } => self.zones(name).any(|it| it.has_enemy),
            Condition::WasTold { event, within_s } => {
                within(p.messages.iter().find(|it| it.event == *event).map(|it| it.ago_s), within_s)
            }
            Condition::HasRole { role } => p.me.role == *role,
            _ => panic!("show here how a program works out {condition:?}"),
        }
    }

    pub fn measure(&self, measure: &Measure) -> f32 {
        let (p, me, enemy) = (&self.percept, &self.percept.me, self.percept.enemies.first());
        let enemy_health = enemy.map_or(1.0, |it| (1.0 - it.wounds).max(0.0));
        let sees_me = |enemy: &&Enemy| self.can_see(enemy.position, me.position);
        let range_of = |name: Option<&String>| {
            let named = self.hello.weapons.iter().find(|it| Some(&it.name) == name);
            named.unwrap_or(&self.hello.weapons[0]).suited_range_m
        };
        let in_hand = me.weapons.iter().find(|it| it.name == me.weapon);
        match measure {
            Measure::Health => me.health,
            Measure::Armour => me.armour,
            Measure::Power => me.power_s,
            Measure::Ammo => in_hand.map_or(1.0, |it| if it.overheated { 0.0 } else { it.ammo }),
            Measure::Weapons => me.weapons.len() as f32,
            Measure::WeaponRange => range_of(Some(&me.weapon)),
            Measure::Lead => p.score.kills as f32 - p.score.deaths as f32,
            Measure::TeamScore => p.score.standing.side as f32,
            Measure::TeamLead => (p.score.standing.side - p.score.standing.rival) as f32,
            Measure::SecondsLeft => p.score.standing.left_s.unwrap_or(UNKNOWN),
            Measure::Teammates { role } => self.teammates(role).count() as f32,
            Measure::TeammateHealth { role } => {
                self.teammates(role).next().map_or(0.0, |it| it.health)
            }
            Measure::Shared { name } => p.shared.get(name).copied().unwrap_or_default(),
            Measure::EnemiesVisible => p.enemies.iter().filter(|it| it.visible).count() as f32,
            Measure::EnemyDistance => self.distance(enemy.map(|it| it.position)),
            Measure::EnemyHealth => enemy_health,
            Measure::Advantage => me.health - enemy_health,
            Measure::EnemyUnseen => enemy.and_then(|it| it.seen_ago_s).unwrap_or(UNKNOWN),
            Measure::EnemyWeaponRange => range_of(enemy.and_then(|it| it.weapon.as_ref())),
            Measure::EnemyPreferredRange => enemy.map_or(15.0, |it| it.preferred_range_m),
            Measure::Success => p.chart.success.get(&self.state).copied().unwrap_or(0.5),
            Measure::Height => enemy.map_or(0.0, |it| me.position.y - it.position.y),
            Measure::Exposure => enemy.filter(sees_me).is_some().into(),
            Measure::Danger => {
                (p.enemies.iter().filter(sees_me).count() + self.shots_incoming()) as f32
            }
            Measure::Travel => self.distance(Some(me.position)),
            Measure::PickupDistance => self.distance(self.wanted(Gear::Weapon)),
            Measure::ItemDue { item } => self.next_item(item).map_or(UNKNOWN, |it| it.due_s),
            Measure::ItemDistance { item } => {
                self.distance(self.next_item(item).map(|it| it.position))
            }
            Measure::GoalDistance { goal } => self.distance(self.goal(goal)),
            Measure::Fuel => me.fuel.unwrap_or(0.0),
            Measure::Speed => flat(me.velocity).length(),
            Measure::Variable { name } => p.variables.get(name).copied().unwrap_or_default(),
            Measure::Number { value } => *value,
            _ => panic!("show here how a program works out {measure:?}"),
        }
    }

    fn goal(&self, goal: &Goal) -> Option<Vec3> {
        let p = &self.percept;
        match goal {
            Goal::Here => Some(p.me.position),
            Goal::Enemy => p.enemies.first().map(|it| it.position),
            Goal::Zone { name } => self.zones(name).next()?.position,
            Goal::Item { item } => self.next_item(item).map(|it| it.position),
            Goal::Spot { name } => p.spots.get(name).copied(),
            Goal::Teammate { role } => self.teammates(role).next().map(|it| it.position),
            Goal::Told { event } => p.messages.iter().find(|it| it.event == *event)?.position,
            _ => p.goals.iter().find(|it| it.name == goal.name()).map(|it| it.position),
        }
    }

    fn distance(&self, place: Option<Vec3>) -> f32 {
        place.map_or(UNKNOWN, |place| place.distance(self.percept.me.position))
    }

    fn can_see(&self, feet: Vec3, other_feet: Vec3) -> bool {
        let eye = Vec3::Y * self.hello.body.eye_height_m;
        let question = Inquiry::Sight { from: feet + eye, to: other_feet + eye };
        question.reply(self.ground, &self.percept) == Ok(Reply::Truth(true))
    }

    fn shots_incoming(&self) -> usize {
        let incoming = self.percept.shots.iter().filter(|shot| {
            let offset = self.percept.me.position + Vec3::Y - shot.position;
            let heading = shot.velocity.normalize_or_zero();
            offset.dot(heading) > 0.0 && offset.cross(heading).length() < 3.0
        });
        incoming.count()
    }

    fn wanted(&self, kind: Gear) -> Option<Vec3> {
        let wanted = self.percept.pickups.iter().find(|it| it.wanted && it.kind == kind.name());
        wanted.map(|it| it.position)
    }

    fn next_item(&self, item: &str) -> Option<&Pickup> {
        let gives = |it: &&Pickup| match &it.weapon {
            _ if it.kind == item => true,
            Some(weapon) => weapon == item,
            None => it.has_held.iter().any(|weapon| weapon == item),
        };
        self.percept.pickups.iter().filter(gives).min_by(|a, b| a.due_s.total_cmp(&b.due_s))
    }

    fn teammates(&self, role: &str) -> impl Iterator<Item = &Teammate> {
        self.percept.teammates.iter().filter(move |it| role.is_empty() || it.role == role)
    }

    fn zones(&self, name: &str) -> impl Iterator<Item = &Zone> {
        let is_called = move |it: &&Zone| {
            (!name.is_empty() && it.name.eq_ignore_ascii_case(name))
                || (it.number != 0 && it.number.to_string() == name)
        };
        self.percept.zones.iter().filter(is_called)
    }
}
