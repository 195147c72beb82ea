//! Words, senses and controls that another crate adds.

use crate::rig::{Rig, YARD, doing};
use fyrox_core::reflect::prelude::*;
use glam::{Vec3, vec3};
use ringer_bots::language::{Action, Words};
use ringer_bots::{
    ActionWord, Actor, Chart, ConditionWord, Destination, Facts, Fault, GoalWord, Landmark,
    MeasureWord, Mind, Outcome, Pilot, Question, Senses, Sign, Vocabulary, word,
};
use ringer_rules::collision::World;
use ringer_rules::files::{FileError, Source};
use ringer_rules::{Buttons, Command, NetId};

#[derive(Clone, Debug, PartialEq, Reflect, serde::Deserialize)]
enum Foot {
    Left,
    Right,
}

word! {
    /// Presses the second button so many times.
    struct Kick {
        /// How hard.
        power: f32 = 0.5; 0.0, 1.0, 0.1,
        /// How often.
        times: u32 = 2; 1, 9, 1,
        /// With which foot.
        foot: Foot = Foot::Left,
        /// What it calls out.
        cry: String = "Ha".into(),
        /// Whether the ball goes up.
        high: bool = false,
    }
}

impl ActionWord for Kick {
    type State = u32;

    fn act(&self, bot: &mut Actor, kicks: &mut u32) -> Option<Outcome> {
        bot.press(Buttons::ALT);
        bot.wish::<Throttle>().0 = 77;
        *kicks += 1;
        (*kicks == self.times).then_some(Outcome::Done)
    }

    fn fault(&self) -> Option<Fault> {
        let cause = "the right foot cannot kick high".to_owned();
        (self.high && self.foot == Foot::Right).then_some(Fault { parameter: "high", cause })
    }
}

word! {
    /// The bot is told that it has the ball.
    struct HasBall;
}

impl ConditionWord for HasBall {
    fn holds(&self, mind: &Mind, _: &Question) -> bool {
        mind.fact::<Possession>().is_some()
    }
}

word! {
    /// The ticks for which the bot has had the ball in this life.
    struct Held {
        /// The work of asking.
        work: u32 = 0; 0, 100000, 1,
    }
}

impl MeasureWord for Held {
    fn measure(&self, mind: &Mind, _: &Question) -> f32 {
        mind.senses::<Stopwatch>().map_or(0.0, |watch| watch.0 as f32)
    }

    fn price(&self, _: &Mind) -> usize {
        self.work as usize
    }
}

word! {
    /// The ball.
    struct Ball;
}

impl GoalWord for Ball {
    fn find(&self, mind: &Mind) -> Option<Destination> {
        mind.nearest_marker(|_: &Ball| true).map(|(place, _)| Destination::at(place))
    }
}

struct Possession;

#[derive(Clone, Debug, Default)]
struct Stopwatch(u32);

impl Senses for Stopwatch {
    type Fact = Possession;

    fn take_in(&mut self, _: &Possession, _: &Mind, _: &World) {
        self.0 += 1;
    }

    fn begin_life(&mut self) {
        self.0 = 0;
    }
}

struct OnWheels;

#[derive(Clone, Debug, Default)]
struct Throttle(i8);

fn wheels(pilot: &mut Pilot) -> Option<Command> {
    pilot.mind.fact::<OnWheels>()?;
    Some(Command { forward: pilot.wish::<Throttle>().0, ..Command::default() })
}

fn vocabulary() -> Vocabulary {
    let mut vocabulary = Vocabulary::default();
    vocabulary.add_action::<Kick>();
    vocabulary.add_condition::<HasBall>();
    vocabulary.add_measure::<Held>();
    vocabulary.add_goal::<Ball>();
    vocabulary.add_senses::<Stopwatch>();
    vocabulary.add_controls(wheels);
    vocabulary
}

const KICK: &str = r#"Kick(power: 0.5, times: 2, foot: Left, cry: "Ha", high: false)"#;

fn source(file: &str) -> Source {
    Source::new("bot.ron", file.as_bytes()).unwrap()
}

fn load(file: &str) -> Result<Chart, FileError> {
    Chart::load(&source(file), &vocabulary())
}

fn rig(file: &str) -> Rig<'static> {
    Rig::running(&YARD, load(file).unwrap(), Vec3::ZERO, 1)
}

fn first_line(file: &str) -> String {
    load(file).expect_err(file).0.lines().next().unwrap().to_owned()
}

fn waiting_for(condition: &str) -> String {
    format!(r#"(states: [(name: "A", transitions: [(when: {condition}, to: "B")]), (name: "B")])"#)
}

word! {
    /// Has the parameters of KeepRange, and a name of the same length.
    struct KeepOrbit {
        /// The least distance.
        near_m: f32 = 6.0; 0.0, 200.0, 0.5,
        /// The greatest distance.
        far_m: f32 = 14.0; 0.0, 200.0, 0.5,
    }
}

impl ActionWord for KeepOrbit {
    type State = ();

    fn act(&self, _: &mut Actor, _: &mut ()) -> Option<Outcome> {
        None
    }
}

#[test]
fn each_mistake_gets_the_error_that_it_gets_in_a_built_in_word() {
    let mut vocabulary = vocabulary();
    vocabulary.add_action::<KeepOrbit>();
    let error = |action: String| Chart::load(&source(&doing(&action)), &vocabulary).unwrap_err().0;
    for parameters in [
        "",
        "()",
        "(6, 14)",
        "(near_m: 1)",
        "(near: 1, far_m: 2)",
        "(near_m: 1, near_m: 1, far_m: 2)",
        "(near_m: 1 far_m: 2)",
        "(near_m = 1, far_m = 2)",
        "(near_m: \"1\", far_m: 2)",
        "(near_m: 1,5, far_m: 2)",
        "(near_m: 1m, far_m: 2)",
        "(near_m: , far_m: 2)",
        "(near_m: 1, far_m: 999)",
        "(near_m: NaN, far_m: 2)",
    ] {
        let built_in = error(format!("KeepRange{parameters}"));
        assert_eq!(error(format!("KeepOrbit{parameters}")), built_in.replace("Range", "Orbit"));
    }
}

#[test]
fn faults_in_a_registered_word_are_named_at_their_place() {
    for (old, new, expected) in [
        ("Kick", "Kik", "did you mean `Kick`?"),
        ("Left", "Lfet", "did you mean `Left`?"),
        ("times: 2", "times: 10", "1:60: `times` is 10, but must be from 1 to 9"),
        ("times: 2", "times: 2.5", "this must be a whole number"),
        ("false", "False", "`true` or `false`"),
        ("Ha", "a".repeat(300).as_str(), "this has 300 bytes"),
        (
            r#"Left, cry: "Ha", high: false"#,
            r#"Right, cry: "", high: true"#,
            "1:91: the right foot",
        ),
    ] {
        let error = first_line(&doing(&KICK.replace(old, new)));
        assert!(error.contains(expected), "{error}");
    }
    assert!(first_line(&waiting_for("HasBall(x: 1)")).contains("`HasBall` has no parameters"));
    assert!(first_line(&doing("HasBall")).contains("there is no action named `HasBall`"));
    let compared = load(&waiting_for("Above(measure: Held(work: 100001), value: 1)")).unwrap_err();
    assert_eq!(compared.0.matches("`work` is 100001").count(), 1, "{compared}");
    let curve = "(of: Held(work: 100001), points: [(at: 0, score: 0)])";
    let scored = format!(r#"(states: [(name: "A", tactic: (chance: [{curve}]))])"#);
    assert!(first_line(&scored).contains("`work` is 100001"));
}

#[test]
fn another_game_does_not_know_the_word() {
    load(&doing(KICK)).unwrap();
    let error = crate::rig::load(&doing(KICK)).unwrap_err().0;
    assert!(error.starts_with("bot.ron:1:36: ") && error.contains("`Kick`"), "{error}");
}

#[test]
fn a_registered_word_is_listed_drawn_and_rewritten() {
    let vocabulary = vocabulary();
    let entry =
        format!("- `{KICK}`: Presses the second button so many times.\n  - `power` (0 to 1)");
    assert!(vocabulary.reference().contains(&entry));
    assert!(load(&doing(KICK)).unwrap().to_mermaid().contains("Kick"));
    let file = doing("Jump /* up */");
    let mut behaviour = vocabulary.read(&source(&file)).unwrap();
    let kick = vocabulary.examples::<Action>().into_iter().find(|word| word.name() == "Kick");
    behaviour.states[0].actions.insert(0, kick.unwrap());
    let written = vocabulary.rewrite(&source(&file), &behaviour).unwrap();
    assert!(written.text().contains(KICK) && written.text().contains("/* up */"));
    assert_eq!(vocabulary.read(&written).unwrap(), behaviour);
}

#[test]
#[should_panic(expected = "two bot words are named `Kick`")]
fn a_name_is_registered_once() {
    vocabulary().add_action::<Kick>();
}

#[test]
fn an_action_presses_buttons_and_keeps_its_state_for_one_visit() {
    let mut rig = rig(&format!(
        r#"(states: [(name: "A", actions: [{KICK}], transitions: [(on: "done", to: "B")]),
            (name: "B", transitions: [(when: After(seconds: 0.75), to: "A")])])"#
    ));
    let held = (0..120).filter(|_| rig.step().buttons.holds(Buttons::ALT)).count();
    assert_eq!(held, 2 * 12, "two visits of two thinks each");
}

#[test]
fn a_goal_follows_the_marker_that_the_bot_is_shown() {
    let mut rig = rig(&doing("GoTo(goal: Ball)"));
    let (own, others) = (vec3(6.0, 0.0, 3.0), vec3(-2.0, 0.0, 0.0));
    let marker =
        |place, id| Landmark { place, sign: Sign::new(Ball {}), only_for: Some(NetId(id)) };
    rig.landmarks = vec![marker(others, 2), marker(own, 1)];
    assert!(rig.run_until(3.0, |rig| rig.feet().distance(own) < 0.7), "{}", rig.feet());
}

#[test]
fn a_bot_knows_only_the_facts_that_it_is_told() {
    let mut rig = rig(&waiting_for("HasBall"));
    rig.facts.tell(NetId(2), Possession);
    assert!(!rig.run_until(1.0, |rig| rig.is_in("B")));
    assert!(rig.brain.insight().senses::<Stopwatch>().is_none());
    rig.facts.tell(NetId(1), Possession);
    assert!(rig.run_until(0.2, |rig| rig.is_in("B")));
    let insight = rig.brain.insight();
    assert_eq!(insight.changes.last().unwrap().reason(&insight.chart), "HasBall is true");
}

#[test]
fn senses_remember_until_a_new_life_and_are_part_of_the_state() {
    let mut rig = rig(&waiting_for("Above(measure: Held(work: 0), value: 40)"));
    rig.facts.tell_all(Possession);
    rig.run(0.5);
    rig.facts = Facts::default();
    assert!(!rig.run_until(1.0, |rig| rig.is_in("B")));
    assert!(format!("{:?}", rig.brain.state()).contains("Stopwatch(30)"));
    rig.facts.tell_all(Possession);
    assert!(rig.run_until(0.3, |rig| rig.is_in("B")));
    rig.me.body.life += 1;
    rig.step();
    assert_eq!(rig.brain.insight().senses::<Stopwatch>().unwrap().0, 1);
}

#[test]
fn a_dear_word_uses_up_the_budget() {
    let skipped = |work: u32| {
        let mut rig = rig(&waiting_for(&format!("Above(measure: Held(work: {work}), value: 1)")));
        rig.run(10.0);
        rig.brain.workload().skipped_thinks
    };
    assert!(skipped(100) == 0 && skipped(20_000) > 50);
}

#[test]
fn controls_drive_only_their_own_pawn() {
    let mut rig = rig(&doing(KICK));
    rig.run(0.2);
    assert_eq!(rig.step().forward, 0);
    rig.facts.tell(NetId(1), OnWheels);
    assert_eq!(rig.step().forward, 77);
}
