//! The actions that go for pickups.

use super::{Actor, Errand, Gaze, Outcome};
use crate::language::Gear;
use crate::mind::{Item, KnownPickup};
use crate::nav::length_of;
use glam::Vec3;
use ringer_rules::{TICK_SECONDS, ticks_in};

/// Standing on a pickup for this many seconds without getting it means that it cannot be had.
const PATIENCE_S: f32 = 0.5;
/// Seconds between two measurements of the way to a pickup that is not yet due.
const REPLAN_S: f32 = 1.0;
/// No route is taken to be more than this many times the straight line, plus `DETOUR_M`.
const DETOUR: f32 = 3.0;
const DETOUR_M: f32 = 60.0;

impl Actor<'_> {
    pub(super) fn fetch_named(&mut self, name: &str, errand: &mut Errand) -> Option<Outcome> {
        match Item::named(name, self.arena.arsenal) {
            Some(item) => self.fetch(item, errand),
            None => Some(Outcome::Failed),
        }
    }

    pub(super) fn fetch(&mut self, item: Item, errand: &mut Errand) -> Option<Outcome> {
        if self.has_fetched(item, errand) {
            return Some(Outcome::Done);
        }
        // The bot keeps to its pickup, since on the way round a wall another may seem nearer.
        let (mind, arsenal) = (&*self.mind, self.arena.arsenal);
        let is_chosen =
            |it: &&KnownPickup| Some(it.place) == errand.goal && mind.wants(it, arsenal);
        let chosen = mind.sources_of(item, arsenal).find(is_chosen);
        errand.goal = chosen.or(mind.wanted_pickup(item, arsenal)).map(|pickup| pickup.place);
        self.collect(errand)
    }

    pub(super) fn await_item(
        &mut self,
        name: &str,
        early_s: f32,
        errand: &mut Errand,
    ) -> Option<Outcome> {
        let arsenal = self.arena.arsenal;
        let Some(item) = Item::named(name, arsenal) else { return Some(Outcome::Failed) };
        if !self.has_free_legs() {
            return None;
        }
        if self.has_fetched(item, errand) {
            return self.with_legs(|_| Some(Outcome::Done));
        }
        // A pickup that someone else has taken meanwhile is due later, and no longer kept to.
        let (mind, now) = (&*self.mind, self.mind.now);
        let is_chosen = |it: &&KnownPickup| {
            Some(it.place) == errand.goal && it.due_s(now) <= errand.lead_s(early_s)
        };
        let chosen = mind.sources_of(item, arsenal).find(is_chosen);
        let Some(&pickup) = chosen.or_else(|| mind.soonest(mind.sources_of(item, arsenal))) else {
            errand.goal = None;
            return Some(Outcome::Failed);
        };
        let due_s = pickup.due_s(now);
        if chosen.is_none() {
            errand.goal = None;
            if due_s > 0.0 && !self.must_set_out(pickup.place, due_s, early_s, errand) {
                return None;
            }
            errand.goal = Some(pickup.place);
            errand.until = None;
        }
        self.with_legs(|actor| match due_s > 0.0 {
            true => actor.wait_at(pickup.place, errand),
            false => actor.collect(errand),
        })
    }

    /// Whether a walk to `place` must begin now. The errand keeps the walk's length.
    fn must_set_out(&self, place: Vec3, due_s: f32, early_s: f32, errand: &mut Errand) -> bool {
        let (feet, speed, now) = (self.feet(), self.arena.tuning.walk_speed, self.mind.now);
        if (due_s - early_s) * speed > feet.distance(place) * DETOUR + DETOUR_M {
            return false;
        }
        if errand.until.is_none_or(|until| now.has_reached(until)) {
            errand.until = Some(now.plus_seconds(REPLAN_S));
            let route = self.arena.route(feet, place).unwrap_or_default();
            errand.travel_ticks = ticks_in(length_of(feet, &route) / speed);
        }
        due_s <= errand.lead_s(early_s)
    }

    fn wait_at(&mut self, place: Vec3, errand: &mut Errand) -> Option<Outcome> {
        match self.go(Some(place))? {
            Outcome::Done => {
                self.intent.idle_gaze = Gaze::Sweep;
                None
            }
            Outcome::Failed => self.give_up(errand),
        }
    }

    /// Whether the bot has just taken what the errand was for, which ends the errand.
    fn has_fetched(&mut self, item: Item, errand: &mut Errand) -> bool {
        let held = self.holding(item);
        let own =
            self.mind.memory.takings.own.filter(|&(_, at)| self.mind.is_recent(Some(at), 0.2));
        let has_taken = own.is_some_and(|(place, _)| Some(place) == errand.goal);
        let has_more = std::mem::replace(&mut errand.count, held) < held;
        let is_done = (has_more || has_taken) && errand.goal.take().is_some();
        errand.until.take_if(|_| is_done);
        is_done
    }

    /// A number that rises when the bot takes `item`, be it from another pickup on its way.
    fn holding(&self, item: Item) -> usize {
        let me = &self.mind.me;
        match item {
            Item::Weapon(weapon) => me.loadout.owns(weapon).into(),
            Item::Sort(Gear::Weapon) => me.loadout.owned.count_ones() as usize,
            Item::Sort(Gear::Health) => (me.health * 1000.0) as usize,
            Item::Sort(Gear::Jetpack) => me.body.jetpack.is_some().into(),
            Item::Sort(Gear::Armour) => (me.armour * 1000.0) as usize,
            Item::Sort(Gear::Power) => me.power_s.ceil() as usize,
        }
    }

    /// Heads for the errand's pickup, and fails if standing on it brings nothing.
    fn collect(&mut self, errand: &mut Errand) -> Option<Outcome> {
        let is_trap = errand.goal.is_some_and(|goal| self.arena.is_dead_end(self.feet(), goal));
        if !is_trap && self.go(errand.goal)? == Outcome::Done {
            let until = *errand.until.get_or_insert(self.mind.now.plus_seconds(PATIENCE_S));
            if !self.mind.now.has_reached(until) {
                return None;
            }
        }
        self.give_up(errand)
    }

    fn give_up(&mut self, errand: &mut Errand) -> Option<Outcome> {
        let now = self.mind.now;
        for pickup in self.mind.memory.pickups.iter_mut().filter(|it| Some(it.place) == errand.goal)
        {
            pickup.missed = Some(now);
        }
        *errand = Errand::default();
        Some(Outcome::Failed)
    }
}

impl Errand {
    /// The seconds before a pickup is due at which the bot sets out for it.
    fn lead_s(&self, early_s: f32) -> f32 {
        self.travel_ticks as f32 * TICK_SECONDS + early_s
    }
}
