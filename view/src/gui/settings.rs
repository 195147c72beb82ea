//! The settings screen, over the menu or a match. Each change has effect at once.

use super::theme::{self, ACCENT, INK, MUTED, caption, labelled, options, wide_button};
use crate::settings::{Action, Bindings, Graphics, Input, Settings, WindowMode};
use egui::{Align2, Button, RichText, ScrollArea, Slider, Ui, Vec2};
use fyrox::keyboard::KeyCode;

const LABEL: f32 = 210.0;
const PAGE_HEIGHT: f32 = 430.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Game,
    Keys,
    Picture,
    Sound,
}

/// A place in the table of bindings.
#[derive(Clone, Copy, PartialEq)]
struct Cell {
    action: Action,
    /// Columns 0 and 1 are for the keyboard and the mouse, and column 2 is for the gamepad.
    column: usize,
}

impl Cell {
    fn is_for_gamepad(self) -> bool {
        self.column == 2
    }

    fn input(self, bindings: &Bindings) -> Option<Input> {
        let inputs = bindings
            .of(self.action)
            .iter()
            .filter(|input| input.is_on_gamepad() == self.is_for_gamepad());
        inputs.copied().nth(self.column % 2)
    }
}

#[derive(Default)]
pub(crate) struct SettingsScreen {
    page: Page,
    /// The binding that the next press replaces.
    listening: Option<Cell>,
    /// A note on which action lost its key in the last rebinding.
    remark: Option<String>,
}

impl SettingsScreen {
    /// Returns whether the press was the one that a binding waited for.
    pub fn take_press(&mut self, input: Input, settings: &mut Settings) -> bool {
        let Some(cell) = self.listening.take() else { return false };
        let (name, bindings) = (settings.key_names.of(input), &mut settings.bindings);
        let replaced = cell.input(bindings);
        if input == Input::Key(KeyCode::Delete) {
            if let Some(replaced) = replaced {
                bindings.unbind(replaced);
            }
        } else if input.is_on_gamepad() == cell.is_for_gamepad() {
            let loser = bindings.action_of(input).filter(|&other| other != cell.action);
            self.remark = loser.map(|loser| format!("{name} was taken from “{}”.", loser.title()));
            bindings.bind(cell.action, replaced, input);
        }
        true
    }

    /// `preset` is the graphics in use. Returns whether the player is done.
    pub fn show(
        &mut self,
        ui: &Ui,
        settings: &mut Settings,
        gamepads: &[String],
        preset: Graphics,
    ) -> bool {
        theme::panel(ui, "settings", (Align2::CENTER_CENTER, Vec2::ZERO), 660.0, |ui| {
            theme::heading(ui, "SETTINGS", 26.0, INK);
            let pages = [
                (Page::Game, "Game"),
                (Page::Keys, "Keys"),
                (Page::Picture, "Picture"),
                (Page::Sound, "Sound"),
            ];
            options(ui, &mut self.page, &pages);
            ui.separator();
            ui.vertical(|ui| {
                ui.set_height(PAGE_HEIGHT);
                match self.page {
                    Page::Game => game(ui, settings, gamepads),
                    Page::Keys => self.keys(ui, settings),
                    Page::Picture => picture(ui, settings, preset),
                    Page::Sound => sound(ui, settings),
                }
            });
            wide_button(ui, "Done", true).clicked()
        })
    }

    fn keys(&mut self, ui: &mut Ui, settings: &mut Settings) {
        ui.horizontal(|ui| {
            if ui.button("Reset all").clicked() {
                settings.bindings = Bindings::default();
                self.remark = None;
            }
            match (&self.listening, &self.remark) {
                (Some(_), _) => ui.colored_label(
                    ACCENT,
                    "Press the new key or button. Delete clears it, and Esc cancels.",
                ),
                (None, Some(remark)) => ui.colored_label(ACCENT, remark),
                (None, None) => ui.colored_label(
                    MUTED,
                    "Click a key to change it. The third column is the gamepad.",
                ),
            }
        });
        ScrollArea::vertical().max_height(PAGE_HEIGHT - 40.0).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(4.0);
            for &action in Action::ALL {
                labelled(ui, 190.0, action.title(), |ui| {
                    (0..3).for_each(|column| self.cell(ui, Cell { action, column }, settings))
                });
            }
        });
    }

    fn cell(&mut self, ui: &mut Ui, cell: Cell, settings: &Settings) {
        let button = match (self.listening == Some(cell), cell.input(&settings.bindings)) {
            (true, _) => Button::new("Press…").selected(true),
            (_, Some(input)) => Button::new(settings.key_names.of(input)),
            (_, None) => Button::new(RichText::new("–").color(MUTED)),
        };
        let response = ui.add_sized([146.0, 30.0], button.truncate());
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        if response.clicked() {
            self.listening = Some(cell);
        }
    }
}

fn switch(ui: &mut Ui, label: &str, value: &mut bool) {
    labelled(ui, LABEL, label, |ui| options(ui, value, &[(false, "Off"), (true, "On")]));
}

fn slider(ui: &mut Ui, label: &str, slider: Slider) {
    labelled(ui, LABEL, label, |ui| ui.add(slider));
}

fn percent(slider: Slider) -> Slider {
    let read = |text: &str| {
        text.trim().trim_end_matches('%').parse::<f64>().ok().map(|percent| percent / 100.0)
    };
    slider
        .step_by(0.01)
        .custom_formatter(|share, _| format!("{:.0}%", share * 100.0))
        .custom_parser(read)
}

fn note(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(text).size(13.0).color(MUTED)).truncate());
}

fn game(ui: &mut Ui, settings: &mut Settings, gamepads: &[String]) {
    let sensitivity =
        |value| Slider::new(value, Settings::SENSITIVITY).logarithmic(true).fixed_decimals(2);
    caption(ui, "LOOKING");
    slider(ui, "Mouse sensitivity", sensitivity(&mut settings.sensitivity));
    switch(ui, "Invert up and down", &mut settings.inverted_look);
    ui.separator();
    caption(ui, "GAMEPAD");
    switch(ui, "Use a gamepad", &mut settings.gamepad);
    slider(ui, "Stick sensitivity", sensitivity(&mut settings.gamepad_sensitivity));
    slider(ui, "Dead zone", percent(Slider::new(&mut settings.dead_zone, Settings::DEAD_ZONE)));
    note(
        ui,
        &if gamepads.is_empty() {
            "No gamepad is plugged in.".to_owned()
        } else {
            gamepads.join(", ")
        },
    );
    ui.separator();
    caption(ui, "PRACTICE");
    switch(ui, "Invincible", &mut settings.invincible);
    note(ui, "Holds in a game that you host, while no other person plays.");
}

fn picture(ui: &mut Ui, settings: &mut Settings, preset: Graphics) {
    caption(ui, "VIEW");
    let modes = [(WindowMode::Windowed, "Window"), (WindowMode::Fullscreen, "Full screen")];
    labelled(ui, LABEL, "Show the game in", |ui| options(ui, &mut settings.window, &modes));
    slider(
        ui,
        "Field of view",
        Slider::new(&mut settings.field_of_view, Settings::FIELD_OF_VIEW).integer().suffix("°"),
    );
    switch(ui, "Frame counter", &mut settings.frame_counter);
    ui.separator();
    caption(ui, "QUALITY");
    let presets = [
        (Graphics::Auto, "Automatic"),
        (Graphics::Low, "Low"),
        (Graphics::Medium, "Medium"),
        (Graphics::High, "High"),
    ];
    labelled(ui, LABEL, "Preset", |ui| options(ui, &mut settings.graphics, &presets));
    switch(ui, "Shadows", &mut settings.shadows);
    if settings.graphics == Graphics::Auto {
        note(ui, &format!("{preset:?} has been chosen for this machine."));
    }
}

fn sound(ui: &mut Ui, settings: &mut Settings) {
    caption(ui, "VOLUME");
    let volumes = &mut settings.volumes;
    for (label, volume) in [
        ("Everything", &mut volumes.master),
        ("Weapons, steps and pickups", &mut volumes.effects),
        ("Ambience", &mut volumes.ambience),
        ("Menus and signals", &mut volumes.interface),
    ] {
        slider(ui, label, percent(Slider::new(volume, Settings::VOLUME)));
    }
}
