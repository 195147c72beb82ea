//! What opens over a match and takes the keyboard: the pause menu, the chat line and loading.

use super::theme::{self, ACCENT, DANGER, GRAPHITE, MUTED, caption, field, wide_button};
use crate::client::MatchView;
use crate::content::Kind;
use crate::scripts::{MAX_CHAT_LENGTH, PlayerStats};
use crate::settings::{Graphics, Settings};
use crate::window::app::Home;
use egui::{Align2, Color32, ComboBox, Key, RichText, Slider, Ui, Vec2, vec2};
use ringer_rules::PlayerName;

#[derive(Default)]
pub(in crate::window) enum Overlay {
    #[default]
    None,
    Pause(PauseMenu),
    /// With the line typed so far.
    Chat(String),
}

#[derive(Default)]
pub(in crate::window) struct PauseMenu {
    /// The name being typed; none until the field is first shown.
    name: Option<String>,
}

pub(in crate::window) enum PauseChoice {
    Resume,
    Rename(PlayerName),
    /// A console line from the host.
    Order(String),
    Leave,
    Quit,
}

impl Overlay {
    /// Gives a finished line of chat, and a choice from the pause menu.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        view: &MatchView,
        home: &mut Home,
    ) -> (Option<String>, Option<PauseChoice>) {
        match self {
            Self::None => (None, None),
            Self::Pause(menu) => (None, menu.show(ui, view, home)),
            Self::Chat(line) => {
                egui::Area::new(egui::Id::unique("chat"))
                    .anchor(Align2::LEFT_BOTTOM, vec2(24.0, -108.0))
                    .fade_in(false)
                    .show(ui.ctx(), |ui| {
                        ui.set_width(460.0);
                        ui.add(
                            field(line).char_limit(MAX_CHAT_LENGTH).hint_text("Say to everyone"),
                        )
                        .request_focus();
                    });
                let said =
                    ui.input(|input| input.key_pressed(Key::Enter)).then(|| std::mem::take(line));
                (said.inspect(|_| *self = Self::None), None)
            }
        }
    }
}

impl PauseMenu {
    fn show(&mut self, ui: &mut Ui, view: &MatchView, home: &mut Home) -> Option<PauseChoice> {
        ui.painter().rect_filled(ui.ctx().content_rect(), 0, Color32::from_black_alpha(90));
        theme::panel(ui, "pause", (Align2::CENTER_CENTER, Vec2::ZERO), 340.0, |ui| {
            ui.label(RichText::new("The match goes on").font(theme::bold(22.0)));
            let mut choice =
                wide_button(ui, "Resume", true).clicked().then_some(PauseChoice::Resume);
            if view.status().phase.is_before_play() {
                choice = self.renaming(ui, view).or(choice);
            }
            preferences(ui, &mut home.settings);
            if view.is_host() {
                choice = hosting(ui, view, home).map(PauseChoice::Order).or(choice);
            }
            ui.separator();
            let leave = wide_button(
                ui,
                if view.is_host() { "End the game for everyone" } else { "Leave" },
                false,
            )
            .clicked();
            let quit = wide_button(ui, "Quit Ringer", false).clicked();
            choice.or(leave.then_some(PauseChoice::Leave)).or(quit.then_some(PauseChoice::Quit))
        })
    }

    fn renaming(&mut self, ui: &mut Ui, view: &MatchView) -> Option<PauseChoice> {
        caption(ui, "NICKNAME");
        let typed = self.name.get_or_insert_with(|| view.name_of(view.me()));
        let row = ui.horizontal(|ui| {
            let entered = ui.add(field(typed).desired_width(236.0).char_limit(200)).lost_focus()
                && ui.input(|input| input.key_pressed(Key::Enter));
            ui.button("Change").clicked() || entered
        });
        let name = PlayerName::new(typed)
            .inspect_err(|fault| _ = ui.colored_label(DANGER, theme::sentence(&fault.to_string())));
        name.ok().filter(|_| row.inner).map(PauseChoice::Rename)
    }
}

fn hosting(ui: &mut Ui, view: &MatchView, home: &Home) -> Option<String> {
    caption(ui, "AS THE HOST");
    let mut order = None;
    ui.horizontal(|ui| {
        order = ui.button("Restart").clicked().then(|| "restart".to_owned());
        ComboBox::from_id_salt("next arena").width(130.0).selected_text("Change arena").show_ui(
            ui,
            |ui| {
                for name in home
                    .content
                    .names(Kind::ARENA)
                    .into_iter()
                    .filter(|name| ui.button(name).clicked())
                {
                    order = Some(format!("arena {name}"));
                }
            },
        );
        ComboBox::from_id_salt("kick").width(90.0).selected_text("Kick").show_ui(ui, |ui| {
            let others = view.scripts::<PlayerStats>().filter(|(id, _)| *id != view.me());
            for (id, _) in others.filter(|(_, stats)| ui.button(stats.name().as_str()).clicked()) {
                order = Some(format!("kick #{}", id.0));
            }
        });
    });
    order
}

pub(super) fn preferences(ui: &mut Ui, settings: &mut Settings) {
    caption(ui, "MOUSE SENSITIVITY");
    ui.spacing_mut().slider_width = ui.available_width() - 70.0;
    ui.add(Slider::new(&mut settings.sensitivity, 0.1..=5.0).logarithmic(true).fixed_decimals(2));
    caption(ui, "GRAPHICS");
    ui.horizontal(|ui| {
        for (graphics, title) in
            [(Graphics::Auto, "Automatic"), (Graphics::Low, "Low"), (Graphics::High, "High")]
        {
            ui.selectable_value(&mut settings.graphics, graphics, title);
        }
    });
    caption(ui, "KEYS");
    let keys = "W A S D move · Space jump · Shift sprint · C crouch\nLeft button fire · Right button zoom · 1–9 or wheel weapon\nTab scores · T chat · F3 net graph · F4 bots · Esc menu";
    ui.label(RichText::new(keys).small().color(MUTED));
}

/// Covers the picture while there is no match to show. Tells whether Cancel was pressed.
pub(in crate::window) fn loading_screen(ui: &mut Ui, text: &str, share: Option<f32>) -> bool {
    ui.painter().rect_filled(ui.ctx().content_rect(), 0, GRAPHITE);
    theme::panel(ui, "loading", (Align2::CENTER_CENTER, Vec2::ZERO), 420.0, |ui| {
        ui.label(RichText::new(text).font(theme::bold(24.0)));
        let drifting = (ui.input(|input| input.time) % 1.5 / 1.5) as f32;
        ui.add(egui::ProgressBar::new(share.unwrap_or(drifting)).fill(ACCENT).desired_height(6.0));
        ui.button("Cancel").clicked()
    })
}
