//! What a duellist senses, learns and does about it.

use crate::ring::{BOSS, CHALLENGER, Ring, doing, load, shipped};
use glam::Vec3;
use ringer_duel::bots::Estimate;
use ringer_duel::combat::{ActionId, Outcome, Side, Slot, Step};
use std::sync::Arc;

const STANDS: &str = r#"(states: [(name: "Only", actions: [Stand, Aim])])"#;

fn theirs(slot: Slot, corrupt: bool) -> ActionId {
    ActionId { side: Side::Challenger, slot, corrupt }
}

fn estimate(ring: &Ring, action: ActionId) -> Option<Estimate> {
    ring.lessons().estimates().find(|(id, _)| *id == action).map(|(_, estimate)| estimate)
}

/// Has the challenger use `slot` again and again from `metres` away, whether or not that reaches.
fn drill(ring: &mut Ring, slot: Slot, metres: f32, seconds: f32) {
    ring.run(seconds, |ring| {
        if ring.duellist(CHALLENGER).stance.is_free() {
            ring.duellist(BOSS).body.feet.x = metres / 2.0;
            ring.duellist(CHALLENGER).body.feet.x = -metres / 2.0;
        }
        ring.duellist(CHALLENGER).presses[slot as usize] = 2;
    });
}

fn hits_on(side: Side, ring: &Ring) -> usize {
    let clashes = ring.bout.clashes.iter().filter(|clash| clash.action.side != side);
    clashes.filter(|clash| matches!(clash.outcome, Outcome::Hit { .. })).count()
}

#[test]
fn reach_is_learned_from_hits_and_misses_and_anew_after_corruption() {
    let mut ring = Ring::new([STANDS; 2], 6.0, 1);
    let reach = |ring: &Ring, slot, corrupt| estimate(ring, theirs(slot, corrupt)).unwrap().reach_m;
    // It starts from its own: 4.25 m for the blade, 18 m for bolts and 5 m for the signature move.
    drill(&mut ring, Slot::Melee, 2.8, 3.0);
    drill(&mut ring, Slot::Melee, 3.5, 5.0);
    assert!((2.8..3.5).contains(&reach(&ring, Slot::Melee, false)), "{:?}", ring.lessons());
    drill(&mut ring, Slot::Ranged, 13.0, 2.0);
    assert!((9.4..=10.0).contains(&reach(&ring, Slot::Ranged, false)));
    drill(&mut ring, Slot::Signature, 8.0, 2.0);
    drill(&mut ring, Slot::Signature, 8.8, 25.0);
    assert!((8.0..8.8).contains(&reach(&ring, Slot::Signature, false)));

    ring.health[CHALLENGER] = 0.1;
    assert_eq!(estimate(&ring, theirs(Slot::Melee, true)), None);
    drill(&mut ring, Slot::Melee, 5.2, 4.0);
    drill(&mut ring, Slot::Ranged, 16.0, 4.0);
    assert!((5.2..6.6).contains(&reach(&ring, Slot::Melee, true)));
    assert!((13.5..=14.0).contains(&reach(&ring, Slot::Ranged, true)));
}

#[test]
fn a_stroke_with_no_wind_up_is_learned_where_the_bot_itself_has_bolts() {
    let mut ring = Ring::new([STANDS; 2], 6.0, 1);
    let jab = Step { windup_s: 0.0, damage: 5.0, reach_m: 3.0, ..Step::default() };
    let actions = &mut Arc::make_mut(&mut ring.bout.repertoire).challenger;
    actions.iter_mut().find(|action| action.slot == Slot::Ranged).unwrap().steps = vec![jab];
    drill(&mut ring, Slot::Ranged, 3.0, 3.0);
    drill(&mut ring, Slot::Ranged, 4.0, 8.0);
    let learned = estimate(&ring, theirs(Slot::Ranged, false)).unwrap();
    assert!(learned.bolt_speed.is_none() && (3.0..4.0).contains(&learned.reach_m), "{learned:?}");
}

#[test]
fn what_cancels_its_attack_is_learned_and_no_longer_feared_once_it_is_replaced() {
    let careful = r#"(states: [
        (name: "Throw", actions: [Perform(slot: Ranged)],
         transitions: [(when: Above(measure: CancelRisk(slot: Ranged), value: 0.5), to: "Wary")]),
        (name: "Wary", actions: [Aim],
         transitions: [(when: Below(measure: CancelRisk(slot: Ranged), value: 0.1), held_s: 1, to: "Throw")]),
    ])"#;
    let mut ring = Ring::new([careful, &doing("Aim, Parry(slot: Melee)")], 13.0, 1);
    let throws = |ring: &mut Ring, seconds| {
        let before = ring.duellist(BOSS).stance.acts;
        ring.run(seconds, |_| {});
        ring.duellist(BOSS).stance.acts - before
    };
    assert!(throws(&mut ring, 10.0) > 0);
    let (by, own, share) = ring.lessons().cancels().next().unwrap();
    assert!((by, own.slot) == (theirs(Slot::Melee, false), Slot::Ranged) && share > 0.5);
    assert_eq!(throws(&mut ring, 5.0), 0);
    ring.health[CHALLENGER] = 0.4;
    assert!(throws(&mut ring, 5.0) > 0);
}

#[test]
fn it_dashes_ahead_of_a_thrust_once_it_has_felt_the_reach_and_never_without_learning() {
    let hits = |learns: bool| {
        let boss = format!(
            r#"(traits: (reaction_s: 0.2, learns: {learns}),
                states: [(name: "Only", actions: [Stand, Evade(dash_from: 10)])])"#
        );
        let (mut ring, mut hits) = (Ring::new([&boss, STANDS], 7.5, 1), 0);
        ring.run(40.0, |ring| {
            hits += hits_on(Side::Boss, ring);
            if ring.duellist(CHALLENGER).cooldown_s(Slot::Signature) < 1.0 {
                ring.duellist(BOSS).body.feet = Vec3::new(3.75, 0.01, 0.0);
            }
            ring.duellist(CHALLENGER).presses[Slot::Signature as usize] = 2;
        });
        (hits, ring.duellist(CHALLENGER).stance.acts)
    };
    assert_eq!([hits(true), hits(false)], [(1, 6), (6, 6)]);
}

#[test]
fn nothing_in_the_challengers_files_reaches_the_boss_before_it_is_seen_in_use() {
    let boss = shipped("bots/modes/boss.ron");
    let mut rings = [(); 2].map(|()| Ring::new([&boss, &doing("Aim, Strafe")], 12.0, 3));
    let repertoire = Arc::make_mut(&mut rings[1].bout.repertoire);
    let actions = repertoire.challenger.iter_mut().chain(&mut repertoire.corruption);
    for step in actions.flat_map(|action| &mut action.steps) {
        (step.reach_m, step.cancels, step.damage, step.windup_s) = (30.0, 9, 99.0, 1.0);
    }
    let course = |ring: &mut Ring, slot: Option<Slot>| {
        let mut commands = Vec::new();
        ring.run(20.0, |ring| {
            commands.push(ring.commands[BOSS]);
            slot.inspect(|&slot| ring.duellist(CHALLENGER).presses[slot as usize] = 2);
        });
        commands
    };
    let [first, second] = &mut rings;
    assert!(course(first, None) == course(second, None));
    assert!(first.duellist(BOSS).stance.acts > 5);
    assert!(course(first, Some(Slot::Signature)) != course(second, Some(Slot::Signature)));
}

#[test]
fn a_wind_up_is_noticed_no_sooner_than_the_reaction_time() {
    let watchful = r#"(traits: (reaction_s: 0.3), states: [
        (name: "Calm", transitions: [(when: Above(measure: Threat, value: 0), to: "Alarmed")]),
        (name: "Alarmed"),
    ])"#;
    let mut ring = Ring::new([watchful, STANDS], 4.0, 1);
    ring.run(1.0, |_| {});
    ring.duellist(CHALLENGER).presses[Slot::Signature as usize] = 2;
    let mut calm_ticks = 0;
    ring.run(1.0, |ring| calm_ticks += u32::from(ring.brains[BOSS].insight().changes.len() == 1));
    assert!((18..=25).contains(&calm_ticks), "{calm_ticks}");
}

#[test]
fn the_five_bosses_differ_only_in_name_and_temperament() {
    let balanced = shipped("bots/modes/boss.ron");
    for temperament in ["Close", "Cautious", "Aggressive", "Defensive"] {
        let expected = balanced
            .replace("temperament: Balanced", &format!("temperament: {temperament}"))
            .replace(r#"name: "Boss""#, &format!(r#"name: "{temperament} boss""#));
        let file = format!("bots/modes/boss-{}.ron", temperament.to_lowercase());
        assert!(shipped(&file) == expected, "{file}");
    }
}

#[test]
fn the_slot_that_has_no_button_is_refused() {
    for state in [
        "actions: [Parry(slot: Move)]",
        r#"transitions: [(when: Above(measure: Reach(slot: Move), value: 0), to: "A")]"#,
    ] {
        let error = load(&format!(r#"(states: [(name: "A", {state})])"#)).err().unwrap();
        assert!(error.to_string().contains("`Move` has no button"), "{error}");
    }
}
