//! The goals that bots play co-op with.

use ringer_bots::{Destination, GoalWord, Mind, word};
use ringer_game::objects::Registry;

/// What the marker on an open objective tells bots.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ObjectiveSign {
    pub optional: bool,
}

pub(crate) fn register(registry: Registry) -> Registry {
    registry.bot_goal::<Objective>().bot_goal::<Bonus>()
}

word! {
    /// In co-op: the nearest open objective that is needed to win.
    struct Objective;
}

impl GoalWord for Objective {
    fn find(&self, mind: &Mind) -> Option<Destination> {
        nearest_objective(mind, ObjectiveSign { optional: false })
    }
}

word! {
    /// In co-op: the nearest open objective that is optional.
    struct Bonus;
}

impl GoalWord for Bonus {
    fn find(&self, mind: &Mind) -> Option<Destination> {
        nearest_objective(mind, ObjectiveSign { optional: true })
    }
}

fn nearest_objective(mind: &Mind, wanted: ObjectiveSign) -> Option<Destination> {
    // A guard is on no team, and has no objectives.
    mind.me.faction.team()?;
    let (place, _) = mind.nearest_marker(|sign: &ObjectiveSign| *sign == wanted)?;
    Some(Destination::at(place))
}
