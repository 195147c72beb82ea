//! Slow shots in flight: how any is drawn, and the models of the client's own.

use super::figures::Mount;
use super::{Stage, put, resize};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::node::Node;
use glam::{Quat, Vec3, Vec4};
use std::collections::BTreeMap;

/// Metres of flight in which one's own shot, which starts at the eye, comes over from the muzzle to
/// its true path and grows to its true size.
const JOINING_M: f32 = 6.0;
/// The share of that size with which it leaves the muzzle.
const FIRST_SIZE: f32 = 0.35;

/// Spins a projectile's model at `place`, with a wake from where it was in the last frame.
pub(super) fn show(
    stage: &mut Stage,
    node: Handle<Node>,
    last: Option<Vec3>,
    place: Vec3,
    glow: Vec4,
) {
    let turn = Quat::from_rotation_y(stage.spin(3.0)) * Quat::from_rotation_x(0.2);
    put(&mut stage.scene.graph, node, place, turn);
    if let Some(last) = last {
        stage.effects.wake(last, place, glow);
    }
}

struct Model {
    mount: Mount,
    /// The size that its prefab has.
    size: Vec3,
    /// The way from the eye to the muzzle at the moment of the shot.
    offset: Vec3,
    last: Vec3,
}

/// The client's predicted projectiles, which are no network objects.
#[derive(Default)]
pub(super) struct OwnProjectileModels(BTreeMap<(u16, u8), Model>);

impl OwnProjectileModels {
    /// `muzzle` is where a shot of this frame has left the weapon.
    pub fn animate(&mut self, stage: &mut Stage, muzzle: Option<Vec3>) {
        let frame = stage.frame;
        let has_ended =
            |key: &(u16, u8), _: &mut Model| frame.own_projectiles.iter().all(|it| it.key != *key);
        for (_, mut model) in self.0.extract_if(.., has_ended) {
            model.mount.hold(stage.scene, None);
        }
        for projectile in &frame.own_projectiles {
            let Some((_, look)) = stage.assets.weapon(projectile.weapon) else { continue };
            let model = self.0.entry(projectile.key).or_insert_with(|| {
                let mut mount = Mount::new(stage.scene.graph.get_root());
                mount.hold(stage.scene, look.projectile.as_ref());
                let root = stage.scene.graph.try_get_node(mount.root());
                let size = root.map_or(Vec3::ONE, |root| (**root.local_transform().scale()).into());
                let last = muzzle.unwrap_or(projectile.origin);
                Model { mount, size, offset: last - projectile.origin, last }
            });
            let joined = (projectile.place.distance(projectile.origin) / JOINING_M).min(1.0);
            let place = projectile.place + model.offset * (1.0 - joined);
            let (node, last) = (model.mount.root(), std::mem::replace(&mut model.last, place));
            resize(
                &mut stage.scene.graph,
                node,
                model.size * (FIRST_SIZE + (1.0 - FIRST_SIZE) * joined),
            );
            show(stage, node, Some(last), place, look.glow);
        }
    }
}
