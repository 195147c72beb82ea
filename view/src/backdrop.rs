//! The scene behind the menu: the default arena, with the chosen character standing in it.

use super::scene::{Camera, Puppet, appearance};
use fyrox::core::color::Color;
use fyrox::graph::SceneGraph;
use fyrox::resource::model::ModelResource;
use fyrox::scene::Scene;
use glam::Vec3;
use ringer_game::Result;
use ringer_game::content::{Content, Kind, Library};
use ringer_game::scripts::{Appearance, SpawnPoint};
use ringer_game::simulation::Chassis;
use ringer_game::simulation::MatchSettings;
use ringer_rules::movement::Pose;
use ringer_rules::{Aim, flat};
use std::path::Path;

#[derive(Default)]
pub(super) struct Backdrop {
    /// There is none if the arena or the player prefab could not be loaded. Hosting will say why.
    showcase: Option<Showcase>,
    names: Vec<String>,
}

struct Showcase {
    camera: Camera,
    appearance: Appearance,
    weapon: Option<ModelResource>,
    pose: Pose,
    puppet: Option<(u8, Puppet)>,
    seconds: f32,
}

impl Backdrop {
    pub fn empty_scene() -> Scene {
        let mut scene = Scene::default();
        scene.set_skybox(None);
        scene.rendering_options.clear_color = Some(Color::opaque(24, 26, 31));
        scene
    }

    pub fn load(content: &Content) -> (Self, Scene) {
        Self::try_load(content).unwrap_or_else(|_| (Self::default(), Self::empty_scene()))
    }

    fn try_load(content: &Content) -> Result<(Self, Scene)> {
        let library = Library::new(content)?;
        let arena = content.clone().find(Kind::ARENA, &MatchSettings::default().arena)?;
        let mut scene = library.load_scene(&arena.path)?;
        let (appearance, first_weapon) = appearance(&library, Chassis::SOLDIER)?;
        let name = |model: &Option<ModelResource>| {
            let path = model.as_ref().and_then(|model| library.path_of(model)).unwrap_or_default();
            Path::new(&path).file_stem().unwrap_or_default().to_string_lossy().to_uppercase()
        };
        let names = appearance.characters.iter().map(name).collect();

        let graph = &scene.graph;
        let stand = graph
            .find_by_name_from_root("Showcase")
            .or_else(|| graph.find_from_root(&mut |node| node.has_script::<SpawnPoint>()));
        let place = |(_, node): (_, &fyrox::scene::node::Node)| Pose {
            feet: node.global_position().into(),
            aim: Aim::towards(flat(node.look_vector().into())),
            grounded: true,
            ..Pose::default()
        };
        let pose = stand.map(place).unwrap_or_default();
        let weapon = first_weapon.and_then(|weapon| library.load(&weapon.model).ok());
        let showcase = Showcase {
            camera: Camera::new(&mut scene),
            appearance,
            weapon,
            pose,
            puppet: None,
            seconds: 0.0,
        };
        Ok((Self { showcase: Some(showcase), names }, scene))
    }

    pub fn character_names(&self) -> &[String] {
        &self.names
    }

    pub fn animate(&mut self, scene: &mut Scene, character: u8, dt: f32) {
        let Some(showcase) = &mut self.showcase else { return };
        showcase.seconds += dt;
        if let Some((_, puppet)) = showcase.puppet.take_if(|(shown, _)| *shown != character) {
            scene.graph.remove_node(puppet.root());
        }
        if let (None, Some(model)) = (&showcase.puppet, showcase.appearance.character(character)) {
            showcase.puppet = Some((character, Puppet::new(scene, model)));
        }
        if let Some((_, puppet)) = &mut showcase.puppet {
            let aim = showcase.pose.aim.turned(
                -0.55 + 0.18 * (showcase.seconds * 0.5).sin(),
                0.05 * (showcase.seconds * 0.8).sin(),
            );
            puppet.hold(scene, showcase.weapon.as_ref());
            puppet.animate(&mut scene.graph, Some(Pose { aim, ..showcase.pose }), dt);
        }
        // The menu covers the left of the picture, so the camera looks past the character's side.
        let eye = showcase.pose.feet + showcase.pose.aim.forward() * 3.3 + Vec3::Y * 1.15;
        let aim = Aim::towards(showcase.pose.feet + Vec3::Y * 0.8 - eye).turned(0.3, 0.0);
        showcase.camera.place(&mut scene.graph, eye, aim, 0.47, 1.0);
    }
}
