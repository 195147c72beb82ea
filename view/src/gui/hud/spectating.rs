//! The HUD of someone with no body: a spectator, or a player who waits to spawn.

use super::Canvas;
use super::strokes::{arc, lettering, line};
use crate::gui::theme::{ACCENT, INK, MUTED, bold, colour_of, tab};
use crate::settings::Action;
use egui::{Align2, Color32, FontId, vec2};
use ringer_game::Cue;
use ringer_game::scripts::{PlayerStats, Respawner};
use ringer_online::client::MatchView;
use ringer_rules::NetId;
use std::f32::consts::{FRAC_PI_2, TAU};

/// Seconds in which the picture comes back after a spawn.
const RETURN_SECONDS: f32 = 0.35;
const VEIL: Color32 = Color32::from_rgb(14, 8, 10);

#[derive(Default)]
pub(super) struct SpectatorHud {
    /// What ended the last life, and with what.
    cause: Option<(String, String)>,
    seconds_dead: f32,
    /// How dark the picture is, from 0 for clear to 1 for black.
    darkness: f32,
}

fn is_spectating(view: &MatchView) -> bool {
    view.script::<PlayerStats>(view.me()).is_some_and(|stats| stats.spectating)
}

fn seconds_to_wait(view: &MatchView) -> f32 {
    view.script::<Respawner>(view.me())
        .and_then(Respawner::due)
        .map_or(0.0, |due| view.seconds_until(due))
}

impl SpectatorHud {
    pub fn update(&mut self, view: &MatchView, cues: &[Cue], dt: f32) {
        let awaits_turn = view.script::<Respawner>(view.me()).is_some_and(|it| it.due().is_none());
        if view.own_body().is_some() || is_spectating(view) || awaits_turn {
            self.seconds_dead = 0.0;
            self.darkness = (self.darkness - dt / RETURN_SECONDS).max(0.0);
            self.cause.take_if(|_| self.darkness > 0.0);
        } else {
            self.seconds_dead += dt;
            self.darkness =
                (self.seconds_dead / (self.seconds_dead + seconds_to_wait(view)).max(1e-3)).powi(2)
                    * 0.65
                    + 0.25;
        }
        for cue in cues {
            if let Cue::Death { victim, killer, weapon } = *cue
                && victim == view.me()
            {
                let weapon = weapon.and_then(|weapon| view.rules().arsenal.get(weapon));
                let headline = match (killer, weapon) {
                    (Some(killer), _) => format!("Destroyed by {}", view.name_of(killer)),
                    (None, Some(_)) => "Destroyed by your own blast".to_owned(),
                    (None, None) => "Destroyed by the arena".to_owned(),
                };
                self.cause = Some((
                    headline,
                    weapon.map(|weapon| weapon.name.to_uppercase()).unwrap_or_default(),
                ));
            }
        }
    }

    /// The last of the fade, over a new life.
    pub fn show_return(&self, canvas: &Canvas) {
        if canvas.view.own_body().is_some() && self.darkness > 0.0 {
            canvas.painter.rect_filled(canvas.screen, 0, VEIL.gamma_multiply(self.darkness));
        }
    }

    pub fn show(&self, canvas: &Canvas, followed: Option<NetId>, has_eyes: bool) {
        let &Canvas { painter, screen, view, settings, is_clear, .. } = canvas;
        let at = screen.center_bottom() - vec2(0.0, 64.0);
        if is_spectating(view) {
            let (name, colour) = followed.map_or(("Free camera".to_owned(), INK), |id| {
                let state = if view.pose_of(id).is_some() { "" } else { " · respawning" };
                (view.name_of(id) + state, colour_of(view, id))
            });
            let [fire, aim, jump] =
                [Action::Fire, Action::Aim, Action::Jump].map(|action| settings.key_for(action));
            let other = if followed.is_some() { "  free camera" } else { "  follow" };
            let mut keys = vec![(&*fire, INK), ("  next     ", MUTED)];
            if has_eyes {
                keys.extend([(&*aim, INK), ("  their eyes     ", MUTED)]);
            }
            keys.extend([(&*jump, INK), (other, MUTED)]);
            let title = tab(painter, at, Align2::CENTER_BOTTOM, bold(24.0), &[(&name, colour)]);
            if view.delay_s() > 0 {
                let (late, above) = (format!("{} S LATE", view.delay_s()), vec2(0.0, -4.0));
                let at = title.center_top() + above;
                tab(painter, at, Align2::CENTER_BOTTOM, bold(13.0), &[(&late, ACCENT)]);
            }
            tab(
                painter,
                at + vec2(0.0, 4.0),
                Align2::CENTER_TOP,
                FontId::proportional(14.0),
                &keys,
            );
            return;
        }
        painter.rect_filled(screen, 0, VEIL.gamma_multiply(self.darkness));
        let (wait, dial) = (seconds_to_wait(view), at - vec2(0.0, 16.0));
        if wait == 0.0 || !is_clear {
            return;
        }
        line(painter, arc(dial, 30.0, 0.0, TAU), 4.0, INK.gamma_multiply(0.25));
        line(
            painter,
            arc(dial, 30.0, -FRAC_PI_2, TAU * self.seconds_dead / (self.seconds_dead + wait)),
            4.0,
            ACCENT,
        );
        lettering(
            painter,
            dial,
            Align2::CENTER_CENTER,
            &format!("{:.0}", wait.ceil()),
            bold(30.0),
            INK,
        );
        if let Some((headline, weapon)) = &self.cause {
            lettering(
                painter,
                dial - vec2(0.0, 70.0),
                Align2::CENTER_BOTTOM,
                headline,
                bold(28.0),
                INK,
            );
            lettering(
                painter,
                dial - vec2(0.0, 66.0),
                Align2::CENTER_TOP,
                weapon,
                bold(14.0),
                ACCENT,
            );
        }
    }
}
