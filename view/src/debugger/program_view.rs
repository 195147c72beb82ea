//! What a bot's program has noted, printed and drawn.

use super::Marks;
use super::palette::{PROGRAM, QUIET, WARNING};
use egui::{Color32, Label, RichText, ScrollArea, Ui};
use glam::{Quat, Vec3};
use ringer_game::programs::{Mark, ProgramView};
use ringer_rules::printable;

const RING_SIDES: u32 = 32;
/// The share of the panel that the notes may take. The rest is for what the program prints.
const NOTES_SHARE: f32 = 0.4;

pub(super) fn show(ui: &mut Ui, program: &ProgramView) {
    ui.separator();
    let title = RichText::new(format!("Program  {}", printable(&program.command))).strong();
    ui.add(Label::new(title).truncate());
    if let Some(fault) = &program.fault {
        ui.colored_label(WARNING, format!("The bot stands still: {}", printable(fault)));
    } else if program.is_starting {
        ui.weak("Starting…");
    }
    if !program.notes.is_empty() {
        let area = ScrollArea::vertical().id_salt("notes").auto_shrink([false, true]);
        area.max_height(ui.available_height() * NOTES_SHARE).show(ui, |ui| {
            for note in &program.notes {
                ui.colored_label(PROGRAM, note);
            }
        });
    }
    ui.weak(if program.printed.is_empty() { "It has printed nothing." } else { "Printed" });
    let area = ScrollArea::vertical().id_salt("printed").auto_shrink(false).stick_to_bottom(true);
    area.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        // The marks under a quoted line of a trace need a typeface of fixed width.
        let is_telling = |line: &&String| line.contains(|it: char| !" ~^".contains(it));
        for line in program.printed.iter().filter(is_telling) {
            ui.colored_label(QUIET, line);
        }
    });
}

pub(super) fn draw(marks: &Marks, program: &ProgramView) {
    for Mark { at, to, radius_m, text, color } in &program.marks {
        let colour =
            color.map_or(PROGRAM, |[red, green, blue]| Color32::from_rgb(red, green, blue));
        if let Some(to) = to {
            marks.line(*at, *to, colour, false);
        }
        if let Some(radius) = radius_m {
            let turn = |side| {
                Quat::from_rotation_y(side as f32 / RING_SIDES as f32 * std::f32::consts::TAU)
            };
            marks
                .outline((0..=RING_SIDES).map(|side| *at + turn(side) * Vec3::X * *radius), colour);
        }
        marks.pin(*at, text, colour, false);
    }
}
