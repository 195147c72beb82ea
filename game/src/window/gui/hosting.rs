//! The menu's page for setting a match up.

use super::theme::{self, MUTED, caption, field, labelled, options_in_rows, wide_button};
use crate::content::{Content, Kind};
use crate::server::ServerConfig;
use crate::settings::Settings;
use crate::simulation::{Chassis, Mode, mode_named, modes};
use crate::window::home::Home;
use egui::{ComboBox, DragValue, Slider, Ui};
use ringer_rules::MAX_PLAYERS;
use std::path::{Path, PathBuf};

const LABEL: f32 = 84.0;
const MODES_IN_A_ROW: usize = 3;

pub(super) struct Hosting {
    /// It is not remembered, so that every run of the game starts private.
    is_open: bool,
    live_spectators: bool,
    min_players: u32,
    password: String,
    behaviours: Vec<String>,
    arena_names: Vec<String>,
    /// The behaviours in `bots/modes`, and the one picked for a mode with fixed seats.
    specialists: Vec<String>,
    opponent: String,
}

impl Hosting {
    pub fn new(content: &Content) -> Self {
        let (behaviours, arena_names) = (content.names(Kind::BOT), content.names(Kind::ARENA));
        let (specialists, (password, opponent)) =
            (content.names(Kind::MODE_BOT), Default::default());
        Self {
            is_open: false,
            live_spectators: false,
            min_players: 1,
            password,
            behaviours,
            arena_names,
            specialists,
            opponent,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, home: &mut Home) -> Option<ServerConfig> {
        let Home { settings, content, arenas, .. } = home;
        caption(ui, "MODE");
        let mode = choose_mode(ui, settings);
        caption(ui, "MATCH");
        let arenas = arenas.for_mode(content, mode);
        let is_offered = |name: &String| {
            self.arena_names.contains(name)
                && (arenas.is_empty() || arenas.iter().any(|arena| arena.name == *name))
        };
        let arena =
            settings.arena.clone().filter(is_offered).unwrap_or(mode.default_arena().to_owned());
        let title = arenas
            .iter()
            .find(|listed| listed.name == arena)
            .map_or(theme::sentence(&arena), |listed| listed.title.clone());
        labelled(ui, LABEL, "Arena", |ui| {
            ComboBox::from_id_salt("arena").selected_text(title).show_ui(ui, |ui| {
                for listed in &arenas {
                    if ui.selectable_label(listed.name == arena, &listed.title).clicked() {
                        settings.arena = Some(listed.name.clone());
                    }
                }
            })
        });
        let (bots, bot) = match mode.seats() {
            Some(seats) => (seats - 1, self.opponent(ui, mode)),
            None => {
                let bot = self.bots(ui, settings, mode);
                (settings.bots, bot)
            }
        };
        limits(ui, settings, mode);
        self.guests(ui, settings);
        ui.add_space(2.0);
        wide_button(ui, "Play", true).clicked().then(|| ServerConfig {
            name: format!("{}'s game", settings.name),
            mode: mode.name().to_owned(),
            arenas: ServerConfig::rotation_from(&arena, content),
            bots,
            bot_files: bot.iter().map(PathBuf::from).collect(),
            time_limit_s: settings.time_limit_s,
            score_limit: Some(score_limit(settings, mode)),
            friendly_fire: settings.friendly_fire,
            port: settings.port,
            open: self.is_open,
            live_spectators: self.live_spectators,
            min_players: if self.is_open { self.min_players } else { 1 },
            password: self.password.clone(),
            ..ServerConfig::default()
        })
    }

    /// Gives the behaviour that was picked.
    fn bots(&self, ui: &mut Ui, settings: &mut Settings, mode: &dyn Mode) -> Option<String> {
        let count = Slider::new(&mut settings.bots, Settings::BOTS);
        labelled(ui, LABEL, "Bots", |ui| ui.add(count.logarithmic(true).smallest_positive(1.0)));
        // The listed behaviours are soldiers'.
        if mode.chassis().player_prefab != Chassis::SOLDIER.player_prefab {
            return None;
        }
        settings.bot.take_if(|name| !self.behaviours.contains(name));
        let title = |bot: Option<&String>| {
            bot.map_or("Made for the mode".to_owned(), |name| theme::sentence(name))
        };
        labelled(ui, LABEL, "Behaviour", |ui| {
            ComboBox::from_id_salt("behaviour")
                .selected_text(title(settings.bot.as_ref()))
                .height(320.0)
                .show_ui(ui, |ui| {
                    for bot in [None].into_iter().chain(self.behaviours.iter().map(Some)) {
                        ui.selectable_value(&mut settings.bot, bot.cloned(), title(bot));
                    }
                })
        });
        settings.bot.clone()
    }

    /// Offers the mode's first behaviour, and those that are named after it.
    fn opponent(&mut self, ui: &mut Ui, mode: &dyn Mode) -> Option<String> {
        let first = Path::new(mode.default_behaviours().first()?).file_stem()?.to_str()?;
        if !self.opponent.starts_with(first) {
            first.clone_into(&mut self.opponent);
        }
        let title = |name: &str| theme::sentence(&name.replace('-', ", "));
        labelled(ui, LABEL, "Opponent", |ui| {
            ComboBox::from_id_salt("opponent").selected_text(title(&self.opponent)).show_ui(
                ui,
                |ui| {
                    for name in self.specialists.iter().filter(|name| name.starts_with(first)) {
                        ui.selectable_value(&mut self.opponent, name.clone(), title(name));
                    }
                },
            )
        });
        Some(format!("modes/{}", self.opponent))
    }

    fn guests(&mut self, ui: &mut Ui, settings: &mut Settings) {
        ui.horizontal(|ui| guest_switches(ui, &mut self.is_open, &mut self.live_spectators));
        labelled(ui, LABEL, "Wait for", |ui| {
            let players = DragValue::new(&mut self.min_players).range(1..=MAX_PLAYERS);
            ui.add_enabled(self.is_open, players.speed(0.1));
            ui.colored_label(MUTED, "players, on port");
            ui.add(DragValue::new(&mut settings.port));
        });
        labelled(ui, LABEL, "Password", |ui| ui.add(field(&mut self.password).hint_text("None")));
    }
}

/// The two switches that the menu and a host's pause menu share.
pub(super) fn guest_switches(ui: &mut Ui, is_open: &mut bool, live_spectators: &mut bool) {
    ui.checkbox(is_open, "Let others join")
        .on_hover_text("Without this, nobody can join from another computer.");
    ui.add_space(12.0);
    ui.checkbox(live_spectators, "Spectators see it live")
        .on_hover_text("They see through walls, so without this they watch 20 s late.");
}

fn choose_mode(ui: &mut Ui, settings: &mut Settings) -> &'static dyn Mode {
    let or_first = |name: &str| mode_named(name).unwrap_or(modes()[0]);
    let mut name = or_first(&settings.mode).name();
    let choices: Vec<_> = modes().iter().map(|mode| (mode.name(), mode.title())).collect();
    if options_in_rows(ui, &mut name, &choices, MODES_IN_A_ROW) && name != settings.mode {
        (settings.mode, settings.score_limit) = (name.to_owned(), None);
    }
    or_first(name)
}

/// 0 for none.
fn score_limit(settings: &Settings, mode: &dyn Mode) -> u32 {
    mode.default_score_limit().map_or(0, |usual| settings.score_limit.unwrap_or(usual))
}

fn limits(ui: &mut Ui, settings: &mut Settings, mode: &dyn Mode) {
    let or_none = |unit: &'static str| {
        move |value: f64, _| {
            if value == 0.0 {
                "None".to_owned()
            } else {
                format!("{}{unit}", (value * 10.0).round() / 10.0)
            }
        }
    };
    let read =
        |text: &str| text.trim().trim_end_matches("min").trim().replace("None", "0").parse().ok();
    let mut minutes = settings.time_limit_s / 60.0;
    let slider = Slider::new(&mut minutes, 0.0..=Settings::TIME_LIMIT_S.end() / 60.0).step_by(1.0);
    let slider = slider
        .custom_formatter(or_none(" min"))
        .custom_parser(read)
        .clamping(egui::SliderClamping::Edits);
    if labelled(ui, LABEL, "Time limit", |ui| ui.add(slider)).changed() {
        settings.time_limit_s = minutes * 60.0;
    }
    let (mut score, usual) = (score_limit(settings, mode), mode.default_score_limit());
    let slider = Slider::new(&mut score, 0..=usual.unwrap_or(1) * 5)
        .custom_formatter(or_none(""))
        .custom_parser(read);
    if labelled(ui, LABEL, "Score limit", |ui| ui.add_enabled(usual.is_some(), slider)).changed() {
        settings.score_limit = Some(score);
    }
    let friendly_fire = egui::Checkbox::new(&mut settings.friendly_fire, "Shots hurt teammates");
    labelled(ui, LABEL, "", |ui| ui.add_enabled(!mode.teams().is_empty(), friendly_fire));
}
