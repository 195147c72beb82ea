//! The checker's panel, which follows the open arena as it is edited.

mod job;
mod lookout;

use crate::camera::Flight;
use crate::overlay::{self, Layers, Overlay};
use crate::widgets::{self, Widget};
use crate::{cutaway, open_scene};
use fyrox::engine::ApplicationLoopController;
use fyrox::graph::SceneGraph;
use fyrox::gui::border::BorderBuilder;
use fyrox::gui::check_box::CheckBoxMessage;
use fyrox::gui::decorator::DecoratorBuilder;
use fyrox::gui::dropdown_list::DropdownListMessage;
use fyrox::gui::grid::Column;
use fyrox::gui::message::UiMessage;
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::window::{WindowBuilder, WindowTitle};
use fyroxed_base::Editor;
use fyroxed_base::message::Message;
use fyroxed_base::plugin::EditorPlugin;
use job::{Job, Outcome};
use lookout::Lookout;
use ringer_game::Result;
use ringer_game::check::{Finding, Floor, HeatMap};
use ringer_game::content::Content;

use std::time::{Duration, Instant};

pub const WINDOW: &str = "Arena check";
const NO_ARENA: &str = "Open an arena to have it checked.";
/// A check starts when the arena has been left alone this long.
const PAUSE: Duration = Duration::from_millis(300);
/// How far from a finding the camera stops if there is room, in metres.
const VIEW_M: f32 = 8.0;

pub struct Checking {
    content: Content,
    /// Gizmos, navmesh and heat map.
    switches: [Widget; 3],
    layers: Layers,
    /// The list to choose one of the heat map's floors from, and those floors.
    floor_list: Widget,
    floors: Vec<Floor>,
    verdict: Widget,
    list: Widget,
    rows: Vec<(Widget, Finding)>,
    /// When the arena was changed, if the newest check started before that.
    changed: Option<Instant>,
    lookout: Lookout,
    job: Option<Job>,
    overlay: Overlay,
    flight: Option<Flight>,
}

impl Checking {
    pub fn new(editor: &mut Editor, content: &Content) -> Self {
        let overlay = Overlay::new(editor, content.registry());
        let ctx = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        let layers = Layers { gizmos: true, navmesh: false, heat: false, floor: None };
        let heat_tip = format!(
            "Plays {} bots for {} s. Traffic runs from blue to yellow, deaths are red pillars, and stuck spots pink rings.",
            HeatMap::BOTS,
            HeatMap::SECONDS
        );
        let switches = [
            ("Gizmos", "Facings, teams, routes, ranges, arcs and volumes.", layers.gizmos),
            (
                "Navmesh",
                "Where bots can go. Jumps are yellow, drops orange, pads violet and other ways green.",
                layers.navmesh,
            ),
            ("Heat map", &heat_tip, layers.heat),
        ]
        .map(|(text, tip, is_on)| widgets::check_box(ctx, text, tip, is_on));
        let verdict = widgets::paragraph(ctx, NO_ARENA, widgets::DIM);
        let list = widgets::stack(ctx, []);
        let top = widgets::table(ctx, vec![Column::stretch(); 3], &switches);
        let floor_list = widgets::dropdown(ctx, Vec::new(), 0);
        ctx[floor_list].set_visibility(false);
        let (top, rest) =
            (widgets::stack(ctx, [top, floor_list, verdict]), widgets::scrolling(ctx, list));
        WindowBuilder::new(WidgetBuilder::new().with_name(WINDOW))
            .with_title(WindowTitle::text(WINDOW))
            .with_tab_label(WINDOW)
            .can_close(false)
            .with_content(widgets::above(ctx, top, rest))
            .build(ctx);
        let (content, rows) = (content.clone(), Vec::new());
        Self {
            content,
            switches,
            layers,
            floor_list,
            floors: Vec::new(),
            verdict,
            list,
            rows,
            changed: None,
            lookout: Lookout::new(),
            job: None,
            overlay,
            flight: None,
        }
    }

    fn note_change(&mut self, editor: &Editor) {
        let path = editor.scenes.current_scene_entry_ref().path.as_deref();
        let is_arena =
            open_scene::current(editor).is_some() && !path.is_some_and(open_scene::is_prefab);
        self.changed = is_arena.then(Instant::now);
        let text = if is_arena { "Checking..." } else { NO_ARENA };
        widgets::say(editor.engine.user_interfaces.first(), self.verdict, text, widgets::DIM);
    }

    fn show(&mut self, outcome: Result<Outcome>, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        let (verdict, colour) = match &outcome {
            Err(error) => (error.to_string(), widgets::ERROR),
            Ok(Outcome { survey, heat }) => {
                let heat = match heat {
                    Some(Ok(heat)) => format!(". In the quick match: {}", heat.summary()),
                    Some(Err(_)) => ". No match can be played for the heat map".to_owned(),
                    None => String::new(),
                };
                let colour = survey.findings.first().map_or(widgets::GOOD, colour_of);
                (format!("For {}: {}{heat}", survey.modes.join(", "), survey.verdict()), colour)
            }
        };
        widgets::say(ui, self.verdict, &verdict, colour);
        let findings = outcome.iter().flat_map(|outcome| outcome.survey.findings.clone());
        let ctx = &mut ui.build_ctx();
        let row = |finding: Finding| {
            let text = format!("{} {}", finding.subject(), finding.text);
            let text = widgets::paragraph(ctx, &text, colour_of(&finding));
            let row =
                DecoratorBuilder::new(BorderBuilder::new(WidgetBuilder::new().with_child(text)));
            (row.build(ctx).to_base(), finding)
        };
        self.rows = findings.map(row).collect();
        ui.send(
            self.list,
            WidgetMessage::ReplaceChildren(self.rows.iter().map(|it| it.0).collect()),
        );
        let Ok(Outcome { survey, heat }) = outcome else {
            self.list_floors(&[], editor);
            return self.overlay.clear();
        };
        let heat = heat.and_then(Result::ok);
        self.list_floors(heat.as_ref().map_or(&[], |heat| &heat.floors), editor);
        self.overlay.set(survey, heat);
    }

    /// Offers the floors of a heat map that has several. The choice is kept if it still exists.
    fn list_floors(&mut self, floors: &[Floor], editor: &mut Editor) {
        self.floors = if floors.len() > 1 { floors.to_vec() } else { Vec::new() };
        self.layers.floor = self.layers.floor.filter(|&index| index < self.floors.len());
        let ui = editor.engine.user_interfaces.first_mut();
        let titles =
            ["All floors".to_owned()].into_iter().chain(self.floors.iter().map(|it| it.title()));
        let options =
            titles.map(|title| widgets::option(&mut ui.build_ctx(), &title, "")).collect();
        let chosen = self.layers.floor.map_or(0, |index| index + 1);
        ui.send_sync(self.floor_list, DropdownListMessage::Items(options));
        ui.send_sync(self.floor_list, DropdownListMessage::Selection(Some(chosen)));
        ui.send(self.floor_list, WidgetMessage::Visibility(!self.floors.is_empty()));
    }

    /// Selects what a finding is about, and flies to where it is.
    fn visit(&mut self, finding: &Finding, editor: &mut Editor) {
        if !open_scene::current(editor).is_some_and(|it| it.1.graph.is_valid_handle(finding.node)) {
            return;
        }
        editor.message_sender.do_command(open_scene::selecting(finding.node));
        editor.message_sender.send(Message::LocateObject { handle: finding.node.into() });
        if overlay::has_place(finding) {
            let reach =
                finding.outline.iter().flatten().map(|corner| corner.distance(finding.place));
            let distance = reach.fold(VIEW_M, f32::max).min(3.0 * VIEW_M);
            self.flight = Flight::to(finding.place, distance, editor);
        }
    }
}

fn colour_of(finding: &Finding) -> fyrox::core::color::Color {
    if finding.fault.is_error() { widgets::ERROR } else { widgets::WARNING }
}

impl EditorPlugin for Checking {
    fn on_scene_changed(&mut self, editor: &mut Editor) {
        // The handles of one scene mean nothing in another.
        self.job = None;
        self.flight = None;
        self.list_floors(&[], editor);
        self.rows.clear();
        self.overlay.clear();
        editor
            .engine
            .user_interfaces
            .first()
            .send(self.list, WidgetMessage::ReplaceChildren(Vec::new()));
        self.note_change(editor);
    }

    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        if open_scene::changes_scene(message) {
            self.note_change(editor);
        }
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let Layers { gizmos, navmesh, heat, .. } = &mut self.layers;
        let had_heat = *heat;
        for (switch, layer) in self.switches.into_iter().zip([gizmos, navmesh, heat]) {
            if let Some(&CheckBoxMessage::Check(Some(is_on))) = message.data_from(switch) {
                *layer = is_on;
            }
        }
        if self.layers.heat && !had_heat {
            self.note_change(editor);
        } else if had_heat && !self.layers.heat {
            self.list_floors(&[], editor);
        }
        if let Some(&DropdownListMessage::Selection(Some(option))) =
            message.data_from(self.floor_list)
            && option.checked_sub(1) != self.layers.floor
        {
            self.layers.floor = option.checked_sub(1);
            if let Some(floor) = self.layers.floor.and_then(|index| self.floors.get(index)) {
                cutaway::uncover(editor, floor.level_m + 1.0);
            }
        }
        let Some(WidgetMessage::MouseDown { .. }) = message.data() else { return };
        let ui = editor.engine.user_interfaces.first();
        let is_clicked =
            |row: &&(Widget, Finding)| ui.has_descendant_or_equal(message.destination(), row.0);
        if let Some((_, finding)) = self.rows.iter().find(is_clicked).cloned() {
            self.visit(&finding, editor);
        }
    }

    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        self.flight.take_if(|flight| flight.advance(editor));
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if self.lookout.sees_change() {
            self.note_change(editor);
        }
        // A result for an arena that has changed since is dropped.
        if let Some(job) = self.job.take_if(|job| job.is_done()).filter(|_| self.changed.is_none())
        {
            self.show(job.outcome(), editor);
        }
        if self.job.is_none()
            && self.changed.take_if(|changed| changed.elapsed() > PAUSE).is_some()
            && let Some(scene) = open_scene::copy(editor)
        {
            match Job::start(scene, &self.content, self.layers.heat) {
                Ok(job) => self.job = Some(job),
                Err(error) => self.show(Err(error), editor),
            }
        }
        self.overlay.draw(self.layers, editor);
    }

    /// Keeps the editor awake until the result is in, and while the camera flies.
    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.changed.is_some() || self.job.is_some() || self.flight.is_some()
    }
}
