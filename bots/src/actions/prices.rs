//! The work of each action, by the lists that it looks through.

use super::ActionCode;
use crate::arena::ArenaMap;
use crate::language::Action;
use crate::mind::{Mind, price_of_weapon_search};
use crate::work::price::{ITEM, RAY, WORD};

pub(crate) fn price_of_action(action: &Action, mind: &Mind, arena: ArenaMap) -> usize {
    WORD + match action {
        Action::Raise { event: name }
        | Action::Set { name, .. }
        | Action::Add { name, .. }
        | Action::Store { name, .. }
        | Action::Program { name }
        | Action::StartTimer { name, .. } => 2 * mind.price_of_lookup(name),
        Action::Wield { weapon } => price_of_weapon_search(weapon, arena),
        Action::ChooseWeapon => mind.me.loadout.owned.count_ones() as usize * 2 * WORD,
        Action::FollowRoute { route } => {
            let routes = arena.navmesh.patrol_routes().iter();
            routes.map(|it| it.waypoints.len() * ITEM + it.name.len().min(route.len())).sum()
        }
        Action::Fetch { .. } | Action::Ambush { .. } => mind.price_of_pickups(),
        Action::FetchItem { item } | Action::AwaitItem { item, .. } => {
            price_of_weapon_search(item, arena) + mind.price_of_pickups()
        }
        Action::GoTo { .. }
        | Action::Watch { .. }
        | Action::LookAt { .. }
        | Action::KeepHidden { .. } => mind.price_of_markers(),
        Action::AmbushAt { .. } => mind.price_of_markers() + mind.price_of_pickups(),
        Action::Remember { name, .. } | Action::Forget { name } => {
            mind.price_of_markers() + 2 * mind.price_of_lookup(name)
        }
        Action::Follow { .. } | Action::Escort { .. } => 2 * mind.price_of_markers(),
        Action::Tell { event: name, .. }
        | Action::SetShared { name, .. }
        | Action::AddShared { name, .. }
        | Action::TakeRole { role: name } => 2 * mind.team().price(name) + mind.price_of_markers(),
        Action::Dodge => mind.missiles().len() * ITEM,
        Action::Jetpack { .. } if mind.me.body.jetpack.is_some() => RAY,
        Action::Registered(word) => ActionCode::price(word, mind),
        _ => 0,
    }
}
