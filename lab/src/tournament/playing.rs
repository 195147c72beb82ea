//! Plays a tournament's matches on several threads.

use super::fixtures::Fixture;
use super::journal::{Played, Side};
use super::{Shard, Tournament};
use crate::statistics::rounded;
use fyrox::core::parking_lot::Mutex;
use ringer_game::scripts::{Bot, PlayerStats};
use ringer_game::simulation::{Input, MatchSettings, Newcomer, Simulation};
use ringer_game::{Context, Result};
use ringer_rules::Tick;
use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::sync::mpsc;

impl Tournament {
    /// Plays what is missing of `shard`. `progress` is told the matches done and their number.
    pub fn play(
        &self,
        shard: Shard,
        jobs: NonZeroUsize,
        mut progress: impl FnMut(u64, u64),
    ) -> Result<()> {
        let own = self.fixtures.iter().skip(shard.number % shard.count).step_by(shard.count);
        let (total, mut taken) =
            (own.len(), self.journal.read().into_keys().collect::<BTreeSet<_>>());
        let missing: Vec<_> = own.filter(|fixture| taken.insert(fixture.key.clone())).collect();
        let done = (total - missing.len()) as u64;
        progress(done, total as u64);
        if missing.is_empty() {
            return Ok(());
        }
        let (mut file, workers) = (self.journal.begin()?, jobs.get().min(missing.len()));
        let queue = Mutex::new(missing.into_iter());
        let next = || queue.lock().next();
        std::thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            for sender in vec![sender; workers] {
                let work = move || {
                    let mut loaded = None;
                    // After a failure nobody listens, which ends the work.
                    let _ = std::iter::from_fn(next).try_for_each(|fixture| {
                        sender.send(self.play_one(fixture, &mut loaded)).ok().ok_or(())
                    });
                };
                std::thread::Builder::new()
                    .spawn_scoped(scope, work)
                    .context(|| "cannot start a job".to_owned())?;
            }
            for (done, result) in (done + 1..).zip(results) {
                file.append(&result?)?;
                progress(done, total as u64);
            }
            Ok(())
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
