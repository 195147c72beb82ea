//! The percept through whole matches: it holds all that a chart can know and no more, and the manual
//! and the Python client name its every field.

mod fields;
mod working_out;

use glam::{Vec3, vec3};
use ringer_bots::language::{Condition, Measure, Words};
use ringer_bots::learning::{Layout, LearningGuide};
use ringer_bots::{Brain, Percept, Situation, THINK_TICKS};
use ringer_game::scripts::Bot;
use ringer_game::simulation::{Equipment, Input, Simulation};
use ringer_rig::bout::{Bout, playing};
use ringer_rig::yard::shipped;
use ringer_rules::files::Source;
use ringer_rules::{Aim, Command, NetId, Tick, ticks_in};
use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::FRAC_PI_2;
use working_out::Knowledge;

/// A bot that fights, fetches, talks and keeps notes, so that every part of its percept is filled.
const BUSY: &str = r#"(variables: [(name: "fights")], states: [
    (name: "Roam", on_enter: [TakeRole(role: "scout")],
     actions: [Fetch(kind: Power), Fetch(kind: Armour), Fetch(kind: Weapon), Explore],
     transitions: [(when: EnemyVisible, to: "Fight")]),
    (name: "Fight", actions: [Shoot, Strafe],
     on_enter: [TakeRole(role: "fighter"), Add(name: "fights", value: 1), AddShared(name: "fights", value: 1),
                Tell(event: "foe", at: Enemy), Remember(name: "foe", goal: Enemy), StartTimer(name: "t", seconds: 1)],
     transitions: [(when: EnemyLost, held_s: 1, to: "Roam")])])"#;

/// Plays some matches, and shows `look` each living bot and guard twice a second, straight
/// after a think.
fn watch_matches(mut look: impl FnMut(&Brain, &Situation)) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("busy.ron"), BUSY).unwrap();
    for (mode, arena, seconds) in
        [("teams", "spire", 40.0), ("ctf", "works", 10.0), ("coop", "gauntlet", 10.0)]
    {
        let mut settings = playing(mode);
        (settings.arena, settings.time_limit_s) = (arena.into(), Some(600.0));
        settings.behaviours =
            vec![folder.path().join("busy.ron"), folder.path().join("busy.ron"), "veteran".into()];
        let mut simulation = Simulation::new(&shipped(), &settings, Tick(0)).unwrap();
        let join = |number| simulation.submit(Input::Join(simulation.bot(number)));
        let bots: Vec<_> = (0..6).filter_map(join).collect();
        simulation.submit(Input::Start);
        for round in 0..ticks_in(seconds) / 30 {
            (THINK_TICKS..30).for_each(|_| _ = simulation.step());
            for &bot in bots.iter().filter(|_| round % 20 == 0) {
                let arsenal = simulation.authority().rules().arsenal.iter();
                let slow = arsenal.filter(|(_, it)| !it.projectile.is_empty()).map(|(id, _)| id);
                let equipment = Equipment { health: 1.0, armour: 0.5, weapons: slow.collect() };
                simulation.submit(Input::Equip(bot, equipment));
            }
            for _ in 0..THINK_TICKS {
                let before: BTreeMap<_, _> =
                    brains(&simulation).map(|(id, it)| (id, thought_s(it))).collect();
                simulation.step();
                for (id, brain) in brains(&simulation) {
                    if before.get(&id).is_some_and(|&before| before < thought_s(brain)) {
                        look(brain, &simulation.authority().situation());
                    }
                }
            }
        }
    }
}

fn brains(simulation: &Simulation) -> impl Iterator<Item = (NetId, &Brain)> {
    let (objects, graph) = (simulation.objects(), simulation.graph());
    objects.iter().filter_map(move |(id, _)| Some((id, Bot::brain_of(objects, graph, id)?)))
}

/// A number that rises at each think.
fn thought_s(brain: &Brain) -> f32 {
    brain.time_in_states().map(|(_, seconds)| seconds).sum()
}

const CONDITIONS: &str = r#"[
    TimerRunning(name: "t"), HasRole(role: "scout"), WasTold(event: "foe", within_s: 2),
    InZone(name: "1"), InZone(name: "ring"), EnemyInZone(name: "Ring"), Owns(weapon: "Sniper"),
    EnemyHolds(weapon: "blaster"), PickupKnown(kind: Health), PickupKnown(kind: Armour),
    GoalOpen(goal: Enemy), GoalInSight(goal: Spot(name: "foe")), Not(of: [EnemyKnown]),
    All(of: [EnemyKnown, EnemyLost]), Any(of: [Overheated, EnemyVisible]),
    Greater(measure: Health, than: EnemyHealth), Less(measure: Ammo, than: Health),
    Above(measure: Speed, value: 3), Below(measure: Speed, value: 3)]"#;
const MEASURES: &str = r#"[
    Variable(name: "fights"), Shared(name: "fights"), Teammates(role: "scout"),
    TeammateHealth(role: "fighter"), ItemDue(item: "Armour"), ItemDistance(item: "Health"),
    GoalDistance(goal: Here), GoalDistance(goal: Enemy), GoalDistance(goal: Zone(name: "2")),
    GoalDistance(goal: Told(event: "foe")), GoalDistance(goal: Teammate(role: "")),
    GoalDistance(goal: Item(item: "Power")), GoalDistance(goal: Base)]"#;

#[test]
fn every_built_in_condition_and_measure_can_be_worked_out_from_the_percept() {
    let content = shipped();
    let vocabulary = content.registry().vocabulary();
    let read = |condition: String| {
        let text =
            format!(r#"(states: [(name: "A", transitions: [(to: "A", when: {condition})])])"#);
        let behaviour = vocabulary.read(&Source::new("words", text.as_bytes()).unwrap()).unwrap();
        behaviour.states[0].transitions[0].when.clone()
    };
    let Condition::All { of: mut conditions } = read(format!("All(of: {CONDITIONS})")) else {
        panic!()
    };
    let sum = read(format!("Above(measure: Sum(of: {MEASURES}), value: 0)"));
    let Condition::Above { measure: Measure::Sum { of: mut measures }, .. } = sum else { panic!() };
    conditions.extend(Condition::examples());
    measures.extend(Measure::examples());
    conditions.retain(|it| !working_out::UNSENSED.contains(&it.name()));
    measures.retain(|it| !working_out::UNSENSED.contains(&it.name()));

    let mut values = BTreeMap::<&str, BTreeSet<u32>>::new();
    watch_matches(|brain, situation| {
        let known = Knowledge::of(brain, situation);
        for condition in &conditions {
            let holds = brain.holds(condition, situation);
            assert_eq!(known.holds(condition), holds, "{condition:?} in {:?}", known.percept);
            values.entry(condition.name()).or_default().insert(holds.into());
        }
        let items = known.hello.weapons.iter().map(|it| Measure::ItemDue { item: it.name.clone() });
        for measure in measures.iter().cloned().chain(items) {
            let (number, worked_out) =
                (brain.measure(&measure, situation), known.measure(&measure));
            assert!(
                (number - worked_out).abs() < 1e-3,
                "{measure:?} is {number}, not {worked_out}, in {:?}",
                known.percept
            );
            values.entry(measure.name()).or_default().insert(number.to_bits());
        }
    });
    // The comparison shows little of a word that never changes.
    let constant: Vec<_> =
        values.iter().filter(|(_, all)| all.len() < 2).map(|(word, _)| word).collect();
    assert!(constant.len() * 8 < values.len(), "{constant:?}");
}

#[test]
fn a_learner_observes_the_same_numbers_as_a_policy_that_is_given_the_whole_percept() {
    let weapons = ["Blaster", "Shotgun", "Sniper"].map(str::to_owned).to_vec();
    let usual = Layout::new(&LearningGuide::default(), true, weapons);
    let layouts = [
        Layout { enemies: 0, ..usual.clone() },
        Layout { enemies: 5, goals: vec!["Base".to_owned()], ..usual.clone() },
        usual,
    ];
    let mut filled = BTreeSet::new();
    watch_matches(|brain, situation| {
        for layout in &layouts {
            let (mut row, mut of_whole) = (Vec::new(), Vec::new());
            brain.observe(layout, situation, &mut row);
            layout.observe(&brain.percept(situation), situation.world, &mut of_whole);
            assert_eq!(row, of_whole, "{layout:?}");
            let named = layout.names().into_iter().zip(row);
            filled.extend(named.filter(|(_, number)| *number != 0.0).map(|(name, _)| name));
        }
    });
    for part in ["enemy2.", "pickup.Health.", "goal.Base.", "weapon.Blaster.held_by_enemy"] {
        assert!(filled.iter().any(|name| name.starts_with(part)), "{part} in {filled:?}");
    }
}

/// The percepts of a bot that fights another for 20 s, while a person goes where `place` says at each
/// second, and runs about there if `runs`.
fn percepts(place: impl Fn(u32) -> Vec3, runs: bool) -> Vec<Percept> {
    let mut bout = Bout::in_yard(1, |yard| {
        // A sealed room in the middle of the fight, and an island out of earshot behind a wall.
        for (low, high) in [
            ([-3.0, -3.0], [3.0, -2.5]),
            ([-3.0, 2.5], [3.0, 3.0]),
            ([-3.0, -3.0], [-2.5, 3.0]),
            ([2.5, -3.0], [3.0, 3.0]),
        ] {
            yard.block(vec3(low[0], 0.0, low[1]), vec3(high[0], 6.0, high[1]));
        }
        yard.block(vec3(20.0, -1.0, -40.0), vec3(21.0, 9.0, 40.0));
        yard.block(vec3(50.0, -1.0, -15.0), vec3(80.0, 0.0, 15.0));
    });
    let person = bout.players[0];
    let bots =
        [0, 1].map(|number| bout.simulation.submit(Input::Join(bout.simulation.bot(number))));
    // The referee picks a spawn point by where everyone is, so the bots spawn first and never again.
    bout.place(&[Vec3::ZERO]);
    bout.wait(2);
    for (&bot, x) in bots.iter().flatten().zip([-5.0_f32, 5.0]) {
        let (feet, aim) = (vec3(x, 0.0, 8.0), Aim::from_radians(-x.signum() * FRAC_PI_2, 0.0));
        bout.simulation.submit(Input::Teleport { player: bot, feet, aim });
        bout.simulation.submit(Input::Invincible(bot, true));
    }
    let ticks = (0..ticks_in(20.0)).map(|tick| {
        if tick % 60 == 0 {
            let (feet, aim) = (place(tick / 60), Aim::from_radians(tick as f32, 0.0));
            bout.simulation.submit(Input::Teleport { player: person, feet, aim });
        }
        bout.play(
            &[Command { forward: if runs { Command::FULL_AXIS } else { 0 }, ..Command::default() }],
            1,
        );
        let simulation = &bout.simulation;
        let brain = Bot::brain_of(simulation.objects(), simulation.graph(), bots[0].unwrap());
        brain.unwrap().percept(&simulation.authority().situation())
    });
    ticks.collect()
}

#[test]
fn moving_an_unseen_unheard_enemy_changes_no_percept_of_a_match() {
    let still = percepts(|_| Vec3::ZERO, false);
    assert!(still.iter().any(|it| it.enemies.iter().any(|enemy| enemy.visible)));
    let about = |second: u32| vec3((second % 3) as f32 - 1.0, 0.0, (second % 2) as f32 - 1.0);
    assert!(still == percepts(about, false));
    assert!(still == percepts(|second| about(second) + Vec3::X * 65.0, true));
    // The same enemy does change it once they can be heard, or seen.
    assert!(still != percepts(about, true));
    assert!(still != percepts(|second| about(second) + Vec3::Z * 12.0, false));
}
