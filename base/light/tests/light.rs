//! Small rooms of boxes, baked and then read as the shader reads them.

use glam::{Vec3, vec3};
use ringer_light::{Cone, Face, Lamp, Level, Sun, Surface, Volume};

const WALLS: u32 = 0;
const SKY: u32 = 1;
const SUN: Sun = Sun { towards: vec3(0.6, 0.8, 0.0), colour: Vec3::ONE };

fn add_box(level: &mut Level, surface: u32, low: [f32; 3], high: [f32; 3]) {
    let (low, high) = (Vec3::from(low), Vec3::from(high));
    for normal in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let u = vec3(normal.y, normal.z, normal.x);
        let v = normal.cross(u);
        let [a, b, c, d] =
            [-u - v, u - v, u + v, v - u].map(|it| low + (normal + it + 1.0) / 2.0 * (high - low));
        level.faces.extend([[a, b, c], [a, c, d]].map(|corners| Face { corners, surface }));
    }
}

/// A yard of 12 by 8 m between walls of this thickness, on ground that reaches beyond them.
fn yard(wall: f32) -> Level {
    let grey = Surface { colour: Vec3::splat(0.17), ..Surface::default() };
    let mut level = Level {
        surfaces: vec![grey, Surface { is_sky: true, ..grey }],
        sky: Vec3::splat(0.5),
        places: vec![vec3(1.0, 1.0, 1.0)],
        ..Level::default()
    };
    add_box(&mut level, WALLS, [-4.0, -1.0, -4.0], [16.0, 0.0, 12.0]);
    add_box(&mut level, WALLS, [-wall, 0.0, -wall], [0.0, 4.0, 8.0 + wall]);
    add_box(&mut level, WALLS, [12.0, 0.0, -wall], [12.0 + wall, 4.0, 8.0 + wall]);
    add_box(&mut level, WALLS, [0.0, 0.0, -wall], [12.0, 4.0, 0.0]);
    add_box(&mut level, WALLS, [0.0, 0.0, 8.0], [12.0, 4.0, 8.0 + wall]);
    level
}

fn room(wall: f32) -> Level {
    let mut level = yard(wall);
    add_box(&mut level, WALLS, [-wall, 4.0, -wall], [12.0 + wall, 4.0 + wall, 8.0 + wall]);
    level
}

fn lamp(place: Vec3, colour: Vec3) -> Lamp {
    Lamp { place, colour, radius: 20.0, cone: None }
}

fn on_floor(volume: &Volume, x: f32, z: f32) -> f32 {
    volume.light_at(vec3(x, 0.0, z), Vec3::Y).unwrap().y
}

#[test]
fn a_room_with_no_lamp_is_readable_everywhere_and_not_flat() {
    let volume = room(0.5).bake().unwrap();
    let spots = (0..12).flat_map(|x| (0..8).map(move |z| (x as f32 + 0.5, z as f32 + 0.5)));
    let floor: Vec<_> = spots.map(|(x, z)| on_floor(&volume, x, z)).collect();
    let [least, most] = [f32::min, f32::max].map(|it| floor.iter().copied().reduce(it).unwrap());
    assert!(least > 0.15 && most > 0.7 && most > 2.0 * least, "{least} to {most}");
}

#[test]
fn a_pillar_casts_a_shadow_and_a_spotlight_keeps_to_its_beam() {
    let mut level = room(0.5);
    level.lamps.push(lamp(vec3(6.0, 3.0, 4.0), Vec3::splat(2.0)));
    add_box(&mut level, WALLS, [7.5, 0.0, 3.5], [8.5, 4.0, 4.5]);
    let volume = level.bake().unwrap();
    let (open, behind) = (on_floor(&volume, 2.5, 4.0), on_floor(&volume, 9.5, 4.0));
    assert!(open > 2.0 * behind && behind > 0.15, "{open} and {behind}");

    level.lamps.push(Lamp {
        cone: Some(Cone { axis: Vec3::NEG_Y, inner: 0.95, outer: 0.9 }),
        ..lamp(vec3(3.0, 3.0, 2.0), Vec3::Y)
    });
    let spotlit = level.bake().unwrap();
    let gained = |z| on_floor(&spotlit, 3.0, z) - on_floor(&volume, 3.0, z);
    assert!(gained(2.0) > 0.3 && gained(6.0) < 0.1, "{} and {}", gained(2.0), gained(6.0));
}

#[test]
fn the_sun_does_not_leak_under_a_wall_however_thin() {
    for wall in [0.02, 0.13, 0.25, 0.5] {
        let mut level = room(wall);
        level.places.push(vec3(14.0, 1.0, 4.0));
        let unlit = level.bake().unwrap();
        level.suns.push(SUN);
        let sunlit = level.bake().unwrap();
        let gained = |x, z| on_floor(&sunlit, x, z) - on_floor(&unlit, x, z);
        assert!(gained(14.0, 4.0) > 0.7, "{wall}");
        for z in [0.5, 2.3, 4.0, 7.1] {
            assert!(gained(11.97, z) < 0.05, "{wall} m lets in {}", gained(11.97, z));
        }
    }
}

#[test]
fn the_air_has_the_light_of_its_own_room_from_the_side_of_the_lamp() {
    let mut level = room(0.5);
    add_box(&mut level, WALLS, [5.75, 0.0, 0.0], [6.25, 4.0, 8.0]);
    level.lamps.push(lamp(vec3(1.0, 2.0, 4.0), vec3(3.0, 0.4, 0.4)));
    level.lamps.push(lamp(vec3(11.0, 2.0, 4.0), vec3(0.4, 0.4, 3.0)));
    let volume = level.bake().unwrap();
    let at = |x, facing| volume.light_at(vec3(x, 1.5, 4.0), facing).unwrap();
    let (red, blue) = (at(5.3, Vec3::Z), at(6.7, Vec3::Z));
    assert!(red.x > 1.7 * red.z && blue.z > 1.7 * blue.x, "{red} and {blue}");
    assert!(at(3.5, Vec3::NEG_X).x > 1.7 * at(3.5, Vec3::X).x);
}

#[test]
fn a_face_of_sky_lets_the_sun_in_whatever_lies_behind_it() {
    let mut level = room(0.5);
    level.suns.push(SUN);
    assert!(level.is_roofed() && !yard(0.5).is_roofed());
    add_box(&mut level, SKY, [0.0, 3.9, 0.0], [12.0, 4.0, 8.0]);
    assert!(!level.is_roofed());
    let volume = level.bake().unwrap();
    let (sunlit, shaded) = (on_floor(&volume, 4.0, 4.0), on_floor(&volume, 10.5, 4.0));
    assert!(sunlit - shaded > 0.7, "{sunlit} and {shaded}");
}

#[test]
fn lamps_in_any_unit_and_dark_textures_come_out_readable() {
    let lit_by = |intensity: f32| {
        let mut level = room(0.5);
        level.surfaces[0] =
            Surface { colour: Vec3::splat(0.05), is_imported: true, ..level.surfaces[0] };
        level.lamps.push(lamp(vec3(6.0, 3.0, 4.0), Vec3::splat(intensity)));
        let volume = level.bake().unwrap();
        assert!(volume.gain > 3.0);
        [6.0, 11.0].map(|x| on_floor(&volume, x, 4.0))
    };
    for [below, beside] in [0.3, 50_000.0].map(lit_by) {
        assert!(below > 0.6 && below > 1.15 * beside, "{below} and {beside}");
    }
}

#[test]
fn a_white_room_gets_less_light_than_a_grey_one() {
    let mut level = room(0.5);
    level.lamps.push(lamp(vec3(6.0, 3.0, 4.0), Vec3::splat(1.5)));
    let grey = on_floor(&level.bake().unwrap(), 6.0, 4.0);
    level.surfaces[0].colour = Vec3::splat(0.8);
    let white = on_floor(&level.bake().unwrap(), 6.0, 4.0);
    assert!((0.5..0.85).contains(&(white / grey)), "{white} and {grey}");
}

#[test]
fn the_gaps_behind_slats_leave_no_blots_on_their_wall() {
    let mut level = room(0.5);
    level.lamps.push(lamp(vec3(6.0, 2.0, 4.0), Vec3::splat(2.0)));
    let bare = level.bake().unwrap();
    let slats = (0..12).map(|slat| 2.0 + 0.61 * slat as f32);
    slats.clone().for_each(|x| add_box(&mut level, WALLS, [x, 0.5, 0.025], [x + 0.3, 3.5, 0.1]));
    let slatted = level.bake().unwrap();
    for (x, y) in slats.flat_map(|x| (10..30).map(move |y| (x + 0.35, y as f32 / 10.0))) {
        let [bare, slatted] =
            [&bare, &slatted].map(|it| it.light_at(vec3(x, y, 0.0), Vec3::Z).unwrap().y);
        assert!(slatted > 0.5 * bare, "{slatted} of {bare} at {x}, {y}");
    }
}

#[test]
fn nonsense_in_a_level_is_passed_over() {
    assert_eq!(Level::default().bake(), None);
    let mut level = room(0.5);
    let clean = level.bake().unwrap();
    for bad in [Vec3::NAN, Vec3::INFINITY] {
        level.faces.push(Face { corners: [bad, Vec3::X, Vec3::Y], surface: WALLS });
        level.lamps.extend([lamp(bad, Vec3::ONE), lamp(Vec3::ONE, bad)]);
        level.suns.push(Sun { towards: bad, ..SUN });
        level.places.push(bad);
    }
    level.faces.push(Face { corners: Vec3::AXES, surface: 99 });
    level.faces.push(Face { corners: [Vec3::ONE; 3], surface: WALLS });
    assert!(level.bake() == Some(clean));
    level.places = vec![Vec3::splat(1e9)];
    assert_eq!(level.bake(), None);
}

#[test]
fn a_volume_is_read_back_whole_or_not_at_all() {
    let volume = room(0.5).bake().unwrap();
    let bytes = volume.to_bytes();
    assert!(Volume::from_bytes(&bytes) == Some(volume));
    for length in [0, 40, 100, bytes.len() - 1] {
        assert!(Volume::from_bytes(&bytes[..length]).is_none());
    }
}
