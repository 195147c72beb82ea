//! Characters with skeletons, named and built as the common tools do it.

use crate::gltf_file::{GltfFile, box_corners};
use fyrox::graph::SceneGraph;
use fyrox::resource::model::{Model, ModelResourceExtension};
use fyrox::scene::Scene;
use glam::{Affine3A, Mat4, Quat, Vec3, vec3};
use ringer_game::content::Library;
use ringer_game::models::{Character, ClipName, Role};
use ringer_game::skinning::{drawn_vertices, surfaces};
use ringer_rig::yard::{DataCopy, save};
use ringer_rules::Aim;
use ringer_rules::movement::Pose;
use ringer_view::scene::{Puppet, named, place_of};
use serde_json::json;
use std::f32::consts::{FRAC_PI_2, PI};

/// The trunk and then the left limbs of a body that is 1 m tall, with each bone's parent.
const BONES: [(Option<usize>, [f32; 3]); 9] = [
    (None, [0.0, 0.52, 0.0]),
    (Some(0), [0.0, 0.62, 0.0]),
    (Some(1), [0.0, 0.97, 0.0]),
    (Some(1), [0.11, 0.8, 0.0]),
    (Some(3), [0.28, 0.8, 0.0]),
    (Some(4), [0.45, 0.8, 0.0]),
    (Some(0), [0.06, 0.5, 0.0]),
    (Some(6), [0.06, 0.27, 0.01]),
    (Some(7), [0.06, 0.03, 0.0]),
];
const HIPS: usize = 0;
const HEAD: usize = 2;
/// The left and the right of each.
const HANDS: [usize; 2] = [5, 11];
const THIGHS: [usize; 2] = [6, 12];
const FEET: [usize; 2] = [8, 14];

struct Style {
    /// The names of `BONES`, with `#` for the side.
    names: &'static str,
    sides: [&'static str; 2],
    /// The bones that hang from the root, and not from their natural parents.
    loose: &'static [usize],
    /// How the whole body lies in the file.
    frame: Affine3A,
    clips: &'static [&'static str],
}

fn styles() -> [Style; 5] {
    let sized = |size: f32, turn| {
        Affine3A::from_scale_rotation_translation(Vec3::splat(size), turn, Vec3::Z)
    };
    [
        Style {
            names: "mixamorig:Hips mixamorig:Spine mixamorig:Head mixamorig:#Arm mixamorig:#ForeArm mixamorig:#Hand mixamorig:#UpLeg mixamorig:#Leg mixamorig:#Foot",
            sides: ["Left", "Right"],
            loose: &[],
            frame: sized(175.0, Quat::from_rotation_x(FRAC_PI_2)),
            clips: &["Running", "Dying"],
        },
        Style {
            names: "DEF-spine DEF-spine.002 DEF-spine.006 DEF-upper_arm.# DEF-forearm.# DEF-hand.# DEF-thigh.# DEF-shin.# DEF-foot.#",
            sides: ["L", "R"],
            loose: &[3, 4, 5, 6, 7, 8],
            frame: sized(1.9, Quat::IDENTITY),
            clips: &[],
        },
        Style {
            names: "Body Torso Head UpperArm.# LowerArm.# Fist.# UpperLeg.# LowerLeg.# Foot.#",
            sides: ["L", "R"],
            loose: &[8],
            frame: sized(3.2, Quat::from_rotation_y(PI)),
            clips: &[],
        },
        Style {
            names: "pelvis spine_01 head upperarm_# lowerarm_# hand_# thigh_# calf_# foot_#",
            sides: ["l", "r"],
            loose: &[],
            frame: sized(0.02, Quat::from_rotation_y(FRAC_PI_2)),
            clips: &["Armature|Jog_Fwd_Loop", "Death01"],
        },
        Style {
            names: "a b c d# e# f# g# h# i#",
            sides: ["1", "2"],
            loose: &[],
            frame: sized(1.0, Quat::IDENTITY),
            clips: &["run", "die"],
        },
    ]
}

/// A body with a small box at each joint, and a sword in its hand. Its run travels, and its bones are
/// turned every which way.
fn body(style: &Style) -> GltfFile {
    let (mut file, mut frames) = (GltfFile::new(), Vec::<Affine3A>::new());
    let (mut corners, mut joints, mut locals) = (Vec::new(), Vec::new(), Vec::new());
    let names: Vec<_> = style.names.split(' ').collect();
    for (bone, side) in (0..9).map(|bone| (bone, 0)).chain((3..9).map(|bone| (bone, 1))) {
        let (parent, place) = BONES[bone];
        let parent = parent.filter(|_| !style.loose.contains(&bone));
        let parent = parent.map(|it| if it >= 3 { it + 6 * side } else { it });
        let place = Vec3::from(place) * vec3(1.0 - 2.0 * side as f32, 1.0, 1.0);
        let turn = Quat::from_scaled_axis(vec3(0.4, 0.9, -0.7) * frames.len() as f32);
        let frame = style.frame * Affine3A::from_rotation_translation(turn, place);
        let local = parent.map_or(frame, |parent| frames[parent].inverse() * frame);
        let (size, own_turn, own_place) = local.to_scale_rotation_translation();
        let name = names[bone].replace('#', style.sides[side]);
        let node = json!({"name": name, "translation": own_place, "rotation": own_turn, "scale": size, "children": []});
        let node = file.add("nodes", node);
        if let Some(parent) = parent {
            file.json["nodes"][parent]["children"].as_array_mut().unwrap().push(json!(node));
        }
        let own = box_corners(place, Vec3::splat(0.06));
        corners.extend(own.iter().map(|&it| style.frame.transform_point3(it.into()).to_array()));
        joints.extend([node as u8, 0, 0, 0].repeat(own.len()));
        frames.push(frame);
        locals.push((own_place, own_turn, turn));
    }
    let binds: Vec<_> = frames.iter().map(|it| Mat4::from(it.inverse()).to_cols_array()).collect();
    let skin = json!({"joints": Vec::from_iter(0..frames.len()), "inverseBindMatrices": file.floats(&binds)});
    let attributes = json!({
        "POSITION": file.floats(&corners),
        "JOINTS_0": file.accessor(&joints, 5121, "VEC4", corners.len()),
        "WEIGHTS_0": file.floats(&vec![[1.0, 0.0, 0.0, 0.0]; corners.len()]),
    });
    let mesh = file.add("meshes", json!({"primitives": [{"attributes": attributes}]}));
    let skin = file.add("skins", skin);
    file.add("nodes", json!({"name": "Skin", "mesh": mesh, "skin": skin}));
    let blade = file.block(Vec3::ZERO, vec3(0.02, 0.02, 0.2));
    let blade = file.add("nodes", json!({"name": "Blade", "mesh": blade}));
    file.json["nodes"][HANDS[1]]["children"] = json!([blade]);

    let swung = |bone: usize, angles: &[f32]| {
        let (_, own, turn) = locals[bone];
        let key =
            |&angle: &f32| (own * turn.inverse() * Quat::from_rotation_x(angle) * turn).to_array();
        (bone, angles.iter().map(key).collect::<Vec<_>>())
    };
    let shifted = |by: Vec3| {
        let start = locals[HIPS].0;
        [(HIPS, vec![start.to_array(), (start + style.frame.transform_vector3(by)).to_array()])]
    };
    if let [run, death] = style.clips {
        file.clip(
            run,
            "rotation",
            &[swung(THIGHS[0], &[0.7, -0.7, 0.7]), swung(THIGHS[1], &[-0.7, 0.7, -0.7])],
        );
        file.clip(run, "translation", &shifted(Vec3::Z * 2.0));
        file.clip(death, "rotation", &[swung(HIPS, &[0.0, FRAC_PI_2])]);
        file.clip(death, "translation", &shifted(Vec3::Y * -0.48));
    }
    file
}

struct Trial {
    scene: Scene,
    puppet: Puppet,
    names: Vec<String>,
}

impl Trial {
    fn new(library: &Library, model: &str, file: &GltfFile) -> Self {
        let mut scene = Scene::new();
        let mut puppet = Puppet::new(&mut scene, &library.load(model).unwrap());
        puppet.hold(&mut scene, Some(&library.load("data/prefabs/weapons/rifle.rgs").unwrap()));
        let nodes = file.json["nodes"].as_array().unwrap().iter();
        Self {
            scene,
            puppet,
            names: nodes.map(|it| it["name"].as_str().unwrap().to_owned()).collect(),
        }
    }

    fn show(&mut self, pose: Option<Pose>, dt: f32) {
        self.puppet.animate(&mut self.scene.graph, pose, dt);
        self.scene.graph.update_hierarchical_data();
    }

    fn at(&self, name: &str) -> Vec3 {
        place_of(&self.scene.graph, named(&self.scene.graph, self.puppet.root(), name)).unwrap()
    }

    fn bone(&self, bone: usize) -> Vec3 {
        self.at(&self.names[bone])
    }

    /// The heights of the bottom and of the top of what is drawn of the skin.
    fn span(&self) -> [f32; 2] {
        let graph = &self.scene.graph;
        let skin = graph.find_by_name_from_root("Skin").unwrap().1;
        let vertices = drawn_vertices(graph, skin, &surfaces(skin)[0]);
        [f32::min, f32::max].map(|pick| vertices.iter().map(|it| it.0.y).reduce(pick).unwrap())
    }

    /// How far the left foot gets ahead of the right and behind it, in two seconds of running.
    fn strides(&mut self) -> [f32; 2] {
        let leads: Vec<_> = (0..120_u8)
            .map(|frame| {
                let feet = Vec3::Z * 0.1 * f32::from(frame);
                self.show(Some(Pose { feet, ..standing() }), 1.0 / 60.0);
                assert!((self.bone(HIPS) - feet).z.abs() < 0.15);
                (self.bone(FEET[0]) - self.bone(FEET[1])).z
            })
            .collect();
        [f32::max, f32::min].map(|pick| leads.iter().copied().reduce(pick).unwrap())
    }
}

fn standing() -> Pose {
    Pose { grounded: true, ..Pose::default() }
}

#[test]
fn any_usual_rig_is_fitted_holds_its_gun_runs_crouches_and_falls() {
    let data = DataCopy::new();
    let files = styles().map(|style| body(&style));
    let paths: Vec<_> =
        (0..).zip(&files).map(|(n, file)| file.save(&data, &format!("body{n}"))).collect();
    let library = Library::new(&data.content()).unwrap();
    for (path, file) in paths.iter().zip(&files) {
        let mut trial = Trial::new(&library, path, file);
        trial.show(Some(standing()), 1.0);
        let [low, high] = trial.span();
        assert!(low.abs() < 0.02 && (high - 1.8).abs() < 0.03, "{path}: {low} to {high}");
        assert!(trial.bone(FEET[0]).x > 0.05 && trial.bone(FEET[1]).x < -0.05, "{path}");
        assert!(
            !trial.scene.graph.find_by_name_from_root("Blade").unwrap().1.visibility(),
            "{path}"
        );

        for (pitch, crouched) in [(0.0, false), (1.0, false), (-1.0, false), (0.0, true)] {
            let pose = Pose { aim: Aim::from_radians(1.0, pitch), crouched, ..standing() };
            trial.show(Some(pose), 1.0);
            let (grip, foregrip) =
                (trial.puppet.grip(&trial.scene.graph).unwrap(), trial.at("Foregrip"));
            let gaps =
                [trial.bone(HANDS[0]).distance(foregrip), trial.bone(HANDS[1]).distance(grip)];
            assert!(gaps[0] < 0.15 && gaps[1] < 0.03, "{path} {pose:?}: {gaps:?}");
            assert!((trial.at("Muzzle") - grip).normalize().dot(pose.aim.direction()) > 0.95);
            let [low, high] = trial.span();
            assert!(
                low.abs() < 0.03 && (high < 1.25) == crouched,
                "{path} {pose:?}: {low} to {high}"
            );
        }

        let [ahead, behind] = trial.strides();
        assert!(ahead > 0.4 && behind < -0.4, "{path}: {ahead} and {behind}");

        assert!(trial.puppet.fall(&mut trial.scene.graph, 0.0));
        trial.show(None, 1.1);
        let is_shown = |trial: &Trial| trial.scene.graph[trial.puppet.root()].visibility();
        assert!(is_shown(&trial) && trial.bone(HEAD).y < 0.4, "{path}: {}", trial.bone(HEAD));
        trial.show(None, 3.0);
        assert!(!is_shown(&trial));
    }
}

#[test]
fn a_clip_can_be_set_by_name_and_come_from_another_file() {
    let data = DataCopy::new();
    let [mixamo, ..] = styles();
    let file = body(&Style { clips: &[], ..mixamo });
    let model = file.save(&data, "body");
    // Its legs stay apart, as those of no made-up run do.
    let mut clips = body(&Style { clips: &[], frame: Affine3A::IDENTITY, ..mixamo });
    clips.json["nodes"][HIPS]["name"] = json!("Elsewhere");
    let turn: Quat =
        serde_json::from_value(clips.json["nodes"][THIGHS[0]]["rotation"].clone()).unwrap();
    clips.clip(
        "mixamo.com",
        "rotation",
        &[(THIGHS[0], vec![(Quat::from_rotation_x(-1.0) * turn).to_array(); 2])],
    );
    let clips = clips.save(&data, "Glide");
    let prefab = crate::gltf_file::put(&data, "hero.rgs", b"");

    let (library, mut scene) = (Library::new(&data.content()).unwrap(), Scene::new());
    let root = library.load::<Model>(&model).unwrap().instantiate(&mut scene);
    let character = scene.graph[root].try_get_script_mut::<Character>().unwrap();
    character.clips_from.set_value_and_mark_modified(vec![Some(library.load(&clips).unwrap())]);
    character.run.set_value_and_mark_modified(ClipName("Glide".to_owned()));
    character.height_m.set_value_and_mark_modified(1.5);
    save(&mut scene, &data.file("meshes/hero.rgs"));

    let mut trial = Trial::new(&Library::new(&data.content()).unwrap(), &prefab, &file);
    trial.show(Some(standing()), 1.0);
    assert!((trial.span()[1] - 1.5).abs() < 0.03);
    let [ahead, behind] = trial.strides();
    assert!(ahead > 0.4 && behind > -0.05, "{ahead} and {behind}");
}

#[test]
fn clips_are_found_by_the_names_that_tools_give_them() {
    for (names, expected) in [
        (
            "1H_Ranged_Aiming,2H_Melee_Idle,2H_Ranged_Aiming,Death_A_Pose,Death_A,Jump_Idle,Idle,Jump_Land,Jump_Start,Running_Strafe_Left,Running_A,Walking_A",
            "Idle,Running_A,Jump_Idle,2H_Ranged_Aiming,Death_A",
        ),
        (
            "Breathing Idle,Run Backward,Rifle Aiming Idle,Rifle Run,Falling Back Death,Falling Idle,Jumping Up",
            "Breathing Idle,Rifle Run,Falling Idle,Rifle Aiming Idle,Falling Back Death",
        ),
        (
            "Rig|Death,Rig|Gun_Shoot,Rig|Idle_Gun,Rig|Idle,Rig|Idle_Gun_Pointing,Rig|Run_Back,Rig|Run_Shoot,Rig|Run",
            "Rig|Idle,Rig|Run,,Rig|Idle_Gun_Pointing,Rig|Death",
        ),
        (
            "Crouch_Idle_Loop,Death01,Idle_Loop,Jog_Fwd_Loop,Jump_Loop,Pistol_Aim_Down,Pistol_Aim_Neutral,Sprint_Loop",
            "Idle_Loop,Jog_Fwd_Loop,Jump_Loop,Pistol_Aim_Neutral,Death01",
        ),
        ("T-Pose,mixamo.com,Prune,Claim", ",,,,"),
    ] {
        let names: Vec<_> = names.split(',').collect();
        let found = Role::ALL
            .map(|role| role.usual_among(names.iter().copied()).map_or("", |it| names[it]));
        assert_eq!(found.join(","), expected);
    }
}
