//! What tells a player that they are hurt: where from, how much, and when little is left.

use super::Canvas;
use super::strokes::{arc, band, lettering, line, polygon};
use crate::audio::{Mixer, Sound};
use crate::gui::theme::{DANGER, bold};
use crate::scene::ease;
use egui::{Align2, Color32, vec2};
use glam::Vec3;
use ringer_game::Cue;
use ringer_game::scripts::{HealthSync, Phase};
use ringer_online::client::MatchView;

const BEARING_SECONDS: f32 = 1.2;
/// The length of one beat of the warning of low health.
const BEAT_SECONDS: f32 = 1.3;
/// Health does not come back by itself, so the warning is heard only so often after each wound.
const HEARD_BEATS: u8 = 4;

#[derive(Default)]
pub(super) struct DamageHud {
    /// The way that each came from, and how fresh it is, from 1 to 0.
    bearings: Vec<(Vec3, f32)>,
    /// The share of health a moment ago.
    trailing: f32,
    /// How much of the present beat has passed, from 0 to 1.
    beat: f32,
    beats_left: u8,
}

impl DamageHud {
    pub fn trailing_share(&self) -> f32 {
        self.trailing
    }

    pub fn update(&mut self, view: &MatchView, cues: &[Cue], mixer: &mut Mixer, dt: f32) {
        self.bearings.iter_mut().for_each(|(_, level)| *level -= dt / BEARING_SECONDS);
        self.bearings.retain(|(_, level)| *level > 0.0);
        let is_fighting = view.own_body().is_some() && view.status().phase != Phase::Results;
        let Some(health) = view.script::<HealthSync>(view.me()).filter(|_| is_fighting) else {
            return *self = Self::default();
        };
        for cue in cues {
            if let Cue::Hurt { from } = *cue {
                let from = from.normalize_or_zero();
                self.bearings.retain(|(known, _)| known.distance(from) > 0.4);
                self.bearings.push((from, 1.0));
                self.beats_left = HEARD_BEATS;
            }
        }
        ease(&mut self.trailing, health.share(), 3.0, dt);
        self.beat = if health.is_critical() { self.beat + dt / BEAT_SECONDS } else { 1.0 };
        if health.is_critical() && self.beat >= 1.0 {
            self.beat = 0.0;
            if let Some(left) = self.beats_left.checked_sub(1) {
                self.beats_left = left;
                mixer.play(Sound::ALARM, None);
            }
        }
    }

    pub fn show(
        &self,
        &Canvas { painter, screen, camera, twin_stick, .. }: &Canvas,
        health: &HealthSync,
    ) {
        let (centre, pulse) = (screen.center(), (1.0 - self.beat).powi(2));
        let freshest = self.bearings.iter().fold(0.0, |most, (_, level)| level.max(most));
        // From above a hit is plain to see, and an enemy may be at the edge of the picture.
        let flush = if twin_stick.is_some() { 0.25 } else { 0.7 };
        let redness = (flush * freshest.powi(3)).max(if health.is_critical() {
            0.4 + 0.3 * pulse
        } else {
            0.0
        });
        if redness > 0.01 {
            // The inner edge is not quite clear, or it would lose its colour and fade through
            // black.
            let clear = Color32::from_rgba_premultiplied(1, 0, 0, 1);
            let red = Color32::from_rgba_unmultiplied(200, 10, 5, (redness * 255.0) as u8);
            band(painter, centre, (screen.size() * 0.42, clear), (screen.size() * 0.715, red));
        }
        if health.is_critical() {
            let colour = DANGER.gamma_multiply(0.75 + 0.25 * pulse);
            lettering(
                painter,
                screen.center_bottom() - vec2(0.0, 96.0),
                Align2::CENTER_BOTTOM,
                "LOW HEALTH",
                bold(16.0),
                colour,
            );
        }
        for &(from, level) in &self.bearings {
            let bearing = vec2(from.dot(camera.aim().right()), -from.dot(camera.aim().forward()));
            if bearing.length() > 0.1 && twin_stick.is_none() {
                let (way, colour) =
                    (bearing.normalized(), DANGER.gamma_multiply((level * 2.0).min(1.0)));
                line(painter, arc(centre, 120.0, way.angle() - 0.3, 0.6), 6.0, colour);
                polygon(
                    painter,
                    centre + way * 125.0,
                    &[way.rot90() * 11.0, way * 15.0, way.rot90() * -11.0],
                    colour,
                );
            }
        }
    }
}
