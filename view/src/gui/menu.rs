//! The main menu.

use super::files::{Files, Wanted};
use super::hosting::{Hosting, take_arena};
use super::replays::ReplayList;
use super::servers::{ServerList, leaderboard};
use super::theme::{self, ACCENT, DANGER, INK, caption, field, wide_button};
use crate::shared::Shared;
use egui::{Align2, Key, RichText, Ui, vec2};
use ringer_online::client::{Profile, tells_of_a_new_key};
use ringer_online::leaderboard::LastLeaderboard;
use ringer_online::server::ServerConfig;
use ringer_rules::PlayerName;
use std::path::PathBuf;

pub(crate) enum MenuChoice {
    Host(ServerConfig),
    /// An address or an invitation, and how to join.
    Join(String, Profile),
    Watch(PathBuf),
    Settings,
    Quit,
}

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Play,
    Servers,
    Replays,
    Leaderboard,
}

pub(crate) struct Menu {
    /// Why the last session ended, or why one could not start.
    pub notice: Option<String>,
    page: Page,
    name: String,
    address: String,
    password: String,
    spectate: bool,
    /// The address whose server has turned out to have a new key, and whether the player trusts that.
    new_key: Option<(String, bool)>,
    hosting: Hosting,
    servers: ServerList,
    replays: ReplayList,
    files: Files,
    leaderboard: LastLeaderboard,
}

impl Menu {
    pub fn new(shared: &Shared, notice: Option<String>) -> Self {
        Self {
            notice,
            page: Page::Play,
            name: shared.settings.name.to_string(),
            address: shared.settings.recent_servers.first().cloned().unwrap_or_default(),
            password: String::new(),
            spectate: false,
            new_key: None,
            hosting: Hosting::new(&shared.content),
            servers: ServerList::default(),
            replays: ReplayList::default(),
            files: Files::default(),
            leaderboard: shared.state.read().unwrap_or_default(),
        }
    }

    /// Shows the menu after a session. The page and all that was typed stay, for another try.
    pub fn reopen(&mut self, shared: &Shared, notice: Option<String>) {
        let has_new_key = notice.as_deref().is_some_and(tells_of_a_new_key);
        self.new_key = has_new_key.then(|| (self.address.clone(), false));
        self.notice = notice;
        self.name = shared.settings.name.to_string();
        self.leaderboard = shared.state.read().unwrap_or_default();
        self.replays = ReplayList::default();
    }

    /// Takes the files that were picked or dropped. Returns a replay among them.
    fn take_files(&mut self, ui: &Ui, shared: &mut Shared) -> Option<MenuChoice> {
        let mut choice = None;
        for file in self.files.take(ui) {
            let news = match file {
                Ok((Wanted::Replay, file)) => {
                    choice = Some(MenuChoice::Watch(file));
                    continue;
                }
                Ok((Wanted::Arena, file)) => {
                    take_arena(&file, &shared.content, &mut shared.settings)
                }
                Ok((Wanted::Bot | Wanted::NewBot, file)) => {
                    self.hosting.take_bot(&file, &shared.content, &mut shared.settings)
                }
                Err(error) => Err(error),
            };
            if news.is_ok() {
                self.page = Page::Play;
            }
            self.notice = Some(news.unwrap_or_else(|error| error.to_string()));
        }
        choice
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        shared: &mut Shared,
        characters: &[String],
    ) -> Option<MenuChoice> {
        let choice =
            theme::panel(ui, "menu", (Align2::LEFT_CENTER, vec2(24.0, 0.0)), 380.0, |ui| {
                ui.set_min_height(640.0);
                ui.spacing_mut().item_spacing.y = 7.0;
                theme::game_title(ui, shared.content.registry(), 50.0);
                let pages = [
                    (Page::Play, "Play"),
                    (Page::Servers, "Servers"),
                    (Page::Replays, "Replays"),
                    (Page::Leaderboard, "Leaderboard"),
                ];
                theme::options(ui, &mut self.page, &pages);
                ui.separator();
                match self.page {
                    Page::Play => {
                        self.hosting.show(ui, shared, &mut self.files).map(MenuChoice::Host)
                    }
                    Page::Servers => self.joining(ui, shared),
                    Page::Replays => {
                        let (files, notice) = (&mut self.files, &mut self.notice);
                        self.replays
                            .show(ui, shared.content.registry(), &shared.state, files, notice)
                            .map(MenuChoice::Watch)
                    }
                    Page::Leaderboard => {
                        egui::ScrollArea::vertical()
                            .max_height(470.0)
                            .show(ui, |ui| leaderboard(ui, &self.leaderboard));
                        None
                    }
                }
            });
        let fault = PlayerName::new(&self.name).map(|name| shared.settings.name = name).err();
        let other =
            self.card(ui, shared, characters, fault.is_some()).or(self.take_files(ui, shared));
        if let Some(notice) = &self.notice {
            let dismissed =
                theme::panel(ui, "notice", (Align2::RIGHT_TOP, vec2(-24.0, 20.0)), 440.0, |ui| {
                    ui.label(RichText::new(theme::sentence(notice)).color(ACCENT).size(17.0));
                    ui.button("OK").clicked()
                });
            self.notice.take_if(|_| dismissed);
        }
        match (choice, fault) {
            (Some(_), Some(fault)) => self.notice = Some(fault.to_string()),
            (Some(choice), None) => return Some(choice),
            (None, _) => {}
        }
        other
    }

    /// Who the player is, beside their character.
    fn card(
        &mut self,
        ui: &Ui,
        shared: &mut Shared,
        characters: &[String],
        is_name_bad: bool,
    ) -> Option<MenuChoice> {
        theme::panel(ui, "player", (Align2::RIGHT_BOTTOM, vec2(-24.0, -20.0)), 440.0, |ui| {
            let characters: Vec<_> =
                (0..=u8::MAX).zip(characters.iter().map(String::as_str)).collect();
            for row in characters.chunks(4) {
                theme::options(ui, &mut shared.settings.character, row);
            }
            ui.horizontal(|ui| {
                let name = field(&mut self.name)
                    .char_limit(200)
                    .desired_width(254.0)
                    .hint_text("Your name");
                ui.add(name.text_color(if is_name_bad { DANGER } else { INK }));
                let settings = ui.button("Settings").clicked().then_some(MenuChoice::Settings);
                ui.button("Quit").clicked().then_some(MenuChoice::Quit).or(settings)
            })
            .inner
        })
    }

    fn joining(&mut self, ui: &mut Ui, shared: &Shared) -> Option<MenuChoice> {
        caption(ui, "JOIN A GAME");
        let address = ui.add(field(&mut self.address).hint_text("An invitation, or an address"));
        let entered = address.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.spectate, "Spectate");
            ui.add(
                field(&mut self.password)
                    .password(true)
                    .hint_text("Password, if the server has one"),
            );
        });
        self.new_key.take_if(|(address, _)| *address != self.address);
        if let Some((_, is_trusted)) = &mut self.new_key {
            ui.checkbox(is_trusted, "Trust the new key");
        }
        let join = wide_button(ui, "Join", true).clicked() || entered;
        ui.separator();
        if let Some(address) = self.servers.show(ui, &shared.settings.recent_servers) {
            self.address = address;
        }
        let profile = Profile {
            password: self.password.clone(),
            spectate: self.spectate,
            trusts_new_key: matches!(self.new_key, Some((_, true))),
            ..Profile::default()
        };
        join.then(|| MenuChoice::Join(self.address.clone(), profile))
    }
}
