//! A brain that leaves its decisions to a program, which a closure stands in for.

use crate::rig::{Rig, YARD, doing, load};
use glam::{Vec3, vec3};
use ringer_bots::{
    Answer, Brain, Decision, Keys, Outcome, Request, THINK_ACTION, behaviour_of_program,
};
use ringer_rules::{Command, ticks_in};

fn program_bot() -> Rig<'static> {
    Rig::new(&YARD, &behaviour_of_program("A \"bot\"", "bot.py"), Vec3::ZERO, 1)
}

fn deciding(name: &str, decision: Decision) -> Answer {
    Answer { actions: [(name.to_owned(), decision)].into(), ..Answer::default() }
}

fn play(rig: &mut Rig, seconds: f32, mut program: impl FnMut(Request) -> Answer) -> Vec<Command> {
    let ticks = (0..ticks_in(seconds)).map(|_| {
        let command = rig.step();
        if let Some(request) = rig.ask(Brain::request) {
            rig.brain.answer(program(request));
        }
        command
    });
    ticks.collect()
}

fn always(rig: &mut Rig, seconds: f32, decision: Decision) -> Vec<Command> {
    play(rig, seconds, |_| deciding(THINK_ACTION, decision.clone()))
}

#[test]
fn it_is_asked_ten_times_a_second_and_told_when_it_has_arrived() {
    let (mut rig, goal, mut calls) = (program_bot(), vec3(0.0, 0.0, -10.0), Vec::new());
    play(&mut rig, 8.0, |request| {
        calls.extend(request.actions);
        deciding(THINK_ACTION, Decision { move_to: Some(goal), ..Decision::default() })
    });
    assert_eq!((calls.len(), calls.iter().filter(|call| call.new).count()), (80, 1));
    assert!(calls[1].ended.is_empty() && rig.feet().distance(goal) < 1.0);
    assert_eq!(calls[79].ended["move_to"], Outcome::Done);
}

#[test]
fn its_words_do_what_a_charts_do() {
    let mut rig = program_bot().with_enemy(vec3(3.0, 0.0, 8.0));
    let words = ["Nonsense", "Aim", "Fire(within_deg: 2)"].map(String::from).into();
    always(&mut rig, 2.0, Decision { words, ..Decision::default() });
    assert!(!rig.shots.is_empty());
}

#[test]
fn a_bad_word_is_refused_with_its_cause() {
    let chart = load(&doing("Stand")).unwrap();
    let cause = |text: &str| chart.read_action(text).unwrap_err().to_string();
    assert!(cause("Strafee").contains("Strafe`"), "{}", cause("Strafee"));
    assert!(cause("Fire(within_deg: 900)").contains("45"));
    assert!(cause(r#"Program(name: "x")"#).contains("only a behaviour file"));
    assert!(cause(&"a".repeat(600)).contains("the most is 512"));
}

#[test]
fn a_turn_is_exact_up_to_the_traits_speed() {
    let turned = |degrees: f32| {
        let turn = Decision { turn: Some([degrees, 0.0]), ..Decision::default() };
        always(&mut program_bot(), 0.2, turn)[6].aim.yaw_radians().to_degrees()
    };
    assert!((turned(10.0) - 10.0).abs() < 0.05);
    assert!((turned(-170.0) + 36.0).abs() < 0.05);
    assert_eq!(turned(f32::NAN), 0.0);
}

#[test]
fn its_own_aim_has_the_error_of_its_traits_and_it_is_not_told() {
    let look = Decision { look_at: Some(vec3(0.0, 1.0, 8.0)), ..Decision::default() };
    for decision in [look, Decision { turn: Some([0.0; 2]), ..Decision::default() }] {
        let mut rig = program_bot().with_enemy(Vec3::Z * 8.0);
        let commands = always(&mut rig, 10.0, decision);
        let errors = commands.iter().map(|command| command.aim.yaw_radians().to_degrees().abs());
        let mean = errors.sum::<f32>() / commands.len() as f32;
        assert!((0.5..1.5).contains(&mean), "{mean}");
        assert_eq!(rig.ask(Brain::percept).me.yaw_deg, 0.0);
    }
}

#[test]
fn a_bot_whose_program_falls_silent_stands_still_until_it_answers() {
    let keys = Keys { right: 1.0, fire: true, ..Keys::default() };
    let run = Decision { keys, ..Decision::default() };
    let mut rig = program_bot();
    always(&mut rig, 0.5, run.clone());
    assert!(rig.feet().x < -1.0 && !rig.shots.is_empty());
    rig.run(0.6);
    assert_eq!(rig.step(), Command { aim: rig.brain.insight().aim, ..Command::default() });
    assert_eq!(always(&mut rig, 0.1, run).last().unwrap().right, Command::FULL_AXIS);
}

#[test]
fn a_chart_uses_a_programs_condition_measure_and_actions() {
    let file = r#"(program: "bot.py", variables: [(name: "greeted")], states: [
        (name: "Wait", transitions: [(to: "Work", when: All(of: [
            Program(name: "ready"), Above(measure: Program(name: "mood"), value: 2)]))]),
        (name: "Work", on_enter: [Program(name: "greet")], actions: [Program(name: "work")],
         transitions: [(on: "done", to: "Rest")]),
        (name: "Rest")])"#;
    let (mut rig, mut asked) = (Rig::new(&YARD, file, Vec3::ZERO, 1), Vec::new());
    play(&mut rig, 1.0, |request| {
        assert_eq!((&*request.conditions[0], &*request.measures[0]), ("ready", "mood"));
        asked.push(request.actions.iter().map(|call| &*call.name).collect::<Vec<_>>().join(" "));
        let outcome = (asked.len() == 5).then_some(Outcome::Done);
        let mut answer = deciding("work", Decision { outcome, ..Decision::default() });
        let words = vec![r#"Add(name: "greeted", value: 1)"#.to_owned()];
        answer.actions.insert("greet".into(), Decision { words, ..Decision::default() });
        answer.conditions.insert("ready".into(), true);
        answer.measures.insert("mood".into(), asked.len() as f32);
        answer
    });
    assert_eq!(asked, ["", "", "", "greet work", "work", "", "", "", "", ""]);
    assert!(rig.is_in("Rest"));
    assert_eq!(rig.ask(Brain::percept).variables["greeted"], 1.0);
}

#[test]
fn a_programs_word_needs_a_program() {
    let error = load(&doing(r#"Program(name: "x")"#)).unwrap_err().to_string();
    assert!(error.contains("names no program"), "{error}");
}
