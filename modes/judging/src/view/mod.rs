//! The screens of a judging session: the rules before each round, and who was who at the end.

use crate::ledger::{Reveal, Revealed};
use crate::rules::Judging;
use ringer_game::objects::Registry;
use ringer_rules::printable;
use ringer_view::egui::{Align2, Grid, Label, RichText, ScrollArea, Ui, Vec2};
use ringer_view::hud::{Canvas, HudPart};
use ringer_view::theme::{self, ACCENT, GOOD, GRAPHITE, INK, MUTED, bold, caption, heading};
use ringer_view::{Action, ModeView};

pub(crate) fn register(registry: Registry) -> Registry {
    registry.with(ModeView::new(&Judging).hud(|| Screens))
}

struct Screens;

impl HudPart for Screens {
    fn show_waiting_screen(&self, canvas: &Canvas) -> bool {
        briefing(canvas);
        true
    }

    fn show_results_screen(&self, canvas: &Canvas) -> bool {
        let Some(Reveal { participants }) = canvas.view.summary() else { return false };
        reveal(canvas.ui, &participants);
        true
    }
}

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

/// The rules hide the warm-up, in which the order of arrival would give the bots away.
fn briefing(canvas: &Canvas) {
    let &Canvas { ui, view, .. } = canvas;
    let [fire, second] = [Action::Fire, Action::Aim].map(|action| canvas.key_for(action));
    let gun =
        view.rules().arsenal.iter().find(|(_, weapon)| weapon.tags).map_or(0, |(_, gun)| gun.key);
    let rules = [
        "Some of the players are people, and some are bots. Play as you normally would.".to_owned(),
        format!("Weapon {gun} harms nobody. Hit a player with it to tag them:"),
        format!("{fire}: a bot        {second}: a person"),
        "Only you see your tags. You may change them, and the last of a round counts.".to_owned(),
    ];
    let wait = view.status().ends.map(|ends| view.seconds_until(ends).ceil());
    ui.painter().rect_filled(ui.ctx().content_rect(), 0, GRAPHITE);
    theme::panel(ui, "briefing", (Align2::CENTER_CENTER, Vec2::ZERO), 720.0, |ui| {
        ui.vertical_centered(|ui| {
            heading(ui, &view.mode().title().to_uppercase(), 48.0, INK);
            for (number, rule) in rules.into_iter().enumerate() {
                let text = RichText::new(rule);
                ui.label(if number == 2 {
                    text.font(bold(22.0)).color(ACCENT)
                } else {
                    text.size(17.0)
                });
            }
            ui.add_space(12.0);
            caption(
                ui,
                &wait.map_or("WAITING FOR THE OTHERS".to_owned(), |wait| {
                    format!("THE ROUND BEGINS IN {wait:.0} S")
                }),
            );
        });
    });
}

fn reveal(ui: &Ui, revealed: &[Revealed]) {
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
