//! The menu's pages about servers: recent ones, those on the local network, and the leaderboard.

use super::theme::{self, DANGER, MUTED, caption, wide_button};
use egui::{RichText, ScrollArea, Ui};

use ringer_online::client::LanSearch;
use ringer_online::leaderboard::LastLeaderboard;
use ringer_rules::printable;
use std::time::Instant;

#[derive(Default)]
pub(super) struct ServerList {
    /// There is no search until Search is pressed, so the game never broadcasts unasked.
    search: Option<ringer_game::Result<LanSearch>>,
}

impl ServerList {
    /// Returns the address that was picked.
    pub fn show(&mut self, ui: &mut Ui, recent: &[String]) -> Option<String> {
        let (mut picked, now) = (None, Instant::now());
        let mut offer = |ui: &mut Ui, label: &str, address: String| {
            if ui
                .add_sized([ui.available_width(), 30.0], egui::Button::new(label).truncate())
                .clicked()
            {
                picked = Some(address);
            }
        };
        caption(ui, "RECENT");
        recent.iter().for_each(|address| offer(ui, address, address.clone()));
        if recent.is_empty() {
            ui.colored_label(MUTED, "Servers that you join are listed here.");
        }
        ui.separator();
        caption(ui, "ON THIS NETWORK");
        if wide_button(ui, "Search", false).clicked() {
            self.search = Some(LanSearch::broadcast(now));
        }
        match &mut self.search {
            None => {}
            Some(Err(error)) => _ = ui.colored_label(DANGER, theme::sentence(&error.to_string())),
            Some(Ok(search)) => {
                let is_over = search.poll(now);
                ScrollArea::vertical()
                    .max_height(ui.ctx().content_rect().center().y + 320.0 - ui.cursor().top())
                    .show(ui, |ui| {
                        for (address, game) in search.found() {
                            let lock = if game.locked { " · password" } else { "" };
                            let label = format!(
                                "{} · {} · {}/{}{lock}",
                                game.name, game.arena, game.players, game.max_players
                            );
                            offer(ui, &printable(&label), address.to_string());
                        }
                    });
                if search.found().is_empty() {
                    ui.colored_label(
                        MUTED,
                        if is_over { "No game answered." } else { "Searching…" },
                    );
                }
            }
        }
        picked
    }
}

pub(super) fn leaderboard(ui: &mut Ui, LastLeaderboard { server, board }: &LastLeaderboard) {
    if board.players.is_empty() {
        ui.colored_label(MUTED, "The leaderboard of the server that you played on last is kept here, once it has finished a match.");
        return;
    }
    caption(ui, &format!("AS LAST SENT BY {}", printable(server)));
    ui.spacing_mut().interact_size.y = 16.0;
    let label = board.labeller();
    egui::Grid::new("leaderboard").striped(true).spacing([14.0, 4.0]).show(ui, |ui| {
        ["NAME", "WINS", "KILLS", "DEATHS"].into_iter().for_each(|title| caption(ui, title));
        ui.end_row();
        for entry in &board.players {
            name(ui, &label(&entry.name, &entry.key), entry.bot);
            [entry.wins, entry.kills, entry.deaths]
                .into_iter()
                .for_each(|count| _ = ui.label(count.to_string()));
            ui.end_row();
        }
    });
    for times in board.times.chunk_by(|a, b| a.track == b.track) {
        caption(ui, &format!("BEST TIMES IN {}", printable(&times[0].track).to_uppercase()));
        egui::Grid::new(("times", &times[0].track)).striped(true).spacing([14.0, 4.0]).show(
            ui,
            |ui| {
                for time in times {
                    name(ui, &label(&time.name, &time.key), time.bot);
                    ui.label(time.text());
                    ui.end_row();
                }
            },
        );
    }
}

fn name(ui: &mut Ui, name: &str, is_bot: bool) {
    let name = RichText::new(printable(name)).color(if is_bot { MUTED } else { theme::INK });
    ui.scope(|ui| {
        ui.set_width(185.0);
        ui.add(egui::Label::new(name).truncate());
    });
}
