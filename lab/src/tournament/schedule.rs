//! The list of a tournament's matches.

use super::Plan;
use super::entries::Entry;
use ringer_game::bytes::{encode, hash_of, hex};
use ringer_game::content::Content;
use ringer_game::simulation::{Simulation, tuning_of};
use ringer_game::team_file::MAX_MEMBERS;
use ringer_game::{Error, Result};
use ringer_rules::{MAX_PLAYERS, RULES_VERSION, Random, Tick};
use std::path::PathBuf;

/// The number of matches is limited because the report holds all of them in memory.
const MAX_MATCHES: u64 = 500_000;

/// An arena that is known to load.
pub(super) struct Arena {
    /// The name or path that the user gave.
    pub typed: PathBuf,
    pub name: String,
    /// A hash of the arena, of the mode, and of the weapons, prefabs and guards in force there.
    hash: String,
}

impl Arena {
    /// Loads each of the plan's arenas once, and leaves out any that is given twice.
    pub fn all_of(content: &Content, plan: &Plan) -> Result<Vec<Self>> {
        let default: Vec<PathBuf> = match plan.mode.contest().arenas {
            [] => vec![plan.mode.default_arena().into()],
            names => names.iter().map(PathBuf::from).collect(),
        };
        let mut arenas: Vec<Self> = Vec::new();
        for typed in if plan.arenas.is_empty() { &default } else { &plan.arenas } {
            let simulation = Simulation::new(content, &plan.settings(typed), Tick::default())?;
            let mut tuning = tuning_of(&simulation)?;
            // The default bot does not play unless it is an entry, and line ends vary by checkout.
            let unused = simulation.bot_behaviour_paths();
            tuning.retain(|(path, _)| !unused.contains(path));
            for (_, bytes) in &mut tuning {
                bytes.retain(|&byte| byte != b'\r');
            }
            let mut rules = encode(&(simulation.arena_hash()?, tuning));
            rules.extend(plan.other_mode().unwrap_or_default().bytes());
            let hash = hex(&hash_of(&rules));
            if arenas.iter().all(|known| known.hash != hash) {
                arenas.push(Self {
                    typed: typed.clone(),
                    name: simulation.arena().name.clone(),
                    hash,
                });
            }
        }
        Ok(arenas)
    }
}

pub(super) struct PlannedMatch {
    /// A hash of everything that decides the match, and of nothing else.
    pub key: String,
    /// The index of the match's arena.
    pub arena: usize,
    pub seed: u64,
    /// The indices of the entries that play, in the order in which they join.
    pub sides: Vec<usize>,
}

/// Fails if the plan's mode cannot rank `entries` bots against each other.
pub(super) fn check_mode(plan: &Plan, entries: usize) -> Result<()> {
    let name = plan.mode.name();
    let sides = if plan.mode.is_cooperative() { 1 } else { 2 };
    let in_a_match = if plan.free_for_all { entries } else { sides * plan.side_size() };
    let cause = if plan.team_size.is_some() && plan.mode.teams().is_empty() {
        format!("the mode {name} has no teams; leave out --team-size")
    } else if !(1..=MAX_MEMBERS).contains(&plan.side_size()) {
        format!("a team has from 1 to {MAX_MEMBERS} players")
    } else if plan.free_for_all && plan.mode.is_cooperative() {
        format!("in the mode {name} each entry plays by itself; leave out --free-for-all")
    } else if plan.free_for_all && plan.mode.has_teams() {
        format!(
            "the mode {name} has teams, so its bots must play in pairs; leave out --free-for-all"
        )
    } else if let Some(seats) = plan.mode.seats().filter(|&seats| seats as usize != in_a_match) {
        format!("the mode {name} is for {seats} players, and each match would have {in_a_match}")
    } else {
        return Ok(());
    };
    Err(Error::new(cause))
}

/// Lists the matches arena by arena, so that a thread seldom has to load another.
pub(super) fn plan_matches(
    plan: &Plan,
    entries: &[Entry],
    arenas: &[Arena],
) -> Result<Vec<PlannedMatch>> {
    let count = entries.len();
    let seeds =
        u64::from(plan.seeds.unwrap_or(if count == 2 || !plan.is_in_pairs() { 30 } else { 5 }));
    let is_cooperative = plan.mode.is_cooperative();
    let rivals = if is_cooperative { 1 } else { count - 1 };
    let per_seed = if plan.free_for_all { 1 } else { count * rivals } as u64;
    let matches = per_seed.saturating_mul(seeds * arenas.len() as u64);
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
        if is_cooperative {
            return (0..count).map(|entry| vec![entry]).collect();
        }
        if plan.free_for_all {
            let mut everyone: Vec<_> = (0..count).collect();
            Random::new(seed, 0).shuffle(&mut everyone);
            return vec![everyone];
        }
        (0..count)
            .flat_map(|a| (a + 1..count).flat_map(move |b| [vec![a, b], vec![b, a]]))
            .collect()
    };
    let mut planned_matches = Vec::new();
    let first = u64::from(plan.first_seed);
    for (arena, seed) in
        (0..arenas.len()).flat_map(|arena| (first..first + seeds).map(move |seed| (arena, seed)))
    {
        for sides in line_ups(seed) {
            let hashes: Vec<_> = sides.iter().map(|&side| &entries[side].hash).collect();
            let decided_by = (RULES_VERSION, &arenas[arena].hash, plan.seconds, seed, hashes);
            planned_matches.push(PlannedMatch {
                key: hex(&hash_of(&encode(&(decided_by, plan.side_size())))[..12]),
                arena,
                seed,
                sides,
            });
        }
    }
    Ok(planned_matches)
}

/// In a cooperative mode, one match of all entries for each arena and seed of `runs`. It is never
/// played, but is put together from those runs.
pub(super) fn plan_rounds(plan: &Plan, runs: &[PlannedMatch]) -> Vec<PlannedMatch> {
    let rounds = runs.chunk_by(|a, b| (a.arena, a.seed) == (b.arena, b.seed));
    let round = |runs: &[PlannedMatch]| PlannedMatch {
        key: String::new(),
        arena: runs[0].arena,
        seed: runs[0].seed,
        sides: runs.iter().map(|run| run.sides[0]).collect(),
    };
    rounds.filter(|_| plan.mode.is_cooperative()).map(round).collect()
}
