//! Which arenas get baked light, how it is kept, and how it shows in the window.

use crate::program::Home;
use fyrox::core::color::Color;
use fyrox::graph::SceneGraph;
use fyrox::scene::light::point::PointLight;
use glam::{Vec3, vec3};
use ringer_game::StateDir;
use ringer_game::content::{Kind, Library};
use ringer_game::scripts::{Door, SpawnPoint, enabled};
use ringer_rig::yard::{Yard, shipped};
use ringer_view::lighting::Unbaked;

fn unbaked(yard: &mut Yard) -> Unbaked {
    yard.scene.graph.update_hierarchical_data();
    Unbaked::of(&yard.scene.graph)
}

fn shipped_arena(path: &str) -> Yard {
    let library = Library::new(&shipped()).unwrap();
    Yard { scene: library.load_scene(path).unwrap(), library }
}

/// A closed room of the engine's plain white, with no light at all.
fn cell() -> Yard {
    let mut yard = Yard::open(&shipped());
    yard.block(vec3(-8.0, 4.0, -8.0), vec3(8.0, 5.0, 8.0));
    for side in [-7.5, 7.5] {
        yard.block(vec3(side - 0.5, 0.0, -8.0), vec3(side + 0.5, 4.0, 8.0));
        yard.block(vec3(-8.0, 0.0, side - 0.5), vec3(8.0, 4.0, side + 0.5));
    }
    yard
}

#[test]
fn of_the_shipped_arenas_only_the_roofed_one_is_baked() {
    let mut names = shipped().names(Kind::ARENA);
    names.retain(|name| {
        unbaked(&mut shipped_arena(&format!("data/arenas/{name}.rgs"))).needs_baking()
    });
    assert_eq!(names, ["cistern"]);
}

#[test]
fn the_template_is_baked_once_it_has_a_roof_or_a_light() {
    let template = || shipped_arena("data/templates/arena.rgs");
    assert!(!unbaked(&mut template()).needs_baking());

    let mut yard = template();
    yard.instance("light", Vec3::Y * 3.0);
    assert!(unbaked(&mut yard).needs_baking());

    let mut yard = template();
    let graph = &mut yard.scene.graph;
    let roof = graph.copy_single_node(graph.find_by_name_from_root("Ground").unwrap().0);
    let roof = graph.add_node(roof);
    graph[roof].local_transform_mut().set_position((Vec3::Y * 6.5).into());
    assert!(unbaked(&mut yard).needs_baking());
}

#[test]
fn a_door_lets_light_through_where_a_block_would_not() {
    let blue_behind = |is_door: bool| {
        let mut yard = cell();
        let lamp = yard.instance("light", vec3(0.0, 2.0, -2.0)).cast_mut::<PointLight>().unwrap();
        lamp.base_light_mut().set_color(Color::BLUE);
        yard.block(vec3(-2.0, 0.0, -0.25), vec3(2.0, 4.0, 0.25));
        if is_door {
            yard.scene.graph.linear_iter_mut().last().unwrap().add_script(Door::default());
        }
        let volume = unbaked(&mut yard).bake(None).unwrap();
        let light = volume.light_at(vec3(0.0, 0.0, 1.5), Vec3::Y).unwrap();
        light.z - light.x
    };
    let [door, block] = [true, false].map(blue_behind);
    assert!(door > block + 0.2, "{door} and {block}");
}

#[test]
fn every_spawn_point_of_the_indoor_arena_is_well_lit() {
    let mut yard = shipped_arena("data/arenas/cistern.rgs");
    let volume = unbaked(&mut yard).bake(None).unwrap();
    for (node, _) in enabled::<SpawnPoint>(&yard.scene.graph) {
        let chest = Vec3::from(node.global_position()) + Vec3::Y * 1.2;
        let light = volume.light_at(chest, node.look_vector().into()).unwrap();
        assert!((0.18..1.5).contains(&light.y), "{}: {light}", node.name());
    }
}

#[test]
fn the_light_is_kept_until_the_arena_changes_and_a_damaged_file_is_baked_again() {
    let (home, mut yard) = (Home::new(), cell());
    let state = StateDir::open(Some(home.0.path())).unwrap();
    let files = || -> Vec<_> {
        state.join("cache").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect()
    };
    let mut volume = unbaked(&mut yard).bake(Some(&state)).unwrap();
    let [file] = files().try_into().unwrap();

    std::fs::write(&file, &volume.to_bytes()[..1000]).unwrap();
    assert!(unbaked(&mut yard).bake(Some(&state)).unwrap() == volume);
    volume.gain = 7.0;
    std::fs::write(&file, volume.to_bytes()).unwrap();
    assert_eq!(unbaked(&mut yard).bake(Some(&state)).unwrap().gain, 7.0);

    yard.instance("light", Vec3::Y * 3.0);
    assert_ne!(unbaked(&mut yard).bake(Some(&state)).unwrap().gain, 7.0);
    assert_eq!(files().len(), 2);
}

#[test]
#[cfg(target_os = "linux")]
fn a_room_with_no_light_is_lit_in_the_window_at_the_lowest_and_the_highest_preset() {
    use crate::display::{Display, wait_until};
    let (home, display) = (Home::new(), Display::start());
    let arena = cell().save_in(home.0.path(), "cell");
    for preset in ["Low", "High"] {
        home.write("state/settings.json", &format!(r#"{{"version": 1, "graphics": "{preset}"}}"#));
        let host = ["host", "--bind", "127.0.0.1", "--port", "0", "--bots", "0", "--arena"];
        let mut game =
            display.show(&mut home.command(&[&host[..], &[arena.to_str().unwrap()]].concat()));
        game.line_after("Player connected").unwrap();
        // Only a baked lamp is warm. The engine's light and the bright view are both grey.
        let warm_share = || {
            let picture = display.picture();
            let is_warm = |[red, _, blue]: [u8; 3]| red > 150 && red.saturating_sub(blue) > 6;
            100 * picture.pixels().filter(|it| is_warm(it.0)).count() / picture.pixels().len()
        };
        wait_until("the room is lit", || warm_share() > 25);
        game.stop().unwrap();
        wait_until("the window has gone", || warm_share() == 0);
    }
}
