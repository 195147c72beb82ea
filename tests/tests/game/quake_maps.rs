//! Quake maps as arenas: what they become, and how they reach guests and replays.

use fyrox::scene::graph::Graph;
use glam::{Vec3, vec3};
use ringer_game::StateDir;
use ringer_game::content::{Content, Kind, Library};
use ringer_game::import::trenchbroom_files;
use ringer_game::replay::Replay;
use ringer_game::scripts::*;
use ringer_game::simulation::{MatchSettings, Simulation};
use ringer_rig::rig::{BAD, Rig, config};
use ringer_rig::stored::watch;
use ringer_rig::yard::{DataCopy, shipped};
use ringer_rules::collision::{Closing, MoverKind, World};
use ringer_rules::movement::{Body, MovementTuning, Surroundings};
use ringer_rules::{Command, Tick};
use std::fs;
use std::path::PathBuf;
use tempfile::TempDir;

/// A hall with a balcony, stairs, a lift, a push and a pool, and a side room behind two doors.
const LEVEL: &str = include_str!("../../formats/2/level.map");
const WAD: &[u8] = include_bytes!("../../formats/2/textures.wad");

/// A place in the map, in the game's frame.
fn at(x: f32, y: f32, z: f32) -> Vec3 {
    vec3(y, z, x) / 30.0
}

/// An entity with one upright brush.
fn solid(keys: &str, [a, b, c]: [i32; 3], [d, e, f]: [i32; 3], texture: &str) -> String {
    let faces = [
        [[a, b, c], [a, e, c], [a, b, f]],
        [[a, b, c], [a, b, f], [d, b, c]],
        [[a, b, c], [d, b, c], [a, e, c]],
        [[d, e, f], [d, b, f], [a, e, f]],
        [[d, e, f], [a, e, f], [d, e, c]],
        [[d, e, f], [d, e, c], [d, b, f]],
    ];
    let points = faces.map(|face| face.map(|[x, y, z]| format!("( {x} {y} {z} ) ")).concat());
    let brush = points.map(|points| format!("{points}{texture} 0 0 0 1 1\n")).concat();
    point(keys).replace('}', &format!("{{\n{brush}}}\n}}"))
}

/// `keys` is the class name, and then `key=value` for each key, with commas between.
fn point(keys: &str) -> String {
    let pairs = keys.split(", ").map(|pair| pair.split_once('=').unwrap_or(("classname", pair)));
    format!(
        "{{\n{}}}\n",
        pairs.map(|(key, value)| format!("\"{key}\" \"{value}\"\n")).collect::<String>()
    )
}

struct Saved(TempDir);

impl Saved {
    fn with(entities: &[String]) -> Self {
        let saved = Self(tempfile::tempdir().unwrap());
        fs::write(saved.file(), LEVEL.to_owned() + &entities.concat()).unwrap();
        saved
    }

    fn file(&self) -> PathBuf {
        self.0.path().join("level.map")
    }

    fn settings(&self) -> MatchSettings {
        MatchSettings { arena: self.file(), time_limit_s: Some(12.0), ..Default::default() }
    }

    fn world(&self) -> (World, MovementTuning) {
        let simulation = Simulation::new(&shipped(), &self.settings(), Tick(0)).unwrap();
        (simulation.authority().world().clone(), simulation.authority().rules().movement)
    }

    /// Gives `look` the scene and the notes.
    fn look<T>(&self, look: impl FnOnce(&Graph, &str) -> T) -> T {
        let mut content = shipped();
        let found = content.find(Kind::ARENA, &self.file()).unwrap();
        let library = Library::new(&content).unwrap();
        let scene = library.load_scene(&found.path).unwrap();
        library.check().unwrap();
        look(&scene.graph, &content.take_map_notes().join("\n"))
    }
}

fn walk((world, tuning): &(World, MovementTuning), from: Vec3, way: Vec3, ticks: u32) -> Vec3 {
    let (mut body, mut command) =
        (Body::default().placed_at(from + Vec3::Y * 0.01), Command::default());
    command.steer(way);
    for _ in 0..ticks {
        body.step(&command, tuning, Surroundings { world, bodies: &[] });
    }
    body.feet
}

#[test]
fn quakes_highest_step_and_tightest_doorway_are_passable() {
    let level = Saved::with(&[
        solid("func_detail", [100, 0, 0], [300, 100, 18], "a"),
        solid("func_detail", [100, 100, 0], [300, 200, 20], "a"),
        solid("func_detail", [600, -384, 0], [616, -233, 128], "a"),
        solid("func_detail", [600, -200, 0], [616, -100, 128], "a"),
        solid("func_detail", [600, -233, 57], [616, -200, 128], "a"),
    ])
    .world();
    let rise = |y: f32| walk(&level, at(70.0, y, 0.0), Vec3::Z, 30).y * 30.0;
    assert_eq!([50.0, 150.0].map(|y| rise(y).round()), [18.0, 0.0]);
    assert!(walk(&level, at(570.0, -216.5, 0.0), Vec3::Z, 30).z > at(640.0, 0.0, 0.0).z);
    let up_the_stairs = walk(&level, at(32.0, 320.0, 0.0), Vec3::NEG_Z, 90);
    assert_eq!((up_the_stairs.y * 30.0).round(), 128.0);
}

#[test]
fn each_kind_of_brush_stops_what_a_mapper_expects() {
    let kinds = [
        ("func_detail", "stone", [true, true]),
        ("func_group", "clip", [true, false]),
        ("func_group", "skip", [true, true]),
        ("func_group", "sky1", [true, true]),
        ("func_group", "trigger", [false, false]),
        ("func_detail_illusionary", "stone", [false, false]),
        ("func_group", "*lava1", [false, false]),
        ("func_wall, spawnflags=2048", "stone", [false, false]),
        ("func_detail, _tb_group=8", "stone", [false, false]),
    ];
    let row = |index: usize| -360 + 40 * index as i32;
    let brush = |(index, (keys, texture, _)): (usize, (&str, &str, [bool; 2]))| {
        solid(keys, [420, row(index), 0], [452, row(index) + 32, 96], texture)
    };
    let mut entities: Vec<_> = kinds.into_iter().enumerate().map(brush).collect();
    entities.push(point("func_group, _tb_type=_tb_group, _tb_id=8, _tb_layer=7"));
    entities.push(point("func_group, _tb_type=_tb_layer, _tb_id=7, _tb_layer_omit_from_export=1"));
    let (world, tuning) = Saved::with(&entities).world();
    for (index, (keys, texture, stops)) in kinds.into_iter().enumerate() {
        let feet = at(436.0, row(index) as f32 + 16.0, 1.0);
        let (body, eye) = (tuning.bounds(feet, false), tuning.eye(feet, false));
        assert_eq!(
            [!world.fits(body), !world.is_clear(eye - Vec3::Z, eye)],
            stops,
            "{keys} {texture}"
        );
        assert_eq!(world.damage_rate(body) > 0.0, texture == "*lava1");
    }
    assert!(world.liquid_at(at(300.0, -200.0, -20.0)).is_some());
    assert!(world.liquid_at(at(300.0, -200.0, -12.0)).is_none());
}

#[test]
fn pushes_and_teleporters_lead_where_they_do_in_quake() {
    // The second throws straight up beside the balcony, and leaves the rest to steering.
    let upwards =
        solid("trigger_push, angle=-1, speed=55", [-224, 64, 0], [-192, 96, 8], "trigger");
    let level = Saved::with(&[upwards]).world();
    for pad in [at(-64.0, -112.0, 0.0), at(-208.0, 80.0, 0.0)] {
        let landing = walk(&level, pad, Vec3::ZERO, 180);
        assert_eq!((landing.y * 30.0).round(), 128.0, "{landing}");
    }
    let [portal] = level.0.portals() else { panic!("{:?}", level.0.portals()) };
    assert!(portal.exit.abs_diff_eq(at(-448.0, 160.0, 128.0), 0.05), "{portal:?}");
    assert!(portal.volume.contains(at(910.0, 0.0, 50.0)));
    assert!(portal.facing.forward().abs_diff_eq(Vec3::Z, 1e-3));
}

#[test]
fn doors_lifts_and_triggers_keep_their_travel_and_their_wiring() {
    let saved = Saved::with(&[
        solid(
            "func_door, angle=-2, wait=-1, lip=-32, targetname=hatch",
            [0, 100, 64],
            [64, 164, 72],
            "ringer/slate",
        ),
        solid("func_button, angle=0, target=soon", [500, 200, 32], [512, 232, 64], "ringer/slate"),
        point("trigger_relay, origin=0 0 0, targetname=soon, target=hatch, delay=2"),
        solid("trigger_once, target=speaker", [0, 0, 0], [8, 8, 8], "trigger"),
        point("item_quad, origin=32 132 90"),
    ]);
    let (world, _) = saved.world();
    let expected = [
        (MoverKind::Door, at(0.0, -56.0, 0.0)),
        (MoverKind::Door, at(0.0, 56.0, 0.0)),
        (MoverKind::Lift, at(0.0, 0.0, 124.0)),
        (MoverKind::Door, at(0.0, 0.0, -40.0)),
        (MoverKind::Button, at(8.0, 0.0, 0.0)),
    ];
    // The engine visits the last node first.
    let movers: Vec<_> = world.movers().iter().rev().collect();
    assert_eq!(movers.len(), expected.len());
    for (mover, (kind, travel)) in movers.iter().zip(expected) {
        assert!(
            mover.kind == kind && mover.travel.abs_diff_eq(travel, 1e-4),
            "{kind:?}: {}",
            mover.travel
        );
    }
    let [door, _, lift, hatch, button] = movers[..] else { unreachable!() };
    assert!(door.reach_m > 0.0 && (door.travel_s() - 56.0 / 200.0).abs() < 0.02);
    assert!((lift.extent().centre.y + lift.extent().half.y - 4.0 / 30.0).abs() < 0.02);
    let [relay] = world.sensors() else { panic!("{:?}", world.sensors()) };
    assert_eq!(
        (&button.sends, &relay.sends, relay.delay_s),
        (&relay.listens_to, &hatch.listens_to, 2.0)
    );
    assert_eq!((hatch.closing, hatch.reach_m), (Closing::Never, 0.0));
    saved.look(|graph, notes| {
        let (power, _) =
            enabled::<Pickup>(graph).find(|(_, it)| *it.supply == Supply::Power).unwrap();
        assert_eq!(graph[power.parent()].name(), "Door 3");
        assert!(Vec3::from(power.global_position()).abs_diff_eq(at(32.0, 132.0, 72.0), 0.01));
        assert_eq!(notes, "level.map: passed over, since they work no door: trigger_once");
    });
}

#[test]
fn entities_become_ours_by_the_table_and_the_rest_is_listed_once() {
    let entities = [
        "team_CTF_redflag, origin=800 200 40",
        "item_flag_team2, origin=-400 -200 160",
        "team_CTF_bluespawn, origin=0 200 24, angle=90",
        "item_health, origin=0 -200 8, spawnflags=2, _reach_m=far",
        "item_shells, origin=0 0 0",
        "item_shells, origin=0 0 0",
        "dragon, origin=0 0 0",
        "item_quad, origin=1;2;3",
    ];
    Saved::with(&entities.map(point)).look(|graph, notes| {
        let settings = ArenaSettings::of(graph);
        assert_eq!(*settings.title, "Starter");
        assert!(settings.modes.names().eq(["deathmatch", "teams", "ctf"]));
        let pickups = enabled::<Pickup>(graph).map(|(_, it)| (*it.supply, *it.amount, *it.refill_s));
        let expected = [(Supply::Health, 40.0, 30.0), (Supply::Armour, 125.0, 40.0), (Supply::Health, 200.0, 60.0)];
        assert_eq!(pickups.collect::<Vec<_>>(), expected);
        let (mega, _) = enabled::<Pickup>(graph).last().unwrap();
        assert!(Vec3::from(mega.global_position()).abs_diff_eq(at(16.0, -184.0, 0.0), 0.01));
        let weapons = enabled::<WeaponSpawner>(graph).flat_map(|(_, it)| it.weapons.iter().flatten());
        let names: Vec<_> = weapons.map(|weapon| weapon.data_ref().weapon.name.clone()).collect();
        assert_eq!(names, ["Disc launcher", "Shotgun", "Rifle"]);
        let (spawn, script) = enabled::<SpawnPoint>(graph).last().unwrap();
        assert_eq!(*script.team, Allegiance::Blue);
        assert!(Vec3::from(spawn.look_vector()).abs_diff_eq(Vec3::X, 1e-4));
        assert_eq!(graph.linear_iter().filter(|node| node.is_point_light()).count(), 2);

        let line = LEVEL.lines().count() + 14;
        let expected = [
            format!("_reach_m was passed over, since it must be a number from 0.25 to 5: item_health on line {line}"),
            "passed over, since the table has no row for them: dragon".to_owned(),
            format!("passed over, since their origin is not three numbers: item_quad on line {}", line + 18),
            "passed over, since weapons refill by themselves: item_shells (2)".to_owned(),
        ];
        assert_eq!(notes, expected.map(|note| format!("level.map: {note}")).join("\n"));
    });
}

#[test]
fn a_guest_with_stock_data_joins_and_a_replay_opens_once_the_map_is_gone() {
    let saved = Saved::with(&[solid("func_detail", [100, 0, 0], [200, 100, 64], "brick")]);
    fs::write(saved.0.path().join("any.wad"), WAD).unwrap();
    let (folder, content) = (tempfile::tempdir().unwrap(), shipped());
    let replay = folder.path().join("match.replay");
    let mut simulation = Simulation::new(&content, &saved.settings(), Tick(0)).unwrap();
    assert_eq!(content.take_map_notes(), [""; 0]);
    simulation.record_to(&replay).unwrap();
    let report = simulation.play_with(2).unwrap();
    let triangles = simulation.authority().world().triangles();

    let mut rig = Rig::new(&content, config(|config| config.arenas = vec![saved.file()]));
    drop(saved);
    rig.content = shipped();
    let guest = rig.join("Ada", BAD);
    assert_eq!(rig.view(guest).world().triangles(), triangles);
    assert_eq!(rig.view(guest).world().movers().len(), 3);

    assert_eq!(
        watch(&replay, &shipped(), 60, |view| view.world().triangles().to_vec()).0,
        triangles
    );
    let state = StateDir::open(Some(folder.path())).unwrap();
    assert_eq!(Replay::read(&replay).unwrap().verify(&shipped(), &state).unwrap(), report);
}

#[test]
fn a_map_always_gives_the_same_scene_until_it_or_a_texture_is_saved() {
    let saved = Saved::with(&[solid("func_detail", [100, 0, 0], [200, 100, 64], "brick")]);
    let state = StateDir::open(Some(&saved.0.path().join("state"))).unwrap();
    let caching = || shipped().caching_in(Some(state.clone()));
    let (content, wad) = (caching(), saved.0.path().join("any.wad"));
    let scene = |content: &Content| content.import_map(&saved.file()).unwrap().scene.clone();
    let bare = scene(&caching());
    fs::write(&wad, WAD).unwrap();
    let first = scene(&content);
    assert!(first != bare && first == scene(&shipped()) && first == scene(&caching()));
    fs::write(&wad, b"WAD2\0\0\0\0\0\0\0\0").unwrap();
    let second = scene(&content);
    assert!(second == bare);
    let missing =
        "level.map: Ringer's own materials stand in for the textures that were not found: brick";
    assert_eq!([content.take_map_notes(), content.take_map_notes()], [vec![missing], vec![]]);

    let text = LEVEL.replace("Starter", "Höhle").replace('\n', "\r\n");
    fs::write(saved.file(), format!("\u{feff}{text}")).unwrap();
    assert_eq!(content.arena(&saved.file()).unwrap().title, "Höhle");
}

#[test]
fn a_map_in_the_data_folder_is_an_arena_and_a_broken_one_names_its_line() {
    let data = DataCopy::new();
    fs::copy(data.file("import/starter.map"), data.file("arenas/hall.map")).unwrap();
    assert!(data.content().names(Kind::ARENA).contains(&"hall".to_owned()));
    assert_eq!(data.content().arena("hall".as_ref()).unwrap().title, "Starter");

    let doors = solid("func_door", [0; 3], [64; 3], "a").repeat(254);
    for (bytes, cause) in [
        (
            LEVEL.replacen("( -544", "( x", 1).into_bytes(),
            "line 8: expected a number, but found \"x\"",
        ),
        (LEVEL.replace("info_player", "other").into_bytes(), "it has no spawn point"),
        ((LEVEL.to_owned() + &doors).into_bytes(), "at most 256 doors, lifts and buttons"),
        (b"IBSP.\0\0\0".to_vec(), "it is a compiled level"),
    ] {
        fs::write(data.file("arenas/hall.map"), bytes).unwrap();
        let error = data.content().arena("hall".as_ref()).unwrap_err().to_string();
        assert!(error.matches("hall.map: ").count() == 1 && error.contains(cause), "{error}");
    }
}

#[test]
fn the_shipped_files_for_trenchbroom_are_those_that_the_scripts_give() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../editor/trenchbroom");
    for (path, bytes) in trenchbroom_files(&shipped()).unwrap() {
        let saved = fs::read(folder.join(&path)).ok();
        let is_current = saved.is_some_and(|saved| saved == bytes || path.ends_with(".png"));
        assert!(is_current, "{path}: run `ringer arena trenchbroom --out editor/trenchbroom`");
    }
}
