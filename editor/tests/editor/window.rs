//! The guide's walk, in short.

use crate::desk::Desk;
use fyrox::graph::SceneGraph;
use ringer_game::content::{Content, Library};
use ringer_game::simulation::{MatchSettings, Simulation};
use ringer_rules::Tick;

pub fn an_arena_and_a_bot_are_made_mended_and_playtested_with_the_mouse() {
    assert!(crate::game().is_file(), "run `cargo build --workspace --bin ringer` first");
    let desk = Desk::open();
    make_an_arena(&desk);
    make_it_one_for_flags(&desk);
    break_a_weapon(&desk);
    tune_a_bot(&desk);
    playtest(&desk);
}

pub fn a_project_builds_with_the_built_in_files_and_keeps_only_its_own() {
    let project = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    std::fs::create_dir(project.path().join("data")).unwrap();
    std::fs::write(project.path().join("data/overlay.txt"), "").unwrap();
    let desk = Desk::open_in(project);
    desk.create("Arena", "yard");
    desk.see("For deathmatch*");
    place(&desk, "Jetpack");
    desk.see("Jetpack 2 (*");
    desk.press_with_control("s");
    let content = Content::open(Some(&desk.path("data")), ringer_modes::registry()).unwrap();
    desk.wait_for("the save", || {
        let library = Library::new(&content).unwrap();
        let scene = library.load_scene("data/arenas/yard.rgs").ok()?;
        scene.graph.find_by_name_from_root("Jetpack 2").map(|_| library.check().unwrap())
    });

    desk.click("Copy into the project");
    let own_files = || {
        let files = ringer_package::files_below(&desk.path("data"), "data").unwrap();
        Vec::from_iter(files.into_iter().map(|(name, _)| name))
    };
    let copy = "data/actions/blink.action";
    desk.wait_for("the copy", || desk.path(copy).is_file().then_some(()));
    let built_in = std::fs::read_to_string(content.folders()[1].join("actions/blink.action.meta"));
    assert_eq!(desk.file(&format!("{copy}.meta")), built_in.unwrap());
    let arena = "data/arenas/yard.rgs";
    assert_eq!(
        own_files(),
        [copy, &format!("{copy}.meta"), arena, &format!("{arena}.meta"), "data/overlay.txt"]
    );
}

pub fn one_drag_of_a_slider_is_one_edit_of_the_file() {
    const BOT: &str = r#"Behaviour(
    parameters: [(name: "near", value: 6.5, min: 2, max: 20)], // in metres
    states: [
        (name: "Fight", actions: [Shoot, KeepRange(near_m: $near, far_m: 20)],
         transitions: [(when: Less(measure: Health, than: EnemyHealth), to: "Hide")]),
        (name: "Hide", include: "hide.ron", transitions: [(when: EnemyLost, to: "Fight")]),
    ],
)"#;
    let desk = Desk::open();
    let file = "data/bots/rival.ron";
    desk.create("Behaviour", "rival");
    desk.see("No findings.");
    std::fs::write(desk.path(file), BOT).unwrap();
    let shows =
        |text: &str| desk.stir_until(text, |words| words.iter().any(|it| it.contains(text)));
    shows("cannot include `hide.ron`");
    let part = r#"(states: [(name: "Run", actions: [Flee]), (name: "Rest")])"#;
    std::fs::write(desk.path("data/bots/hide.ron"), part).unwrap();
    shows("hide.ron, line 1: warning: nothing leads to the state `Hide/Rest`");

    desk.drag("6.5", &[10, 20, 300]);
    let slid = BOT.replace("6.5", "20");
    desk.stir_until("the save", |_| desk.file(file) == slid);
    desk.press_with_control("z");
    desk.wait_for("the undo", || (desk.file(file) == BOT).then_some(()));

    // A click on an included state unfolds the state that includes it.
    desk.click("• Hide/Run");
    desk.see("[hide.ron]");
}

/// Takes a piece from the panel, and clicks the floor in the middle of the yard.
fn place(desk: &Desk, piece: &str) {
    desk.click(piece);
    desk.click_at([0.0; 3]);
}

fn make_an_arena(desk: &Desk) {
    desk.create("Arena", "yard");
    desk.see("For deathmatch*");

    // The checker follows the tick boxes, and so does an undo. The flags come later.
    desk.click("Settings (*");
    desk.click("Modes > race");
    desk.see("For deathmatch, teams, race*");
    desk.press_with_control("z");
    desk.see("For deathmatch, teams, judging*");
    desk.click("Modes > ctf");
    desk.see("For deathmatch, teams, ctf, judging*");
    desk.click("Modes > deathmatch");
    desk.click("Modes > teams");
    desk.see("For ctf: 1 error");

    // The inspector names the script of the node that is selected now.
    place(desk, "Spawner");
    desk.see("WeaponSpawner");
    place(desk, "Spawn");
    desk.see("SpawnPoint");
    for piece in ["Spawn 1 (*", "Spawner 1 (*"] {
        desk.see(piece);
        desk.press_with_control("z");
        desk.miss(piece);
    }

    // It shows only the fields that have an effect there.
    place(desk, "Jetpack");
    desk.see("Jetpack 2 (*");
    desk.see("Refill S");
    desk.miss("Amount");
    desk.press_with_control("z");
    desk.miss("Jetpack 2 (*");

    place(desk, "Zone");
    desk.see("Zone 1 (*");
    desk.see("Number");
    desk.press_with_control("z");
    desk.miss("Zone 1 (*");

    // Both go to the same place, so the block buries the health pack.
    place(desk, "Health");
    desk.see("Health 1 (*");
    desk.see("Amount");
    place(desk, "Block");
    desk.see("Health 1 is buried*");
    desk.press_with_control("z");
    desk.miss("Block 1 (*");
    desk.miss("Health 1 is buried*");
    desk.press_with_control("y");

    desk.click("Health 1 is buried*");
    desk.see("[Health 1]");
    desk.wait_for("the flight", || (desk.eye().length() < 9.0).then_some(()));
    desk.click("Set on floor");
    desk.miss("Health 1 is buried*");
    desk.press_with_control("s");
    let heights = desk.wait_for("the save", || {
        let content = Content::open(Some(&desk.path("data")), ringer_modes::registry()).unwrap();
        let graph = Library::new(&content).unwrap().load_scene("data/arenas/yard.rgs").ok()?.graph;
        let height = |name| Some(graph.find_by_name_from_root(name)?.1.global_position().y);
        height("Block 1").zip(height("Health 1"))
    });
    // The block's middle is 1 m over the ground, and not on the fence that the camera looks through.
    assert_eq!(heights, (1.0, 2.0));
}

fn make_it_one_for_flags(desk: &Desk) {
    desk.click("Flag");
    for flag in ["[Flag 1]", "[Flag 2]"] {
        desk.click_at([0.0, 2.0, 0.0]);
        desk.see(flag);
    }
    desk.miss("The arena fails in ctf*");
    desk.press_with_control("s");
    let content = Content::open(Some(&desk.path("data")), ringer_modes::registry()).unwrap();
    let mut settings = MatchSettings::default();
    (settings.arena, settings.mode) =
        ("yard".into(), content.registry().mode_named("ctf").unwrap());
    desk.wait_for("an arena for flags", || {
        Simulation::new(&content, &settings, Tick::default()).ok()
    });
}

/// The checker follows what another program does to the files.
fn break_a_weapon(desk: &Desk) {
    const WEAPON: &str = "data/weapons/sniper.weapon";
    let sound = desk.file(WEAPON);
    for (text, is_faulty) in [("Weapon(", true), (&sound, false)] {
        std::fs::write(desk.path(WEAPON), text).unwrap();
        desk.stir_until(text, |words| words.iter().any(|it| it.contains(WEAPON)) == is_faulty);
    }
}

fn tune_a_bot(desk: &Desk) {
    let becomes = |text: &str| {
        desk.wait_for(text, || (desk.file("data/bots/rival.ron") == text).then_some(()));
    };
    desk.create("Behaviour", "rival");
    desk.see("Each change is saved to data/bots/rival.ron");
    desk.see("No findings.");
    assert!(desk.file("data/bots/rival.ron.meta").contains("resource_id"));
    let first = desk.file("data/bots/rival.ron");

    // A click on its box in the chart scrolls the inspector to the state.
    desk.click("do: ChooseWeapon*");
    desk.click("[Fight]");
    desk.input(&["key", "End", "e", "r", "Return"]);
    let renamed = first.replace("\"Fight\"", "\"Fighter\"");
    becomes(&renamed);
    desk.click("Tactic");
    desk.press_with_control("z");
    becomes(&first);
    desk.press_with_control("y");
    becomes(&renamed);
}

fn playtest(desk: &Desk) {
    desk.click("Playtest");
    let children = desk.wait_for("two windows", || {
        Some(desk.children())
            .filter(|all| all.len() == 2 && all.iter().all(|line| line.contains(" --lag ")))
    });
    assert!(children.iter().any(|it| it.contains(" host ") && it.contains("data/arenas/yard.rgs")));
    assert!(children.iter().any(|it| it.contains(" --mode ctf ")));
    assert!(children.iter().any(|it| it.contains(" join ") && it.contains(" 127.0.0.1:")));
    let windows = desk.wait_for("both to open", || {
        let found = desk.input(&["search", "--onlyvisible", "--name", "^Ringer"]);
        Some(found).filter(|found| found.lines().count() == 2)
    });
    let mut titles: Vec<_> = windows.lines().map(|it| desk.input(&["getwindowname", it])).collect();
    titles.sort();
    assert_eq!(titles, ["Ringer", "Ringer: Guest 1"]);
    windows.lines().for_each(|window| _ = desk.input(&["windowminimize", "--sync", window]));
    desk.see("Playing on 127.0.0.1:*");
    desk.click("Stop");
    desk.wait_for("both to end", || desk.children().is_empty().then_some(()));
}
