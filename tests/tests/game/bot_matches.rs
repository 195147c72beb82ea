//! How well the shipped bots move and fight. The ignored tests are the same at full size, and print
//! the figures in `docs/performance.md`.

use ringer_bots::language::Traits;
use ringer_bots::{Behaviour, Chart};
use ringer_game::content::{Kind, Library, read_source};
use ringer_game::scripts::{Bot, Waypoint};
use ringer_game::simulation::{Deathmatch, Input, MatchSettings, Mode, Simulation};
use ringer_rig::yard::shipped;
use ringer_rules::{TICK_RATE, Tick};
use std::ops::Range;
use std::path::{Path, PathBuf};

const DUEL_S: f32 = 120.0;

fn settings(behaviours: &[impl AsRef<Path>], seconds: f32, seed: u64) -> MatchSettings {
    let mut settings = MatchSettings {
        behaviours: behaviours.iter().map(|file| file.as_ref().to_owned()).collect(),
        ..Default::default()
    };
    (settings.time_limit_s, settings.seed) = (Some(seconds), seed);
    settings
}

fn shipped_bot(name: &str) -> PathBuf {
    shipped().file(&format!("data/bots/{name}.ron")).unwrap()
}

fn read(file: &Path) -> Behaviour {
    Chart::load(&read_source(file).unwrap(), shipped().registry().vocabulary())
        .unwrap()
        .behaviour()
        .clone()
}

/// Eight bots for five minutes in every arena for deathmatch: all of the default bot, and one of
/// each kind.
fn check_legs(seeds: Range<u64>) {
    for arena in shipped().arenas().iter().filter(|arena| arena.is_for("deathmatch")) {
        let (mut stuck, mut suicides, mut shortest) = (0.0_f64, 0.0_f64, f64::MAX);
        for (seed, bots) in
            seeds.clone().flat_map(|seed| [(seed, Vec::new()), (seed, shipped().names(Kind::BOT))])
        {
            let mut settings = settings(&bots, 300.0, seed);
            settings.arena = arena.name.clone().into();
            let report = Simulation::play_out(&shipped(), &settings, 8).unwrap();
            let players = report.players.iter();
            stuck =
                stuck.max(players.clone().map(|p| p.stuck_seconds).sum::<f64>() / (8.0 * 300.0));
            suicides = suicides
                .max(players.clone().map(|p| f64::from(p.suicides)).sum::<f64>() / (8.0 * 5.0));
            shortest = players.map(|p| p.distance_m).fold(shortest, f64::min);
            assert!(stuck < 0.005 && suicides < 0.15 && shortest > 400.0, "{report:#?}");
        }
        let (name, stuck) = (&arena.name, stuck * 100.0);
        println!(
            "{name} at worst: stuck {stuck:.2}%, {suicides:.3} suicides per bot-minute, {shortest} m"
        );
    }
}

/// Each seed is played from both sides. A tie is no win.
fn check_duels(better: &Path, worse: &Path, duels: u64, least_share: f64) {
    let names = [better, worse].map(|file| read(file).name);
    let won = (0..duels).filter(|duel| {
        let sides = if duel % 2 == 0 { [better, worse] } else { [worse, better] };
        let report = Simulation::play_out(&shipped(), &settings(&sides, DUEL_S, 1 + duel / 2), 2);
        report.unwrap().winner.as_ref() == Some(&names[0])
    });
    let wins = won.count();
    println!("{} beats {} in {wins} of {duels}", names[0], names[1]);
    assert!(wins as f64 >= least_share * duels as f64);
}

fn check_ladder(duels: u64) {
    check_duels(&shipped_bot("veteran"), &shipped_bot("regular"), duels, 0.8);
    check_duels(&shipped_bot("regular"), &shipped_bot("rookie"), duels, 0.8);

    let folder = tempfile::tempdir().unwrap();
    let (mut veteran, starter) = (read(&shipped_bot("veteran")), read(&shipped_bot("starter")));
    veteran.traits = Traits { temperament: veteran.traits.temperament, ..starter.traits };
    veteran.name = "Veteran with equal aim".to_owned();
    let file = folder.path().join("equal.ron");
    std::fs::write(&file, ron::to_string(&veteran).unwrap()).unwrap();
    check_duels(&file, &shipped_bot("starter"), duels, 0.7);
}

/// The bot of each step beats that of the step before, and the last is the one that the page shows.
fn check_tutorial(duels: u64) {
    let steps = (3..=7).map(|step| shipped_bot(&format!("tutorial/step-{step}")));
    let files: Vec<_> = [shipped_bot("starter")].into_iter().chain(steps).collect();
    for pair in files.windows(2) {
        assert_eq!(read(&pair[1]).traits, read(&pair[0]).traits);
        let lead = lead_over(&pair[1], &pair[0], duels);
        assert!(lead > 0, "{} leads by {lead}", pair[1].display());
    }
    check_duels(&files[5], &files[0], duels, 0.7);

    let page = include_str!("../../../docs/bot-tutorial.md");
    let last_version = page.split("```").filter_map(|block| block.strip_prefix("ron")).last();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.ron");
    std::fs::write(&file, last_version.unwrap()).unwrap();
    assert_eq!(read(&file).states, read(&files[5]).states);
}

/// The points by which one chart leads another over some duels, with the skill that a tournament
/// gives both.
fn lead_over(better: &Path, worse: &Path, duels: u64) -> i32 {
    let folder = tempfile::tempdir().unwrap();
    let files = [("Better", better), ("Worse", worse)].map(|(name, file)| {
        let mut behaviour = read(file);
        behaviour.traits = behaviour.traits.with_skill_of(Traits::default());
        behaviour.name = name.to_owned();
        let copy = folder.path().join(format!("{name}.ron"));
        std::fs::write(&copy, ron::to_string(&behaviour).unwrap()).unwrap();
        copy
    });
    let settings = settings(&files, Deathmatch.contest().seconds, 1);
    let mut simulation = Simulation::new(&shipped(), &settings, Tick::default()).unwrap();
    let lead_in = |seed| {
        simulation.begin_again(seed).unwrap();
        let players = simulation.play_with(2).unwrap().players;
        let signed =
            players.iter().map(|it| if it.name == "Better" { it.score } else { -it.score });
        signed.sum::<i32>()
    };
    (1..=duels).map(lead_in).sum()
}

#[test]
fn with_equal_traits_a_chart_that_plans_beats_one_that_does_not() {
    let pairs = [
        ("veteran", "benchmarks/best-one-state", 10),
        ("veteran", "regular", 3),
        ("regular", "benchmarks/looter", 3),
    ];
    for (better, worse, duels) in pairs {
        let lead = lead_over(&shipped_bot(better), &shipped_bot(worse), duels);
        assert!(lead > 0, "{better} leads {worse} by {lead}");
    }
}

#[test]
fn bots_keep_moving_and_seldom_kill_themselves() {
    check_legs(1..2);
}

/// The limit on work is for charts that would slow a match, and must not change how these play.
#[test]
fn no_shipped_bot_skips_a_think() {
    for arena in shipped().arenas() {
        for mode in &arena.modes {
            let all = if mode == "deathmatch" { shipped().names(Kind::BOT) } else { Vec::new() };
            let mut settings = settings(&all, 60.0, 1);
            (settings.arena, settings.mode) =
                (arena.name.clone().into(), ringer_modes::registry().mode_named(mode).unwrap());
            let mut simulation = Simulation::new(&shipped(), &settings, Tick::default()).unwrap();
            let bots: Vec<_> = (0..settings.mode.seats().unwrap_or(16))
                .map(|number| {
                    simulation.submit(Input::Join(simulation.bot(number as usize))).unwrap()
                })
                .collect();
            simulation.submit(Input::Start);
            for _ in 0..40 * TICK_RATE {
                simulation.step();
            }
            for bot in bots {
                let brain = Bot::brain_of(simulation.objects(), simulation.graph(), bot).unwrap();
                let workload = brain.workload();
                assert!(workload.work > 0 && workload.skipped_thinks == 0, "{mode}: {workload:?}");
            }
        }
    }
}

#[test]
fn harder_bots_and_better_charts_win() {
    check_ladder(10);
}

#[test]
fn each_step_of_the_tutorial_gains() {
    check_tutorial(10);
}

#[test]
#[ignore = "takes minutes"]
fn legs_at_full_size() {
    check_legs(1..21);
}

#[test]
#[ignore = "takes minutes"]
fn duels_at_full_size() {
    check_ladder(100);
    check_tutorial(100);
}

#[test]
fn a_bot_visits_the_arenas_waypoints_in_order() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("walker.ron");
    std::fs::write(&file, r#"(states: [(name: "Walk", actions: [FollowRoute(route: "Rounds")])])"#)
        .unwrap();
    let mut simulation =
        Simulation::new(&shipped(), &settings(&[file], 60.0, 1), Tick::default()).unwrap();
    let bot = simulation.submit(Input::Join(simulation.bot(0))).unwrap();
    simulation.submit(Input::Start);
    let scene = Library::new(&shipped()).unwrap().load_scene(&simulation.arena().path).unwrap();
    let stops = Waypoint::routes_in(&scene.graph).remove(0).waypoints;

    let mut visited = Vec::new();
    for _ in 0..40 * TICK_RATE {
        simulation.step();
        let feet = Bot::brain_of(simulation.objects(), simulation.graph(), bot)
            .unwrap()
            .insight()
            .me
            .body
            .feet;
        visited.extend(stops.iter().position(|stop| stop.distance(feet) < 0.7));
    }
    visited.dedup();
    assert!(visited.len() > stops.len(), "{visited:?}");
    assert!(visited.windows(2).all(|pair| pair[1] == (pair[0] + 1) % stops.len()), "{visited:?}");
}
