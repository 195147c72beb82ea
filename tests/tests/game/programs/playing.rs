//! Programs that work.

use super::{Desk, bare, player, thinking};
use ringer_game::StateDir;
use ringer_game::programs::Programs;
use ringer_game::replay::Replay;
use ringer_game::simulation::Simulation;
use ringer_rig::yard::shipped;
use ringer_rules::Tick;
use std::path::Path;

const WANDERER: &str = r#"word = next(iter({"Strafe", "Jump", "Crouch", "Sprint", "Dodge"}))
goal = p.me.position + (random.uniform(-9, 9), 0, random.uniform(-9, 9))
return Decision("Shoot", word, move_to=goal, turn=None if p.enemy else (20, -0.0), keys=Keys(right=-1e-30))"#;

#[test]
fn a_seed_fixes_a_match_even_if_the_program_draws_lots() {
    let desk = Desk::new();
    let mut simulation = desk.load(&desk.write("it's mine.py", &thinking(WANDERER)), 8.0);
    let mut programs = Programs::waiting();
    let reports = [1, 1, 2].map(|seed| {
        simulation.begin_again(seed).unwrap();
        programs.play_with(&mut simulation, 2).unwrap()
    });
    let mine = player(&reports[0], "it's mine");
    assert!(mine.fault.is_none() && mine.distance_m > 3.0 && mine.shots > 0, "{mine:?}");
    assert_eq!(reports[0], reports[1]);
    assert_ne!(reports[0].state_hash, reports[2].state_hash);
}

#[test]
fn a_replay_verifies_without_the_program_and_holds_none_of_its_code() {
    let desk = Desk::new();
    let body = format!("open('ran', 'w')\nassert p.time_s < 9, 'late' + 'r'\n{WANDERER}");
    let record = |bot: &Path, name: &str| {
        let mut simulation = desk.load(bot, 10.0);
        simulation.record_to(&desk.file(name)).unwrap();
        let report = Programs::waiting().play_with(&mut simulation, 2).unwrap();
        (report, desk.file(name).metadata().unwrap().len())
    };
    let (report, size) = record(&desk.write("mine.py", &thinking(&body)), "mine.replay");
    assert!(player(&report, "mine").fault.as_ref().unwrap().contains("later"));
    let (_, usual_size) = record(Path::new("regular"), "usual.replay");
    assert!(size < usual_size + 4000, "{size} against {usual_size}");

    let state = StateDir::open(Some(&desk.file("state"))).unwrap();
    let verify = || Replay::read(&desk.file("mine.replay")).unwrap().verify(&shipped(), &state);
    std::fs::remove_file(desk.file("ran")).unwrap();
    assert_eq!(verify(), Ok(report.clone()));
    assert!(!desk.file("ran").exists());
    std::fs::remove_file(desk.file("mine.py")).unwrap();
    assert_eq!(verify(), Ok(report));
    let rerun = Replay::read(&desk.file("mine.replay")).unwrap().rerun(&shipped(), &state).unwrap();
    for file in rerun.simulation.library().files_read(|path| path.contains("given")) {
        assert!(!String::from_utf8_lossy(&file.unwrap().1).contains("random.uniform"));
    }
}

#[test]
fn stray_prints_change_nothing_with_the_client_or_without() {
    let desk = Desk::new();
    let answer =
        r#"print(json.dumps({'answer': number, 'actions': {'think': {'do': ['Explore']}}}))"#;
    let prints = r#"print('a'); print(json.dumps({'id': 1})); print('{"b', end=''); sys.stdout.buffer.write(b'\xff'); print('c', end='', file=sys.stderr)"#;
    let quiet = desk.play(&bare(answer), 2.0);
    assert!(player(&quiet, "mine").distance_m > 3.0);
    assert_eq!(desk.play(&bare(&format!("{prints}; {answer}")), 2.0), quiet);
    let body =
        format!("import json; {prints}\nprint('{{\"answer\": 0}}')\nreturn Decision('Explore')");
    assert_eq!(desk.play(&format!("print('early', end='')\n{}", thinking(&body)), 2.0), quiet);
}

#[test]
fn a_program_asks_for_paths_lines_of_sight_and_cover() {
    let body = "west, east = Vec3(0, 0, 0), Vec3(9, 0, 0)
assert not can_see(west, east) and can_see(west, (-9, 0, 0))
assert line_of_sight(west + UP * 4, east + UP * 4)
corners = path(west, east)
assert corners[-1].distance(east) < 0.5 and max(abs(it.z) for it in corners) > 3
assert path(west, (500, 0, 0)) is None
spot = cover(west, (9, 0, 12))
assert not can_see(west, spot) and spot.distance((9, 0, 12)) < 8
assert cover(west, (-15, 0, 0), within_m=4) is None
assert 0 < len(spots(west, 4)) < len(spots(west, 12))
assert hello().traits.turn_deg_s == 360 and hello().arena.high.x > 18
assert p.me.weapon in [weapon.name for weapon in hello().weapons]
return Decision(move_to=east)";
    let report = Desk::new().play(&thinking(body), 1.0);
    assert_eq!(player(&report, "mine").fault, None);
    assert!(player(&report, "mine").distance_m > 2.0);
}

#[test]
fn a_chart_uses_a_programs_words_and_the_program_may_finish_its_files() {
    let desk = Desk::new();
    let program = r#"import sys
from ringer_bot import *
log = open(sys.argv[1], "w")
@condition
def late(p): return p.time_s > 0.5
@measure
def mood(p): return float("inf")
@action
def steps(p):
    for step in "abc":
        log.write(step)
        p = yield Decision(keys=Keys(jump=1))
@action
def rest(p, call):
    log.write(str(list(p.chart.states)) if call.new else "")
run()"#;
    desk.write("words.py", program);
    let chart = r#"(name: "Mine", program: "python words.py 'my log'", states: [
        (name: "Wait", transitions: [(to: "Step", when: All(of: [
            Program(name: "late"), Above(measure: Program(name: "mood"), value: 99)]))]),
        (name: "Step", actions: [Program(name: "steps")], transitions: [(on: "done", to: "Rest")]),
        (name: "Rest", actions: [Program(name: "rest")])])"#;
    let mut simulation = desk.load(&desk.write("bot.ron", chart), 2.0);
    let report = Programs::waiting().play_with(&mut simulation, 2).unwrap();
    assert_eq!(player(&report, "Mine").fault, None);
    assert_eq!(desk.read("my log"), "abc['Rest']");
}

#[test]
fn the_starter_beats_rookie() {
    let starter =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../bots/python/client/starter/bot.ron");
    // This is the match that the starter's own file tells a student to try.
    let mut settings = Desk::new().settings(&starter, 120.0);
    settings.arena = settings.mode.default_arena().into();
    for seed in 1..=3 {
        settings.seed = seed;
        let mut simulation = Simulation::new(&shipped(), &settings, Tick(0)).unwrap();
        let report = Programs::waiting().play_with(&mut simulation, 2).unwrap();
        assert_eq!(player(&report, "Python starter").fault, None);
        assert_eq!(report.winner.as_deref(), Some("Python starter"));
    }
}
