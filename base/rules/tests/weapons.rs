//! Weapon files, triggers, ammunition and flight.

use glam::{Vec3, vec3};
use ringer_rules::collision::WorldBuilder;
use ringer_rules::files::Source;
use ringer_rules::movement::{MovementTuning, Pose};
use ringer_rules::weapons::{Arsenal, Flight, Loadout, Shot, Weapon, WeaponId};
use ringer_rules::{Buttons, Command, NetId};

fn parse(text: &str) -> Result<Weapon, String> {
    let source = Source::new("test.weapon", text.as_bytes());
    source.and_then(|source| Weapon::parse(&source)).map_err(|error| error.to_string())
}

/// The shots, with their ticks, of a player who owns `files` and gives `command(tick)`.
fn shots(
    files: &[&str],
    ticks: usize,
    command: impl Fn(usize) -> (bool, u8),
) -> Vec<(usize, Shot)> {
    shots_of_buttons(files, ticks, |tick| {
        let (fire, slot) = command(tick);
        (if fire { Buttons::FIRE } else { Buttons(0) }, slot)
    })
}

fn shots_of_buttons(
    files: &[&str],
    ticks: usize,
    command: impl Fn(usize) -> (Buttons, u8),
) -> Vec<(usize, Shot)> {
    let arsenal =
        Arsenal { weapons: files.iter().map(|file| parse(file).unwrap()).collect(), switch_s: 0.2 };
    let mut loadout =
        Loadout::default().renewed(&arsenal.iter().map(|(id, _)| id).collect::<Vec<_>>());
    let mut step = |tick| {
        let (buttons, slot) = command(tick);
        Some((tick, loadout.step(&Command { buttons, slot, ..Command::default() }, &arsenal)?))
    };
    (0..ticks).filter_map(&mut step).collect()
}

fn ticks(shots: &[(usize, Shot)]) -> Vec<usize> {
    shots.iter().map(|(tick, _)| *tick).collect()
}

#[test]
fn an_automatic_weapon_empties_its_pool_then_waits_until_half_full() {
    let fired =
        shots(&["(pool: 4, delay_s: 0.1, refill_per_s: 4, refill_pause_s: 1)"], 120, |_| (true, 0));
    assert_eq!(ticks(&fired), [0, 6, 12, 18, 108, 114]);
}

#[test]
fn a_single_shot_weapon_needs_a_press_for_each_shot() {
    let fired =
        shots(&["(trigger: Single, delay_s: 0.2)"], 90, |tick| (tick != 3 && tick != 50, 0));
    assert_eq!(ticks(&fired), [0, 12, 51]);
}

#[test]
fn a_charged_weapon_fires_on_release() {
    let fired = shots(&["(trigger: Charged, charge: (seconds: 1))"], 300, |tick| {
        (tick != 30 && tick < 200, 0)
    });
    let charges: Vec<_> = fired.iter().map(|(tick, shot)| (*tick, shot.charge)).collect();
    assert_eq!(charges, [(30, 128), (200, 255)]);
}

#[test]
fn a_burst_runs_to_its_end_and_needs_a_new_press() {
    let rifle = "(trigger: Burst, burst: (shots: 3, gap_s: 0.05), delay_s: 0.2)";
    assert_eq!(ticks(&shots(&[rifle], 60, |tick| (tick == 0, 0))), [0, 3, 6]);
    assert_eq!(ticks(&shots(&[rifle], 60, |tick| (tick != 2, 0))), [0, 3, 6, 18, 21, 24]);
    let switched = shots(&[rifle, "()"], 60, |tick| (tick == 0, if tick == 4 { 2 } else { 1 }));
    assert_eq!(ticks(&switched), [0, 3]);
}

#[test]
fn each_gun_of_a_pair_has_its_button_and_both_drain_one_pool() {
    let both = Buttons(Buttons::FIRE.0 | Buttons::ALT.0);
    let fired = |buttons| {
        let shots = shots_of_buttons(&["(trigger: Paired, pool: 5)"], 20, |_| (buttons, 0));
        shots.iter().map(|(tick, shot)| (*tick, shot.alt)).collect::<Vec<_>>()
    };
    assert_eq!(fired(Buttons::ALT), [(0, true), (6, true), (12, true), (18, true)]);
    assert_eq!(fired(both), [(0, false), (1, true), (6, false), (7, true), (12, false)]);
}

#[test]
fn recoil_lifts_the_next_shot_and_settles() {
    let fired = shots(&["(recoil_deg: 4)"], 90, |tick| (!(10..80).contains(&tick), 0));
    let lift = |shot: usize| (fired[shot].1.aim.pitch_radians().to_degrees() * 10.0).round();
    assert_eq!([0, 1, 2].map(lift), [0.0, 18.0, 0.0]);
}

#[test]
fn the_sights_narrow_the_spread() {
    let weapon = parse("(pellets: 64, spread_deg: 4, aimed_spread: 0.25)").unwrap();
    let pellets = Shot { alt: true, ..Shot::default() }.bullets(&weapon, Vec3::ZERO);
    let widest =
        pellets.map(|p| p.velocity.angle_between(Vec3::Z).to_degrees()).fold(0.0, f32::max);
    assert!((0.9..1.02).contains(&widest), "{widest}");
}

#[test]
fn weapons_that_share_a_key_take_turns() {
    let weapons = [1, 2, 2, 2].map(|key| Weapon { key, ..Weapon::default() }).to_vec();
    let arsenal = Arsenal { weapons, switch_s: 0.0 };
    let holding = |held| Loadout { owned: 0b1011, current: WeaponId(held), ..Loadout::default() };
    let after = |held| arsenal.on_key(2, &holding(held));
    assert_eq!([0, 1, 3].map(after), [1, 3, 1].map(|id| Some(WeaponId(id))));
    assert_eq!(arsenal.on_key(5, &holding(0)), None);
}

#[test]
fn switching_takes_time_and_only_to_an_owned_weapon() {
    let fired = shots(&["()", "()"], 14, |tick| (true, if tick == 0 { 2 } else { 255 }));
    assert_eq!((ticks(&fired), fired[0].1.weapon), (vec![12], WeaponId(1)));
}

#[test]
fn the_count_of_shots_wraps_without_a_missed_shot() {
    let fired =
        shots(&["(delay_s: 0.01, pool: 5, refill_per_s: 60, refill_pause_s: 0)"], 66_000, |_| {
            (true, 0)
        });
    assert_eq!((fired.len(), fired[65_535].1.seed), (66_000, 0));
}

#[test]
fn pellets_fill_their_cone_the_same_way_for_one_seed() {
    let weapon = parse("(pellets: 24, spread_deg: 7, speed: 150)").unwrap();
    let shot = Shot { seed: 9, ..Shot::default() };
    let pellets: Vec<_> = shot.bullets(&weapon, Vec3::ZERO).collect();
    let widest =
        pellets.iter().map(|p| p.velocity.angle_between(Vec3::Z).to_degrees()).fold(0.0, f32::max);
    assert!(pellets.len() == 24 && (6.0..=7.01).contains(&widest), "{widest}");
    assert!(shot.bullets(&weapon, Vec3::ZERO).eq(pellets));
}

#[test]
fn an_instant_shot_hits_the_nearest_of_wall_and_players() {
    let mut builder = WorldBuilder::default();
    builder.add_box(vec3(-5.0, 0.0, 100.0), vec3(5.0, 5.0, 101.0));
    let world = builder.build();
    let victim = |distances: &[u16]| {
        let shot = Shot::default();
        let mut bullet = shot.bullets(&Weapon::default(), Vec3::Y).next().unwrap();
        let targets = distances
            .iter()
            .map(|&z| (NetId(z), Pose { feet: Vec3::Z * f32::from(z), ..Pose::default() }));
        match bullet.fly(&world, &MovementTuning::default(), targets) {
            Flight::Struck(impact) => impact.victim,
            other => panic!("{other:?}"),
        }
    };
    assert_eq!(victim(&[90, 40, 120]), Some(NetId(40)));
    assert_eq!(victim(&[120]), None);
}

#[test]
fn no_break_spaces_count_as_spaces_except_in_a_string() {
    let weapon = parse("(\u{a0}name:\u{a0}\"a\u{a0}b\",\u{3000}damage: 3)\u{a0}").unwrap();
    assert_eq!((weapon.name.as_str(), weapon.damage), ("a\u{a0}b", 3.0));
}

#[test]
fn faults_in_a_file_are_named_with_their_place() {
    let fault = |text: &str| parse(text).unwrap_err();
    let typo = fault("Weapon(\n  // dammage is below\n  dammage: 3)");
    assert!(
        typo.starts_with("test.weapon:3:3: ") && typo.contains("did you mean `damage`?"),
        "{typo}"
    );
    assert!(typo.contains("  dammage: 3)"), "{typo}");
    assert!(
        fault("(\npellets: 0)")
            .starts_with("test.weapon:2:1: `pellets` is 0, but must be from 1 to 64")
    );
    assert!(fault("(charge: (seconds: NaN))").contains("`seconds` is NaN"));
    assert!(fault("(lasers: 2, version: 2)").contains("version 2, from a newer Ringer"));
    assert!(fault(&"(".repeat(100_000)).contains("nested more than 160 deep"));
    assert!(fault("(name: \"cut").starts_with("test.weapon:1:"));
    assert_eq!(fault(" \n"), "test.weapon: the file is empty");
}
