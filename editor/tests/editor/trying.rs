//! The inspector, imported models and a playtest that follows the edits.

use crate::desk::Desk;
use fyrox::graph::SceneGraph;
use ringer_game::content::{Content, Library};
use ringer_game::scripts::WeaponSpawner;

/// A model that has only one empty node.
fn markers(name: &str, height: u32) -> String {
    format!(
        r#"{{"asset": {{"version": "2.0"}}, "nodes": [{{"name": "{name}", "translation": [0, {height}, 0]}}]}}"#
    )
}

pub fn slots_take_drops_models_follow_their_files_and_edits_reach_a_playtest() {
    let project = crate::project();
    let model = "data/weapons/yard.gltf";
    std::fs::write(project.path().join(model), markers("Armour", 0)).unwrap();
    let desk = Desk::open_in(project);
    let content = Content::open(Some(&desk.path("data")), ringer_modes::registry()).unwrap();
    let saved = || Library::new(&content).unwrap().load_scene("data/arenas/yard.rgs").ok();
    desk.create("Arena", "yard");
    desk.see("For deathmatch*");
    desk.wait_for("the title", || {
        let found = desk.input(&["search", "--name", "^yard.rgs - Ringer editor$"]);
        (!found.trim().is_empty()).then_some(())
    });
    desk.click("Asset Browser");
    desk.create("Weapon", "zapper");
    desk.see("Each change is saved to*");

    desk.click("Spawner");
    desk.click_at([2.0, 0.0, 2.0]);
    desk.see("WeaponSpawner");
    desk.miss("Pre Rotation");
    assert!(desk.see("WeaponSpawner").1 < desk.see("Local Position").1);
    desk.click("Engine fields");
    desk.see("Pre Rotation");
    desk.click("Engine fields");
    desk.miss("Pre Rotation");

    desk.carry("zapper.weapon", || desk.see("shotgun"));
    desk.see("zapper");
    desk.press_with_control("s");
    desk.wait_for("the new weapon", || {
        let (library, scene) = (Library::new(&content).unwrap(), saved()?);
        let id = library.load::<ringer_game::content::WeaponAsset>("data/weapons/zapper.weapon");
        let spawner = scene.graph.find_by_name_from_root("Spawner 1")?.1;
        let first = spawner.try_get_script::<WeaponSpawner>()?.weapons[0].clone()?;
        (first.resource_uuid() == id.unwrap().resource_uuid()).then_some(())
    });

    desk.click("Select");
    desk.carry("yard.gltf", || desk.pixel_of([-3.0, 0.0, 2.0]));
    let has =
        |words: &[String], start: &str| words.iter().filter(|it| it.starts_with(start)).count();
    desk.stir_until("the marker and its piece", |words| has(&words, "Armour (") >= 2);
    std::fs::write(desk.path(model), markers("Power.007", 1)).unwrap();
    // The editor looks for changed files when it gets the focus, and when it saves. The keys
    // go to the file that was dragged, whose widget the browser replaces, until something is clicked.
    desk.click("Select");
    desk.press_with_control("s");
    desk.stir_until("the new marker and its piece", |words| has(&words, "Power.007 (") == 2);

    desk.click("Play here");
    let is_started = |line: &String| line.contains(" host ") && line.contains(" --start-at=");
    desk.wait_for("the host", || desk.children().iter().any(is_started).then_some(()));
    let window = desk.wait_for("its window", || {
        let found = desk.input(&["search", "--onlyvisible", "--name", "^Ringer$"]);
        found.lines().next().map(str::to_owned)
    });
    desk.input(&["windowminimize", "--sync", &window]);
    desk.see("Playing on 127.0.0.1:*");
    desk.click("Health");
    desk.click_at([4.0, 0.0, -2.0]);
    desk.wait_for("a save that nobody asked for", || {
        saved()?.graph.find_by_name_from_root("Health 1").map(drop)
    });
    desk.click("Stop");
    desk.wait_for("the host to end", || desk.children().is_empty().then_some(()));
}
