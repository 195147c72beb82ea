//! Health packs, jetpacks, armour and the power.

use super::prelude::*;
use super::update::Update;
use crate::cue::Supply;
use fyrox::scene::node::Node;
use ringer_rules::{NetId, Tick};

/// Gives its supply to a player who has a use for it, and comes back on a timer.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b13")]
#[visit(optional)]
pub struct Pickup {
    /// What it gives.
    pub supply: InheritableVariable<Supply>,
    /// The health or the armour that it gives.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 5.0, tag = "has amount")]
    pub amount: InheritableVariable<f32>,
    /// Multiplies the damage that its taker deals.
    #[reflect(min_value = 1.0, max_value = 10.0, step = 0.25, tag = "empowers")]
    pub damage_factor: InheritableVariable<f32>,
    /// Seconds for which the power lasts.
    #[reflect(min_value = 1.0, max_value = 600.0, step = 1.0, tag = "empowers")]
    pub power_s: InheritableVariable<f32>,
    /// Seconds from being taken until it is back.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 1.0, tag = "refills")]
    pub refill_s: InheritableVariable<f32>,
    /// How near a player must come, in metres.
    #[reflect(min_value = 0.25, max_value = 5.0, step = 0.05)]
    pub reach_m: InheritableVariable<f32>,
    /// The metres over which players and bots hear it being taken.
    #[reflect(min_value = 0.0, max_value = 120.0, step = 1.0)]
    pub heard_m: InheritableVariable<f32>,
    /// For something dropped: it is gone for good when taken, or after this many seconds. 0 stays.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 1.0)]
    pub lasts_s: InheritableVariable<f32>,
    #[reflect(hidden)]
    #[visit(skip)]
    taken: bool,
    /// When it comes back, or when a dropped one goes.
    #[reflect(hidden)]
    #[visit(skip)]
    due: Option<Tick>,
}

impl Default for Pickup {
    fn default() -> Self {
        Self {
            supply: Supply::Health.into(),
            amount: 40.0.into(),
            damage_factor: 3.0.into(),
            power_s: 15.0.into(),
            heard_m: 20.0.into(),
            refill_s: 30.0.into(),
            reach_m: 1.1.into(),
            lasts_s: 0.0.into(),
            taken: false,
            due: None,
        }
    }
}

impl Pickup {
    /// Whether it is there to be taken.
    pub fn is_offered(&self) -> bool {
        !self.taken
    }

    pub(crate) fn is_dropped(&self) -> bool {
        *self.lasts_s > 0.0
    }

    pub(crate) fn hand_over(&mut self, tick: Tick) {
        let wait_s = if self.is_dropped() { 0.0 } else { *self.refill_s };
        self.taken = true;
        self.due = Some(tick.plus_seconds(wait_s));
    }

    /// Readies it for a new match, in which a dropped pickup is gone and any other is back.
    pub(crate) fn restock(&mut self, tick: Tick) {
        self.due = Some(tick);
    }
}

impl ScriptTrait for Pickup {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        self.update_in(context)
    }
}

impl Update for Pickup {
    fn update(&mut self, id: NetId, node: &Node, authority: &mut Authority) {
        let tick = authority.tick();
        if self.is_dropped() {
            if tick.has_reached(*self.due.get_or_insert(tick.plus_seconds(*self.lasts_s))) {
                authority.intents.removals.push(id);
            }
        } else if self.due.take_if(|due| tick.has_reached(*due)).is_some() {
            self.taken = false;
        }
        if !self.taken {
            let place = node.global_position().into();
            authority.offer(id, place, *self.reach_m);
        }
    }
}

impl Replicated for Pickup {
    fn publish(&self, outlet: &mut Outlet) {
        outlet.put(Audience::Everyone, &self.taken);
    }

    fn apply(&mut self, record: Record) {
        self.taken = record.value().unwrap_or(false);
    }
}
