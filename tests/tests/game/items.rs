//! Armour and the power: their rules, and who is told of them.

use glam::{Vec3, vec3};
use ringer_game::Cue;
use ringer_game::scripts::{HealthSync, Inventory, Pickup, Supply};
use ringer_rig::bout::{AHEAD, Bout};
use ringer_rig::rig::{BAD, CLEAN, Rig, pressing};
use ringer_rig::yard::shipped;
use ringer_rules::{Buttons, ticks_in};

const PAD: Vec3 = vec3(10.0, 0.0, 0.0);
const BEFORE_PAD: Vec3 = vec3(10.0, 0.0, -5.0);

fn shoot_once(bout: &mut Bout) {
    bout.play(&[pressing(Buttons::FIRE, AHEAD)], 1);
    bout.wait(12);
}

#[test]
fn armour_takes_most_of_a_hit_stacks_to_its_limit_and_is_lost_with_the_life() {
    let mut bout = Bout::in_yard(2, |yard| _ = yard.instance("armour", PAD));
    let armour = |bout: &Bout| bout.of::<HealthSync>(1).armour();
    let (amount, refill_s) = (*bout.all::<Pickup>()[0].amount, *bout.all::<Pickup>()[0].refill_s);
    bout.visit(&[BEFORE_PAD, PAD]);
    assert_eq!(armour(&bout), amount);
    shoot_once(&mut bout);
    assert_eq!((bout.health(1), armour(&bout)), (195.5, amount - 10.5));
    bout.wait(ticks_in(refill_s) - 20);
    assert_eq!(armour(&bout), amount - 10.5);
    bout.wait(ticks_in(refill_s) * 2 + 40);
    assert!(armour(&bout) == 200.0 && bout.all::<Pickup>()[0].is_offered());

    bout.place(&[BEFORE_PAD, vec3(5.0, 22.5, 0.0)]);
    bout.wait(150);
    assert!(bout.health(1) < 180.0 && armour(&bout) == 200.0, "a fall passes through armour");
    bout.place(&[BEFORE_PAD, Vec3::X * 30.0]);
    bout.until(|bout| bout.body(1).is_none());
    bout.until(|bout| bout.body(1).is_some());
    assert_eq!((bout.health(1), armour(&bout)), (200.0, 0.0));
}

#[test]
fn the_power_triples_damage_until_it_runs_out_or_its_holder_dies() {
    let mut bout = Bout::in_yard(2, |yard| _ = yard.instance("power", BEFORE_PAD));
    let power_s = *bout.all::<Pickup>()[0].power_s;
    bout.visit(&[BEFORE_PAD, PAD]);
    bout.wait(ticks_in(power_s) - 5);
    shoot_once(&mut bout);
    assert_eq!(bout.health(1), 200.0 - 45.0);
    shoot_once(&mut bout);
    assert_eq!(bout.health(1), 200.0 - 45.0 - 15.0);

    bout.until(|bout| bout.of::<Inventory>(0).has_power());
    bout.place(&[Vec3::X * 30.0, PAD]);
    bout.until(|bout| bout.body(0).is_none());
    bout.until(|bout| bout.body(0).is_some());
    assert!(!bout.of::<Inventory>(0).has_power());
}

#[test]
fn a_client_knows_its_own_armour_and_power_but_of_others_only_what_shows() {
    let build = |yard: &mut ringer_rig::yard::Yard| {
        yard.instance("armour", PAD);
        yard.instance("power", PAD);
    };
    let mut rig = Rig::in_yard(&shipped(), build, |_| {});
    let (ada, bo) = (rig.join("Ada", BAD), rig.join("Bo", CLEAN));
    rig.begin();
    rig.teleport(bo, BEFORE_PAD);
    rig.teleport(ada, PAD);
    rig.run(2.0);
    let player = rig.id(ada);
    let known = |rig: &Rig, guest| {
        let view = rig.view(guest);
        let inventory = view.script::<Inventory>(player).unwrap();
        (view.script::<HealthSync>(player).unwrap().armour(), inventory.has_power())
    };
    let worn = rig.simulation().script::<HealthSync>(player).unwrap().armour();
    assert_eq!([known(&rig, ada), known(&rig, bo)], [(worn, true), (1.0, true)]);
    let ends = rig.simulation().script::<Inventory>(player).unwrap().power_ends();
    assert_eq!(rig.view(ada).script::<Inventory>(player).unwrap().power_ends(), ends);
    for (guest, collected) in [(ada, 1), (bo, 0)] {
        assert_eq!(rig.count_cues(guest, |cue| *cue == Cue::Empowered { player }), 1);
        assert_eq!(rig.count_cues(guest, |cue| *cue == Cue::Collected(Supply::Armour)), collected);
    }
    rig.until("the power runs out", |rig| !known(rig, ada).1 && !known(rig, bo).1);
    assert_eq!(rig.client(ada).statistics().corrections, 0);
}
