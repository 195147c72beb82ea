//! From the players of a match to its sides, and from runs against an arena to rounds that rank them.

use super::Tournament;
use super::entry::Entry;
use super::journal::{MatchResult, Player, Side};
use super::schedule::PlannedMatch;
use super::standings::Results;
use crate::statistics::rounded;
use ringer_game::simulation::{MatchReport, PlayerReport};
use std::collections::BTreeMap;

impl Side {
    /// The side of `entry` as a whole, from that of each of its players in `result`.
    pub fn of_team(entry: &Entry, players: Vec<Side>, result: &MatchReport) -> Option<Self> {
        let mut whole = players.first()?.clone();
        let merit = whole.merit();
        for other in &players[1..] {
            add(&mut whole.report, &other.report);
            whole.tells.add(&other.tells);
        }
        let report = &mut whole.report;
        let team = result.teams.iter().find(|team| report.team.as_ref() == Some(&team.name));
        report.score = team.map_or(report.score, |team| team.score);
        report.extra.clear();
        report.play = report.play.take().filter(|_| entry.team.is_none());
        whole.merit = Some(merit).filter(|&merit| merit != whole.report.score);

        // Players who run one chart count as one, so that a state's time is a share of the match's.
        let bot_of = |number| entry.player(number).0;
        let mut seconds = BTreeMap::new();
        for (number, player) in players.iter().enumerate() {
            let alike = (0..players.len()).filter(|&other| bot_of(other) == bot_of(number)).count();
            for (state, time) in &player.state_seconds {
                *seconds.entry(entry.state_label(bot_of(number), state)).or_insert(0.0) +=
                    time / alike as f64;
            }
        }
        whole.state_seconds =
            seconds.into_iter().map(|(it, time)| (it, rounded(time, 1))).collect();
        let member = |(number, Side { report, .. })| Player {
            role: entry.player(number).1.map(|it| it.role.clone()).unwrap_or_default(),
            report,
        };
        whole.members = players.into_iter().enumerate().map(member).collect();
        Some(whole)
    }

    /// The report of each of its players.
    pub fn reports(&self) -> impl Iterator<Item = &PlayerReport> {
        let own = self.members.is_empty().then_some(&self.report);
        self.members.iter().map(|member| &member.report).chain(own)
    }
}

fn add(sum: &mut PlayerReport, other: &PlayerReport) {
    sum.add_earlier(other);
    sum.kills += other.kills;
    sum.deaths += other.deaths;
    sum.suicides += other.suicides;
    sum.guards_destroyed += other.guards_destroyed;
    sum.score = sum.score.saturating_add(other.score);
    sum.fault = sum.fault.take().or_else(|| other.fault.clone());
    if let (Some(sum), Some(other)) = (&mut sum.play, &other.play) {
        sum.add(other);
    }
}

impl Tournament {
    /// In a cooperative mode, the runs of all entries on each seed as one match, once all are in.
    /// In any other mode there are none, since the matches themselves compare the entries.
    pub(super) fn rounds(&self, runs: &Results) -> Option<Vec<(&PlannedMatch, MatchResult)>> {
        if !self.plan.mode.is_cooperative() {
            return None;
        }
        let by_entry: BTreeMap<_, _> =
            runs.iter().map(|(it, run)| ((it.arena, it.seed, it.sides[0]), run)).collect();
        let round = |planned: &PlannedMatch| {
            let run_of = |&entry: &usize| by_entry.get(&(planned.arena, planned.seed, entry));
            let runs = planned.sides.iter().map(run_of).collect::<Option<Vec<_>>>()?;
            let players: Vec<_> = runs.iter().flat_map(|run| run.players.clone()).collect();
            Some(MatchResult { winner: leader_of(&players), players, ..(**runs.first()?).clone() })
        };
        Some(self.planned_rounds.iter().filter_map(|it| Some((it, round(it)?))).collect())
    }
}

/// The name of the side that did better than every other.
pub(super) fn leader_of(sides: &[Side]) -> Option<String> {
    let best = sides.iter().map(Side::merit).max();
    let mut leaders = sides.iter().filter(|side| Some(side.merit()) == best);
    leaders.next().filter(|_| leaders.next().is_none()).map(|side| side.report.name.clone())
}
