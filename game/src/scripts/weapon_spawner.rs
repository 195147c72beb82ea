//! A pad that offers a weapon.

use super::prelude::*;
use super::update::Update;
use crate::content::WeaponResource;
use fyrox::scene::node::Node;
use ringer_rules::weapons::WeaponId;
use ringer_rules::{NetId, Tick};

/// Offers a random weapon from its list to a player who lacks it, and refills on a timer.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b0a")]
#[visit(optional)]
pub struct WeaponSpawner {
    /// The weapons that it picks from.
    pub weapons: InheritableVariable<Vec<Option<WeaponResource>>>,
    /// Seconds from being emptied to the next offer.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 1.0)]
    pub refill_s: InheritableVariable<f32>,
    /// How near a player must come, in metres.
    #[reflect(min_value = 0.25, max_value = 5.0, step = 0.05)]
    pub reach_m: InheritableVariable<f32>,
    /// The metres over which players and bots hear a weapon being taken.
    #[reflect(min_value = 0.0, max_value = 120.0, step = 1.0)]
    pub heard_m: InheritableVariable<f32>,
    #[reflect(hidden)]
    #[visit(skip)]
    offer: Option<WeaponId>,
    /// When the next weapon is offered. With none, that is at once.
    #[reflect(hidden)]
    #[visit(skip)]
    refill_due: Option<Tick>,
}

impl Default for WeaponSpawner {
    fn default() -> Self {
        Self {
            weapons: Vec::new().into(),
            refill_s: 15.0.into(),
            reach_m: 1.1.into(),
            heard_m: 20.0.into(),
            offer: None,
            refill_due: None,
        }
    }
}

impl WeaponSpawner {
    /// The weapon that is there to be taken, if any.
    pub fn offer(&self) -> Option<WeaponId> {
        self.offer
    }

    /// Empties the pad until its timer runs out.
    pub(crate) fn hand_over(&mut self, tick: Tick) {
        self.offer = None;
        self.refill_due = Some(tick.plus_seconds(*self.refill_s));
    }

    pub(crate) fn restock(&mut self) {
        self.offer = None;
        self.refill_due = None;
    }
}

impl ScriptTrait for WeaponSpawner {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        self.update_in(context)
    }
}

impl Update for WeaponSpawner {
    fn update(&mut self, id: NetId, node: &Node, authority: &mut Authority) {
        if self.offer.is_none()
            && self.refill_due.is_none_or(|due| authority.tick().has_reached(due))
        {
            let choices = authority.weapon_ids(&self.weapons);
            self.offer = authority.random.pick(&choices).copied();
        }
        if self.offer.is_some() {
            let place = node.global_position().into();
            authority.offer(id, place, *self.reach_m);
        }
    }
}

impl Replicated for WeaponSpawner {
    fn publish(&self, outlet: &mut Outlet) {
        outlet.put(Audience::Everyone, &self.offer);
    }

    fn apply(&mut self, record: Record) {
        self.offer = record.value().flatten();
    }
}
