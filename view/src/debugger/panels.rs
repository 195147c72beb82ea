//! The debugger's two side panels, its controls, and the notice of a broken save.

use super::palette::WARNING;
use super::{Debugger, RecordedMind, Report, chart_view, mind_view, program_view};
use egui::{
    Align2, Area, ComboBox, FontId, Frame, Id, Rect, ScrollArea, TextStyle, Ui, UiBuilder, vec2,
};
use ringer_bots::Insight;
use ringer_bots::diagram::Diagram;
use ringer_online::client::MatchView;
use ringer_rules::{TICK, printable};
use std::sync::Arc;

const CHART_WIDTH: f32 = 390.0;
const MIND_WIDTH: f32 = 300.0;
const MARGIN: f32 = 10.0;
const SPEEDS: [(f32, &str); 4] = [(0.1, "0.1×"), (0.25, "0.25×"), (0.5, "0.5×"), (1.0, "1×")];
/// Lines of an error that are shown; the log has them all.
const FAULT_LINES: usize = 8;

/// Fills `rect` with a panel in small type.
fn panel(ui: &mut Ui, name: &str, rect: Rect, contents: impl FnOnce(&mut Ui)) {
    ui.painter().rect_filled(rect, 0, ui.visuals().window_fill);
    let mut inner = ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect.shrink(MARGIN)));
    inner.set_clip_rect(rect);
    let style = inner.style_mut();
    for kind in [TextStyle::Body, TextStyle::Button] {
        style.text_styles.insert(kind, FontId::proportional(13.0));
    }
    style.spacing.item_spacing = vec2(6.0, 5.0);
    style.spacing.button_padding = vec2(7.0, 3.0);
    style.spacing.interact_size.y = 16.0;
    contents(&mut inner);
}

impl Debugger {
    /// Returns the part of the screen that is left between the panels.
    pub(super) fn show_panels(&mut self, ui: &mut Ui, report: &Report, game: &MatchView) -> Rect {
        let screen = ui.ctx().content_rect();
        let (left, rest) = screen.split_left_right_at_x(screen.left() + CHART_WIDTH);
        let chart_share = if report.program.is_some() { 0.5 } else { 1.0 };
        let (left, below) = left.split_top_bottom_at_fraction(chart_share);
        if let Some(program) = &report.program {
            panel(ui, "program", below, |ui| program_view::show(ui, program));
        }
        panel(ui, "chart", left, |ui| {
            self.choose_bot(ui, report);
            self.control_time(ui);
            ui.separator();
            match (&report.insight, &report.recorded) {
                (Some(insight), _) => self.show_chart(ui, insight),
                (None, Some(recorded)) => show_recorded(ui, recorded),
                (None, None) => _ = ui.label("There is no bot in this game."),
            }
        });
        if report.recorded.is_some() {
            return rest;
        }
        let (free, right) = rest.split_left_right_at_x(screen.right() - MIND_WIDTH);
        // The lower part is fixed, so that the list does not jump as the memory above it changes.
        let (upper, lower) = right.split_top_bottom_at_fraction(0.64);
        panel(ui, "mind", upper, |ui| {
            let Some(insight) = &report.insight else { return };
            mind_view::summary(ui, insight, game);
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| mind_view::details(ui, insight, game, &self.parts));
        });
        panel(ui, "changes", lower, |ui| {
            let Some(insight) = &report.insight else { return };
            ui.strong("Changes of state, newest first");
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| mind_view::changes(ui, insight));
        });
        free
    }

    fn choose_bot(&mut self, ui: &mut Ui, report: &Report) {
        ui.horizontal(|ui| {
            let chosen = report.bots.iter().find(|(bot, _)| *bot == self.bot);
            let name = chosen.map_or("", |(_, name)| name);
            ComboBox::from_id_salt("bot").width(150.0).truncate().selected_text(name).show_ui(
                ui,
                |ui| {
                    for (bot, name) in &report.bots {
                        ui.selectable_value(&mut self.bot, *bot, name);
                    }
                },
            );
            ui.selectable_value(&mut self.camera.from_above, false, "Follow");
            ui.selectable_value(&mut self.camera.from_above, true, "Above");
            ui.weak("F4 closes");
        });
    }

    fn control_time(&mut self, ui: &mut Ui) {
        if self.probe.has_guests() {
            ui.weak("A game with guests cannot be paused or slowed.");
            return;
        }
        ui.horizontal(|ui| {
            let current = self.probe.speed();
            if ui.selectable_label(current == 0.0, "Pause").clicked() {
                self.probe.set_speed(if current == 0.0 { 1.0 } else { 0.0 });
            }
            if ui.button("Step").on_hover_text("Run one think, a tenth of a second").clicked() {
                self.probe.step(TICK * ringer_bots::THINK_TICKS);
            }
            for (speed, title) in SPEEDS {
                if ui.selectable_label(current == speed, title).clicked() {
                    self.probe.set_speed(speed);
                }
            }
        });
    }

    fn show_chart(&mut self, ui: &mut Ui, insight: &Insight) {
        self.diagram.take_if(|(chart, _)| !Arc::ptr_eq(chart, &insight.chart));
        let (_, diagram) = self
            .diagram
            .get_or_insert_with(|| (insight.chart.clone(), Diagram::of(&insight.chart)));
        ScrollArea::both().auto_shrink(false).show(ui, |ui| chart_view::show(ui, diagram, insight));
    }
}

fn show_recorded(ui: &mut Ui, RecordedMind { states, reason }: &RecordedMind) {
    ui.colored_label(WARNING, printable(reason));
    ui.add_space(MARGIN);
    ui.strong("Active states, as recorded");
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for state in states {
            ui.label(printable(state));
        }
    });
}

/// Stays at the top of `free` for as long as a behaviour file is broken, or a program has failed.
pub(super) fn faults(ui: &Ui, free: Rect, of_files: &[String], of_programs: &[String]) {
    let (heading, faults) = match (of_files, of_programs) {
        ([], []) => return,
        ([], _) => ("A bot stands still until its program runs.", of_programs),
        _ => ("This save has an error. Its bots keep the last good version.", of_files),
    };
    // The marks under a quoted line need a typeface of fixed width, so only the line is kept.
    let is_telling = |line: &&str| line.contains(|c: char| !" |^".contains(c));
    let lines = faults.iter().flat_map(|fault| fault.lines()).filter(is_telling).take(FAULT_LINES);
    let area = Area::new(Id::unique("broken save")).pivot(Align2::CENTER_TOP).interactable(false);
    area.fixed_pos(free.center_top() + vec2(0.0, 64.0)).fade_in(false).show(ui.ctx(), |ui| {
        let frame = Frame::new().fill(ui.visuals().window_fill).stroke((1.5, WARNING));
        frame.corner_radius(4).inner_margin(MARGIN).show(ui, |ui| {
            ui.set_width((free.width() - 4.0 * MARGIN).min(640.0));
            ui.colored_label(WARNING, heading);
            lines.for_each(|line| _ = ui.small(printable(line)));
        });
    });
}
