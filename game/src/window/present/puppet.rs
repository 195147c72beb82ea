//! A character model, posed from how its player really moves.

use super::sounds::Sound;
use super::{ease, named, put};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::resource::model::{ModelResource, ModelResourceExtension};
use fyrox::scene::Scene;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::{Quat, Vec3};
use ringer_rules::flat;
use ringer_rules::movement::Pose;
use std::f32::consts::{FRAC_PI_2, PI, TAU};

/// Metres in one step of a run.
const STRIDE: f32 = 2.4;

/// The rhythm of someone's feet.
#[derive(Default)]
pub(super) struct Gait {
    last: Option<Pose>,
    velocity: Vec3,
    /// Radians; a foot lands at each half turn.
    pub phase: f32,
}

impl Gait {
    /// From 0 at rest to 1 at a run.
    pub fn effort(&self) -> f32 {
        (self.velocity.length() / 7.0).min(1.0)
    }

    /// Follows the body, and gives the sound that its feet make.
    pub fn advance(&mut self, pose: Option<Pose>, dt: f32) -> Option<Sound> {
        let (last, pose) = std::mem::replace(&mut self.last, pose)
            .zip(pose)
            .filter(|(last, pose)| last.life == pose.life)?;
        let moved = pose.feet - last.feet;
        self.velocity = self
            .velocity
            .lerp((flat(moved) / dt.max(1e-4)).clamp_length_max(20.0), 1.0 - (-14.0 * dt).exp());
        let stride = if pose.crouched { STRIDE / 2.0 } else { STRIDE };
        let phase =
            self.phase + if pose.grounded { flat(moved).length() / stride * PI } else { 0.0 };
        let stepped = (phase / PI).floor() != (self.phase / PI).floor();
        self.phase = phase % TAU;
        match (last.grounded, pose.grounded) {
            (false, true) => Some(Sound::Land),
            (true, false) => (moved.y >= 0.0).then_some(Sound::Jump),
            _ => (stepped && !pose.crouched).then_some(Sound::Step),
        }
    }
}

/// A node that carries one model at a time.
pub(super) struct Mount {
    parent: Handle<Node>,
    held: Option<(ModelResource, Handle<Node>)>,
}

impl Mount {
    pub fn new(parent: Handle<Node>) -> Self {
        Self { parent, held: None }
    }

    /// Changes to `model` if it is not the one there, and gives its root.
    pub fn hold(&mut self, scene: &mut Scene, model: Option<&ModelResource>) -> Handle<Node> {
        if let Some((_, root)) = self.held.take_if(|(held, _)| Some(&*held) != model) {
            scene.graph.remove_node(root);
        }
        if let (None, Some(model), true) =
            (&self.held, model, scene.graph.is_valid_handle(self.parent))
        {
            let root = model.instantiate(scene);
            scene.graph.link_nodes(root, self.parent);
            self.held = Some((model.clone(), root));
        }
        self.held.as_ref().map(|(_, root)| *root).unwrap_or_default()
    }

    /// Where the held weapon's barrel ends, with `top` and all below it as they are now posed.
    pub fn muzzle(&self, graph: &mut Graph, top: Handle<Node>) -> Option<Vec3> {
        graph.update_hierarchical_data_for_descendants(top);
        Some(graph.find_by_name(self.held.as_ref()?.1, "Muzzle")?.1.global_position().into())
    }
}

/// A named part, and where its model has it.
type Joint = (Handle<Node>, Vec3);

pub(in crate::window) struct Puppet {
    root: Handle<Node>,
    /// Hips, torso, head and arms.
    trunk: [Joint; 4],
    /// The thigh and the shin of each leg.
    legs: [[Joint; 2]; 2],
    weapon: Mount,
    gait: Gait,
    crouch: f32,
    airborne: f32,
    /// Radians by which the hips face away from the aim, along the way of travel.
    twist: f32,
    recoil: f32,
    /// The life that has ended, whose last poses may still be on their way to be drawn.
    fallen: Option<u8>,
    /// Where the feet were last drawn, and how many seconds ago.
    last_seen: Option<(Pose, f32)>,
}

impl Puppet {
    pub fn new(scene: &mut Scene, model: &ModelResource) -> Self {
        let root = model.instantiate(scene);
        let graph = &scene.graph;
        let joint = |name| {
            graph
                .find_by_name(root, name)
                .map(|(node, part)| (node, Vec3::from(**part.local_transform().position())))
                .unwrap_or_default()
        };
        Self {
            root,
            trunk: ["Hips", "Torso", "Head", "Arms"].map(joint),
            legs: [["ThighL", "ShinL"].map(joint), ["ThighR", "ShinR"].map(joint)],
            weapon: Mount::new(named(graph, root, "Grip")),
            gait: Gait::default(),
            crouch: 0.0,
            airborne: 0.0,
            twist: 0.0,
            recoil: 0.0,
            fallen: None,
            last_seen: None,
        }
    }

    pub fn root(&self) -> Handle<Node> {
        self.root
    }

    pub fn hold(&mut self, scene: &mut Scene, weapon: Option<&ModelResource>) {
        self.weapon.hold(scene, weapon);
    }

    /// Jolts the arms, and gives the place of the muzzle.
    pub(super) fn kick(&mut self, graph: &mut Graph) -> Option<Vec3> {
        self.recoil = 1.0;
        self.weapon.muzzle(graph, self.root)
    }

    /// Ends this life, and gives the place of the feet if they were in view just now.
    pub(super) fn fall(&mut self) -> Option<Vec3> {
        let (pose, _) = self.last_seen.take().filter(|(_, age)| *age < 0.5)?;
        self.fallen = Some(pose.life);
        Some(pose.feet)
    }

    /// Poses the model, or hides it if there is no pose. Gives the sound of its feet.
    pub fn animate(&mut self, graph: &mut Graph, pose: Option<Pose>, dt: f32) -> Option<Sound> {
        let pose = pose.filter(|pose| Some(pose.life) != self.fallen);
        graph[self.root].set_visibility(pose.is_some());
        self.last_seen =
            pose.map(|pose| (pose, 0.0)).or(self.last_seen.map(|(pose, age)| (pose, age + dt)));
        let sound = self.gait.advance(pose, dt);
        let pose = pose?;
        self.fallen = None;

        let (ahead, left) =
            (self.gait.velocity.dot(pose.aim.forward()), -self.gait.velocity.dot(pose.aim.right()));
        let sense = if ahead < -1.0 { -1.0 } else { 1.0 };
        let effort = self.gait.effort();
        ease(
            &mut self.twist,
            (left * sense).atan2(ahead.abs()).clamp(-1.1, 1.1) * effort,
            10.0,
            dt,
        );
        ease(&mut self.crouch, f32::from(u8::from(pose.crouched)), 16.0, dt);
        ease(&mut self.airborne, f32::from(u8::from(!pose.grounded)), 10.0, dt);
        ease(&mut self.recoil, 0.0, 12.0, dt);

        let run = effort * (1.0 - self.airborne) * (1.0 - 0.6 * self.crouch);
        let [hips, torso, head, arms] = self.trunk;
        let mut turn = |(node, rest): Joint, shift: Vec3, rotation: Quat| {
            put(graph, node, rest + shift, rotation)
        };
        for ([thigh, shin], offset) in self.legs.into_iter().zip([0.0, PI]) {
            let beat = self.gait.phase * sense + offset + FRAC_PI_2;
            let tuck = self.airborne * if offset == 0.0 { 0.75 } else { 0.25 };
            let swing = 0.14 + run * (0.15 + 0.7 * beat.sin()) + tuck + 1.3 * self.crouch;
            let bend = 0.28 + run * 1.15 * beat.cos().max(0.0) + 1.5 * tuck + 2.1 * self.crouch;
            turn(thigh, Vec3::ZERO, Quat::from_rotation_x(-swing));
            turn(shin, Vec3::ZERO, Quat::from_rotation_x(bend.min(2.6)));
        }
        let sink =
            hips.1.y * (0.01 + 0.62 * self.crouch + run * 0.07 * self.gait.phase.cos().abs());
        let (lean, pitch) = (0.014 * ahead + 0.85 * self.crouch, pose.aim.pitch_radians());
        turn(hips, Vec3::new(0.0, -sink, -0.25 * self.crouch), Quat::from_rotation_y(self.twist));
        turn(
            torso,
            Vec3::ZERO,
            Quat::from_rotation_y(-self.twist) * Quat::from_rotation_x(lean - pitch * 0.25),
        );
        turn(head, Vec3::ZERO, Quat::from_rotation_x(-lean - pitch * 0.5));
        turn(
            arms,
            Vec3::NEG_Z * 0.05 * self.recoil,
            Quat::from_rotation_x(-lean - pitch * 0.75 - 0.08 * self.recoil),
        );
        put(graph, self.root, pose.feet, Quat::from_rotation_y(pose.aim.yaw_radians()));
        sound
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_sound_by_distance_at_any_frame_rate_and_not_when_crouched() {
        let steps = |frames: u16, crouched| {
            let mut gait = Gait::default();
            let pose = |frame| Pose {
                feet: Vec3::X * 25.0 * f32::from(frame) / f32::from(frames),
                grounded: true,
                crouched,
                ..Pose::default()
            };
            (0..=frames)
                .filter(|&frame| {
                    gait.advance(Some(pose(frame)), 3.0 / f32::from(frames)) == Some(Sound::Step)
                })
                .count()
        };
        assert_eq!([steps(60, false), steps(432, false), steps(180, true)], [10, 10, 0]);
    }
}
