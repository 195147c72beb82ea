//! The shipped bosses against the shipped challengers, over seeded duels of one round.

use crate::rules::fighters;
use ringer_duel::combat::Slot;
use ringer_game::scripts::{Bot, Phase};
use ringer_game::simulation::{Input, Simulation};
use ringer_rig::bout::playing;
use ringer_rig::yard::shipped;
use ringer_rules::Tick;
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

const CHALLENGERS: [&str; 3] = ["modes/fencer", "modes/gunner", "modes/trickster"];

/// What a boss did in some duels.
#[derive(Debug, Default)]
struct Record {
    wins: u32,
    /// Between the fighters, at each tick.
    distances: Vec<f32>,
    /// The same while it had clearly more health, and clearly less.
    ahead: Vec<f32>,
    behind: Vec<f32>,
    /// The actions that it began, a combo counting once.
    uses: BTreeMap<Slot, u32>,
    seconds_in: BTreeMap<String, f32>,
}

fn mean(values: &[f32]) -> f32 {
    (values.iter().map(|&value| f64::from(value)).sum::<f64>() / values.len() as f64) as f32
}

impl Record {
    fn of(boss: &Path, challengers: &[&str], seeds: Range<u64>) -> Self {
        let (mut record, mut settings, content) = (Self::default(), playing("duel"), shipped());
        (settings.score_limit, settings.time_limit_s) = (Some(1), Some(180.0));
        for (seed, challenger) in
            seeds.flat_map(|seed| challengers.iter().map(move |it| (seed, it)))
        {
            (settings.seed, settings.behaviours) = (seed, vec![boss.to_owned(), challenger.into()]);
            record.add(Simulation::new(&content, &settings, Tick::default()).unwrap());
        }
        record
    }

    fn add(&mut self, mut simulation: Simulation) {
        let [id, _] =
            [0, 1].map(|bot| simulation.submit(Input::Join(simulation.bot(bot))).unwrap());
        simulation.submit(Input::Start);
        let mut acts = 0;
        while simulation.status().phase == Phase::Playing {
            simulation.step();
            let [(_, challenger), (_, boss)] = fighters(&simulation)[..] else { continue };
            let distance = boss.body.feet.distance(challenger.body.feet);
            self.distances.push(distance);
            match i16::from(boss.stance.health) - i16::from(challenger.stance.health) {
                40.. => self.ahead.push(distance),
                ..-39 => self.behind.push(distance),
                _ => {}
            }
            let is_new = std::mem::replace(&mut acts, boss.stance.acts) != boss.stance.acts;
            if let Some(act) = boss.stance.act.filter(|act| is_new && act.step == 0) {
                *self.uses.entry(act.action.slot).or_default() += 1;
            }
        }
        let brain = Bot::brain_of(simulation.objects(), simulation.graph(), id).unwrap();
        for (state, seconds) in brain.time_in_states() {
            *self.seconds_in.entry(state.to_owned()).or_default() += seconds;
        }
        self.wins +=
            u32::from(simulation.report().winner.as_ref() == Some(&brain.chart().behaviour().name));
    }

    fn share_of(&self, slot: Slot) -> f32 {
        self.uses.get(&slot).copied().unwrap_or(0) as f32 / self.uses.values().sum::<u32>() as f32
    }

    fn in_cover(&self) -> f32 {
        self.seconds_in.get("Cover").copied().unwrap_or(0.0) / self.seconds_in["Fight"]
    }
}

/// Fisher's exact test, two-sided, for two numbers of wins out of `duels` each.
fn p_value([first, second]: [u32; 2], duels: u32) -> f64 {
    let choose =
        |n: u32, k: u32| (1..=k).map(|i| f64::from(n - k + i) / f64::from(i)).product::<f64>();
    let total = first + second;
    let tail =
        (first.max(second)..=total.min(duels)).map(|k| choose(duels, k) * choose(duels, total - k));
    (2.0 * tail.sum::<f64>() / choose(2 * duels, total)).min(1.0)
}

/// The wins of the shipped boss, and of the same file with learning switched off.
fn wins_with_and_without_learning(challengers: &[&str], seeds: Range<u64>) -> [u32; 2] {
    let folder = tempfile::tempdir().unwrap();
    let (learner, dullard) =
        (shipped().file("data/bots/modes/boss.ron").unwrap(), folder.path().join("boss.ron"));
    let text = std::fs::read_to_string(&learner).unwrap();
    std::fs::write(&dullard, text.replace("learns: true", "learns: false")).unwrap();
    [learner, dullard].map(|boss| Record::of(&boss, challengers, seeds.clone()).wins)
}

fn check_temperaments(seeds: Range<u64>) {
    let [balanced, close, cautious, aggressive, defensive] =
        ["", "-close", "-cautious", "-aggressive", "-defensive"].map(|suffix| {
            let record = Record::of(Path::new(&format!("modes/boss{suffix}")), &CHALLENGERS, seeds.clone());
            let shares = [Slot::Melee, Slot::Ranged, Slot::Dash, Slot::Signature].map(|slot| record.share_of(slot));
            let [all, ahead, behind] = [&record.distances, &record.ahead, &record.behind].map(|it| mean(it));
            println!(
                "boss{suffix}: {} wins, {all:.2} m ({ahead:.2} ahead, {behind:.2} behind), melee, ranged, dash and signature {shares:.2?}, in cover {:.2}",
                record.wins, record.in_cover()
            );
            record
        });
    let range = |record: &Record| mean(&record.distances);
    let attack_rate = |it: &Record| {
        (it.uses.values().sum::<u32>() - it.uses[&Slot::Dash]) as f32 / it.seconds_in["Fight"]
    };
    assert!(range(&close) < range(&balanced) && range(&balanced) + 0.3 < range(&cautious));
    assert!(close.share_of(Slot::Melee) > cautious.share_of(Slot::Melee) + 0.1);
    assert!(cautious.share_of(Slot::Ranged) > close.share_of(Slot::Ranged) + 0.1);
    assert!(attack_rate(&aggressive) > attack_rate(&balanced).max(attack_rate(&defensive)));
    assert!(range(&aggressive) + 0.3 < range(&balanced) && aggressive.in_cover() < 0.005);
    assert!(
        aggressive.share_of(Slot::Dash) + 0.08
            < balanced.share_of(Slot::Dash).min(close.share_of(Slot::Dash))
    );
    assert!(defensive.in_cover() > 2.0 * balanced.in_cover() && balanced.in_cover() > 0.0);
}

#[test]
fn the_test_of_significance_agrees_with_the_textbook() {
    // The lady who tasted tea.
    assert!(
        (p_value([4, 0], 4) - 2.0 / 70.0).abs() < 1e-9
            && (p_value([3, 1], 4) - 34.0 / 70.0).abs() < 1e-9
    );
}

#[test]
fn the_boss_wins_more_with_learning_than_without() {
    let wins = wins_with_and_without_learning(&CHALLENGERS, 0..40);
    assert!(wins[0] > wins[1] && p_value(wins, 120) < 0.05, "{wins:?}");
}

#[test]
fn the_temperaments_differ_in_range_and_in_choice_of_action() {
    check_temperaments(0..3);
}

#[test]
#[ignore = "takes minutes"]
fn learning_at_full_size() {
    let results = CHALLENGERS.map(|challenger| {
        let wins = wins_with_and_without_learning(&[challenger], 1000..1200);
        println!(
            "{challenger}: {wins:?} of 200 with and without learning, p = {:.1e}",
            p_value(wins, 200)
        );
        wins
    });
    assert!(results.iter().all(|&wins| wins[0] > wins[1] && p_value(wins, 200) < 0.01));
}

#[test]
#[ignore = "takes minutes"]
fn temperaments_at_full_size() {
    check_temperaments(1000..1040);
}
