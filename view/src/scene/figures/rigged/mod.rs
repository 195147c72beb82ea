//! A character with a skeleton. Its own clips move it, and its arms are then bent to the weapon.
//! What it has no clip for is made up from its limbs.

mod anatomy;
mod arms;
mod clips;
mod fitting;
mod naming;
mod skeleton;

use super::Gesture;
use super::motion::Motion;
use crate::scene::{put, resize, reveal};
use anatomy::Anatomy;
use arms::Stance;
use clips::{Clip, Cycle};
use fyrox::core::pool::Handle;
use fyrox::graph::{SceneGraph, SceneGraphNode};
use fyrox::resource::model::ModelResource;
use fyrox::scene::graph::Graph;
use fyrox::scene::light::BaseLight;
use fyrox::scene::node::Node;
use fyrox::scene::pivot::Pivot;
use glam::{Quat, Vec3};
use ringer_game::models::{Character, Role};
use ringer_game::skinning::is_skinned;
use skeleton::{Local, Posture, Skeleton, blend};
use std::f32::consts::{FRAC_PI_2, PI};

/// The speed at which a run's clip plays at its own pace, in metres a second.
const RUN_SPEED: f32 = 6.0;
/// The share of a whole jump's clip at which the body is taken to be in the air.
const MID_JUMP: f32 = 0.45;
/// The share of its height to which a crouching body comes down.
const CROUCHED: f32 = 0.6;
/// The distance between the shoulders that the armour is made for, in metres.
const ARMOUR_WIDTH: f32 = 0.5;
const TOPPLE_SECONDS: f32 = 0.6;
/// How long a body lies still, and how long it then takes to sink away.
const LYING_SECONDS: f32 = 1.2;
const SINKING_SECONDS: f32 = 0.6;
const GRAVITY: f32 = 16.0;

struct Death {
    seconds: f32,
    /// The heights of the feet at the moment of death, and of the floor below them.
    from: f32,
    floor: f32,
}

pub struct Rigged {
    root: Handle<Node>,
    /// The node between the root and the model, which squashes a crouching body.
    frame: Handle<Node>,
    /// Where the weapon, the jetpack and the armour go.
    sockets: [Handle<Node>; 3],
    skeleton: Skeleton,
    anatomy: Anatomy,
    height: f32,
    idle: Option<Cycle>,
    run: Option<Cycle>,
    jump: Option<Cycle>,
    death: Option<Clip>,
    stance: Option<Stance>,
    /// The seconds of its life, and those of its run's clip.
    seconds: f64,
    run_seconds: f64,
    /// Its last pose from the clips, and that with its legs placed.
    pose: Vec<Local>,
    legwork: Posture,
    dying: Option<Death>,
}

impl Rigged {
    /// Adds `model` to the graph, if it is one with a skeleton.
    pub fn new(graph: &mut Graph, model: &ModelResource) -> Option<Self> {
        let model = model.data_ref();
        let file = &model.as_loaded_ref()?.get_scene().graph;
        let script = file.linear_iter().find_map(|node| node.try_get_script::<Character>());
        let settings = script
            .cloned()
            .or_else(|| file.linear_iter().any(is_skinned).then(Character::default))?;
        let clips = settings.clips(file, file.get_root());
        let has = |name| file.find_by_name_from_root(name).is_some();
        // A skin over the parts of the shipped characters is posed as they are.
        if clips.is_empty() && ["Grip", "Torso", "ArmR"].into_iter().all(has) {
            return None;
        }

        let is_body = &mut |_, node: &Node| {
            !node.is_animation_player()
                && !node.is_absm()
                && node.component_ref::<BaseLight>().is_none()
        };
        let (body, copies) = file.copy_node(
            file.get_root(),
            graph,
            false,
            is_body,
            &mut |_, _| {},
            &mut |_, _, _| {},
        );
        drop(model);
        let mut skeleton = Skeleton::of(graph, body);
        let [idle, run, jump, aim, death] = Role::ALL.map(|role| {
            let own = |node| skeleton.index_of(*copies.inner().get(&node)?);
            Some(Clip::new(settings.clip_for(role, &clips)?, &skeleton, own))
        });
        let pose = idle.as_ref().map_or(skeleton.rest.clone(), |idle| idle.at(0.0));
        let Some((anatomy, height)) = fitting::fit(graph, &mut skeleton, &pose, *settings.height_m)
        else {
            graph.remove_node(body);
            return None;
        };

        let [root, frame, grip, back, chest] =
            [(); 5].map(|()| graph.add_node(Node::new(Pivot::default())));
        for (child, parent) in
            [(frame, root), (body, frame), (grip, root), (back, root), (chest, root)]
        {
            graph.link_nodes(child, parent);
        }
        resize(graph, chest, Vec3::splat((anatomy.width / ARMOUR_WIDTH).clamp(0.7, 1.6)));
        Some(Self {
            root,
            frame,
            sockets: [grip, back, chest],
            stance: aim.and_then(|aim| Stance::of(&aim, &skeleton, &anatomy)),
            legwork: skeleton.posture(&pose),
            idle: idle.map(Cycle::new),
            run: run.map(Cycle::new),
            jump: jump.map(Cycle::new),
            seconds: 0.0,
            run_seconds: 0.0,
            dying: None,
            skeleton,
            anatomy,
            height,
            death,
            pose,
        })
    }

    pub fn root(&self) -> Handle<Node> {
        self.root
    }

    pub fn sockets(&self) -> [Handle<Node>; 3] {
        self.sockets
    }

    pub fn animate(&mut self, graph: &mut Graph, motion: &Motion, dt: f32) {
        self.dying = None;
        self.seconds += f64::from(dt);
        let speed = motion.travel.length();
        self.run_seconds += f64::from(dt * (speed / RUN_SPEED).clamp(0.6, 1.5) * motion.sense());
        let mut pose =
            self.idle.as_ref().map_or(self.skeleton.rest.clone(), |it| it.at(self.seconds));
        let standing = pose.clone();
        if let Some(run) = self.run.as_ref().filter(|_| speed > 0.01) {
            blend(&mut pose, &run.at(self.run_seconds), (speed / 2.5).min(1.0));
        }
        if let Some(jump) = self.jump.as_ref().filter(|_| motion.airborne > 0.01) {
            let mut flying =
                if jump.clip.is_a_loop { jump.at(self.seconds) } else { jump.clip.at(MID_JUMP) };
            // The game lifts the body, so the clip must not.
            for &bone in &self.anatomy.carriers {
                flying[bone].place = standing[bone].place;
            }
            blend(&mut pose, &flying, motion.airborne);
        }
        self.legwork = self.skeleton.posture(&pose);
        self.pose = pose;
        self.place_legs(motion);
        let (posture, weapon) = self.aiming(motion);
        self.show(graph, &posture, weapon, motion.crouch);
    }

    /// How far the hips come down in a full crouch.
    fn crouch_depth(&self) -> f32 {
        self.anatomy.legs[0]
            .as_ref()
            .filter(|leg| leg.middle.is_some())
            .map_or(0.0, |leg| 0.6 * leg.length(&self.legwork))
    }

    /// Bends the legs for a crouch, walks and tucks them if no clip does, and turns them along the way.
    fn place_legs(&mut self, motion: &Motion) {
        let sink = self.crouch_depth() * motion.crouch;
        let (posture, anatomy) = (&mut self.legwork, &self.anatomy);
        let twist = Quat::from_rotation_y(motion.twist * motion.effort);
        let stride =
            if self.run.is_some() { Vec3::ZERO } else { twist.inverse() * motion.stride() };
        let tuck = if self.jump.is_some() { 0.0 } else { motion.airborne };
        let feet = anatomy.legs.each_ref().map(|leg| Some(leg.as_ref()?.tip.place(posture)));
        let all: Vec<_> = (0..posture.0.len()).collect();
        posture.shift(&all, Vec3::new(0.0, -sink, -0.3 * sink));
        for ((leg, foot), side) in anatomy.legs.iter().zip(feet).zip([1.0_f32, -1.0]) {
            let is_needed = sink + stride.length() + tuck > 0.001;
            let Some((leg, foot)) = leg.as_ref().zip(foot).filter(|_| is_needed) else { continue };
            let (sin, cos) = (motion.phase + if side > 0.0 { 0.0 } else { PI }).sin_cos();
            let lift = (-sin).max(0.0) * 0.35 * stride.length() + tuck * (0.25 + 0.12 * side);
            let swing = (stride * cos * 0.5 + Vec3::Y * lift) * leg.length(posture);
            leg.step(posture, foot + swing, Vec3::new(0.2 * side, 0.0, 1.0));
        }
        let lower: Vec<_> = all.into_iter().filter(|bone| !anatomy.upper.contains(bone)).collect();
        posture.turn(&lower, anatomy.waist.place(posture), twist);
    }

    fn aiming(&self, motion: &Motion) -> (Posture, (Vec3, Quat)) {
        let mut posture = self.legwork.clone();
        let weapon = arms::aim(&mut posture, &self.anatomy, self.stance.as_ref(), motion);
        (posture, weapon)
    }

    fn show(&self, graph: &mut Graph, posture: &Posture, weapon: (Vec3, Quat), crouch: f32) {
        // Short legs cannot bend far enough to bring the head down to where shots can hit it.
        let bent = 0.9 * self.height - self.crouch_depth();
        let flattest = (CROUCHED * self.height / bent).clamp(0.6, 1.0);
        let squash = Vec3::new(1.0, 1.0 + (flattest - 1.0) * crouch, 1.0);
        resize(graph, self.frame, squash);
        self.skeleton.show(graph, posture);
        let Anatomy { back, chest, waist, .. } = self.anatomy;
        let spine = (chest.place(posture) - waist.place(posture)).normalize_or(Vec3::Y);
        let lean = Quat::from_rotation_arc(Vec3::Y, spine);
        let places = [weapon, (back.place(posture), lean), (chest.place(posture), lean)];
        for (socket, (place, turn)) in self.sockets.into_iter().zip(places) {
            put(graph, socket, place * squash, turn);
            reveal(graph, socket, self.dying.is_none());
        }
    }

    pub fn brandish(&self, graph: &mut Graph, motion: &Motion, gesture: Gesture) {
        let mut posture = self.legwork.clone();
        let weapon = arms::brandish(&mut posture, &self.anatomy, gesture);
        self.show(graph, &posture, weapon, motion.crouch);
    }

    /// Moves the upper body by `shift`, in the world, until it is next animated.
    pub fn displace_chest(&self, graph: &mut Graph, motion: &Motion, shift: Vec3) {
        let shift = Quat::from(**graph[self.root].local_transform().rotation()).inverse() * shift;
        let (mut posture, (place, turn)) = self.aiming(motion);
        posture.shift(&self.anatomy.upper, shift);
        self.show(graph, &posture, (place + shift, turn), motion.crouch);
    }

    /// Begins a fall to the height `floor`.
    pub fn die(&mut self, graph: &Graph, floor: f32) {
        let from = graph[self.root].local_transform().position().y;
        self.dying = Some(Death { seconds: 0.0, from, floor });
    }

    /// Returns whether there is still a body to see.
    pub fn go_on_dying(&mut self, graph: &mut Graph, dt: f32) -> bool {
        let length = self.death.as_ref().map_or(TOPPLE_SECONDS, |clip| clip.seconds);
        self.dying.take_if(|it| it.seconds + dt > length + LYING_SECONDS + SINKING_SECONDS);
        let Some(Death { seconds, from, floor }) = &mut self.dying else { return false };
        *seconds += dt;
        let (seconds, share) = (*seconds, (*seconds / length).min(1.0));
        let sunk = ((seconds - length - LYING_SECONDS) / SINKING_SECONDS).max(0.0);
        let height =
            (*from - 0.5 * GRAVITY * seconds * seconds).max(*floor) - sunk * 0.5 * self.height;
        let transform = graph[self.root].local_transform_mut();
        let place = Vec3::from(**transform.position()).with_y(height);
        transform.set_position(place.into());

        let mut pose = self.pose.clone();
        if let Some(clip) = &self.death {
            blend(&mut pose, &clip.at(share), (seconds / 0.1).min(1.0));
        }
        let mut posture = self.skeleton.posture(&pose);
        if self.death.is_none() {
            let all: Vec<_> = (0..pose.len()).collect();
            let heels = Vec3::NEG_Z * 0.08 * self.height;
            posture.turn(&all, heels, Quat::from_rotation_x(-FRAC_PI_2 * share * share));
        }
        self.show(graph, &posture, (Vec3::ZERO, Quat::IDENTITY), 0.0);
        true
    }
}
