//! The actions of one match, and whose they are.

use super::{Action, RADIUS, Slot, Step};
use ringer_rules::movement::MovementTuning;
use serde::{Deserialize, Serialize};

/// The two sides of a duel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Side {
    /// The fighter whose actions are corrupted as they lose health.
    #[default]
    Challenger,
    /// The fighter who stays for every round.
    Boss,
}

/// Tells the actions of a match apart, as their look does. It says nothing of what one can do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ActionId {
    /// The side that has the action.
    pub side: Side,
    /// The slot that it fills.
    pub slot: Slot,
    /// Whether it has replaced one of the challenger's own.
    pub corrupt: bool,
}

/// The actions of one match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Repertoire {
    /// The actions that a challenger starts each round with.
    pub challenger: Vec<Action>,
    /// The boss's actions.
    pub boss: Vec<Action>,
    /// What takes the place of the challenger's actions, in the order that it does.
    pub corruption: Vec<Action>,
}

impl Repertoire {
    /// The action with this id.
    pub fn get(&self, id: ActionId) -> Option<&Action> {
        let list = match id.side {
            Side::Boss => &self.boss,
            Side::Challenger if id.corrupt => &self.corruption,
            Side::Challenger => &self.challenger,
        };
        list.iter().find(|action| action.slot == id.slot)
    }

    /// The nth step of an action, from 0.
    pub fn step(&self, id: ActionId, number: u8) -> Option<&Step> {
        self.get(id)?.steps.get(usize::from(number))
    }

    /// Every action, with its id.
    pub fn iter(&self) -> impl Iterator<Item = (ActionId, &Action)> {
        let lists = [
            (Side::Challenger, false, &self.challenger),
            (Side::Boss, false, &self.boss),
            (Side::Challenger, true, &self.corruption),
        ];
        lists.into_iter().flat_map(|(side, corrupt, list)| {
            list.iter().map(move |action| (ActionId { side, slot: action.slot, corrupt }, action))
        })
    }

    /// The body of either fighter, at the pace of the fastest.
    pub fn size(&self) -> MovementTuning {
        let walks = self.iter().filter(|(id, _)| id.slot == Slot::Move);
        body_at(walks.map(|(_, action)| action.speed).fold(0.5, f32::max))
    }

    /// Says why no duel could be fought with these actions, if that is so.
    pub fn fault(&self) -> Option<String> {
        let lists = [
            ("challenger", &self.challenger, 1),
            ("boss", &self.boss, 1),
            ("corruption", &self.corruption, 0),
        ];
        let miscounted = lists.into_iter().find_map(|(name, list, least)| {
            Slot::ALL.into_iter().find_map(|slot| {
                match list.iter().filter(|action| action.slot == slot).count() {
                    count if count < least => Some(format!("`{name}` has no {slot:?} action")),
                    0 | 1 => None,
                    count => Some(format!("`{name}` has {count} {slot:?} actions, not one")),
                }
            })
        });
        let unfit = |(_, action): (_, &Action)| {
            Some(format!("in the action {:?}, {}", action.name, action.fault()?))
        };
        miscounted.or_else(|| self.iter().find_map(unfit))
    }
}

/// A body that neither jumps, crouches nor sprints.
pub(super) fn body_at(walk_speed: f32) -> MovementTuning {
    MovementTuning {
        walk_speed,
        air_speed: walk_speed,
        ground_response: 20.0,
        sprint_factor: 1.0,
        jump_speed: 0.0,
        height: 2.0,
        crouched_height: 2.0,
        radius: RADIUS,
        ..MovementTuning::default()
    }
}
