//! The sounds and effects of doors, lifts, buttons, teleporters and water.

use super::Stage;
use super::effects::{Form, Particle, Sprite, glow_of};
use crate::audio::Sound;
use glam::{Vec3, Vec4};
use ringer_rules::NetId;
use ringer_rules::collision::{Bounds, MoverKind, Portal, World};
use ringer_rules::movement::Pose;
use std::collections::BTreeMap;
use std::f32::consts::TAU;

const PORTAL_COLOUR: [u8; 3] = [220, 90, 255];
const FOAM: Vec4 = Vec4::new(0.75, 0.9, 1.0, 0.7);
/// Metres beyond which a teleporter's lights are not worth drawing.
const ORNAMENT_RANGE: f32 = 45.0;
/// Someone who appears or vanishes within this many metres of a teleporter's end has used it.
const BY_PORTAL_M: f32 = 0.6;
/// The depth of water at which someone has plunged in, in metres.
const PLUNGE_M: f32 = 0.6;

#[derive(Default)]
pub(super) struct MachineryScene {
    /// The velocity of each mover in the last frame. It is empty in the first.
    velocities: Vec<Vec3>,
    /// Everyone who was drawn in the last frame.
    poses: BTreeMap<NetId, Pose>,
}

impl MachineryScene {
    pub fn animate(&mut self, stage: &mut Stage) {
        let world: &World = &stage.assets.world;
        self.sound_movers(stage, world);
        if world.portals().is_empty() && world.liquids().is_empty() {
            return;
        }
        for portal in world.portals() {
            light_portal(stage, portal);
        }
        let before = std::mem::replace(&mut self.poses, stage.frame.poses().collect());
        for (&id, pose) in &self.poses {
            show_passage(stage, world, id, before.get(&id), Some(pose));
        }
        for (&id, pose) in before.iter().filter(|(id, _)| !self.poses.contains_key(id)) {
            show_passage(stage, world, id, Some(pose), None);
        }
        if let Some(water) = &stage.assets.water {
            // The ripples' rates are whole tenths, so they all come round together.
            let seconds = (stage.seconds % (10.0 * std::f64::consts::TAU)) as f32;
            water.data_ref().set_property("seconds", seconds);
        }
        if world.liquid_at(stage.camera.eye()).is_some() {
            submerge(stage, world);
        }
    }

    fn sound_movers(&mut self, stage: &mut Stage, world: &World) {
        let velocities = (0..world.movers().len()).map(|index| world.velocity_of(index)).collect();
        let before = std::mem::replace(&mut self.velocities, velocities);
        for (index, (&was, &now)) in before.iter().zip(&self.velocities).enumerate() {
            let mover = &world.movers()[index];
            if mover.group() != index || (was, now) == (Vec3::ZERO, Vec3::ZERO) {
                continue;
            }
            // The sound comes from just outside the mover, which would otherwise muffle it.
            let place = Some(nearest_in(world.extent_of(index).grown(0.15), stage.camera.eye()));
            let (starts, stops) = (now != was && now != Vec3::ZERO, now == Vec3::ZERO);
            match mover.kind {
                MoverKind::Button if starts && now.dot(mover.travel) > 0.0 => {
                    stage.mixer.play(Sound::PRESS, place)
                }
                MoverKind::Button => {}
                _ if stops => stage.mixer.play(Sound::CLUNK, place),
                MoverKind::Door if starts => stage.mixer.play(Sound::SLIDE, place),
                _ => stage.mixer.sustain(Sound::MOTOR, index as u32, place, 1.0),
            }
        }
    }
}

fn nearest_in(bounds: Bounds, point: Vec3) -> Vec3 {
    point.max(bounds.centre - bounds.half).min(bounds.centre + bounds.half)
}

/// Specks rise through the entrance, and a ring sinks down a narrow one.
fn light_portal(stage: &mut Stage, portal: &Portal) {
    let (extent, colour) = (portal.volume.extent(), glow_of(PORTAL_COLOUR));
    if nearest_in(extent, stage.camera.eye()).distance(stage.camera.eye()) > ORNAMENT_RANGE {
        return;
    }
    for _ in 0..stage.effects.times(14.0, stage.dt) {
        let spot = stage.effects.scatter() / 2.0;
        let place = portal.volume.placement.transform_point3(spot.with_y(spot.y.min(0.0)));
        stage.effects.mote(place, colour);
    }
    if (extent.half.x - extent.half.z).abs() < 0.1 && extent.half.x < 1.0 {
        let foot = extent.centre - Vec3::Y * extent.half.y;
        let column = Sprite::new(Form::Column, foot, 0.75, colour.with_w(0.5));
        stage.effects.show(Sprite { age: 1.0, ..column.along(Vec3::Y * extent.half.y * 2.4) });
        for offset in [0.0, 0.5] {
            let age = (stage.spin(0.5) / TAU + offset).fract();
            let place = foot + Vec3::Y * extent.half.y * 2.0 * (1.0 - age);
            let fading = colour.with_w((age * (1.0 - age) * 6.0).min(1.0));
            stage.effects.show(Sprite::new(Form::Ring, place, 0.7, fading).flat(Vec3::Y));
        }
    }
}

/// Shows that someone has teleported or plunged in since the last frame. A client may be told of
/// only one end of a teleport.
fn show_passage(
    stage: &mut Stage,
    world: &World,
    id: NetId,
    before: Option<&Pose>,
    now: Option<&Pose>,
) {
    let (tuning, is_own) = (&stage.assets.rules.movement, stage.frame.is_seen_through(id));
    let by_entrance = |pose: &&Pose| {
        let body = tuning.bounds(pose.feet, false).grown(BY_PORTAL_M);
        world.portals().iter().any(|portal| portal.volume.touches(body))
    };
    let by_exit = |pose: &&Pose| {
        let mut exits = world.portals().iter();
        pose.teleports > 0 && exits.any(|portal| portal.exit.distance(pose.feet) < BY_PORTAL_M)
    };
    let ends = match (before, now) {
        (Some(a), Some(b)) if a.life == b.life && a.teleports != b.teleports => [before, now],
        (Some(_), Some(_)) => [None; 2],
        _ => [before.filter(by_entrance), now.filter(by_exit)],
    };
    for pose in ends.into_iter().flatten().filter(|_| !is_own) {
        stage.effects.shimmer(pose.feet, glow_of(PORTAL_COLOUR));
        stage.mixer.play(Sound::TELEPORT, Some(pose.feet + Vec3::Y));
    }
    if is_own && let [Some(_), Some(arrived)] = ends {
        stage.effects.shimmer(arrived.feet, glow_of(PORTAL_COLOUR));
        stage.mixer.play(Sound::TELEPORT, None);
    }

    let is_wet = |pose: &Pose| world.liquid_at(pose.feet + Vec3::Y * PLUNGE_M).is_some();
    if let Some((before, now)) = before.zip(now).filter(|(before, now)| before.leads_to(now))
        && is_wet(before) != is_wet(now)
    {
        let surface = now.feet + Vec3::Y * PLUNGE_M;
        stage.mixer.play(Sound::PLUNGE, (!is_own).then_some(surface));
        let ring = Sprite::new(Form::Ring, surface, 0.4, FOAM).flat(Vec3::Y);
        stage.effects.add(Particle::new(ring, 0.9).growing(2.0));
        for _ in 0..12 {
            let velocity = stage.effects.scatter().with_y(2.0) * 2.0;
            let drop = Particle::new(Sprite::new(Form::Puff, surface, 0.1, FOAM), 0.6);
            stage.effects.add(drop.moving(velocity, 0.5, -12.0).growing(0.2));
        }
    }
}

/// Bubbles rise about a camera that is under water.
fn submerge(stage: &mut Stage, world: &World) {
    stage.mixer.sustain(Sound::SUBMERGED, 0, None, 1.0);
    for _ in 0..stage.effects.times(25.0, stage.dt) {
        let ahead = stage.camera.eye() + stage.camera.aim().direction() * 3.0;
        let place = ahead + stage.effects.scatter() * 2.0;
        if [0.0, 0.5].iter().all(|&rise| world.liquid_at(place + Vec3::Y * rise).is_some()) {
            let bubble = Particle::new(Sprite::new(Form::Ring, place, 0.025, FOAM), 1.2);
            stage.effects.add(bubble.moving(Vec3::Y * 0.4, 0.0, 0.0));
        }
    }
}
