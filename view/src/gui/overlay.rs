//! What opens over a match and takes the keyboard: the pause menu, the chat line and loading.

use super::hosting::guest_switches;
use super::theme::{self, ACCENT, DANGER, GRAPHITE, INK, MUTED, caption, field, wide_button};
use crate::settings::Action;
use crate::shared::Shared;
use egui::{Align2, ComboBox, Key, RichText, Ui, Vec2, vec2};
use ringer_game::scripts::{MAX_CHAT_LENGTH, PlayerStats};
use ringer_online::client::MatchView;
use ringer_online::{Access, Inviting};
use ringer_rules::PlayerName;

#[derive(Default)]
pub(crate) enum Overlay {
    #[default]
    None,
    Pause(PauseMenu),
    /// The chat is open, with the line that has been typed so far.
    Chat(String),
}

#[derive(Default)]
pub(crate) struct PauseMenu {
    /// The name being typed; none until the field is first shown.
    name: Option<String>,
}

pub(crate) enum PauseChoice {
    Resume,
    Settings,
    Rename(PlayerName),
    /// A console line from the host.
    Order(String),
    /// The same for a switch, after which the menu stays open to show what it did.
    Switch(&'static str),
    Leave,
    Quit,
}

impl Overlay {
    /// Returns a finished line of chat, and a choice from the pause menu.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        view: &MatchView,
        shared: &mut Shared,
        is_paused: bool,
    ) -> (Option<String>, Option<PauseChoice>) {
        match self {
            Self::None => (None, None),
            Self::Pause(menu) => (None, menu.show(ui, view, shared, is_paused)),
            Self::Chat(line) => {
                egui::Area::new(egui::Id::unique("chat"))
                    .anchor(Align2::LEFT_BOTTOM, vec2(22.0, -130.0))
                    .fade_in(false)
                    .show(ui.ctx(), |ui| {
                        ui.set_width(460.0);
                        ui.add(
                            field(line).char_limit(MAX_CHAT_LENGTH).hint_text("Say to everyone"),
                        )
                        .request_focus();
                    });
                if !ui.input(|input| input.key_pressed(Key::Enter)) {
                    return (None, None);
                }
                let said = std::mem::take(line);
                *self = Self::None;
                (Some(said), None)
            }
        }
    }
}

impl PauseMenu {
    fn show(
        &mut self,
        ui: &mut Ui,
        view: &MatchView,
        shared: &mut Shared,
        is_paused: bool,
    ) -> Option<PauseChoice> {
        theme::dim(ui);
        theme::panel(ui, "pause", (Align2::CENTER_CENTER, Vec2::ZERO), 340.0, |ui| {
            theme::heading(ui, &view.mode().title().to_uppercase(), 22.0, INK);
            let (state, leave) = match (is_paused, view.is_host()) {
                _ if view.is_replay() => ("Use the bar below to pause or seek.", "Leave"),
                (true, _) => ("The game is paused.", "End the game"),
                (_, true) => ("The match goes on behind this menu.", "End the game for everyone"),
                _ => ("The match goes on behind this menu.", "Leave"),
            };
            ui.colored_label(MUTED, state);
            let is_hosting = view.is_host();
            let mut choice = None;
            for (title, meaning) in [
                ("Resume", PauseChoice::Resume),
                ("Settings", PauseChoice::Settings),
                (leave, PauseChoice::Leave),
                ("Quit the game", PauseChoice::Quit),
            ] {
                let is_main = matches!(meaning, PauseChoice::Resume);
                choice = wide_button(ui, title, is_main).clicked().then_some(meaning).or(choice);
            }
            if view.status().phase.is_before_play() && !view.mode().is_blind() && !view.is_replay()
            {
                choice = self.renaming(ui, view).or(choice);
            }
            if is_hosting {
                choice = hosting(ui, view, shared).map(PauseChoice::Order).or(choice);
                choice = guests(ui, view.access()).map(PauseChoice::Switch).or(choice);
                choice = invitation(ui, view.inviting()).map(PauseChoice::Switch).or(choice);
            }
            choice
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

fn hosting(ui: &mut Ui, view: &MatchView, shared: &mut Shared) -> Option<String> {
    caption(ui, "AS THE HOST");
    let mut order = None;
    ui.horizontal(|ui| {
        order = ui.button("Restart").clicked().then(|| "restart".to_owned());
        ComboBox::from_id_salt("next arena").width(130.0).selected_text("Change arena").show_ui(
            ui,
            |ui| {
                for arena in shared.arenas.for_mode(&shared.content, view.mode()) {
                    if ui.button(&arena.title).clicked() {
                        order = Some(format!("arena {}", arena.name));
                    }
                }
            },
        );
        if view.mode().is_blind() {
            return;
        }
        ComboBox::from_id_salt("kick").width(90.0).selected_text("Kick").show_ui(ui, |ui| {
            let others = view.scripts::<PlayerStats>().filter(|(id, _)| *id != view.me());
            for (id, _) in others.filter(|(_, stats)| ui.button(stats.name().as_str()).clicked()) {
                order = Some(format!("kick #{}", id.0));
            }
        });
    });
    order
}

/// Shows the switches as the server has them, and gives the order for one that was clicked.
fn guests(ui: &mut Ui, access: Access) -> Option<&'static str> {
    let Access { mut is_open, mut live_spectators, port, .. } = access;
    ui.horizontal(|ui| guest_switches(ui, &mut is_open, &mut live_spectators));
    let state = match (access.is_open, access.has_password) {
        (false, _) => "Nobody can join without an invitation.".to_owned(),
        (true, false) => format!("Open to anyone, on port {port}."),
        (true, true) => format!("Open with the password, on port {port}."),
    };
    ui.colored_label(MUTED, state);
    if is_open != access.is_open {
        return Some(if is_open { "open" } else { "private" });
    }
    let order = if live_spectators { "spectators live" } else { "spectators late" };
    (live_spectators != access.live_spectators).then_some(order)
}

/// Shows the invitation, and gives the order for a button that was clicked.
fn invitation(ui: &mut Ui, inviting: &Inviting) -> Option<&'static str> {
    match inviting {
        Inviting::Calling => _ = ui.colored_label(MUTED, "Calling the relay…"),
        Inviting::Ready(line) => {
            let row = ui.horizontal(|ui| {
                let (id, now) = (ui.scope_id().with("copied at"), ui.input(|input| input.time));
                let is_copied =
                    ui.data(|data| data.get_temp::<f64>(id)).is_some_and(|at| now < at + 3.0);
                if ui.button(if is_copied { "Copied" } else { "Copy" }).clicked() {
                    ui.ctx().copy_text(line.clone());
                    ui.data_mut(|data| _ = data.insert_temp(id, now));
                }
                let is_revoked = ui.button("Revoke").clicked();
                ui.add(field(&mut line.as_str()));
                is_revoked
            });
            ui.colored_label(MUTED, "A friend pastes this line on the Servers page.");
            return row.inner.then_some("revoke");
        }
        Inviting::No | Inviting::Failed(_) => {
            if let Inviting::Failed(cause) = inviting {
                ui.colored_label(DANGER, theme::sentence(cause));
            }
            let hint = "Gives you one line to send to a friend anywhere. It calls a relay on the internet.";
            return wide_button(ui, "Invite", false)
                .on_hover_text(hint)
                .clicked()
                .then_some("invite");
        }
    }
    None
}

/// What a player can do, and with the keys of which actions.
pub(crate) type KeyGuide = &'static [(&'static str, &'static [Action])];

/// Covers the picture while there is no match to show. Returns whether Cancel was pressed.
pub(crate) fn loading_screen(
    ui: &mut Ui,
    text: &str,
    share: Option<f32>,
    keys: KeyGuide,
    shared: &Shared,
) -> bool {
    let settings = &shared.settings;
    ui.painter().rect_filled(ui.ctx().content_rect(), 0, GRAPHITE);
    theme::panel(ui, "loading", (Align2::CENTER_CENTER, Vec2::ZERO), 560.0, |ui| {
        theme::game_title(ui, shared.content.registry(), 54.0);
        ui.label(RichText::new(text).font(theme::bold(20.0)));
        let drifting = (ui.input(|input| input.time) % 1.5 / 1.5) as f32;
        ui.add(egui::ProgressBar::new(share.unwrap_or(drifting)).fill(ACCENT).desired_height(6.0));
        ui.add_space(14.0);
        ui.columns(2, |columns| {
            for (number, (title, actions)) in keys.iter().enumerate() {
                let names: Vec<_> =
                    actions.iter().map(|&action| settings.key_for(action)).collect();
                theme::labelled(
                    &mut columns[number / keys.len().div_ceil(2)],
                    145.0,
                    title,
                    |ui| ui.label(RichText::new(names.join(" ")).font(theme::bold(15.0))),
                );
            }
        });
        ui.add_space(14.0);
        ui.button("Cancel").clicked()
    })
}
