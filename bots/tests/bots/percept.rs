//! The percept holds what the bot has sensed, and nothing else.

use crate::rig::{ENEMY, Rig, YARD, doing};
use glam::{Vec3, vec3};
use ringer_bots::{Brain, Hurt, Noise, Percept};

/// The bot faces +Z from behind the wall at z = -6, and the enemy walks along `path`.
fn percepts(path: impl Fn(f32) -> Vec3, is_loud: bool) -> Vec<Percept> {
    let mut rig = Rig::new(&YARD, &doing("Stand"), vec3(0.0, 0.0, -8.0), 1).with_enemy(path(0.0));
    let ticks = (0..120).map(|tick| {
        let place = path(tick as f32 / 120.0);
        rig.figures[0].pose.feet = place;
        rig.noises.extend(is_loud.then_some(Noise { maker: ENEMY, place, range: 14.0 }));
        rig.step();
        rig.ask(Brain::percept)
    });
    ticks.collect()
}

#[test]
fn moving_an_unseen_unheard_enemy_does_not_change_it() {
    let still = |_| vec3(0.0, 0.0, -2.0);
    let behind_the_wall = |time: f32| vec3(time * 3.0 - 1.5, 0.0, -2.0);
    let behind_the_back = |time: f32| vec3(time * 4.0, 0.0, -18.0);
    assert_eq!(percepts(still, false), percepts(behind_the_wall, false));
    assert_eq!(percepts(still, false), percepts(behind_the_back, false));
    assert_ne!(percepts(still, true), percepts(behind_the_wall, true));
}

#[test]
fn a_sound_arrives_late_and_only_roughly_placed() {
    let place = vec3(0.0, 0.0, -2.0);
    let all = percepts(|_| place, true);
    let first = all.iter().position(|percept| !percept.sounds.is_empty()).unwrap();
    assert!((21..28).contains(&first), "{first}");
    let (sound, enemy) = (&all[first].sounds[0], &all[first].enemies[0]);
    assert_eq!((sound.maker, sound.kind, enemy.visible), (ENEMY, "steps", false));
    assert!((0.001..1.1).contains(&sound.position.distance(place)));
}

#[test]
fn an_enemy_in_view_is_in_it_only_after_the_reaction_time() {
    let mut rig = Rig::new(&YARD, &doing("Stand"), Vec3::ZERO, 1).with_enemy(Vec3::Z * 8.0);
    rig.run(0.3);
    assert_eq!(rig.ask(Brain::percept).enemies, []);
    rig.run(0.3);
    let enemy = rig.ask(Brain::percept).enemies.remove(0);
    assert_eq!((enemy.id, enemy.visible, enemy.position), (ENEMY, true, Vec3::Z * 8.0));
}

#[test]
fn an_event_is_told_in_one_think() {
    let mut rig = Rig::new(&YARD, &doing("Stand"), Vec3::ZERO, 1);
    rig.me.hurt = Some(Hurt { from: Vec3::X, amount: 0.1 });
    let mut events = Vec::new();
    for _ in 0..10 {
        rig.run(0.1);
        events.extend(rig.ask(Brain::percept).events);
    }
    assert_eq!(events, ["spawn", "hurt"]);
    assert_eq!(rig.ask(Brain::percept).hurt.unwrap().direction, Vec3::X);
}
