//! Plays a tournament's matches on several threads.

use super::fixtures::Fixture;
use super::journal::{Played, Side};
use super::{Shard, Tournament};
use crate::statistics::rounded;
use rayon::ThreadPoolBuilder;
use rayon::iter::{ParallelBridge, ParallelIterator};
use ringer_game::scripts::{Bot, PlayerStats};
use ringer_game::simulation::{Input, MatchSettings, Newcomer, Simulation};
use ringer_game::{Context, Result};
use ringer_rules::Tick;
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
        let own = self.fixtures.iter().skip(shard.number % shard.count).step_by(shard.count);
        let total = own.len() as u64;
        // Identical entries give several matches the same key, and such a match is played once.
        let mut keys: BTreeSet<_> = self.journal.read().into_keys().collect();
        let missing: Vec<_> = own.filter(|fixture| keys.insert(fixture.key.clone())).collect();
        let mut done = total - missing.len() as u64;
        progress(done, total);
        if missing.is_empty() {
            return Ok(());
        }

        let mut file = self.journal.begin()?;
        let save = Mutex::new(|played: Played| -> Result<()> {
            file.append(&played)?;
            done += 1;
            progress(done, total);
            Ok(())
        });
        // A job waits for the disk and for assets, so it must not hold up rayon's global pool.
        let pool = ThreadPoolBuilder::new().num_threads(jobs.get().min(missing.len())).build();
        let pool = pool.context(|| "cannot start a job".to_owned())?;
        // The bridge hands out the matches one at a time and in order, so a thread keeps its arena.
        let matches = missing.into_iter().par_bridge();
        pool.install(|| {
            matches.try_for_each_init(Option::default, |loaded, fixture| {
                let played = self.play_one(fixture, loaded)?;
                save.lock().unwrap_or_else(PoisonError::into_inner)(played)
            })
        })
    }

    /// An arena with every entry's behaviour.
    fn load(&self, ground: usize) -> Result<Simulation> {
        let settings = MatchSettings {
            arena: self.grounds[ground].typed.clone(),
            behaviours: self
                .entries
                .accepted
                .iter()
                .map(|entry| self.journal.copy_of(entry))
                .collect(),
            time_limit_s: Some(self.plan.seconds),
            ..MatchSettings::default()
        };
        Simulation::new(&self.content, &settings, Tick::default())
    }

    /// Exactly as `ringer simulate` would. `loaded` is the worker's last arena.
    fn play_one(
        &self,
        fixture: &Fixture,
        loaded: &mut Option<(usize, Simulation)>,
    ) -> Result<Played> {
        let simulation = match loaded.take().filter(|(ground, _)| *ground == fixture.ground) {
            Some((_, simulation)) => simulation,
            None => self.load(fixture.ground)?,
        };
        let (_, simulation) = loaded.insert((fixture.ground, simulation));
        simulation.begin_again(fixture.seed)?;
        let join = |(character, &entry): (u8, _)| {
            let mut newcomer: Newcomer = simulation.bot(entry);
            newcomer.character = character;
            simulation.submit(Input::Join(newcomer))
        };
        let bots: Vec<_> = (0..).zip(&fixture.sides).filter_map(join).collect();
        simulation.play_to_the_end();

        let side = |&bot| {
            let brain = Bot::brain_of(simulation.objects(), simulation.graph(), bot)?;
            let states = brain
                .time_in_states()
                .map(|(state, seconds)| (state.to_owned(), rounded(seconds.into(), 1)));
            let report = simulation.report_on(bot, simulation.script::<PlayerStats>(bot)?);
            let (file, traits) = Default::default();
            Some(Side { report, file, traits, state_seconds: states.collect() })
        };
        let played = Played {
            key: fixture.key.clone(),
            arena: String::new(),
            seed: fixture.seed,
            ticks: simulation.ticks_played(),
            state_hash: simulation.state_hash(),
            winner: None,
            players: bots.iter().filter_map(side).collect(),
            command: String::new(),
        };
        Ok(self.labelled(fixture, played))
    }
}
