//! Plays every student's bots through the drills, and keeps the verdicts so that a run can resume.

use super::Grading;
use crate::drill::{Drill, Member, Stage, Verdict};
use crate::tournament::{Entry, Shard, Tournament, lacks_software};
use rayon::ThreadPoolBuilder;
use rayon::iter::{ParallelBridge, ParallelIterator};
use ringer_bots::PlayRecord;
use ringer_game::bytes::{encode, hash_of, hex};
use ringer_game::content::Content;
use ringer_game::lines::{LineFile, decode_cut};
use ringer_game::simulation::tuning_of;
use ringer_game::state_dir::unique_name;
use ringer_game::{Context, Result};
use ringer_rules::RULES_VERSION;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

/// One line of a journal of drills.
#[derive(Serialize, Deserialize)]
struct Line {
    key: String,
    verdict: Verdict,
    records: BTreeMap<usize, PlayRecord>,
}

/// A hash of everything about a drill that decides a verdict. Loading its arena also checks it.
pub(super) fn hash_of_drill(
    content: &Content,
    tournament: &Tournament,
    drill: &Drill,
) -> Result<[u8; 32]> {
    let stage = Stage::load(content, drill, &[], &[])?;
    let mut tuning = tuning_of(stage.simulation())?;
    let behaviours = stage.simulation().bot_behaviour_paths();
    tuning.retain(|(path, _)| !behaviours.contains(path));
    // Line ends vary by checkout.
    for (_, bytes) in &mut tuning {
        bytes.retain(|&byte| byte != b'\r');
    }
    let extras = drill.extras().iter().map(|bot| tournament.hash_of_bot(bot));
    let extras = extras.collect::<Result<Vec<_>>>()?;
    let arena = stage.simulation().arena_hash()?;
    Ok(hash_of(&encode(&(RULES_VERSION, drill.name(), drill.rules(), arena, tuning, extras))))
}

/// The players of `entry`, if the first of its behaviours has the place `first` on the stage.
fn members_of(entry: &Entry, first: usize) -> Vec<Member> {
    let Some(team) = &entry.team else {
        return vec![Member { behaviour: first, ..Member::default() }];
    };
    let members = team.file.members.iter().zip(&team.places);
    members.map(|(member, place)| Member::of_team(&team.file, member, first + place)).collect()
}

impl Grading {
    fn journal(&self) -> PathBuf {
        self.folder.join("progress").join("drills")
    }

    /// The key under which the verdict of `entry` in the nth drill is kept.
    pub(super) fn key_of(&self, drill: usize, entry: &Entry) -> String {
        hex(&hash_of(&encode(&(self.drill_hashes[drill], &entry.hash)))[..12])
    }

    /// Every verdict that any run has kept, by key. A damaged line is skipped, and so played again.
    pub(super) fn verdicts(&self) -> BTreeMap<String, Verdict> {
        let mut known = BTreeMap::new();
        for file in self.journal().read_dir().into_iter().flatten().flatten() {
            let text =
                decode_cut(&std::fs::read(file.path()).unwrap_or_default()).unwrap_or_default();
            for line in text.lines().filter_map(|line| serde_json::from_str::<Line>(line).ok()) {
                let Line { key, mut verdict, records } = line;
                verdict.records = records;
                if known.get(&key).is_none_or(lacked_software) {
                    known.insert(key, verdict);
                }
            }
        }
        known
    }

    /// Plays the drills of `shard` that have no verdict yet, `jobs` at a time. `progress` is given
    /// the number that are done and the number in the shard, at the start and after each.
    pub fn play_drills(
        &self,
        shard: Shard,
        jobs: NonZeroUsize,
        mut progress: impl FnMut(u64, u64) + Send,
    ) -> Result<()> {
        let (mut behaviours, mut entries) = (Vec::new(), Vec::new());
        for entry in self.tournament.entries().iter().filter(|entry| entry.student.is_some()) {
            entries.push((entry, behaviours.len()));
            behaviours.extend(entry.bots().iter().map(|bot| self.tournament.copy_of(bot)));
        }
        let all =
            (0..self.drills.len()).flat_map(|drill| entries.iter().map(move |it| (drill, it)));
        let own: Vec<_> = shard.share_of(all).collect();
        let total = own.len() as u64;
        let known = self.verdicts().into_iter().filter(|(_, verdict)| !lacked_software(verdict));
        let mut keys: BTreeSet<_> = known.map(|(key, _)| key).collect();
        let missing =
            own.into_iter().filter(|(drill, (entry, _))| keys.insert(self.key_of(*drill, entry)));
        let missing: Vec<_> = missing.collect();
        let mut done = total - missing.len() as u64;
        progress(done, total);
        if missing.is_empty() {
            return Ok(());
        }

        let mut file = LineFile::create(&self.journal().join(format!("{}.jsonl", unique_name())))?;
        let save = Mutex::new(|line: Line| -> Result<()> {
            file.append(&line)?;
            done += 1;
            progress(done, total);
            Ok(())
        });
        let longest = self.drills.iter().map(Drill::seconds).fold(0.0, f32::max);
        let runner = self.tournament.runner_for(longest, &self.folder);
        let pool = ThreadPoolBuilder::new().num_threads(jobs.get().min(missing.len())).build();
        pool.context(|| "cannot start a job".to_owned())?.install(|| {
            // The bridge hands the plays out in order, so a thread keeps its arena for a whole drill.
            let plays = missing.into_iter().par_bridge();
            plays.try_for_each_init(
                Option::<(usize, Stage)>::default,
                |loaded, (number, &(entry, first))| {
                    let drill = &self.drills[number];
                    let stage = match loaded.take().filter(|(last, _)| *last == number) {
                        Some((_, stage)) => stage,
                        None => Stage::load(&self.content, drill, &behaviours, &[])?,
                    };
                    let (_, stage) = loaded.insert((number, stage));
                    let seeds = 1..1 + u64::from(drill.seeds());
                    let mut verdict =
                        stage.examine(&|| runner.programs(), &members_of(entry, first), seeds)?;
                    // The places on this stage mean nothing in a run with another class.
                    let records = std::mem::take(&mut verdict.records).into_iter();
                    let records = records.map(|(place, record)| (place - first, record)).collect();
                    let line = Line { key: self.key_of(number, entry), verdict, records };
                    save.lock().unwrap_or_else(PoisonError::into_inner)(line)
                },
            )
        })
    }
}

/// Whether a program failed for want of something that the teacher may have installed since.
fn lacked_software(verdict: &Verdict) -> bool {
    verdict.plays.iter().filter_map(|play| play.fault.as_deref()).any(lacks_software)
}
