//! Shows a client's match in its scene: the camera, robots, weapons, effects and sounds. Nothing
//! here affects the game.

mod camera;
mod effects;
mod first_person;
mod kit;
mod puppet;
mod sounds;
mod viewpoint;

pub(super) use camera::Camera;
pub(super) use kit::{Kit, appearance};
pub(super) use puppet::Puppet;

use super::controls::Controls;
use crate::Cue;
use crate::client::{MatchView, Soldier};
use crate::scripts::{
    Appearance, Inventory, PlayerController, PlayerStats, Projectile, WeaponSpawner,
};
use effects::Effects;
use first_person::FirstPerson;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::Scene;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::{Quat, Vec3};
use puppet::{Gait, Mount};
use ringer_rules::movement::Pose;
use ringer_rules::weapons::{Flight, Shot, WeaponId};
use ringer_rules::{Aim, NetId};
use sounds::{Sound, Speakers};
use std::collections::BTreeMap;
use viewpoint::Viewpoint;

/// All that one frame needs from the match, copied out so that the scene can be changed.
pub(super) struct Frame {
    me: NetId,
    /// The living player, and where to draw their feet.
    own: Option<(Soldier, Vec3)>,
    aim: Aim,
    zooming: bool,
    players: Vec<Player>,
    pads: Vec<(Handle<Node>, Option<WeaponId>)>,
    projectiles: Vec<(Handle<Node>, Option<Vec3>)>,
    /// The camera's place and direction, if they are not the player's own.
    outside: Option<(Vec3, Aim)>,
}

impl Frame {
    pub fn seen_from(self, outside: Option<(Vec3, Aim)>) -> Self {
        Self { outside, own: self.own.filter(|_| outside.is_none()), ..self }
    }
}

struct Player {
    id: NetId,
    node: Handle<Node>,
    /// The stand-in that the prefab shows in the editor.
    preview: Option<Handle<Node>>,
    character: Option<u8>,
    pose: Option<Pose>,
    weapon: WeaponId,
}

pub(super) struct Presenter {
    kit: Kit,
    camera: Camera,
    viewpoint: Viewpoint,
    first_person: FirstPerson,
    puppets: BTreeMap<NetId, Puppet>,
    displays: Vec<(Handle<Node>, Mount)>,
    effects: Effects,
    speakers: Speakers,
    own_gait: Gait,
    seconds: f64,
}

/// Sets the place and the turn of a node that may be missing from a user's model.
fn put(graph: &mut Graph, node: Handle<Node>, place: Vec3, turn: Quat) {
    if let Ok(node) = graph.try_get_node_mut(node) {
        node.local_transform_mut().set_position(place.into()).set_rotation(turn.into());
    }
}

fn named(graph: &Graph, root: Handle<Node>, name: &str) -> Handle<Node> {
    graph.find_by_name(root, name).map(|(handle, _)| handle).unwrap_or_default()
}

fn rotation_of(aim: Aim) -> Quat {
    Quat::from_rotation_y(aim.yaw_radians()) * Quat::from_rotation_x(-aim.pitch_radians())
}

/// Moves `value` towards `target` by the same share each second at any frame rate.
fn ease(value: &mut f32, target: f32, rate: f32, dt: f32) {
    *value = target + (*value - target) * (-rate * dt).exp();
}

impl Presenter {
    pub fn new(scene: &mut Scene, kit: Kit) -> Self {
        let camera = Camera::new(scene);
        let first_person = FirstPerson::new(scene, &kit, camera.node());
        let (viewpoint, puppets, displays, effects, speakers, own_gait) = Default::default();
        Self {
            kit,
            camera,
            viewpoint,
            first_person,
            puppets,
            displays,
            effects,
            speakers,
            own_gait,
            seconds: 0.0,
        }
    }

    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// The share of the usual field of view that is shown.
    pub fn zoom(&self) -> f32 {
        self.viewpoint.zoom()
    }

    /// The player whom a spectator follows.
    pub fn followed(&self) -> Option<NetId> {
        self.viewpoint.followed()
    }

    /// Lets a spectator's keys steer the camera.
    pub fn spectate(&mut self, view: &MatchView, controls: &mut Controls, dt: f32) {
        self.viewpoint.spectate(view, controls, dt);
    }

    pub fn observe(&self, view: &MatchView, aim: Aim, zooming: bool) -> Frame {
        let node = |id| view.objects().node_of(id).unwrap_or_default();
        let player = |(id, stats): (NetId, &PlayerStats)| Player {
            id,
            node: node(id),
            preview: view.script::<Appearance>(id).map(|appearance| *appearance.preview),
            character: stats.competes().then(|| stats.character()),
            pose: view.pose_of(id),
            weapon: view
                .script::<Inventory>(id)
                .map(|inventory| inventory.loadout().current)
                .unwrap_or_default(),
        };
        Frame {
            me: view.me(),
            own: view.soldier().zip(view.drawn_feet()),
            aim,
            zooming,
            outside: None,
            players: view.scripts().map(player).collect(),
            pads: view
                .scripts::<WeaponSpawner>()
                .map(|(id, spawner)| (node(id), spawner.offer()))
                .collect(),
            projectiles: view
                .scripts::<Projectile>()
                .map(|(id, shot)| (node(id), shot.place_at(view.drawn_time())))
                .collect(),
        }
    }

    pub fn draw(&mut self, scene: &mut Scene, frame: &Frame, cues: &[Cue], dt: f32) {
        self.seconds += f64::from(dt);
        let (eye, aim) =
            frame.outside.unwrap_or(self.viewpoint.advance(frame, cues, &self.kit, dt));
        self.camera.place(&mut scene.graph, eye, aim, self.viewpoint.zoom());
        let own_pose =
            frame.own.map(|(soldier, feet)| Pose { feet, ..Pose::of(&soldier.body, frame.aim) });
        if let Some(sound) = self.own_gait.advance(own_pose, dt) {
            self.speakers.play(&mut scene.graph, self.kit.sounds(sound), None);
        }
        self.first_person.animate(
            scene,
            &self.kit,
            frame,
            &self.own_gait,
            self.viewpoint.zoom(),
            dt,
        );
        self.effects.advance(&mut scene.graph, &self.kit.world, dt);
        self.draw_players(scene, frame, own_pose, dt);
        self.draw_things(scene, frame);
        cues.iter().for_each(|cue| self.perform(&mut scene.graph, frame, cue));
    }

    fn draw_players(&mut self, scene: &mut Scene, frame: &Frame, own_pose: Option<Pose>, dt: f32) {
        for (_, puppet) in
            self.puppets.extract_if(.., |id, _| frame.players.iter().all(|player| player.id != *id))
        {
            scene.graph.remove_node(puppet.root());
        }
        for player in &frame.players {
            // Whatever a designer has added to the prefab follows the player.
            let pose = if player.id == frame.me { own_pose } else { player.pose };
            scene.graph[player.node].set_visibility(pose.is_some());
            pose.inspect(|pose| {
                PlayerController::pose_node(&mut scene.graph[player.node], pose.feet, pose.aim)
            });
            if let Some(preview) =
                player.preview.filter(|&preview| scene.graph.is_valid_handle(preview))
            {
                scene.graph[preview].set_visibility(false);
            }
            let Some(model) = player
                .character
                .and_then(|number| self.kit.appearance.character(number))
                .filter(|_| player.id != frame.me)
            else {
                continue;
            };
            let puppet = self.puppets.entry(player.id).or_insert_with(|| Puppet::new(scene, model));
            puppet.hold(scene, self.kit.model_of(player.weapon));
            if let Some(sound) = puppet.animate(&mut scene.graph, player.pose, dt) {
                self.speakers.play(
                    &mut scene.graph,
                    self.kit.sounds(sound),
                    player.pose.map(|pose| pose.feet),
                );
            }
        }
    }

    fn draw_things(&mut self, scene: &mut Scene, frame: &Frame) {
        let angle = |speed: f64| (self.seconds * speed % std::f64::consts::TAU) as f32;
        for &(pad, offer) in &frame.pads {
            if self.displays.iter().all(|(known, _)| *known != pad) {
                self.displays.push((
                    pad,
                    Mount::new(
                        Some(named(&scene.graph, pad, "Display"))
                            .filter(|node| node.is_some())
                            .unwrap_or(pad),
                    ),
                ));
            }
            for (_, display) in self.displays.iter_mut().filter(|(known, _)| *known == pad) {
                let shown = display.hold(scene, offer.and_then(|weapon| self.kit.model_of(weapon)));
                let turn = Quat::from_rotation_y(angle(1.6));
                put(
                    &mut scene.graph,
                    shown,
                    turn * Vec3::NEG_Z * 0.35 + Vec3::Y * 0.06 * angle(2.0).sin(),
                    turn,
                );
                scene.graph.try_get_node_mut(shown).into_iter().for_each(|node| {
                    _ = node.local_transform_mut().set_scale(Vec3::splat(1.9).into())
                });
            }
        }
        for &(node, place) in &frame.projectiles {
            scene.graph[node].set_visibility(place.is_some());
            put(
                &mut scene.graph,
                node,
                place.unwrap_or_default(),
                Quat::from_rotation_y(angle(20.0)) * Quat::from_rotation_x(0.2),
            );
        }
    }

    fn perform(&mut self, graph: &mut Graph, frame: &Frame, cue: &Cue) {
        let (sound, place) = match *cue {
            Cue::Shot { shooter, shot } => {
                return self.fire(graph, frame, shooter, shot).unwrap_or_default();
            }
            Cue::Blast { weapon, place } => {
                self.kit
                    .weapon(weapon)
                    .inspect(|(spec, look)| self.effects.blast(graph, look, place, spec.blast_m));
                (Sound::Blast, Some(place))
            }
            Cue::Death { victim, killer, .. } => {
                if killer == Some(frame.me) {
                    self.speakers.play(graph, self.kit.sounds(Sound::Kill), None);
                }
                let seen = self
                    .puppets
                    .get_mut(&victim)
                    .and_then(|puppet| Some((puppet.fall()?, puppet.root())));
                seen.inspect(|&(feet, root)| self.effects.shatter(graph, root, feet));
                if seen.is_none() && victim != frame.me {
                    return;
                }
                (Sound::Death, seen.map(|(feet, _)| feet))
            }
            Cue::Hurt { .. } => (Sound::Hurt, None),
            Cue::HitLanded => (Sound::Hit, None),
            Cue::PickedUp { .. } => (Sound::Pickup, None),
            _ => return,
        };
        self.speakers.play(graph, self.kit.sounds(sound), place);
    }

    /// Flies the shot again, against the players as drawn, only to know where to draw it.
    fn fire(&mut self, graph: &mut Graph, frame: &Frame, shooter: NetId, shot: Shot) -> Option<()> {
        let ((weapon, look), tuning) = (self.kit.weapon(shot.weapon)?, &self.kit.rules.movement);
        let is_own = shooter == frame.me;
        let (eye, muzzle) = if is_own {
            (frame.own?.0.body.eye(tuning), self.first_person.kick(graph, weapon))
        } else {
            let pose = frame.players.iter().find(|player| player.id == shooter)?.pose?;
            (pose.eye(tuning), self.puppets.get_mut(&shooter).and_then(|puppet| puppet.kick(graph)))
        };
        let muzzle = muzzle.unwrap_or(eye - Vec3::Y * 0.2);
        self.speakers.play(graph, &look.sounds, (!is_own).then_some(eye));
        self.effects.flash(
            graph,
            look,
            muzzle,
            shot.aim.direction(),
            if is_own { first_person::SCALE } else { 1.0 },
        );

        let own = frame.own.map(|(soldier, _)| (frame.me, Pose::of(&soldier.body, frame.aim)));
        let targets: Vec<_> = frame
            .players
            .iter()
            .filter_map(|player| Some((player.id, player.pose?)))
            .chain(own)
            .filter(|(id, _)| *id != shooter)
            .collect();
        for mut bullet in shot.bullets(weapon, eye).filter(|_| weapon.projectile.is_empty()) {
            let end = std::iter::repeat_with(|| {
                bullet.fly(&self.kit.world, tuning, targets.iter().copied())
            })
            .take(120)
            .find(|flight| *flight != Flight::Flying);
            let size = (weapon.damage / 15.0).sqrt().clamp(0.5, 2.0);
            self.effects.tracer(graph, look, muzzle, bullet.position, size);
            // Sparks on one's own body would fill the screen.
            if let Some(Flight::Struck(impact)) =
                end.filter(|_| bullet.position.distance(self.camera.eye()) > 1.2)
            {
                self.effects.sparks(
                    graph,
                    look,
                    bullet.position,
                    impact.normal,
                    if weapon.pellets > 1 { 0 } else { 4 },
                );
            }
        }
        Some(())
    }
}
