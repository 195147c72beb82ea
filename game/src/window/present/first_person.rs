//! The player's own arms and weapon.

use super::puppet::{Gait, Mount};
use super::{Frame, Kit, ease, named, put};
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
use ringer_rules::weapons::{Weapon, WeaponId};

/// The arms are drawn small and near, inside the body's own width, so they never enter a wall.
pub(super) const SCALE: f32 = 0.25;
/// The grip's place before that scaling: to the right of the eye, below it and ahead.
const REST: Vec3 = Vec3::new(-0.23, -0.255, 0.5);
/// Below this share of the field of view, the weapon would only be in the way.
const SCOPE_ZOOM: f32 = 0.4;

pub(super) struct FirstPerson {
    camera: Handle<Node>,
    root: Handle<Node>,
    weapon: Mount,
    held: Option<WeaponId>,
    /// From 1 as a weapon is drawn to 0 when it is up.
    lowered: f32,
    recoil: f32,
    sway: Vec2,
    last_aim: Aim,
}

impl FirstPerson {
    pub fn new(scene: &mut Scene, kit: &Kit, camera: Handle<Node>) -> Self {
        let arms = kit.appearance.arms.as_ref().map(|arms| arms.instantiate(scene));
        let graph = &mut scene.graph;
        let root =
            arms.unwrap_or_else(|| PivotBuilder::new(BaseBuilder::new()).build(graph).to_base());
        graph.link_nodes(root, camera);
        graph[root].local_transform_mut().set_scale(Vec3::splat(SCALE).into());
        let grip = Some(named(graph, root, "Grip")).filter(|grip| grip.is_some()).unwrap_or(root);
        Self {
            camera,
            root,
            weapon: Mount::new(grip),
            held: None,
            lowered: 0.0,
            recoil: 0.0,
            sway: Vec2::ZERO,
            last_aim: Aim::default(),
        }
    }

    /// Jolts the weapon, and gives the place of its muzzle.
    pub fn kick(&mut self, graph: &mut Graph, weapon: &Weapon) -> Option<Vec3> {
        self.recoil = (weapon.damage * weapon.pellets as f32 / 70.0).sqrt().clamp(0.3, 1.4);
        self.weapon.muzzle(graph, self.camera)
    }

    pub fn animate(
        &mut self,
        scene: &mut Scene,
        kit: &Kit,
        frame: &Frame,
        gait: &Gait,
        zoom: f32,
        dt: f32,
    ) {
        let held = frame.own.map(|(soldier, _)| soldier.loadout.current);
        scene.graph[self.root].set_visibility(held.is_some() && zoom > SCOPE_ZOOM);
        if std::mem::replace(&mut self.held, held) != held {
            self.lowered = 1.0;
            self.weapon.hold(scene, held.and_then(|weapon| kit.model_of(weapon)));
            for part in scene.graph.traverse_handle_iter(self.root).collect::<Vec<_>>() {
                scene.graph[part].set_cast_shadows(false);
            }
        }
        ease(&mut self.lowered, 0.0, 14.0, dt);
        ease(&mut self.recoil, 0.0, 13.0, dt);
        let turn = Vec2::from(std::mem::replace(&mut self.last_aim, frame.aim).turn_to(frame.aim))
            / dt.max(1e-4);
        self.sway = self.sway.lerp((turn * 0.012).clamp_length_max(0.07), 1.0 - (-10.0 * dt).exp());

        let bob = Vec3::new(gait.phase.sin() * 0.012, -gait.phase.cos().abs() * 0.012, 0.0)
            * gait.effort();
        let place =
            REST + bob + Vec3::new(-self.sway.x * 0.2, -0.25 * self.lowered, -0.07 * self.recoil);
        let tilt = self.sway.y + 0.6 * self.lowered - 0.09 * self.recoil;
        put(
            &mut scene.graph,
            self.root,
            place * SCALE,
            Quat::from_rotation_y(0.05 - self.sway.x) * Quat::from_rotation_x(tilt),
        );
    }
}
