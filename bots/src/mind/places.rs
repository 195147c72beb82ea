//! Where each goal is: the zones of the arena, the spots that a bot has noted, and those of the mode.

use super::{Destination, GoalCode, Mind, price_of_weapon_search};
use crate::arena::ArenaMap;
use crate::language::Goal;
use crate::work::price::{ITEM, LOOKUP, WORD, text};
use glam::Vec3;

/// The most spots that a bot remembers.
pub(crate) const MAX_SPOTS: usize = 64;
/// Several bots may make for one zone, and only one of them can stand at its place.
const ZONE_ARRIVAL_M: f32 = 2.0;
/// Bodies are solid, so the place of an enemy who is still there is never quite reached.
const BODY_ARRIVAL_M: f32 = 1.5;

impl Mind {
    /// Where a goal is for this bot; none while it has no such goal.
    pub fn goal(&self, goal: &Goal, arena: ArenaMap) -> Option<Destination> {
        match goal {
            Goal::Base => self.base().map(Destination::at),
            Goal::Here => Some(Destination::at(self.me.body.feet)),
            Goal::Enemy => {
                Some(Destination { place: self.enemy()?.feet, stop_short_m: BODY_ARRIVAL_M })
            }
            Goal::Zone { name } => {
                arena.charge_for_zones(name);
                let zone = arena.navmesh.zone(name)?;
                let is_inside = zone.contains(self.me.body.feet);
                let stop_short_m = if is_inside { ZONE_ARRIVAL_M } else { 0.0 };
                Some(Destination { place: zone.place?, stop_short_m })
            }
            Goal::Item { item } => {
                arena.meter.charge(price_of_weapon_search(item, arena) + self.price_of_pickups());
                self.next_item(item, arena.arsenal).map(|pickup| Destination::at(pickup.place))
            }
            Goal::Spot { name } => {
                arena.meter.charge(LOOKUP + text(name));
                self.blackboard.spots.get(name).copied().map(Destination::at)
            }
            Goal::Teammate { role } => self.teammate_as_goal(role),
            Goal::Told { event } => self.team.told_of(event)?.place.map(Destination::at),
            Goal::Registered(word) => GoalCode::find(word, self),
        }
    }

    /// Notes where `goal` is now. A goal that the bot does not have leaves the spot as it was.
    pub(crate) fn remember(&mut self, name: &str, goal: &Goal, arena: ArenaMap) {
        let Some(Destination { place, .. }) = self.goal(goal, arena) else { return };
        let spots = &mut self.blackboard.spots;
        if spots.len() < MAX_SPOTS || spots.contains_key(name) {
            spots.insert(name.to_owned(), place);
        }
    }
}

impl ArenaMap<'_> {
    /// Whether a body at `feet` is in a zone that has this name or number.
    pub fn is_in_zone(&self, feet: Vec3, name: &str) -> bool {
        self.charge_for_zones(name);
        self.navmesh.zones().iter().any(|zone| zone.is_called(name) && zone.contains(feet))
    }

    fn charge_for_zones(&self, name: &str) {
        self.meter.charge(WORD + self.navmesh.zones().len() * (ITEM + text(name)));
    }
}
