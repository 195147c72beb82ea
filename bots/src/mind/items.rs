//! What a bot knows of pickups: where they are, when they return, and who has taken them.

use super::{Mind, weapon_named};
use crate::language::{Gear, Words};
use crate::{Figure, Pickup, Situation};
use glam::Vec3;
use ringer_rules::files::equal_but_for_case;
use ringer_rules::weapons::{Arsenal, WeaponId};
use ringer_rules::{IdMap, NetId, Tick};
use std::collections::BTreeMap;

/// After this many seconds unseen, an empty pickup may be back, and a dropped one gone.
const PICKUP_STALE_S: f32 = 20.0;
/// Someone who was seen to glow is taken to have the power for this many seconds more.
const GLOW_S: f32 = 3.0;

/// A pickup as last seen or heard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KnownPickup {
    /// The pickup's network object.
    pub id: NetId,
    /// Where it is.
    pub place: Vec3,
    /// What sort of thing it gives.
    pub gear: Gear,
    /// Whether there was something to take.
    pub stocked: bool,
    /// The weapon that it held, if any.
    pub weapon: Option<WeaponId>,
    /// The seconds from being taken until it is back.
    pub refill_s: f32,
    /// When the bot last saw it.
    pub seen: Tick,
    /// While it is empty, the tick by which it must be back.
    pub due: Option<Tick>,
    /// Whether the bot heard it being taken, so that `due` is exact.
    pub timed: bool,
    /// When the bot last failed to get there.
    pub(crate) missed: Option<Tick>,
    /// A bit for each weapon that it has been seen to hold.
    offered: u16,
    dropped: bool,
}

impl KnownPickup {
    /// The seconds from `now` until it must be back; 0 if it should be there.
    pub fn due_s(&self, now: Tick) -> f32 {
        self.due.map_or(0.0, |due| due.seconds_since(now).max(0.0))
    }

    pub(crate) fn has_held(&self, weapon: WeaponId) -> bool {
        self.offered & (1 << weapon.0) != 0
    }

    /// Whether it gives `item` now, or may do so when it is back.
    fn gives(&self, item: Item) -> bool {
        match item {
            Item::Sort(gear) => self.gear == gear,
            Item::Weapon(weapon) if self.stocked => self.weapon == Some(weapon),
            Item::Weapon(weapon) => self.has_held(weapon),
        }
    }

    fn note_taking(&mut self, at: Tick) {
        self.stocked = false;
        self.weapon = None;
        self.due = Some(at.plus_seconds(self.refill_s));
        self.timed = true;
    }
}

/// What a word's `item` names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Item {
    Sort(Gear),
    Weapon(WeaponId),
}

impl Item {
    pub fn named(name: &str, arsenal: &Arsenal) -> Option<Self> {
        let sort = || Gear::examples().into_iter().find(|it| equal_but_for_case(it.name(), name));
        weapon_named(arsenal, name).map(Self::Weapon).or_else(|| sort().map(Self::Sort))
    }
}

/// Every name that a word's `item` may have in a game with these weapons.
pub fn item_names(weapons: &[String]) -> Vec<String> {
    Gear::NAMES.iter().map(|&name| name.to_owned()).chain(weapons.iter().cloned()).collect()
}

/// What another player is believed to carry.
#[derive(Clone, Copy, Debug, Default)]
struct Carried {
    has_armour: bool,
    power_ends: Option<Tick>,
}

/// What a bot has learned from the sounds of pickups. It outlasts the bot's death.
#[derive(Clone, Debug, Default)]
pub(crate) struct Takings {
    /// Those that the bot has not yet had time to react to, each as it was when it was taken.
    echoes: Vec<(Pickup, Tick)>,
    /// When each pickup that the bot has yet to find was last heard.
    unfound: BTreeMap<NetId, Tick>,
    carried: IdMap<Carried>,
    /// The place of the last pickup that the bot took itself, and the tick.
    pub own: Option<(Vec3, Tick)>,
}

impl Takings {
    /// Forgets what a dead player carried. The timers that they started still run.
    pub(super) fn forget(&mut self, player: NetId) {
        self.carried.remove(player);
        for (pickup, _) in &mut self.echoes {
            pickup.taker.take_if(|taker| *taker == player);
        }
    }
}

impl Mind {
    /// Takes in the pickups that were taken within earshot in this tick.
    pub(super) fn hear_takings(&mut self, situation: &Situation, farthest: f32) {
        for pickup in situation.pickups.iter().filter(|pickup| pickup.taker.is_some()) {
            if pickup.taker == Some(self.me.id) {
                self.memory.takings.own = Some((pickup.place, self.now));
                self.time_pickup(pickup.id, self.now);
            } else if pickup.place.distance(self.me.body.feet) <= pickup.heard_m.min(farthest) {
                self.memory.takings.echoes.push((*pickup, self.now));
            }
        }
    }

    fn time_pickup(&mut self, id: NetId, taken: Tick) {
        match self.memory.pickups.iter_mut().find(|known| known.id == id) {
            Some(known) => known.note_taking(taken),
            None => drop(self.memory.takings.unfound.insert(id, taken)),
        }
    }

    pub(super) fn react_to_takings(&mut self, situation: &Situation) {
        let (now, reaction_s) = (self.now, self.traits.reaction_s);
        let echoes = &mut self.memory.takings.echoes;
        let due = echoes.partition_point(|(_, at)| now.seconds_since(*at) >= reaction_s);
        for (pickup, at) in echoes.drain(..due).collect::<Vec<_>>() {
            self.time_pickup(pickup.id, at);
            // A sound that came while the bot was dead no longer tells where anyone is.
            let is_fresh = now.seconds_since(at) < reaction_s + 0.5;
            let Some(taker) = pickup.taker.filter(|&id| !self.is_friend(id, situation)) else {
                continue;
            };
            let carried = self.memory.takings.carried.get_or_insert_with(taker, Carried::default);
            match pickup.gear {
                Gear::Armour => carried.has_armour = true,
                Gear::Power => carried.power_ends = Some(at.plus_seconds(pickup.power_s)),
                Gear::Weapon | Gear::Health | Gear::Jetpack => {}
            }
            if is_fresh {
                self.place_sound(taker, pickup.place, "pickup");
            }
        }
    }

    /// Notes the plates and the glow of an enemy in sight.
    pub(super) fn notice_carried(&mut self, figure: &Figure) {
        let soonest = self.now.plus_seconds(GLOW_S);
        let carried = self.memory.takings.carried.get_or_insert_with(figure.id, Carried::default);
        let heard = carried.power_ends.filter(|ends| ends.has_reached(soonest));
        carried.has_armour = figure.has_armour;
        carried.power_ends = figure.has_power.then_some(heard.unwrap_or(soonest));
    }

    /// Whether `player` had armour when last seen, or has been heard to take some since.
    pub fn has_armour(&self, player: NetId) -> bool {
        self.memory.takings.carried.get(player).is_some_and(|carried| carried.has_armour)
    }

    /// Whether the bot believes that `player` has the power, from their glow or from its sound.
    pub fn has_power(&self, player: NetId) -> bool {
        let ends = self.memory.takings.carried.get(player).and_then(|it| it.power_ends);
        ends.is_some_and(|ends| !self.now.has_reached(ends))
    }

    pub(super) fn see_pickups(&mut self, situation: &Situation, sees: impl Fn(Vec3) -> bool) {
        let (now, feet) = (self.now, self.me.body.feet);
        // A dropped pickup is forgotten when it is seen to be gone, or must be by now.
        self.memory.pickups.retain(|known| {
            let is_gone = || situation.pickups.iter().all(|pickup| pickup.id != known.id);
            let in_view = || known.place.distance(feet) < 1.0 || sees(known.place + Vec3::Y);
            let is_stale = now.seconds_since(known.seen) >= PICKUP_STALE_S;
            !known.dropped || !(is_stale || known.timed || (is_gone() && in_view()))
        });
        for pickup in situation.pickups {
            let known = self.memory.pickups.iter().position(|known| known.id == pickup.id);
            let underfoot = pickup.place.distance(feet) < 1.0;
            // Pickups keep still, so a glance twice a second is enough.
            let fresh = self.is_recent(known.map(|at| self.memory.pickups[at].seen), 0.45);
            if !underfoot && (fresh || !sees(pickup.place + Vec3::Y)) {
                continue;
            }
            let at = known.unwrap_or_else(|| self.discover(pickup));
            let known = &mut self.memory.pickups[at];
            if pickup.stocked || known.due.is_none_or(|due| now.has_reached(due)) {
                known.due = (!pickup.stocked).then(|| now.plus_seconds(pickup.refill_s));
                known.timed = false;
            }
            known.place = pickup.place;
            known.stocked = pickup.stocked;
            known.weapon = pickup.weapon;
            known.offered |= pickup.weapon.map_or(0, |weapon| 1 << weapon.0);
            known.seen = now;
        }
    }

    /// Adds a pickup to those that the bot knows, and gives its place in that list.
    fn discover(&mut self, pickup: &Pickup) -> usize {
        let Pickup { id, place, gear, stocked, weapon, dropped, refill_s, .. } = *pickup;
        let taken = self.memory.takings.unfound.remove(&id);
        self.memory.pickups.push(KnownPickup {
            id,
            place,
            gear,
            stocked,
            weapon,
            refill_s,
            seen: self.now,
            due: taken.map(|at| at.plus_seconds(refill_s)),
            timed: taken.is_some(),
            missed: None,
            offered: 0,
            dropped,
        });
        self.memory.pickups.len() - 1
    }

    /// Whether the bot would take what `pickup` gives, and knows of nothing that bars the way.
    fn has_use_for(&self, pickup: &KnownPickup, arsenal: &Arsenal) -> bool {
        let loadout = &self.me.loadout;
        let has_use = match (pickup.gear, pickup.weapon) {
            (Gear::Weapon, Some(weapon)) => !loadout.owns(weapon),
            (Gear::Weapon, None) => {
                (loadout.owned.count_ones() as usize) < arsenal.count_for_players()
            }
            (Gear::Health, _) => self.me.health < 1.0,
            (Gear::Jetpack, _) => self.me.body.jetpack.is_none(),
            (Gear::Armour, _) => self.me.armour < 1.0,
            (Gear::Power, _) => true,
        };
        has_use && !self.is_recent(pickup.missed, PICKUP_STALE_S)
    }

    /// Whether `pickup` may well hold something that the bot has a use for.
    pub(crate) fn wants(&self, pickup: &KnownPickup, arsenal: &Arsenal) -> bool {
        let may_be_back = !pickup.timed && !self.is_recent(Some(pickup.seen), PICKUP_STALE_S);
        self.has_use_for(pickup, arsenal) && (pickup.due_s(self.now) == 0.0 || may_be_back)
    }

    /// The known pickups that give `item`, if the bot has a use for it.
    pub(crate) fn sources_of(
        &self,
        item: Item,
        arsenal: &Arsenal,
    ) -> impl Iterator<Item = &KnownPickup> {
        let is_owned = matches!(item, Item::Weapon(weapon) if self.me.loadout.owns(weapon));
        let known = self.memory.pickups.iter();
        known.filter(move |it| !is_owned && it.gives(item) && self.has_use_for(it, arsenal))
    }

    pub(crate) fn wanted_pickup(&self, item: Item, arsenal: &Arsenal) -> Option<&KnownPickup> {
        let distance = |pickup: &&KnownPickup| pickup.place.distance(self.me.body.feet);
        let wanted = self.sources_of(item, arsenal).filter(|it| self.wants(it, arsenal));
        wanted.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Of `pickups`, the one that is back first, or the nearest of those that are there.
    pub(crate) fn soonest<'a>(
        &self,
        pickups: impl Iterator<Item = &'a KnownPickup>,
    ) -> Option<&'a KnownPickup> {
        let due_s = |pickup: &KnownPickup| pickup.due_s(self.now);
        let distance = |pickup: &KnownPickup| pickup.place.distance(self.me.body.feet);
        pickups.min_by(|a, b| {
            due_s(a).total_cmp(&due_s(b)).then_with(|| distance(a).total_cmp(&distance(b)))
        })
    }

    /// The pickup that gives the item of this name next, whether or not the bot has a use for it.
    pub(crate) fn next_item(&self, name: &str, arsenal: &Arsenal) -> Option<&KnownPickup> {
        let item = Item::named(name, arsenal)?;
        self.soonest(self.memory.pickups.iter().filter(|pickup| pickup.gives(item)))
    }
}
