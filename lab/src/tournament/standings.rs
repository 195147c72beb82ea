//! From results to ratings and totals.

use super::Tournament;
use super::entries::{Entry, Rejected};
use super::faults::Fault;
use super::journal::{MatchResult, Side};
use super::mode_figures::{ModeFigures, PlayerStanding};
use super::rating::{Outcome, Rating, rate};
use super::schedule::PlannedMatch;
use crate::statistics::{mean, mean_interval, rounded, share, sign_test};
use crate::tells::Ranking;
use ringer_bots::language::Traits;
use ringer_game::simulation::PlayerReport;
use serde::{Serialize, Serializer};
use std::collections::{BTreeMap, BTreeSet};

const SIGNIFICANT: f64 = 0.05;

pub(super) type Results<'a> = [(&'a PlannedMatch, MatchResult)];

/// The contents of `standings.json`.
#[derive(Serialize)]
pub(super) struct Standings {
    /// The bots that played, best first.
    pub standings: Vec<Standing>,
    pub rejected: Vec<Rejected>,
    /// The skill of every entry that was given by path, or `None` if each kept its own.
    #[serde(rename = "traits", serialize_with = "only_skill")]
    pub skill: Option<Traits>,
    pub matches: usize,
    /// This is more than `matches` until every shard has finished.
    pub planned_matches: usize,
    /// Given only if there are exactly two entries.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comparison: Option<Comparison>,
}

fn only_skill<S: Serializer>(traits: &Option<Traits>, serializer: S) -> Result<S::Ok, S::Error> {
    traits.map(|traits| BTreeMap::from(traits.skill())).serialize(serializer)
}

#[derive(Serialize)]
pub(super) struct Standing {
    #[serde(skip)]
    pub entry: usize,
    /// Bots with equal ratings share a place.
    pub place: u32,
    pub bot: String,
    /// This is `None` for a shipped bot that was given by name.
    pub student: Option<String>,
    pub file: String,
    /// The traits that the bot played with.
    pub traits: Traits,
    pub rating: f64,
    pub uncertainty: Option<f64>,
    pub rating_interval: Option<[f64; 2]>,
    pub matches: u32,
    pub wins: u32,
    pub ties: u32,
    pub losses: u32,
    pub kills: u32,
    pub deaths: u32,
    pub suicides: u32,
    /// The mode's own score in a match, on average.
    pub score: Option<f64>,
    /// Kills minus deaths in a match, on average.
    pub margin: Option<f64>,
    pub margin_interval: Option<[f64; 2]>,
    pub accuracy: Option<f64>,
    pub pickups: u32,
    pub guards_destroyed: u32,
    pub stuck_seconds: f64,
    /// The AUC of the feature that tells it from people best, if that was asked for, and how it differs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tell_auc: Option<Option<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tell: Option<&'static str>,
    /// What the mode measures.
    #[serde(skip_serializing_if = "ModeFigures::is_empty")]
    pub statistics: ModeFigures,
    /// Each player of its side.
    pub players: Vec<PlayerStanding>,
    /// The states that were entered, in file order.
    pub states: Vec<StateTime>,
    pub never_reached: Vec<String>,
    /// Why its program failed, in the matches where it did.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<Fault>,
}

#[derive(Serialize)]
pub(super) struct StateTime {
    pub state: String,
    pub seconds: f64,
}

/// A sign test. The matches of one seed and arena count as one, since they are not independent.
#[derive(Serialize)]
pub(super) struct Comparison {
    pub leader: String,
    pub seeds_ahead: u32,
    pub seeds_behind: u32,
    pub seeds_level: u32,
    pub p_value: f64,
    pub more_than_luck: bool,
}

impl Standings {
    pub fn of(tournament: &Tournament, results: &Results) -> Self {
        let (matches, rounds) = (results.len(), tournament.rounds(results));
        let results = rounds.as_deref().unwrap_or(results);
        let entries = &tournament.entries;
        let mut appearances = vec![Vec::new(); entries.accepted.len()];
        for (planned, played) in results {
            for (&entry, side) in planned.sides.iter().zip(&played.players) {
                appearances[entry].push((side, played, *planned));
            }
        }
        let rated = ratings(&entries.accepted, results).into_iter().zip(&appearances);
        let mut standings: Vec<_> = rated
            .enumerate()
            .map(|(entry, (rating, own))| standing(tournament, entry, rating, own))
            .collect();
        standings.sort_by(|a, b| b.rating.total_cmp(&a.rating));
        for at in 0..standings.len() {
            let rating = standings[at].rating;
            standings[at].place =
                1 + standings.partition_point(|better| better.rating > rating) as u32;
        }
        let comparison = (standings.len() == 2).then(|| compare(tournament, results));
        Self {
            standings,
            rejected: entries.rejected.clone(),
            skill: entries.skill,
            matches,
            planned_matches: tournament.planned_matches.len(),
            comparison,
        }
    }
}

/// Copies of one bot differ only by their luck, so they share the mean of their ratings.
fn ratings(entries: &[Entry], results: &Results) -> Vec<Rating> {
    let outcome = |(planned, played): &(&PlannedMatch, MatchResult)| {
        let scores = played.players.iter().map(Side::merit);
        Outcome { seed: planned.seed, scores: planned.sides.iter().copied().zip(scores).collect() }
    };
    let apart = rate(entries.len(), &results.iter().map(outcome).collect::<Vec<_>>());
    let shared = |own: &Entry| {
        let copies = entries
            .iter()
            .zip(&apart)
            .filter(|(other, _)| other.behaviour_hash == own.behaviour_hash);
        let values: Vec<_> = copies.clone().map(|(_, rating)| rating.value).collect();
        let errors: Vec<_> = copies.filter_map(|(_, rating)| rating.uncertainty).collect();
        Rating { value: mean(&values).unwrap_or_default(), uncertainty: mean(&errors) }
    };
    entries.iter().map(shared).collect()
}

fn standing(
    tournament: &Tournament,
    entry: usize,
    rating: Rating,
    own: &[(&Side, &MatchResult, &PlannedMatch)],
) -> Standing {
    let source = &tournament.entries.accepted[entry];
    let reports = own.iter().map(|(side, ..)| &side.report);
    let total =
        |field: fn(&PlayerReport) -> u32| reports.clone().map(field).fold(0, u32::saturating_add);
    let margin_of = |side: &Side| f64::from(side.report.kills) - f64::from(side.report.deaths);
    let margin = mean(&own.iter().map(|(side, ..)| margin_of(side)).collect::<Vec<_>>());
    let meetings = own.iter().map(|(side, _, planned)| {
        // Copies of one bot play the same matches.
        let behaviour_of = |&entry: &usize| &tournament.entries.accepted[entry].behaviour_hash;
        let behaviours: BTreeSet<_> = planned.sides.iter().map(behaviour_of).collect();
        ((planned.arena, planned.seed, behaviours), margin_of(side))
    });
    let reach = mean_interval(&means_of_groups(meetings)).map(|[low, high]| (high - low) / 2.0);
    // A few results that happen to be equal do not show that the margin is known exactly.
    let reach = reach.filter(|reach| *reach > 0.0);
    let is_beaten = |(own, played, _): &&(&Side, &MatchResult, &PlannedMatch)| {
        played.players.iter().any(|side| side.merit() > own.merit())
    };
    let (matches, losses) = (own.len() as u32, own.iter().filter(is_beaten).count() as u32);
    let wins =
        own.iter().filter(|(_, played, _)| played.winner.as_ref() == Some(&source.label)).count()
            as u32;

    let (mut states, mut never_reached) = (Vec::new(), Vec::new());
    for state in source.state_labels() {
        match own
            .iter()
            .filter_map(|(side, ..)| side.state_seconds.get(&state).copied())
            .reduce(|a, b| a + b)
        {
            Some(seconds) => states.push(StateTime { state, seconds: rounded(seconds, 1) }),
            None => never_reached.push(state),
        }
    }
    let (plan, sides) = (&tournament.plan, Vec::from_iter(own.iter().map(|(side, ..)| *side)));
    let mut ranking = Ranking::default();
    for side in &sides {
        ranking.add(&side.tells);
    }
    let (tell_auc, tell) = ranking.worst_tell().unzip();
    let short = |value: f64| rounded(value, 3);
    Standing {
        entry,
        place: 0,
        bot: source.label.clone(),
        student: source.student.clone(),
        file: source.file.clone(),
        traits: source.traits(),
        rating: short(rating.value),
        uncertainty: rating.uncertainty.map(short),
        rating_interval: rating.interval().map(|ends| ends.map(short)),
        matches,
        wins,
        ties: matches.saturating_sub(wins + losses),
        losses,
        kills: total(|report| report.kills),
        deaths: total(|report| report.deaths),
        suicides: total(|report| report.suicides),
        score: mean(&Vec::from_iter(reports.clone().map(|it| f64::from(it.score)))).map(short),
        margin: margin.map(short),
        margin_interval: margin
            .zip(reach)
            .map(|(margin, reach)| [margin - reach, margin + reach].map(short)),
        accuracy: share(total(|report| report.hits), total(|report| report.shots)).map(short),
        pickups: total(|report| report.pickups),
        guards_destroyed: total(|report| report.guards_destroyed),
        stuck_seconds: short(reports.clone().map(|report| report.stuck_seconds).sum()),
        tell_auc: plan.tells.then_some(tell_auc.map(short)),
        tell,
        statistics: ModeFigures::of(plan.mode, &sides),
        players: PlayerStanding::all_of(plan.mode, source, plan.side_size(), &sides),
        states,
        never_reached,
        faults: Fault::tally(own.iter().filter_map(|(side, ..)| side.report.fault.as_deref())),
    }
}

/// The matches of one pairing, seed and arena count as one, since they are not independent.
fn means_of_groups<K: Ord>(values: impl Iterator<Item = (K, f64)>) -> Vec<f64> {
    let mut groups: BTreeMap<K, Vec<f64>> = BTreeMap::new();
    for (key, value) in values {
        groups.entry(key).or_default().push(value);
    }
    groups.values().filter_map(|group| mean(group)).collect()
}

fn compare(tournament: &Tournament, results: &Results) -> Comparison {
    let mut leads_of_first: BTreeMap<_, i64> = BTreeMap::new();
    for (planned, played) in results {
        for (&entry, side) in planned.sides.iter().zip(&played.players) {
            *leads_of_first.entry((planned.arena, planned.seed)).or_default() +=
                i64::from(side.merit()) * [1, -1][entry];
        }
    }
    let [first, second, seeds_level] = [1, -1, 0]
        .map(|sign| leads_of_first.values().filter(|lead| lead.signum() == sign).count() as u32);
    let p_value = sign_test(first, second);
    Comparison {
        leader: tournament.entries.accepted[usize::from(second > first)].label.clone(),
        seeds_ahead: first.max(second),
        seeds_behind: first.min(second),
        seeds_level,
        p_value,
        more_than_luck: p_value < SIGNIFICANT,
    }
}
