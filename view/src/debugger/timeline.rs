//! The controls of a replay: pause, speed, and a bar to seek with.

use super::palette::WARNING;
use super::{Playhead, Probe};
use egui::{Align2, Area, Frame, Id, Key, Rect, Sense, Ui, vec2};
use ringer_rules::TICK_RATE;

const SPEEDS: [f32; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
/// Ticks that a key skips.
const SKIP: u32 = 10 * TICK_RATE;

fn clock(tick: u32) -> String {
    format!("{}:{:02}", tick / TICK_RATE / 60, tick / TICK_RATE % 60)
}

/// Letters that no action has by default, since the free camera is steered meanwhile.
fn follow_keys(ui: &Ui, probe: &Probe, playhead: &Playhead) {
    let pressed = |key| {
        let is_press = |event: &egui::Event| matches!(*event, egui::Event::Key { key: it, pressed: true, repeat: false, .. } if it == key);
        !ui.ctx().egui_wants_keyboard_input() && ui.input(|input| input.events.iter().any(is_press))
    };
    let speed = probe.speed();
    let wanted = [
        (Key::K, Some(f32::from(speed == 0.0))),
        (Key::O, SPEEDS.into_iter().find(|&faster| faster > speed)),
        (Key::U, SPEEDS.into_iter().rfind(|&slower| slower < speed)),
    ];
    for (key, speed) in wanted {
        if let Some(speed) = speed
            && pressed(key)
        {
            probe.set_speed(speed);
        }
    }
    if pressed(Key::J) {
        probe.seek(playhead.tick.saturating_sub(SKIP));
    } else if pressed(Key::L) {
        probe.seek(playhead.tick + SKIP);
    }
}

fn bar(ui: &mut Ui, probe: &Probe, playhead: &Playhead) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::click_and_drag());
    let pointed = response
        .interact_pointer_pos()
        .map(|at| ((at.x - rect.left()) / rect.width()).clamp(0.0, 1.0));
    let share = pointed.unwrap_or(playhead.tick as f32 / playhead.length.max(1) as f32);
    ui.painter().rect_filled(rect, 3, ui.visuals().widgets.inactive.bg_fill);
    ui.painter().rect_filled(
        rect.split_left_right_at_fraction(share).0,
        3,
        ui.visuals().selection.bg_fill,
    );
    if response.clicked() || response.drag_stopped() {
        probe.seek((share * playhead.length as f32) as u32);
    }
}

/// Stays in a corner of `free` while a replay is shown.
pub(super) fn show(ui: &Ui, free: Rect, probe: &Probe) {
    let Some(playhead) = probe.playhead() else { return };
    follow_keys(ui, probe, &playhead);
    let area = Area::new(Id::unique("timeline")).pivot(Align2::LEFT_BOTTOM).fade_in(false);
    area.fixed_pos(free.left_bottom() + vec2(16.0, -16.0)).show(ui.ctx(), |ui| {
        Frame::new().fill(ui.visuals().window_fill).corner_radius(6).inner_margin(10).show(
            ui,
            |ui| {
                ui.set_width((free.width() - 52.0).min(330.0));
                ui.spacing_mut().button_padding = vec2(5.0, 3.0);
                ui.spacing_mut().item_spacing = vec2(3.0, 4.0);
                ui.horizontal_wrapped(|ui| {
                    let speed = probe.speed();
                    if ui.selectable_label(speed == 0.0, "Pause").clicked() {
                        probe.set_speed(f32::from(speed == 0.0));
                    }
                    for choice in SPEEDS {
                        if ui.selectable_label(speed == choice, format!("{choice}×")).clicked() {
                            probe.set_speed(choice);
                        }
                    }
                });
                ui.horizontal(|ui| {
                    ui.label(format!("{} / {} ", clock(playhead.tick), clock(playhead.length)));
                    bar(ui, probe, &playhead);
                });
                match &playhead.fault {
                    Some(fault) => ui.colored_label(WARNING, fault),
                    None => ui.small("K pause · J L skip · U O speed · Esc frees the mouse"),
                };
            },
        );
    });
}
