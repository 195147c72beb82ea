//! Humanness, judges' accuracy and tells, from vote files and their replays.

use super::reading;
use super::tells::{TellMeter, Tells};
use crate::ledger::Revealed;
use ringer_game::replay::Replay;
use ringer_game::{Result, StateDir};
use ringer_lab::statistics::{Count, clustered_interval, share};
use ringer_lab::traces::trace;
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// Counts of verdicts, grouped by the judge or the target that they share. The verdicts of one
/// group are not independent, which the intervals allow for.
type Clusters<'a> = BTreeMap<&'a str, Count>;

/// The results of a study. As JSON, this is what `ringer votes report --json` prints.
#[derive(Debug, Serialize)]
pub struct VoteReport {
    /// The player with the highest humanness comes first.
    pub(super) players: Vec<Player>,
    /// The most accurate judge comes first.
    pub(super) judges: Vec<Judge>,
    /// The baseline: all verdicts on people, pooled.
    pub(super) people: Standing,
    pub(super) bots: Standing,
    /// The copies of each bot are pooled under the bot's name.
    pub(super) behaviours: BTreeMap<String, Standing>,
    pub(super) rounds: usize,
    pub(super) warnings: Vec<String>,
}

#[derive(Debug, Serialize)]
pub(super) struct Player {
    pub id: String,
    pub name: String,
    pub is_bot: bool,
    pub behaviour: Option<String>,
    #[serde(flatten)]
    pub standing: Standing,
}

/// How one player or a group was judged, and how it played.
#[derive(Debug, Serialize)]
pub(super) struct Standing {
    pub verdicts: u32,
    pub human_verdicts: u32,
    pub humanness: Option<f64>,
    pub interval: Option<[f64; 2]>,
    /// There are no tells without a replay.
    pub tells: Option<Tells>,
}

#[derive(Debug, Serialize)]
pub(super) struct Judge {
    pub id: String,
    pub name: String,
    pub verdicts: u32,
    pub correct: u32,
    pub accuracy: f64,
    pub interval: [f64; 2],
}

impl Standing {
    /// Pools the verdicts on some players. Each player's are grouped by judge.
    fn new<'a>(on_each: impl IntoIterator<Item = &'a Clusters<'a>>, tells: &[Tells]) -> Self {
        let mut by_judge = Clusters::new();
        for (judge, count) in on_each.into_iter().flatten() {
            by_judge.entry(judge).or_default().add(*count);
        }
        let counts: Vec<_> = by_judge.into_values().collect();
        let Count { part, whole } = Count::total(&counts);
        Self {
            verdicts: whole,
            human_verdicts: part,
            humanness: share(part, whole),
            interval: clustered_interval(&counts),
            tells: Tells::mean_of(tells),
        }
    }
}

impl Judge {
    /// A judge who has misread a player once tends to do so again, so the clusters are by target.
    fn new(id: &str, name: &str, by_target: &Clusters) -> Option<Self> {
        let counts: Vec<_> = by_target.values().copied().collect();
        let Count { part, whole } = Count::total(&counts);
        Some(Self {
            id: id.to_owned(),
            name: name.to_owned(),
            verdicts: whole,
            correct: part,
            accuracy: share(part, whole)?,
            interval: clustered_interval(&counts)?,
        })
    }
}

impl VoteReport {
    /// Reads vote files, and each replay that they name if it can be found.
    pub fn of(files: &[PathBuf], state: &StateDir) -> Result<Self> {
        let (ledger, mut warnings) = reading::read(files)?;
        if let left_out @ 1.. = ledger.on_stand_ins() {
            warnings.push(format!(
                "verdicts that are left out because a bot stood in for the person judged: {left_out}"
            ));
        }
        let mut tells: BTreeMap<&str, Vec<Tells>> = BTreeMap::new();
        for (round, replay) in &ledger.rounds {
            let Some(replay) = replay else { continue };
            let replay =
                reading::find_replay(replay, files, state).and_then(|file| Replay::read(&file));
            match replay.and_then(|replay| Ok((tells_in(&replay)?, replay.result().is_none()))) {
                Ok((by_alias, is_cut)) => {
                    if is_cut {
                        warnings.push(format!(
                            "round {round} was cut short, so its tells are from less play"
                        ));
                    }
                    let ids = ledger.ids_by_alias(round);
                    for (id, measured) in by_alias
                        .into_iter()
                        .filter_map(|(alias, measured)| Some((*ids.get(&*alias)?, measured)))
                    {
                        tells.entry(id).or_default().push(measured);
                    }
                }
                Err(error) => warnings.push(format!("round {round} gives no tells: {error}")),
            }
        }

        let counts = ledger.count();
        let mut on_player: BTreeMap<&str, Clusters> = BTreeMap::new();
        let mut by_judge: BTreeMap<&str, Clusters> = BTreeMap::new();
        for one in ledger.counted() {
            let on_target = on_player.entry(one.target).or_default();
            on_target.entry(one.judge).or_default().add(Count::one(one.says_human));
            let given = by_judge.entry(one.judge).or_default();
            given.entry(one.target).or_default().add(Count::one(one.is_right));
        }
        let player = |(&id, count): (&&str, &Revealed)| Player {
            id: id.to_owned(),
            name: count.name.clone(),
            is_bot: count.is_bot,
            behaviour: ledger.behaviour_of(id),
            standing: Standing::new(on_player.get(id), tells.get(id).map_or(&[], Vec::as_slice)),
        };
        let mut players: Vec<_> = counts.iter().map(player).collect();
        let rank = |player: &Player| player.standing.humanness.unwrap_or(-1.0);
        players.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
        let mut judges: Vec<_> = counts
            .iter()
            .filter_map(|(id, count)| Judge::new(id, &count.name, by_judge.get(id)?))
            .collect();
        judges.sort_by(|a, b| b.accuracy.total_cmp(&a.accuracy));
        let pooled = |belongs: &dyn Fn(&Player) -> bool| {
            let group = players.iter().filter(|player| belongs(player));
            let tells: Vec<_> = group.clone().filter_map(|player| player.standing.tells).collect();
            Standing::new(group.filter_map(|player| on_player.get(&*player.id)), &tells)
        };
        let [people, bots] = [false, true].map(|is_bot| pooled(&|player| player.is_bot == is_bot));
        let copies_of = |name: &String| pooled(&|player| player.behaviour.as_ref() == Some(name));
        let names = players.iter().filter_map(|player| player.behaviour.as_ref());
        let behaviours = names.map(|name| (name.clone(), copies_of(name))).collect();
        Ok(Self {
            players,
            judges,
            people,
            bots,
            behaviours,
            rounds: ledger.rounds.len(),
            warnings,
        })
    }

    /// What was left out, and why.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

/// The tells of each player in a replay, under their alias.
fn tells_in(replay: &Replay) -> Result<Vec<(String, Tells)>> {
    let mut meters: BTreeMap<_, (String, TellMeter)> = BTreeMap::new();
    trace(replay, |sample| {
        let first_sight = || (sample.player.name.clone(), TellMeter::default());
        meters.entry(sample.id).or_insert_with(first_sight).1.watch(sample);
        Ok(())
    })?;
    Ok(meters.into_values().map(|(alias, watcher)| (alias, watcher.tells())).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use ringer_lab::statistics::mean;
    use ringer_rules::Random;

    /// A judge repeats their leaning with a chance that gives their verdicts this correlation.
    fn verdicts(random: &mut Random, rounds: u32, truth: f32, correlation: f32) -> Count {
        let leaning = random.chance(truth);
        let mut says_human =
            || if random.chance(correlation.sqrt()) { leaning } else { random.chance(truth) };
        Count { part: (0..rounds).filter(|_| says_human()).count() as u32, whole: rounds }
    }

    /// With `--nocapture` it prints the widths that `docs/judging.md` gives.
    #[test]
    fn intervals_of_shares_hold_however_alike_one_judges_verdicts_are() {
        let mut random = Random::new(1, 0);
        for (judges, rounds) in [(4, 6), (4, 24), (8, 6), (8, 24), (16, 6), (32, 6), (64, 6)] {
            for (truth, correlation) in [(0.5, 0.0), (0.5, 0.2), (0.2, 0.2), (0.5, 0.6)] {
                let mut study = || {
                    let judge = |_| verdicts(&mut random, rounds, truth, correlation);
                    clustered_interval(&(0..judges).map(judge).collect::<Vec<_>>()).unwrap()
                };
                let intervals: Vec<_> = (0..1000).map(|_| study()).collect();
                let covers = |[low, high]: &&[f64; 2]| (*low..=*high).contains(&truth.into());
                let covered = intervals.iter().filter(covers).count();
                let reaches: Vec<_> =
                    intervals.iter().map(|[low, high]| (high - low) / 2.0).collect();
                let reach = mean(&reaches).unwrap();
                println!(
                    "{judges} judges, {rounds} rounds, share {truth}, correlation {correlation}: \
                     {covered} of 1000 covered, ± {reach:.3}"
                );
                assert!(covered >= 930 && (judges < 64 || covered <= 980));
            }
        }
    }
}
