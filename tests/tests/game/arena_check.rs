//! Each finding of the arena checker, made and then mended where that can be shown.

use fyrox::graph::SceneGraph;
use fyrox::scene::{base::BaseBuilder, mesh::MeshBuilder};
use glam::{Vec3, vec3};
use ringer_game::check::{Fault, HeatMap, Survey};
use ringer_game::content::Kind;
use ringer_game::scripts::{Allegiance, Guard, PlayerController, SpawnPoint, WeaponSpawner};
use ringer_game::simulation::{MatchSettings, Simulation};
use ringer_rig::checker::{
    assert_checker_knows, assert_finds, named_root, put, sound_yard, survey,
};
use ringer_rig::yard::{DataCopy, Yard, shipped};

fn faults(yard: &mut Yard) -> Vec<Fault> {
    survey(yard).findings.iter().map(|finding| finding.fault).collect()
}

/// With a lower floor beyond its edge.
fn pit(depth: f32) -> Yard {
    let mut yard = sound_yard(&shipped());
    yard.block(vec3(20.0, -depth - 1.0, -3.0), vec3(26.0, -depth, 3.0));
    let (_, floor) = yard.scene.graph.pair_iter_mut().last().unwrap();
    floor.set_name("Pit");
    yard
}

#[test]
fn every_shipped_arena_and_the_template_has_no_findings() {
    let content = shipped();
    let template = content.file("data/templates/arena.rgs").unwrap();
    assert_eq!(Survey::of(&content, &template).unwrap().verdict(), "ok");
    for name in content.names(Kind::ARENA) {
        let survey = Survey::of(&content, name.as_ref()).unwrap();
        assert_eq!(survey.verdict(), "ok", "{name}: {:#?}", survey.findings);
    }
}

#[test]
fn too_few_spawns_are_counted_for_each_mode_and_team() {
    let mut yard = named_root(Yard::bare(&shipped()));
    assert_finds(
        &mut yard,
        Fault::TooFewSpawns,
        "Arena",
        "0 usable spawn points, and deathmatch needs 2",
    );
    yard.spawn_point(Vec3::ZERO);
    assert_finds(&mut yard, Fault::TooFewSpawns, "Arena", "1 usable spawn point, and");

    let mut yard = named_root(sound_yard(&shipped()));
    assert_eq!(faults(yard.declare("teams")), []);
    yard.block(vec3(9.0, 0.0, -8.0), vec3(10.0, 4.0, 8.0));
    yard.put("spawn_point", Vec3::X * 14.0, |point: &mut SpawnPoint| {
        *point.team = Allegiance::Orange
    });
    assert_finds(
        &mut yard,
        Fault::TooFewSpawns,
        "Arena",
        "1 usable spawn point for Orange, and teams",
    );
}

#[test]
fn a_spawn_or_a_pickup_that_is_buried_or_in_mid_air_is_named() {
    for prefab in ["spawn_point", "weapon_spawner", "health_pack", "jetpack"] {
        assert_checker_knows(prefab);
    }
}

#[test]
fn a_pickup_on_a_high_platform_cannot_be_reached_until_a_pad_leads_there() {
    let mut yard = sound_yard(&shipped());
    yard.block(vec3(8.0, 0.0, -3.0), vec3(14.0, 4.0, 3.0));
    put(&mut yard, "weapon_spawner", vec3(11.0, 4.0, 0.0));
    assert_finds(&mut yard, Fault::Unreachable, "It", "cannot be reached");

    yard.instance("jetpack", Vec3::X * -10.0);
    assert_finds(&mut yard, Fault::NeedsJetpack, "It", "only with a jetpack");

    yard.instance("jump_pad", vec3(11.0, 0.0, -9.0));
    let (target, _) = yard.scene.graph.find_by_name_from_root("Target").unwrap();
    yard.scene.graph[target].local_transform_mut().set_position(vec3(0.0, 4.0, 9.0).into());
    let survey = survey(&mut yard);
    assert_eq!(survey.verdict(), "ok", "{:?}", survey.findings);
    let landing = survey.flights[0].last().unwrap();
    assert!(landing.distance(vec3(11.0, 4.0, 0.0)) < 0.7, "{landing}");
}

#[test]
fn a_pit_of_any_depth_cannot_be_left_unless_it_is_shallow_or_kills() {
    for depth in [4.0, 20.0] {
        let mut yard = pit(depth);
        assert_finds(&mut yard, Fault::Trap, "Pit", "entered but not left");
        let hazard = yard.instance("hazard", vec3(23.0, -depth, 0.0));
        hazard.local_transform_mut().set_scale(vec3(6.0, 1.0, 6.0).into());
        assert_eq!(faults(&mut yard), []);
    }
    assert_eq!(faults(&mut pit(1.0)), []);
}

#[test]
fn a_spawn_that_is_walled_in_cannot_be_left() {
    let mut yard = sound_yard(&shipped());
    yard.block(vec3(10.0, 0.0, -20.0), vec3(11.0, 4.0, 20.0));
    put(&mut yard, "spawn_point", Vec3::X * 15.0);
    assert_finds(&mut yard, Fault::Trap, "It", "cannot be left");
}

#[test]
fn a_spawner_without_weapons_and_a_guard_without_waypoints_are_named() {
    let mut yard = sound_yard(&shipped());
    let spawner = put(&mut yard, "weapon_spawner", Vec3::X * 8.0);
    *spawner.try_get_script_mut::<WeaponSpawner>().unwrap().weapons = vec![None];
    assert_finds(&mut yard, Fault::NoWeapons, "It", "has no weapons");

    let mut yard = sound_yard(&shipped());
    *put(&mut yard, "drone", Vec3::X * 8.0).try_get_script_mut::<Guard>().unwrap().route =
        "wall".into();
    assert_finds(&mut yard, Fault::NoRoute, "It", "\"wall\"");
}

#[test]
fn a_missing_or_broken_resource_is_named_with_the_node_that_uses_it() {
    let data = DataCopy::new();
    let mut yard = sound_yard(&data.content());
    put(&mut yard, "weapon_spawner", Vec3::X * 8.0);
    std::fs::write(data.file("weapons/sniper.weapon"), "Weapon(damage: x)").unwrap();
    assert_finds(&mut yard, Fault::MissingResource, "It", "sniper.weapon:1:");
    std::fs::remove_file(data.file("weapons/sniper.weapon")).unwrap();
    assert_finds(&mut yard, Fault::MissingResource, "It", "not in the data folder");
    std::fs::remove_file(data.file("prefabs/weapon_spawner.rgs")).unwrap();
    assert_finds(&mut yard, Fault::MissingResource, "It", "not in the data folder");
}

#[test]
fn spawns_in_sight_of_each_other_are_only_a_warning() {
    let mut yard = sound_yard(&shipped());
    assert_eq!(faults(&mut yard), []);
    put(&mut yard, "spawn_point", Vec3::Z * 12.0);
    let survey = survey(&mut yard);
    assert_eq!(
        (survey.findings[0].fault, survey.verdict()),
        (Fault::SpawnsInSight, "1 warning".into())
    );
    assert!(survey.findings[0].text.contains("in sight of \"It\", 7 m away"));
}

#[test]
fn a_mesh_without_surfaces_is_a_warning() {
    let mut yard = sound_yard(&shipped());
    MeshBuilder::new(BaseBuilder::new().with_name("It")).build(&mut yard.scene.graph);
    assert_finds(&mut yard, Fault::EmptyMesh, "It", "has no surface");
}

#[test]
fn whatever_else_the_game_would_refuse_is_an_error() {
    let mut yard = named_root(sound_yard(&shipped()));
    assert_finds(yard.declare("tag"), Fault::Unplayable, "Arena", "there is no mode \"tag\"");
}

#[test]
fn a_heat_map_has_traffic_only_where_bots_can_go_and_is_the_same_each_time() {
    let (content, folder) = (shipped(), tempfile::tempdir().unwrap());
    let mut yard = sound_yard(&content);
    yard.block(vec3(10.0, 0.0, -20.0), vec3(11.0, 4.0, 20.0));
    let file = yard.save_in(folder.path(), "yard");
    let record = || {
        HeatMap::record(&content, &file, ringer_modes::registry().mode_named("deathmatch").unwrap())
            .unwrap()
    };
    let heat = record();
    assert!(heat.cells.len() > 200 && heat.cells.iter().all(|cell| cell.place.x < 10.0));
    assert!(heat.cells.iter().map(|cell| cell.deaths).sum::<u32>() > 20);
    let traffic: f32 = heat.cells.iter().map(|cell| cell.traffic_s).sum();
    assert!(
        (0.3..=1.0).contains(&(traffic / HeatMap::SECONDS / HeatMap::BOTS as f32)),
        "{traffic}"
    );
    assert_eq!(heat, record());
}

#[test]
fn a_heat_map_of_bots_that_can_hardly_move_has_every_death_and_stuck_second_of_the_match() {
    let data = DataCopy::new();
    data.tune_player(|player: &mut PlayerController| player.movement.walk_speed = 0.5);
    let (content, mut settings) = (data.content(), MatchSettings::default());
    settings.arena = Yard::open(&content).save_in(data.0.path(), "yard");
    settings.time_limit_s = Some(HeatMap::SECONDS);
    let heat = HeatMap::record(&content, &settings.arena, settings.mode).unwrap();
    let players = Simulation::play_out(&content, &settings, HeatMap::BOTS).unwrap().players;
    let deaths: u32 = players.iter().map(|player| player.deaths).sum();
    let stuck: f64 = players.iter().map(|player| player.stuck_seconds).sum();
    assert!(stuck > 0.0);
    assert_eq!(heat.summary(), format!("{deaths} deaths, {stuck} s stuck"));
}
