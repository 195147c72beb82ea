//! What stands about the arena or flies through it: pickups, projectiles, pads and hazards.

use super::effects::{Form, Sprite, glow_of};
use super::figures::Mount;
use super::frame::Prop;
use super::supplies::{sound_of, supply_colour};
use super::{Stage, joint_of, place_of, projectiles, put, resize, reveal};
use crate::audio::Sound;
use fyrox::core::pool::Handle;

use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::{Quat, Vec3, Vec4};
use ringer_game::scripts::{Pickup, WeaponSpawner};
use ringer_rules::NetId;
use ringer_rules::collision::{Danger, Pad};
use ringer_rules::weapons::WeaponId;
use std::collections::BTreeMap;

const WEAPON_SCALE: f32 = 1.9;
/// Metres beyond which small ornaments are not worth drawing.
const ORNAMENT_RANGE: f32 = 45.0;
/// A pickup that goes within this many metres of the player's eyes is taken to be their own. They
/// have run on by the time that the server's news of it arrives.
const OWN_PICKUP_M: f32 = 4.0;
/// The colour, in sRGB, of a mode's markers that belong to no team.
pub const MARKER_COLOUR: [u8; 3] = [255, 214, 40];

/// The part of a prop that moves.
struct PropModel {
    node: Handle<Node>,
    item: Handle<Node>,
    rest: Vec3,
    weapon: Mount,
    last: Prop,
}

#[derive(Default)]
pub(super) struct Props(BTreeMap<NetId, PropModel>);

impl Props {
    pub fn animate(&mut self, stage: &mut Stage) {
        let frame = stage.frame;
        self.0.retain(|id, model| {
            frame.props.iter().any(|(known, node, _)| (known, *node) == (id, model.node))
        });
        for &(id, node, prop) in &frame.props {
            let model =
                self.0.entry(id).or_insert_with(|| PropModel::new(&stage.scene.graph, node, prop));
            model.animate(stage, prop);
        }
        let world = &stage.assets.world;
        world.pads().iter().for_each(|pad| jump_pad(stage, pad));
        (0..).zip(world.dangers()).for_each(|(number, danger)| hazard(stage, number, danger));
    }
}

impl PropModel {
    fn new(graph: &Graph, node: Handle<Node>, last: Prop) -> Self {
        let name = if matches!(last, Prop::Weapon(_)) { "Display" } else { "Item" };
        let (item, rest) = joint_of(graph, node, name);
        Self {
            node,
            item,
            rest,
            weapon: Mount::new(if item.is_some() { item } else { node }),
            last,
        }
    }

    fn animate(&mut self, stage: &mut Stage, prop: Prop) {
        let Some(floor) = place_of(&stage.scene.graph, self.node) else { return };
        let last = std::mem::replace(&mut self.last, prop);
        // A pickup shimmers in this colour when it is taken or comes back.
        let mut shimmer = None;
        match prop {
            Prop::Weapon(offer) => {
                self.offer_weapon(stage, floor, offer);
                shimmer = Some(glow_of([255, 190, 70]));
            }
            Prop::Supply { supply, is_offered } => {
                let colour = glow_of(supply_colour(supply));
                float_item(stage, (self.item, self.rest), floor, is_offered.then_some(colour));
                shimmer = Some(colour);
            }
            Prop::Projectile(place) => {
                reveal(&mut stage.scene.graph, self.node, place.is_some());
                if let (Prop::Projectile(last), Some(place)) = (last, place) {
                    let glow = stage.assets.glow_of_projectile(&stage.scene.graph[self.node]);
                    projectiles::show(stage, self.node, last, place, glow);
                }
            }
        }
        if let Some(colour) = shimmer
            && last != prop
        {
            stage.effects.shimmer(floor, colour);
            self.sound_taking(stage, floor, prop);
        }
    }

    /// Lets those in earshot hear that someone else has emptied it. A player's own pickups are
    /// heard by their cues.
    fn sound_taking(&self, stage: &mut Stage, floor: Vec3, prop: Prop) -> Option<()> {
        let node = &stage.scene.graph[self.node];
        let (sound, heard_m) = match prop {
            Prop::Weapon(None) => (Sound::PICKUP, *node.try_get_script::<WeaponSpawner>()?.heard_m),
            Prop::Supply { supply, is_offered: false } => {
                (sound_of(supply), *node.try_get_script::<Pickup>()?.heard_m)
            }
            _ => return None,
        };
        let distance = floor.distance(stage.camera.eye());
        let is_own = stage.frame.own.is_some() && distance < OWN_PICKUP_M;
        if distance <= heard_m && !is_own && sound != Sound::POWER {
            stage.mixer.play(sound, Some(floor + Vec3::Y));
        }
        Some(())
    }

    fn offer_weapon(&mut self, stage: &mut Stage, floor: Vec3, offer: Option<WeaponId>) {
        self.weapon.hold(stage.scene, offer.and_then(|weapon| stage.assets.model_of(weapon)));
        let Some((_, look)) = offer.and_then(|weapon| stage.assets.weapon(weapon)) else { return };
        let (turn, bob) =
            (Quat::from_rotation_y(stage.spin(0.25)), Vec3::Y * 0.06 * stage.wave(0.35));
        let graph = &mut stage.scene.graph;
        let middle = Vec3::new(
            self.weapon.foregrip(graph).x / 2.0,
            0.0,
            if self.weapon.is_pair(graph) { 0.1 } else { 0.18 },
        );
        put(graph, self.weapon.root(), bob - turn * middle * WEAPON_SCALE, turn);
        resize(graph, self.weapon.root(), Vec3::splat(WEAPON_SCALE));
        halo(stage, floor, look.glow);
    }
}

/// Spins and bobs `item` over a light that stands on `floor`, as a pickup does. With no colour, the
/// item is hidden. `rest` is its position at rest, as [`joint_of`] gives it.
pub fn float_item(
    stage: &mut Stage,
    (item, rest): (Handle<Node>, Vec3),
    floor: Vec3,
    colour: Option<Vec4>,
) {
    let turn = Quat::from_rotation_y(stage.spin(0.25));
    let bob = Vec3::Y * 0.06 * stage.wave(0.35);
    reveal(&mut stage.scene.graph, item, colour.is_some());
    put(&mut stage.scene.graph, item, rest + bob, turn);
    if let Some(colour) = colour {
        halo(stage, floor, colour);
    }
}

/// The light that something to take stands in.
fn halo(stage: &mut Stage, floor: Vec3, colour: Vec4) {
    let column = Sprite::new(Form::Column, floor, 0.75, colour.with_w(0.42)).along(Vec3::Y * 2.0);
    stage.effects.show(Sprite { age: 1.0, ..column });
    let is_near = floor.distance(stage.camera.eye()) < ORNAMENT_RANGE;
    for _ in 0..stage.effects.times(if is_near { 3.0 } else { 0.0 }, stage.dt) {
        let place = floor + stage.effects.scatter().with_y(0.3) * 0.45;
        stage.effects.mote(place, colour);
    }
}

/// Shows, for this frame, a shaft of light above `foot` that can be seen over walls.
pub fn beacon(stage: &mut Stage, foot: Vec3, colour: Vec4) {
    let shaft = Sprite::new(Form::Column, foot + Vec3::Y * 2.0, 0.3, colour.with_w(0.6))
        .along(Vec3::Y * 26.0);
    stage.effects.show(Sprite { age: 0.9, ..shaft });
}

/// Rings that rise along the start of its throw.
fn jump_pad(stage: &mut Stage, pad: &Pad) {
    let way = pad.velocity.normalize_or(Vec3::Y);
    for offset in [0.0, 1.0 / 3.0, 2.0 / 3.0] {
        let age = (stage.spin(0.7) / std::f32::consts::TAU + offset).fract();
        let colour = glow_of([20, 200, 255]).with_w((1.0 - age) * (age * 8.0).min(1.0));
        let ring = Sprite::new(
            Form::Ring,
            pad.centre + Vec3::Y * 0.2 + way * age * 2.6,
            pad.radius * (0.9 - 0.4 * age),
            colour,
        );
        stage.effects.show(ring.flat(Vec3::Y.lerp(way, age).normalize_or(Vec3::Y)));
    }
}

/// Embers rise from it, and it is heard from its nearest point.
fn hazard(stage: &mut Stage, number: u32, danger: &Danger) {
    let (extent, eye) = (danger.extent(), stage.camera.eye());
    let nearest = eye.clamp(extent.centre - extent.half, extent.centre + extent.half);
    if nearest.distance(eye) > ORNAMENT_RANGE {
        return;
    }
    stage.mixer.sustain(Sound::HAZARD, number, Some(nearest + Vec3::Y * 0.1), 1.0);
    for _ in
        0..stage.effects.times((extent.half.x * extent.half.z * 2.0).clamp(3.0, 40.0), stage.dt)
    {
        let place = danger.placement.transform_point3(stage.effects.scatter() / 2.0);
        stage.effects.mote(place, glow_of([255, 110, 20]));
    }
}
