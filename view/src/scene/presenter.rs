//! Runs one frame of the scene: places the camera, and then lets each part animate.

use super::camera_rig::CameraRig;
use super::effects::{Effects, Eye, Wreckage};
use super::livery::LiveryCache;
use super::machinery::MachineryScene;
use super::props::Props;
use super::shooter::ShooterScene;
use super::supplies::sound_of;
use super::{Camera, Frame, MatchAssets, MatchSource, ScenePart, Stage, reveal, rotation_of};
use crate::audio::{Mixer, Sound};
use crate::input::Controls;
use crate::lighting::{Light, retire_baked_lamps};
use fyrox::scene::Scene;
use glam::{Vec3, vec2};
use ringer_game::Cue;
use ringer_game::objects::pose_node;
use ringer_game::scripts::{SpawnPoint, Supply};
use ringer_online::client::MatchView;
use ringer_rules::NetId;

pub(crate) struct Presenter {
    assets: MatchAssets,
    camera: Camera,
    rig: CameraRig,
    parts: Vec<Box<dyn ScenePart>>,
    props: Props,
    machinery: MachineryScene,
    effects: Effects,
    wreckage: Wreckage,
    liveries: LiveryCache,
    spawn_points: Vec<Vec3>,
    seconds: f64,
}

impl Presenter {
    pub fn new(
        scene: &mut Scene,
        assets: MatchAssets,
        has_shooter: bool,
        mut parts: Vec<Box<dyn ScenePart>>,
    ) -> Self {
        if assets.light != Light::Live {
            retire_baked_lamps(&mut scene.graph);
        }
        let camera = Camera::new(scene);
        if has_shooter {
            parts.insert(0, Box::new(ShooterScene::new(scene, &assets, &camera)));
        }
        let spawn_points = scene.graph.linear_iter().filter(|node| node.has_script::<SpawnPoint>());
        Self {
            spawn_points: spawn_points.map(|node| node.global_position().into()).collect(),
            parts,
            props: Props::default(),
            machinery: MachineryScene::default(),
            effects: Effects::new(&mut scene.graph, &assets.glow),
            wreckage: Wreckage::default(),
            liveries: LiveryCache::new(assets.shadow.clone()),
            rig: CameraRig::default(),
            camera,
            assets,
            seconds: 0.0,
        }
    }

    /// Starts again in a new copy of the arena, as after a seek. The camera stays where it was.
    pub fn move_to(
        self,
        scene: &mut Scene,
        has_shooter: bool,
        parts: Vec<Box<dyn ScenePart>>,
    ) -> Self {
        Self { rig: self.rig, ..Self::new(scene, self.assets, has_shooter, parts) }
    }

    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// The player whom a spectator follows.
    pub fn followed(&self) -> Option<NetId> {
        self.rig.followed()
    }

    pub fn assets(&self) -> &MatchAssets {
        &self.assets
    }

    /// Lets a spectator's keys steer the camera.
    pub fn spectate(&mut self, view: &MatchView, controls: &mut Controls, dt: f32) {
        self.rig.spectate(view, controls, dt);
    }

    pub fn see_through(&mut self, player: NetId) {
        self.rig.see_through(player);
    }

    pub fn draw(
        &mut self,
        scene: &mut Scene,
        source: &dyn MatchSource,
        mixer: &mut Mixer,
        mut frame: Frame,
        cues: &[Cue],
        dt: f32,
    ) {
        let Some(view) = source.view(scene) else { return };
        self.assets.world = view.shared_world();
        self.seconds += f64::from(dt);
        let subject = self.rig.subject(frame.me);
        let mut from_part = None;
        for part in &mut self.parts {
            part.observe(&view);
            from_part = subject.and_then(|id| part.camera(&view, &frame, id, dt)).or(from_part);
        }
        // A camera that is out of the player's head sees their robot, and no first-person weapon.
        let is_outside = from_part.is_some() || frame.outside.is_some();
        frame.own.take_if(|_| is_outside);

        let pose = self.rig.advance(&frame, from_part, cues, &self.assets, dt);
        let (eye, aim) = frame.outside.unwrap_or((pose.eye, pose.aim));
        let zoom = if frame.outside.is_some() { 1.0 } else { pose.zoom };
        self.camera.place(&mut scene.graph, eye, aim, frame.lens, zoom);
        mixer.listen_from(eye, aim, &self.assets.world);
        mixer.sustain(Sound::AMBIENCE, 0, None, 1.0);
        self.effects.advance(dt);
        self.wreckage.advance(&mut scene.graph, &mut self.effects, &self.assets.world, dt);

        let stage = &mut Stage {
            scene,
            frame: &frame,
            cues,
            camera: &self.camera,
            effects: &mut self.effects,
            mixer,
            subject,
            seconds: self.seconds,
            dt,
            source,
            assets: &self.assets,
            eyes_of: self.rig.eyes_of().filter(|_| !is_outside),
            aiming: self.rig.aiming(),
            wreckage: &mut self.wreckage,
            liveries: &mut self.liveries,
            spawn_points: &self.spawn_points,
        };
        move_player_nodes(stage);
        for part in &mut self.parts {
            part.animate(stage);
        }
        self.props.animate(stage);
        self.machinery.animate(stage);
        play_own_cues(stage);
        let lens = vec2(frame.aspect, 1.0) * self.camera.half_height();
        self.effects.draw(&mut scene.graph, &Eye { place: eye, turn: rotation_of(aim), lens });
    }

    #[cfg(test)]
    pub fn particles(&self) -> usize {
        self.effects.particles()
    }
}

/// Whatever a designer has added to the player prefab follows the player.
fn move_player_nodes(stage: &mut Stage) {
    let graph = &mut stage.scene.graph;
    for player in &stage.frame.players {
        reveal(graph, player.node, player.pose.is_some());
        reveal(graph, player.preview, false);
        if let Some(pose) = player.pose {
            pose_node(&mut graph[player.node], pose.feet, pose.aim);
        }
    }
}

fn play_own_cues(stage: &mut Stage) {
    for cue in stage.cues {
        let sound = match cue {
            Cue::Hurt { .. } => Sound::HURT,
            Cue::PickedUp { .. } => Sound::PICKUP,
            // Everyone hears the power alike, its taker included.
            Cue::Collected(Supply::Power) => continue,
            Cue::Empowered { .. } => Sound::POWER,
            Cue::Collected(supply) => sound_of(*supply),
            _ => continue,
        };
        stage.mixer.play(sound, None);
    }
}
