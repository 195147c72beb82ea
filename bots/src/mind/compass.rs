//! The goals of the mode, which a bot knows as a person does from the HUD.

use super::Mind;
use crate::language::Goal;
use crate::{Landmark, Sign};
use ringer_rules::NetId;

impl Mind {
    /// The nearest landmark that is `goal` to this bot.
    pub fn goal(&self, goal: Goal) -> Option<Landmark> {
        let own = self.me.faction.team();
        let fits = |landmark: &&Landmark| match (goal, landmark.sign) {
            (Goal::Objective, Sign::Objective { optional }) => own.is_some() && !optional,
            (Goal::Bonus, Sign::Objective { optional }) => own.is_some() && optional,
            (Goal::EnemyFlag, Sign::Flag { team, carrier, .. }) => {
                own == Some(team.other()) && carrier != Some(self.me.id)
            }
            (Goal::OwnFlag, Sign::Flag { team, away, .. }) => own == Some(team) && away,
            (Goal::Base, Sign::Flag { team, away: false, .. } | Sign::Base(team)) => {
                own == Some(team)
            }
            (Goal::Gate, Sign::Gate { .. }) => true,
            _ => false,
        };
        let distance = |landmark: &Landmark| landmark.place.distance(self.me.body.feet);
        let fitting = self.memory.landmarks.iter().filter(fits).copied();
        fitting.min_by(|a, b| distance(a).total_cmp(&distance(b))).or_else(|| {
            let place = self.orders.as_ref().filter(|_| goal == Goal::Base)?.post;
            Some(Landmark { place, sign: Sign::Objective { optional: false }, only_for: None })
        })
    }

    /// Who of the bot's team has the enemy's flag.
    pub fn flag_carrier(&self) -> Option<NetId> {
        let enemy = self.me.faction.team()?.other();
        self.memory.landmarks.iter().find_map(|landmark| match landmark.sign {
            Sign::Flag { team, carrier, .. } if team == enemy => carrier,
            _ => None,
        })
    }
}
