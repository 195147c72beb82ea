//! Shows a client's match in its scene: the camera, robots, weapons, effects and sounds. Nothing
//! here affects the game.

mod afterlife;
mod camera;
mod cast;
mod duel;
mod effects;
mod figures;
mod frame;
mod guards;
mod gunfire;
mod icon;
mod infantry;
mod kit;
mod livery;
mod projectiles;
mod props;
mod race;
mod show;
mod viewpoint;

pub(super) use camera::Camera;
pub(super) use duel::Duellists;
pub(super) use figures::Puppet;
pub(super) use frame::Frame;
pub(super) use icon::Icon;
pub(super) use infantry::Infantry;
pub(super) use kit::{Kit, appearance};
pub(super) use livery::team_colour;
pub(super) use props::OBJECTIVE_COLOUR;
pub(super) use race::Regatta;
pub(super) use show::ShowMaker;

use super::audio::{Mixer, Sound};
use super::input::Controls;
use effects::{Effects, Eye, Wreckage};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::Scene;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::{Affine3A, Mat4, Quat, Vec3, vec2};
use livery::Wardrobe;
use props::Props;
use ringer_game::Cue;
use ringer_game::objects::pose_node;
use ringer_game::scripts::{SpawnPoint, Supply};
use ringer_online::client::MatchView;
use ringer_rules::{Aim, NetId};
use show::{Show, Vantage};
use viewpoint::Viewpoint;

pub(super) struct Presenter {
    kit: Kit,
    camera: Camera,
    viewpoint: Viewpoint,
    show: Box<dyn Show>,
    props: Props,
    effects: Effects,
    wreckage: Wreckage,
    wardrobe: Wardrobe,
    spawn_points: Vec<Vec3>,
    seconds: f64,
}

/// What every part of the presenter works with in one frame.
pub(crate) struct Stage<'a> {
    scene: &'a mut Scene,
    kit: &'a Kit,
    camera: &'a Camera,
    viewpoint: &'a Viewpoint,
    effects: &'a mut Effects,
    wreckage: &'a mut Wreckage,
    wardrobe: &'a mut Wardrobe,
    mixer: &'a mut Mixer,
    spawn_points: &'a [Vec3],
    seconds: f64,
    dt: f32,
}

impl Stage<'_> {
    /// The angle of something that turns `rate` times a second.
    fn spin(&self, rate: f32) -> f32 {
        (self.seconds * f64::from(rate)).fract() as f32 * std::f32::consts::TAU
    }

    fn wave(&self, rate: f32) -> f32 {
        self.spin(rate).sin()
    }

    /// A frame's travel is allowed for, since a pad throws a body as soon as it is touched.
    fn is_by_pad(&self, feet: Vec3) -> bool {
        self.kit
            .world
            .pads()
            .iter()
            .any(|pad| pad.centre.distance(feet) < pad.radius + 0.3 + 14.0 * self.dt)
    }

    /// Tells one who has just spawned from one who did so out of sight.
    fn is_by_spawn(&self, feet: Vec3) -> bool {
        self.spawn_points.iter().any(|point| point.distance(feet) < 2.0)
    }

    /// Darkens the floor below `feet`.
    fn ground(&mut self, feet: Vec3, radius: f32) {
        let (from, down) = (feet + Vec3::Y * 0.2, Vec3::NEG_Y * 6.0);
        if let Some(hit) = self.kit.world.cast(from, from + down) {
            self.effects.ground(
                from + down * hit.fraction,
                hit.normal,
                radius,
                0.55 * (1.0 - hit.fraction),
            );
        }
    }
}

// The functions below take nodes that may be missing from a user's model.

fn named(graph: &Graph, root: Handle<Node>, name: &str) -> Handle<Node> {
    graph.find_by_name(root, name).map(|(handle, _)| handle).unwrap_or_default()
}

fn put(graph: &mut Graph, node: Handle<Node>, place: Vec3, turn: Quat) {
    if let Ok(node) = graph.try_get_node_mut(node) {
        node.local_transform_mut().set_position(place.into()).set_rotation(turn.into());
    }
}

fn resize(graph: &mut Graph, node: Handle<Node>, size: Vec3) {
    if let Ok(node) = graph.try_get_node_mut(node) {
        node.local_transform_mut().set_scale(size.into());
    }
}

fn reveal(graph: &mut Graph, node: Handle<Node>, is_shown: bool) {
    if let Some(node) =
        graph.try_get_node_mut(node).ok().filter(|node| node.visibility() != is_shown)
    {
        node.set_visibility(is_shown);
    }
}

/// The part of a model that has this name, with its place at rest.
fn joint_of(graph: &Graph, root: Handle<Node>, name: &str) -> (Handle<Node>, Vec3) {
    let part = graph.find_by_name(root, name);
    part.map(|(node, part)| (node, Vec3::from(**part.local_transform().position())))
        .unwrap_or_default()
}

/// As posed just now: the engine works out its own only at the end of a frame.
fn placement_of(graph: &Graph, node: Handle<Node>) -> Affine3A {
    let upwards = std::iter::successors(graph.try_get_node(node).ok(), |node| {
        graph.try_get_node(node.parent()).ok()
    });
    let local = |node: &Node| Affine3A::from_mat4(Mat4::from(node.local_transform().matrix()));
    upwards.fold(Affine3A::IDENTITY, |below, node| local(node) * below)
}

fn place_of(graph: &Graph, node: Handle<Node>) -> Option<Vec3> {
    graph.is_valid_handle(node).then(|| placement_of(graph, node).translation.into())
}

fn rotation_of(aim: Aim) -> Quat {
    Quat::from_rotation_y(aim.yaw_radians()) * Quat::from_rotation_x(-aim.pitch_radians())
}

/// Moves `value` towards `target` by the same share each second at any frame rate.
pub(super) fn ease(value: &mut f32, target: f32, rate: f32, dt: f32) {
    *value = target + (*value - target) * (-rate * dt).exp();
}

impl Presenter {
    pub fn new(scene: &mut Scene, kit: Kit, show: ShowMaker) -> Self {
        let camera = Camera::new(scene);
        let spawn_points = scene.graph.linear_iter().filter(|node| node.has_script::<SpawnPoint>());
        Self {
            spawn_points: spawn_points.map(|node| node.global_position().into()).collect(),
            show: show(scene, &kit, &camera),
            props: Props::default(),
            effects: Effects::new(&mut scene.graph, &kit.glow),
            wreckage: Wreckage::default(),
            wardrobe: Wardrobe::new(kit.shadow.clone()),
            viewpoint: Viewpoint::default(),
            camera,
            kit,
            seconds: 0.0,
        }
    }

    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// The player whom a spectator follows.
    pub fn followed(&self) -> Option<NetId> {
        self.viewpoint.followed()
    }

    /// Starts again in a new copy of the arena, as after a seek. The camera stays where it was.
    pub fn move_to(self, scene: &mut Scene, show: ShowMaker) -> Self {
        Self { viewpoint: self.viewpoint, ..Self::new(scene, self.kit, show) }
    }

    pub fn kit(&self) -> &Kit {
        &self.kit
    }

    /// Lets a spectator's keys steer the camera.
    pub fn spectate(&mut self, view: &MatchView, controls: &mut Controls, dt: f32) {
        self.viewpoint.spectate(view, controls, dt);
    }

    /// Call it before each [`Presenter::draw`].
    pub fn observe(&mut self, view: &MatchView) {
        self.show.observe(view);
    }

    pub fn draw(
        &mut self,
        scene: &mut Scene,
        mixer: &mut Mixer,
        frame: &Frame,
        cues: &[Cue],
        dt: f32,
    ) {
        self.seconds += f64::from(dt);
        let subject = self.viewpoint.subject(frame.me);
        let staged = subject.and_then(|subject| self.show.vantage(frame, subject, &self.kit, dt));
        let vantage = self.viewpoint.advance(frame, staged, cues, &self.kit, dt);
        let (eye, aim) = frame.outside.unwrap_or((vantage.eye, vantage.aim));
        let zoom = if frame.outside.is_some() { 1.0 } else { vantage.zoom };
        self.camera.place(&mut scene.graph, eye, aim, frame.lens, zoom);
        mixer.listen_from(eye, aim, &self.kit.world);
        mixer.sustain(Sound::Ambience, 0, None, 1.0);
        self.effects.advance(dt);
        self.wreckage.advance(&mut scene.graph, &mut self.effects, &self.kit.world, dt);

        let Self { kit, camera, viewpoint, effects, wreckage, wardrobe, .. } = self;
        let (spawn_points, seconds) = (&self.spawn_points[..], self.seconds);
        let stage = &mut Stage {
            scene,
            kit,
            camera,
            viewpoint,
            effects,
            wreckage,
            wardrobe,
            mixer,
            spawn_points,
            seconds,
            dt,
        };
        for player in &frame.players {
            // Whatever a designer has added to the prefab follows the player.
            let graph = &mut stage.scene.graph;
            reveal(graph, player.node, player.pose.is_some());
            reveal(graph, player.preview, false);
            player.pose.inspect(|pose| pose_node(&mut graph[player.node], pose.feet, pose.aim));
        }
        self.show.animate(stage, frame, cues);
        self.props.animate(stage, frame);
        for cue in cues {
            match *cue {
                Cue::Hurt { .. } => stage.mixer.play(Sound::Hurt, None),
                Cue::PickedUp { .. } => stage.mixer.play(Sound::Pickup, None),
                Cue::Collected(Supply::Health) => stage.mixer.play(Sound::Health, None),
                Cue::Collected(Supply::Jetpack) => stage.mixer.play(Sound::Jetpack, None),
                _ => {}
            }
        }
        let lens = vec2(frame.aspect, 1.0) * self.camera.half_height();
        self.effects.draw(&mut scene.graph, &Eye { place: eye, turn: rotation_of(aim), lens });
    }

    #[cfg(test)]
    pub fn particles(&self) -> usize {
        self.effects.particles()
    }
}
