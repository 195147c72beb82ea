//! Each shipped weapon in a match, against the numbers of its own file.

use glam::{Vec3, vec3};
use ringer_game::scripts::{HealthSync, Inventory};
use ringer_rig::bout::{AHEAD, Bout, playing};
use ringer_rig::rig::pressing;
use ringer_rig::yard::{DataCopy, Yard, shipped};
use ringer_rules::weapons::{Trigger, Weapon};
use ringer_rules::{Buttons, ticks_in};

const WEAPONS: [&str; 7] = ["blaster", "shotgun", "rifle", "duals", "sniper", "launcher", "flamer"];

/// A shooter with `name` in hand, and others who can take any damage at `distances` ahead.
fn firing_range(data: &DataCopy, name: &str, distances: &[f32]) -> (Bout, Weapon) {
    let mut yard = Yard::open(&data.content());
    yard.spawner(Vec3::ZERO, &[name]);
    let mut bout = Bout::new(&data.content(), yard, distances.len() + 1, playing("deathmatch"));
    let places: Vec<_> = [0.0].iter().chain(distances).map(|&z| Vec3::Z * z).collect();
    bout.place(&places);
    bout.wait(30);
    let held = bout.of::<Inventory>(0).loadout().current;
    let weapon = bout.simulation.authority().rules().arsenal.get(held).unwrap().clone();
    (bout, weapon)
}

fn sturdy() -> DataCopy {
    let data = DataCopy::new();
    data.tune_player(|health: &mut HealthSync| *health.max_health = 10_000.0);
    data
}

#[test]
fn every_weapon_does_the_damage_of_its_file_at_the_pace_of_its_file_until_it_overheats() {
    let data = sturdy();
    for name in WEAPONS {
        let (mut bout, weapon) =
            firing_range(&data, name, &[if name == "launcher" { 4.0 } else { 1.0 }]);
        let (delay, charge) = (ticks_in(weapon.delay_s), ticks_in(weapon.charge.seconds));
        // The fastest fingers there can be.
        let fingers = |bout: &Bout| {
            let loadout = bout.of::<Inventory>(0).loadout();
            let lets_go = match weapon.trigger {
                Trigger::Single | Trigger::Burst => loadout.trigger_spent,
                Trigger::Charged => loadout.charged(&weapon) == 1.0,
                _ => false,
            };
            vec![pressing(if lets_go { Buttons(0) } else { Buttons::FIRE }, AHEAD)]
        };
        let (damage, gaps) = match weapon.trigger {
            Trigger::Charged => (weapon.charge.damage, vec![delay + charge]),
            Trigger::Continuous => (weapon.damage * weapon.delay_s, vec![delay]),
            Trigger::Burst => {
                let within = vec![ticks_in(weapon.burst.gap_s); weapon.burst.shots as usize - 1];
                (weapon.damage, [within, vec![delay]].concat())
            }
            _ => (weapon.damage * weapon.pellets as f32, vec![delay]),
        };
        let gaps: Vec<_> = gaps.into_iter().cycle().take(weapon.pool as usize - 1).collect();
        let slack = if weapon.trigger == Trigger::Charged { charge + 20 } else { 20 };
        let wounds = bout.wounds(1, gaps.iter().sum::<u32>() + slack, fingers);

        assert_eq!(
            wounds.windows(2).map(|pair| pair[1].0 - pair[0].0).collect::<Vec<_>>(),
            gaps,
            "{name}"
        );
        assert!(wounds.iter().all(|(_, lost)| (lost - damage).abs() < 0.01), "{name}: {wounds:?}");
        let loadout = bout.of::<Inventory>(0).loadout();
        assert!(loadout.magazine(loadout.current).overheated, "{name}");
    }
}

#[test]
fn both_buttons_double_the_rate_of_the_dual_guns() {
    let (mut bout, weapon) = firing_range(&sturdy(), "duals", &[2.0]);
    let wounds =
        bout.wounds(1, 60, |_| vec![pressing(Buttons(Buttons::FIRE.0 | Buttons::ALT.0), AHEAD)]);
    assert_eq!(wounds.len() as f32, (2.0 / weapon.delay_s).round());
}

#[test]
fn a_flame_is_wide_passes_through_bodies_and_ends_at_its_range_or_a_wall() {
    let (mut bout, _) = firing_range(&sturdy(), "flamer", &[3.0, 6.0, 10.0]);
    bout.place(&[Vec3::ZERO, vec3(0.8, 0.0, 3.0)]);
    bout.play(&[pressing(Buttons::FIRE, AHEAD)], 1);
    assert_eq!([1, 2, 3].map(|target| 10_000.0 - bout.health(target)), [20.0, 20.0, 0.0]);

    let mut yard = Yard::open(&shipped());
    yard.spawner(Vec3::ZERO, &["flamer"]).block(vec3(-3.0, 0.0, 2.0), vec3(3.0, 3.0, 2.1));
    let mut bout = Bout::new(&shipped(), yard, 2, playing("deathmatch"));
    bout.place(&[Vec3::ZERO, Vec3::Z * 2.5]);
    bout.play(&[pressing(Buttons::FIRE, AHEAD)], 60);
    assert_eq!(bout.health(1), 200.0);
}

#[test]
fn the_eighth_weapon_of_the_manual_needs_only_its_file() {
    let manual = include_str!("../../../docs/content.md").replace("\r\n", "\n");
    let text = manual.split("```ron\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let data = sturdy();
    std::fs::write(data.file("weapons/mortar.weapon"), text).unwrap();
    // The editor gives a new file its id.
    let id = "(resource_id: \"0b8c1d52-6f3e-4b7a-9c11-2f0e5d4a3b21\")";
    std::fs::write(data.file("weapons/mortar.weapon.meta"), id).unwrap();
    let (mut bout, weapon) = firing_range(&data, "mortar", &[5.0]);
    let wounds = bout.wounds(1, 120, |_| vec![pressing(Buttons::FIRE, AHEAD)]);
    assert_eq!((&*weapon.name, weapon.key), ("Mortar", 8));
    assert!(wounds.len() == 2 && wounds[0].1 == weapon.damage, "{wounds:?}");
}

#[test]
fn number_keys_are_the_same_in_every_arena_and_guards_weapons_have_none() {
    let bout = Bout::in_yard(1, |yard| {
        yard.spawner(Vec3::X * 9.0, &["flamer", "shotgun"]).instance("turret", Vec3::X * -9.0);
    });
    let weapons = &bout.simulation.authority().rules().arsenal.weapons;
    let keys: Vec<_> = weapons.iter().map(|weapon| (weapon.key, &*weapon.name)).collect();
    assert_eq!(keys, [(1, "Blaster"), (2, "Shotgun"), (7, "Flamethrower"), (0, "Turret gun")]);
}
