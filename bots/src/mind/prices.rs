//! The work of each word, by the lists that it looks through. Lines of sight and questions to the
//! navmesh are charged by the [`Arena`] as they are asked.

use super::Mind;
use crate::arena::Arena;
use crate::language::{Action, Condition, Measure};
use crate::work::price::{ITEM, LOOKUP, RAY, WORD, text};

impl Mind {
    pub fn price_of_condition(&self, condition: &Condition, arena: Arena) -> usize {
        WORD + match condition {
            Condition::TimerRunning { name } => self.looking_up(name),
            Condition::EnemyHolds { weapon } | Condition::Owns { weapon } => naming(weapon, arena),
            Condition::EnemyFacingMe => 2 * WORD,
            Condition::MissileIncoming => self.memory.missiles.len() * ITEM,
            Condition::PickupKnown { .. } | Condition::PickupWithin { .. } => self.pickups(),
            Condition::GoalOpen { .. } | Condition::CarryingFlag | Condition::FriendHasFlag => {
                self.landmarks()
            }
            _ => 0,
        }
    }

    pub fn price_of_measure(&self, measure: &Measure) -> usize {
        let memory = &self.memory;
        WORD + match measure {
            Measure::Variable { name } => self.looking_up(name),
            Measure::WeaponRange | Measure::EnemyWeaponRange => WORD,
            Measure::Success | Measure::Clearance { .. } | Measure::CancelRisk { .. } => LOOKUP,
            Measure::EnemiesVisible => memory.contacts.len(),
            Measure::Danger => memory.missiles.len() * ITEM,
            Measure::PickupDistance => self.pickups(),
            Measure::GoalDistance { .. } | Measure::Place => self.landmarks(),
            Measure::Bend | Measure::OffCourse => self.landmarks() + 4 * WORD,
            Measure::Threat => self.threats_watched(),
            _ => 0,
        }
    }

    pub fn price_of_action(&self, action: &Action, arena: Arena) -> usize {
        WORD + match action {
            Action::Raise { event: name }
            | Action::Set { name, .. }
            | Action::Add { name, .. }
            | Action::StartTimer { name, .. } => 2 * self.looking_up(name),
            Action::Wield { weapon } => naming(weapon, arena),
            Action::ChooseWeapon => self.me.loadout.owned.count_ones() as usize * 2 * WORD,
            Action::FollowRoute { route } => {
                let routes = arena.navmesh.patrol_routes().iter();
                routes.map(|it| it.waypoints.len() * ITEM + it.name.len().min(route.len())).sum()
            }
            Action::Fetch { .. } | Action::Ambush { .. } => self.pickups(),
            Action::GoTo { .. } | Action::BackUp => self.landmarks(),
            Action::Race { .. } => 2 * self.landmarks() + self.memory.contacts.len() * ITEM + RAY,
            Action::Dodge => self.memory.missiles.len() * ITEM,
            Action::Jetpack { .. } if self.me.body.jetpack.is_some() => RAY,
            Action::Perform { .. } if self.duel().is_some() => RAY,
            Action::Evade { .. } => self.threats_watched(),
            _ => 0,
        }
    }

    /// The blackboard is a tree, which is slower to search the more it holds.
    fn looking_up(&self, name: &str) -> usize {
        let names = 1 + self.blackboard.variables.len() + self.blackboard.timers.len();
        LOOKUP + names.ilog2() as usize * ITEM + text(name)
    }

    fn pickups(&self) -> usize {
        self.memory.pickups.len() * ITEM
    }

    fn landmarks(&self) -> usize {
        self.memory.landmarks.len() * ITEM
    }

    /// A duellist's rival has a stroke and some bolts, and each may need a line of sight.
    fn threats_watched(&self) -> usize {
        self.duel().map_or(0, |_| (1 + self.memory.missiles.len()) * RAY)
    }
}

/// Finding a weapon by its name.
fn naming(name: &str, arena: Arena) -> usize {
    arena.arsenal.iter().map(|(_, weapon)| ITEM + weapon.name.len().min(name.len())).sum()
}
