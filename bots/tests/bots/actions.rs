//! Each action does what the reference says.

use crate::rig::{DISCS, ENEMY, Rig, YARD, doing, load};
use glam::{Vec3, vec3};
use ringer_bots::{Landmark, Missile, Pickup, Sign};
use ringer_rules::weapons::{Trigger, WeaponId};
use ringer_rules::{Buttons, Faction, NetId, Team};

/// A bot that waits to notice things, runs `action`, and ends in "done" or "failed".
fn errand(action: &str, feet: Vec3) -> Rig<'static> {
    let file = format!(
        r#"(states: [(name: "Wait", transitions: [(held_s: 0.7, to: "Act")]),
            (name: "Act", actions: [{action}], transitions: [(on: "done", to: "done"), (on: "failed", to: "failed")]),
            (name: "done"), (name: "failed")])"#
    );
    Rig::new(&YARD, &file, feet, 1)
}

fn is_hidden(rig: &Rig) -> bool {
    !YARD.world.is_clear(rig.feet() + Vec3::Y * 1.6, rig.figures[0].pose.feet + Vec3::Y * 1.6)
}

#[test]
fn journeys_fail_when_there_is_nothing_to_go_to() {
    for action in [
        "Pursue",
        "Flee",
        "TakePosition",
        "Fetch(kind: Weapon)",
        "Search(radius_m: 5)",
        "TakeCover(within_m: 9)",
        "Ambush(wait_s: 1)",
        r#"FollowRoute(route: "")"#,
    ] {
        assert!(errand(action, Vec3::ZERO).run_until(1.2, |rig| rig.is_in("failed")), "{action}");
    }
}

#[test]
fn fetch_takes_a_weapon_from_upstairs() {
    let mut rig = errand("Fetch(kind: Weapon)", Vec3::ZERO);
    rig.pickups.push(Pickup::weapon(NetId(9), vec3(0.0, 4.0, 13.0), Some(DISCS)));
    assert!(rig.run_until(8.0, |rig| rig.is_in("done")));
    assert!(rig.me.loadout.owns(DISCS));
}

#[test]
fn cover_ambush_and_flight_end_out_of_sight() {
    for action in ["TakeCover(within_m: 12)", "Ambush(wait_s: 1)", "Flee"] {
        let mut rig = errand(action, vec3(3.0, 0.0, -4.0)).with_enemy(vec3(0.0, 0.0, 2.0));
        assert!(rig.run_until(8.0, |rig| rig.is_in("done")), "{action}");
        assert!(is_hidden(&rig), "{action} ended at {}", rig.feet());
    }
}

#[test]
fn pursuit_and_search_go_to_where_the_enemy_was() {
    let seen_at = vec3(0.0, 0.0, 9.0);
    for (action, within) in [("Pursue", 2.0), ("Search(radius_m: 5)", 5.5)] {
        let mut rig = errand(action, Vec3::ZERO).with_enemy(seen_at);
        rig.run(0.6);
        rig.figures[0].pose.feet = vec3(-10.0, 0.0, -10.0);
        assert!(rig.run_until(6.0, |rig| rig.is_in("done")), "{action}");
        assert!(rig.feet().distance(seen_at) < within, "{action} ended at {}", rig.feet());
    }
}

#[test]
fn go_to_follows_a_goal_that_has_moved_a_little() {
    let mut rig = Rig::new(&YARD, &doing("GoTo(goal: Base)"), Vec3::ZERO, 1);
    rig.me.faction = Faction::Team(Team::Blue);
    for place in [Vec3::X * 5.0, Vec3::X * 6.8] {
        let sign = Sign::default().base_of(Team::Blue);
        rig.landmarks = vec![Landmark { place, sign, only_for: None }];
        rig.run(2.0);
        assert!(rig.feet().distance(place) < 0.6, "{}", rig.feet());
    }
}

#[test]
fn a_bot_that_drew_a_tagging_gun_itself_can_put_it_away() {
    let file = r#"(states: [
        (name: "Judge", actions: [Wield(weapon: "Discs")], transitions: [(held_s: 30, to: "Fight")]),
        (name: "Fight", actions: [Wield(weapon: "Weapon")])])"#;
    let mut rig = Rig::new(&YARD, file, Vec3::ZERO, 1).with_enemy(Vec3::Z * 5.0);
    let gun = &mut rig.arsenal.weapons[1];
    (gun.tags, gun.trigger) = (true, Trigger::Paired);
    rig.me.loadout.pick_up(DISCS, &rig.arsenal);
    rig.run(30.0);
    assert!(!rig.shots.is_empty());
    assert!(rig.run_until(4.0, |rig| rig.me.loadout.current != DISCS));
}

#[test]
fn keep_range_closes_in_and_backs_off() {
    let enemy = vec3(16.0, 0.0, 10.0);
    for start in [8.0, -18.0] {
        let mut rig = errand("KeepRange(near_m: 8, far_m: 11), Aim", vec3(16.0, 0.0, start))
            .with_enemy(enemy);
        rig.run(4.0);
        assert!((8.0..11.0).contains(&rig.feet().distance(enemy)), "{}", rig.feet());
    }
}

#[test]
fn dodge_steps_out_of_the_path_of_a_shot_in_sight() {
    let sidestep = |z: f32| {
        let mut rig = Rig::new(&YARD, &doing("Dodge"), Vec3::ZERO, 1);
        rig.missiles.push(Missile {
            shooter: ENEMY,
            place: vec3(0.2, 1.0, z),
            velocity: Vec3::NEG_Z * z,
        });
        rig.run(1.0);
        rig.feet().x
    };
    assert!(sidestep(10.0) < -2.5);
    assert_eq!(sidestep(-4.0), 0.0);
}

#[test]
fn choose_weapon_puts_an_overheated_one_away() {
    let mut rig =
        Rig::new(&YARD, &doing("ChooseWeapon, Shoot"), Vec3::ZERO, 1).with_enemy(Vec3::Z * 25.0);
    rig.me.loadout = rig.me.loadout.renewed(&[DISCS, WeaponId(0)]);
    assert!(rig.run_until(1.0, |rig| rig.me.loadout.current == WeaponId(0)));
    assert!(rig.run_until(3.0, |rig| rig.me.loadout.current == DISCS));
    assert!(rig.me.loadout.magazine(WeaponId(0)).overheated);
}

#[test]
fn choose_target_prefers_the_wounded_to_the_near() {
    let target = |prefer: &str, reloads: bool| {
        let file = doing(&format!("ChooseTarget(prefer: {prefer})"));
        let mut rig = Rig::new(&YARD, &file, Vec3::ZERO, 1)
            .with_enemy(Vec3::Z * 4.0)
            .with_enemy(vec3(2.0, 0.0, 11.0));
        rig.run(1.0);
        if reloads {
            rig.brain.reload(load(&doing("Stand")).unwrap().into());
        }
        rig.me.dealt = Some((NetId(3), 0.6));
        rig.run(0.2);
        rig.brain.insight().target
    };
    assert_eq!([target("Nearest", false), target("Weakest", false)], [ENEMY, NetId(3)].map(Some));
    assert_eq!(target("Weakest", true), Some(ENEMY), "the old chart's choice outlived it");
}

#[test]
fn an_action_on_entry_runs_once_and_a_dead_bot_presses_nothing() {
    let file = r#"(states: [(name: "A", on_enter: [Jump], actions: [Crouch])])"#;
    let mut rig = Rig::new(&YARD, file, Vec3::ZERO, 1);
    assert!(rig.run_until(0.5, |rig| rig.feet().y > 1.0));
    rig.run(1.0);
    assert!(!rig.run_until(2.0, |rig| !rig.me.body.grounded) && rig.me.body.crouched);
    rig.me.health = 0.0;
    assert_eq!(rig.step().buttons, Buttons::default());
}
