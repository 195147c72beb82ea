//! Drones and turrets: fighters that belong to the arena.

use super::PlayerController;
use super::prelude::*;
use super::update::Update;
use crate::authority::Spawn;
use crate::content::BehaviourResource;
use fyrox::scene::node::Node;
use ringer_bots::{Brain, Orders};
use ringer_rules::files::caseless_name;
use ringer_rules::{NetId, Random, Tick};

/// Fights every player, by a behaviour file. Its node also needs `PlayerController`, `Inventory` and
/// `HealthSync`, which set its speed, weapon and health.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b14")]
#[visit(optional)]
pub struct Guard {
    /// Its name in the kill feed.
    pub title: InheritableVariable<String>,
    /// What it does.
    pub behaviour: InheritableVariable<Option<BehaviourResource>>,
    /// The route of the waypoints that it patrols. With none, it keeps to its place.
    pub route: InheritableVariable<String>,
    /// It notices players within this many metres, and from further off once it is hit.
    #[reflect(min_value = 1.0, max_value = 120.0, step = 1.0)]
    pub notice_m: InheritableVariable<f32>,
    /// It fires at players within this many metres.
    #[reflect(min_value = 1.0, max_value = 120.0, step = 1.0)]
    pub attack_m: InheritableVariable<f32>,
    /// Seconds until it forgets a player that it neither sees nor hears.
    #[reflect(min_value = 0.5, max_value = 60.0, step = 0.5)]
    pub memory_s: InheritableVariable<f32>,
    /// Seconds from being destroyed until it is back; 0 for never. A mode may keep it from coming back.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 1.0)]
    pub respawn_s: InheritableVariable<f32>,
    /// Whether it leaves a health pack behind.
    pub drops_health: InheritableVariable<bool>,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) state: State,
}

/// What changes while a guard is in play.
#[derive(Clone, Debug, Default)]
pub(crate) struct State {
    /// Only the server has the brain.
    pub brain: Option<Brain>,
    /// Where each of its lives begins.
    pub post: Spawn,
    /// When it next appears.
    pub due: Option<Tick>,
    pub destroyed: bool,
    health_percent: u8,
    alert: bool,
}

impl Default for Guard {
    fn default() -> Self {
        Self {
            title: "Guard".to_owned().into(),
            behaviour: None.into(),
            route: String::new().into(),
            notice_m: 20.0.into(),
            attack_m: 10.0.into(),
            memory_s: 12.0.into(),
            respawn_s: 30.0.into(),
            drops_health: false.into(),
            state: State::default(),
        }
    }
}

impl Guard {
    /// Whether it has been destroyed and has not come back.
    pub fn is_destroyed(&self) -> bool {
        self.state.destroyed
    }

    /// Its health from 0 to 1. A client knows that only while it knows where the guard is.
    pub fn health_share(&self) -> f32 {
        f32::from(self.state.health_percent) / 100.0
    }

    /// Whether it knows of a player.
    pub fn is_alert(&self) -> bool {
        self.state.alert
    }

    /// Gives it a brain and a place. Gives nothing if it has no behaviour.
    pub(crate) fn station(&mut self, post: Spawn, tick: Tick, random: Random) -> Option<()> {
        let chart = self.behaviour.as_ref()?.data_ref().as_loaded_ref()?.chart.clone()?;
        let orders = Orders {
            post: post.feet,
            route: caseless_name(&self.route),
            notice_m: *self.notice_m,
            attack_m: *self.attack_m,
            memory_s: *self.memory_s,
        };
        let brain = Some(Brain::new(chart, random).under(orders));
        self.state = State { brain, post, due: Some(tick), ..State::default() };
        Some(())
    }

    pub(crate) fn destroy(&mut self, tick: Tick) {
        self.state.destroyed = true;
        self.state.due = (*self.respawn_s > 0.0).then(|| tick.plus_seconds(*self.respawn_s));
    }
}

impl ScriptTrait for Guard {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        self.update_in(context)
    }
}

impl Update for Guard {
    fn update(&mut self, id: NetId, node: &Node, authority: &mut Authority) {
        let state = &mut self.state;
        if state.due.is_some_and(|due| authority.tick().has_reached(due)) {
            authority.intents.guard_spawns.push(id);
        }
        let controller = node.try_get_script::<PlayerController>();
        if let (Some(brain), Some(controller)) = (&mut state.brain, controller) {
            authority.drive(id, brain, Some(&controller.movement));
            let health = authority.last_tick.me(id).map_or(0.0, |me| me.health);
            state.health_percent = (health * 100.0).ceil() as u8;
            state.alert = brain.has_enemy();
        }
    }
}

impl Replicated for Guard {
    fn publish(&self, outlet: &mut Outlet) {
        outlet.put(Audience::Witnesses, &(self.state.health_percent, self.state.alert));
    }

    fn apply(&mut self, record: Record) {
        (self.state.health_percent, self.state.alert) = record.value().unwrap_or_default();
    }
}
