//! Doors, lifts, teleporters and pools in a match, and as clients and replays show them.

use crate::replays::only_file_in;
use fyrox::graph::SceneGraph;
use glam::{Vec3, vec3};
use ringer_game::replay::Replay;
use ringer_game::scripts::{
    ArenaSettings, Closing, Door, HealthSync, Lift, Phase, Pickup, Trigger,
};
use ringer_game::simulation::Input;
use ringer_online::client::{MatchView, Viewer};
use ringer_rig::bout::{AHEAD, Bout, playing, refusal};
use ringer_rig::rig::{BAD, CLEAN, Rig, pressing, profile, walk};
use ringer_rig::yard::{DataCopy, Yard, shipped};
use ringer_rules::collision::{MoverKind, World};
use ringer_rules::{Aim, Buttons, Command, Moment, Random, TICK_SECONDS};

/// Where the top of the lift of [`add_lift`] rests.
const LIFT: Vec3 = vec3(12.0, 0.0, 12.0);

fn add_lift(yard: &mut Yard, change: impl FnOnce(&mut Lift)) {
    yard.put("lift", LIFT - Vec3::Y * 0.15, change);
}

/// A wall across the yard at z = 0, with a door in its middle.
fn add_wall(yard: &mut Yard, change: impl FnOnce(&mut Door)) {
    yard.block(vec3(-20.0, 0.0, -0.25), vec3(-1.5, 8.0, 0.25))
        .block(vec3(1.5, 0.0, -0.25), vec3(20.0, 8.0, 0.25))
        .block(vec3(-1.5, 3.0, -0.25), vec3(1.5, 8.0, 0.25))
        .put("door", Vec3::Y * 1.5, change);
}

fn listens(door: &mut Door) {
    *door.listens_to = " Open".to_owned();
}

/// Its exit is 6 m on along Z, and faces that way.
fn add_teleporter(yard: &mut Yard, place: Vec3) {
    yard.instance("teleporter", place);
}

fn first(world: &World, kind: MoverKind) -> usize {
    world.movers().iter().position(|mover| mover.kind == kind).unwrap()
}

/// How far the first door is open, from 0 to 1.
fn opening(world: &World) -> f32 {
    world.share_of(first(world, MoverKind::Door))
}

/// The height of the top of the first lift's model.
fn drawn_lift(view: &MatchView) -> f32 {
    let (id, _) = view.scripts::<Lift>().next().unwrap();
    view.objects().place_of(view.graph(), id).unwrap().y + 0.15
}

#[test]
fn riding_a_lift_on_the_bad_link_gives_no_correction() {
    for speed in [4.0, 13.0] {
        let tall = |lift: &mut Lift| (*lift.speed, lift.travel_m.y) = (speed, 12.0);
        let mut rig = Rig::in_yard(&shipped(), |yard| add_lift(yard, tall), |_| {});
        let (rider, watcher) = (rig.join("Rider", BAD), rig.join("Watcher", BAD));
        rig.begin();
        rig.teleport(rider, LIFT);
        rig.until("the rider is there", |rig| rig.view(rider).drawn_feet().unwrap().x > 11.0);
        let before = rig.client(rider).statistics();
        // The rider paces about the middle, and in the second minute hops too.
        let (mut random, mut ticks) = (Random::new(1, 0), 0);
        rig.steer(rider, move |view| {
            let mut command = Command::default();
            let goal = LIFT + vec3(random.between(-2.0, 2.0), 0.0, random.between(-2.0, 2.0));
            command.steer(goal - view.own_body().unwrap().feet);
            ticks += 1;
            command.buttons.set(Buttons::JUMP, ticks > 3700 && random.chance(0.01));
            command
        });
        let (mut climbed, mut last, mut own_gap, mut seen_gaps) = (0.0, 0.0, 0.0_f32, Vec::new());
        for tick in 0..2 * 3600 {
            rig.step();
            let (own, other) = (rig.view(rider), rig.view(watcher));
            let height = own.drawn_feet().unwrap().y;
            climbed += (drawn_lift(&own) - std::mem::replace(&mut last, drawn_lift(&own))).max(0.0);
            if (60..3600).contains(&tick) {
                own_gap = own_gap.max((height - drawn_lift(&own)).abs());
                let seen = other.pose_of(own.me()).unwrap().feet.y;
                seen_gaps.push((seen - drawn_lift(&other)).abs());
            }
        }
        let after = rig.client(rider).statistics();
        let corrections = after.corrections - before.corrections;
        seen_gaps.sort_by(f32::total_cmp);
        let [usual, worst] =
            [seen_gaps[seen_gaps.len() * 98 / 100], seen_gaps[seen_gaps.len() - 1]];
        println!(
            "at {speed} m/s: {corrections} corrections in {} snapshots and {climbed:.0} m up; \
             drawn {own_gap:.3} m off the lift by the rider, and by another {usual:.3} m in 98% of \
             frames and {worst:.3} m at worst",
            after.snapshots - before.snapshots
        );
        assert!(corrections == 0 && climbed > 150.0);
        // Lost snapshots round off the moment at which another's ride starts or stops.
        assert!(own_gap < 0.04 && usual < 0.04 && worst < 2.0 * speed * TICK_SECONDS);
    }
}

#[test]
fn doors_teleporters_and_water_give_no_correction_either() {
    let build = |yard: &mut Yard| {
        add_wall(yard, |door| *door.wait_s = 0.2);
        yard.instance("pool", vec3(0.0, 1.0, 10.0));
        let gate = yard.instance("teleporter", Vec3::Z * 16.0).handle();
        let (exit, _) = yard.scene.graph.find_by_name(gate, "Exit").unwrap();
        yard.scene.graph[exit].local_transform_mut().set_position((Vec3::Z * -34.0).into());
    };
    let mut rig = Rig::in_yard(&shipped(), build, |_| {});
    let guest = rig.join("Ada", BAD);
    rig.begin();
    rig.teleport(guest, Vec3::Z * -18.0);
    rig.run(1.0);
    rig.steer(guest, walk);
    let (before, mut swum, mut openings) = (rig.client(guest).statistics(), 0, 0);
    for _ in 0..3600 {
        let was_shut = opening(rig.view(guest).world()) == 0.0;
        rig.step();
        let view = rig.view(guest);
        let body = view.own_body().unwrap();
        swum += u32::from(body.is_swimming(&view.rules().movement, view.world()));
        openings += u32::from(was_shut && opening(view.world()) > 0.0);
        assert!(body.feet.z.abs() > 2.0 || body.velocity.z == 9.0, "the door was late");
    }
    let laps = rig.view(guest).own_body().unwrap().teleports;
    assert!(laps > 10 && openings > 10 && swum > 500, "{laps} {openings} {swum}");
    assert_eq!(rig.client(guest).statistics().corrections, before.corrections);
    let (metres, _) = rig.simulation().presence(rig.id(guest)).unwrap().travel();
    assert!(metres < 60.0 * 9.0, "a teleport counted as travel");
}

#[test]
fn a_shot_meets_a_door_where_its_shooter_saw_it() {
    let data = DataCopy::new();
    data.tune_player(|health: &mut HealthSync| *health.max_health = 100_000.0);
    let build = |yard: &mut Yard| {
        add_wall(yard, |door| (*door.listens_to, *door.wait_s) = ("open".to_owned(), 0.3));
        yard.put("trigger", vec3(0.0, 1.0, 6.0), |trigger: &mut Trigger| *trigger.wait_s = 1.37);
    };
    let mut rig = Rig::in_yard(&data.content(), build, |_| {});
    let (shooter, target) = (rig.join("Shooter", BAD), rig.join("Target", CLEAN));
    rig.begin();
    rig.teleport(shooter, Vec3::Z * -6.0);
    rig.teleport(target, Vec3::Z * 6.0);
    rig.run(2.0);
    let health =
        |rig: &Rig| rig.simulation().script::<HealthSync>(rig.id(target)).unwrap().health();
    // The shooter fires only in the last moments before the door shuts, and then only in the last
    // before it opens. By the time that the server has the shot, the door has done so.
    let mut hits_and_shots = |shares: std::ops::Range<f32>, rising: bool| {
        let (before, shots) = (health(&rig), rig.view(shooter).soldier().unwrap().loadout.shots);
        rig.steer(shooter, move |view| {
            let (share, velocity) = (opening(view.world()), view.world().velocity_of(0).y);
            let fires = shares.contains(&share) && velocity != 0.0 && (velocity > 0.0) == rising;
            pressing(if fires { Buttons::FIRE } else { Buttons::default() }, AHEAD)
        });
        rig.run(30.0);
        rig.steer(shooter, |_| Command::default());
        rig.run(1.0);
        let fired = rig.view(shooter).soldier().unwrap().loadout.shots - shots;
        (((before - health(&rig)) / 15.0) as u16, fired)
    };
    let (hits, shots) = hits_and_shots(0.8..0.95, false);
    assert!(hits == shots && shots > 15, "{hits} of {shots}");
    let (hits, shots) = hits_and_shots(0.1..0.3, true);
    assert!(hits == 0 && shots > 15, "{hits} of {shots}");
}

#[test]
fn a_shut_door_shields_from_a_blast_and_a_shot_opens_one_that_is_shootable() {
    let mut bout = Bout::in_yard(2, |yard| {
        add_wall(yard, |door| (*door.shootable, *door.delay_s) = (true, 1.0));
        yard.spawner(Vec3::Z * -9.0, &["launcher"]);
    });
    bout.visit(&[Vec3::Z * -9.0, Vec3::Z * 0.6]);
    bout.wait(60);
    let is_called = |bout: &Bout| bout.simulation.authority().world().is_outbound(0);
    assert!(!is_called(&bout));
    bout.play(&[pressing(Buttons::FIRE, AHEAD)], 2);
    bout.until(is_called);
    bout.wait(120);
    assert_eq!(bout.health(1), 200.0);
    bout.play(&[pressing(Buttons::FIRE, AHEAD)], 2);
    bout.until(|bout| bout.health(1) < 200.0);
}

#[test]
fn someone_behind_a_shut_door_is_withheld_and_is_there_as_it_opens() {
    let build = |yard: &mut Yard| {
        add_wall(yard, listens);
        yard.instance("button", vec3(10.0, 1.3, 10.0));
    };
    let mut rig = Rig::in_yard(&shipped(), build, |_| {});
    let [player, lurker] = [BAD, CLEAN].map(|link| rig.join("Ada", link));
    let porter = rig.join("Porter", CLEAN);
    rig.begin();
    rig.teleport(player, Vec3::Z * -8.0);
    rig.teleport(lurker, Vec3::Z * 8.0);
    rig.teleport(porter, vec3(15.0, 0.0, 15.0));
    rig.run(3.0);
    let is_drawn = |rig: &Rig| rig.view(player).pose_of(rig.id(lurker)).is_some();
    assert!(!is_drawn(&rig));
    rig.teleport(porter, vec3(10.0, 0.0, 10.6));
    rig.until("the door stirs", |rig| opening(rig.view(player).world()) > 0.0);
    assert!(is_drawn(&rig));
    rig.teleport(porter, vec3(15.0, 0.0, 15.0));
    rig.until("the lurker is forgotten", |rig| !is_drawn(rig));
    assert_eq!(opening(rig.view(player).world()), 0.0);
}

/// Runs for some seconds, and gives the ticks in which `guest` could see `other`, and those in which
/// `other` was withheld. They must never be the same ticks.
fn watch(rig: &mut Rig, guest: usize, other: usize, seconds: u32) -> [u32; 2] {
    let (mut visible, mut withheld) = (0, 0);
    for _ in 0..seconds * 60 {
        rig.step();
        let (view, id) = (rig.view(guest), rig.id(other));
        let tuning = &view.rules().movement;
        let truth = rig.simulation().presence(id).unwrap().pose_at(view.drawn_time()).unwrap();
        let in_sight =
            view.world().is_clear(view.own_body().unwrap().eye(tuning), truth.eye(tuning));
        assert!(!in_sight || view.pose_of(id).is_some(), "late at {:?}", view.own_body());
        visible += u32::from(in_sight);
        withheld += u32::from(view.pose_of(id).is_none());
    }
    [visible, withheld]
}

#[test]
fn nobody_pops_into_view_late_at_either_end_of_a_teleport_or_from_a_lift() {
    let build = |yard: &mut Yard| {
        yard.block(vec3(-60.0, -20.0, -0.25), vec3(60.0, 20.0, 0.25));
        add_teleporter(yard, vec3(-15.0, 0.0, -3.0));
        add_lift(yard, |lift| (*lift.speed, lift.travel_m.y) = (20.0, 40.0));
    };
    let mut rig = Rig::in_yard(&shipped(), build, |_| {});
    let [mover, statue] = [BAD, BAD].map(|link| rig.join("Ada", link));
    rig.begin();
    for (observer, observed) in [(mover, statue), (statue, mover)] {
        rig.steer(mover, |_| Command::default());
        rig.teleport(mover, vec3(-15.0, 0.0, -18.0));
        rig.teleport(statue, vec3(18.0, 0.0, 4.0));
        rig.run(2.0);
        rig.steer(mover, walk);
        let [visible, withheld] = watch(&mut rig, observer, observed, 3);
        assert!(visible > 10 && withheld > 10, "{visible} {withheld}");
    }
    rig.steer(mover, |_| Command::default());
    rig.run(1.0);
    rig.teleport(statue, vec3(12.0, 0.0, -19.0));
    rig.teleport(mover, LIFT);
    rig.run(1.0);
    let [visible, withheld] = watch(&mut rig, mover, statue, 20);
    assert!(visible > 30 && withheld > 100, "{visible} {withheld}");
}

#[test]
fn whoever_arrives_destroys_an_enemy_in_the_way_and_spares_a_teammate() {
    for (mode, outcome) in [("deathmatch", (1, true)), ("teams", (0, false))] {
        let mut bout = Bout::of_mode(playing(mode), 3, |yard| add_teleporter(yard, Vec3::X * 9.0));
        // The first and the third player are on one team.
        bout.visit(&[vec3(9.0, 0.0, -3.0), Vec3::X * -9.0, vec3(9.0, 0.0, 6.0)]);
        bout.play(&[Command { forward: 127, ..Command::default() }], 25);
        assert_eq!((bout.tally(0).0, bout.body(2).is_none()), outcome);
        bout.play(&[Command { right: 127, ..Command::default() }], 30);
        let body = bout.body(0).unwrap();
        assert!(body.teleports == 1 && body.feet.x < 7.0, "{body:?}");
    }
}

#[test]
fn a_late_joiner_a_spectator_and_a_replay_see_the_movers_where_the_server_had_them() {
    let build = |yard: &mut Yard| {
        add_lift(yard, |lift| *lift.shuttles = true);
        add_wall(yard, |door| (*door.listens_to, *door.closing) = ("open".into(), Closing::Never));
        yard.put("trigger", vec3(-9.0, 1.0, 9.0), |trigger: &mut Trigger| *trigger.once = true);
    };
    let mut rig = Rig::in_yard(&shipped(), build, |config| {
        (config.record, config.live_spectators, config.time_limit_s) = (true, true, 20.0)
    });
    let ada = rig.join("Ada", CLEAN);
    // What was opened in the warm-up is shut for the match, and its trigger works again.
    for has_begun in [false, true] {
        assert_eq!(opening(rig.view(ada).world()), 0.0);
        rig.teleport(ada, vec3(-9.0, 0.0, 9.0));
        rig.until("the door is open", |rig| opening(rig.view(ada).world()) == 1.0);
        assert_eq!(rig.phase() == Phase::Playing, has_begun);
        rig.begin();
    }
    let late = rig.join("Late", BAD);
    let mut watcher = profile("Watcher");
    watcher.spectate = true;
    let watcher = rig.join_as(&watcher, BAD);
    rig.run(1.0);

    let truth = |moment: Moment, rig: &Rig| {
        let mut world = rig.simulation().authority().world().clone();
        world.seek(moment);
        world.offset_of(first(&world, MoverKind::Lift)).y
    };
    let mut heights = Vec::new();
    for _ in 0..300 {
        rig.step();
        for view in [late, watcher].map(|guest| rig.view(guest)) {
            assert!((drawn_lift(&view) - truth(view.drawn_time(), &rig)).abs() < 1e-3);
            assert!(view.world().moment().since(view.drawn_time().tick).abs() < 4.0);
            assert_eq!(opening(view.world()), 1.0);
        }
        let tick = rig.simulation().tick();
        heights.push((tick, truth(tick.into(), &rig)));
    }
    rig.until_phase(Phase::Results);

    let replay = Replay::read(&only_file_in(&rig.folder.path().join("state/replays"))).unwrap();
    replay.verify(&rig.content, &rig.state).unwrap();
    let mut viewer = Viewer::open(&replay, &rig.content, &rig.state).unwrap();
    let scene = viewer.seek(0);
    let position = heights[0].0.since(viewer.view(&scene).unwrap().drawn_time().tick);
    let mut scene = viewer.seek(position as u32);
    assert!(heights.iter().any(|(_, height)| (1.0..3.0).contains(height)));
    for (_, height) in heights {
        let view = viewer.view(&scene).unwrap();
        assert!((drawn_lift(&view) - height).abs() < 0.01 && opening(view.world()) == 1.0);
        viewer.play(&mut scene, TICK_SECONDS);
    }
}

#[test]
fn a_lift_hurts_whoever_stands_under_it_and_takes_a_guard_and_a_pickup_along() {
    let mut bout = Bout::in_yard(1, |yard| {
        let lift = yard.instance("lift", LIFT - Vec3::Y * 0.15).handle();
        let pack = yard.instance("health_pack", Vec3::Y * 0.5).handle();
        yard.scene.graph.link_nodes(pack, lift);
        let turret = yard.instance("turret", LIFT + Vec3::X);
        *turret.try_get_script_mut::<ringer_game::scripts::Guard>().unwrap().notice_m = 0.0;
    });
    bout.until(|bout| bout.simulation.authority().world().share_of(0) == 1.0);
    bout.wait(5);
    let (objects, graph) = (bout.simulation.objects(), bout.simulation.graph());
    let (pack, guard) =
        (objects.ids_with::<Pickup>(graph)[0], objects.presences(graph).next().unwrap().0);
    for id in [pack, guard] {
        assert!((objects.place_of(graph, id).unwrap().y - 4.0).abs() < 0.02);
    }
    bout.place(&[LIFT]);
    bout.until(|bout| bout.health(0) < 200.0);
    assert_eq!(bout.health(0), 190.0);
}

#[test]
fn an_arena_sets_the_step_height_for_the_server_and_its_clients() {
    let build = |yard: &mut Yard| {
        let (mut settings, root) = (ArenaSettings::default(), yard.scene.graph.get_root());
        *settings.step_height_m = 0.6;
        yard.scene.graph[root].add_script(settings);
        yard.block(vec3(-20.0, 0.0, 8.0), vec3(20.0, 0.55, 20.0));
    };
    let mut rig = Rig::in_yard(&shipped(), build, |_| {});
    let guest = rig.join("Ada", BAD);
    rig.begin();
    rig.steer(guest, walk);
    rig.until("the step is climbed", |rig| rig.feet(guest).y > 0.5);
    assert_eq!(rig.view(guest).rules().movement.step_height, 0.6);
    assert_eq!(rig.client(guest).statistics().corrections, 0);
}

#[test]
fn nobody_spawns_in_a_mover_that_has_come_to_rest_on_a_spawn_point() {
    let mut bout = Bout::in_yard(1, |yard| {
        yard.put("door", vec3(0.0, 5.5, 5.0), |door: &mut Door| {
            (*door.listens_to, *door.closing) = ("open".to_owned(), Closing::Never);
            door.travel_m.y = -4.0;
        });
        yard.instance("trigger", vec3(9.0, 1.0, 9.0));
    });
    bout.visit(&[vec3(9.0, 0.0, 9.0)]);
    bout.wait(60);
    for _ in 0..8 {
        bout.join();
        bout.until(|bout| bout.body(1).is_some());
        assert!(bout.body(1).unwrap().feet.z < 0.0);
        bout.simulation.submit(Input::Leave(bout.players.remove(1)));
    }
}

#[test]
fn odd_numbers_do_no_harm_and_too_many_movers_are_refused() {
    let mut bout = Bout::in_yard(1, |yard| {
        for (x, odd) in [(-9.0, f32::NAN), (0.0, -1.0), (9.0, f32::INFINITY)] {
            yard.put("door", vec3(x, 1.5, 0.0), |door: &mut Door| {
                (*door.speed, *door.wait_s, *door.delay_s, *door.reach_m) = (odd, odd, odd, 50.0);
                door.travel_m.x = odd;
            });
        }
    });
    bout.play(&[Command { forward: 40, aim: Aim::default(), ..Command::default() }], 200);
    assert!(bout.body(0).unwrap().feet.is_finite());

    let fault = refusal("deathmatch", |yard| {
        (0..257).for_each(|_| _ = yard.instance("button", Vec3::X * 9.0));
    });
    assert!(fault.contains("257 doors, lifts and buttons, and the most is 256"), "{fault}");
}
