//! The menu's page for setting a match up.

use super::files::{Files, Wanted};
use super::theme::{self, MUTED, caption, field, labelled, options_in_rows, wide_button};
use crate::settings::Settings;
use crate::shared::Shared;
use egui::{ComboBox, DragValue, Slider, Ui};
use ringer_bots::Chart;
use ringer_game::content::{Content, Kind, read_behaviour};
use ringer_game::objects::Registry;
use ringer_game::simulation::{Chassis, Deathmatch, Mode};
use ringer_game::{Error, Result};
use ringer_online::server::ServerConfig;
use ringer_rules::{MAX_PLAYERS, printable};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const LABEL: f32 = 84.0;
const MODES_IN_A_ROW: usize = 3;
/// A fourth row of buttons would push Play off the screen, so more modes go in a drop-down list.
const MOST_MODE_BUTTONS: usize = 3 * MODES_IN_A_ROW;

pub(super) struct Hosting {
    /// It is not remembered, so that every run of the game starts private.
    is_open: bool,
    live_spectators: bool,
    min_players: u32,
    password: String,
    behaviours: Vec<String>,
    /// The title and the path of each bot in the data folder that has a program.
    programs: Vec<(String, String)>,
    arena_names: Vec<String>,
    /// The behaviours in `bots/modes`, and the one picked for each mode whose players are no soldiers.
    mode_behaviours: Vec<String>,
    picked: BTreeMap<&'static str, Option<String>>,
}

/// A choice is a name in the data folder, or the whole path of a user's own file.
fn own_file(choice: &str) -> Option<&Path> {
    Some(Path::new(choice)).filter(|path| path.is_absolute())
}

fn title_of(choice: &str) -> String {
    match own_file(choice).and_then(Path::file_name) {
        Some(name) => printable(&name.to_string_lossy()),
        None => theme::sentence(&choice.trim_start_matches("modes/").replace('-', ", ")),
    }
}

fn choice_of(file: &Path) -> Result<String> {
    let whole =
        std::path::absolute(file).ok().and_then(|path| path.into_os_string().into_string().ok());
    whole.ok_or_else(|| Error::new(format!("the path {} is not Unicode", file.display())))
}

fn has_soldiers(mode: &dyn Mode) -> bool {
    mode.chassis().player_prefab == Chassis::SOLDIER.player_prefab
}

fn mode_in(settings: &Settings, registry: &Registry) -> &'static dyn Mode {
    registry.mode_named(&settings.mode).unwrap_or(&Deathmatch)
}

/// Picks a user's own arena, and a mode that it is for.
pub(super) fn take_arena(
    file: &Path,
    content: &Content,
    settings: &mut Settings,
) -> Result<String> {
    let listing = content.arena(file)?;
    settings.arena = Some(choice_of(file)?);
    if let Some(first) = listing
        .modes
        .first()
        .filter(|_| !listing.is_for(mode_in(settings, content.registry()).name()))
    {
        settings.mode.clone_from(first);
        settings.score_limit = None;
    }
    Ok(format!("the arena is {}.", listing.title))
}

impl Hosting {
    pub fn new(content: &Content) -> Self {
        let programs = content.bots_with_programs().into_iter();
        let programs = programs.filter_map(|(title, file)| Some((title, choice_of(&file).ok()?)));
        let (behaviours, arena_names) =
            (content.bots_without_programs(), content.names(Kind::ARENA));
        let (mode_behaviours, (password, picked)) =
            (content.names(Kind::MODE_BOT), Default::default());
        Self {
            is_open: false,
            live_spectators: false,
            min_players: 1,
            password,
            behaviours,
            programs: programs.collect(),
            arena_names,
            mode_behaviours,
            picked,
        }
    }

    /// Picks a user's own bot, and says what to do next.
    pub fn take_bot(
        &mut self,
        file: &Path,
        content: &Content,
        settings: &mut Settings,
    ) -> Result<String> {
        let chart = Chart::load(&read_behaviour(file)?, content.registry().vocabulary());
        let program = chart.map_err(Error::new)?.behaviour().program.trim().to_owned();
        // A user who was sent this file may not know that it runs code.
        let runs = match program.is_empty() {
            true => String::new(),
            false => format!(", which runs the program {}", printable(&program)),
        };
        let (choice, mode) = (choice_of(file)?, mode_in(settings, content.registry()));
        let title = title_of(&choice);
        *self.bot_for(mode, settings) = Some(choice);
        settings.bots = settings.bots.max(1);
        Ok(format!(
            "the bots play {title}{runs}. Press Play, and then F4 to see them think. Saving the file reloads it."
        ))
    }

    fn bot_for<'a>(
        &'a mut self,
        mode: &dyn Mode,
        settings: &'a mut Settings,
    ) -> &'a mut Option<String> {
        if has_soldiers(mode) {
            &mut settings.bot
        } else {
            self.picked.entry(mode.name()).or_default()
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        shared: &mut Shared,
        files: &mut Files,
    ) -> Option<ServerConfig> {
        let Shared { settings, content, arenas, .. } = shared;
        caption(ui, "MODE");
        let mode = choose_mode(ui, settings, content.registry());
        caption(ui, "MATCH");
        let arenas = arenas.for_mode(content, mode);
        let is_offered = |name: &String| {
            let suits = arenas.is_empty() || arenas.iter().any(|arena| arena.name == *name);
            own_file(name).map_or(self.arena_names.contains(name) && suits, Path::is_file)
        };
        let arena =
            settings.arena.clone().filter(is_offered).unwrap_or(mode.default_arena().to_owned());
        let title = arenas
            .iter()
            .find(|listed| listed.name == arena)
            .map_or(title_of(&arena), |listed| listed.title.clone());
        labelled(ui, LABEL, "Arena", |ui| {
            ComboBox::from_id_salt("arena").selected_text(title).truncate().height(300.0).show_ui(
                ui,
                |ui| {
                    for listed in &arenas {
                        if ui.selectable_label(listed.name == arena, &listed.title).clicked() {
                            settings.arena = Some(listed.name.clone());
                        }
                    }
                    if ui.selectable_label(false, "Open a file…").clicked() {
                        files.ask(Wanted::Arena);
                    }
                },
            )
        });
        if mode.seats().is_none() {
            let count = Slider::new(&mut settings.bots, Settings::BOTS);
            labelled(ui, LABEL, "Bots", |ui| {
                ui.add(count.logarithmic(true).smallest_positive(1.0))
            });
        }
        let bots = mode.seats().map_or(settings.bots, |seats| seats - 1);
        let bot = self.behaviour(ui, settings, mode, files);
        limits(ui, settings, mode);
        self.guests(ui, settings);
        ui.add_space(2.0);
        wide_button(ui, "Play", true).clicked().then(|| ServerConfig {
            name: format!("{}'s game", settings.name),
            mode: mode.name().to_owned(),
            // A designer who tries their own arena wants to play it again, so it does not rotate.
            arenas: own_file(&arena).map_or_else(
                || ServerConfig::rotation_from(&arena, content),
                |file| vec![file.to_owned()],
            ),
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
            relay: settings.relay.clone(),
            ..ServerConfig::default()
        })
    }

    /// Returns the behaviour that was picked; none for the mode's own.
    fn behaviour(
        &mut self,
        ui: &mut Ui,
        settings: &mut Settings,
        mode: &dyn Mode,
        files: &mut Files,
    ) -> Option<String> {
        let first = mode
            .default_behaviours()
            .first()
            .and_then(|path| Path::new(path).file_stem()?.to_str());
        // Other players than soldiers take the mode's first behaviour, or one that is named after it.
        let (usual, names) = match first.filter(|_| !has_soldiers(mode)) {
            None => ("Made for the mode".to_owned(), self.behaviours.clone()),
            Some(first) => {
                let variants =
                    self.mode_behaviours.iter().filter(|it| it.starts_with(first) && *it != first);
                (title_of(first), variants.map(|name| format!("modes/{name}")).collect())
            }
        };
        let programs = self.programs.clone();
        let picked = self.bot_for(mode, settings);
        picked.take_if(|name| own_file(name).map_or(!names.contains(name), |file| !file.is_file()));
        let title = |bot: Option<&String>| bot.map_or(usual.clone(), |name| title_of(name));
        labelled(ui, LABEL, if mode.seats().is_some() { "Opponent" } else { "Behaviour" }, |ui| {
            let list = ComboBox::from_id_salt("behaviour").selected_text(title(picked.as_ref()));
            list.truncate().height(300.0).show_ui(ui, |ui| {
                for (wanted, text) in
                    [(Wanted::Bot, "Open a file…"), (Wanted::NewBot, "Write a new bot…")]
                {
                    if (wanted == Wanted::Bot || has_soldiers(mode))
                        && ui.selectable_label(false, text).clicked()
                    {
                        files.ask(wanted);
                    }
                }
                ui.separator();
                for bot in [None].into_iter().chain(names.iter().map(Some)) {
                    ui.selectable_value(picked, bot.cloned(), title(bot));
                }
                for (title, file) in programs {
                    ui.selectable_value(picked, Some(file), printable(&title));
                }
            })
        });
        picked.clone()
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

fn choose_mode(ui: &mut Ui, settings: &mut Settings, registry: &Registry) -> &'static dyn Mode {
    let mut name = mode_in(settings, registry).name();
    let choices: Vec<_> = registry.modes().map(|mode| (mode.name(), mode.title())).collect();
    if offer_modes(ui, &mut name, &choices) && name != settings.mode {
        settings.mode = name.to_owned();
        settings.score_limit = None;
    }
    mode_in(settings, registry)
}

/// Returns whether a mode was picked.
fn offer_modes<'a>(ui: &mut Ui, name: &mut &'a str, choices: &[(&'a str, &str)]) -> bool {
    if choices.len() <= MOST_MODE_BUTTONS {
        let rows = choices.len().div_ceil(MODES_IN_A_ROW).max(1);
        return options_in_rows(ui, name, choices, choices.len().div_ceil(rows).max(1));
    }
    let title = choices.iter().find(|(it, _)| it == name).map_or("", |(_, title)| title);
    let list = ComboBox::from_id_salt("mode").selected_text(title).width(ui.available_width());
    let mut is_picked = false;
    list.truncate().height(400.0).show_ui(ui, |ui| {
        for &(choice, title) in choices {
            is_picked |= ui.selectable_value(name, choice, title).clicked();
        }
    });
    is_picked
}

/// A limit of 0 means that there is none.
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

#[cfg(test)]
mod tests {
    use super::*;
    use ringer_game::StateDir;
    use ringer_online::server::HostedServer;

    #[test]
    fn any_number_of_modes_takes_at_most_three_rows() {
        let content = Content::open(None, Registry::standard()).unwrap();
        let context = crate::gui::windowless_context(&content);
        let rows = [2, 4, 6, 7, 9, 10, 30].map(|count| {
            let mut height = 0.0;
            let mut output = context.run_ui(egui::RawInput::default(), |ui| {
                let offer = |ui: &mut Ui| offer_modes(ui, &mut "a", &vec![("a", "A"); count]);
                height = ui.vertical(offer).response.rect.height();
            });
            output.textures_delta.clear();
            (height / 36.0).round() as u8
        });
        assert_eq!(rows, [1, 2, 2, 3, 3, 1, 1]);
    }

    #[test]
    fn a_users_own_bot_and_arena_are_picked_and_a_broken_bot_is_not() {
        let folder = tempfile::tempdir().unwrap();
        let content = Content::open(None, Registry::standard()).unwrap();
        let [bot, broken, arena] =
            ["a b.ron", "broken.ron", "own.rgs"].map(|it| folder.path().join(it));
        std::fs::copy(content.file("data/bots/starter.ron").unwrap(), &bot).unwrap();
        let kiln = std::fs::read_to_string(content.file("data/arenas/kiln.rgs").unwrap()).unwrap();
        std::fs::write(&arena, kiln.replace("deathmatch", "teams")).unwrap();
        std::fs::write(&broken, "Behaviour(").unwrap();
        let (mut hosting, mut settings) = (Hosting::new(&content), Settings::default());
        settings.bots = 0;

        assert!(hosting.take_bot(&bot, &content, &mut settings).unwrap().contains("a b.ron"));
        assert!(
            hosting
                .take_bot(&broken, &content, &mut settings)
                .unwrap_err()
                .to_string()
                .contains("broken.ron")
        );
        assert_eq!((settings.bot.as_deref(), settings.bots), (bot.to_str(), 1));
        let script = bot.with_file_name("mine.py");
        std::fs::write(&script, "").unwrap();
        let news = hosting.take_bot(&script, &content, &mut settings).unwrap();
        assert!(news.contains("runs the program mine.py"), "{news}");
        take_arena(&arena, &content, &mut settings).unwrap();
        assert_eq!((settings.arena.as_deref(), &*settings.mode), (arena.to_str(), "teams"));

        // The host's own client then finds the arena in the cache.
        let state = StateDir::open(Some(folder.path())).unwrap();
        let config = ServerConfig {
            mode: settings.mode,
            arenas: vec![arena.clone()],
            port: 0,
            ..ServerConfig::default()
        };
        HostedServer::start(&content, &state, config).and_then(|mut server| server.wait()).unwrap();
        assert!(
            state.cached(&ringer_game::bytes::hash_of(&std::fs::read(arena).unwrap())).is_file()
        );
    }
}
