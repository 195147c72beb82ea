//! Shots and blasts as they are seen and heard.

use super::Stage;
use crate::audio::Sound;
use glam::Vec3;
use ringer_rules::NetId;
use ringer_rules::collision::World;
use ringer_rules::weapons::{Flight, Shot, Trigger, WeaponId};

const FLASH_SECONDS: f32 = 0.055;
/// Ticks for which a pellet is followed.
const LONGEST_FLIGHT: usize = 120;
/// A shot of this much damage leaves a line in the air.
const HEAVY_DAMAGE: f32 = 50.0;
/// The most pellets of one shot that get a tracer. The rest leave only their marks.
const MAX_TRACERS: usize = 10;

/// The light at a muzzle that has just fired.
#[derive(Default)]
pub struct Flash {
    shot: Shot,
    seconds_left: f32,
}

impl Flash {
    pub fn light(&mut self, shot: Shot) {
        *self = Self { shot, seconds_left: FLASH_SECONDS };
    }

    pub fn is_alt(&self) -> bool {
        self.shot.alt
    }

    pub fn is_lit(&self) -> bool {
        self.seconds_left > 0.0
    }

    pub(super) fn show(&mut self, stage: &mut Stage, muzzle: Option<Vec3>, scale: f32) {
        if let (true, Some(muzzle), Some((weapon, look))) =
            (self.is_lit(), muzzle, stage.assets.weapon(self.shot.weapon))
        {
            let force =
                (weapon.pellet_damage() * weapon.pellets as f32 / 15.0).powf(0.25).clamp(0.6, 1.7);
            stage.effects.flash(muzzle, self.shot.aim.direction(), 0.26 * force * scale, look.glow);
        }
        self.seconds_left -= stage.dt;
    }
}

/// Flies the shot again, against the bodies as drawn, only to know where to draw it. Returns those
/// whom it strikes.
pub(super) fn fire(
    stage: &mut Stage,
    shooter: NetId,
    shot: Shot,
    muzzle: Option<Vec3>,
) -> Vec<NetId> {
    let frame = stage.frame;
    let (assets, mut struck) = (stage.assets, Vec::new());
    let tuning = &assets.rules.movement;
    let (Some((weapon, look)), Some(pose)) = (assets.weapon(shot.weapon), frame.pose_of(shooter))
    else {
        return struck;
    };
    let own = frame.own.filter(|_| shooter == frame.me);
    let eye = own.map_or(pose.eye(tuning), |own| own.soldier.body.eye(tuning));
    let muzzle = muzzle.unwrap_or(eye - Vec3::Y * 0.2);
    stage.mixer.play_clips(&look.sounds, own.is_none().then_some(eye));
    if !weapon.projectile.is_empty() {
        return struck;
    }

    let is_jet = weapon.trigger == Trigger::Continuous;
    let targets: Vec<_> = frame.poses().filter(|(id, _)| *id != shooter && !is_jet).collect();
    for (number, mut bullet) in shot.bullets(weapon, eye).enumerate() {
        let end =
            std::iter::repeat_with(|| bullet.fly(&assets.world, tuning, targets.iter().copied()))
                .take(LONGEST_FLIGHT)
                .find(|flight| *flight != Flight::Flying);
        let (place, is_light) = (bullet.position, weapon.pellets > 1);
        if is_jet {
            let carried = own.map_or(Vec3::ZERO, |own| own.soldier.body.velocity);
            stage.effects.flame(muzzle, place, carried, look.glow);
        } else if bullet.damage >= HEAVY_DAMAGE {
            stage.effects.rail(muzzle, place, look.glow);
        } else if number < MAX_TRACERS {
            stage.effects.tracer(muzzle, place, if is_light { 0.025 } else { 0.05 }, look.glow);
        }
        let Some(Flight::Struck(impact)) = end else { continue };
        match impact.victim {
            // Sparks on one's own body would fill the screen.
            Some(victim) if victim == frame.me => {}
            Some(victim) => {
                stage.effects.strike(place, impact.normal, look.glow, is_light);
                struck.push(victim);
            }
            // A mark would stay behind in the air when the mover went on.
            None if is_on_mover(&assets.world, place) => {
                if !is_jet {
                    stage.effects.sparks(place, impact.normal, 5.0, 4, look.glow);
                }
                if number == 0 && !is_jet {
                    stage.mixer.play(Sound::IMPACT, Some(place + impact.normal * 0.1));
                }
            }
            None if is_jet => {
                // A jet is still narrow near its nozzle.
                stage.effects.scorch(place, impact.normal, (place.distance(eye) * 0.2).min(0.4))
            }
            None => {
                stage.effects.impact(place, impact.normal, look.glow, is_light);
                if number == 0 {
                    stage.mixer.play(Sound::IMPACT, Some(place + impact.normal * 0.1));
                }
            }
        }
    }
    struck
}

fn is_on_mover(world: &World, place: Vec3) -> bool {
    world.movers_struck(place, 0.0).next().is_some()
}

pub(super) fn blast(stage: &mut Stage, weapon: WeaponId, place: Vec3) {
    let Some((weapon, look)) = stage.assets.weapon(weapon) else { return };
    stage.effects.blast(place, weapon.blast_m, look.glow);
    stage.mixer.play(Sound::BLAST, Some(place));
    let sides = [Vec3::NEG_Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|side| side * 0.6);
    if let Some((side, hit)) = sides
        .into_iter()
        .find_map(|side| Some((side, stage.assets.world.cast(place, place + side)?)))
        && !is_on_mover(&stage.assets.world, place + side * hit.fraction)
    {
        stage.effects.scorch(place + side * hit.fraction, hit.normal, weapon.blast_m * 0.45);
    }
}
