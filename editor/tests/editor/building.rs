//! The manual's walk-through, which builds an indoor arena from the empty template.

use crate::desk::Desk;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::Mesh;
use glam::{Vec3, vec3};
use ringer_game::content::{Content, Library};
use ringer_game::scripts::{Door, Lift};
use ringer_game::simulation::{MatchSettings, Simulation};
use ringer_rules::Tick;

/// The height of the upper floor, in metres.
const UP: f32 = 4.5;

pub fn bots_capture_flags_in_two_storeys_that_were_built_with_the_mouse() {
    let desk = Desk::open();
    desk.create("Empty arena", "keep");
    desk.see("For deathmatch*");
    desk.see("The arena has 0 usable spawn points*");
    build_the_rooms(&desk);
    furnish_upstairs(&desk);
    furnish_downstairs(&desk);
    desk.click("Settings");
    for mode in ["ctf", "deathmatch", "teams"] {
        desk.click(&format!("Modes > {mode}"));
    }
    desk.see("For ctf: ok");
    desk.press_with_control("s");

    let content = Content::open(Some(&desk.path("data")), ringer_modes::registry()).unwrap();
    let library = Library::new(&content).unwrap();
    let graph = desk.wait_for("the save", || {
        let graph = library.load_scene("data/arenas/keep.rgs").ok()?.graph;
        graph.find_by_name_from_root("Flag 2").is_some().then_some(graph)
    });
    check_the_scene(&graph, &library);

    let mut settings = MatchSettings::default();
    (settings.arena, settings.mode) =
        ("keep".into(), content.registry().mode_named("ctf").unwrap());
    settings.score_limit = Some(1);
    let report =
        Simulation::new(&content, &settings, Tick::default()).unwrap().play_with(4).unwrap();
    assert!(report.teams.iter().any(|team| team.score == 1), "no flag was captured");
}

fn build_the_rooms(desk: &Desk) {
    desk.click("Room");
    desk.drag_between([0.0, 0.0, -7.0], [14.0, 0.0, 7.0], "14 × 14 m, 4 m high inside");
    desk.see("Hidden above 4 m*");
    desk.drag_between([-13.5, 0.0, 7.0], [0.5, 0.0, -7.0], "14 × 14 m, 4 m high inside");
    desk.see("Room 2 (*");

    // A door cuts its own doorway, and one undo takes both away.
    desk.click("Door");
    desk.click_at([0.5, 1.5, 0.0]);
    desk.see("Door 1 (*");
    desk.press_with_control("z");
    desk.miss("Door 1 (*");
    desk.click("Doorway");
    desk.click_at([0.5, 1.5, 0.0]);
    desk.miss("[Room 2]");
    desk.click("Door");
    desk.click_at([0.25, 0.0, 0.0]);
    desk.see("Door 1 (*");

    desk.click("(cobalt)");
    desk.click_at([7.0, 2.0, 6.5]);
    desk.click("Room");
    desk.click_at([7.0, 0.0, 3.0]);
    desk.see("Hidden above 8.5 m*");
    desk.click_at([-10.0, UP, 3.0]);
    desk.see("Room 4 (*");
}

fn furnish_upstairs(desk: &Desk) {
    desk.click("Flag");
    for (x, flag) in [(7.0, "[Flag 1]"), (-11.0, "[Flag 2]")] {
        desk.click_at([x, UP, 4.0]);
        desk.see(flag);
    }
    desk.click("Block");
    desk.drag_between([4.0, UP, 1.0], [8.0, UP, 2.0], "4 × 1 m, 2 m high");
    desk.see("[Block 1]");
    desk.drag_between([6.0, UP + 2.0, 1.5], [6.0, UP + 1.0, 1.5], "4 × 1 m, 1 m high");
    desk.click("Teleporter");
    desk.click_at([2.5, UP, 4.5]);
    desk.see("[Teleporter 1]");
    desk.click("Floor down");
    desk.see("Hidden above 4 m*");
    desk.click_at([-6.0, 0.0, 4.5]);
}

fn furnish_downstairs(desk: &Desk) {
    desk.click("Lift");
    desk.drag_between([10.5, 0.0, 3.5], [13.5, 0.0, 6.5], "3 × 3 m, up to 4.5 m");
    desk.see("[Lift 1]");
    desk.drag_between([-13.0, 0.0, 0.5], [-10.0, 0.0, -2.5], "3 × 3 m, up to 4.5 m");
    desk.see("[Lift 2]");
    for (team, x, [first, copy]) in [("Blue", 5.0, [1, 2]), ("Orange", -11.0, [3, 4])] {
        desk.click("Spawn");
        desk.click_at([x, 0.0, 5.0]);
        desk.see(&format!("[Spawn {first}]"));
        desk.click("Team > Anyone");
        desk.click(team);
        desk.aim_at([x + 2.0, 0.0, 5.0]);
        desk.press_with_control("d");
        desk.see(&format!("[Spawn {copy}]"));
    }
    // With the focus in a field of the inspector, a key still acts only once.
    desk.press_with_control("z");
    desk.see("[Spawn 3]");
    desk.see("Team > Orange");
    desk.press_with_control("y");
    desk.see("[Spawn 4]");
}

fn check_the_scene(graph: &Graph, library: &Library) {
    let node = |name| graph.find_by_name_from_root(name).unwrap().1;
    let place = |name| Vec3::from(node(name).global_position());
    let size = |name| Vec3::from(**node(name).local_transform().scale());
    assert_eq!((place("Door 1"), size("Door 1")), (vec3(0.25, 1.5, 0.0), vec3(3.0, 3.0, 0.25)));
    assert_eq!(node("Door 1").try_get_script::<Door>().unwrap().travel_m.amax(), 2.9);
    assert_eq!(node("Lift 1").try_get_script::<Lift>().unwrap().travel_m.y + size("Lift 1").y, UP);
    assert_eq!(
        (place("Block 1"), size("Block 1")),
        (vec3(6.0, UP + 0.5, 1.5), vec3(4.0, 1.0, 1.0))
    );
    assert!(place("Exit").abs_diff_eq(vec3(-6.0, 0.0, 4.5), 0.002));
    assert_eq!(place("Spawn 2"), vec3(7.0, 0.0, 5.0));

    // The cutaway is no part of the scene, and the paint is on one wall.
    let ceilings: Vec<_> = graph.linear_iter().filter(|it| it.name() == "Ceiling").collect();
    assert!(ceilings.len() > 4 && ceilings.iter().all(|it| it.visibility()));
    let cobalt = library.load("data/materials/cobalt.material").unwrap();
    let is_cobalt = |mesh: &&Mesh| mesh.surfaces().iter().any(|it| *it.material() == cobalt);
    let painted = graph.linear_iter().filter_map(|it| it.cast::<Mesh>()).filter(is_cobalt);
    assert_eq!(Vec::from_iter(painted.map(|it| it.name())), ["North wall"]);
}
