//! A character of rigid parts that are named as in the shipped ones. It needs no animations.

use super::gesture::Gesture;
use super::limb::Limb;
use super::motion::Motion;
use crate::scene::{joint_of, put};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::{Quat, Vec3};
use std::f32::consts::PI;

/// Radians by which the chest turns to bring the left hand to the foregrip.
const STANCE: f32 = 0.55;
pub const ANKLE_HEIGHT: f32 = 0.09;

/// A named part, and where its model has it.
type Joint = (Handle<Node>, Vec3);

pub struct Robot {
    root: Handle<Node>,
    /// Hips, torso, head and grip.
    trunk: [Joint; 4],
    /// The left limb comes first, in the legs and in the arms.
    legs: [Option<Limb>; 2],
    arms: [Option<Limb>; 2],
}

impl Robot {
    pub fn new(graph: &Graph, root: Handle<Node>) -> Self {
        let pair = |parts| ["L", "R"].map(|side| Limb::find(graph, root, parts, side));
        Self {
            root,
            trunk: ["Hips", "Torso", "Head", "Grip"].map(|name| joint_of(graph, root, name)),
            legs: pair(["Thigh", "Shin", "Foot"]),
            arms: pair(["Arm", "Forearm", "Hand"]),
        }
    }

    pub fn animate(&self, graph: &mut Graph, motion: &Motion) {
        let &Motion { travel, crouch, phase, breath, .. } = motion;
        let run = motion.effort * (1.0 - motion.airborne);
        let (hips, rest) = self.trunk[0];
        let bounce = run * (0.04 + 0.07 * phase.cos().abs()) + 0.006 * breath.sin();
        let sink = rest.y * (0.6 * crouch + bounce * (1.0 - 0.7 * crouch));
        let place = rest + Vec3::new(0.0, -sink, -0.22 * crouch);
        let turn = Quat::from_rotation_y(motion.twist);
        put(graph, hips, place, turn);
        self.step(graph, (place, turn), motion);
        let lean = Quat::from_rotation_z(-0.012 * travel.x)
            * Quat::from_rotation_x(0.016 * travel.z + 0.85 * crouch);
        self.take_aim(graph, turn, lean, motion);
    }

    /// Moves everything above the hips by `shift`, in the world, until it is next animated.
    pub fn displace_chest(&self, graph: &mut Graph, shift: Vec3) {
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

    /// Puts the chest and arms into a gesture, until it is next animated.
    pub fn brandish(&self, graph: &mut Graph, gesture: Gesture, twist: f32) {
        let [_, (torso, waist), (head, neck), (grip, _)] = self.trunk;
        let chest = Quat::from_rotation_x(gesture.lean) * Quat::from_rotation_y(gesture.twist);
        put(graph, torso, waist, Quat::from_rotation_y(-twist) * chest);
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

    /// Each foot goes back along the ground and comes forward through the air, whichever way the
    /// body travels.
    fn step(&self, graph: &mut Graph, (hips, turn): (Vec3, Quat), motion: &Motion) {
        let stride = motion.stride();
        let run = stride.length();
        for (leg, side) in self.legs.iter().zip([1.0_f32, -1.0]) {
            let Some(leg) = leg else { continue };
            let (sin, cos) = (motion.phase + if side > 0.0 { 0.0 } else { PI }).sin_cos();
            let reach = leg.length() * (1.0 - 0.5 * motion.crouch);
            let standing = turn
                * Vec3::new(leg.top.x + 0.07 * side * (1.0 - run), 0.0, 0.1 * side * (1.0 - run));
            let lift = (-sin).max(0.0) * 0.42 * run * reach;
            let tuck = Vec3::new(0.0, 0.22 + 0.14 * side, 0.18 * side - 0.1)
                * motion.airborne
                * (1.0 - motion.crouch);
            let foot =
                standing + stride * cos * 0.55 * reach + Vec3::Y * (ANKLE_HEIGHT + lift) + tuck;
            let bend = Vec3::new(0.2 * side, 0.0, leg.sense);
            leg.reach(
                graph,
                turn.inverse() * (foot - hips),
                bend,
                Quat::from_rotation_x(lift * 1.8 + 0.5 * motion.airborne),
            );
        }
    }

    /// Points the weapon along the aim, and brings the hands to it.
    fn take_aim(&self, graph: &mut Graph, hips: Quat, lean: Quat, motion: &Motion) {
        let &Motion { pitch, recoil, is_pair, foregrip, .. } = motion;
        let [_, (torso, waist), (head, neck), (grip, held)] = self.trunk;
        let chest = lean
            * Quat::from_rotation_x(-pitch * 0.35)
            * Quat::from_rotation_y(if is_pair { 0.0 } else { -STANCE });
        put(graph, torso, waist, hips.inverse() * chest);
        put(graph, head, neck, chest.inverse() * Quat::from_rotation_x(-pitch * 0.8));

        let shoulders = Vec3::Y * self.arms[0].as_ref().map_or(held.y, |arm| arm.top.y);
        let held = if is_pair { Vec3::new(-foregrip.x / 2.0, held.y + 0.05, 0.48) } else { held };
        let aim = chest.inverse() * Quat::from_rotation_x(-pitch - 0.07 * recoil);
        let right_hand = shoulders + aim * (held - shoulders - Vec3::Z * 0.06 * recoil);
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
