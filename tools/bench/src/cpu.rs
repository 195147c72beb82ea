//! CPU for each second of a match among bots.

use crate::baseline::Baseline;
use crate::figures::{judge, kills_per_minute, median, parse, show};
use crate::kernel::cpu_of_children;
use crate::site::Site;
use ringer_game::Result;
use ringer_harness::output_of;

/// A machine's speed wanders, so the two servers take turns, and each ratio is of one round.
const ROUNDS: u32 = 7;
/// Bots and game seconds; each takes some seconds of CPU.
const MATCHES: [(u32, f64); 3] = [(8, 2400.0), (16, 1200.0), (64, 240.0)];

struct Cost {
    cpu_ms: f64,
    kills_per_minute: f64,
}

/// Loading is left out, as it is of the baseline.
fn simulate(site: &Site, (bots, seconds): (u32, f64), seed: u32) -> Result<Cost> {
    let play = |seconds: f64| {
        let arguments = format!("simulate --bots {bots} --seconds {seconds} --seed {seed} --json");
        let before = cpu_of_children()?;
        let report = output_of(&mut site.ringer(&arguments))?;
        Result::<_>::Ok((cpu_of_children()? - before, report))
    };
    let ((loading_ms, _), (whole_ms, report)) = (play(0.1)?, play(seconds)?);
    let kills_per_minute = kills_per_minute(&parse(&report)?)?;
    Ok(Cost { cpu_ms: (whole_ms - loading_ms) / seconds, kills_per_minute })
}

fn show_cost(measure: &str, rounds: impl Iterator<Item = (f64, f64)>) {
    let (costs, kills): (Vec<_>, Vec<_>) = rounds.unzip();
    let (cost, kills) = (median(costs.clone()), median(kills));
    show(measure, format!("{cost:.2} ms, of {costs:.2?}; {kills:.0} kills a minute"));
}

fn judge_ratios(measure: &str, rounds: Vec<f64>, most: f64) {
    let ratio = median(rounds.clone());
    judge(
        measure,
        format!("{ratio:.3}, of {rounds:.2?}"),
        &format!("at most {most}"),
        ratio <= most,
    );
}

pub fn per_game_second(site: &Site) -> Result<()> {
    let (mut ours, mut theirs) = (MATCHES.map(|_| Vec::new()), [Vec::new(), Vec::new()]);
    for seed in 1..=ROUNDS {
        for (index, game) in MATCHES.into_iter().enumerate() {
            if let Some(runs) = theirs.get_mut(index) {
                runs.push(Baseline::measure(game.0));
            }
            ours[index].push(simulate(site, game, seed)?);
        }
    }
    for ((bots, _), rounds) in MATCHES.iter().zip(&ours) {
        let rounds = rounds.iter().map(|cost| (cost.cpu_ms, cost.kills_per_minute));
        show_cost(&format!("Ringer, {bots} bots"), rounds);
    }
    let [_, sixteen, crowd] = &ours;
    let kills = median(sixteen.iter().map(|cost| cost.kills_per_minute));
    judge("kills a minute among 16", format!("{kills:.0}"), "at least 40", kills >= 40.0);
    let growths = crowd.iter().zip(sixteen).map(|(many, few)| many.cpu_ms / few.cpu_ms);
    judge_ratios("64 bots to 16", growths.collect(), 4.5);

    for (((bots, _), ours), theirs) in MATCHES.iter().zip(&ours).zip(theirs) {
        let theirs = theirs.into_iter().collect::<Result<Vec<_>>>()?;
        let rounds = theirs.iter().map(|cost| (cost.cpu_ms, cost.kills_per_minute));
        show_cost(&format!("OpenArena, {bots} bots"), rounds);
        let ratios = ours.iter().zip(&theirs).map(|(our, their)| our.cpu_ms / their.cpu_ms);
        judge_ratios(
            &format!("ratio, {bots} bots"),
            ratios.collect(),
            if *bots == 8 { 0.12 } else { 0.1 },
        );
    }
    Ok(())
}
