//! What is seen in the editor is what collides, after a save and a load.

use fyrox::core::algebra::Vector2;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::resource::model::{Model, ModelResourceExtension};
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::collider::{ColliderBuilder, ColliderShape, GeometrySource};
use fyrox::scene::node::Node;
use fyrox::scene::pivot::PivotBuilder;
use fyrox::scene::rigidbody::{RigidBodyBuilder, RigidBodyType};
use fyrox::scene::terrain::TerrainBuilder;
use glam::{Quat, Vec3, vec3};
use ringer_game::scripts::Decoration;
use ringer_game::simulation::{MatchSettings, Simulation};
use ringer_rig::yard::{DataCopy, Yard, shipped};
use ringer_rules::Tick;
use ringer_rules::collision::{Bounds, World};

fn played(yard: &mut Yard) -> Simulation {
    let (folder, mut settings) = (tempfile::tempdir().unwrap(), MatchSettings::default());
    settings.arena = yard.save_in(folder.path(), "yard");
    Simulation::new(yard.library.content(), &settings, Tick::default()).unwrap()
}

#[track_caller]
fn assert_height(world: &World, x: f32, z: f32, expected: f32) {
    let height = 20.0 - 30.0 * world.cast(vec3(x, 20.0, z), vec3(x, -10.0, z)).unwrap().fraction;
    assert!((height - expected).abs() < 0.06, "at {x}, {z}: {height}");
}

fn is_filled(world: &World, centre: Vec3) -> bool {
    !world.fits(Bounds { centre, half: Vec3::splat(0.01) })
}

fn newest(yard: &Yard) -> Handle<Node> {
    yard.scene.graph.pair_iter().last().unwrap().0
}

fn add_body(yard: &mut Yard, kind: RigidBodyType, collider: ColliderBuilder, place: Vec3) {
    let graph = &mut yard.scene.graph;
    let base = BaseBuilder::new().with_child(collider.build(graph));
    let body = RigidBodyBuilder::new(base).with_body_type(kind).build(graph);
    graph[body].local_transform_mut().set_position(place.into());
}

fn collider(shape: ColliderShape) -> ColliderBuilder {
    ColliderBuilder::new(BaseBuilder::new()).with_shape(shape)
}

#[test]
fn a_block_follows_a_turned_scaled_and_mirrored_parent_unless_that_is_decoration() {
    let mut yard = Yard::open(&shipped());
    let block = newest(yard.block(vec3(2.0, 0.0, -0.5), vec3(4.0, 1.0, 0.5)));
    let parent = PivotBuilder::new(BaseBuilder::new()).build(&mut yard.scene.graph);
    yard.scene.graph.link_nodes(block, parent);
    yard.scene.graph[parent]
        .local_transform_mut()
        .set_position((Vec3::X * 10.0).into())
        .set_rotation(Quat::from_rotation_y(90_f32.to_radians()).into())
        .set_scale(vec3(-2.0, 3.0, 1.0).into());
    let simulation = played(&mut yard);
    let world = simulation.authority().world();
    for (z, height) in [(3.9, 0.0), (4.1, 3.0), (7.9, 3.0), (8.1, 0.0), (-6.0, 0.0)] {
        assert_height(world, 10.0, z, height);
    }
    assert!(is_filled(world, vec3(10.0, 1.5, 6.0)));

    yard.scene.graph[parent].add_script(Decoration::default());
    assert_height(played(&mut yard).authority().world(), 10.0, 6.0, 0.0);
}

#[test]
fn the_colliders_of_static_bodies_are_solid_and_no_others() {
    let mut yard = Yard::open(&shipped());
    let shapes = [
        ColliderShape::cuboid(1.0, 1.0, 1.0),
        ColliderShape::ball(1.0),
        ColliderShape::cylinder(1.0, 1.0),
        ColliderShape::cone(1.0, 1.0),
        ColliderShape::capsule_y(0.5, 0.5),
    ];
    let place = |index: usize| vec3(10.0, 2.0, index as f32 * 4.0 - 16.0);
    for (index, shape) in shapes.iter().enumerate() {
        add_body(&mut yard, RigidBodyType::Static, collider(shape.clone()), place(index));
    }
    let cube = || collider(shapes[0].clone());
    add_body(&mut yard, RigidBodyType::Dynamic, cube(), place(5));
    add_body(&mut yard, RigidBodyType::Static, cube().with_sensor(true), place(6));
    let drawn = newest(yard.block(vec3(-12.0, 0.0, -1.0), vec3(-10.0, 5.0, 1.0)));
    yard.scene.graph[drawn].add_script(Decoration::default());
    let trimesh = collider(ColliderShape::trimesh(vec![GeometrySource(drawn)]));
    add_body(&mut yard, RigidBodyType::Static, trimesh, Vec3::ZERO);

    let simulation = played(&mut yard);
    let world = simulation.authority().world();
    for index in 0..7 {
        let is_solid = index < shapes.len();
        assert_height(world, 10.0, place(index).z, if is_solid { 3.0 } else { 0.0 });
        assert_eq!(is_filled(world, place(index)), is_solid, "{index}");
    }
    assert_height(world, -11.0, 0.0, 5.0);
}

#[test]
fn a_terrain_is_solid() {
    let mut yard = Yard::open(&shipped());
    let terrain = TerrainBuilder::new(BaseBuilder::new())
        .with_chunk_size(Vector2::new(8.0, 8.0))
        .with_height_map_size(Vector2::new(35, 35))
        .with_block_size(Vector2::new(17, 17))
        .with_width_chunks(1..2)
        .with_length_chunks(0..2)
        .build(&mut yard.scene.graph);
    yard.scene.graph[terrain]
        .for_each_height_map_pixel(|height, at| *height = at.x / 4.0 + at.y / 8.0);
    let simulation = played(&mut yard);
    for (x, z, height) in [(8.2, 0.4, 2.1), (15.8, 15.6, 5.9), (12.0, 8.0, 4.0), (7.0, 4.0, 0.0)] {
        assert_height(simulation.authority().world(), x, z, height);
    }
}

#[test]
fn an_imported_gltf_mesh_is_solid() {
    let data = DataCopy::new();
    // A pyramid, 2 m square and 1 m high, which its node makes twice as large.
    let corners = [
        [-1.0, 0.0, -1.0],
        [1.0, 0.0, -1.0],
        [1.0, 0.0, 1.0],
        [-1.0, 0.0, 1.0],
        [0.0, 1.0, 0.0_f32],
    ];
    let faces: [u16; 18] = [0, 1, 2, 0, 2, 3, 1, 0, 4, 2, 1, 4, 3, 2, 4, 0, 3, 4];
    let mut buffer: Vec<u8> =
        corners.as_flattened().iter().flat_map(|it| it.to_le_bytes()).collect();
    buffer.extend(faces.iter().flat_map(|it| it.to_le_bytes()));
    let gltf = serde_json::json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "Pyramid", "mesh": 0, "scale": [2, 2, 2]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]}],
        "materials": [{}],
        "buffers": [{"uri": "pyramid.bin", "byteLength": 96}],
        "bufferViews": [{"buffer": 0, "byteLength": 60}, {"buffer": 0, "byteOffset": 60, "byteLength": 36}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 5, "type": "VEC3", "min": [-1, 0, -1], "max": [1, 1, 1]},
            {"bufferView": 1, "componentType": 5123, "count": 18, "type": "SCALAR"},
        ],
    });
    std::fs::write(data.file("meshes/pyramid.bin"), buffer).unwrap();
    std::fs::write(data.file("meshes/pyramid.gltf"), gltf.to_string()).unwrap();
    let meta = "(resource_id: \"5b7e0a3c-6a53-4c0e-9d57-0d1f3c1e7a11\")";
    std::fs::write(data.file("meshes/pyramid.gltf.meta"), meta).unwrap();

    let mut yard = Yard::open(&data.content());
    let model = yard.library.load::<Model>("data/meshes/pyramid.gltf").unwrap();
    let node = model.instantiate(&mut yard.scene);
    yard.scene.graph[node].local_transform_mut().set_position((Vec3::X * 10.0).into());
    let simulation = played(&mut yard);
    let world = simulation.authority().world();
    for (x, height) in [(10.2, 1.8), (11.0, 1.0), (12.5, 0.0)] {
        assert_height(world, x, 0.0, height);
    }
    assert!(is_filled(world, vec3(10.0, 0.7, 0.0)));
}
