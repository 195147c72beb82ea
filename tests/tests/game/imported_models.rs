//! glTF as tools write it, in an arena.

use crate::gltf_file::{GltfFile, put};
use fyrox::graph::SceneGraph;
use fyrox::resource::model::{Model, ModelResourceExtension};
use fyrox::scene::animation::AnimationPlayer;
use fyrox::scene::graph::Graph;
use fyrox::scene::light::point::PointLight;
use fyrox::scene::light::spot::SpotLight;
use fyrox::scene::node::Node;
use glam::{Vec3, vec3};
use ringer_game::check::{Fault, Survey, floors};
use ringer_game::content::{Kind, Library};
use ringer_game::scripts::{
    Allegiance, Decoration, Door, Hazard, JumpPad, Pickup, SpawnPoint, enabled,
};
use ringer_game::skinning::{drawn_triangles, surfaces};
use ringer_rig::rig::{CLEAN, Rig, config};
use ringer_rig::yard::{DataCopy, Yard, save, shipped};
use serde_json::json;
use std::path::{Path, PathBuf};

/// A yard with an instance of the model, as the editor would save it after `change`.
fn arena_with(data: &DataCopy, model: &str, change: impl FnOnce(&mut Graph)) -> PathBuf {
    let mut yard = Yard::open(&data.content());
    yard.library.load::<Model>(model).unwrap().instantiate(&mut yard.scene);
    change(&mut yard.scene.graph);
    yard.save_in(&data.file("arenas"), "imported")
}

fn loaded(data: &DataCopy, arena: &Path) -> fyrox::scene::Scene {
    let mut content = data.content();
    let found = content.find(Kind::ARENA, arena).unwrap();
    Library::new(&content).unwrap().load_scene(&found.path).unwrap()
}

fn node<'a>(graph: &'a Graph, name: &str) -> &'a Node {
    graph.find_by_name_from_root(name).unwrap_or_else(|| panic!("there is no {name}")).1
}

fn node_mut<'a>(graph: &'a mut Graph, name: &str) -> &'a mut Node {
    let handle = node(graph, name).handle();
    &mut graph[handle]
}

/// The heights of what is solid at these places along X, once it is seen to be what is drawn there.
fn heights<const N: usize>(graph: &Graph, places: [f32; N]) -> [f32; N] {
    let world = floors(graph, shipped().registry());
    let drawn: Vec<_> = graph.linear_iter().flat_map(|it| drawn_triangles(graph, it)).collect();
    places.map(|x| {
        let solid =
            10.0 - 20.0 * world.cast(vec3(x, 10.0, 0.0), vec3(x, -10.0, 0.0)).unwrap().fraction;
        let near =
            drawn.as_flattened().iter().filter(|it| (it.x - x).abs() < 1.01 && it.z.abs() < 1.01);
        assert!((near.map(|it| it.y).fold(0.0, f32::max) - solid).abs() < 0.02, "{x}: {solid}");
        (solid * 10.0).round() / 10.0
    })
}

fn pillars(all: &[(&str, f32, f32)]) -> GltfFile {
    let mut file = GltfFile::new();
    all.iter().for_each(|&(name, x, height)| _ = file.pillar(name, x, height));
    file
}

#[test]
fn what_is_drawn_and_solid_follows_a_model_that_is_exported_again() {
    let data = DataCopy::new();
    let (a, b, c) = (("A", 4.0, 1.0), ("B", 8.0, 2.0), ("C", 12.0, 3.0));
    let model = pillars(&[a, b, c]).save(&data, "level");
    let arena = arena_with(&data, &model, |graph| {
        node_mut(graph, "B").local_transform_mut().set_scale(vec3(1.0, 2.0, 1.0).into());
    });
    let mut nested = pillars(&[a, b, c]);
    nested.add("nodes", json!({"name": "Group", "children": [0], "translation": [12, 0, 0]}));
    for (file, expected) in [
        (pillars(&[a, b, c]), [1.0, 4.0, 3.0, 0.0]),
        // A renamed mesh keeps its scale, whether or not the tool sorts by name.
        (pillars(&[a, ("Z", 8.0, 2.0), c]), [1.0, 4.0, 3.0, 0.0]),
        (pillars(&[a, c, ("Z", 8.0, 2.0)]), [1.0, 4.0, 3.0, 0.0]),
        (pillars(&[("X", 4.0, 1.0), ("Y", 8.0, 2.0), ("Z", 12.0, 3.0)]), [1.0, 4.0, 3.0, 0.0]),
        (pillars(&[b, c]), [0.0, 4.0, 3.0, 0.0]),
        (pillars(&[("New", 16.0, 5.0), a, b, c]), [1.0, 4.0, 3.0, 5.0]),
        (pillars(&[a, b, c, ("A", 16.0, 5.0)]), [1.0, 4.0, 3.0, 5.0]),
        (nested, [0.0, 4.0, 3.0, 1.0]),
    ] {
        file.save(&data, "level");
        let graph = loaded(&data, &arena).graph;
        assert_eq!(heights(&graph, [4.0, 8.0, 12.0, 16.0]), expected, "{}", file.json["nodes"]);
        assert!(graph.linear_iter().all(|it| !it.is_mesh() || !surfaces(it).is_empty()));
    }
}

#[test]
fn a_prefab_follows_its_model_too() {
    let data = DataCopy::new();
    let model = pillars(&[("A", 4.0, 1.0)]).save(&data, "level");
    let mut prefab = fyrox::scene::Scene::new();
    Library::new(&data.content()).unwrap().load::<Model>(&model).unwrap().instantiate(&mut prefab);
    let path = put(&data, "wrapped.rgs", b"");
    save(&mut prefab, &data.file("meshes/wrapped.rgs"));
    let arena = arena_with(&data, &path, |_| {});
    pillars(&[("Z", 4.0, 2.0)]).save(&data, "level");
    assert_eq!(heights(&loaded(&data, &arena).graph, [4.0]), [2.0]);
}

#[test]
fn nodes_have_their_own_meshes_in_any_order_and_only_the_files_own_scene_is_used() {
    let mut file = pillars(&[("A", 4.0, 1.0), ("B", 8.0, 2.0), ("Draft", 16.0, 5.0)]);
    file.json["nodes"][0]["mesh"] = json!(1);
    file.json["nodes"][1]["mesh"] = json!(0);
    file.add("nodes", json!({"mesh": 1, "translation": [12, 0, 0], "scale": [-1, 1.5, 1]}));
    file.json["scenes"] = json!([{}, {"nodes": [2]}, {"nodes": [0, 1, 3]}]);
    file.json["scene"] = json!(2);
    let data = DataCopy::new();
    let arena = arena_with(&data, &file.save(&data, "level"), |_| {});
    assert_eq!(heights(&loaded(&data, &arena).graph, [4.0, 8.0, 12.0, 16.0]), [2.0, 1.0, 3.0, 0.0]);
}

#[test]
fn a_skinned_or_animated_mesh_is_solid_where_it_is_drawn() {
    let mut file = pillars(&[("Statue", 4.0, 1.0), ("Crate", 12.0, 1.0), ("Fan", 16.0, 1.0)]);
    let bone = file.add("nodes", json!({"name": "Bone", "translation": [8, 1, 0]}));
    let (joints, weights) =
        (file.accessor(&[0; 144], 5121, "VEC4", 36), file.floats(&[[1.0, 0.0, 0.0, 0.0]; 36]));
    let attributes = &mut file.json["meshes"][0]["primitives"][0]["attributes"];
    (attributes["JOINTS_0"], attributes["WEIGHTS_0"]) = (json!(joints), json!(weights));
    file.json["nodes"][0]["skin"] = json!(file.add("skins", json!({"joints": [bone]})));
    file.clip("Bob", "translation", &[1, 2].map(|node| (node, vec![[0.0; 3], [0.0, 3.0, 0.0]])));
    let data = DataCopy::new();
    let arena = arena_with(&data, &file.save(&data, "level"), |graph| {
        node_mut(graph, "Fan").add_script(Decoration::default());
    });
    let graph = loaded(&data, &arena).graph;
    assert_eq!(heights(&graph, [4.0, 8.0, 12.0]), [0.0, 2.0, 1.0]);
    let clips = node(&graph, "AnimationPlayer").cast::<AnimationPlayer>().unwrap().animations();
    let bindings = clips.iter().flat_map(|clip| clip.track_bindings().values());
    let moved: Vec<_> =
        bindings.filter(|it| it.enabled).map(|it| graph[it.target].name()).collect();
    assert_eq!(moved, ["Fan"]);
}

#[test]
fn linked_files_are_found_by_their_decoded_names_and_reach_a_guest() {
    let data = DataCopy::new();
    let mut file = pillars(&[("A", 8.0, 2.0)]);
    file.json["buffers"] = json!([{"uri": "my%20l%C3%A9vel.bin", "byteLength": file.buffer.len()}]);
    file.json["images"] =
        json!([{"uri": "C:\\Users\\me\\old wall.png"}, {"uri": "../../secret.png"}]);
    file.json["textures"] = json!([{"source": 0}]);
    file.json["materials"] = json!([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]);
    file.json["meshes"][0]["primitives"][0]["material"] = json!(0);
    std::fs::write(data.file("meshes/my lével.bin"), &file.buffer).unwrap();
    std::fs::copy(data.file("materials/palette.png"), data.file("meshes/old wall.png")).unwrap();
    let model = put(&data, "my level.gltf", format!("\u{feff}{:#}", file.json).as_bytes());
    let arena = arena_with(&data, &model, |_| {});

    let survey = Survey::of(&data.content(), &arena).unwrap();
    let notes: Vec<_> = survey.findings.iter().filter(|it| it.fault == Fault::LeftOut).collect();
    assert!(notes.len() == 1 && notes[0].text.contains("secret.png"), "{notes:?}");

    let mut rig = Rig::new(&data.content(), config(|config| config.arenas = vec![arena]));
    rig.content = shipped();
    let guest = rig.join("Ada", CLEAN);
    let view = rig.view(guest);
    assert!(!view.world().is_clear(vec3(8.0, 5.0, 0.0), vec3(8.0, 1.9, 0.0)));
    let model = view.library().load::<Model>(&model).unwrap();
    let model = model.data_ref();
    let material = surfaces(node(&model.get_scene().graph, "A"))[0].material().data_ref();
    assert!(material.texture("diffuseTexture").is_some());
}

#[test]
fn data_uris_and_quantised_meshes_are_read() {
    let mut file = GltfFile::new();
    // These are the shorts (-1, -1, 0), (0, 1, 0) and (255, 0, 0), in letters of the standard alphabet.
    file.json["buffers"] = json!([{"uri": "data:application/octet-stream;base64,/////wAAAAABAAAA/wAAAAAAAAA=", "byteLength": 20}]);
    let places = file.accessor(&[0; 18], 5122, "VEC3", 3);
    file.add("meshes", json!({"primitives": [{"attributes": {"POSITION": places}}]}));
    file.add("nodes", json!({"name": "A", "mesh": 0}));
    file.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    let data = DataCopy::new();
    let path = put(&data, "packed.gltf", file.json.to_string().as_bytes());
    let model = Library::new(&data.content()).unwrap().load::<Model>(&path).unwrap();
    let graph = &model.data_ref().get_scene().graph.clone();
    let corners = [vec3(-1.0, -1.0, 0.0), Vec3::Y, Vec3::X * 255.0];
    assert_eq!(drawn_triangles(graph, node(graph, "A")), [corners]);
}

#[test]
fn lights_come_with_their_reach_and_direction() {
    let mut file = GltfFile::new();
    let lights =
        json!([{"type": "point", "intensity": 500, "range": 20}, {"type": "spot", "spot": {}}]);
    file.json["extensions"] = json!({"KHR_lights_punctual": {"lights": lights}});
    file.json["extensionsRequired"] = json!(["KHR_lights_punctual"]);
    for (light, name) in ["Bulb", "Torch"].into_iter().enumerate() {
        let light = json!({"KHR_lights_punctual": {"light": light}});
        file.add("nodes", json!({"name": name, "translation": [1, 2, 3], "extensions": light}));
    }
    let data = DataCopy::new();
    let graph = loaded(&data, &arena_with(&data, &file.save(&data, "level"), |_| {})).graph;
    let bulb = node(&graph, "Bulb lamp").cast::<PointLight>().unwrap();
    assert_eq!((bulb.radius(), Vec3::from(bulb.global_position())), (20.0, vec3(1.0, 2.0, 3.0)));
    let torch = node(&graph, "Torch lamp").cast::<SpotLight>().unwrap();
    assert!(Vec3::from(-torch.up_vector()).abs_diff_eq(Vec3::NEG_Z, 1e-5));
}

#[test]
fn nodes_that_are_named_for_pieces_become_them_once() {
    let mut file = pillars(&[
        ("Health_2", 4.0, 1.0),
        ("Spawn", 8.0, 9.0),
        ("Door", 12.0, 3.0),
        ("Hazard", 16.0, 1.0),
    ]);
    let turned = [0.0, 0.5_f32.sqrt(), 0.0, 0.5_f32.sqrt()];
    file.add("nodes", json!({"name": "spawn_blue.001", "translation": [-4, 0, 0], "rotation": turned, "scale": [5, 5, 5]}));
    let target = file.add("nodes", json!({"name": "Target", "translation": [0, 4, 6]}));
    file.add("nodes", json!({"name": "JumpPad", "translation": [-8, 0, 0], "children": [target]}));
    file.add("nodes", json!({"name": "Spawning pool"}));
    let data = DataCopy::new();
    let arena = arena_with(&data, &file.save(&data, "level"), |_| {});
    let check = |graph: &Graph| {
        let is_at =
            |node: &Node, place: Vec3| Vec3::from(node.global_position()).abs_diff_eq(place, 1e-4);
        let spawns: Vec<_> = enabled::<SpawnPoint>(graph).collect();
        let (blue, _) = spawns.iter().find(|it| *it.1.team == Allegiance::Blue).unwrap();
        assert_eq!(spawns.len(), 3);
        assert!(
            is_at(blue, Vec3::X * -4.0)
                && Vec3::from(blue.look_vector()).abs_diff_eq(Vec3::X, 1e-4)
        );
        let pickups: Vec<_> = enabled::<Pickup>(graph).collect();
        assert!(pickups.len() == 1 && is_at(pickups[0].0, Vec3::X * 4.0));
        let (pad, _) = enabled::<JumpPad>(graph).next().unwrap();
        assert!(is_at(graph.find_by_name(pad.handle(), "Target").unwrap().1, vec3(-8.0, 4.0, 6.0)));
        let (hazard, _) = enabled::<Hazard>(graph).next().unwrap();
        assert!(is_at(hazard, vec3(16.0, 0.5, 0.0)) && hazard.side_vector().x == 2.0);
        assert_eq!(node(graph, "Door").try_get_scripts::<Door>().count(), 1);
        // The small mesh has given way, and the large one is a part of the level.
        assert_eq!(heights(graph, [8.0]), [9.0]);
        assert!(
            floors(graph, shipped().registry()).is_clear(vec3(4.0, 5.0, 0.0), vec3(4.0, 0.1, 0.0))
        );
    };
    let mut scene = loaded(&data, &arena);
    check(&scene.graph);
    save(&mut scene, &arena);
    check(&loaded(&data, &arena).graph);
    let findings = Survey::of(&data.content(), &arena).unwrap().findings;
    assert!(findings.iter().all(|it| it.fault != Fault::EmptyMesh), "{findings:?}");

    file.json["nodes"][0]["name"] = json!("Crate");
    file.save(&data, "level");
    let graph = loaded(&data, &arena).graph;
    assert_eq!((enabled::<Pickup>(&graph).count(), heights(&graph, [4.0])), (0, [1.0]));
}

#[test]
fn a_file_that_cannot_be_read_is_refused_with_its_cause() {
    let data = DataCopy::new();
    let changed = |change: fn(&mut serde_json::Value)| {
        let mut file = pillars(&[("A", 4.0, 1.0), ("B", 8.0, 1.0)]);
        change(&mut file.json);
        file.glb()
    };
    let whole = changed(|_| {});
    let files = [
        (whole[..whole.len() / 2].to_vec(), "cut short"),
        (b"version https://git-lfs".to_vec(), "not a glTF file"),
        (
            changed(|it| it["extensionsRequired"] = json!(["KHR_draco_mesh_compression"])),
            "without compression",
        ),
        (changed(|it| it["nodes"][0]["mesh"] = json!(7)), "nodes[0].mesh"),
        (changed(|it| it["nodes"][0]["children"] = json!([0])), "ring"),
        (changed(|it| it["accessors"][0]["count"] = json!(99)), "accessor 0"),
        (changed(|it| it["accessors"][0]["count"] = json!(4_000_000_000_u32)), "million"),
        (
            changed(|it| it["meshes"][0]["primitives"][0]["attributes"]["POSITION"] = json!(9)),
            "damaged",
        ),
    ];
    let paths: Vec<_> =
        (0..).zip(&files).map(|(n, it)| put(&data, &format!("{n}.glb"), &it.0)).collect();
    let library = Library::new(&data.content()).unwrap();
    for (path, (_, cause)) in paths.iter().zip(&files) {
        let error = library.load::<Model>(path).unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains(".glb"), "{error}");
    }
}
