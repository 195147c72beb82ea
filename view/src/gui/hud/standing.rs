//! The top of the screen: the compass, the clock, and how the match stands.

use super::pointers::colour_of_marker;
use super::strokes::{diamond, line, polygon};
use super::{Canvas, MARGIN};
use crate::gui::theme::{ACCENT, DANGER, GOOD, GRAPHITE, INK, MUTED, SMOKE, bold, rgb, tab};
use crate::scene::team_colour;
use egui::{Align2, FontId, Pos2, Rect, Stroke, StrokeKind, Vec2, pos2, vec2};
use ringer_game::scripts::{Phase, PlayerStats};
use ringer_game::simulation::Marker;
use ringer_rules::{Aim, Team};
use std::f32::consts::{FRAC_PI_2, TAU};

const COMPASS: Vec2 = vec2(320.0, 22.0);
const CLOCK: Vec2 = vec2(104.0, 34.0);
const COLUMN: f32 = 228.0;
/// The clock turns red for the last of these.
const HURRY_SECONDS: u32 = 30;

/// `time` replaces the time that is left. The left column starts at `corner`, and the result is the
/// place where it goes on.
pub(super) fn show(
    canvas: &Canvas,
    markers: &[Marker],
    time: Option<String>,
    corner: Pos2,
) -> Pos2 {
    if canvas.twin_stick.is_none() {
        let top = canvas.screen.center_top() + vec2(0.0, MARGIN);
        compass(canvas, markers, Align2::CENTER_TOP.anchor_size(top, COMPASS));
    }
    clock(canvas, time, clock_rect(canvas));
    let is_each_for_themselves = canvas.view.mode().teams().is_empty();
    tasks(canvas, if is_each_for_themselves { leaders(canvas, corner) } else { corner })
}

fn clock_rect(canvas: &Canvas) -> Rect {
    let compass = if canvas.twin_stick.is_none() { COMPASS.y + 4.0 } else { 0.0 };
    Align2::CENTER_TOP.anchor_size(canvas.screen.center_top() + vec2(0.0, MARGIN + compass), CLOCK)
}

/// Where a team's score is drawn: Blue's to the left of the clock, and Orange's to the right.
pub fn team_score_rect(canvas: &Canvas, team: Team) -> Rect {
    let side = if team == Team::Blue { -1.0 } else { 1.0 };
    let centre = clock_rect(canvas).center() + vec2(side * (CLOCK.x / 2.0 + 34.0), 0.0);
    Rect::from_center_size(centre, vec2(60.0, CLOCK.y))
}

/// North is +Z. The compass spans half a turn, and a marker beyond that waits at the nearer end.
fn compass(canvas: &Canvas, markers: &[Marker], strip: Rect) {
    let &Canvas { painter, camera, .. } = canvas;
    painter.rect_filled(strip, 4, SMOKE);
    let offset = |aim: Aim| -camera.aim().turn_to(aim).0 / FRAC_PI_2;
    let spot = |offset: f32| strip.center() + vec2(offset * (strip.width() / 2.0 - 12.0), 0.0);
    for step in 0..24_u8 {
        let offset = offset(Aim::from_radians(-f32::from(step) / 24.0 * TAU, 0.0));
        let (at, ink) = (spot(offset), INK.gamma_multiply((1.0 - offset.powi(4)).max(0.0)));
        if offset.abs() < 1.0 && step % 6 == 0 {
            painter.text(
                at,
                Align2::CENTER_CENTER,
                ["N", "E", "S", "W"][usize::from(step / 6)],
                bold(13.0),
                ink,
            );
        } else if offset.abs() < 1.0 {
            painter.vline(
                at.x,
                at.y - 3.0..=at.y + 3.0,
                Stroke::new(1.5_f32, ink.gamma_multiply(0.55)),
            );
        }
    }
    polygon(painter, strip.center_top(), &[vec2(-5.0, -4.0), vec2(5.0, -4.0), vec2(0.0, 3.0)], INK);
    for marker in markers {
        let (offset, colour) =
            (offset(Aim::towards(marker.place - camera.eye())), colour_of_marker(marker));
        if offset.abs() < 1.0 {
            diamond(painter, spot(offset), 7.0, colour);
        } else {
            let side = offset.signum();
            polygon(
                painter,
                spot(side),
                &[vec2(-3.0 * side, -7.0), vec2(7.0 * side, 0.0), vec2(-3.0 * side, 7.0)],
                colour,
            );
        }
    }
}

fn clock(canvas: &Canvas, time: Option<String>, face: Rect) {
    let &Canvas { painter, view, .. } = canvas;
    let status = view.status();
    let left = status.ends.map(|ends| view.seconds_until(ends).ceil() as u32);
    let (text, size, ink) = match (status.phase, left) {
        (Phase::Lobby, _) => ("WARM-UP".to_owned(), 15.0, ACCENT),
        (Phase::Countdown, _) => ("GET READY".to_owned(), 15.0, ACCENT),
        (_, _) if let Some(time) = time => (time, 22.0, INK),
        (_, None) => ("NO LIMIT".to_owned(), 15.0, MUTED),
        (_, Some(left)) => (
            format!("{}:{:02}", left / 60, left % 60),
            22.0,
            if left < HURRY_SECONDS { DANGER } else { INK },
        ),
    };
    painter.rect_filled(face, 4, SMOKE);
    painter.text(face.center(), Align2::CENTER_CENTER, text, bold(size), ink);
    if view.mode().has_teams() {
        for team in Team::BOTH {
            team_score(canvas, team);
        }
    }
    let team = view
        .script::<PlayerStats>(view.me())
        .and_then(PlayerStats::team)
        .filter(|_| view.mode().has_teams());
    let goal = status.score_limit.map(|limit| format!("First to {limit}"));
    let detail: Vec<_> = match status.phase {
        Phase::Lobby => vec![
            format!("Waiting for players: {} of {}", view.standings().len(), status.min_players),
            "Esc to change your name".to_owned(),
        ],
        Phase::Countdown => [view.mode().title().to_owned()].into_iter().chain(goal).collect(),
        _ => team.map(|team| format!("You are {}", team.name())).into_iter().chain(goal).collect(),
    };
    if !detail.is_empty() {
        let at = face.center_bottom() + vec2(0.0, 4.0);
        tab(
            painter,
            at,
            Align2::CENTER_TOP,
            FontId::proportional(12.5),
            &[(&detail.join(" · "), INK)],
        );
    }
}

fn team_score(canvas: &Canvas, team: Team) {
    let &Canvas { painter, view, .. } = canvas;
    let rect = team_score_rect(canvas, team);
    painter.rect_filled(rect, 4, rgb(team_colour(team)));
    let ink = if team == Team::Blue { INK } else { GRAPHITE };
    painter.text(
        rect.center(),
        Align2::CENTER_CENTER,
        view.status().team_scores[team as usize],
        bold(24.0),
        ink,
    );
}

/// The best three, with this player in the place of the third if they are further down.
fn leaders(&Canvas { painter, view, .. }: &Canvas, mut corner: Pos2) -> Pos2 {
    let standings = view.standings();
    let shown = crate::gui::scores::best_and_own(&standings, 3, view.me());
    for (place, (id, stats)) in shown.filter(|_| view.status().phase == Phase::Playing) {
        let (row, ink) = (
            Rect::from_min_size(corner, vec2(190.0, 22.0)),
            if *id == view.me() { ACCENT } else { INK },
        );
        painter.rect_filled(row, 3, SMOKE);
        painter.text(
            row.left_center() + vec2(14.0, 0.0),
            Align2::CENTER_CENTER,
            place,
            bold(12.0),
            MUTED,
        );
        let figure = view.cell(view.mode().columns()[0], *id);
        let at = row.right_center() - vec2(9.0, 0.0);
        let figure = painter.text(at, Align2::RIGHT_CENTER, figure, bold(14.0), ink);
        let name = painter.with_clip_rect(row.with_max_x(figure.left() - 6.0));
        name.text(
            row.left_center() + vec2(28.0, 0.0),
            Align2::LEFT_CENTER,
            stats.name(),
            FontId::proportional(14.0),
            ink,
        );
        corner.y += 25.0;
    }
    corner
}

fn tasks(&Canvas { painter, view, .. }: &Canvas, mut corner: Pos2) -> Pos2 {
    for task in view.tasks() {
        let text = if task.optional { format!("Optional: {}", task.text) } else { task.text };
        let ink = if task.done || task.optional { MUTED } else { INK };
        let galley = painter.layout(text, FontId::proportional(14.0), ink, COLUMN);
        let row = Rect::from_min_size(corner, galley.size() + vec2(40.0, 10.0));
        painter.rect_filled(row, 3, SMOKE);
        painter.galley(corner + vec2(30.0, 5.0), galley, ink);
        let mark = pos2(corner.x + 15.0, corner.y + 13.5);
        if task.done {
            line(
                painter,
                vec![mark + vec2(-5.0, 0.0), mark + vec2(-1.0, 4.0), mark + vec2(6.0, -5.0)],
                2.2,
                GOOD,
            );
        } else {
            painter.rect_stroke(
                Rect::from_center_size(mark, Vec2::splat(11.0)),
                2,
                Stroke::new(1.5_f32, ink),
                StrokeKind::Inside,
            );
        }
        corner.y = row.bottom() + 3.0;
    }
    corner
}
