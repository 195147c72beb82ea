//! A bot knows what it saw, heard and felt, and nothing else.

use crate::rig::{DISCS, ENEMY, Rig, YARD, Yard, doing};
use glam::{Vec3, vec3};
use ringer_bots::{Hurt, Missile, Noise, Pickup};
use ringer_rules::NetId;

fn watcher(feet: Vec3) -> Rig<'static> {
    Rig::new(&YARD, &doing("Stand"), feet, 1)
}

#[test]
fn a_hidden_silent_enemy_changes_nothing() {
    let yard = Yard::build(|yard| {
        yard.add_box(vec3(-15.0, -1.0, -15.0), vec3(15.0, 0.0, 30.0));
        yard.add_box(vec3(-15.0, 0.0, 15.0), vec3(15.0, 9.0, 15.5));
        yard.add_box(vec3(-2.0, 0.0, -2.0), vec3(2.0, 3.0, 2.0));
    });
    let files = [
        include_str!("../../../data/bots/regular.ron"),
        include_str!("../../../data/bots/veteran.ron"),
        include_str!("../../../data/bots/brawler.ron"),
        include_str!("../../../data/bots/marksman.ron"),
    ];
    for file in files {
        let play = |lurker_z: Option<f32>| {
            // One enemy is in plain view, so that the bot has a fight to change.
            let mut rig =
                Rig::new(&yard, file, vec3(5.0, 0.0, -5.0), 7).with_enemy(vec3(12.0, 0.0, 13.0));
            if let Some(z) = lurker_z {
                let place = vec3(0.0, 0.0, z);
                rig = rig.with_enemy(place);
                rig.pickups.push(Pickup::weapon(NetId(9), place, Some(DISCS)));
                rig.missiles.push(Missile {
                    shooter: NetId(3),
                    place: place + Vec3::Y,
                    velocity: Vec3::NEG_Z,
                });
            }
            let commands = (0..1800).map(|tick| {
                if let Some(lurker) = rig.figures.get_mut(1) {
                    lurker.pose.feet.x = 10.0 - (tick % 200) as f32 / 10.0;
                }
                rig.step()
            });
            commands.collect::<Vec<_>>()
        };
        let alone = play(None);
        assert!(alone == play(Some(16.5)), "the lurker behind the wall was sensed");
        assert!(alone != play(Some(3.0)), "the same lurker in the open must matter");
    }
}

#[test]
fn sight_needs_the_cone_a_clear_line_and_the_reaction_time() {
    let notices = |from: Vec3, enemy: Vec3, seconds: f32| {
        watcher(from)
            .with_enemy(enemy)
            .run_until(seconds, |rig| !rig.brain.insight().contacts.is_empty())
    };
    assert!(notices(Vec3::ZERO, vec3(3.0, 0.0, 3.0), 0.55));
    assert!(!notices(Vec3::ZERO, vec3(3.0, 0.0, 3.0), 0.34));
    assert!(!notices(Vec3::ZERO, vec3(5.0, 0.0, 2.0), 3.0));
    assert!(!notices(vec3(0.0, 0.0, -9.0), Vec3::ZERO, 3.0));
}

#[test]
fn a_sound_in_range_is_placed_roughly_and_then_forgotten() {
    let place = vec3(0.0, 0.0, -15.0);
    let mut rig = watcher(Vec3::ZERO);
    rig.noises.push(Noise { maker: ENEMY, place, range: 14.0 });
    rig.run(1.0);
    assert_eq!(rig.brain.insight().target, None);

    rig.noises.push(Noise { maker: ENEMY, place, range: 16.0 });
    rig.run(1.0);
    let contact = rig.brain.insight().contacts[0];
    assert!(!contact.visible && (0.01..3.0).contains(&contact.feet.distance(place)));
    rig.run(8.0);
    assert_eq!(rig.brain.insight().target, None);
}

#[test]
fn a_bot_remembers_where_an_enemy_was_and_not_where_it_went() {
    let mut rig = watcher(vec3(0.0, 0.0, -12.0)).with_enemy(vec3(0.0, 0.0, -8.0));
    rig.run(1.0);
    rig.figures[0].pose.feet = Vec3::ZERO;
    rig.run(1.0);
    let contact = rig.brain.insight().contacts[0];
    assert_eq!((contact.visible, contact.feet), (false, vec3(0.0, 0.0, -8.0)));
}

#[test]
fn the_last_sound_of_a_victim_does_not_bring_them_back() {
    let mut rig = watcher(Vec3::ZERO);
    rig.noises.push(Noise { maker: ENEMY, place: Vec3::NEG_Z * 4.0, range: 40.0 });
    rig.step();
    (rig.me.dealt, rig.me.kills) = (Some((ENEMY, 1.0)), 1);
    assert!(!rig.run_until(1.0, |rig| rig.brain.insight().target.is_some()));
}

#[test]
fn a_hit_from_behind_turns_the_bot_round() {
    let mut rig =
        Rig::new(&YARD, &doing("LookAtThreat"), Vec3::ZERO, 1).with_enemy(vec3(0.0, 0.0, -4.0));
    rig.run(1.0);
    assert_eq!(rig.brain.insight().target, None);
    rig.me.hurt = Some(Hurt { from: Vec3::NEG_Z, amount: 0.1 });
    assert!(rig.run_until(1.5, |rig| rig.brain.insight().target == Some(ENEMY)));
}

#[test]
fn a_shot_and_a_hit_by_a_known_enemy_take_the_reaction_time_too() {
    let file = r#"(traits: (reaction_s: 0.5), states: [
        (name: "Calm", actions: [ChooseTarget(prefer: Attacker)], transitions: [
            (when: All(of: [EnemyVisible, Not(of: [EnemyPeaceful(for_s: 1)])]), to: "Roused")]),
        (name: "Roused")])"#;
    let (near, far) = (Vec3::Z * 4.0, vec3(8.0, 0.0, 9.0));
    let mut rig = Rig::new(&YARD, file, Vec3::ZERO, 1).with_enemy(near).with_enemy(far);
    rig.run(1.0);
    rig.me.hurt = Some(Hurt { from: far, amount: 0.1 });
    let has_turned = |rig: &mut Rig| rig.brain.insight().target == Some(NetId(3));
    assert!(!rig.run_until(0.45, has_turned) && rig.run_until(0.2, has_turned));
    rig.noises.push(Noise { maker: NetId(3), place: far, range: 40.0 });
    let is_roused = |rig: &mut Rig| rig.is_in("Roused");
    assert!(!rig.run_until(0.45, is_roused) && rig.run_until(0.2, is_roused));
}

#[test]
fn only_pickups_that_were_seen_are_known() {
    let mut rig = watcher(Vec3::ZERO);
    for (id, z) in [(7, 5.0), (8, -3.0)] {
        rig.pickups.push(Pickup::weapon(NetId(id), Vec3::Z * z, Some(DISCS)));
    }
    rig.run(1.0);
    assert_eq!(
        rig.brain.insight().pickups.iter().map(|pickup| pickup.id).collect::<Vec<_>>(),
        [NetId(7)]
    );
}
