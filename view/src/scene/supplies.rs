//! The colour and the sound of each supply, and the glow of a player who has the power.

use super::Stage;
use super::effects::{Form, Sprite, glow_of};
use crate::audio::Sound;
use glam::Vec3;
use ringer_game::scripts::Supply;

/// A supply's colour in sRGB, in the arena and on the HUD.
pub(crate) fn supply_colour(supply: Supply) -> [u8; 3] {
    match supply {
        Supply::Health => [50, 235, 90],
        Supply::Jetpack => [40, 190, 255],
        Supply::Armour => [255, 212, 38],
        Supply::Power => [214, 110, 255],
    }
}

pub(super) fn sound_of(supply: Supply) -> Sound {
    match supply {
        Supply::Health => Sound::HEALTH,
        Supply::Jetpack => Sound::JETPACK,
        Supply::Armour => Sound::ARMOUR,
        Supply::Power => Sound::POWER,
    }
}

/// Rings rise round the body, so that the power is told by its shape as well as by its colour.
pub(super) fn aura(stage: &mut Stage, feet: Vec3) {
    let colour = glow_of([170, 40, 255]);
    let column = Sprite::new(Form::Column, feet, 0.8, colour.with_w(0.6)).along(Vec3::Y * 2.8);
    stage.effects.show(Sprite { age: 1.0, ..column });
    for offset in [0.0, 1.0 / 3.0, 2.0 / 3.0] {
        let age = (stage.spin(0.9) / std::f32::consts::TAU + offset).fract();
        let fade = ((1.0 - age) * 3.0).min(1.0);
        let ring = Sprite::new(Form::Ring, feet + Vec3::Y * age * 2.1, 0.85, colour.with_w(fade));
        stage.effects.show(ring.flat(Vec3::Y));
    }
    for _ in 0..stage.effects.times(20.0, stage.dt) {
        let place = feet + Vec3::Y + stage.effects.scatter() * Vec3::new(0.5, 0.8, 0.5);
        stage.effects.mote(place, colour);
    }
}
