//! `ringer arena import`

use crate::program::Home;

const LEVEL: &str = include_str!("../../../tests/formats/2/level.map");

#[test]
fn an_import_plays_as_its_map_does_and_replaces_a_scene_only_when_told_to() {
    let home = Home::new();
    home.write("level.map", &LEVEL.replace("item_health", "item_cells"));
    let import = ["arena", "import", "level.map", "--out", "level.rgs", "--replace"];
    let [_, notes] = home.says(&import[..5]);
    assert_eq!(
        notes,
        "note: level.map: passed over, since weapons refill by themselves: item_cells\n"
    );
    let play = |arena| {
        home.json(&["simulate", "--arena", arena, "--seconds", "5", "--seed", "1", "--json"])
    };
    assert_eq!(play("level.rgs"), play("level.map"));

    assert!(home.complaint(&import[..5]).contains("pass --replace"));
    home.says(&import);
    home.write("level.rgs", "notes of my own");
    assert!(home.complaint(&import).contains("a file of another kind"));
    assert!(home.complaint(&["arena", "list", "--textures", "gone"]).contains("textures gone"));
}
