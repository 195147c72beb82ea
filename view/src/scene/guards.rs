//! Drones and turrets: turned to their aim, and lit when they are alert.

use super::ended_life::EndedLife;

use super::effects::{Form, Sprite, glow_of};
use super::frame::DrawnGuard;
use super::gunfire::Flash;
use super::livery::{Livery, ModelMaterials, STRUCK_SECONDS};
use super::{Stage, ease, named, place_of, put, reveal};
use crate::audio::Sound;
use fyrox::core::pool::Handle;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::{Quat, Vec3};
use ringer_rules::NetId;
use ringer_rules::movement::Pose;
use ringer_rules::weapons::Shot;
use std::collections::BTreeMap;

/// Metres of the beam that shows where an alert guard looks.
const GAZE: f32 = 5.0;

struct GuardModel {
    node: Handle<Node>,
    /// The part that turns and the part that tilts, each with its place in the model.
    body: (Handle<Node>, Vec3),
    head: (Handle<Node>, Vec3),
    muzzle: Handle<Node>,
    /// A guard hovers if its model has no part named Base.
    hovers: bool,
    materials: ModelMaterials,
    flash: Flash,
    struck: f32,
    recoil: f32,
    velocity: Vec3,
    was_alert: bool,
    /// The pose that was drawn last, and how many seconds ago.
    last_seen: Option<(Pose, f32)>,
    ended_life: EndedLife,
}

#[derive(Default)]
pub(super) struct GuardModels(BTreeMap<NetId, GuardModel>);

impl GuardModels {
    pub fn animate(&mut self, stage: &mut Stage) {
        let frame = stage.frame;
        self.0.retain(|id, model| {
            frame.guards.iter().any(|guard| (guard.id, guard.node) == (*id, model.node))
        });
        for guard in &frame.guards {
            let model = self
                .0
                .entry(guard.id)
                .or_insert_with(|| GuardModel::new(&stage.scene.graph, guard.node));
            let pose = guard.pose.filter(|pose| model.ended_life.admits(pose.life));
            reveal(&mut stage.scene.graph, guard.node, pose.is_some());
            if let Some(pose) = pose {
                model.animate(stage, guard, pose);
            } else if let Some((_, age)) = &mut model.last_seen {
                *age += stage.dt;
            }
        }
    }

    /// Returns the place of the muzzle.
    pub fn kick(&mut self, graph: &Graph, guard: NetId, shot: Shot) -> Option<Vec3> {
        let model = self.0.get_mut(&guard)?;
        model.recoil = 1.0;
        model.flash.light(shot);
        place_of(graph, model.muzzle)
    }

    pub fn strike(&mut self, guard: NetId) {
        self.0.entry(guard).and_modify(|model| model.struck = STRUCK_SECONDS);
    }

    /// Call it after this frame's shots.
    pub fn show_flashes(&mut self, stage: &mut Stage) {
        for model in self.0.values_mut().filter(|model| model.flash.is_lit()) {
            model.flash.show(stage, place_of(&stage.scene.graph, model.muzzle), 1.3);
        }
    }

    pub fn destroy(&mut self, stage: &mut Stage, guard: NetId) {
        let Some(model) = self.0.get_mut(&guard) else { return };
        let Some((pose, _)) = model.last_seen.take().filter(|(_, age)| *age < 0.5) else {
            return;
        };
        let graph = &mut stage.scene.graph;
        model.materials.wear(graph, stage.liveries, Livery::Own);
        stage.wreckage.shatter(graph, stage.effects, model.node, pose.feet - Vec3::Y);
        reveal(graph, model.node, false);
        model.ended_life.mark(pose.life);
        stage.explode(pose.feet + Vec3::Y * 1.2, false);
    }
}

impl GuardModel {
    fn new(graph: &Graph, node: Handle<Node>) -> Self {
        let joint = |name| super::joint_of(graph, node, name);
        Self {
            node,
            body: joint("Body"),
            head: joint("Head"),
            muzzle: named(graph, node, "Muzzle"),
            hovers: named(graph, node, "Base").is_none(),
            materials: ModelMaterials::of(graph, node),
            flash: Flash::default(),
            struck: 0.0,
            recoil: 0.0,
            velocity: Vec3::ZERO,
            was_alert: false,
            last_seen: None,
            ended_life: EndedLife::default(),
        }
    }

    fn animate(&mut self, stage: &mut Stage, guard: &DrawnGuard, pose: Pose) {
        let (dt, last) = (stage.dt, self.last_seen.replace((pose, 0.0)));
        let moved = last
            .filter(|(_, age)| *age == 0.0)
            .map_or(Vec3::ZERO, |(last, _)| pose.feet - last.feet);
        self.velocity = self
            .velocity
            .lerp((moved / dt.max(1e-4)).clamp_length_max(5.0), 1.0 - (-5.0 * dt).exp());
        ease(&mut self.recoil, 0.0, 14.0, dt);

        let float = if self.hovers {
            0.05 * stage.wave(0.5 + f32::from(guard.id.0 % 5) * 0.03)
        } else {
            0.0
        };
        let bank = Quat::from_scaled_axis(Vec3::Y.cross(self.velocity) * 0.04);
        // It banks about its middle, and not about the floor below it.
        let shift = Vec3::Y * (1.2 + float) - bank * Vec3::Y * 1.2;
        let graph = &mut stage.scene.graph;
        put(graph, self.node, pose.feet, Quat::IDENTITY);
        put(
            graph,
            self.body.0,
            self.body.1 + shift,
            bank * Quat::from_rotation_y(pose.aim.yaw_radians()),
        );
        put(
            graph,
            self.head.0,
            self.head.1 - Vec3::Z * 0.07 * self.recoil,
            Quat::from_rotation_x(-pose.aim.pitch_radians()),
        );
        self.materials.wear(
            graph,
            stage.liveries,
            if self.struck > 0.0 { Livery::Struck } else { Livery::Own },
        );
        self.struck -= dt;

        let centre = pose.feet + Vec3::Y * 1.2;
        if !std::mem::replace(&mut self.was_alert, guard.is_alert) && guard.is_alert {
            stage.mixer.play(Sound::ALERT, Some(centre));
        }
        if let Some(muzzle) = place_of(&stage.scene.graph, self.muzzle).filter(|_| guard.is_alert) {
            let (red, gaze) = (glow_of([255, 30, 20]), pose.aim.direction() * GAZE);
            stage.effects.show(Sprite::new(Form::Glow, muzzle, 0.17 + 0.04 * stage.wave(4.0), red));
            stage.effects.show(Sprite {
                age: 1.0,
                ..Sprite::new(Form::Column, muzzle, 0.025, red).along(gaze)
            });
        }
        for _ in 0..stage.effects.times(guard.ruin * 15.0, dt) {
            stage.effects.smoulder(centre + Vec3::Y * 0.3);
        }
        if self.hovers {
            stage.drop_shadow(pose.feet, 0.7);
            stage.effects.jet(pose.feet + Vec3::Y * (0.56 + float), 0.5, 0.0);
            let pitch = 1.0 + 0.05 * self.velocity.length();
            stage.mixer.sustain(Sound::HOVER, guard.id.0.into(), Some(centre), pitch);
        }
    }
}
