//! What a bot knows of pickups, the words that use it, and the choice of weapon.

use crate::rig::{DISCS, ENEMY, Rig, YARD, doing};
use glam::{Vec3, vec3};
use ringer_bots::language::Gear;
use ringer_bots::{Brain, Percept, Pickup, unknown_weapons};
use ringer_rules::files::Source;
use ringer_rules::weapons::{Trigger, Weapon, WeaponId};
use ringer_rules::{NetId, Tick};

const PAD: Vec3 = vec3(0.0, 0.0, 9.0);
const REFILL_S: f32 = 20.0;

/// A bot that has found a pickup ahead of it.
fn beside(gear: Gear, heard_m: f32, file: &str) -> Rig<'static> {
    let mut rig = Rig::new(&YARD, file, Vec3::ZERO, 1);
    let (id, refill_s, power_s) = (NetId(9), REFILL_S, 5.0);
    let pickup = Pickup { id, place: PAD, gear, refill_s, power_s, heard_m, ..Pickup::default() };
    rig.pickups.push(Pickup { stocked: true, ..pickup });
    rig.run(0.2);
    rig
}

fn snatch(rig: &mut Rig) -> Tick {
    rig.pickups[0].stocked = false;
    rig.pickups[0].taker = Some(ENEMY);
    rig.tick
}

fn percept(rig: &Rig) -> Percept {
    rig.ask(Brain::percept)
}

/// Puts the bot behind the wall, from where it cannot see the pad.
fn hide(rig: &mut Rig) {
    rig.me.body = rig.me.body.placed_at(vec3(0.0, 0.01, -8.0));
    rig.run(0.2);
}

fn once(condition: &str) -> String {
    format!(
        r#"(states: [(name: "No", transitions: [(when: {condition}, to: "Yes")]), (name: "Yes")])"#
    )
}

#[test]
fn a_taking_in_earshot_gives_the_timer_and_the_taker_after_a_reaction() {
    let mut rig = beside(Gear::Power, 40.0, &once("EnemyHasPower"));
    hide(&mut rig);
    snatch(&mut rig);
    rig.run(0.2);
    assert!(percept(&rig).pickups[0].stocked && rig.is_in("No"));
    rig.run(1.8);
    let Percept { pickups, enemies, sounds, .. } = percept(&rig);
    assert!(pickups[0].timed && (pickups[0].due_s - (REFILL_S - 2.0)).abs() < 0.05, "{pickups:?}");
    assert!(rig.is_in("Yes") && enemies[0].position.distance(PAD) < 3.0);
    assert_eq!((enemies[0].id, sounds[0].kind), (ENEMY, "pickup"));
    rig.run(3.5);
    assert!(!percept(&rig).enemies[0].has_power);
}

#[test]
fn a_taking_that_is_neither_seen_nor_heard_changes_nothing() {
    let [quiet, taken] = [false, true].map(|is_taken| {
        let mut rig = beside(Gear::Armour, 10.0, &doing("Stand"));
        hide(&mut rig);
        if is_taken {
            snatch(&mut rig);
        }
        rig.run(2.0);
        format!("{:?}", rig.brain.state())
    });
    assert_eq!(quiet, taken);
}

#[test]
fn an_item_that_is_found_gone_is_due_within_its_whole_timer() {
    let mut rig = beside(Gear::Armour, 0.0, &doing("Stand"));
    snatch(&mut rig);
    rig.run(5.0);
    let pickup = &percept(&rig).pickups[0];
    assert!(!pickup.timed && (15.0..15.6).contains(&pickup.due_s), "{pickup:?}");
}

#[test]
fn a_sound_times_an_item_that_is_found_only_later_and_in_another_life() {
    let mut rig = Rig::new(&YARD, &doing("Stand"), vec3(0.0, 0.0, -8.0), 1);
    let (gear, refill_s, heard_m) = (Gear::Armour, REFILL_S, 40.0);
    rig.pickups.push(Pickup { place: PAD, gear, refill_s, heard_m, ..Pickup::default() });
    snatch(&mut rig);
    rig.run(3.0);
    assert!(percept(&rig).pickups.is_empty() && percept(&rig).enemies[0].has_armour);
    rig.me.body = rig.me.body.placed_at(Vec3::Y * 0.01);
    rig.run(1.0);
    assert!((percept(&rig).pickups[0].due_s - 16.0).abs() < 0.05);
}

#[test]
fn item_due_counts_down_and_is_unknown_for_what_was_never_found() {
    let due = |item: &str| {
        let measure = format!("measure: ItemDue(item: {item:?})");
        let soon = format!("All(of: [Above({measure}, value: 0), Below({measure}, value: 5)])");
        let mut rig = beside(Gear::Armour, 40.0, &once(&soon));
        let taken = snatch(&mut rig);
        rig.run_until(25.0, |rig| rig.is_in("Yes")).then(|| rig.tick.seconds_since(taken).round())
    };
    assert_eq!(["armour", "Power", "Nothing"].map(due), [Some(15.0), None, None]);
}

#[test]
fn await_item_leaves_the_legs_free_and_then_arrives_just_early() {
    let file = r#"(states: [
        (name: "Idle", transitions: [(when: After(seconds: 1), to: "Wait")]),
        (name: "Wait", actions: [AwaitItem(item: "Power", early_s: 2), Stand],
         transitions: [(on: "done", to: "Got"), (on: "failed", to: "Lost")]),
        (name: "Got"), (name: "Lost")])"#;
    let mut rig = beside(Gear::Power, 60.0, file);
    hide(&mut rig);
    let (start, taken) = (rig.feet(), snatch(&mut rig));
    rig.run(14.0);
    assert!(rig.feet().distance(start) < 0.1);
    assert!(rig.run_until(6.0, |rig| rig.feet().distance(PAD) < 1.0));
    let early_s = REFILL_S - rig.tick.seconds_since(taken);
    assert!((1.5..2.5).contains(&early_s), "{early_s}");
    rig.run(early_s - 0.05);
    assert!(rig.is_in("Wait"));
    rig.pickups[0].stocked = true;
    rig.run(0.5);
    assert!(rig.is_in("Got"));
}

#[test]
fn fetch_item_passes_a_nearer_weapon_for_the_one_that_it_names() {
    let file = r#"(states: [
        (name: "Go", actions: [FetchItem(item: "discs")], transitions: [(on: "done", to: "Got")]),
        (name: "Got")])"#;
    let mut rig = Rig::new(&YARD, file, Vec3::ZERO, 1);
    rig.arsenal.weapons.push(Weapon { name: "Other".into(), key: 3, ..Weapon::default() });
    rig.pickups.push(Pickup::weapon(NetId(8), vec3(-3.0, 0.0, 4.0), Some(WeaponId(2))));
    rig.pickups.push(Pickup::weapon(NetId(9), vec3(5.0, 0.0, 9.0), Some(DISCS)));
    assert!(rig.run_until(4.0, |rig| rig.is_in("Got")));
    assert!(rig.me.loadout.owns(DISCS) && !rig.me.loadout.owns(WeaponId(2)));
}

#[test]
fn a_bot_knows_its_own_armour_and_power_and_sees_its_enemys() {
    let own = "Above(measure: Armour, value: 0.4), Above(measure: Power, value: 3)";
    let file = once(&format!("All(of: [{own}, EnemyHasArmour, EnemyHasPower])"));
    let holds = |missing: usize| {
        let mut rig = Rig::new(&YARD, &file, Vec3::ZERO, 1).with_enemy(PAD);
        rig.me.armour = if missing == 0 { 0.0 } else { 0.5 };
        rig.me.power_s = if missing == 1 { 0.0 } else { 4.0 };
        rig.figures[0].has_armour = missing != 2;
        rig.figures[0].has_power = missing != 3;
        rig.run_until(1.0, |rig| rig.is_in("Yes"))
    };
    assert_eq!([0, 1, 2, 3, 4].map(holds), [false, false, false, false, true]);
}

#[test]
fn the_checker_knows_the_names_of_items() {
    let warnings = |item: &str| {
        let file = doing(&format!("FetchItem(item: {item:?})"));
        unknown_weapons(&Source::new("bot.ron", file.as_bytes()).unwrap(), &["Rail".to_owned()])
    };
    assert!(warnings("power").is_empty() && warnings("Rail").is_empty());
    assert!(warnings("Armor")[0].contains("did you mean `Armour`"), "{:?}", warnings("Armor"));
}

/// The enemy crosses the edge of the short weapon's range three times a second, and that weapon
/// runs dry after two shots.
#[test]
fn choose_weapon_does_not_flicker_at_the_edge_of_a_range_or_of_a_pool() {
    let mut rig = Rig::new(&YARD, &doing("ChooseWeapon, Shoot"), Vec3::ZERO, 1).with_enemy(PAD);
    let (trigger, damage, range_m) = (Trigger::Single, 200.0, 8.0);
    rig.arsenal.weapons[1] =
        Weapon { trigger, damage, range_m, pool: 2, refill_per_s: 1.0, ..Weapon::default() };
    rig.me.loadout = rig.me.loadout.renewed(&[WeaponId(0), WeaponId(1)]);
    let (mut held, mut switches) = (rig.me.loadout.current, Vec::new());
    rig.run_until(60.0, |rig| {
        rig.figures[0].pose.feet.z = if rig.tick.0 / 20 % 2 == 0 { 7.0 } else { 9.0 };
        if std::mem::replace(&mut held, rig.me.loadout.current) != held {
            switches.push(rig.tick);
        }
        false
    });
    assert!((10..50).contains(&switches.len()), "{}", switches.len());
    assert!(switches.windows(2).all(|pair| pair[1].seconds_since(pair[0]) > 0.6), "{switches:?}");
}

#[test]
fn choose_weapon_does_not_snatch_back_from_a_weapon_just_picked_up() {
    let mut rig = Rig::new(&YARD, &doing("ChooseWeapon, Fetch(kind: Weapon)"), Vec3::ZERO, 1);
    rig.pickups.push(Pickup::weapon(NetId(9), PAD, Some(DISCS)));
    assert!(rig.run_until(3.0, |rig| rig.me.loadout.current == DISCS));
    assert!(!rig.run_until(1.9, |rig| rig.me.loadout.current != DISCS));
    assert!(rig.run_until(0.3, |rig| rig.me.loadout.current != DISCS));
}
