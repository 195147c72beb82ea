//! A character model, posed from how its player really moves.

use super::motion::Motion;
use super::rigged::Rigged;
use super::robot::Robot;
use super::{Gait, Gesture, Mount};
use crate::audio::Sound;
use crate::scene::livery::{Livery, ModelMaterials};
use crate::scene::{Stage, named, place_of, put, resize};
use fyrox::core::pool::Handle;
use fyrox::resource::model::{ModelResource, ModelResourceExtension};
use fyrox::scene::Scene;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::{Quat, Vec3};
use ringer_rules::movement::Pose;
use std::f32::consts::PI;

/// Weapons are a little larger in others' hands, to be told apart at a distance.
const WEAPON_SCALE: f32 = 1.15;
/// Metres from the waist to the middle of the chest.
const CHEST_HEIGHT: f32 = 0.33;

enum Body {
    Robot(Box<Robot>),
    Rigged(Box<Rigged>),
}

/// A character's model that walks, crouches and aims to match a pose. The model either has a
/// skeleton, or has parts that are named as in the shipped characters.
pub struct Puppet {
    root: Handle<Node>,
    body: Body,
    materials: ModelMaterials,
    weapon: Mount,
    pack: Mount,
    armour: Mount,
    gait: Gait,
    motion: Motion,
}

impl Puppet {
    /// Adds an instance of `model` to the scene.
    pub fn new(scene: &mut Scene, model: &ModelResource) -> Self {
        let (root, body, [grip, back, waist]) = match Rigged::new(&mut scene.graph, model) {
            Some(rigged) => {
                let (root, sockets) = (rigged.root(), rigged.sockets());
                (root, Body::Rigged(rigged.into()), sockets)
            }
            None => {
                let root = model.instantiate(scene);
                let sockets = ["Grip", "Back", "Torso"].map(|it| named(&scene.graph, root, it));
                (root, Body::Robot(Robot::new(&scene.graph, root).into()), sockets)
            }
        };
        Self {
            root,
            body,
            materials: ModelMaterials::of(&scene.graph, root),
            weapon: Mount::new(grip),
            pack: Mount::new(back),
            armour: Mount::new(waist),
            gait: Gait::default(),
            motion: Motion::default(),
        }
    }

    /// The root node of the instance.
    pub fn root(&self) -> Handle<Node> {
        self.root
    }

    pub(crate) fn gait(&self) -> &Gait {
        &self.gait
    }

    pub(crate) fn gait_mut(&mut self) -> &mut Gait {
        &mut self.gait
    }

    /// Puts a weapon's model in its right hand, or empties the hand.
    pub fn hold(&mut self, scene: &mut Scene, weapon: Option<&ModelResource>) {
        if self.weapon.hold(scene, weapon) {
            resize(&mut scene.graph, self.weapon.root(), Vec3::splat(WEAPON_SCALE));
        }
    }

    /// Puts the part named Item of a pickup's model on the back.
    pub(crate) fn carry(&mut self, scene: &mut Scene, pickup: Option<&ModelResource>) {
        self.pack.hold_item(scene, pickup, Vec3::ZERO, Quat::from_rotation_y(PI));
    }

    /// Puts the part named Item of a pickup's model round the chest.
    pub(crate) fn clad(&mut self, scene: &mut Scene, pickup: Option<&ModelResource>) {
        let height = if matches!(self.body, Body::Robot(_)) { CHEST_HEIGHT } else { 0.0 };
        self.armour.hold_item(scene, pickup, Vec3::Y * height, Quat::IDENTITY);
    }

    /// Recolours it.
    pub fn wear(&mut self, stage: &mut Stage, livery: Livery) {
        let (graph, liveries) = (&mut stage.scene.graph, &mut *stage.liveries);
        self.materials.wear(graph, liveries, livery);
        self.armour.wear(graph, liveries, livery);
        let gear = if livery == Livery::Shadow { livery } else { Livery::Own };
        self.weapon.wear(graph, liveries, gear);
        self.pack.wear(graph, liveries, gear);
    }

    pub(crate) fn kick(&mut self) {
        self.motion.recoil = 1.0;
    }

    pub(crate) fn muzzle(&self, graph: &Graph, is_left: bool) -> Option<Vec3> {
        self.weapon.muzzle(graph, is_left)
    }

    /// Where it holds its weapon, as it is now posed.
    pub fn grip(&self, graph: &Graph) -> Option<Vec3> {
        place_of(graph, self.weapon.parent())
    }

    pub(crate) fn back(&self, graph: &Graph) -> Option<Vec3> {
        place_of(graph, self.pack.parent())
    }

    /// Moves everything above the hips by `shift`, in the world, until it is next animated.
    pub(crate) fn displace_chest(&self, graph: &mut Graph, shift: Vec3) {
        match &self.body {
            Body::Robot(robot) => robot.displace_chest(graph, shift),
            Body::Rigged(rigged) => rigged.displace_chest(graph, &self.motion, shift),
        }
    }

    /// Poses the model, or hides it if there is no pose. Returns the sound of its feet.
    pub fn animate(&mut self, graph: &mut Graph, pose: Option<Pose>, dt: f32) -> Option<Sound> {
        let sound = self.gait.advance(pose, dt);
        let is_falling = match &mut self.body {
            Body::Rigged(rigged) if pose.is_none() => rigged.go_on_dying(graph, dt),
            _ => false,
        };
        graph[self.root].set_visibility(pose.is_some() || is_falling);
        let pose = pose?;
        put(graph, self.root, pose.feet, Quat::from_rotation_y(pose.aim.yaw_radians()));
        self.motion.follow(pose, &self.gait, dt);
        self.motion.is_armed = self.weapon.root().is_some();
        self.motion.is_pair = self.weapon.is_pair(graph);
        self.motion.foregrip = self.weapon.foregrip(graph) * WEAPON_SCALE;
        match &mut self.body {
            Body::Robot(robot) => robot.animate(graph, &self.motion),
            Body::Rigged(rigged) => rigged.animate(graph, &self.motion, dt),
        }
        sound
    }

    /// Puts the chest and arms into a gesture, until it is next animated.
    pub fn brandish(&self, graph: &mut Graph, gesture: Gesture) {
        match &self.body {
            Body::Robot(robot) => robot.brandish(graph, gesture, self.motion.twist),
            Body::Rigged(rigged) => rigged.brandish(graph, &self.motion, gesture),
        }
    }

    /// Ends its life at `pose`. A model of parts is thrown about and hidden. One with a skeleton
    /// falls, for as long as it is animated without a pose.
    pub fn shatter(&mut self, stage: &mut Stage, pose: Pose, livery: Livery) {
        self.wear(stage, livery);
        self.animate(&mut stage.scene.graph, Some(pose), 0.0);
        if !self.fall(&mut stage.scene.graph, stage.assets.floor_below(pose.feet)) {
            stage.shatter(self.root, pose.feet);
        }
        self.animate(&mut stage.scene.graph, None, 0.0);
    }

    /// Has a model with a skeleton fall to the height `floor`. Returns whether it has one.
    pub fn fall(&mut self, graph: &mut Graph, floor: f32) -> bool {
        let Body::Rigged(rigged) = &mut self.body else { return false };
        rigged.die(graph, floor);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::appearance;
    use crate::scene::figures::robot::ANKLE_HEIGHT;
    use ringer_game::content::{Content, Library};
    use ringer_game::objects::Registry;
    use ringer_rules::Aim;

    #[test]
    fn every_character_keeps_both_hands_on_its_weapon_and_its_feet_on_the_ground() {
        let library = Library::new(&Content::open(None, Registry::standard()).unwrap()).unwrap();
        let characters =
            appearance(&library, ringer_game::simulation::Chassis::SOLDIER).unwrap().0.characters;
        assert!(characters.len() >= 4);
        for (character, weapon) in
            characters.iter().flatten().flat_map(|model| [(model, "rifle"), (model, "duals")])
        {
            let mut scene = Scene::default();
            let mut puppet = Puppet::new(&mut scene, character);
            puppet.hold(
                &mut scene,
                Some(&library.load(&format!("data/prefabs/weapons/{weapon}.rgs")).unwrap()),
            );
            for (pitch, crouched) in [(0.0, false), (1.0, false), (-1.0, false), (0.0, true)] {
                let pose = Pose {
                    aim: Aim::from_radians(1.0, pitch),
                    crouched,
                    grounded: true,
                    ..Pose::default()
                };
                puppet.animate(&mut scene.graph, Some(pose), 1.0);
                let at =
                    |name| place_of(&scene.graph, named(&scene.graph, puppet.root, name)).unwrap();
                let gaps = [at("HandR").distance(at("Grip")), at("HandL").distance(at("Foregrip"))];
                assert!(gaps.iter().all(|gap| *gap < 0.06), "{weapon} {pose:?}: {gaps:?}");
                assert!((at("Muzzle") - at("Grip")).normalize().dot(pose.aim.direction()) > 0.95);
                assert!(
                    [at("FootL"), at("FootR")]
                        .iter()
                        .all(|foot| (foot.y - ANKLE_HEIGHT).abs() < 0.01)
                );
            }
        }
    }
}
