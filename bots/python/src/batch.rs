//! Episodes that are stepped together, on several threads.

use crate::episode::Episode;
use crate::picture::Picture;
use crate::plan::Plan;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use ringer_game::{Context, Error, Result};
use std::collections::BTreeMap;
use std::sync::Arc;

pub struct Batch {
    plan: Arc<Plan>,
    episodes: Vec<Episode>,
    /// The threads, with the id of the process that has them. A forked process has none.
    pool: Option<(ThreadPool, u32)>,
    /// The picture of each arena that has been drawn.
    backdrops: BTreeMap<usize, Picture>,
}

impl Batch {
    pub fn load(plan: Plan, count: usize, threads: usize) -> Result<Self> {
        let (arenas, plan) = (plan.load()?, Arc::new(plan));
        let episodes = (0..count).map(|_| Episode::new(plan.clone(), &arenas));
        let episodes = episodes.collect::<Result<_>>()?;
        let pool = Some(threads.min(count)).filter(|&threads| threads > 1);
        let pool = pool.map(|threads| ThreadPoolBuilder::new().num_threads(threads).build());
        let pool = pool.transpose().context(|| "cannot start a thread".to_owned())?;
        let pool = pool.map(|pool| (pool, std::process::id()));
        Ok(Self { plan, episodes, pool, backdrops: BTreeMap::new() })
    }

    pub fn episode(&self, index: usize) -> Result<&Episode> {
        let count = self.episodes.len();
        let missing = || Error::new(format!("there is no match {index} among these {count}"));
        self.episodes.get(index).ok_or_else(missing)
    }

    /// Begins each episode that has a seed, and gives the frames of all.
    pub fn reset(&mut self, seeds: &[Option<u64>]) -> Result<Vec<f32>> {
        self.each(|index, episode| match seeds.get(index).copied().flatten() {
            Some(seed) => episode.reset(seed),
            None => episode.arena().map(drop),
        })
    }

    /// Steps every episode, or none if any action is wrong, and gives their frames.
    pub fn step(&mut self, actions: &[f32]) -> Result<Vec<f32>> {
        let table = &self.plan.interface.actions;
        let width = table.width() * self.plan.learners.len();
        if actions.len() != width * self.episodes.len() {
            let (given, needed) = (actions.len(), width * self.episodes.len());
            return Err(Error::new(format!("a step needs {needed} numbers, and that is {given}")));
        }
        table.check(actions)?;
        self.each(|index, episode| episode.step(&actions[index * width..][..width]))
    }

    fn each(
        &mut self,
        work: impl Fn(usize, &mut Episode) -> Result<()> + Sync,
    ) -> Result<Vec<f32>> {
        let (work, episodes) = (|(index, episode)| work(index, episode), &mut self.episodes);
        match self.pool.as_ref().filter(|(_, owner)| *owner == std::process::id()) {
            Some((pool, _)) => {
                pool.install(|| episodes.par_iter_mut().enumerate().try_for_each(work))?
            }
            None => episodes.iter_mut().enumerate().try_for_each(work)?,
        }
        let frames: Vec<_> = self.episodes.iter().map(|episode| &episode.frame[..]).collect();
        Ok(frames.concat())
    }

    /// The red, green and blue bytes of a match from above.
    pub fn render(&mut self, index: usize) -> Result<Vec<u8>> {
        let arena = self.episode(index)?.arena()?;
        let episode = &self.episodes[index];
        let simulation = episode.simulation()?;
        let backdrop = self.backdrops.entry(arena).or_insert_with(|| Picture::of_arena(simulation));
        Ok(backdrop.with_match(simulation, &Vec::from_iter(episode.learners())))
    }
}
