//! The player's own arms and weapon.

use super::{Gait, Mount};
use crate::audio::Sound;
use crate::scene::effects::{Form, Sprite};
use crate::scene::gunfire::Flash;
use crate::scene::livery::{Livery, ModelMaterials};
use crate::scene::{MatchAssets, Stage, ease, named, put, resize, reveal};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::resource::model::ModelResourceExtension;
use fyrox::scene::Scene;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use fyrox::scene::pivot::PivotBuilder;
use glam::{Quat, Vec2, Vec3};
use ringer_rules::Aim;
use ringer_rules::weapons::{Loadout, Shot, Weapon, WeaponId};

/// The arms are drawn small and near, inside the body's own width, so they never enter a wall.
const SCALE: f32 = 0.25;
/// The view that they are laid out for, as the tangent of half its height. They fill the same part
/// of the picture in any other.
const LENS: f32 = 0.6;
/// The grip's place before scaling: to the right of the eye, below it and ahead.
const REST: Vec3 = Vec3::new(-0.235, -0.245, 0.55);
const DOWN_THE_SIGHTS: Vec3 = Vec3::new(0.0, -0.2, 0.46);

pub struct FirstPerson {
    /// The node between the camera and the arms, which scales them.
    lens: Handle<Node>,
    root: Handle<Node>,
    materials: ModelMaterials,
    weapon: Mount,
    held: Option<WeaponId>,
    /// How low the weapon is, from 1 as it is drawn to 0 when it is ready.
    lowered: f32,
    /// The recoil of the right hand and of the left.
    recoil: [f32; 2],
    flash: Flash,
    sway: Vec2,
    /// Metres by which the arms lag behind a jump or a fall.
    lag: f32,
    last_aim: Aim,
    was_overheated: bool,
}

impl FirstPerson {
    pub(crate) fn new(scene: &mut Scene, assets: &MatchAssets, camera: Handle<Node>) -> Self {
        let arms = assets.appearance.arms.as_ref().map(|arms| arms.instantiate(scene));
        let graph = &mut scene.graph;
        let mut pivot = || PivotBuilder::new(BaseBuilder::new()).build(graph).to_base();
        let (lens, root) = (pivot(), arms.unwrap_or_else(pivot));
        graph.link_nodes(lens, camera);
        graph.link_nodes(root, lens);
        let grip = Some(named(graph, root, "Grip")).filter(|grip| grip.is_some()).unwrap_or(root);
        Self {
            lens,
            root,
            materials: ModelMaterials::of(graph, root),
            weapon: Mount::new(grip),
            held: None,
            lowered: 0.0,
            recoil: [0.0; 2],
            flash: Flash::default(),
            sway: Vec2::ZERO,
            lag: 0.0,
            last_aim: Aim::default(),
            was_overheated: false,
        }
    }

    /// Jolts the weapon, and gives the place in the arena where its muzzle seems to be.
    pub fn kick(&mut self, graph: &Graph, eye: Vec3, weapon: &Weapon, shot: Shot) -> Option<Vec3> {
        let is_left = shot.alt && self.weapon.is_pair(graph);
        let force = (weapon.pellet_damage() * weapon.pellets as f32 / 70.0).sqrt();
        self.recoil[usize::from(is_left)] = force.clamp(0.2, 1.4);
        self.flash.light(shot);
        Some(eye + (self.weapon.muzzle(graph, is_left)? - eye) / SCALE)
    }

    pub(crate) fn animate(&mut self, stage: &mut Stage, gait: &Gait) {
        let frame = stage.frame;
        let held = frame.own.map(|own| own.soldier.loadout.current);
        let is_shown = held.is_some() && !stage.camera.is_scoped();
        reveal(&mut stage.scene.graph, self.lens, is_shown);
        if std::mem::replace(&mut self.held, held) != held {
            self.draw_weapon(stage);
        }
        let Some(own) = frame.own else { return };
        let (graph, dt) = (&mut stage.scene.graph, stage.dt);
        let spread = SCALE * stage.camera.half_height() / LENS;
        resize(graph, self.lens, Vec3::new(spread, spread, SCALE));
        self.materials.wear(graph, stage.liveries, own.team.map_or(Livery::Own, Livery::Team));

        ease(&mut self.lowered, 0.0, 14.0, dt);
        self.recoil.iter_mut().for_each(|recoil| ease(recoil, 0.0, 13.0, dt));
        ease(&mut self.lag, (own.soldier.body.velocity.y * 0.002).clamp(-0.03, 0.03), 10.0, dt);
        let turn = Vec2::from(std::mem::replace(&mut self.last_aim, frame.aim).turn_to(frame.aim))
            / dt.max(1e-4);
        self.sway = self.sway.lerp((turn * 0.012).clamp_length_max(0.07), 1.0 - (-10.0 * dt).exp());
        self.pose(graph, gait, stage.aiming);
        self.smoke(stage, &own.soldier.loadout, is_shown);
    }

    fn draw_weapon(&mut self, stage: &mut Stage) {
        self.lowered = 1.0;
        self.weapon.hold(stage.scene, self.held.and_then(|weapon| stage.assets.model_of(weapon)));
        let graph = &mut stage.scene.graph;
        for part in graph.traverse_handle_iter(self.root).collect::<Vec<_>>() {
            graph[part].set_cast_shadows(false);
        }
        let is_pair = self.weapon.is_pair(graph);
        let [left, support] = ["ArmL", "Support"].map(|name| named(graph, self.root, name));
        reveal(graph, left, is_pair);
        reveal(graph, support, !is_pair);
        put(graph, support, self.weapon.foregrip(graph), Quat::IDENTITY);
        if self.held.is_some() {
            stage.mixer.play(Sound::SWITCH, None);
        }
    }

    fn pose(&self, graph: &mut Graph, gait: &Gait, aiming: f32) {
        let (is_pair, span) = (self.weapon.is_pair(graph), self.weapon.foregrip(graph));
        let kicked =
            |recoil: f32| (Vec3::NEG_Z * 0.07 * recoil, Quat::from_rotation_x(-0.1 * recoil));
        // Each gun of a pair kicks alone, with its arm.
        let parts = [("ArmR", "Right", Vec3::ZERO), ("ArmL", "Left", span)];
        for ((arm, gun, rest), recoil) in parts.into_iter().zip(self.recoil) {
            let (shift, tilt) = kicked(if is_pair { recoil * 1.5 } else { 0.0 });
            put(graph, named(graph, self.root, arm), rest + shift, tilt);
            put(graph, self.weapon.part(graph, gun), rest + shift, tilt);
        }
        let (shift, tilt) =
            kicked(if is_pair { 0.0 } else { self.recoil[0] * (1.0 - 0.5 * aiming) });
        let rest =
            if is_pair { REST.with_x(-span.x / 2.0) } else { REST.lerp(DOWN_THE_SIGHTS, aiming) };
        let bob = Vec3::new(gait.phase.sin(), -gait.phase.cos().abs(), 0.0) * 0.012 * gait.effort();
        let drift = (bob - Vec3::new(self.sway.x * 0.2, self.lag, 0.0)) * (1.0 - 0.8 * aiming);
        let inward = if is_pair { 0.0 } else { 0.07 * (1.0 - aiming) };
        let turn = Quat::from_rotation_y(inward - self.sway.x * (1.0 - 0.7 * aiming))
            * Quat::from_rotation_x(self.sway.y + 0.6 * self.lowered);
        put(graph, self.root, rest + drift + shift - Vec3::Y * 0.25 * self.lowered, turn * tilt);
    }

    /// Shows the weapon's heat and charge.
    fn smoke(&mut self, stage: &mut Stage, loadout: &Loadout, is_shown: bool) {
        let Some((weapon, look)) = stage.assets.weapon(loadout.current) else { return };
        let (magazine, charge) = (loadout.magazine(loadout.current), loadout.charged(weapon));
        let heat = if magazine.overheated {
            1.0
        } else {
            1.0 - magazine.rounds(weapon) / weapon.pool as f32
        };
        self.weapon.wear(&mut stage.scene.graph, stage.liveries, Livery::hot(heat));
        if !std::mem::replace(&mut self.was_overheated, magazine.overheated) && magazine.overheated
        {
            stage.mixer.play(Sound::OVERHEAT, None);
        }
        if charge > 0.0 {
            stage.mixer.sustain(Sound::CHARGE, 0, None, 1.0 + 1.5 * charge);
        }
        let Some(muzzle) = self.weapon.muzzle(&stage.scene.graph, false).filter(|_| is_shown)
        else {
            return;
        };
        let size = SCALE * stage.camera.half_height() / LENS;
        if charge > 0.0 {
            let radius = (0.03 + 0.07 * charge + 0.008 * stage.wave(9.0)) * size;
            stage.effects.show(Sprite::new(Form::Glow, muzzle, radius, look.glow));
        }
        let eye = stage.camera.eye();
        for _ in 0..stage.effects.times(if magazine.overheated { 24.0 } else { 0.0 }, stage.dt) {
            stage.effects.steam(eye + (muzzle - eye) / SCALE, 0.1);
        }
    }

    /// Call it after this frame's shots.
    pub(crate) fn show_flash(&mut self, stage: &mut Stage) {
        let size = SCALE * stage.camera.half_height() / LENS * 0.55;
        let muzzle = self.weapon.muzzle(&stage.scene.graph, self.flash.is_alt());
        self.flash.show(stage, muzzle.filter(|_| !stage.camera.is_scoped()), size);
    }
}
