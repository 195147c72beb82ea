//! The tools that build an arena with the mouse.

mod edit;
mod extent;
mod fitting;
mod grip;
mod hand;
mod input;
mod paint;
mod palette;
mod pieces;
mod planning;
mod preview;
mod selection;
mod sequel;
mod walls;

pub use edit::SwapScripts;

use crate::cuboid::metres;
use crate::fills::FillLayer;
use crate::overlay::Labels;
use crate::scenery::Ray;
use crate::widgets::{self, Widget};
use crate::{camera, cutaway, open_scene};
use fyrox::core::color::Color;
use fyrox::core::pool::Handle;
use fyrox::engine::ApplicationLoopController;
use fyrox::gui::message::{KeyboardModifiers, UiMessage};
use fyroxed_base::Editor;
use fyroxed_base::command::CommandGroup;
use fyroxed_base::message::Message;
use fyroxed_base::plugin::EditorPlugin;
use glam::{Quat, Vec3};
use hand::Hand;
use input::Input;
use palette::{Order, Palette, Tool};
use preview::Preview;
use ringer_game::content::Content;
use ringer_game::{Error, Result};
use std::collections::VecDeque;
use std::f32::consts::FRAC_PI_2;

pub struct Placing {
    palette: Palette,
    swatches: Vec<(String, Color)>,
    hand: Hand,
    /// Input waits here until the last command has run, so that it never acts on a stale scene.
    inputs: VecDeque<(Input, KeyboardModifiers)>,
    /// Why the last click did nothing.
    refusal: Option<Error>,
    /// Why a click would do nothing now.
    obstacle: Option<Error>,
    preview: Preview,
    /// The pointer's ray, the camera's place and the keys that the preview was made for.
    previewed: Option<(Option<Ray>, Option<Vec3>, KeyboardModifiers)>,
    labels: Labels,
    fills: FillLayer,
}

impl Placing {
    pub fn new(editor: &mut Editor, content: &Content) -> Self {
        let (hand, swatches) = (Hand::new(content.registry()), paint::swatches(content));
        let frame = editor.scene_viewer.frame().to_base();
        Self {
            palette: Palette::new(editor, &hand.pieces, &swatches),
            swatches,
            hand,
            inputs: VecDeque::new(),
            refusal: None,
            obstacle: None,
            preview: Preview::default(),
            previewed: None,
            labels: Labels::new(frame, editor.engine.user_interfaces.first_mut()),
            fills: FillLayer::default(),
        }
    }

    pub fn section(&self) -> Widget {
        self.palette.section
    }

    /// The button that selects the arena's settings.
    pub fn settings_button(&self) -> Widget {
        self.palette.settings
    }

    fn take(&mut self, tool: Tool, editor: &mut Editor) -> Result<()> {
        open_scene::current(editor).ok_or_else(edit::no_scene)?;
        if let Tool::Paint(Some(index)) = tool {
            let material = edit::load(&editor.engine.resource_manager, &self.swatches[index].0)?;
            self.hand.material = Some(material);
        }
        input::start_building(editor);
        (self.hand.tool, self.hand.newest) = (tool, Handle::NONE);
        self.hand.heading = Quat::IDENTITY;
        Ok(())
    }

    fn obey(&mut self, order: Order, editor: &mut Editor) -> Result<Option<CommandGroup>> {
        let was_dragging = self.hand.cancel(editor);
        match order {
            // Esc first gives up a drag, and only then the tool.
            Order::Take(Tool::Select) if was_dragging => {}
            Order::Take(tool) => self.take(tool, editor)?,
            Order::FloorUp | Order::FloorDown => cutaway::step(editor, order == Order::FloorUp)?,
            Order::Turn if matches!(self.hand.tool, Tool::Place(_)) => {
                self.hand.heading *= Quat::from_rotation_y(FRAC_PI_2);
            }
            Order::Turn => return selection::turn(editor).map(Some),
            Order::Duplicate => {
                self.hand.survey(editor);
                let place = self.hand.landing_of_copy(editor);
                return selection::duplicate(editor, place).map(Some);
            }
            Order::SetOnFloor => return selection::set_down(editor, &self.hand.registry).map(Some),
            Order::ToggleSolid => return selection::toggle_solid(editor).map(Some),
            Order::Settings => return selection::settings(editor).map(Some),
        }
        Ok(None)
    }

    fn handle(
        &mut self,
        input: Input,
        keys: KeyboardModifiers,
        editor: &mut Editor,
    ) -> Result<Option<CommandGroup>> {
        match input {
            Input::Press(pixel) | Input::Move(pixel) | Input::Release(pixel) => {
                self.hand.pointer = Some(pixel);
            }
            Input::Leave => self.hand.pointer = None,
            Input::Order(_) => {}
        }
        if matches!(input, Input::Press(_) | Input::Order(_)) {
            self.refusal = None;
        }
        match input {
            Input::Order(order) => return self.obey(order, editor),
            Input::Press(_) if input::is_building(editor) => _ = self.hand.press(editor, keys),
            Input::Release(_) => return self.hand.release(editor, keys),
            // Of several moves in a row, only the last matters.
            Input::Move(_) if !matches!(self.inputs.front(), Some((Input::Move(_), _))) => {
                self.hand.drag(editor)?;
            }
            _ => {}
        }
        Ok(None)
    }

    fn refresh_preview(&mut self, editor: &mut Editor) {
        let keys = editor.engine.user_interfaces.first().keyboard_modifiers();
        let now = Some((self.hand.ray(editor), camera::eye(editor), keys));
        if std::mem::replace(&mut self.previewed, now) == now {
            return;
        }
        if matches!(self.hand.tool, Tool::Place(_)) && self.hand.pointer.is_some() {
            self.hand.survey(editor);
        }
        (self.preview, self.obstacle) = Default::default();
        if input::is_building(editor) {
            self.obstacle = self.hand.preview(editor, keys, &mut self.preview).err();
        }
        if self.preview.pen.labels.is_empty() {
            self.hand.measure(editor, &mut self.preview);
        }
    }

    fn show_help(&mut self, editor: &Editor) {
        let tool = input::is_building(editor).then_some(self.hand.tool);
        let mut help = tool.map(|_| self.hand.hint(editor)).unwrap_or_default();
        if let Some(cut) = cutaway::scenery(editor).map(|it| it.cut).filter(|it| it.is_finite()) {
            help = format!("Hidden above {} m. {help}", metres(cut));
        }
        if let Some(obstacle) = &self.obstacle {
            help += &format!(" ({obstacle})");
        }
        let ui = editor.engine.user_interfaces.first();
        match &self.refusal {
            Some(refusal) => self.palette.show(tool, &refusal.to_string(), widgets::ERROR, ui),
            None => self.palette.show(tool, &help, Color::WHITE, ui),
        }
    }
}

impl EditorPlugin for Placing {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let order = self.palette.order_in(message).map(|it| (Input::Order(it), Default::default()));
        self.inputs.extend(order.or_else(|| input::input_in(message, editor)));
    }

    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if !input::is_building(editor) {
            self.hand.cancel(editor);
            self.hand.tool = Tool::Select;
        }
        while let Some((input, keys)) = self.inputs.pop_front() {
            self.previewed = None;
            match self.handle(input, keys, editor) {
                Ok(Some(commands)) => return editor.message_sender.do_command(commands),
                Ok(None) => {}
                Err(error) => self.refusal = Some(error),
            }
        }
    }

    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        self.previewed = None;
        let leaves_scene = matches!(
            message,
            Message::SetCurrentScene(_) | Message::CloseScene(_) | Message::NewScene
        );
        if open_scene::changes_scene(message) || leaves_scene {
            self.hand.cancel(editor);
            self.hand.solids = None;
        }
        if matches!(message, Message::UndoCurrentSceneCommand) {
            self.hand.newest = Handle::NONE;
        }
    }

    /// The editor calls this before it saves, and before it opens another scene.
    fn on_leave_preview_mode(&mut self, editor: &mut Editor) {
        self.hand.cancel(editor);
    }

    /// New nodes would have no place in the world until the next frame.
    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        if let Some(graph) = open_scene::graph_mut(editor) {
            graph.update_hierarchical_data();
        }
    }

    fn on_scene_changed(&mut self, editor: &mut Editor) {
        self.hand = Hand::new(&self.hand.registry);
        (self.refusal, self.previewed) = (None, None);
        let path = editor.scenes.current_scene_entry_ref().path.as_deref();
        let is_arena = !path.is_some_and(open_scene::is_prefab);
        if input::add_mode(editor) && is_arena {
            input::start_building(editor);
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        self.refresh_preview(editor);
        self.show_help(editor);
        self.fills.show(&self.preview.fills, editor);
        let view =
            open_scene::current(editor).map(|(it, _)| (it.scene, it.camera_controller.camera));
        let ui = editor.engine.user_interfaces.first_mut();
        let Some((scene, camera)) = view else { return self.labels.show(&[], None, ui) };
        let scene = &mut editor.engine.scenes[scene];
        scene.drawing_context.lines.extend_from_slice(&self.preview.pen.lines);
        self.labels.show(&self.preview.pen.labels, Some(&scene.graph[camera]), ui);
    }

    /// Keeps the editor awake until all input has been handled.
    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        !self.inputs.is_empty()
    }
}
