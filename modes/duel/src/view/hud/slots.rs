//! The five actions at the bottom of the screen: what each is now, its key, and when it is ready.

use super::colour_of;
use crate::combat::{Action, Duellist, Repertoire, Slot};
use ringer_rules::TICK_SECONDS;
use ringer_view::Action as Key;
use ringer_view::egui::{
    Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2,
};
use ringer_view::hud::{Canvas, MARGIN, arc, cells};
use ringer_view::theme::{INK, MUTED, SMOKE, bold};
use std::f32::consts::TAU;

const TILE: Vec2 = vec2(122.0, 62.0);
const GAP: f32 = 6.0;

/// `news` is the slot that has just been corrupted.
pub(super) fn show(canvas: &Canvas, own: &Duellist, repertoire: &Repertoire, news: Option<Slot>) {
    let step = (TILE.x + GAP).min((canvas.screen.width() - 2.0 * MARGIN) / 5.0);
    for (place, slot) in (-2_i8..).zip(Slot::ALL) {
        let Some(action) = repertoire.get(own.stance.action_in(slot)) else { continue };
        let foot = canvas.screen.center_bottom() + vec2(f32::from(place) * step, -MARGIN);
        let rect = Align2::CENTER_BOTTOM.anchor_size(foot, vec2(step - GAP, TILE.y));
        tile(canvas, rect, own, action);
        if own.stance.action_in(slot).corrupt {
            let width: f32 = if news == Some(slot) { 4.0 } else { 1.5 };
            canvas.painter.rect_stroke(
                rect,
                5,
                Stroke::new(width, colour_of(action)),
                StrokeKind::Inside,
            );
        }
    }
}

fn tile(canvas: &Canvas, rect: Rect, own: &Duellist, action: &Action) {
    let (painter, slot) = (&canvas.painter.with_clip_rect(rect), action.slot);
    painter.rect_filled(rect, 5, SMOKE);
    let (left_s, colour) = (own.cooldown_s(slot), colour_of(action));
    let act = own.stance.act.filter(|act| act.action.slot == slot);
    let is_cooling = left_s > 0.0 && act.is_none();
    let (ink, lit) = if is_cooling { (MUTED, MUTED.gamma_multiply(0.5)) } else { (INK, colour) };
    let icon = rect.left_top() + vec2(23.0, 25.0);
    if is_cooling && action.cooldown_s > 2.0 {
        painter.text(icon, Align2::CENTER_CENTER, format!("{:.0}", left_s.ceil()), bold(22.0), INK);
    } else {
        glyph(painter, icon, slot, lit);
    }
    painter.text(
        icon + vec2(21.0, 1.0),
        Align2::LEFT_BOTTOM,
        action.name.to_uppercase(),
        bold(13.0),
        ink,
    );
    painter.text(
        icon + vec2(21.0, 3.0),
        Align2::LEFT_TOP,
        key_for(canvas, slot),
        bold(10.5),
        MUTED,
    );

    // A combo has a cell for each step, and those still to come are lit.
    let steps = action.steps.len().max(1) as f32;
    let next =
        act.map(|act| act.step + 1).or(own.chain.filter(|it| it.slot == slot).map(|it| it.step));
    let share = match next {
        Some(next) => 1.0 - f32::from(next) / steps,
        None => 1.0 - left_s / action.cooldown_s.max(TICK_SECONDS),
    };
    let track = rect.shrink(9.0).with_min_y(rect.bottom() - 14.0);
    cells(painter, track, steps as u32, &[(share, if is_cooling { MUTED } else { colour })]);
}

fn key_for(canvas: &Canvas, slot: Slot) -> String {
    let name = |key| canvas.key_for(key);
    match (slot, canvas.is_on_gamepad()) {
        (Slot::Move, true) => "Left stick".to_owned(),
        (Slot::Move, false) => [Key::Forward, Key::Left, Key::Back, Key::Right].map(name).join(" "),
        (Slot::Melee, _) => name(Key::Fire),
        (Slot::Ranged, _) => name(Key::Aim),
        (Slot::Dash, _) => name(Key::Jump),
        (Slot::Signature, _) => name(Key::Sprint),
    }
}

fn glyph(painter: &Painter, centre: Pos2, slot: Slot, colour: Color32) {
    let stroke = Stroke::new(2.6_f32, colour);
    let path = |points: &[[f32; 2]]| {
        painter
            .add(Shape::line(points.iter().map(|&at| centre + Vec2::from(at)).collect(), stroke));
    };
    let spokes = |count: u8, draw: &dyn Fn(Vec2)| {
        (0..count).for_each(|spoke| draw(Vec2::angled(f32::from(spoke) * TAU / f32::from(count))))
    };
    match slot {
        Slot::Move => spokes(4, &|way| {
            path(
                &[way * 7.0 + way.rot90() * 4.5, way * 12.0, way * 7.0 - way.rot90() * 4.5]
                    .map(Into::into),
            )
        }),
        Slot::Melee => {
            path(&[[-11.0, 11.0], [11.0, -11.0]]);
            path(&[[-10.0, 1.0], [-1.0, 10.0]]);
        }
        Slot::Ranged => {
            for y in [-8.0, 0.0, 8.0] {
                path(&[[-11.0, y * 0.4], [3.0, y * 0.85]]);
                painter.circle_filled(centre + vec2(8.5, y), 3.0, colour);
            }
        }
        Slot::Dash => {
            for x in [-11.0, -3.0, 5.0] {
                path(&[[x, -9.0], [x + 7.0, 0.0], [x, 9.0]]);
            }
        }
        Slot::Signature => {
            painter.add(Shape::closed_line(arc(centre, 4.0, 0.0, TAU), stroke));
            spokes(8, &|way| path(&[way * 8.0, way * 13.0].map(Into::into)));
        }
    }
}
