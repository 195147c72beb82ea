//! A player's health and armour, which only the server changes.

use super::PlayerController;
use super::prelude::*;
use super::update::Update;
use crate::Cue;
use crate::authority::Damage;
use crate::objects::{Handles, Mail, Message, Route};
use fyrox::scene::node::Node;
use glam::Vec3;
use ringer_rules::weapons::WeaponId;
use ringer_rules::{NetId, TICK_SECONDS};
use serde::{Deserialize, Serialize};

/// Hazards hurt once in this many ticks, since each wound is a message.
const HAZARD_TICKS: u32 = 15;

/// Takes damage from shots, falls, hazards and the void, and tells the owner what is left.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b02")]
#[visit(optional)]
pub struct HealthSync {
    /// Health at the start of a life.
    #[reflect(min_value = 1.0, max_value = 10000.0, step = 10.0)]
    pub max_health: InheritableVariable<f32>,
    /// The most armour that can be worn. A life starts with none.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 10.0, tag = "takes pickups")]
    pub max_armour: InheritableVariable<f32>,
    /// The share of each hit that armour takes while it lasts. Falls and hazards pass through it.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05, tag = "takes pickups")]
    pub armour_protection: InheritableVariable<f32>,
    /// The share of full health below which the HUD warns, or a guard smokes.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub critical_share: InheritableVariable<f32>,
    /// Multiplies the damage from one's own blasts.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05, tag = "armed")]
    pub own_blast_factor: InheritableVariable<f32>,
    /// Landings slower than this do not hurt, in metres a second.
    #[reflect(min_value = 0.0, max_value = 80.0, step = 1.0, tag = "on foot")]
    pub safe_fall_speed: InheritableVariable<f32>,
    /// Damage from a landing at that speed.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 1.0, tag = "on foot")]
    pub least_fall_damage: InheritableVariable<f32>,
    /// The speed from which landings hurt most, in metres a second.
    #[reflect(min_value = 0.0, max_value = 80.0, step = 1.0, tag = "on foot")]
    pub worst_fall_speed: InheritableVariable<f32>,
    /// Damage from a landing at that speed or above.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 1.0, tag = "on foot")]
    pub worst_fall_damage: InheritableVariable<f32>,
    /// A player below this height dies, in metres.
    #[reflect(min_value = -5000.0, max_value = 5000.0, step = 1.0)]
    pub void_height: InheritableVariable<f32>,
    #[reflect(hidden)]
    #[visit(skip)]
    health: f32,
    #[reflect(hidden)]
    #[visit(skip)]
    armour: f32,
    /// Damage from hazards that is yet to be dealt.
    #[reflect(hidden)]
    #[visit(skip)]
    hazard_damage: f32,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) invincible: bool,
}

impl Default for HealthSync {
    fn default() -> Self {
        Self {
            max_health: 200.0.into(),
            max_armour: 200.0.into(),
            armour_protection: 0.7.into(),
            critical_share: 0.3.into(),
            own_blast_factor: 0.25.into(),
            safe_fall_speed: 20.0.into(),
            least_fall_damage: 10.0.into(),
            worst_fall_speed: 40.0.into(),
            worst_fall_damage: 30.0.into(),
            void_height: (-50.0).into(),
            health: 0.0,
            armour: 0.0,
            hazard_damage: 0.0,
            invincible: false,
        }
    }
}

impl HealthSync {
    /// The health that is left. A client knows only its own player's, rounded up.
    pub fn health(&self) -> f32 {
        self.health
    }

    /// The health that is left, from 0 to 1.
    pub fn share(&self) -> f32 {
        self.health / self.max_health.max(1.0)
    }

    /// The armour that is left. A client knows its own player's, rounded up. Of the others it knows
    /// only who has any, and gives 1 for them.
    pub fn armour(&self) -> f32 {
        self.armour
    }

    /// The armour that is left, from 0 to 1.
    pub fn armour_share(&self) -> f32 {
        self.armour / self.max_armour.max(1.0)
    }

    /// Whether the player is alive with less than `critical_share` of their health.
    pub fn is_critical(&self) -> bool {
        self.health > 0.0 && self.share() < *self.critical_share
    }

    /// Gives back full health, and takes off any armour.
    pub fn restore(&mut self) {
        self.health = self.max_health.max(1.0);
        self.armour = 0.0;
        self.hazard_damage = 0.0;
    }

    /// Gives back up to `amount` of health, and tells whether any was missing.
    pub(crate) fn heal(&mut self, amount: f32) -> bool {
        let healed = (self.health + amount.max(0.0)).min(self.max_health.max(1.0));
        std::mem::replace(&mut self.health, healed) < healed
    }

    /// Adds up to `amount` of armour, and tells whether there was room for any.
    pub(crate) fn add_armour(&mut self, amount: f32) -> bool {
        let worn = (self.armour + amount.max(0.0)).min(self.max_armour.max(0.0));
        std::mem::replace(&mut self.armour, worn) < worn
    }

    /// Applies `damage`, and gives the share of full health that it took.
    pub fn take(&mut self, damage: &Damage) -> f32 {
        if self.invincible && damage.amount.is_finite() {
            return 0.0;
        }
        let own = damage.attacker == Some(damage.victim);
        let before = self.share();
        let amount = damage.amount * if own { *self.own_blast_factor } else { 1.0 };
        let protection = if damage.attacker.is_some() { *self.armour_protection } else { 0.0 };
        let absorbed = (amount * protection).max(0.0).min(self.armour);
        self.armour -= absorbed;
        self.health = (self.health - (amount - absorbed)).max(0.0);
        before - self.share()
    }

    fn fall_damage(&self, speed: f32) -> f32 {
        if speed <= 0.0 || speed < *self.safe_fall_speed {
            return 0.0;
        }
        let severity = (speed - *self.safe_fall_speed)
            / (*self.worst_fall_speed - *self.safe_fall_speed).max(0.01);
        *self.least_fall_damage
            + (*self.worst_fall_damage - *self.least_fall_damage) * severity.min(1.0)
    }
}

impl ScriptTrait for HealthSync {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        self.update_in(context)
    }
}

impl Update for HealthSync {
    fn update(&mut self, id: NetId, node: &Node, authority: &mut Authority) {
        let Some(body) = authority.bounds_of(id) else { return };
        let legs = node.try_get_script::<PlayerController>();
        let mut amount = self.fall_damage(legs.map_or(0.0, PlayerController::landing_speed));
        self.hazard_damage += authority.world().damage_rate(body) * TICK_SECONDS;
        if self.hazard_damage >= self.health || authority.tick().0.is_multiple_of(HAZARD_TICKS) {
            amount += std::mem::take(&mut self.hazard_damage);
        }
        if body.centre.y - body.half.y < *self.void_height {
            amount = f32::INFINITY;
        }
        authority.deal(Damage {
            victim: id,
            attacker: None,
            weapon: None,
            amount,
            from: Vec3::ZERO,
        });
    }
}

impl Replicated for HealthSync {
    fn publish(&self, outlet: &mut Outlet) {
        outlet.put(Audience::Owner, &(self.health.ceil() as u32, self.armour.ceil() as u32));
        outlet.put(Audience::Witnesses, &(self.armour > 0.0));
    }

    fn apply(&mut self, record: Record) {
        if record.audience == Audience::Owner {
            let (health, armour): (u32, u32) = record.value().unwrap_or_default();
            self.health = health as f32;
            self.armour = armour as f32;
        } else {
            self.armour = f32::from(record.value::<bool>().unwrap_or(false));
        }
    }
}

/// Tells a player that they have been hurt.
#[derive(Serialize, Deserialize)]
pub struct Hurt {
    /// The direction that the damage came from, with 127 for 1.
    pub from: [i8; 3],
}

impl Message for Hurt {
    const ROUTE: Route = Route::ToOwner;
}

impl Handles<Hurt> for HealthSync {
    fn handle(&mut self, hurt: Hurt, mail: &mut Mail) {
        mail.post.cue(Cue::Hurt { from: Vec3::from(hurt.from.map(f32::from)).normalize_or_zero() });
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Died {
    pub killer: Option<NetId>,
    pub weapon: Option<WeaponId>,
}

impl Message for Died {
    const ROUTE: Route = Route::ToEveryone;
}

impl Handles<Died> for HealthSync {
    fn handle(&mut self, Died { killer, weapon }: Died, mail: &mut Mail) {
        mail.post.cue(Cue::Death { victim: mail.object, killer, weapon });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fall_damage_rises_between_the_two_speeds() {
        let damage =
            [9.0, 20.0, 30.0, 40.0, 70.0].map(|speed| HealthSync::default().fall_damage(speed));
        assert_eq!(damage, [0.0, 10.0, 20.0, 30.0, 30.0]);
    }
}
