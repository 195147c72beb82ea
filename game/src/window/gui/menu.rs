//! The main menu.

use super::overlay::preferences;
use super::servers::{ServerList, leaderboard};
use super::theme::{self, ACCENT, DANGER, INK, MUTED, caption, field, wide_button};
use crate::content::Kind;
use crate::leaderboard::LastLeaderboard;
use crate::server::ServerConfig;
use crate::simulation::MatchSettings;
use crate::window::app::Home;
use egui::{Align2, ComboBox, DragValue, Key, RichText, Slider, Ui, vec2};
use ringer_rules::PlayerName;

pub(in crate::window) enum MenuChoice {
    Host(ServerConfig),
    Join { address: String, password: String, spectate: bool },
    Quit,
}

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Play,
    Servers,
    Leaderboard,
    Settings,
}

pub(in crate::window) struct Menu {
    /// Why the last session ended, or why one could not start.
    pub notice: Option<String>,
    page: Page,
    name: String,
    address: String,
    password: String,
    spectate: bool,
    min_players: u32,
    hosting_password: String,
    arenas: Vec<String>,
    servers: ServerList,
    leaderboard: LastLeaderboard,
}

impl Menu {
    pub fn new(home: &Home, notice: Option<String>) -> Self {
        Self {
            notice,
            page: Page::Play,
            name: home.settings.name.to_string(),
            address: home.settings.recent_servers.first().cloned().unwrap_or_default(),
            password: String::new(),
            spectate: false,
            min_players: 1,
            hosting_password: String::new(),
            arenas: home.content.names(Kind::ARENA),
            servers: ServerList::default(),
            leaderboard: home.state.read().unwrap_or_default(),
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        home: &mut Home,
        characters: &[String],
    ) -> Option<MenuChoice> {
        if let Some(notice) = &self.notice {
            let dismissed =
                theme::panel(ui, "notice", (Align2::RIGHT_TOP, vec2(-24.0, 24.0)), 440.0, |ui| {
                    ui.label(RichText::new(theme::sentence(notice)).color(ACCENT).size(17.0));
                    ui.button("OK").clicked()
                });
            self.notice.take_if(|_| dismissed);
        }
        let choice = theme::panel(ui, "menu", (Align2::LEFT_TOP, vec2(24.0, 24.0)), 380.0, |ui| {
            ui.set_min_height(632.0);
            ui.label(
                RichText::new("RINGER")
                    .font(theme::bold(54.0))
                    .color(INK)
                    .extra_letter_spacing(5.0),
            );
            let quit = ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                ui.spacing_mut().button_padding.x = 9.0;
                for (page, title) in [
                    (Page::Play, "Play"),
                    (Page::Servers, "Servers"),
                    (Page::Leaderboard, "Leaderboard"),
                    (Page::Settings, "Settings"),
                ] {
                    ui.selectable_value(&mut self.page, page, title);
                }
                ui.selectable_label(false, "Quit").clicked()
            });
            ui.separator();
            match self.page {
                Page::Play => {
                    return self
                        .play(ui, home, characters)
                        .or(quit.inner.then_some(MenuChoice::Quit));
                }
                Page::Servers => {
                    if let Some(address) = self.servers.show(ui, &home.settings.recent_servers) {
                        (self.address, self.page) = (address, Page::Play);
                    }
                }
                Page::Leaderboard => leaderboard(ui, &self.leaderboard),
                Page::Settings => preferences(ui, &mut home.settings),
            }
            quit.inner.then_some(MenuChoice::Quit)
        });
        choice.filter(|choice| matches!(choice, MenuChoice::Quit) || self.accept_name(home))
    }

    fn accept_name(&mut self, home: &mut Home) -> bool {
        let name = PlayerName::new(&self.name).map(|name| home.settings.name = name);
        name.map_err(|fault| self.notice = Some(fault.to_string())).is_ok()
    }

    fn play(&mut self, ui: &mut Ui, home: &mut Home, characters: &[String]) -> Option<MenuChoice> {
        caption(ui, "NICKNAME");
        let fault = PlayerName::new(&self.name).err();
        ui.add(field(&mut self.name).char_limit(200).text_color(if fault.is_some() {
            DANGER
        } else {
            INK
        }));
        caption(ui, "CHARACTER");
        ui.horizontal_wrapped(|ui| {
            for (number, name) in (0..=u8::MAX).zip(characters) {
                ui.selectable_value(
                    &mut home.settings.character,
                    number,
                    RichText::new(name).font(theme::bold(14.0)),
                );
            }
        });
        ui.separator();
        let host = self.hosting(ui, home);
        ui.separator();

        caption(ui, "JOIN A GAME");
        let address = ui.add(field(&mut self.address).hint_text("Address, such as 192.168.1.20"));
        let entered = address.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.spectate, "Spectate");
            ui.add(
                field(&mut self.password)
                    .password(true)
                    .hint_text("Password, if the server has one"),
            );
        });
        let join = wide_button(ui, "Join", false).clicked() || entered;
        host.or(join.then(|| MenuChoice::Join {
            address: self.address.clone(),
            password: self.password.clone(),
            spectate: self.spectate,
        }))
    }

    fn hosting(&mut self, ui: &mut Ui, home: &mut Home) -> Option<MenuChoice> {
        caption(ui, "HOST A GAME");
        let settings = &mut home.settings;
        let arena = settings.arena.clone().filter(|arena| self.arenas.contains(arena));
        let arena =
            arena.unwrap_or_else(|| MatchSettings::default().mode.default_arena().to_owned());
        let label = |ui: &mut Ui, text| ui.label(RichText::new(text).color(MUTED));
        egui::Grid::new("hosting").min_col_width(70.0).show(ui, |ui| {
            label(ui, "Arena");
            ComboBox::from_id_salt("arena").width(298.0).selected_text(&arena).show_ui(ui, |ui| {
                for name in &self.arenas {
                    ui.selectable_value(&mut settings.arena, Some(name.clone()), name);
                }
            });
            ui.end_row();
            label(ui, "Bots");
            ui.spacing_mut().slider_width = 245.0;
            ui.add(Slider::new(&mut settings.bots, 0..=15));
            ui.end_row();
            label(ui, "Wait for");
            ui.horizontal(|ui| {
                ui.add(DragValue::new(&mut self.min_players).range(1..=64).speed(0.1));
                label(ui, "players, on port");
                ui.add(DragValue::new(&mut settings.port));
            });
            ui.end_row();
            label(ui, "Password");
            ui.add(field(&mut self.hosting_password).desired_width(284.0).hint_text("None"));
            ui.end_row();
        });
        wide_button(ui, "Host", true).clicked().then(|| {
            MenuChoice::Host(ServerConfig {
                name: format!("{}'s game", self.name.trim()),
                arenas: ServerConfig::rotation_from(&arena, &home.content),
                bots: settings.bots,
                port: settings.port,
                min_players: self.min_players,
                password: self.hosting_password.clone(),
                ..ServerConfig::default()
            })
        })
    }
}
