//! The middle of the screen: each weapon's crosshair, the marks of a hit and a kill, and the scope.

use super::Canvas;
use super::strokes::{arc, band, line};
use crate::audio::{Mixer, Sound};
use crate::gui::theme::{DANGER, INK, SMOKE, tint};
use egui::{Color32, Stroke, Vec2, vec2};
use ringer_game::Cue;
use ringer_online::client::MatchView;
use ringer_rules::weapons::{Crosshair, Loadout};
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

#[derive(Default)]
pub(super) struct Reticle {
    /// The levels of a hit, a kill and a shot jump to 1 when one happens, and fade to 0.
    hit: f32,
    kill: f32,
    shot: f32,
}

impl Reticle {
    pub fn update(&mut self, view: &MatchView, cues: &[Cue], mixer: &mut Mixer, dt: f32) {
        for (level, seconds) in
            [(&mut self.hit, 0.25), (&mut self.kill, 0.6), (&mut self.shot, 0.14)]
        {
            *level = (*level - dt / seconds).max(0.0);
        }
        for cue in cues {
            match *cue {
                // Pellets that land together sound once.
                Cue::HitLanded if self.hit < 1.0 => {
                    self.hit = 1.0;
                    mixer.play(Sound::HIT, None);
                }
                Cue::Death { killer, .. } if killer == Some(view.me()) => {
                    self.kill = 1.0;
                    mixer.play(Sound::KILL, None);
                }
                Cue::Shot { shooter, .. } if shooter == view.me() => self.shot = 1.0,
                _ => {}
            }
        }
    }

    pub fn show_scope(&self, &Canvas { painter, screen, camera, .. }: &Canvas) {
        if !camera.is_scoped() {
            return;
        }
        let (centre, radius, dark) =
            (screen.center(), screen.height() * 0.47, Color32::from_rgb(8, 9, 12));
        let rim = (Vec2::splat(radius), dark);
        band(painter, centre, (Vec2::splat(radius * 0.82), Color32::TRANSPARENT), rim);
        band(painter, centre, rim, (Vec2::splat(screen.size().length()), dark));
        for way in [Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT, Vec2::UP] {
            let at = |share: f32| centre + way * radius * share;
            painter.line_segment([at(0.04), at(0.6)], Stroke::new(1.0_f32, dark));
            painter.line_segment([at(0.6), at(1.0)], Stroke::new(4.0_f32, dark));
            for share in [0.15, 0.3, 0.45] {
                painter.line_segment(
                    [at(share) + way.rot90() * 5.0, at(share) - way.rot90() * 5.0],
                    Stroke::new(1.0_f32, dark),
                );
            }
        }
    }

    pub fn show(&self, &Canvas { painter, screen, view, camera, .. }: &Canvas, loadout: &Loadout) {
        let Some(weapon) = view.rules().arsenal.get(loadout.current) else { return };
        let (centre, magazine) = (screen.center(), loadout.magazine(loadout.current));
        let colour = if magazine.overheated { DANGER } else { Color32::WHITE };
        let narrowing = if camera.zoom() < 0.95 { weapon.aimed_spread } else { 1.0 };
        let spread = weapon.spread_deg.to_radians().tan() * narrowing / camera.half_height()
            * screen.height()
            / 2.0;
        let gap = |least: f32| spread.max(least) + 3.0 * self.shot;
        let path = |points: &[Vec2]| {
            line(painter, points.iter().map(|point| centre + *point).collect(), 2.0, colour)
        };
        let curve = |radius, middle: f32, sweep: f32| {
            line(painter, arc(centre, radius, middle - sweep / 2.0, sweep), 2.0, colour)
        };
        let quarters = [0.0, 1.0, 2.0, 3.0].map(|quarter| quarter * FRAC_PI_2);
        match weapon.crosshair {
            Crosshair::Cross => quarters
                .map(Vec2::angled)
                .iter()
                .for_each(|&way| path(&[way * gap(5.0), way * (gap(5.0) + 7.0)])),
            Crosshair::Ring => {
                quarters.iter().for_each(|quarter| curve(gap(14.0), quarter + FRAC_PI_4, 1.15))
            }
            Crosshair::Dot => curve(gap(6.0), 0.0, TAU),
            Crosshair::Arc => {
                curve(gap(12.0), -FRAC_PI_2, PI);
                for (drop, half) in [(11.0, 7.0), (20.0, 5.0), (29.0, 3.0)] {
                    path(&[vec2(-half, drop), vec2(half, drop)]);
                }
            }
            Crosshair::Brackets => [-1.0, 1.0].iter().for_each(|side| {
                let x = gap(11.0) * side;
                path(&[
                    vec2(x - 4.0 * side, -8.0),
                    vec2(x, -8.0),
                    vec2(x, 8.0),
                    vec2(x - 4.0 * side, 8.0),
                ]);
            }),
            Crosshair::Twin => [-1.0, 1.0].iter().for_each(|side| {
                let x = gap(9.0) * side;
                path(&[vec2(x + 7.0 * side, -7.0), vec2(x, 0.0), vec2(x + 7.0 * side, 7.0)]);
            }),
            Crosshair::Cone => [0.0, 1.0, 2.0]
                .iter()
                .for_each(|third| curve(gap(22.0), third * TAU / 3.0 - FRAC_PI_2, 1.0)),
        }
        painter.circle(centre, 1.4, colour, Stroke::new(1.0_f32, Color32::from_black_alpha(170)));

        // The pool is shown here too while it runs low, since the eye is here.
        let (left, outside) =
            (magazine.rounds(weapon) / weapon.pool as f32, gap(26.0) - 3.0 * self.shot + 12.0);
        if left < 0.5 || magazine.overheated {
            line(painter, arc(centre, outside, 0.5, -1.0), 2.5, INK.gamma_multiply(0.3));
            line(
                painter,
                arc(centre, outside, 0.5, -2.0 * left.min(0.5)),
                2.5,
                if magazine.overheated { DANGER } else { tint(weapon) },
            );
        }
        let charge = loadout.charged(weapon);
        if charge > 0.0 {
            line(painter, arc(centre, outside + 7.0, -FRAC_PI_2, charge * TAU), 3.5, tint(weapon));
        }
        for (level, [from, to], width, colour) in
            [(self.hit, [9.0, 17.0], 2.5, Color32::WHITE), (self.kill, [11.0, 27.0], 4.0, DANGER)]
        {
            for way in quarters
                .iter()
                .filter(|_| level > 0.0)
                .map(|quarter| Vec2::angled(quarter + FRAC_PI_4))
            {
                let ends = [from, to].map(|reach| centre + way * (reach + 4.0 * (1.0 - level)));
                line(painter, ends.to_vec(), width, colour.gamma_multiply((level * 2.0).min(1.0)));
            }
        }
    }
}

/// Marks where the mouse points in a twin-stick mode.
pub(super) fn show_pointer(&Canvas { painter, screen, view, twin_stick, is_clear, .. }: &Canvas) {
    let Some(sticks) = twin_stick else { return };
    if sticks.on_gamepad || !is_clear || view.own_body().is_none() {
        return;
    }
    let at = screen.center() + vec2(sticks.pointer.x, sticks.pointer.y) * screen.height() / 2.0;
    for quarter in 0..4_u8 {
        line(painter, arc(at, 11.0, f32::from(quarter) * TAU / 4.0 + 0.3, 0.97), 2.2, INK);
    }
    painter.circle(at, 2.0, INK, (1.0_f32, SMOKE));
}
