//! Health packs, jetpacks, jump pads and hazards.

use glam::{Vec3, vec3};
use ringer_game::Cue;
use ringer_game::scripts::{HealthSync, Pickup, Supply};
use ringer_online::Secret;
use ringer_rig::bout::{AHEAD, Bout};
use ringer_rig::rig::{BAD, CLEAN, Rig, pressing, profile, shoot_on_sight};
use ringer_rig::yard::shipped;
use ringer_rules::{Buttons, Command};

const PLACE: Vec3 = vec3(10.0, 0.0, 0.0);

#[test]
fn a_health_pack_is_left_by_the_healthy_heals_the_hurt_and_comes_back() {
    let mut bout = Bout::in_yard(2, |yard| _ = yard.instance("health_pack", PLACE));
    let is_offered = |bout: &Bout| bout.all::<Pickup>()[0].is_offered();
    bout.place(&[PLACE - Vec3::Z * 5.0, PLACE]);
    bout.wait(5);
    assert!(is_offered(&bout));
    bout.play(&[pressing(Buttons::FIRE, AHEAD)], 60);
    assert_eq!((bout.health(1), is_offered(&bout)), (200.0 - 4.0 * 15.0, false));
    bout.wait(30 * 60 - 61);
    assert_eq!(bout.health(1), 140.0);
    bout.wait(3);
    assert_eq!(bout.health(1), 180.0);
}

#[test]
fn a_hazard_hurts_at_its_rate_and_its_kill_is_a_suicide() {
    let mut bout = Bout::in_yard(2, |yard| {
        yard.instance("hazard", PLACE).local_transform_mut().set_scale(vec3(4.0, 1.0, 4.0).into());
    });
    bout.place(&[PLACE, PLACE + Vec3::X * 2.4]);
    bout.wait(118);
    assert!((bout.health(0) - 81.0).abs() < 0.1, "{}", bout.health(0));
    bout.wait(85);
    assert_eq!((bout.tally(0), bout.health(1)), ((0, 1, 1, -1), 200.0));
}

#[test]
fn pads_and_jetpacks_are_predicted_on_a_bad_link_and_a_late_joiner_sees_them() {
    let ledge = PLACE + vec3(0.0, 4.0, 6.0);
    let mut rig = Rig::in_yard(
        &shipped(),
        |yard| {
            yard.block(ledge - vec3(2.0, 0.5, 1.0), ledge + vec3(2.0, 0.0, 3.0));
            yard.instance("jump_pad", PLACE);
            yard.instance("jetpack", ledge);
        },
        |_| {},
    );
    let ada = rig.join("Ada", BAD);
    rig.begin();
    rig.teleport(ada, PLACE);
    rig.run(2.5);
    assert!(rig.feet(ada).distance(ledge) < 0.7, "{}", rig.feet(ada));
    assert_eq!(rig.count_cues(ada, |cue| *cue == Cue::Collected(Supply::Jetpack)), 1);

    let late = rig.join("Late", CLEAN);
    rig.run(0.2);
    assert!(rig.view(late).scripts::<Pickup>().map(|(_, it)| it.is_offered()).eq([false]));
    rig.steer(ada, |view| {
        let lets_go = view.soldier().is_none_or(|me| me.body.jump_spent);
        if lets_go { Command::default() } else { pressing(Buttons::JUMP, AHEAD) }
    });
    let id = rig.id(ada);
    rig.until("the flight is seen", |rig| {
        rig.view(late).pose_of(id).is_some_and(|pose| pose.jetting && pose.feet.y > 12.0)
    });
    assert_eq!(rig.client(ada).statistics().corrections, 0);
}

#[test]
fn a_host_is_invincible_only_while_no_other_person_plays() {
    let mut rig = Rig::plain(|config| config.bots = 1);
    let mut host = profile("Host");
    host.host_key = Secret::generate().ok();
    rig.server.set_host_key(host.host_key.unwrap());
    let host = rig.join_as(&host, CLEAN);
    rig.client(host).order("invincible on");
    let health = |rig: &Rig| rig.simulation().script::<HealthSync>(rig.id(host)).unwrap().health();
    rig.until("the host is shot", |rig| {
        rig.count_cues(host, |cue| matches!(cue, Cue::Hurt { .. })) > 20
    });
    assert_eq!(health(&rig), 200.0);
    let guest = rig.join("Guest", CLEAN);
    rig.steer(guest, shoot_on_sight);
    rig.until("the host is hurt", |rig| health(rig) < 200.0);
}
