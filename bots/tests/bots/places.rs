//! Zones, spots, and the words that go to a place, watch it or hide from it.

use crate::rig::{Rig, Yard, doing, load};
use glam::{Affine3A, Quat, Vec3, vec3};
use ringer_bots::{Brain, Zone, unknown_zones};
use ringer_rules::files::Source;
use std::sync::LazyLock;

const TOWER: Vec3 = vec3(0.0, 0.0, 15.0);
const WEST: Vec3 = vec3(-15.0, 0.0, 0.0);
const EAST: Vec3 = vec3(15.0, 0.0, 0.0);

/// A floor 40 m square, with a wall along z = -6 from x = -14 to 14 and a block at (-10, 10).
static COURT: LazyLock<Yard> = LazyLock::new(|| {
    let mut yard = Yard::build(|yard| {
        yard.add_box(vec3(-20.0, -1.0, -20.0), vec3(20.0, 0.0, 20.0));
        yard.add_box(vec3(-14.0, 0.0, -6.25), vec3(14.0, 3.0, -5.75));
        yard.add_box(vec3(-12.0, 0.0, 8.0), vec3(-8.0, 5.0, 12.0));
    });
    let zone = |name, number, floor: Vec3, size: Vec3| {
        let mut zone = Zone::new(name, number);
        let centre = floor + Vec3::Y * size.y / 2.0;
        let turn = Quat::from_rotation_y(0.5);
        zone.add_box(Affine3A::from_scale_rotation_translation(size, turn, centre));
        zone
    };
    let zones = vec![
        zone("Tower", 1, TOWER, Vec3::splat(4.0)),
        zone("Café", 2, EAST, Vec3::splat(4.0)),
        zone("Block", 0, vec3(-10.0, 0.0, 10.0), Vec3::splat(9.0)),
        zone("Roof", 0, vec3(-10.0, 5.0, 10.0), Vec3::splat(3.0)),
        zone("Alley", 0, vec3(0.0, 0.0, -9.0), Vec3::splat(3.0)),
    ];
    yard.navmesh.set_zones(zones, [WEST]);
    yard
});

/// A bot that runs `actions`, and ends in "done" or "failed".
fn errand(actions: &str, feet: Vec3) -> Rig<'static> {
    let file = format!(
        r#"(states: [(name: "Act", actions: [{actions}], transitions: [(on: "done", to: "done"), (on: "failed", to: "failed")]),
            (name: "done"), (name: "failed")])"#
    );
    Rig::new(&COURT, &file, feet, 1)
}

fn can_see(feet: Vec3, other: Vec3) -> bool {
    COURT.world.is_clear(feet + Vec3::Y * 1.6, other + Vec3::Y * 1.6)
}

#[test]
fn a_bot_goes_to_a_zone_by_name_or_number_and_never_to_floor_out_of_reach() {
    for (name, zone) in [("CAFE\u{301}", "Café"), ("02", "Café"), ("block", "Block")] {
        let mut rig = errand(&format!(r#"GoTo(goal: Zone(name: "{name}"))"#), WEST);
        assert!(rig.run_until(10.0, |rig| rig.is_in("done")), "{name}");
        assert!(COURT.navmesh.zone(zone).unwrap().contains(rig.feet()), "{name}");
    }
    for name in ["Roof", "Moon", "0", ""] {
        let mut rig = errand(&format!(r#"GoTo(goal: Zone(name: "{name}"))"#), WEST);
        assert!(rig.run_until(0.5, |rig| rig.is_in("failed")), "{name}");
    }
}

#[test]
fn a_bot_knows_its_own_zone_and_only_believes_in_the_enemys() {
    let file = r#"(states: [
        (name: "A", transitions: [(when: All(of: [InZone(name: "Alley"), EnemyInZone(name: "1")]), to: "B"),
                                  (when: EnemyInZone(name: "1"), to: "C")]),
        (name: "B"), (name: "C")])"#;
    let mut hidden = Rig::new(&COURT, file, vec3(0.0, 0.0, -9.0), 1).with_enemy(TOWER);
    hidden.run(1.0);
    assert!(hidden.is_in("A"));
    let zones = hidden.ask(Brain::percept).zones;
    let flags =
        |zones: &[ringer_bots::percept::Zone], at: usize| (zones[at].has_me, zones[at].has_enemy);
    assert_eq!([flags(&zones, 0), flags(&zones, 4)], [(false, false), (true, false)]);

    let mut open = Rig::new(&COURT, file, Vec3::ZERO, 1).with_enemy(TOWER);
    assert!(open.run_until(1.0, |rig| rig.is_in("C")));
    assert_eq!(flags(&open.ask(Brain::percept).zones, 0), (false, true));
}

#[test]
fn a_spot_is_noted_at_once_outlasts_a_death_and_can_be_forgotten() {
    let file = r#"(states: [
        (name: "Born", transitions: [(when: GoalOpen(goal: Spot(name: "home")), to: "Back"),
                                     (actions: [Remember(name: "home", goal: Here), Remember(name: "home", goal: Enemy)], to: "Check")]),
        (name: "Check", transitions: [(when: GoalOpen(goal: Spot(name: "home")), to: "Out"), (to: "End")]),
        (name: "Out", actions: [GoTo(goal: Zone(name: "2"))]),
        (name: "Back", actions: [GoTo(goal: Spot(name: "home"))], transitions: [(on: "done", to: "End")]),
        (name: "End", on_enter: [Forget(name: "home")])])"#;
    let mut rig = Rig::new(&COURT, file, WEST, 1);
    assert!(rig.run_until(8.0, |rig| rig.feet().distance(EAST) < 3.0));
    assert!(rig.ask(Brain::percept).spots["home"].distance(WEST) < 0.1);
    rig.me.body.life += 1;
    assert!(rig.run_until(8.0, |rig| rig.is_in("End")));
    assert!(rig.feet().distance(WEST) < 1.0);
    assert_eq!(rig.brain.insight().spots, []);
}

#[test]
fn a_watcher_sees_the_place_and_an_ambusher_is_hidden_from_it() {
    let alley = COURT.navmesh.zone("Alley").unwrap().place.unwrap();
    let mut rig = Rig::new(
        &COURT,
        &doing(r#"Watch(goal: Zone(name: "Alley"), from_m: 10), Shoot"#),
        TOWER,
        1,
    );
    rig.run(12.0);
    let towards = (alley - rig.feet()).normalize();
    assert!(can_see(rig.feet(), alley) && rig.brain.insight().aim.direction().dot(towards) > 0.99);
    assert!((7.0..13.0).contains(&rig.feet().distance(alley)), "{}", rig.feet());
    let mut rig = rig.with_enemy(alley + towards.cross(Vec3::Y) * 2.0);
    assert!(rig.run_until(2.0, |rig| !rig.shots.is_empty()));

    let mut rig = errand(r#"AmbushAt(goal: Zone(name: "Alley"), wait_s: 1)"#, EAST);
    assert!(rig.run_until(10.0, |rig| rig.is_in("done")));
    assert!(!can_see(rig.feet(), alley) && rig.feet().distance(alley) < 12.5);
}

#[test]
fn a_hidden_route_is_seen_for_less_time_and_costs_more_work() {
    let cross = |actions: &str| {
        let mut rig = errand(actions, WEST);
        let mut seen = 0;
        assert!(rig.run_until(15.0, |rig| {
            seen += u32::from(can_see(rig.feet(), TOWER));
            rig.is_in("done")
        }));
        (seen, rig.brain.workload().work)
    };
    let (go, hide) = (r#"GoTo(goal: Zone(name: "2"))"#, r#"KeepHidden(from: Zone(name: "1"))"#);
    let direct = cross(go);
    for actions in [format!("{go}, {hide}"), format!("{hide}, {go}")] {
        let hidden = cross(&actions);
        assert!(hidden.0 * 2 < direct.0 && hidden.1 > direct.1 + 2000, "{hidden:?} {direct:?}");
    }
    assert_eq!(cross(&format!("KeepHidden(from: Enemy), {go}")).0, direct.0);
}

#[test]
fn the_checker_knows_spots_and_zones() {
    let error =
        load(&doing(r#"Remember(name: "post", goal: Here), LookAt(goal: Spot(name: "pots"))"#));
    let error = error.unwrap_err().to_string();
    assert!(
        error.contains("1:96: no `Remember` notes a spot named `pots`; did you mean `post`?"),
        "{error}"
    );
    let many: String = (0..65).map(|n| format!(r#"Remember(name: "{n}", goal: Here),"#)).collect();
    assert!(load(&doing(&many)).unwrap_err().to_string().contains("the most is 64"));

    let file =
        doing(r#"Watch(goal: Zone(name: "Towre"), from_m: 5), LookAt(goal: Zone(name: "2"))"#);
    let source = Source::new("bot.ron", file.as_bytes()).unwrap();
    let warnings = unknown_zones(&source, COURT.navmesh.zones());
    assert!(
        matches!(&warnings[..], [only] if only.contains("did you mean `Tower`?")),
        "{warnings:?}"
    );
    let record = Rig::new(&COURT, &file, WEST, 1).brain.play_record(&COURT.navmesh);
    assert_eq!(record.missing_zones, ["Towre"]);
}
