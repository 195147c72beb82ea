//! Has the asset browser select a file when it is clicked, and not when it is picked up. The
//! inspector then still shows the slot that the file is being dragged to.

use fyrox::core::pool::Handle;
use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use fyrox::graph::SceneGraph;
use fyrox::gui::message::{MouseButton, UiMessage};
use fyrox::gui::widget::{Widget, WidgetBuilder, WidgetMessage};
use fyrox::gui::{Control, UiNode, UserInterface, define_widget_deref};
use fyroxed_base::Editor;
use fyroxed_base::asset::item::{AssetItem, AssetItemMessage};
use std::cell::Cell;

/// This is a hidden widget, since only a widget sees a message before the one that it is for.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0b7a1e-86c3-4f52-9b1a-3e7c42d9f0c2")]
#[reflect(derived_type = "UiNode")]
struct AssetClicks {
    widget: Widget,
    /// The file on which the button went down, until it is dragged.
    #[reflect(hidden)]
    #[visit(skip)]
    pressed: Cell<Handle<UiNode>>,
}

define_widget_deref!(AssetClicks);

pub fn install(editor: &mut Editor) {
    let ctx = &mut editor.engine.user_interfaces.first_mut().build_ctx();
    let widget = WidgetBuilder::new().with_visibility(false).with_preview_messages(true).build(ctx);
    ctx.add(AssetClicks { widget, pressed: Cell::default() });
}

impl Control for AssetClicks {
    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
    }

    fn preview_message(&self, ui: &UserInterface, message: &mut UiMessage) {
        match message.data() {
            Some(WidgetMessage::MouseDown { button: MouseButton::Left, .. }) => {
                let item = ui.find_component_up::<AssetItem>(message.destination());
                if item.is_some() {
                    message.set_handled(true);
                }
                // Opening a folder on the way to a file must not change the selection either.
                let file = item.filter(|(_, item)| !item.path.is_dir());
                self.pressed.set(file.map_or(Handle::NONE, |(handle, _)| handle));
            }
            Some(WidgetMessage::DragStarted(_)) => self.pressed.set(Handle::NONE),
            Some(WidgetMessage::MouseUp { button: MouseButton::Left, .. }) => {
                let pressed = self.pressed.take();
                if ui.is_valid_handle(pressed) {
                    ui.send(pressed, AssetItemMessage::Select(true));
                }
            }
            _ => {}
        }
    }
}
