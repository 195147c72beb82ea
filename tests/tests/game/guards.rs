//! Drones and turrets.

use glam::{Vec3, vec3};
use ringer_game::Cue;
use ringer_game::scripts::{Guard, Pickup, PlayerController, PlayerStats, Waypoint};
use ringer_game::simulation::Simulation;
use ringer_rig::bout::{AHEAD, Bout, playing};
use ringer_rig::rig::{BAD, CLEAN, Rig, pressing, shoot_on_sight};
use ringer_rig::yard::{Yard, shipped};
use ringer_rules::{Buttons, Tick};

/// Behind the wall of [`with_hideout`].
const HIDEOUT: Vec3 = vec3(0.0, 0.0, -19.0);

fn with_hideout(yard: &mut Yard) -> &mut Yard {
    yard.block(vec3(-20.0, 0.0, -18.0), vec3(20.0, 6.0, -17.5))
}

fn guard_feet(bout: &Bout) -> Option<Vec3> {
    let id = bout.simulation.objects().ids_with::<Guard>(bout.simulation.graph())[0];
    Some(bout.simulation.script::<PlayerController>(id)?.body()?.feet)
}

#[test]
fn a_guard_has_a_players_body_whatever_its_scene_says() {
    let bout = Bout::in_yard(1, |yard| {
        yard.put::<PlayerController>("turret", Vec3::X * 9.0, |legs| legs.movement.radius = 1.5);
    });
    let radii = bout.all::<PlayerController>().into_iter().map(|legs| legs.movement.radius);
    assert!(radii.eq([0.35; 2]));
}

#[test]
fn a_turret_notices_within_its_range_waits_and_fires_bursts() {
    let mut bout = Bout::in_yard(1, |yard| _ = yard.instance("turret", vec3(0.0, 0.0, -19.0)));
    bout.place(&[Vec3::Z * 13.0]);
    assert_eq!(bout.wounds(0, 5 * 60, |_| Vec::new()), []);
    assert!(!bout.all::<Guard>()[0].is_alert());

    bout.place(&[Vec3::Z * -15.0]);
    bout.until(|bout| bout.all::<Guard>()[0].is_alert());
    let wounds = bout.wounds(0, 200, |_| Vec::new());
    let gaps: Vec<_> = wounds.windows(2).take(15).map(|pair| pair[1].0 - pair[0].0).collect();
    assert!(
        (66..80).contains(&wounds[0].0) && wounds.iter().all(|wound| wound.1 == 3.0),
        "{wounds:?}"
    );
    assert_eq!(gaps, [[4; 14].to_vec(), vec![36]].concat());
}

#[test]
fn a_drone_patrols_its_own_route_at_its_speed() {
    let stops = [vec3(-10.0, 0.0, 10.0), vec3(10.0, 0.0, 10.0), vec3(10.0, 0.0, -10.0)];
    let mut bout = Bout::in_yard(0, |yard| {
        yard.put("drone", Vec3::ZERO, |guard: &mut Guard| *guard.route = "Outer".to_owned());
        yard.put("waypoint", Vec3::X, |stop: &mut Waypoint| *stop.route = "inner".to_owned());
        for (order, place) in (0..).zip(stops) {
            yard.put("waypoint", place, |stop: &mut Waypoint| {
                (*stop.route, *stop.order) = ("outer".to_owned(), order)
            });
        }
    });
    let path: Vec<_> = (0..30 * 60)
        .map(|_| {
            bout.wait(1);
            guard_feet(&bout).unwrap()
        })
        .collect();
    assert!(stops.iter().all(|stop| path.iter().any(|feet| feet.distance(*stop) < 1.0)));
    let fastest = path.windows(2).map(|pair| pair[0].distance(pair[1]) * 60.0).fold(0.0, f32::max);
    assert!((3.4..3.6).contains(&fastest), "{fastest}");
}

#[test]
fn a_drone_closes_in_before_it_fires_and_its_kill_is_no_suicide() {
    let mut bout = Bout::in_yard(1, |yard| _ = yard.instance("drone", Vec3::Z * -10.0));
    bout.place(&[Vec3::Z * 8.0]);
    bout.until(|bout| bout.health(0) < 200.0);
    assert!(bout.health(0) == 190.0 && guard_feet(&bout).unwrap().z > -2.5);
    bout.until(|bout| bout.body(0).is_none());
    assert_eq!(bout.tally(0), (0, 1, 0, -1));
}

#[test]
fn a_destroyed_drone_is_no_kill_drops_health_and_comes_back() {
    let mut bout = Bout::in_yard(1, |yard| {
        with_hideout(yard).put("drone", Vec3::Z * 15.0, |guard: &mut Guard| *guard.notice_m = 1.0);
    });
    bout.place(&[Vec3::Z * 12.0]);
    bout.play(&[pressing(Buttons::FIRE, AHEAD)], 80);
    assert_eq!((guard_feet(&bout), bout.tally(0)), (None, (0, 0, 0, 0)));
    assert_eq!((bout.of::<PlayerStats>(0).tally().guards, bout.all::<Pickup>().len()), (1, 1));
    bout.place(&[HIDEOUT]);
    bout.wait(30 * 60 + 2);
    assert!(guard_feet(&bout).is_some() && bout.all::<Pickup>().is_empty());
}

#[test]
fn every_client_sees_the_same_guard_fall_and_a_late_one_its_drop() {
    let mut rig =
        Rig::in_yard(&shipped(), |yard| _ = yard.instance("drone", Vec3::X * 12.0), |_| {});
    let ada = rig.join("Ada", BAD);
    rig.begin();
    let (drone, guard) = rig.view(ada).scripts::<Guard>().next().unwrap();
    assert_eq!((rig.view(ada).name_of(drone), guard.health_share()), ("Drone".to_owned(), 1.0));
    rig.steer(ada, shoot_on_sight);
    let fell = |cue: &Cue| matches!(cue, Cue::Death { victim, .. } if *victim == drone);
    rig.until("the drone falls", |rig| rig.count_cues(ada, fell) == 1);

    let late = rig.join("Late", CLEAN);
    rig.run(0.5);
    let drop_in = |objects: &ringer_game::objects::Objects, graph| {
        objects.place_of(graph, objects.ids_with::<Pickup>(graph)[0]).unwrap()
    };
    let (view, server) = (rig.view(late), rig.simulation());
    assert!(view.pose_of(drone).is_none());
    assert!(
        drop_in(view.objects(), view.graph()).distance(drop_in(server.objects(), server.graph()))
            < 0.02
    );
}

#[test]
fn a_guard_that_cannot_work_is_refused_by_name() {
    let fault = |place, change: fn(&mut Guard)| {
        let (folder, mut settings) = (tempfile::tempdir().unwrap(), playing("deathmatch"));
        let mut yard = Yard::open(&shipped());
        let node = yard.instance("turret", place);
        node.set_name("Gate turret");
        change(node.try_get_script_mut().unwrap());
        settings.arena = yard.save_in(folder.path(), "yard");
        Simulation::new(&shipped(), &settings, Tick(0)).err().unwrap().to_string()
    };
    assert!(
        fault(Vec3::X * 50.0, |_| {})
            .ends_with("\"Gate turret\" is inside a wall or has no floor below it")
    );
    assert!(
        fault(Vec3::X, |guard| *guard.behaviour = None)
            .ends_with("\"Gate turret\" has no behaviour")
    );
}
