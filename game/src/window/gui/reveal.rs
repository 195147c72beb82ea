//! The screen that ends a judging session: who was who, and who was fooled.

use super::theme::{self, ACCENT, GOOD, INK, MUTED, bold, caption, heading};
use crate::lab::votes::Revealed;
use egui::{Align2, Grid, Label, RichText, ScrollArea, Ui, Vec2};
use ringer_rules::printable;

fn out_of(part: u32, whole: u32) -> String {
    match whole {
        0 => "–".to_owned(),
        _ => format!("{:.0}%  ({part} of {whole})", 100.0 * f64::from(part) / f64::from(whole)),
    }
}

fn cell(ui: &mut Ui, width: f32, text: RichText) {
    ui.scope(|ui| {
        ui.set_width(width);
        ui.add(Label::new(text).truncate());
    });
}

pub(super) fn show(ui: &Ui, revealed: &[Revealed]) {
    let humanness = |one: &Revealed| f64::from(one.human_verdicts) / f64::from(one.verdicts.max(1));
    let mut ranked: Vec<_> = revealed.iter().collect();
    ranked.sort_by(|a, b| humanness(b).total_cmp(&humanness(a)));
    theme::dim(ui);
    theme::panel(ui, "reveal", (Align2::CENTER_CENTER, Vec2::ZERO), 820.0, |ui| {
        ui.vertical_centered(|ui| heading(ui, "WHO WAS WHO", 48.0, INK));
        let rows = |ui: &mut Ui| {
            let titles = ["NAME", "WAS A", "PLAYED AS", "TAKEN FOR A PERSON", "JUDGED RIGHTLY"];
            titles.into_iter().for_each(|title| caption(ui, title));
            ui.end_row();
            for one in ranked {
                let (kind, colour) = if one.is_bot { ("bot", ACCENT) } else { ("person", GOOD) };
                cell(ui, 180.0, RichText::new(printable(&one.name)).font(bold(16.0)));
                cell(ui, 70.0, RichText::new(kind).font(bold(16.0)).color(colour));
                cell(ui, 230.0, RichText::new(printable(&one.aliases.join(", "))).color(MUTED));
                cell(ui, 160.0, RichText::new(out_of(one.human_verdicts, one.verdicts)));
                cell(ui, 130.0, RichText::new(out_of(one.right, one.given)));
                ui.end_row();
            }
        };
        ScrollArea::vertical()
            .min_scrolled_height(440.0)
            .max_height(440.0)
            .show(ui, |ui| Grid::new("revealed").striped(true).show(ui, rows));
        ui.vertical_centered(|ui| caption(ui, "THE SESSION IS OVER · ESC OPENS THE MENU"));
    });
}
