//! Takes the mouse and the keys from the stock editor, for the tools.

use super::palette::{Order, Tool};
use crate::{shortcuts, widgets};
use fyrox::core::algebra::Vector2;
use fyrox::core::pool::Handle;
use fyrox::core::uuid::{Uuid, uuid};
use fyrox::engine::Engine;
use fyrox::graph::SceneGraph;
use fyrox::gui::border::BorderBuilder;
use fyrox::gui::button::{Button, ButtonBuilder};
use fyrox::gui::decorator::DecoratorBuilder;
use fyrox::gui::message::{KeyCode, KeyboardModifiers, MouseButton, UiMessage};
use fyrox::gui::style::Style;
use fyrox::gui::style::resource::StyleResourceExt;
use fyrox::gui::text::TextBuilder;
use fyrox::gui::text_box::TextBox;
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{BuildContext, Thickness};
use fyroxed_base::Editor;
use fyroxed_base::interaction::InteractionMode;
use fyroxed_base::message::Message;
use fyroxed_base::scene::controller::SceneController;
use fyroxed_base::scene::{GameScene, Selection};
use fyroxed_base::settings::Settings;

const MODE: Uuid = uuid!("3f6b1c0e-52d7-4a98-b7e4-91c8a05d2f36");

pub type Pixel = Vector2<f32>;

#[derive(Clone, Copy)]
pub enum Input {
    Press(Pixel),
    Move(Pixel),
    Release(Pixel),
    Leave,
    Order(Order),
}

/// What a message means to the tools, with the keys that were held.
pub fn input_in(message: &UiMessage, editor: &Editor) -> Option<(Input, KeyboardModifiers)> {
    let ui = editor.engine.user_interfaces.first();
    let (keys, is_in_view) =
        (ui.keyboard_modifiers(), message.destination() == editor.scene_viewer.frame());
    let input = match *message.data()? {
        WidgetMessage::MouseDown { pos, button: MouseButton::Left } if is_in_view => {
            Input::Press(pos)
        }
        WidgetMessage::MouseUp { pos, button: MouseButton::Left } if is_in_view => {
            Input::Release(pos)
        }
        WidgetMessage::MouseMove { pos, .. } if is_in_view => Input::Move(pos),
        WidgetMessage::MouseLeave if is_in_view => Input::Leave,
        WidgetMessage::KeyDown(_) if shortcuts::is_echo(message, editor) => return None,
        // Ctrl and D also fly the camera quickly to the right.
        WidgetMessage::KeyDown(_)
            if editor.scenes.current_scene_controller_ref().is_interacting() =>
        {
            return None;
        }
        WidgetMessage::KeyDown(KeyCode::KeyD) if keys.control => Input::Order(Order::Duplicate),
        WidgetMessage::KeyDown(key) if !keys.control && !keys.alt => {
            let is_typed = ui.try_get_node(message.destination()).ok()?.cast::<TextBox>().is_some();
            let is_pointed_at = editor.scene_viewer.frame_bounds(ui).contains(ui.cursor_position());
            if is_typed || message.handled() && !is_pointed_at {
                return None;
            }
            Input::Order(match key {
                KeyCode::Escape => Order::Take(Tool::Select),
                KeyCode::KeyR => Order::Turn,
                KeyCode::PageUp => Order::FloorUp,
                KeyCode::PageDown => Order::FloorDown,
                _ => return None,
            })
        }
        _ => return None,
    };
    Some((input, keys))
}

/// Whether the mouse works the tools, and not the stock arrows or rings.
pub fn is_building(editor: &Editor) -> bool {
    editor.scenes.current_scene_entry_ref().current_interaction_mode == Some(MODE)
}

/// Gives the current scene the mode, and returns whether it lacked it.
pub fn add_mode(editor: &mut Editor) -> bool {
    let entry = editor.scenes.current_scene_entry_mut();
    let lacks_it = entry.controller.downcast_ref::<GameScene>().is_some()
        && entry.interaction_modes.get(&MODE).is_none();
    if lacks_it {
        entry.interaction_modes.add(BuildMode);
    }
    lacks_it
}

pub fn start_building(editor: &mut Editor) {
    let entry = editor.scenes.current_scene_entry_mut();
    if entry.current_interaction_mode != Some(MODE) && entry.interaction_modes.get(&MODE).is_some()
    {
        entry.set_interaction_mode(&mut editor.engine, Some(MODE));
        // The toolbar lights its button on this message.
        editor.message_sender.send(Message::SetInteractionMode(MODE));
    }
}

/// Keeps the stock modes from the mouse. A mode is not given the editor, so the plugin does the work.
struct BuildMode;

impl InteractionMode for BuildMode {
    fn on_left_mouse_button_down(
        &mut self,
        _: &Selection,
        _: &mut dyn SceneController,
        _: &mut Engine,
        _: Pixel,
        _: Pixel,
        _: &Settings,
    ) {
    }

    fn on_left_mouse_button_up(
        &mut self,
        _: &Selection,
        _: &mut dyn SceneController,
        _: &mut Engine,
        _: Pixel,
        _: Pixel,
        _: &Settings,
    ) {
    }

    fn on_mouse_move(
        &mut self,
        _: Pixel,
        _: Pixel,
        _: &Selection,
        _: &mut dyn SceneController,
        _: &mut Engine,
        _: Pixel,
        _: &Settings,
    ) {
    }

    fn make_button(&mut self, ctx: &mut BuildContext, is_selected: bool) -> Handle<Button> {
        let label = TextBuilder::new(WidgetBuilder::new().with_margin(Thickness::uniform(5.0)));
        let label = label.with_text("Tools").build(ctx);
        let back = BorderBuilder::new(WidgetBuilder::new()).with_corner_radius(4.0f32.into());
        let back = DecoratorBuilder::new(back.with_pad_by_corner_radius(false))
            .with_selected_brush(ctx.style.property(Style::BRUSH_BRIGHT_BLUE))
            .with_selected(is_selected)
            .build(ctx);
        ButtonBuilder::new(widgets::tipped(ctx, "The mouse works the Ringer panel's tools."))
            .with_back(back)
            .with_content(label)
            .build(ctx)
    }

    fn uuid(&self) -> Uuid {
        MODE
    }
}
