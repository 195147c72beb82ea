//! Evolves bots of one state. Each generation races on seeds of its own, so luck does not last.

use crate::mutation::Mutator;
use crate::ring::{Record, Ring};
use ringer_bots::language::{Action, State, spell};
use ringer_bots::{Behaviour, Chart};
use ringer_game::tuning::weapon_names;
use ringer_game::{Error, Result, print_line};
use ringer_rules::Random;
use ringer_rules::files::Source;

/// The bots that go on to breed.
const PARENTS: usize = 4;
/// The seeds of each round of a race. After each round, half of the bots drop out.
const ROUNDS: [u64; 3] = [1, 2, 4];
/// The seeds on which the last parents are compared.
const FINAL_SEEDS: u64 = 20;

fn bot_of(actions: &[Action]) -> Behaviour {
    let state = State { name: "All".to_owned(), actions: actions.to_vec(), ..State::default() };
    Behaviour { name: "Best of one state".to_owned(), states: vec![state], ..Behaviour::default() }
}

fn actions_of(bot: &Behaviour) -> Result<Vec<Action>> {
    match &bot.states[..] {
        [only] if only.states.is_empty() && only.transitions.is_empty() => Ok(only.actions.clone()),
        _ => Err(Error::new(format!("{:?} has a transition or more than one state", bot.name))),
    }
}

/// A list of actions, and how it has fared in the present race.
type Runner = (Vec<Action>, Record);

/// Plays `count` more seeds, and puts the best runner first.
fn race(ring: &Ring, runners: Vec<Runner>, seed: &mut u64, count: u64) -> Result<Vec<Runner>> {
    let (lists, mut records): (Vec<_>, Vec<_>) = runners.into_iter().unzip();
    let bots: Vec<_> = lists.iter().map(|actions| bot_of(actions)).collect();
    ring.play_on(&bots, *seed..*seed + count, &mut records)?;
    *seed += count;
    let mut runners: Vec<Runner> = lists.into_iter().zip(records).collect();
    runners.sort_by(|a, b| b.1.margin().total_cmp(&a.1.margin()));
    Ok(runners)
}

fn fresh(lists: Vec<Vec<Action>>) -> Vec<Runner> {
    lists.into_iter().map(|actions| (actions, Record::default())).collect()
}

pub fn run(
    ring: &Ring,
    starts: &[Behaviour],
    mut seed: u64,
    generations: u32,
    brood: usize,
) -> Result<()> {
    let vocabulary = ring.content.registry().vocabulary();
    let weapons = weapon_names(&ring.content).unwrap_or_default();
    let mut mutator = Mutator { vocabulary, weapons, random: Random::new(seed, 0) };
    let is_valid = |actions: &[Action]| {
        let source = Source::new("bot.ron", spell(&bot_of(actions)).as_bytes());
        source.is_ok_and(|source| Chart::load(&source, vocabulary).is_ok())
    };
    let mut parents = starts.iter().map(actions_of).collect::<Result<Vec<_>>>()?;
    if parents.is_empty() {
        parents.push(vec![Action::Shoot, Action::Explore]);
    }
    for generation in 1..=generations {
        let mut lists = parents.clone();
        while lists.len() < parents.len() + brood {
            let [parent, mate] = [(); 2].map(|()| &parents[mutator.random.index(parents.len())]);
            let child = mutator.mutate(parent, mate);
            if is_valid(&child) && !lists.contains(&child) {
                lists.push(child);
            }
        }
        let mut runners = fresh(lists);
        for seeds in ROUNDS {
            runners = race(ring, runners, &mut seed, seeds)?;
            // A parent has proved itself before, so one bad round does not put it out.
            let (kept, mut rank) = (runners.len().div_ceil(2), 0..);
            runners.retain(|it| rank.next() < Some(kept) || parents.contains(&it.0));
        }
        runners.truncate(PARENTS);
        eprintln!("generation {generation}: {}\n  {}", runners[0].1, spell(&runners[0].0));
        parents = runners.into_iter().map(|(actions, _)| actions).collect();
    }
    let finalists = race(ring, fresh(parents), &mut seed, FINAL_SEEDS)?;
    for (actions, record) in &finalists {
        eprintln!("finalist: {record}\n  {}", spell(actions));
    }
    print_line(&spell(&bot_of(&finalists[0].0)));
    Ok(())
}
