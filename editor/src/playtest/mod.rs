//! Play, Playtest and Stop. The editor stays in its editing mode, so the inspector stays usable.

mod processes;

pub use processes::Launcher;

use crate::open_scene;
use crate::widgets::{self, Widget};
use fyrox::engine::ApplicationLoopController;
use fyrox::graph::SceneGraph;
use fyrox::gui::UserInterface;
use fyrox::gui::check_box::CheckBox;
use fyrox::gui::dropdown_list::{DropdownList, DropdownListMessage};
use fyrox::gui::grid::Column;
use fyrox::gui::message::UiMessage;
use fyrox::gui::numeric::{NumericUpDown, NumericUpDownBuilder};
use fyrox::gui::text::Text;
use fyrox::gui::widget::WidgetMessage;
use fyroxed_base::message::Message;
use fyroxed_base::plugin::EditorPlugin;
use fyroxed_base::scene::GameScene;
use fyroxed_base::{Editor, Mode};
use processes::{Plan, Processes, Progress};
use ringer_game::content::{Content, Kind};
use ringer_game::{Error, Result};
use ringer_rules::{Aim, MAX_PLAYERS};
use std::path::PathBuf;
use std::time::{Duration, Instant};

const MAX_CLIENTS: u32 = 3;
/// While a playtest runs, a scene is saved once it has been left alone for this long.
const SAVE_AFTER: Duration = Duration::from_millis(800);
const AUTOMATIC: &str = "(default)";

pub struct Playtest {
    pub section: Widget,
    content: Content,
    launcher: Launcher,
    mode: Widget,
    behaviour: Widget,
    /// The options of `behaviour`, after the first: each title, and the name or path that it stands for.
    behaviours: Vec<(String, PathBuf)>,
    trusts_programs: Widget,
    /// Bots, clients and lag.
    numbers: [Widget; 3],
    start: Widget,
    start_here: Widget,
    stop: Widget,
    toolbar_stop: Widget,
    status: Widget,
    /// Starts once the scenes have been saved.
    wanted: Option<Windows>,
    running: Option<(Processes, Progress)>,
    /// When a scene was last changed, until the playtest has been given that.
    edited: Option<Instant>,
}

#[derive(Clone, Copy, PartialEq)]
enum Windows {
    /// Play: the host alone, without lag.
    One,
    /// The same, with the player where the camera is.
    AtTheCamera,
    AsChosen,
}

impl Playtest {
    pub fn new(editor: &mut Editor, content: &Content, launcher: Launcher) -> Self {
        let toolbar_stop = take_over_toolbar(editor);
        let ctx = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        let mode_names =
            [AUTOMATIC].into_iter().chain(content.registry().modes().map(|mode| mode.name()));
        let options = mode_names.map(|name| widgets::option(ctx, name, "")).collect();
        let mode = widgets::dropdown(ctx, options, 0);
        let options = vec![widgets::option(ctx, AUTOMATIC, "")];
        let behaviour = widgets::dropdown(ctx, options, 0);
        let most_bots = MAX_PLAYERS as u32 - 1 - MAX_CLIENTS;
        let numbers =
            [(3, most_bots, 1), (1, MAX_CLIENTS, 1), (0, 3000, 25)].map(|(value, most, step)| {
                let number =
                    NumericUpDownBuilder::<u32>::new(widgets::tipped(ctx, "")).with_value(value);
                number.with_max_value(most).with_step(step).build(ctx).to_base()
            });
        let labels = [
            ("Mode", "By default, the first that the arena is for."),
            ("Bot", "The behaviour that the bots play. Changes to it reach them at once."),
            ("Bots", "How many."),
            ("Clients", "Windows beside the host's, up to 3."),
            ("Lag (ms)", "Added to each window's round trip."),
        ];
        let fields = labels.into_iter().zip([mode, behaviour].into_iter().chain(numbers));
        let cells: Vec<_> = fields
            .flat_map(|((text, tip), field)| [widgets::label(ctx, text, tip), field])
            .collect();
        let tip = "A program can do all that you can on this computer, so tick this only for an arena that you trust.";
        let trusts_programs = widgets::check_box(ctx, "Run guards' programs", tip, false);
        let start = widgets::button(ctx, "Playtest", "Saves, and starts a host and its clients.");
        let tip = "Saves, and plays in one window from where the camera is.";
        let start_here = widgets::button(ctx, "Play here", tip);
        let stop = widgets::button(ctx, "Stop", "Closes every window of the playtest.");
        let status = widgets::paragraph(ctx, "", widgets::DIM);
        let parts = [
            widgets::table(ctx, vec![Column::strict(70.0), Column::stretch()], &cells),
            trusts_programs,
            widgets::table(ctx, vec![Column::stretch(); 3], &[start_here, start, stop]),
            status,
        ];
        Self {
            section: widgets::section(ctx, "Try it", &parts),
            content: content.clone(),
            launcher,
            mode,
            behaviour,
            behaviours: Vec::new(),
            trusts_programs,
            numbers,
            start,
            start_here,
            stop,
            toolbar_stop,
            status,
            wanted: None,
            running: None,
            edited: None,
        }
    }

    fn chosen_behaviour(&self, ui: &UserInterface) -> Option<PathBuf> {
        self.behaviours.get(chosen(ui, self.behaviour)?).map(|(_, typed)| typed.clone())
    }

    fn list_behaviours(&mut self, ui: &mut UserInterface) {
        let (mut names, was) = (self.content.bots_without_programs(), self.chosen_behaviour(ui));
        names.extend(self.content.names(Kind::MODE_BOT).iter().map(|name| format!("modes/{name}")));
        let names = names.into_iter().map(|name| (name.clone(), name.into()));
        let names: Vec<_> = names.chain(self.content.bots_with_programs()).collect();
        if names != self.behaviours {
            let all = [AUTOMATIC].into_iter().chain(names.iter().map(|(title, _)| title.as_str()));
            let options = all.map(|name| widgets::option(&mut ui.build_ctx(), name, "")).collect();
            let index = names
                .iter()
                .position(|(_, typed)| Some(typed) == was.as_ref())
                .map_or(0, |it| it + 1);
            ui.send(self.behaviour, DropdownListMessage::Items(options));
            ui.send(self.behaviour, DropdownListMessage::Selection(Some(index)));
            self.behaviours = names;
        }
    }

    fn ask_for(&mut self, windows: Windows, editor: &Editor) {
        (self.running, self.wanted) = (None, Some(windows));
        open_scene::save_all(editor);
    }

    /// For the current scene or, if that is a prefab, the arena opened last.
    fn plan(&self, windows: Windows, editor: &Editor) -> Result<Plan> {
        let current = editor.scenes.current_scene_entry_ref();
        let entries = [current].into_iter().chain(editor.scenes.entries.iter().rev());
        let mut arenas =
            entries.filter(|it| !it.path.as_deref().is_some_and(open_scene::is_prefab));
        let (entry, scene) = arenas
            .find_map(|it| Some((it, it.controller.downcast_ref::<GameScene>()?)))
            .ok_or_else(|| Error::new("open an arena first"))?;
        let graph = &editor.engine.scenes[scene.scene].graph;
        let camera = &graph[scene.camera_controller.camera];
        let view = (camera.global_position().into(), Aim::towards(camera.look_vector().into()));
        let arena = entry.path.clone().filter(|_| !entry.has_unsaved_changes);
        let ui = editor.engine.user_interfaces.first();
        let own_mode = || self.content.registry().modes_in(graph).into_iter().next();
        let mode = chosen(ui, self.mode)
            .and_then(|index| self.content.registry().modes().nth(index))
            .map(|mode| mode.name().to_owned());
        let [bots, clients, lag_ms] =
            self.numbers.map(|it| ui[it].cast::<NumericUpDown<u32>>().map_or(0, |it| *it.value));
        let (clients, lag_ms) =
            if windows == Windows::AsChosen { (clients, lag_ms) } else { (0, 0) };
        Ok(Plan {
            arena: arena.ok_or_else(|| Error::new("save the arena first"))?,
            mode: mode.or_else(own_mode).unwrap_or_default(),
            bots,
            behaviour: self.chosen_behaviour(ui),
            trusts_programs: ui[self.trusts_programs]
                .cast::<CheckBox>()
                .is_some_and(|it| *it.checked == Some(true)),
            clients,
            lag_ms,
            start_at: (windows == Windows::AtTheCamera).then_some(view),
        })
    }

    fn show(&mut self, progress: Progress, ui: &mut UserInterface) {
        let (text, colour) = match &progress {
            Progress::Starting => ("Starting...".to_owned(), widgets::DIM),
            Progress::Listening(address) => (format!("Playing on {address}"), widgets::GOOD),
            Progress::Ended(complaint) => {
                complaint.iter().for_each(|it| widgets::alert(ui, "The playtest failed", it));
                (String::new(), widgets::DIM)
            }
        };
        widgets::say(ui, self.status, &text, colour);
        let kept = self.running.take().filter(|_| !matches!(progress, Progress::Ended(_)));
        self.running = kept.map(|(processes, _)| (processes, progress));
        for button in [self.stop, self.toolbar_stop] {
            ui.send(button, WidgetMessage::Enabled(self.running.is_some()));
        }
    }
}

/// The index of a dropdown list's choice among its options after the automatic one.
fn chosen(ui: &UserInterface, list: Widget) -> Option<usize> {
    ui[list].cast::<DropdownList>()?.selection.and_then(|index| index.checked_sub(1))
}

/// Hides the toolbar's build profile and Build button, which are for cargo, and gives its Stop.
fn take_over_toolbar(editor: &Editor) -> Widget {
    let ui = editor.engine.user_interfaces.first();
    let says_play = |tip: Widget| {
        ui.traverse_iter(tip).any(|(_, it)| it.cast::<Text>().is_some_and(|it| it.text() == "Play"))
    };
    let mut widgets = ui.traverse_iter(editor.scene_viewer.window());
    let found = widgets.find(|(_, it)| it.tooltip().is_some_and(|tip| says_play(tip.handle())));
    let Some((play, button)) = found else { return Widget::NONE };
    let row = ui[button.parent()].children();
    let Some(&[profile, _, build, stop]) = row.windows(4).find(|four| four[1] == play) else {
        return Widget::NONE;
    };
    [profile, build].into_iter().for_each(|it| ui.send(it, WidgetMessage::Visibility(false)));
    stop
}

impl EditorPlugin for Playtest {
    fn on_start(&mut self, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        self.list_behaviours(ui);
        self.show(Progress::Ended(None), ui);
    }

    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        self.list_behaviours(editor.engine.user_interfaces.first_mut());
    }

    /// The stock Play has just set out to run cargo, and would then lock the inspector.
    fn on_mode_changed(&mut self, editor: &mut Editor) {
        if let Mode::Build { .. } = std::mem::replace(&mut editor.mode, Mode::Edit) {
            let ui = editor.engine.user_interfaces.first();
            editor.build_window.take().into_iter().for_each(|window| window.destroy(ui));
            self.ask_for(Windows::One, editor);
        }
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if widgets::is_click(message, self.start) {
            self.ask_for(Windows::AsChosen, editor);
        } else if widgets::is_click(message, self.start_here) {
            self.ask_for(Windows::AtTheCamera, editor);
        } else if [self.stop, self.toolbar_stop].iter().any(|&it| widgets::is_click(message, it)) {
            self.show(Progress::Ended(None), editor.engine.user_interfaces.first_mut());
        }
    }

    fn on_message(&mut self, message: &Message, _: &mut Editor) {
        if open_scene::changes_scene(message) && self.running.is_some() {
            self.edited = Some(Instant::now());
        }
    }

    /// The host loads whatever is saved. Half way through a drag, a scene is not as its author means it.
    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let is_busy = editor.engine.user_interfaces.first().captured_node().is_some();
        if self.edited.take_if(|at| at.elapsed() > SAVE_AFTER && !is_busy).is_some() {
            open_scene::save_all(editor);
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let plan = self.wanted.take().map(|windows| self.plan(windows, editor));
        let ui = editor.engine.user_interfaces.first_mut();
        if let Some(plan) = plan {
            match plan.and_then(|plan| self.launcher.start(plan)) {
                Ok(processes) => {
                    self.running = Some((processes, Progress::Starting));
                    self.show(Progress::Starting, ui);
                }
                Err(error) => self.show(Progress::Ended(Some(error.to_string())), ui),
            }
        }
        let news = self.running.as_ref().map(|(processes, shown)| (processes.progress(), shown));
        if let Some((progress, _)) = news.filter(|(now, shown)| now != *shown) {
            self.show(progress, ui);
        }
    }

    /// Keeps the editor awake until there is something to say or to save.
    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        matches!(self.running, Some((_, Progress::Starting))) || self.edited.is_some()
    }

    fn on_exit(&mut self, _: &mut Editor) {
        self.running = None;
    }
}
