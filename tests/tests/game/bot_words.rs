//! The words of the shipped modes, and those that a game adds.

use ringer_bots::language::{Action, Condition, Goal, Measure, State, Transition, Variable};
use ringer_bots::{Behaviour, Brain, Chart, Facts, Me, Situation};
use ringer_game::content::read_source;
use ringer_game::scripts::Bot;
use ringer_game::simulation::{Deathmatch, Field, Input, MatchSettings, Mode, Simulation, Table};
use ringer_rig::bout::playing;
use ringer_rig::yard::shipped;
use ringer_rules::files::Source;
use ringer_rules::{PlayerName, Random, Tick};

#[test]
fn the_reference_page_is_up_to_date() {
    let page = include_str!("../../../docs/bot-vocabulary.md").replace('\r', "");
    assert!(
        page == ringer_modes::registry().vocabulary().reference(),
        "run `ringer bot vocabulary > docs/bot-vocabulary.md`"
    );
}

#[test]
fn shipped_bots_have_no_warnings() {
    let content = shipped();
    let folders = ["data/bots", "data/bots/modes", "data/bots/guards"];
    let mut paths: Vec<_> = folders.iter().flat_map(|folder| content.files_in(folder)).collect();
    paths.retain(|path| path.ends_with(".ron"));
    assert!(paths.len() >= 20);
    for path in paths {
        let source = read_source(&content.file(&path).unwrap()).unwrap();
        let chart = Chart::load(&source, content.registry().vocabulary()).unwrap();
        assert_eq!(chart.warnings(), [""; 0], "{path}");
    }
}

#[test]
fn every_word_loads_and_runs_outside_its_own_mode() {
    let registry = ringer_modes::registry();
    let vocabulary = registry.vocabulary();
    let mut conditions = vocabulary.examples::<Condition>();
    let above = |measure| Condition::Above { measure, value: 0.5 };
    conditions.extend(vocabulary.examples::<Measure>().into_iter().map(above));
    let open = |goal| Condition::GoalOpen { goal };
    conditions.extend(vocabulary.examples::<Goal>().into_iter().map(open));
    let held = |when| Transition { when, held_s: 99.0, to: "A".into(), ..Transition::default() };
    let state = State {
        name: "A".into(),
        actions: vocabulary.examples::<Action>(),
        transitions: conditions.into_iter().map(held).collect(),
        ..State::default()
    };
    let variables = vec![Variable { name: "grudge".into(), value: 0.0 }];
    let program = "bot.py".to_owned();
    let behaviour = Behaviour { program, variables, states: vec![state], ..Behaviour::default() };
    let source = Source::new("all.ron", ron::to_string(&behaviour).unwrap().as_bytes()).unwrap();
    let chart = Chart::load(&source, vocabulary).unwrap();
    assert_eq!(*chart.behaviour(), behaviour);

    let mut brain = Brain::new(chart.into(), Random::default());
    for tick in 0..30 {
        let situation = Situation {
            tick: Tick(tick),
            world: &Default::default(),
            navmesh: &Default::default(),
            tuning: &Default::default(),
            arsenal: &Default::default(),
            figures: &[],
            noises: &[],
            pickups: &[],
            missiles: &[],
            landmarks: &[],
            facts: &Facts::default(),
            radio: &Default::default(),
        };
        brain.think(&Me { health: 1.0, ..Me::default() }, &situation);
        brain.answer(Default::default());
    }
    assert!(brain.active_states().eq(["A"]) && !brain.insight().overran);
}

ringer_bots::word! {
    /// The mode has blown its whistle.
    struct Whistled;
}

struct Whistle;

impl ringer_bots::ConditionWord for Whistled {
    fn holds(&self, mind: &ringer_bots::Mind, _: &ringer_bots::Question) -> bool {
        mind.fact::<Whistle>().is_some()
    }
}

/// Blows a whistle from its 13th tick to its 24th.
#[derive(Debug)]
struct Drill;

impl Mode for Drill {
    fn name(&self) -> &'static str {
        "drill"
    }

    fn title(&self) -> &'static str {
        "Drill"
    }

    fn layout(&self) -> &'static str {
        Deathmatch.layout()
    }

    fn default_arena(&self) -> &'static str {
        Deathmatch.default_arena()
    }

    fn default_score_limit(&self) -> Option<u32> {
        None
    }

    fn arbitrate(&self, field: &mut Field) {
        if (13..=24).contains(&field.tick().0) {
            field.authority.tell_bots(Whistle);
        }
    }

    fn best_score(&self, _: &Table) -> Option<i32> {
        None
    }

    fn leader(&self, _: &Table) -> Option<PlayerName> {
        None
    }
}

#[test]
fn a_reloaded_file_may_use_a_word_of_the_game_and_a_fact_holds_for_one_tick() {
    let registry = ringer_modes::registry().mode(&Drill).bot_condition::<Whistled>();
    let content = ringer_game::content::Content::open(None, registry).unwrap();
    let settings = MatchSettings { mode: &Drill, ..playing("deathmatch") };
    let mut simulation = Simulation::new(&content, &settings, Tick(0)).unwrap();
    let bot = simulation.submit(Input::Join(simulation.bot(0))).unwrap();
    simulation.submit(Input::Start);
    let text = r#"(states: [
        (name: "Wait", transitions: [(when: Whistled, to: "Run")]),
        (name: "Run", transitions: [(when: Not(of: [Whistled]), to: "Wait")])])"#;
    simulation.submit(Input::Reload { behaviour: 0, text: text.to_owned() });
    let mut state_after = |ticks: u32| {
        for _ in 0..ticks {
            simulation.step();
        }
        let brain = Bot::brain_of(simulation.objects(), simulation.graph(), bot).unwrap();
        brain.active_states().collect::<String>()
    };
    assert_eq!([12, 12, 12].map(&mut state_after), ["Wait", "Run", "Wait"]);
}
