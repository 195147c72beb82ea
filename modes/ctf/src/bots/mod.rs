//! The words that bots play capture the flag with.

mod gauges;

use glam::Vec3;
use ringer_bots::{ConditionWord, Destination, GoalWord, Mind, Question, word};
use ringer_game::objects::Registry;
use ringer_rules::{NetId, Team};

/// GoTo stops this many metres from the carrier of a flag.
const ESCORT_M: f32 = 4.0;

/// What the marker on a flag tells bots.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FlagSign {
    pub team: Team,
    pub carrier: Option<NetId>,
    /// The flag is not on its stand.
    pub away: bool,
}

pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .bot_gauges(gauges::read)
        .with(gauges::GUIDE)
        .bot_condition::<CarryingFlag>()
        .bot_condition::<FriendHasFlag>()
        .bot_goal::<EnemyFlag>()
        .bot_goal::<OwnFlag>()
        .bot_goal::<Carrier>()
}

word! {
    /// In capture the flag: the bot has the enemy's flag.
    struct CarryingFlag;
}

impl ConditionWord for CarryingFlag {
    fn holds(&self, mind: &Mind, _: &Question) -> bool {
        carrier_of_enemy_flag(mind) == Some(mind.me.id)
    }

    fn price(&self, mind: &Mind) -> usize {
        mind.price_of_markers()
    }
}

word! {
    /// In capture the flag: a teammate has the enemy's flag.
    struct FriendHasFlag;
}

impl ConditionWord for FriendHasFlag {
    fn holds(&self, mind: &Mind, _: &Question) -> bool {
        carrier_of_enemy_flag(mind).is_some_and(|carrier| carrier != mind.me.id)
    }

    fn price(&self, mind: &Mind) -> usize {
        mind.price_of_markers()
    }
}

word! {
    /// In capture the flag: the enemy's flag, wherever it is, unless the bot itself has it.
    struct EnemyFlag;
}

impl GoalWord for EnemyFlag {
    fn find(&self, mind: &Mind) -> Option<Destination> {
        let enemy = mind.me.faction.team()?.other();
        let fits = |flag: &FlagSign| flag.team == enemy && flag.carrier != Some(mind.me.id);
        mind.nearest_marker(fits).map(destination)
    }
}

word! {
    /// In capture the flag: the flag of the bot's team, while it is away from its stand. The stand
    /// is the goal Base.
    struct OwnFlag;
}

impl GoalWord for OwnFlag {
    fn find(&self, mind: &Mind) -> Option<Destination> {
        let own = mind.me.faction.team()?;
        mind.nearest_marker(|flag: &FlagSign| flag.team == own && flag.away).map(destination)
    }
}

word! {
    /// In capture the flag: the teammate who has the enemy's flag.
    struct Carrier;
}

impl GoalWord for Carrier {
    fn find(&self, mind: &Mind) -> Option<Destination> {
        carrier_of_enemy_flag(mind).and_then(|_| EnemyFlag {}.find(mind))
    }
}

fn destination((place, flag): (Vec3, &FlagSign)) -> Destination {
    Destination { place, stop_short_m: if flag.carrier.is_some() { ESCORT_M } else { 0.0 } }
}

fn carrier_of_enemy_flag(mind: &Mind) -> Option<NetId> {
    let enemy = mind.me.faction.team()?.other();
    let flags = mind.markers::<FlagSign>().map(|(_, flag)| flag);
    flags.filter(|flag| flag.team == enemy).find_map(|flag| flag.carrier)
}
