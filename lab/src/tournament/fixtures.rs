//! The list of a tournament's matches.

use super::Plan;
use super::entries::Entry;
use ringer_game::bytes::{encode, hash_of};
use ringer_game::content::Content;
use ringer_game::simulation::{MatchSettings, Simulation, tuning_of};
use ringer_game::{Error, Result};
use ringer_rules::{MAX_PLAYERS, RULES_VERSION, Random, Tick};
use std::path::PathBuf;

/// All of them are held in memory for the report.
const MAX_MATCHES: u64 = 500_000;

/// An arena that is known to load.
pub(super) struct Ground {
    pub typed: PathBuf,
    pub name: String,
    /// Of the arena, and of the weapons, prefabs and guards in force there.
    hash: String,
}

impl Ground {
    pub fn all_of(content: &Content, plan: &Plan) -> Result<Vec<Self>> {
        let default = [MatchSettings::default().arena];
        let mut grounds: Vec<Self> = Vec::new();
        for typed in if plan.arenas.is_empty() { &default } else { &plan.arenas[..] } {
            let settings = MatchSettings { arena: typed.clone(), ..MatchSettings::default() };
            let simulation = Simulation::new(content, &settings, Tick::default())?;
            let mut tuning = tuning_of(&simulation)?;
            // The default bot does not play unless it is an entry, and line ends vary by checkout.
            let unused = simulation.bot_behaviour_paths();
            tuning.retain(|(path, _)| !unused.contains(path));
            tuning.iter_mut().for_each(|(_, bytes)| bytes.retain(|&byte| byte != b'\r'));
            let hash =
                ringer_game::bytes::hex(&hash_of(&encode(&(simulation.arena_hash()?, tuning))));
            if grounds.iter().all(|known| known.hash != hash) {
                grounds.push(Self {
                    typed: typed.clone(),
                    name: simulation.arena().name.clone(),
                    hash,
                });
            }
        }
        Ok(grounds)
    }
}

pub(super) struct Fixture {
    /// Of all that decides the match, and of nothing else.
    pub key: String,
    pub ground: usize,
    pub seed: u64,
    /// Entries, in the order in which they join.
    pub sides: Vec<usize>,
}

/// Arena by arena, so that a worker seldom has to load one.
pub(super) fn draw(plan: &Plan, entries: &[Entry], grounds: &[Ground]) -> Result<Vec<Fixture>> {
    let count = entries.len();
    let seeds =
        u64::from(plan.seeds.unwrap_or(if count == 2 || plan.free_for_all { 30 } else { 5 }));
    let per_seed = if plan.free_for_all { 1 } else { count * (count - 1) } as u64;
    let matches = per_seed.saturating_mul(seeds * grounds.len() as u64);
    if !(1..=MAX_MATCHES).contains(&matches) {
        return Err(Error::new(format!(
            "that is {matches} matches, and a tournament has from 1 to {MAX_MATCHES}"
        )));
    }
    if plan.free_for_all && count > MAX_PLAYERS {
        return Err(Error::new(format!(
            "that is {count} bots, and a free-for-all holds {MAX_PLAYERS}"
        )));
    }
    let line_ups = |seed: u64| -> Vec<Vec<usize>> {
        if plan.free_for_all {
            let mut everyone: Vec<_> = (0..count).collect();
            Random::new(seed, 0).shuffle(&mut everyone);
            return vec![everyone];
        }
        (0..count)
            .flat_map(|a| (a + 1..count).flat_map(move |b| [vec![a, b], vec![b, a]]))
            .collect()
    };
    let mut fixtures = Vec::new();
    for (ground, seed) in
        (0..grounds.len()).flat_map(|ground| (1..=seeds).map(move |seed| (ground, seed)))
    {
        for sides in line_ups(seed) {
            let hashes: Vec<_> = sides.iter().map(|&side| &entries[side].hash).collect();
            let decided_by = (RULES_VERSION, &grounds[ground].hash, plan.seconds, seed, hashes);
            fixtures.push(Fixture {
                key: ringer_game::bytes::hex(&hash_of(&encode(&decided_by))[..12]),
                ground,
                seed,
                sides,
            });
        }
    }
    Ok(fixtures)
}
