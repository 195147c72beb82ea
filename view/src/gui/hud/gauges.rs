//! The bottom of the screen: health, armour, fuel and power, the weapons that are owned, and the
//! one in hand.

use super::icons::Icons;
use super::strokes::{bar, cells};
use super::{Canvas, MARGIN};
use crate::gui::theme::{DANGER, GOOD, INK, MUTED, SMOKE, bold, tint};
use crate::scene::supply_colour;
use crate::settings::Action;
use egui::{Align2, Color32, Rect, Stroke, StrokeKind, Vec2, pos2, vec2};
use ringer_game::scripts::{HealthSync, Inventory, Supply};
use ringer_online::client::Soldier;
use ringer_rules::weapons::{Gauge, Loadout};

/// The size of the panels in the two lower corners of the screen.
pub const GAUGE_SIZE: Vec2 = vec2(228.0, 72.0);
const SLOT: Vec2 = vec2(66.0, 44.0);
const FUEL: Color32 = Color32::from_rgb(70, 200, 255);
const STRIP_TITLE_WIDTH: f32 = 84.0;
/// The seconds of power that fill its bar.
const POWER_BAR_S: f32 = 15.0;
/// A larger pool is shown in tenths.
const MOST_CELLS: u32 = 30;

pub(super) fn show(canvas: &Canvas, soldier: &Soldier) {
    let area = canvas.screen.shrink(MARGIN);
    let left = Align2::LEFT_BOTTOM.anchor_size(area.left_bottom(), GAUGE_SIZE);
    let right = Align2::RIGHT_BOTTOM.anchor_size(area.right_bottom(), GAUGE_SIZE);
    show_health(canvas, left);
    let top = show_armour(canvas, left).unwrap_or(left);
    if let Some(fuel) = soldier.body.fuel() {
        let track = strip(canvas, top, "JETPACK", INK).1;
        cells(canvas.painter, track, 1, &[(fuel, FUEL)]);
    }
    show_power(canvas, right);
    show_pool(canvas, right, &soldier.loadout);
    show_slots(
        canvas,
        area.with_min_x(left.right() + 10.0).with_max_x(right.left() - 10.0),
        &soldier.loadout,
    );
}

/// Draws the background of a gauge, and returns the rectangle for the bar at its foot.
pub fn gauge_panel(canvas: &Canvas, rect: Rect) -> Rect {
    canvas.painter.rect_filled(rect, 5, SMOKE);
    let inside = rect.shrink2(vec2(13.0, 11.0));
    inside.with_min_y(inside.bottom() - 9.0)
}

/// Draws the gauge of the player's own health.
pub fn show_health(canvas: &Canvas, rect: Rect) {
    let Some(health) = canvas.view.script::<HealthSync>(canvas.view.me()) else { return };
    let (painter, track) = (canvas.painter, gauge_panel(canvas, rect));
    let (fill, ink) = if health.is_critical() { (DANGER, DANGER) } else { (GOOD, INK) };
    cells(painter, track, 10, &[(canvas.trailing_health, INK), (health.share(), fill)]);
    let cross = track.left_top() + vec2(11.0, -23.0);
    for size in [vec2(22.0, 7.5), vec2(7.5, 22.0)] {
        painter.rect_filled(Rect::from_center_size(cross, size), 1, fill);
    }
    painter.text(
        cross + vec2(21.0, 0.0),
        Align2::LEFT_CENTER,
        format!("{:.0}", health.health()),
        bold(38.0),
        ink,
    );
}

pub(super) fn supply_ink(supply: Supply) -> Color32 {
    let [red, green, blue] = supply_colour(supply);
    Color32::from_rgb(red, green, blue)
}

/// Draws a low panel with a title on top of `below`. Returns it, and the rectangle for its bar.
fn strip(&Canvas { painter, .. }: &Canvas, below: Rect, title: &str, ink: Color32) -> (Rect, Rect) {
    let rect = Align2::LEFT_BOTTOM
        .anchor_size(below.left_top() - vec2(0.0, 4.0), vec2(below.width(), 24.0));
    painter.rect_filled(rect, 5, SMOKE);
    let inside = rect.shrink2(vec2(13.0, 8.5));
    painter.text(inside.left_center(), Align2::LEFT_CENTER, title, bold(11.5), ink);
    (rect, inside.with_min_x(inside.left() + STRIP_TITLE_WIDTH))
}

/// Returns its panel, if there is any armour to show.
fn show_armour(canvas: &Canvas, below: Rect) -> Option<Rect> {
    let health = canvas.view.script::<HealthSync>(canvas.view.me())?;
    let armour = Some(health.armour()).filter(|&armour| armour > 0.0)?;
    let ink = supply_ink(Supply::Armour);
    let (rect, track) = strip(canvas, below, &format!("ARMOUR {armour:.0}"), ink);
    cells(canvas.painter, track, 10, &[(health.armour_share(), ink)]);
    Some(rect)
}

/// The screen has a frame in the power's colour for as long as that lasts.
fn show_power(canvas: &Canvas, below: Rect) {
    let inventory = canvas.view.script::<Inventory>(canvas.view.me());
    let Some(ends) = inventory.and_then(Inventory::power_ends) else { return };
    let (seconds, ink) = (canvas.view.seconds_until(ends).max(0.0), supply_ink(Supply::Power));
    let frame = Stroke::new(5.0_f32, ink.gamma_multiply(0.7));
    canvas.painter.rect_stroke(canvas.screen, 0, frame, StrokeKind::Inside);
    let (_, track) = strip(canvas, below, &format!("POWER {:.0} s", seconds.ceil()), ink);
    cells(canvas.painter, track, 1, &[((seconds / POWER_BAR_S).min(1.0), ink)]);
}

fn show_pool(canvas: &Canvas, rect: Rect, loadout: &Loadout) {
    let Some(weapon) = canvas.view.rules().arsenal.get(loadout.current) else { return };
    let (painter, track, magazine) =
        (canvas.painter, gauge_panel(canvas, rect), loadout.magazine(loadout.current));
    let share = magazine.rounds(weapon) / weapon.pool as f32;
    let (fill, ink) = if magazine.overheated { (DANGER, DANGER) } else { (tint(weapon), INK) };
    let (number, unit, locked) = match weapon.gauge {
        Gauge::Heat => {
            cells(
                painter,
                track,
                1,
                &[(1.0 - share, fill.lerp_to_gamma(DANGER, (1.0 - share).powi(3)))],
            );
            (((1.0 - share) * 100.0).ceil(), "% HEAT".to_owned(), "OVERHEATED")
        }
        Gauge::Rounds => {
            cells(
                painter,
                track,
                if weapon.pool <= MOST_CELLS { weapon.pool } else { 10 },
                &[(share, fill)],
            );
            (magazine.rounds(weapon).floor(), format!("/ {}", weapon.pool), "RELOADING")
        }
    };
    let line = track.top() - 23.0;
    let unit = painter.text(
        pos2(track.right(), line + 14.0),
        Align2::RIGHT_BOTTOM,
        unit,
        bold(12.0),
        MUTED,
    );
    let number = painter.text(
        pos2(unit.left() - 4.0, line),
        Align2::RIGHT_CENTER,
        format!("{number:.0}"),
        bold(38.0),
        ink,
    );
    let title = if magazine.overheated { locked.to_owned() } else { weapon.name.to_uppercase() };
    let beside = painter.with_clip_rect(rect.with_max_x(number.left() - 2.0));
    beside.text(pos2(track.left(), track.top() - 3.0), Align2::LEFT_BOTTOM, title, bold(11.0), ink);
    canvas.icons.draw(
        painter,
        loadout.current,
        Rect::from_min_size(rect.min + vec2(11.0, 7.0), Icons::size(72.0)),
        fill,
    );
}

fn show_slots(
    &Canvas { painter, view, icons, settings, .. }: &Canvas,
    area: Rect,
    loadout: &Loadout,
) {
    let mut owned: Vec<_> =
        view.rules().arsenal.iter().filter(|(id, _)| loadout.owns(*id)).collect();
    owned.sort_by_key(|(_, weapon)| weapon.key);
    let step = (area.width() / owned.len() as f32).min(SLOT.x + 4.0);
    let mut left = area.center().x - step * owned.len() as f32 / 2.0 + 2.0;
    for (id, weapon) in owned.iter().copied().filter(|_| owned.len() > 1) {
        let rect =
            Align2::LEFT_BOTTOM.anchor_size(pos2(left, area.bottom()), vec2(step - 4.0, SLOT.y));
        let (is_held, magazine) = (id == loadout.current, loadout.magazine(id));
        painter.rect_filled(rect, 4, SMOKE);
        if is_held {
            painter.rect_stroke(rect, 4, Stroke::new(2.0_f32, tint(weapon)), StrokeKind::Inside);
        }
        let ink = if is_held { INK } else { MUTED };
        icons.draw(
            painter,
            id,
            Rect::from_center_size(
                rect.center() + vec2(0.0, 1.0),
                Icons::size(rect.width() - 12.0),
            ),
            ink,
        );
        let key = Action::for_weapon(weapon.key as u8)
            .map(|action| settings.key_for(action))
            .unwrap_or_default();
        painter.with_clip_rect(rect).text(
            rect.min + vec2(5.0, 2.0),
            Align2::LEFT_TOP,
            key,
            bold(10.5),
            ink,
        );
        let track = rect.shrink(5.0).with_min_y(rect.bottom() - 7.5);
        bar(
            painter,
            track,
            magazine.rounds(weapon) / weapon.pool as f32,
            if magazine.overheated { DANGER } else { tint(weapon) },
        );
        left += step;
    }
}
