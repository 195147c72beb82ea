//! The causes that the checker gives, its checks on wiring, and the floors of its heat map.

use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::node::Node;
use fyrox::scene::pivot::PivotBuilder;
use fyrox::script::ScriptTrait;
use glam::{Quat, Vec3, vec3};
use ringer_game::StateDir;
use ringer_game::check::{Fault, Finding, HeatMap, Survey};
use ringer_game::scripts::{Brushes, Button, Closing, Door, Teleporter, Trigger};
use ringer_game::simulation::MatchSettings;
use ringer_rig::checker::{assert_finds, put, sound_yard, survey};
use ringer_rig::yard::{Yard, shipped};

fn last_node(yard: &mut Yard) -> &mut Node {
    yard.scene.graph.pair_iter_mut().last().unwrap().1
}

/// Adds a box with a name and a script.
fn part(yard: &mut Yard, name: &str, [min, max]: [Vec3; 2], script: impl ScriptTrait) {
    let node = last_node(yard.block(min, max));
    node.set_name(name);
    node.add_script(script);
}

#[track_caller]
fn only_finding(yard: &mut Yard) -> Finding {
    let findings = survey(yard).findings;
    let [finding] = &findings[..] else { panic!("{findings:#?}") };
    finding.clone()
}

/// With a floor 4 m down beyond its edge, from x = 20 to 34.
fn pit() -> Yard {
    let mut yard = sound_yard(&shipped());
    yard.block(vec3(20.0, -5.0, -6.0), vec3(34.0, -4.0, 6.0));
    yard
}

#[test]
fn a_pit_with_crates_and_spawn_points_in_it_is_one_finding() {
    let mut yard = pit();
    for x in [25.0, 30.0] {
        yard.block(vec3(x, -4.0, -5.0), vec3(x + 3.0, -3.0, -2.0));
    }
    let finding = only_finding(&mut yard);
    assert!(finding.text.contains("the likely cause is a wall of 4.0 m"), "{finding}");
    assert!((finding.place.x - 20.0).abs() < 1.0 && (finding.place.y + 4.0).abs() < 0.1);
    let heights = || finding.outline.iter().flatten().map(|corner| corner.y);
    assert!(heights().all(|y| y < -2.5) && heights().any(|y| y > -3.2));

    yard.block(vec3(27.0, -4.0, 1.0), vec3(28.0, -2.2, 5.0));
    yard.spawn_point(vec3(24.0, -4.0, 3.0)).spawn_point(vec3(31.0, -4.0, 3.0));
    // The pit would otherwise be the larger part of the arena.
    yard.instance("health_pack", Vec3::X * -9.0);
    let findings = survey(&mut yard).findings;
    let traps: Vec<_> = findings.iter().filter(|finding| finding.fault == Fault::Trap).collect();
    assert!(traps.len() == 1 && traps[0].text.contains("with 1 other spawn point"), "{traps:#?}");
}

#[test]
fn a_pit_under_a_grating_is_no_finding() {
    let mut yard = pit();
    for bar in 0..30 {
        let x = 20.2 + bar as f32 * 0.5;
        yard.block(vec3(x, -0.1, -7.0), vec3(x + 0.05, 0.0, 7.0));
    }
    assert_eq!(survey(&mut yard).verdict(), "ok");
}

#[test]
fn a_stair_or_a_ramp_that_is_too_steep_is_named_as_the_cause() {
    let mut yard = pit();
    for step in 1..8 {
        let (x, top) = (20.0 + 0.3 * step as f32, -0.5 * step as f32);
        yard.block(vec3(x - 0.3, -4.0, -1.5), vec3(x, top, 1.5));
    }
    let finding = only_finding(&mut yard);
    assert!(finding.text.contains("a step of 0.5 m, where players walk up 0.3 m"), "{finding}");
    assert!(finding.place.distance(vec3(22.2, -4.0, 0.0)) < 2.0, "{finding}");

    let mut yard = pit();
    let (turn, size) = (Quat::from_rotation_z(-55_f32.to_radians()), vec3(6.0, 1.0, 3.0));
    let middle = vec3(20.0, 0.0, 0.0) + turn * vec3(3.0, -0.5, 0.0);
    let ramp = last_node(yard.block(middle - size / 2.0, middle + size / 2.0));
    ramp.local_transform_mut().set_rotation(turn.into());
    let finding = only_finding(&mut yard);
    assert!(finding.text.contains("a slope of 55 degrees"), "{finding}");
}

/// With a pickup named "It" behind a wall along x = 10, which has an opening of this size.
fn walled(width: f32, height: f32) -> Yard {
    let mut yard = sound_yard(&shipped());
    yard.block(vec3(10.0, 0.0, -20.0), vec3(11.0, 6.0, 0.0));
    yard.block(vec3(10.0, 0.0, width), vec3(11.0, 6.0, 20.0));
    yard.block(vec3(10.0, height, 0.0), vec3(11.0, 6.0, width));
    put(&mut yard, "health_pack", Vec3::X * 15.0);
    yard
}

#[test]
fn a_pickup_that_is_out_of_reach_is_given_the_obstacle_and_its_place() {
    assert_finds(&mut walled(2.0, 0.6), Fault::Unreachable, "It", "a ceiling of 0.6 m");
    assert_finds(&mut walled(0.5, 3.0), Fault::Unreachable, "It", "an opening 0.5 m wide");
    assert_finds(&mut walled(0.5, 3.0), Fault::Unreachable, "It", "cause, at (1");
    assert_eq!(survey(&mut walled(2.0, 1.2)).verdict(), "ok");

    let mut yard = sound_yard(&shipped());
    yard.block(vec3(32.0, -1.0, -3.0), vec3(38.0, 0.0, 3.0));
    put(&mut yard, "health_pack", Vec3::X * 35.0);
    assert_finds(&mut yard, Fault::Unreachable, "It", "a gap of 12.0 m");
}

#[test]
fn a_spawn_point_in_a_hazard_is_an_error() {
    let mut yard = sound_yard(&shipped());
    yard.block(vec3(9.0, 0.0, -8.0), vec3(10.0, 4.0, 8.0));
    put(&mut yard, "spawn_point", Vec3::X * 14.0);
    yard.instance("hazard", Vec3::X * 14.0);
    assert_finds(&mut yard, Fault::InHazard, "It", "is in a hazard");
    assert_eq!(survey(&mut yard).verdict(), "1 error");
}

fn with_door_and_button(listens_to: &str, sends: &str) -> Yard {
    let (mut yard, mut door, mut button) = (walled(2.4, 3.0), Door::default(), Button::default());
    *door.listens_to = listens_to.to_owned();
    // The room behind it would otherwise be a trap.
    *door.closing = Closing::Never;
    *button.sends = sends.to_owned();
    part(&mut yard, "Door", [vec3(10.3, 0.0, 0.0), vec3(10.7, 3.0, 2.4)], door);
    part(&mut yard, "Button", [vec3(9.8, 1.0, 4.0), vec3(10.0, 1.5, 4.5)], button);
    yard
}

#[test]
fn a_door_and_a_button_whose_signals_differ_are_both_named() {
    assert_eq!(survey(&mut with_door_and_button("Vault", "vault ")).verdict(), "ok");
    assert_finds(&mut with_door_and_button("", ""), Fault::Unwired, "Button", "sends no signal");

    let findings = survey(&mut with_door_and_button("vault", "valut")).findings;
    let [pickup, door, button] = &findings[..] else { panic!("{findings:#?}") };
    assert!(pickup.fault == Fault::Unreachable && pickup.text.contains("is a door"), "{pickup}");
    assert!(door.text.contains("which nothing sends; did you mean `valut`?"), "{door}");
    assert!(button.text.contains("which nothing listens to; did you mean `vault`?"), "{button}");
    assert_eq!([&*door.name, &*button.name], ["Door", "Button"]);
}

#[test]
fn a_relay_that_only_hears_itself_is_named() {
    let (mut yard, mut relay) = (sound_yard(&shipped()), Trigger::default());
    *relay.listens_to = "tick".to_owned();
    *relay.sends = "tick".to_owned();
    part(&mut yard, "Relay", [Vec3::X * 8.0, Vec3::X * 8.0 + 1.0], relay);
    assert_finds(&mut yard, Fault::Unwired, "Relay", "in a loop that nothing starts");
}

#[test]
fn a_teleporter_needs_an_exit_that_is_clear_and_over_a_floor() {
    let entrance = Vec3::X * 12.0;
    let with_exit = |exit: Option<Vec3>| {
        let mut yard = sound_yard(&shipped());
        let graph = &mut yard.scene.graph;
        let node: Handle<Node> =
            PivotBuilder::new(BaseBuilder::new().with_name("It")).build(graph).to_base();
        graph[node].local_transform_mut().set_position(entrance.into());
        graph[node].add_script(Teleporter::default());
        if let Some(exit) = exit {
            let child: Handle<Node> =
                PivotBuilder::new(BaseBuilder::new().with_name("Exit")).build(graph).to_base();
            graph[child].local_transform_mut().set_position((exit - entrance).into());
            graph.link_nodes(child, node);
        }
        yard
    };
    let cases = [
        (None, "no child node named Exit"),
        (Some(Vec3::ZERO), "its exit is buried"),
        (Some(entrance), "in its own entrance"),
        (Some(Vec3::X * 30.0), "no floor below it"),
    ];
    for (exit, text) in cases {
        assert_finds(&mut with_exit(exit), Fault::NoExit, "It", text);
    }
    assert_eq!(survey(&mut with_exit(Some(Vec3::X * -12.0))).verdict(), "ok");
}

#[test]
fn a_heat_map_shows_a_deck_apart_from_the_floor_under_it() {
    let (content, folder) = (shipped(), tempfile::tempdir().unwrap());
    let mut yard = sound_yard(&content);
    yard.block(vec3(8.0, 3.5, -20.0), vec3(20.0, 4.0, 20.0));
    for step in 1..=16 {
        let x = step as f32 * 0.5 - 0.5;
        yard.block(vec3(x, 0.0, 14.0), vec3(x + 0.5, step as f32 * 0.25, 20.0));
    }
    let file = yard.save_in(folder.path(), "yard");
    let heat = HeatMap::record(&content, &file, MatchSettings::default().mode).unwrap();
    let titles: Vec<_> = heat.floors.iter().map(|floor| floor.title()).collect();
    assert_eq!(titles, ["Floor 1, at 0.0 m", "Floor 2, at 4.0 m"]);
    assert!(heat.cells.iter().all(|cell| heat.floors[cell.floor].holds(cell.place.y)));
    let svg = heat.to_svg(&Survey::of(&content, &file).unwrap().navmesh);
    assert!(titles.iter().all(|title| svg.contains(title)));
    assert_eq!(svg.matches("rgb(").count(), heat.cells.len());
}

#[test]
fn an_imported_arenas_navmesh_is_kept_until_the_arena_changes_or_the_copy_is_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let content = shipped().caching_in(StateDir::open(Some(folder.path())).ok());
    let mut yard = sound_yard(&content);
    part(&mut yard, "Imported", [Vec3::ZERO, Vec3::ONE], Brushes::default());
    let mesh = |yard: &mut Yard| format!("{:?}", survey(yard).navmesh);
    let kept = || -> Vec<_> {
        folder.path().join("cache").read_dir().unwrap().map(|it| it.unwrap().path()).collect()
    };
    let baked = mesh(&mut yard);
    let [file] = &kept()[..] else { panic!("{:?}", kept()) };
    assert!(mesh(&mut yard) == baked && kept().len() == 1);

    let whole = std::fs::read(file).unwrap();
    let mut damaged = whole.clone();
    damaged[40] ^= 1;
    std::fs::write(file, damaged).unwrap();
    assert!(mesh(&mut yard) == baked && std::fs::read(file).unwrap() == whole);

    yard.block(vec3(9.0, 0.0, -8.0), vec3(10.0, 4.0, 8.0));
    let changed = mesh(&mut yard);
    assert!(changed != baked);
    // With the old mesh in the new one's file, it shows that the file is what is read.
    let newer = kept().into_iter().find(|it| it != file).unwrap();
    std::fs::write(newer, whole).unwrap();
    assert!(mesh(&mut yard) == baked);
}
