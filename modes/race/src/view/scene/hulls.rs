//! The hovercraft: a model for each, with its fan, rudders, spray and engine note.

use super::effects;
use crate::physics::{Stance, Surface};
use crate::view::sounds::{BOOST, BUMP, ENGINE, SPRAY};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::resource::model::ModelResourceExtension;
use fyrox::scene::node::Node;
use glam::{EulerRot, Quat, Vec3};
use ringer_rules::{Aim, NetId, flat};
use ringer_view::audio::Sound;
use ringer_view::scene::{EndedLife, Stage, ease, named, place_of, put, reveal};
use std::collections::BTreeMap;

/// Metres above the water within which the cushion throws up spray.
const SPRAY_HEIGHT: f32 = 1.5;
/// Metres beyond which spray is not worth drawing.
const SPRAY_RANGE: f32 = 110.0;
/// Seconds between two sounds of a bump, which lasts for many steps.
const BUMP_PAUSE: f64 = 0.3;

/// One craft in one frame.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct DrawnCraft {
    pub stance: Stance,
    pub velocity: Vec3,
    pub engine: f32,
    pub life: u8,
}

/// Any of the named nodes may be missing from a user's model.
struct Hull {
    root: Handle<Node>,
    fan: Handle<Node>,
    rudders: [Handle<Node>; 2],
    character: u8,
    last: Option<DrawnCraft>,
    ended_life: EndedLife,
    /// The angles of the fan and the rudders are in radians.
    fan_angle: f32,
    rudder: f32,
    /// Seconds left of a boost.
    burning: f32,
    bumped: f64,
}

#[derive(Default)]
pub(super) struct Hulls {
    /// Seconds for which a boost burns.
    pub boost_s: f32,
    hulls: BTreeMap<NetId, Hull>,
}

impl Hulls {
    pub fn animate(
        &mut self,
        stage: &mut Stage,
        crafts: &BTreeMap<NetId, DrawnCraft>,
        surface: &Surface,
    ) {
        let frame = stage.frame;
        let has_gone = |id: &NetId, hull: &mut Hull| {
            frame
                .players
                .iter()
                .all(|player| (player.id, player.character) != (*id, Some(hull.character)))
        };
        for (_, hull) in self.hulls.extract_if(.., has_gone) {
            stage.scene.graph.remove_node(hull.root);
        }
        for player in &frame.players {
            let Some(character) = player.character else { continue };
            let Some(model) = stage.character_model(character) else { continue };
            let hull = self.hulls.entry(player.id).or_insert_with(|| {
                let root = model.instantiate(stage.scene);
                let [fan, left, right] = ["Fan", "Left rudder", "Right rudder"]
                    .map(|name| named(&stage.scene.graph, root, name));
                let (last, ended_life, fan_angle, rudder, burning, bumped) = Default::default();
                Hull {
                    root,
                    fan,
                    rudders: [left, right],
                    character,
                    last,
                    ended_life,
                    fan_angle,
                    rudder,
                    burning,
                    bumped,
                }
            });
            let craft = crafts.get(&player.id).filter(|seen| hull.ended_life.admits(seen.life));
            reveal(&mut stage.scene.graph, hull.root, craft.is_some());
            if let Some(&craft) = craft {
                hull.pose(stage, craft);
                hull.sound(stage, craft, player.id, player.id == frame.me);
                hull.spray(stage, craft, surface);
            }
        }
    }

    pub fn boost(&mut self, stage: &mut Stage, craft: NetId, is_own: bool) {
        let Some(hull) = self.hulls.get_mut(&craft) else { return };
        hull.burning = self.boost_s;
        stage.mixer.play(BOOST, hull.place().filter(|_| !is_own));
    }

    pub fn bump(&mut self, stage: &mut Stage, craft: NetId) {
        let Some(hull) = self.hulls.get_mut(&craft) else { return };
        if let Some(place) = hull.place().filter(|_| stage.seconds > hull.bumped + BUMP_PAUSE) {
            hull.bumped = stage.seconds;
            stage.mixer.play(BUMP, None);
            effects::splash(stage.effects, place - Vec3::Y * 0.8);
        }
    }

    pub fn destroy(&mut self, stage: &mut Stage, craft: NetId, is_own: bool) {
        let Some(hull) = self.hulls.get_mut(&craft) else { return };
        let Some(last) = hull.last else { return };
        stage.shatter(hull.root, last.stance.feet);
        hull.ended_life.mark(last.life);
        stage.explode(last.stance.feet + Vec3::Y * 0.5, is_own);
    }
}

impl Hull {
    fn place(&self) -> Option<Vec3> {
        Some(self.last?.stance.feet + Vec3::Y * 0.5)
    }

    fn pose(&mut self, stage: &mut Stage, seen: DrawnCraft) {
        let (Stance { feet, yaw, tilt, .. }, dt) = (seen.stance, stage.dt);
        let before = self.last.replace(seen);
        if before.is_some_and(|before| before.life != seen.life) {
            effects::splash(stage.effects, feet);
            stage.mixer.play(Sound::SPAWN, Some(feet));
        }
        let heading = |yaw| Aim::from_radians(yaw, 0.0);
        let turned =
            before.map_or(0.0, |before| heading(before.stance.yaw).turn_to(heading(yaw)).0);
        ease(&mut self.rudder, (-turned / dt.max(1e-3) * 0.35).clamp(-0.6, 0.6), 12.0, dt);
        self.fan_angle =
            (self.fan_angle + (9.0 + 24.0 * seen.engine.abs()) * dt) % std::f32::consts::TAU;
        self.burning -= dt;

        let graph = &mut stage.scene.graph;
        put(graph, self.root, feet, Quat::from_euler(EulerRot::YXZ, yaw, -tilt.y, tilt.x));
        let rudders = self.rudders.map(|node| (node, Quat::from_rotation_y(self.rudder)));
        for (node, turn) in
            rudders.into_iter().chain([(self.fan, Quat::from_rotation_z(self.fan_angle))])
        {
            if let Ok(node) = graph.try_get_node_mut(node) {
                node.local_transform_mut().set_rotation(turn.into());
            }
        }
        if let Some(fan) = place_of(graph, self.fan).filter(|_| self.burning > 0.0) {
            effects::afterburner(stage.effects, fan, -heading(yaw).forward(), seen.velocity, dt);
        }
    }

    fn sound(&self, stage: &mut Stage, seen: DrawnCraft, id: NetId, is_own: bool) {
        let (speed, place) = (flat(seen.velocity).length(), self.place().filter(|_| !is_own));
        let pitch = 0.7 + 0.4 * seen.engine.abs() + 0.02 * speed;
        stage.mixer.sustain(ENGINE, id.0.into(), place, pitch);
        if is_own && speed > 4.0 && seen.stance.clearance < SPRAY_HEIGHT {
            stage.mixer.sustain(SPRAY, 0, None, 0.6 + 0.025 * speed);
        }
    }

    fn spray(
        &self,
        stage: &mut Stage,
        DrawnCraft { stance, velocity, .. }: DrawnCraft,
        surface: &Surface,
    ) {
        if stance.clearance > SPRAY_HEIGHT || stance.feet.distance(stage.camera.eye()) > SPRAY_RANGE
        {
            return;
        }
        let (speed, nose) = (flat(velocity).length(), Aim::from_radians(stance.yaw, 0.0));
        for side in [nose.right(), -nose.right()].into_iter().filter(|_| speed > 3.0) {
            let skirt = stance.feet + side * 1.1 + flat(velocity) / speed * 0.8;
            let reach = (side * 0.06 + Vec3::Y * 0.035) * speed - flat(velocity) * 0.17;
            effects::sheet(stage.effects, skirt.with_y(surface.height(skirt) + 0.1), reach);
        }
        for _ in 0..stage.effects.times(6.0 + speed * 4.5, stage.dt) {
            let scatter = stage.effects.scatter();
            let side = nose.right() * scatter.x.signum();
            // Spray starts anywhere along this frame's path, so that the trail has no gaps.
            let along =
                nose.forward() * (scatter.z * 1.3 - 0.5) - velocity * stage.dt * scatter.y.abs();
            let skirt = stance.feet + side * 1.25 + along;
            let thrown = side * (1.0 + speed * 0.12)
                + Vec3::Y * (0.8 + speed * 0.09)
                + flat(velocity) * 0.85;
            effects::spray(stage.effects, skirt.with_y(surface.height(skirt)), thrown);
        }
    }
}
