//! The work of each condition and measure, by the lists that it looks through. The [`ArenaMap`]
//! charges for lines of sight and questions to the navmesh as they are asked.

use super::{Mind, QueryCode};
use crate::arena::ArenaMap;
use crate::language::{Condition, Measure};
use crate::work::price::{ITEM, LOOKUP, WORD, text};

impl Mind {
    pub(super) fn price_of_condition(&self, condition: &Condition, arena: ArenaMap) -> usize {
        WORD + match condition {
            Condition::TimerRunning { name } | Condition::Program { name } => {
                self.price_of_lookup(name)
            }
            Condition::EnemyHolds { weapon } | Condition::Owns { weapon } => {
                price_of_weapon_search(weapon, arena)
            }
            Condition::WasTold { event: name, .. } | Condition::HasRole { role: name } => {
                self.team.price(name)
            }
            Condition::EnemyHasArmour | Condition::EnemyHasPower => LOOKUP,
            Condition::EnemyFacingMe => 2 * WORD,
            Condition::MissileIncoming => self.memory.missiles.len() * ITEM,
            Condition::PickupKnown { .. } | Condition::PickupWithin { .. } => {
                self.price_of_pickups()
            }
            Condition::GoalOpen { .. } | Condition::GoalInSight { .. } => self.price_of_markers(),
            Condition::Registered(word) => QueryCode::<bool>::price(word, self),
            _ => 0,
        }
    }

    pub(super) fn price_of_measure(&self, measure: &Measure, arena: ArenaMap) -> usize {
        WORD + match measure {
            Measure::Variable { name } | Measure::Program { name } => self.price_of_lookup(name),
            Measure::WeaponRange | Measure::EnemyWeaponRange => WORD,
            Measure::Teammates { role: name }
            | Measure::TeammateHealth { role: name }
            | Measure::Shared { name } => self.team.price(name),
            Measure::Success => LOOKUP,
            Measure::EnemiesVisible => self.memory.contacts.len(),
            Measure::Danger => self.memory.missiles.len() * ITEM,
            Measure::ItemDue { item } | Measure::ItemDistance { item } => {
                price_of_weapon_search(item, arena) + self.price_of_pickups()
            }
            Measure::PickupDistance => self.price_of_pickups(),
            Measure::GoalDistance { .. } => self.price_of_markers(),
            Measure::Registered(word) => QueryCode::<f32>::price(word, self),
            _ => 0,
        }
    }

    /// The blackboard is a tree, which is slower to search the more it holds.
    pub(crate) fn price_of_lookup(&self, name: &str) -> usize {
        let names = 1 + self.blackboard.variables.len() + self.blackboard.timers.len();
        LOOKUP + names.ilog2() as usize * ITEM + text(name)
    }

    pub(crate) fn price_of_pickups(&self) -> usize {
        self.memory.pickups.len() * ITEM
    }

    /// The work of looking through the markers once, for the price of a word.
    pub fn price_of_markers(&self) -> usize {
        (self.memory.landmarks.len() + self.team.teammates.len() + self.team.told.len()) * ITEM
    }
}

/// The work of finding a weapon by its name.
pub(crate) fn price_of_weapon_search(name: &str, arena: ArenaMap) -> usize {
    arena.arsenal.iter().map(|(_, weapon)| ITEM + weapon.name.len().min(name.len())).sum()
}
