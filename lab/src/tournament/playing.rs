//! Plays a tournament's matches on several threads.

use super::journal::{MatchResult, Side};
use super::merit::merits;
use super::schedule::PlannedMatch;
use super::{Shard, Tournament};
use crate::statistics::rounded;
use crate::tells::{StretchCutter, Yardstick};
use rayon::ThreadPoolBuilder;
use rayon::iter::{ParallelBridge, ParallelIterator};
use ringer_game::scripts::{Bot, PlayerStats};
use ringer_game::simulation::Simulation;
use ringer_game::{Context, Result};
use ringer_rules::{NetId, Tick};
use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

impl Tournament {
    /// Plays the matches of `shard` that have no result yet, `jobs` at a time.
    ///
    /// Each result is saved as it comes in, so a run that is killed loses only the matches that were
    /// under way. `progress` is given the number of matches done and the number in the shard, once at
    /// the start and then after each match.
    pub fn play(
        &self,
        shard: Shard,
        jobs: NonZeroUsize,
        mut progress: impl FnMut(u64, u64) + Send,
    ) -> Result<()> {
        let own = shard.share_of(self.planned_matches.iter());
        let total = own.len() as u64;
        // Identical entries give several matches the same key, and such a match is played once.
        let known = self.journal.read().into_values().filter(|played| !played.lacked_software());
        let mut keys: BTreeSet<_> = known.map(|played| played.key).collect();
        let missing: Vec<_> = own.filter(|planned| keys.insert(planned.key.clone())).collect();
        let mut done = total - missing.len() as u64;
        progress(done, total);
        if missing.is_empty() {
            return Ok(());
        }

        let mut file = self.journal.begin()?;
        let save = Mutex::new(|played: MatchResult| -> Result<()> {
            file.append(&played)?;
            done += 1;
            progress(done, total);
            Ok(())
        });
        // A program's answers have limits in real time, which it could miss on a crowded machine.
        let has_programs = self.entries.accepted.iter().any(|entry| entry.has_program());
        let cores = std::thread::available_parallelism().ok().filter(|_| has_programs);
        let jobs = cores.map_or(jobs, |cores| jobs.min(cores));
        // A job waits for the disk and for assets, so it must not hold up rayon's global pool.
        let pool = ThreadPoolBuilder::new().num_threads(jobs.get().min(missing.len())).build();
        let pool = pool.context(|| "cannot start a job".to_owned())?;
        // The bridge hands out the matches one at a time and in order, so a thread keeps its arena.
        let matches = missing.into_iter().par_bridge();
        pool.install(|| {
            matches.try_for_each_init(Option::default, |loaded, planned| {
                let played = self.play_one(planned, loaded)?;
                save.lock().unwrap_or_else(PoisonError::into_inner)(played)
            })
        })
    }

    /// Loads an arena together with the behaviours of all entries.
    fn load(&self, arena: usize) -> Result<Simulation> {
        let mut settings = self.plan.settings(&self.arenas[arena].typed);
        let entries = self.entries.accepted.iter();
        settings.behaviours = entries.map(|entry| self.journal.copy_of(entry)).collect();
        Simulation::new(&self.content, &settings, Tick::default())
    }

    /// Plays one match exactly as `ringer simulate` would. `loaded` is the arena that this thread
    /// used last, with its index.
    fn play_one(
        &self,
        planned: &PlannedMatch,
        loaded: &mut Option<(usize, Simulation)>,
    ) -> Result<MatchResult> {
        let simulation = match loaded.take().filter(|(arena, _)| *arena == planned.arena) {
            Some((_, simulation)) => simulation,
            None => self.load(planned.arena)?,
        };
        let (_, simulation) = loaded.insert((planned.arena, simulation));
        let mut programs = self.entries.programs();
        let (mode, size) = (self.plan.mode, self.plan.side_size());
        let (bots, cutter) = loop {
            simulation.begin_again(planned.seed)?;
            let teams = mode.teams().iter().copied().map(Some).chain(std::iter::repeat(None));
            let bots = simulation.join_sides(planned.sides.iter().copied().zip(teams), size);
            let mut cutter = StretchCutter::default();
            programs
                .play_watched(simulation, |it| cutter.watch(it, bots.iter().flatten().copied()));
            if !programs.forfeit_overruns() {
                break (bots, cutter);
            }
        };

        let result = simulation.report();
        let merits = match mode.is_cooperative() {
            true => vec![mode.merit(&result); result.players.len()],
            false => merits(&result),
        };
        let people = Yardstick::built_in();
        let player = |&bot: &NetId| {
            let brain = Bot::brain_of(simulation.objects(), simulation.graph(), bot)?;
            let states = brain
                .time_in_states()
                .map(|(state, seconds)| (state.to_owned(), rounded(seconds.into(), 1)));
            let report = simulation.report_on(bot, simulation.script::<PlayerStats>(bot)?);
            let place = result.players.iter().position(|player| player.name == report.name)?;
            Some(Side {
                merit: Some(merits[place]).filter(|&merit| merit != report.score),
                cleared: mode.is_cooperative() && result.winner == report.team,
                report,
                members: Vec::new(),
                file: String::new(),
                traits: Default::default(),
                state_seconds: states.collect(),
                tells: people.rank(&Yardstick::of(cutter.stretches.get(&bot).map_or(&[], |it| it))),
            })
        };
        let side = |(bots, &entry): (&Vec<NetId>, &usize)| {
            let mut players = bots.iter().filter_map(player);
            match mode.teams() {
                [] => players.next(),
                _ => Side::of_team(&self.entries.accepted[entry], players.collect(), &result),
            }
        };
        let played = MatchResult {
            key: planned.key.clone(),
            arena: String::new(),
            seed: planned.seed,
            ticks: result.ticks,
            state_hash: result.state_hash.clone(),
            winner: None,
            players: bots.iter().zip(&planned.sides).filter_map(side).collect(),
            command: String::new(),
        };
        Ok(self.labelled(planned, played))
    }
}
