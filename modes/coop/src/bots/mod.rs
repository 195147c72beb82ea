//! The goals and the gauges that bots play co-op with.

use ringer_bots::learning::LearningGuide;
use ringer_bots::percept::Gauges;
use ringer_bots::{ArenaMap, Destination, GoalWord, Mind, word};
use ringer_game::objects::Registry;

/// What the marker on an open objective tells bots.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ObjectiveSign {
    pub optional: bool,
}

pub(crate) fn register(registry: Registry) -> Registry {
    registry.bot_goal::<Objective>().bot_goal::<Bonus>().bot_gauges(read_gauges).with(GUIDE)
}

const GUIDE: LearningGuide = LearningGuide {
    mode: "coop",
    goals: &["Objective", "Bonus"],
    gauges: &[("open_objectives", 5.0), ("open_bonuses", 5.0)],
    words: &[("legs", &["GoTo(goal: Objective)", "GoTo(goal: Bonus)"])],
    looks_along_pawn: false,
};

fn read_gauges(mind: &Mind, _: ArenaMap, gauges: &mut Gauges) {
    for (_, sign) in mind.markers::<ObjectiveSign>() {
        let name = if sign.optional { "open_bonuses" } else { "open_objectives" };
        *gauges.entry(name).or_default() += 1.0;
    }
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
