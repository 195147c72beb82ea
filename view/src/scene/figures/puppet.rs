//! A character model, posed from how its player really moves.

use super::limb::Limb;
use super::{Gait, Mount};
use crate::audio::Sound;
use crate::scene::livery::{Livery, ModelMaterials};
use crate::scene::{Stage, ease, named, place_of, put, resize};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::resource::model::{ModelResource, ModelResourceExtension};
use fyrox::scene::Scene;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::{Quat, Vec3};
use ringer_rules::movement::Pose;
use std::f32::consts::PI;

/// Weapons are a little larger in others' hands, to be told apart at a distance.
const WEAPON_SCALE: f32 = 1.15;
/// Radians by which the chest turns to bring the left hand to the foregrip.
const STANCE: f32 = 0.55;
const ANKLE_HEIGHT: f32 = 0.09;
/// Metres from the waist to the middle of the chest.
const CHEST_HEIGHT: f32 = 0.33;

/// A named part, and where its model has it.
type Joint = (Handle<Node>, Vec3);

/// How someone with a melee weapon holds their upper body.
///
/// Angles are radians, to the left and upwards.
#[derive(Clone, Copy, Debug)]
pub struct Gesture {
    /// How far the chest is turned.
    pub twist: f32,
    /// How far the chest leans forward.
    pub lean: f32,
    /// How far the weapon points to the side.
    pub sweep: f32,
    /// How far the weapon points up.
    pub raise: f32,
    /// Metres from the shoulder to the hand, along the weapon.
    pub reach: f32,
    /// Where the free hand is, from -1 for behind the back to 1 for straight ahead.
    pub off_hand: f32,
}

impl Gesture {
    /// Blends this gesture with `other`, which counts for `share` of the result.
    pub fn towards(self, other: Self, share: f32) -> Self {
        let mix = |part: fn(&Self) -> f32| part(&self) + (part(&other) - part(&self)) * share;
        Self {
            twist: mix(|it| it.twist),
            lean: mix(|it| it.lean),
            sweep: mix(|it| it.sweep),
            raise: mix(|it| it.raise),
            reach: mix(|it| it.reach),
            off_hand: mix(|it| it.off_hand),
        }
    }
}

/// A character's model that walks, crouches and aims to match a pose. It needs no animations, only
/// parts that are named as in the shipped characters.
pub struct Puppet {
    root: Handle<Node>,
    /// Hips, torso, head and grip.
    trunk: [Joint; 4],
    /// The left limb comes first, in the legs and in the arms.
    legs: [Option<Limb>; 2],
    arms: [Option<Limb>; 2],
    materials: ModelMaterials,
    weapon: Mount,
    pack: Mount,
    armour: Mount,
    gait: Gait,
    crouch: f32,
    airborne: f32,
    /// Radians by which the hips face away from the aim, along the way of travel.
    twist: f32,
    recoil: f32,
    breath: f32,
}

impl Puppet {
    /// Adds an instance of `model` to the scene.
    pub fn new(scene: &mut Scene, model: &ModelResource) -> Self {
        let root = model.instantiate(scene);
        let graph = &scene.graph;
        let joint = |name| crate::scene::joint_of(graph, root, name);
        let pair = |parts| ["L", "R"].map(|side| Limb::find(graph, root, parts, side));
        Self {
            root,
            trunk: ["Hips", "Torso", "Head", "Grip"].map(joint),
            legs: pair(["Thigh", "Shin", "Foot"]),
            arms: pair(["Arm", "Forearm", "Hand"]),
            materials: ModelMaterials::of(graph, root),
            weapon: Mount::new(named(graph, root, "Grip")),
            pack: Mount::new(named(graph, root, "Back")),
            armour: Mount::new(named(graph, root, "Torso")),
            gait: Gait::default(),
            crouch: 0.0,
            airborne: 0.0,
            twist: 0.0,
            recoil: 0.0,
            breath: 0.0,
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
        self.armour.hold_item(scene, pickup, Vec3::Y * CHEST_HEIGHT, Quat::IDENTITY);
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
        self.recoil = 1.0;
    }

    pub(crate) fn muzzle(&self, graph: &Graph, is_left: bool) -> Option<Vec3> {
        self.weapon.muzzle(graph, is_left)
    }

    pub(crate) fn back(&self, graph: &Graph) -> Option<Vec3> {
        place_of(graph, named(graph, self.root, "Back"))
    }

    /// Moves everything above the hips by `shift`, in the world, until it is next animated.
    pub(crate) fn displace_chest(&self, graph: &mut Graph, shift: Vec3) {
        let [(hips, _), (torso, _), ..] = self.trunk;
        let turn = |node| {
            graph.try_get_node(node).map(|node| Quat::from(**node.local_transform().rotation()))
        };
        if let (Ok(root), Ok(hips)) = (turn(self.root), turn(hips))
            && let Ok(torso) = graph.try_get_node_mut(torso)
        {
            torso.local_transform_mut().offset(((root * hips).inverse() * shift).into());
        }
    }

    /// Poses the model, or hides it if there is no pose. Returns the sound of its feet.
    pub fn animate(&mut self, graph: &mut Graph, pose: Option<Pose>, dt: f32) -> Option<Sound> {
        graph[self.root].set_visibility(pose.is_some());
        let sound = self.gait.advance(pose, dt);
        let pose = pose?;
        let facing = Quat::from_rotation_y(pose.aim.yaw_radians());
        put(graph, self.root, pose.feet, facing);

        let (travel, effort) = (facing.inverse() * self.gait.velocity, self.gait.effort());
        let sense = if travel.z < -1.0 { -1.0 } else { 1.0 };
        let twist = (travel.x * sense).atan2(travel.z.abs()).clamp(-0.9, 0.9) * effort;
        ease(&mut self.twist, twist - 0.3 * (1.0 - effort), 10.0, dt);
        ease(&mut self.crouch, f32::from(u8::from(pose.crouched)), 16.0, dt);
        ease(&mut self.airborne, f32::from(u8::from(!pose.grounded)), 10.0, dt);
        ease(&mut self.recoil, 0.0, 12.0, dt);
        self.breath = (self.breath + dt * 1.9) % (2.0 * PI);

        let run = effort * (1.0 - self.airborne);
        let (hips, rest) = self.trunk[0];
        let bounce = run * (0.04 + 0.07 * self.gait.phase.cos().abs()) + 0.006 * self.breath.sin();
        let sink = rest.y * (0.6 * self.crouch + bounce * (1.0 - 0.7 * self.crouch));
        let (place, turn) =
            (rest + Vec3::new(0.0, -sink, -0.22 * self.crouch), Quat::from_rotation_y(self.twist));
        put(graph, hips, place, turn);
        self.step(graph, (place, turn), travel.normalize_or_zero() * run);
        let lean = Quat::from_rotation_z(-0.012 * travel.x)
            * Quat::from_rotation_x(0.016 * travel.z + 0.85 * self.crouch);
        self.take_aim(graph, turn, lean, pose.aim.pitch_radians());
        sound
    }

    /// Puts the chest and arms into a gesture, until it is next animated.
    pub fn brandish(&self, graph: &mut Graph, gesture: Gesture) {
        let [_, (torso, waist), (head, neck), (grip, _)] = self.trunk;
        let chest = Quat::from_rotation_x(gesture.lean) * Quat::from_rotation_y(gesture.twist);
        put(graph, torso, waist, Quat::from_rotation_y(-self.twist) * chest);
        put(graph, head, neck, chest.inverse());
        let weapon = chest.inverse()
            * Quat::from_rotation_y(gesture.sweep)
            * Quat::from_rotation_x(-gesture.raise);
        if let Some(arm) = &self.arms[1] {
            let shift = weapon * Vec3::new(0.0, -0.22, gesture.reach);
            let hand = arm.top + shift.clamp_length_max(arm.length());
            put(graph, grip, hand, weapon);
            arm.reach(graph, hand, Vec3::new(-0.7, -1.0, -0.3), weapon);
        }
        if let Some(arm) = &self.arms[0] {
            let hang = 0.45 * (1.0 - gesture.off_hand.max(0.0));
            let shift = chest.inverse() * Vec3::new(0.1, -hang, 0.15 + 0.5 * gesture.off_hand);
            arm.reach(graph, arm.top + shift, Vec3::new(0.7, -1.0, -0.3), Quat::IDENTITY);
        }
    }

    /// Throws its parts about from `pose`, and hides it.
    pub fn shatter(&mut self, stage: &mut Stage, pose: Pose, livery: Livery) {
        self.wear(stage, livery);
        self.animate(&mut stage.scene.graph, Some(pose), 0.0);
        stage.shatter(self.root, pose.feet);
        self.animate(&mut stage.scene.graph, None, 0.0);
    }

    /// Each foot goes back along the ground and comes forward through the air, whichever way the
    /// body travels.
    fn step(&self, graph: &mut Graph, (hips, turn): (Vec3, Quat), stride: Vec3) {
        let run = stride.length();
        for (leg, side) in self.legs.iter().zip([1.0_f32, -1.0]) {
            let Some(leg) = leg else { continue };
            let (sin, cos) = (self.gait.phase + if side > 0.0 { 0.0 } else { PI }).sin_cos();
            let reach = leg.length() * (1.0 - 0.5 * self.crouch);
            let standing = turn
                * Vec3::new(leg.top.x + 0.07 * side * (1.0 - run), 0.0, 0.1 * side * (1.0 - run));
            let lift = (-sin).max(0.0) * 0.42 * run * reach;
            let tuck = Vec3::new(0.0, 0.22 + 0.14 * side, 0.18 * side - 0.1)
                * self.airborne
                * (1.0 - self.crouch);
            let foot =
                standing + stride * cos * 0.55 * reach + Vec3::Y * (ANKLE_HEIGHT + lift) + tuck;
            let bend = Vec3::new(0.2 * side, 0.0, leg.sense);
            leg.reach(
                graph,
                turn.inverse() * (foot - hips),
                bend,
                Quat::from_rotation_x(lift * 1.8 + 0.5 * self.airborne),
            );
        }
    }

    /// Points the weapon along the aim, and brings the hands to it.
    fn take_aim(&self, graph: &mut Graph, hips: Quat, lean: Quat, pitch: f32) {
        let [_, (torso, waist), (head, neck), (grip, held)] = self.trunk;
        let (is_pair, foregrip) =
            (self.weapon.is_pair(graph), self.weapon.foregrip(graph) * WEAPON_SCALE);
        let chest = lean
            * Quat::from_rotation_x(-pitch * 0.35)
            * Quat::from_rotation_y(if is_pair { 0.0 } else { -STANCE });
        put(graph, torso, waist, hips.inverse() * chest);
        put(graph, head, neck, chest.inverse() * Quat::from_rotation_x(-pitch * 0.8));

        let shoulders = Vec3::Y * self.arms[0].as_ref().map_or(held.y, |arm| arm.top.y);
        let held = if is_pair { Vec3::new(-foregrip.x / 2.0, held.y + 0.05, 0.48) } else { held };
        let aim = chest.inverse() * Quat::from_rotation_x(-pitch - 0.07 * self.recoil);
        let right_hand = shoulders + aim * (held - shoulders - Vec3::Z * 0.06 * self.recoil);
        put(graph, grip, right_hand, aim);
        let hands = [(right_hand + aim * foregrip, 1.0), (right_hand, -1.0)];
        for (arm, (hand, side)) in self.arms.iter().zip(hands) {
            let elbow = aim * Vec3::new(0.7 * side, -1.0, -0.3);
            if let Some(arm) = arm {
                arm.reach(graph, hand, elbow, aim);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::appearance;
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
