//! The weapons that a player holds, and the power that strengthens them.

use super::prelude::*;
use super::update::Update;
use super::{PlayerController, Supply};
use crate::Cue;
use crate::authority::Firing;
use crate::content::WeaponResource;
use crate::objects::{Handles, Mail, Message, Route};
use fyrox::scene::node::Node;
use glam::Vec3;
use ringer_rules::weapons::{Loadout, Shot, WeaponId};
use ringer_rules::{NetId, Tick};
use serde::{Deserialize, Serialize};

/// Metres over which a shot is heard.
const SHOT_RANGE: f32 = 40.0;

/// The power that a player has taken. Only the server knows all of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Power {
    /// Multiplies the damage that the player deals to others.
    pub factor: f32,
    /// The tick at which it runs out.
    pub ends: Tick,
}

/// Holds, switches and fires weapons. What a shot hits is for the referee to say.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b04")]
#[visit(optional)]
pub struct Inventory {
    /// The weapons of each new life; the first is in hand.
    pub starting_weapons: InheritableVariable<Vec<Option<WeaponResource>>>,
    /// Seconds to put one weapon away and raise another.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
    pub switch_s: InheritableVariable<f32>,
    /// The weapons that the player holds now.
    #[reflect(hidden)]
    #[visit(skip)]
    pub loadout: Loadout,
    /// The power, while the player has it.
    #[reflect(hidden)]
    #[visit(skip)]
    pub power: Option<Power>,
}

impl Default for Inventory {
    fn default() -> Self {
        Self {
            starting_weapons: Vec::new().into(),
            switch_s: 0.2.into(),
            loadout: Loadout::default(),
            power: None,
        }
    }
}

impl Inventory {
    /// The weapons that the player holds. Of other players, a client knows only the `current` one.
    pub fn loadout(&self) -> &Loadout {
        &self.loadout
    }

    /// Whether the player has the power.
    pub fn has_power(&self) -> bool {
        self.power.is_some()
    }

    /// The tick at which the power runs out. A client knows that only of its own player.
    pub fn power_ends(&self) -> Option<Tick> {
        self.power.map(|power| power.ends)
    }

    pub(crate) fn damage_factor(&self) -> f32 {
        self.power.map_or(1.0, |power| power.factor)
    }

    /// Leaves the player with `weapons` and nothing else, as a new life starts.
    pub(crate) fn renew(&mut self, weapons: &[WeaponId]) {
        self.loadout = self.loadout.renewed(weapons);
        self.power = None;
    }
}

impl ScriptTrait for Inventory {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        self.update_in(context)
    }
}

impl Update for Inventory {
    fn update(&mut self, id: NetId, node: &Node, authority: &mut Authority) {
        self.power.take_if(|power| authority.tick().has_reached(power.ends));
        let controller = node.try_get_script::<PlayerController>();
        for &(command, eye) in controller.map(PlayerController::steps).unwrap_or_default() {
            if let Some(shot) =
                self.loadout.step_switching_in(*self.switch_s, &command, &authority.rules().arsenal)
            {
                authority.intents.shots.push(Firing {
                    shooter: id,
                    origin: eye,
                    shot,
                    view: command.view,
                });
                authority.make_noise(id, eye, SHOT_RANGE);
                // Only the shooter may know which tag they gave, and the button would show it.
                let tags = authority.rules().arsenal.get(shot.weapon).is_some_and(|gun| gun.tags);
                authority.post.send(id, &Fired(Shot { alt: shot.alt && !tags, ..shot }));
            }
        }
    }
}

impl Replicated for Inventory {
    fn publish(&self, outlet: &mut Outlet) {
        outlet.put(Audience::Owner, &self.loadout);
        outlet.put(Audience::Owner, &self.power_ends());
        outlet.put(Audience::Witnesses, &(self.loadout.current, self.has_power()));
    }

    fn apply(&mut self, record: Record) {
        if record.audience == Audience::Owner {
            let (loadout, ends): (Loadout, Option<Tick>) = record.value().unwrap_or_default();
            self.loadout = loadout;
            self.power = ends.map(|ends| Power { ends, ..Power::default() });
        } else {
            let (current, has_power) = record.value().unwrap_or((self.loadout.current, false));
            self.loadout.current = current;
            self.power = has_power.then(Power::default);
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Fired(Shot);

impl Message for Fired {
    const ROUTE: Route = Route::ToWitnesses;
}

impl Handles<Fired> for Inventory {
    fn handle(&mut self, Fired(shot): Fired, mail: &mut Mail) {
        mail.post.cue(Cue::Shot { shooter: mail.object, shot });
    }
}

/// Tells everyone of a blast. It is sent to the shooter's object, because the projectile is gone by
/// then.
#[derive(Serialize, Deserialize)]
pub(crate) struct Exploded {
    pub weapon: WeaponId,
    pub place: Vec3,
    /// The seed of the shot, by which its shooter knows a blast that they have predicted.
    #[serde(default)]
    pub seed: u16,
}

impl Message for Exploded {
    const ROUTE: Route = Route::ToEveryone;
}

impl Handles<Exploded> for Inventory {
    fn handle(&mut self, Exploded { weapon, place, seed }: Exploded, mail: &mut Mail) {
        if place.is_finite() {
            mail.post.cue(Cue::Blast { shooter: mail.object, seed, weapon, place });
        }
    }
}

/// Tells a player that they have hurt someone.
#[derive(Serialize, Deserialize)]
pub struct HitLanded;

impl Message for HitLanded {
    const ROUTE: Route = Route::ToOwner;
}

impl Handles<HitLanded> for Inventory {
    fn handle(&mut self, _: HitLanded, mail: &mut Mail) {
        mail.post.cue(Cue::HitLanded);
    }
}

/// Tells a player which weapon they have picked up.
#[derive(Serialize, Deserialize)]
pub struct PickedUp(pub WeaponId);

impl Message for PickedUp {
    const ROUTE: Route = Route::ToOwner;
}

impl Handles<PickedUp> for Inventory {
    fn handle(&mut self, PickedUp(weapon): PickedUp, mail: &mut Mail) {
        mail.post.cue(Cue::PickedUp { weapon });
    }
}

/// Tells a player which supply they have picked up.
#[derive(Serialize, Deserialize)]
pub struct Collected(pub Supply);

impl Message for Collected {
    const ROUTE: Route = Route::ToOwner;
}

impl Handles<Collected> for Inventory {
    fn handle(&mut self, Collected(supply): Collected, mail: &mut Mail) {
        mail.post.cue(Cue::Collected(supply));
    }
}

/// Tells everyone that a player has taken the power.
#[derive(Serialize, Deserialize)]
pub(crate) struct Empowered;

impl Message for Empowered {
    const ROUTE: Route = Route::ToEveryone;
}

impl Handles<Empowered> for Inventory {
    fn handle(&mut self, _: Empowered, mail: &mut Mail) {
        mail.post.cue(Cue::Empowered { player: mail.object });
    }
}
