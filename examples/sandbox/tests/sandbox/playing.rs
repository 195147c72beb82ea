//! The sandbox itself, played with its two buttons.

use crate::token::Sharing;
use glam::{Vec3, vec3};
use ringer_game::content::Content;
use ringer_game::objects::Shared;
use ringer_game::replay::Replay;
use ringer_online::client::{MatchView, Viewer};
use ringer_rig::rig::{BAD, Rig, config, pressing};
use ringer_rules::{Aim, Buttons, Command, NetId, TICK_SECONDS};
use sandbox::{Crate, CratePose};

const ADA: usize = 0;
const BO: usize = 1;
const ON_THE_FLOOR: f32 = Crate::SIZE_M / 2.0;

/// Ada and Bo face each other across the middle of the depot, 4.5 m apart. The match is recorded.
fn depot() -> Rig {
    let content = Content::open(None, sandbox::registry()).unwrap();
    let config = config(|config| {
        config.mode = "sandbox".to_owned();
        config.record = true;
    });
    let mut rig = Rig::new(&content, config);
    rig.join("Ada", BAD);
    rig.join("Bo", BAD);
    rig.begin();
    rig.teleport(ADA, vec3(0.0, 0.1, -2.0));
    rig.teleport(BO, vec3(0.0, 0.1, 2.5));
    rig.run(1.0);
    rig
}

fn crates(view: MatchView) -> Vec<(NetId, Option<NetId>, CratePose)> {
    view.scripts::<Crate>().map(|(id, it)| (id, it.state().holder(), it.state().value())).collect()
}

/// A crate as the last guest sees it, once that agrees with the server.
fn state(rig: &Rig, id: NetId) -> (Option<NetId>, CratePose) {
    let of = |script: &Crate| (script.state().holder(), script.state().value());
    let seen = of(rig.view(BO).script(id).unwrap());
    assert_eq!(seen, of(rig.simulation().script(id).unwrap()));
    seen
}

/// Taps a button while looking along `direction`, and waits for all that follows from it.
fn tap(rig: &mut Rig, guest: usize, button: Buttons, direction: Vec3) {
    let aim = Aim::towards(direction);
    rig.steer(guest, move |_| pressing(button, aim));
    rig.run(0.1);
    rig.steer(guest, move |_| Command { aim, ..Command::default() });
    rig.run(1.5);
}

fn towards(rig: &Rig, guest: usize, id: NetId) -> Vec3 {
    let view = rig.view(guest);
    state(rig, id).1.centre - view.own_body().unwrap().eye(&view.rules().movement)
}

fn spawn(rig: &mut Rig, guest: usize, direction: Vec3) -> NetId {
    tap(rig, guest, Buttons::ALT, direction);
    *rig.tokens().last().unwrap()
}

#[test]
fn a_crate_is_spawned_taken_carried_and_dropped_and_the_replay_shows_it() {
    let mut rig = depot();
    let placed = crates(rig.view(BO));
    assert!(placed.len() > 5 && placed.iter().all(|(_, holder, _)| holder.is_none()), "{placed:?}");

    let id = spawn(&mut rig, ADA, Vec3::Z);
    let (holder, pose) = state(&rig, id);
    assert!(
        holder == Some(rig.id(ADA)) && pose.is_carried && pose.centre.z.abs() < 0.1,
        "{pose:?}"
    );
    let direction = towards(&rig, BO, id);
    tap(&mut rig, BO, Buttons::FIRE, direction);
    assert_eq!(state(&rig, id).0, Some(rig.id(BO)));

    // Ada sees the crate keep its place in front of Bo as he walks.
    let aim = Aim::towards(Vec3::X);
    rig.steer(BO, move |_| Command { aim, ..Command::default() });
    rig.run(1.0);
    rig.steer(BO, move |_| Command { aim, forward: 60, ..Command::default() });
    let mut in_step = 0;
    for _ in 0..90 {
        rig.step();
        let view = rig.view(ADA);
        let drawn = view.objects().place_of(view.graph(), id).unwrap();
        let ahead = drawn.x - view.pose_of(rig.id(BO)).unwrap().feet.x;
        in_step += usize::from((ahead - 2.0).abs() < 0.03);
    }
    assert!(in_step >= 85 && rig.feet(BO).x > 3.0, "{in_step} {}", rig.feet(BO));
    tap(&mut rig, BO, Buttons::FIRE, Vec3::X);
    let (holder, pose) = state(&rig, id);
    assert!(holder.is_none() && (pose.centre.y - ON_THE_FLOOR).abs() < 0.03, "{pose:?}");

    let (live, now) = (crates(rig.view(ADA)), rig.now);
    rig.server.shut_down("the test is over", now);
    let replays = rig.folder.path().join("state/replays");
    let replay =
        Replay::read(&replays.read_dir().unwrap().next().unwrap().unwrap().path()).unwrap();
    replay.verify(&rig.content, &rig.state).unwrap();
    let mut viewer = Viewer::open(&replay, &rig.content, &rig.state).unwrap();
    let (mut scene, mut holders) = (viewer.seek(0), Vec::new());
    for _ in 0..viewer.length() {
        viewer.play(&mut scene, TICK_SECONDS);
        holders
            .extend(viewer.view(&scene).unwrap().script::<Crate>(id).map(|it| it.state().holder()));
    }
    holders.dedup();
    assert_eq!(holders, [Some(rig.id(ADA)), Some(rig.id(BO)), None]);
    for scene in [scene, viewer.seek(viewer.length())] {
        let view = viewer.view(&scene).unwrap();
        assert_eq!(crates(view), live);
        assert_eq!(view.objects().place_of(view.graph(), id), Some(pose.centre));
    }
}

#[test]
fn a_crate_whose_grant_is_two_seconds_late_still_ends_in_the_hands() {
    let mut rig = depot();
    let id = spawn(&mut rig, ADA, Vec3::Z);
    let direction = towards(&rig, BO, id);
    rig.network.set_plugged(Rig::port(BO), false);
    tap(&mut rig, BO, Buttons::FIRE, direction);
    rig.run(0.5);
    rig.network.set_plugged(Rig::port(BO), true);
    rig.run(2.0);
    let (holder, pose) = state(&rig, id);
    assert!(holder == Some(rig.id(BO)) && pose.is_carried, "{holder:?} {pose:?}");
}

#[test]
fn crates_stack_and_the_master_lets_one_fall_when_its_support_is_removed() {
    let mut rig = depot();
    let [lower, upper] = [0.0, 0.3].map(|rise| {
        let direction = vec3(1.0, rise, 0.0);
        let id = spawn(&mut rig, BO, direction);
        tap(&mut rig, BO, Buttons::FIRE, direction);
        id
    });
    let height = |rig: &Rig| state(rig, upper).1.centre.y;
    assert!((height(&rig) - ON_THE_FLOOR - Crate::SIZE_M).abs() < 0.03, "{}", height(&rig));

    let direction = towards(&rig, BO, lower) - Vec3::Y * 0.25;
    tap(&mut rig, BO, Buttons::FIRE, direction);
    tap(&mut rig, BO, Buttons::ALT, direction);
    assert!(!rig.tokens().contains(&lower));
    assert!((height(&rig) - ON_THE_FLOOR).abs() < 0.03, "{}", height(&rig));
}

#[test]
fn a_guarded_crate_cannot_be_taken_and_falls_when_its_carrier_leaves() {
    let mut rig = depot();
    let view = rig.view(ADA);
    let id = view.scripts::<Crate>().find(|(_, it)| *it.is_guarded).unwrap().0;
    let place = state(&rig, id).1.centre.with_y(0.1);
    rig.teleport(ADA, place - Vec3::Z * 2.0);
    rig.teleport(BO, place + Vec3::Z * 2.0);
    rig.run(1.0);
    let direction = towards(&rig, ADA, id);
    tap(&mut rig, ADA, Buttons::FIRE, direction);
    rig.steer(ADA, |_| Command { aim: Aim::towards(Vec3::Z), ..Command::default() });
    rig.run(1.0);
    let direction = towards(&rig, BO, id);
    tap(&mut rig, BO, Buttons::FIRE, direction);
    assert_eq!(state(&rig, id).0, Some(rig.id(ADA)));

    rig.quit(ADA);
    rig.run(1.5);
    let (holder, pose) = state(&rig, id);
    assert!(holder.is_none() && (pose.centre.y - ON_THE_FLOOR).abs() < 0.03, "{pose:?}");
}
