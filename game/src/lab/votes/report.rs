//! Humanness, judges' accuracy and tells, from vote files and their replays.

use super::ledger::{Revealed, Votes};
use super::tells::{Tells, Watcher};
use crate::content::read_at_most;
use crate::lab::replay::Replay;
use crate::lab::statistics::{share, wilson};
use crate::{Error, Result, StateDir};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// Some two million votes.
const MAX_FILE_BYTES: u64 = 256 << 20;

/// As JSON, this is what `ringer votes report --json` prints.
#[derive(Debug, Serialize)]
pub struct VoteReport {
    /// Most human first.
    pub(super) players: Vec<Player>,
    /// Most accurate first.
    pub(super) judges: Vec<Judge>,
    /// The baseline: all verdicts on people, pooled.
    pub(super) people: Standing,
    pub(super) bots: Standing,
    /// By name, the copies of each bot pooled.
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
    /// None without a replay.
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
    fn new(human_verdicts: u32, verdicts: u32, tells: &[Tells]) -> Self {
        let (humanness, interval) =
            (share(human_verdicts, verdicts), wilson(human_verdicts, verdicts));
        Self { verdicts, human_verdicts, humanness, interval, tells: Tells::mean_of(tells) }
    }

    fn pooled(players: &[Player], belongs: impl Fn(&Player) -> bool) -> Self {
        let group = players.iter().filter(|player| belongs(player)).map(|player| &player.standing);
        let tells: Vec<_> = group.clone().filter_map(|one| one.tells).collect();
        Self::new(
            group.clone().map(|one| one.human_verdicts).sum(),
            group.map(|one| one.verdicts).sum(),
            &tells,
        )
    }
}

impl Judge {
    fn new(id: &str, Revealed { name, given, right, .. }: &Revealed) -> Option<Self> {
        let (accuracy, interval) = share(*right, *given).zip(wilson(*right, *given))?;
        Some(Self {
            id: id.to_owned(),
            name: name.clone(),
            verdicts: *given,
            correct: *right,
            accuracy,
            interval,
        })
    }
}

impl VoteReport {
    /// Reads vote files, and each replay that they name if it can be found.
    pub fn of(files: &[PathBuf], state: &StateDir) -> Result<Self> {
        let (mut votes, mut warnings) = (Votes::default(), Vec::new());
        for file in files {
            warnings.extend(
                votes.read(&file.display().to_string(), &read_at_most(file, MAX_FILE_BYTES)?)?,
            );
        }
        if let strays @ 1.. = votes.strays() {
            warnings.push(format!(
                "{strays} votes name someone who is not a participant, and are left out"
            ));
        }
        let beside = files.iter().map(|file| file.with_file_name(""));
        let folders: BTreeSet<_> = beside
            .flat_map(|folder| [folder.join("../replays"), folder])
            .chain([state.join("replays")])
            .collect();
        let mut tells: BTreeMap<&str, Vec<Tells>> = BTreeMap::new();
        for (round, replay) in &votes.rounds {
            let Some(replay) = replay else { continue };
            match find(replay, &folders).and_then(|file| tells_in(&file)) {
                Ok(by_alias) => {
                    let cast = votes.cast_of(round);
                    for (id, measured) in by_alias
                        .into_iter()
                        .filter_map(|(alias, measured)| Some((*cast.get(&*alias)?, measured)))
                    {
                        tells.entry(id).or_default().push(measured);
                    }
                }
                Err(error) => warnings.push(format!("round {round} gives no tells: {error}")),
            }
        }

        let counts = votes.count();
        let player = |(&id, count): (&&str, &Revealed)| Player {
            id: id.to_owned(),
            name: count.name.clone(),
            is_bot: count.is_bot,
            behaviour: votes.behaviour_of(id),
            standing: Standing::new(
                count.human_verdicts,
                count.verdicts,
                tells.get(id).map_or(&[], Vec::as_slice),
            ),
        };
        let mut players: Vec<_> = counts.iter().map(player).collect();
        let rank = |player: &Player| player.standing.humanness.unwrap_or(-1.0);
        players.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
        let mut judges: Vec<_> =
            counts.iter().filter_map(|(id, count)| Judge::new(id, count)).collect();
        judges.sort_by(|a, b| b.accuracy.total_cmp(&a.accuracy));
        let [people, bots] = [false, true]
            .map(|is_bot| Standing::pooled(&players, |player| player.is_bot == is_bot));
        let copies_of = |name: &String| {
            Standing::pooled(&players, |player| player.behaviour.as_ref() == Some(name))
        };
        let names = players.iter().filter_map(|player| player.behaviour.as_ref());
        let behaviours = names.map(|name| (name.clone(), copies_of(name))).collect();
        Ok(Self { players, judges, people, bots, behaviours, rounds: votes.rounds.len(), warnings })
    }

    /// What was left out, and why.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

fn find(replay: &str, folders: &BTreeSet<PathBuf>) -> Result<PathBuf> {
    let name = Path::new(replay).file_name().unwrap_or_default();
    let found = folders.iter().map(|folder| folder.join(name)).find(|file| file.is_file());
    found.ok_or_else(|| {
        Error::new(format!("its replay {replay} is neither beside the votes nor in ../replays"))
    })
}

/// By alias.
fn tells_in(file: &Path) -> Result<Vec<(String, Tells)>> {
    let mut watchers: BTreeMap<_, (String, Watcher)> = BTreeMap::new();
    Replay::read(file)?.trace(|sample| {
        let first_sight = || (sample.player.name.clone(), Watcher::default());
        watchers.entry(sample.id).or_insert_with(first_sight).1.watch(sample);
        Ok(())
    })?;
    Ok(watchers.into_values().map(|(alias, watcher)| (alias, watcher.tells())).collect())
}
