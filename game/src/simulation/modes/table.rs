//! How a match stands, and the usual ways to find who leads it.

use crate::objects::Objects;
use crate::scripts::PlayerStats;
use fyrox::scene::graph::Graph;
use ringer_rules::{PlayerName, Team};
use std::cmp::Ordering;

/// A read-only view of a match, from which a mode works out scores and the leader.
#[non_exhaustive]
pub struct Table<'a> {
    /// The match's network objects.
    pub objects: &'a Objects,
    /// The scene that holds their scripts.
    pub graph: &'a Graph,
    /// The teams' scores, in the order of [`Team::BOTH`].
    pub team_scores: [i32; 2],
    /// How many ticks of play there have been.
    pub ticks_played: u32,
    /// The people who have left the match, with their scores.
    pub departed: &'a [(PlayerName, i32)],
}

impl Table<'_> {
    /// The highest score of a player who is still in the match.
    pub fn best_player_score(&self) -> Option<i32> {
        let players = self.objects.scripts::<PlayerStats>(self.graph);
        players.filter(|(_, stats)| stats.competes()).map(|(_, stats)| stats.tally().score).max()
    }

    /// The player with the highest score, who may have left. A tie gives none.
    pub fn leading_player(&self) -> Option<PlayerName> {
        let present = match PlayerStats::standings(self.objects, self.graph)[..] {
            [(_, first), (_, second), ..] if first.tally().score == second.tally().score => None,
            [(_, first), ..] => Some(first.name().clone()),
            [] => None,
        };
        self.leader_by_score(present)
    }

    /// Gives `present`, the leader of those who are still here, unless someone who has left scored
    /// more. A player who left without ever having had a rival does not lead.
    pub fn leader_by_score(&self, present: Option<PlayerName>) -> Option<PlayerName> {
        let best_present = self.best_player_score();
        let best = self.departed.iter().map(|(_, score)| *score).max();
        if best.is_none() || best < best_present {
            return present;
        }
        let had_a_rival = best_present.is_some() || self.departed.len() > 1;
        let mut leaders = self.departed.iter().filter(|(_, score)| Some(*score) == best);
        match (leaders.next(), leaders.next()) {
            (Some((name, _)), None) if best > best_present && had_a_rival => Some(name.clone()),
            _ => None,
        }
    }

    /// The higher of the two teams' scores.
    pub fn best_team_score(&self) -> Option<i32> {
        self.team_scores.into_iter().max()
    }

    /// The name of the team with the higher score. A tie gives none.
    pub fn leading_team(&self) -> Option<PlayerName> {
        match self.team_scores[0].cmp(&self.team_scores[1]) {
            Ordering::Equal => None,
            Ordering::Greater => Some(PlayerName::nearest(Team::BOTH[0].name())),
            Ordering::Less => Some(PlayerName::nearest(Team::BOTH[1].name())),
        }
    }
}
