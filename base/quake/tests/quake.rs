//! Maps in each form, their brushes, and their textures.

use glam::{DVec2, DVec3, dvec2, dvec3};
use image::{Rgba, RgbaImage};
use ringer_quake::*;
use std::path::Path;

/// An upright box, with `rest` after the points of each face.
fn cuboid([a, b, c]: [i32; 3], [d, e, f]: [i32; 3], rest: &str) -> String {
    let faces = [
        [[a, b, c], [a, e, c], [a, b, f]],
        [[a, b, c], [a, b, f], [d, b, c]],
        [[a, b, c], [d, b, c], [a, e, c]],
        [[d, e, f], [d, b, f], [a, e, f]],
        [[d, e, f], [a, e, f], [d, e, c]],
        [[d, e, f], [d, e, c], [d, b, f]],
    ];
    let line = |face: [[i32; 3]; 3]| {
        format!("{} {rest}\n", face.map(|[x, y, z]| format!("( {x} {y} {z} )")).join(" "))
    };
    format!("{{\n{}}}\n", faces.map(line).concat())
}

fn block(low: [i32; 3], high: [i32; 3], texture: &str) -> String {
    cuboid(low, high, &format!("{texture} 0 0 0 1 1"))
}

fn world(brushes: &str) -> String {
    format!("{{\n\"classname\" \"worldspawn\"\n{brushes}}}\n")
}

/// Six walls round the cube from 0 to 256, which overlap along its edges.
fn room() -> Vec<String> {
    let wall = |(axis, start): (usize, i32)| {
        let (mut low, mut high) = ([-16; 3], [272; 3]);
        (low[axis], high[axis]) = (start, start + 16);
        block(low, high, "wall")
    };
    (0..3).flat_map(|axis| [(axis, -16), (axis, 256)]).map(wall).collect()
}

fn level_of(text: &str) -> Level {
    let map = Map::parse(text).unwrap();
    let role = |name: &String| match name.as_str() {
        "clip" => Role::Clip,
        "skip" => Role::Unseen,
        "hint" => Role::Nothing,
        "*water" => Role::Water,
        "{bars" => Role::Fence,
        _ => Role::Plain,
    };
    let roles: Vec<_> = map.textures.iter().map(role).collect();
    shapes_of(&map, &roles, &vec![Usage::Structure; map.entities.len()], &[DVec3::splat(200.0)])
}

fn shape_of(brushes: &str) -> Shape {
    level_of(&world(brushes)).shapes.remove(0)
}

/// The area that faces `way`. A polygon that is wound the wrong way counts against it.
fn area(shape: &Shape, way: DVec3) -> f64 {
    let facing = shape.polygons.iter().filter(|it| it.corners[0].normal.dot(way) > 0.5);
    let triangles = facing.flat_map(|it| it.corners.windows(2).map(|pair| (it.corners[0], pair)));
    triangles.map(|(a, b)| (b[0].place - a.place).cross(b[1].place - a.place).dot(way) / 2.0).sum()
}

fn coordinates_at(shape: &Shape, place: DVec3, normal: DVec3) -> DVec2 {
    let mut corners = shape.polygons.iter().flat_map(|polygon| &polygon.corners);
    corners.find(|it| it.place == place && it.normal == normal).unwrap().coordinates
}

#[test]
fn each_form_of_a_face_lays_its_texture_as_its_game_does() {
    let (corner, top, east) = (dvec3(64.0, 32.0, 16.0), DVec3::Z, DVec3::X);
    for (rest, game, normal, expected) in [
        ("a 0 0 0 1 1", Game::Quake, top, dvec2(64.0, -32.0)),
        ("a 3 5 0 2 0.5", Game::Quake, east, dvec2(19.0, -27.0)),
        ("a 0 0 90 1 1", Game::Quake, top, dvec2(32.0, 64.0)),
        ("a 0 0 0 0 0 -1", Game::Quake, top, dvec2(64.0, -32.0)),
        ("{a [ 0 1 0 8 ] [ 0 0 -1 4 ] 45 2 1", Game::Quake, east, dvec2(24.0, -12.0)),
        ("\"a b\" [0 1 0 8][0 0 -1 4] 0 2 1 0 0 0", Game::Quake2, east, dvec2(24.0, -12.0)),
        ("common/a 0 0 0 0.5 0.5 134217728 0 0", Game::Quake3, top, dvec2(128.0, -64.0)),
    ] {
        let brush = cuboid([0; 3], [64, 32, 16], rest);
        assert_eq!(Map::parse(&world(&brush)).unwrap().game, game, "{rest}");
        let found = coordinates_at(&shape_of(&brush), corner, normal);
        assert!(found.abs_diff_eq(expected, 1e-9), "{rest}: {found}");
    }
    let faces = cuboid([0; 3], [64, 32, 16], "( ( 0.125 0 1 ) ( 0 0.25 0 ) ) a 0 0 0");
    let shape = shape_of(&format!("{{\nbrushDef\n{faces}}}\n"));
    assert_eq!(coordinates_at(&shape, corner, east), dvec2(5.0, -4.0));
    assert_eq!(coordinates_at(&shape, corner, top), dvec2(5.0, 16.0));
    assert!(!shape.polygons[0].is_in_texels);
}

#[test]
fn a_patch_is_a_solid_curve() {
    let row =
        |x: i32, z: i32| format!("( ( {x} 0 {z} 0 0 ) ( {x} 32 {z} 0 1 ) ( {x} 64 {z} 0 2 ) )");
    let rows = [row(0, 0), row(64, 64), row(128, 0)].join("\n");
    let shape = shape_of(&format!("{{\npatchDef2\n{{\na\n( 3 3 0 0 0 )\n(\n{rows}\n)\n}}\n}}\n"));
    assert_eq!(shape.extent.unwrap().high, dvec3(128.0, 64.0, 32.0));
    assert_eq!((area(&shape, DVec3::Z), shape.hulls.len()), (128.0 * 64.0, 8));
}

#[test]
fn keys_keep_their_quotes_and_paths() {
    let text = "// a\n{ /* b\n*/ \"Message\" \"say \\\"hi\\\" // now\"\n\"wad\" \"c:\\wads\\\"\n}";
    let entity = &Map::parse(text).unwrap().entities[0];
    assert_eq!(entity.text("message"), Some("say \"hi\" // now"));
    assert_eq!((entity.text("wad"), entity.line), (Some("c:\\wads\\"), 2));
}

#[test]
fn a_broken_map_gets_its_line() {
    let sound = world(&block([0; 3], [8; 3], "a"));
    let with = |line: usize, text: &str| {
        let mut lines: Vec<_> = sound.lines().collect();
        lines[line - 1] = text;
        lines.join("\n")
    };
    let face = "( 0 0 0 ) ( 0 8 0 ) ( 0 0 8 ) a";
    for (text, expected) in [
        (String::new(), "line 1: expected `{`, which begins an entity"),
        (with(2, "\"classname\" \"worldspawn"), "line 2: a closing quote is missing"),
        (with(2, "\"classname\""), "line 2: a key has no value"),
        (with(5, "( 0 0 0 ) ( 0 8,5 0 )"), "line 5: expected a number, but found \"8,5\""),
        (with(5, "( 0 0 nan )"), "line 5: expected a number, but found \"nan\""),
        (with(6, "( 0 0 1e30 )"), "line 6: the number 1e30 is beyond"),
        (with(7, &format!("{face} 0 0 0")), "line 7: a face ends too soon"),
        (with(10, "{"), "line 10: expected a face or the `}` of line 3's brush"),
        (with(11, ""), "line 11: expected a key, a brush or the `}` of line 1's entity"),
        (with(4, &format!("{face} 0 0 0 1 1 ").repeat(MAX_FACES + 1)), "line 4: a brush may have"),
        (world(&"{}".repeat(MAX_BRUSHES + 1)), "line 3: a map may have at most 32768 brushes"),
        ("{}\n".repeat(MAX_ENTITIES + 1), "line 8193: a map may have at most 8192 entities"),
        ("Version 2\n{\n{\nbrushDef3".to_owned(), "line 1: maps of Doom 3"),
    ] {
        let error = Map::parse(&text).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
    let open = level_of(&with(6, ""));
    assert_eq!((open.broken_brushes, open.shapes[0].hulls.len()), (vec![3], 0));
}

#[test]
fn only_the_inside_of_a_sealed_room_is_drawn() {
    let level = level_of(&world(&room().concat()));
    let shape = &level.shapes[0];
    assert!(level.is_sealed);
    assert_eq!((shape.polygons.len(), shape.hulls.len()), (6, 6));
    assert!(
        shape.polygons.iter().all(|it| it.corners[0].normal.dot(128.0 - it.corners[0].place) > 0.0)
    );
    assert_eq!(shape.hulls.iter().flat_map(|hull| &hull.faces).filter(|face| face.1).count(), 6);

    let leaking = level_of(&world(&room()[..5].concat()));
    assert!(!leaking.is_sealed);
    assert_eq!(area(&leaking.shapes[0], DVec3::NEG_Z), 288.0 * 288.0);
}

#[test]
fn of_two_faces_in_one_plane_only_the_later_is_drawn() {
    let shape =
        shape_of(&(block([0; 3], [64, 64, 8], "a") + &block([16, 16, 0], [32, 32, 8], "b")));
    assert_eq!(area(&shape, DVec3::Z), 64.0 * 64.0);
    assert_eq!(shape.polygons.iter().filter(|it| it.look.texture == 1).count(), 2);
}

#[test]
fn textures_and_bits_say_what_a_brush_is() {
    let facts = |rest: &str| {
        let shape = shape_of(&cuboid([0; 3], [64; 3], rest));
        let liquid = shape.liquids.first().map(|(liquid, _)| *liquid);
        (shape.polygons.len(), shape.hulls.first().map(|hull| hull.is_clip), liquid)
    };
    for (rest, expected) in [
        ("{bars 0 0 0 1 1", (6, Some(false), None)),
        ("clip 0 0 0 1 1", (0, Some(true), None)),
        ("skip 0 0 0 1 1", (0, Some(false), None)),
        ("hint 0 0 0 1 1", (0, None, None)),
        ("*water 0 0 0 1 1", (6, None, Some(Liquid::Water))),
        ("a 0 0 0 1 1 8 0 0", (6, None, Some(Liquid::Lava))),
        ("a 0 0 0 1 1 64 0 0", (6, None, None)),
        ("a 0 0 0 1 1 196608 128 0", (0, Some(true), None)),
        ("a 0 0 0 1 1 131072 128 0", (0, None, None)),
    ] {
        assert_eq!(facts(rest), expected, "{rest}");
    }
    let pool =
        shape_of(&(block([0; 3], [64; 3], "*water") + &block([64, 0, 0], [128, 64, 64], "*water")));
    assert_eq!(area(&pool, DVec3::X), 64.0 * 64.0);
    let behind_a_clip = shape_of(&(block([0; 3], [8; 3], "a") + &block([-8; 3], [16; 3], "clip")));
    assert_eq!(behind_a_clip.polygons.len(), 6);
}

const WAD: &[u8] = include_bytes!("../../../tests/formats/2/textures.wad");

fn paint(file: &Path, red: u8) {
    std::fs::create_dir_all(file.parent().unwrap()).unwrap();
    RgbaImage::from_pixel(4, 2, Rgba([red, 0, 0, 255])).save(file).unwrap();
}

#[test]
fn textures_are_found_in_wads_and_folders() {
    let folder = tempfile::tempdir().unwrap();
    let at = |path: &str| folder.path().join(path);
    for (path, red) in [
        ("textures/liquids/star_Water_fbr.png", 1),
        ("textures/a/wall.tga", 2),
        ("textures/b/wall.png", 3),
        ("maps/textures/plus_0lamp.png", 4),
        ("mine/brick.png", 5),
    ] {
        paint(&at(path), red);
    }
    std::fs::write(at("base.wad"), WAD).unwrap();
    std::fs::write(at("maps/cut.wad"), &WAD[..WAD.len() - 1]).unwrap();
    std::fs::write(at("textures/torn.png"), "not a picture").unwrap();
    let map = Map::parse("{\n\"wad\" \"D:\\quake\\base.wad;gone.wad\"\n}").unwrap();

    let mut finder = TextureFinder::new(&map, &at("maps/level.map"), &[]);
    let names = ["*water", "a/wall", "b/wall", "+0lamp", "torn", "missing"];
    let reds = names.map(|name| Some(finder.find(name)?.pixels[(0, 0)][0]));
    assert_eq!(reds, [Some(1), Some(2), Some(3), Some(4), None, None]);
    assert!(finder.faults.keys().eq(&[at("maps/cut.wad"), at("textures/torn.png")]));
    let brick = finder.find("brick").unwrap();
    assert_eq!((brick.size, &brick.pixels[(0, 0)].0[..3]), ([16, 16], &QUAKE_PALETTE[15][..]));
    assert_eq!([0, 15].map(|y| brick.glow.as_ref().unwrap()[(0, y)][0]), [0, 255]);

    let mut finder = TextureFinder::new(&map, &at("maps/level.map"), &[at("mine")]);
    assert_eq!(finder.find("brick").unwrap().pixels[(0, 0)][0], 5);
}

#[test]
fn half_life_and_quake_2_bring_their_own_palettes() {
    let folder = tempfile::tempdir().unwrap();
    let at = |path: &str| folder.path().join(path);
    let palette: Vec<u8> = (0..=255).flat_map(|index| [index, 7, 9]).collect();
    let (lump, entry) = WAD[12..].split_at(WAD.len() - 12 - 32);
    let directory = (12 + lump.len() + 2 + palette.len()) as u32;
    let wad = [b"WAD3\x01\0\0\0", &directory.to_le_bytes()[..], lump, &[0, 1], &palette, entry];
    std::fs::write(at("life.wad"), wad.concat()).unwrap();
    let header = [2_u32, 2, 100].map(u32::to_le_bytes).concat();
    ["textures", "pics"].map(at).iter().for_each(|it| std::fs::create_dir(it).unwrap());
    std::fs::write(at("textures/floor.wal"), [&[0; 32], &header[..], &[0; 56], &[3; 4]].concat())
        .unwrap();
    std::fs::write(at("pics/colormap.pcx"), [&[0; 130], &palette[..]].concat()).unwrap();

    let mut finder = TextureFinder::new(&Map::parse("{}").unwrap(), &at("level.map"), &[]);
    let colours = ["brick", "e1u1/floor"].map(|name| finder.find(name).unwrap().pixels[(0, 0)].0);
    assert_eq!(colours, [[15, 7, 9, 255], [3, 7, 9, 255]]);
}

#[test]
fn no_damage_to_a_map_or_a_wad_makes_it_panic() {
    let map = world(&room().concat()) + "{\n\"origin\" \"9 9 9\"\n}";
    for sample in [map.as_bytes(), WAD] {
        for at in 0..sample.len() {
            decode_anything(&sample[..at]);
            let mut damaged = sample.to_owned();
            damaged[at] = b"9-0\xff({"[at % 6];
            decode_anything(&damaged);
        }
    }
}
