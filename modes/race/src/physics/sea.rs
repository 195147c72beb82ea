//! Gerstner waves. Each point of the water goes round in an ellipse, so it moves sideways too.

use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use glam::{Vec2, Vec3, Vec3Swizzles};
use ringer_rules::{Aim, Moment, TICK_RATE};
use std::f32::consts::TAU;

/// The most waves in a sea, which is as many as the water shader sums.
pub const MAX_WAVES: usize = 4;
/// Sets a wave's speed from its length, in metres a second squared.
const GRAVITY: f32 = 9.81;
/// At 1 the crests would come to a point, and beyond it loop over.
const MAX_SHARPNESS: f32 = 0.8;
/// Metres within which the point of the water that has come to lie over a place is found.
const TOLERANCE: f32 = 0.001;
const MAX_TRIES: usize = 40;
/// A phase counts these in a turn. It is an integer, so that it is as exact after a week as at first.
const PHASE_STEPS: f32 = 4_294_967_296.0;

/// One train of waves, as a designer sets it.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9c07")]
#[visit(optional)]
pub struct Wave {
    /// From trough to crest, in metres.
    #[reflect(min_value = 0.0, max_value = 6.0, step = 0.05)]
    pub height_m: f32,
    /// From crest to crest, in metres. Longer waves run faster.
    #[reflect(min_value = 6.0, max_value = 300.0, step = 1.0)]
    pub length_m: f32,
    /// The way that it runs, in degrees to the left of +Z.
    #[reflect(min_value = -360.0, max_value = 360.0, step = 5.0)]
    pub heading_deg: f32,
    /// How far the water moves sideways for each metre up. More makes sharper crests.
    #[reflect(min_value = 0.0, max_value = 4.0, step = 0.1)]
    pub sway: f32,
}

impl Default for Wave {
    fn default() -> Self {
        Self { height_m: 0.8, length_m: 34.0, heading_deg: 0.0, sway: 1.0 }
    }
}

/// One wave at one moment. Water whose place at rest is `p` has the angle `wave · p - phase`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Term {
    /// How fast the angle grows along X and Z, in radians a metre.
    pub wave: Vec2,
    /// The water rises by this many metres times the sine of the angle.
    pub rise: f32,
    /// The water moves along X and Z by this times the cosine of the angle.
    pub sway: Vec2,
    /// How far the wave has run, in radians.
    pub phase: f32,
}

/// The water of a track, with its waves and its wind.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sea {
    /// The height of still water.
    pub level: f32,
    /// The wind's velocity in metres a second.
    pub wind: Vec3,
    /// Each with the steps by which its phase grows in a tick.
    waves: Vec<(Term, u32)>,
}

/// The water at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Surface {
    /// The height of still water.
    pub level: f32,
    /// One for each wave. The terms of waves that the sea lacks are flat.
    pub terms: [Term; MAX_WAVES],
}

impl Sea {
    /// Takes the first [`MAX_WAVES`], and lessens their sway if together they would loop over.
    pub fn new(level: f32, waves: &[Wave], wind: Vec3) -> Self {
        let term = |wave: &Wave| {
            let way = Aim::from_radians(wave.heading_deg.to_radians(), 0.0).forward().xz();
            let (number, rise) = (TAU / wave.length_m, wave.height_m / 2.0);
            let turns_a_tick = (GRAVITY * number).sqrt() / TAU / TICK_RATE as f32;
            let term = Term { wave: way * number, rise, sway: way * rise * wave.sway, phase: 0.0 };
            (term, (turns_a_tick * PHASE_STEPS) as u32)
        };
        let mut waves: Vec<_> = waves.iter().take(MAX_WAVES).map(term).collect();
        let sharpness: f32 = waves.iter().map(|(term, _)| term.wave.dot(term.sway)).sum();
        waves.iter_mut().for_each(|(term, _)| term.sway *= (MAX_SHARPNESS / sharpness).min(1.0));
        Self { level, wind, waves }
    }

    /// The water at one moment.
    pub fn at(&self, moment: Moment) -> Surface {
        let mut terms = [Term::default(); MAX_WAVES];
        for (now, &(term, pace)) in terms.iter_mut().zip(&self.waves) {
            let steps = moment.tick.0.wrapping_mul(pace);
            let steps = steps.wrapping_add(pace / 256 * u32::from(moment.fraction));
            *now = Term { phase: steps as f32 / PHASE_STEPS * TAU, ..term };
        }
        Surface { level: self.level, terms }
    }
}

impl Surface {
    /// Stands for the water of an arena that has none: it is far below everything.
    pub const NONE: Self = Self {
        level: -10_000.0,
        terms: [Term { wave: Vec2::ZERO, rise: 0.0, sway: Vec2::ZERO, phase: 0.0 }; MAX_WAVES],
    };

    /// Where the water is whose place at rest is above or below `rest`. A buoy goes with it.
    pub fn point(&self, rest: Vec3) -> Vec3 {
        let waves = self.terms.iter().filter(|term| term.rise > 0.0);
        waves.fold(rest.with_y(self.level), |point, term| {
            let (sin, cos) = libm::sincosf(term.wave.dot(rest.xz()) - term.phase);
            point + Vec3::new(term.sway.x * cos, term.rise * sin, term.sway.y * cos)
        })
    }

    /// The height of the water that is above or below `place` now, wherever it has come from.
    pub fn height(&self, place: Vec3) -> f32 {
        let (mut rest, mut height) = (place, self.level);
        for _ in 0..MAX_TRIES {
            let point = self.point(rest);
            let miss = (place - point).with_y(0.0);
            rest += miss;
            height = point.y;
            if miss.length_squared() < TOLERANCE * TOLERANCE {
                break;
            }
        }
        height
    }

    /// How much the water rises in a metre along `reach`, judged between its two ends about `place`.
    pub fn slope(&self, place: Vec3, reach: Vec3) -> f32 {
        (self.height(place + reach) - self.height(place - reach)) / (2.0 * reach.length())
    }
}
