//! A field of the inspector that holds a file of a mode's own kind.
//!
//! The stock field is generic over the kind of file, so only a crate that names the kind and
//! depends on the editor could build it. This one is told the kind by its id.

use crate::widgets;
use fyrox::asset::manager::ResourceManager;
use fyrox::asset::untyped::UntypedResource;
use fyrox::core::pool::Handle;
use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use fyrox::graph::SceneGraph;
use fyrox::gui::grid::Column;
use fyrox::gui::inspector::editors::{
    PropertyEditorBuildContext, PropertyEditorDefinition, PropertyEditorInstance,
    PropertyEditorMessageContext, PropertyEditorTranslationContext,
};
use fyrox::gui::inspector::{InspectorError, PropertyChanged};
use fyrox::gui::message::{MessageData, MessageDirection, UiMessage};
use fyrox::gui::text::TextMessage;
use fyrox::gui::widget::{Widget, WidgetBuilder, WidgetMessage};
use fyrox::gui::window::{WindowAlignment, WindowBuilder, WindowMessage, WindowTitle};
use fyrox::gui::{Control, UiNode, UserInterface, define_widget_deref};
use fyroxed_base::Message;
use fyroxed_base::asset::item::AssetItem;
use fyroxed_base::asset::preview::cache::IconRequest;
use fyroxed_base::asset::selector::{AssetSelectorMessage, AssetSelectorWindowBuilder};
use fyroxed_base::message::MessageSender;
use fyroxed_base::plugins::inspector::EditorEnvironment;
use ringer_game::editing::ResourceField;
use std::any::TypeId;
use std::path::PathBuf;
use std::sync::mpsc::Sender;

/// Tells the field which file to show, or tells the inspector which one the user has chosen.
#[derive(Clone, Debug, PartialEq)]
struct Chosen(Option<UntypedResource>);

impl MessageData for Chosen {}

#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0b7a1e-86c3-4f52-9b1a-3e7c42d9f062")]
#[reflect(derived_type = "UiNode")]
struct AssetField {
    widget: Widget,
    #[reflect(hidden)]
    #[visit(skip)]
    state: State,
}

#[derive(Clone, Debug)]
struct State {
    asset: Uuid,
    path: Option<PathBuf>,
    name: Handle<UiNode>,
    show: Handle<UiNode>,
    pick: Handle<UiNode>,
    /// The window that lists the files to pick from, once it has been opened.
    selector: Handle<UiNode>,
    manager: ResourceManager,
    icons: Sender<IconRequest>,
    editor: MessageSender,
}

define_widget_deref!(AssetField);

fn text_of(path: &Option<PathBuf>) -> String {
    path.as_ref().map_or("None".to_owned(), |path| path.display().to_string())
}

impl State {
    fn open_selector(&mut self, ui: &mut UserInterface) {
        let window = WindowBuilder::new(WidgetBuilder::new().with_width(300.0).with_height(400.0))
            .with_title(WindowTitle::text("Select a file"))
            .with_remove_on_close(true)
            .open(false);
        self.selector = AssetSelectorWindowBuilder::new(window)
            .with_asset_types(vec![self.asset])
            .with_selected_asset_path(self.path.clone().unwrap_or_default().into())
            .build(self.icons.clone(), self.manager.clone(), &mut ui.build_ctx())
            .to_base();
        let alignment = WindowAlignment::Center;
        ui.send(
            self.selector,
            WindowMessage::Open { alignment, modal: true, focus_content: false },
        );
    }
}

impl Control for AssetField {
    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
        let (field, state) = (self.widget.handle(), &mut self.state);
        if let Some(Chosen(resource)) = message.data_for(field) {
            state.path = resource.as_ref().and_then(|it| state.manager.resource_path(it));
            ui.send(state.name, TextMessage::Text(text_of(&state.path)));
        } else if let Some(&WidgetMessage::Drop(dropped)) = message.data() {
            let item = ui.try_get_node(dropped).ok().and_then(|it| it.cast::<AssetItem>());
            let resource = item.and_then(AssetItem::untyped_resource);
            if resource.as_ref().is_some_and(|it| it.type_uuid() == Some(state.asset)) {
                ui.post(field, Chosen(resource));
            }
        } else if widgets::is_click(message, state.pick) {
            state.open_selector(ui);
        } else if widgets::is_click(message, state.show)
            && let Some(path) = state.path.clone()
        {
            state.editor.send(Message::ShowInAssetBrowser(path));
        }
    }

    fn preview_message(&self, ui: &UserInterface, message: &mut UiMessage) {
        if message.destination() == self.state.selector
            && let Some(AssetSelectorMessage::Select(resource)) = message.data()
        {
            ui.post(self.handle(), Chosen(Some(resource.clone())));
        }
    }
}

#[derive(Debug)]
pub struct AssetFieldEditor {
    pub field: ResourceField,
    pub sender: MessageSender,
}

impl PropertyEditorDefinition for AssetFieldEditor {
    fn value_type_id(&self) -> TypeId {
        self.field.type_id
    }

    fn create_instance(
        &self,
        context: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        let environment = EditorEnvironment::try_get_from(&context.environment)?;
        let (manager, ctx) = (environment.resource_manager.clone(), context.build_context);
        let resource = (self.field.get)(context.property_info)?;
        let path = resource.and_then(|it| manager.resource_path(&it));
        let state = State {
            asset: self.field.asset,
            name: widgets::label(ctx, &text_of(&path), "Drag a file here from the asset browser."),
            show: widgets::button(ctx, "Show", "Shows the file in the asset browser."),
            pick: widgets::button(ctx, "Pick", "Lists the files that fit here."),
            selector: Handle::NONE,
            icons: environment.icon_request_sender.clone(),
            editor: self.sender.clone(),
            path,
            manager,
        };
        let columns = vec![Column::stretch(), Column::strict(42.0), Column::strict(42.0)];
        let row = widgets::table(ctx, columns, &[state.name, state.show, state.pick]);
        let widget = WidgetBuilder::new().with_preview_messages(true).with_allow_drop(true);
        let widget = widget.with_child(row).build(ctx);
        Ok(PropertyEditorInstance::simple(ctx.add(AssetField { widget, state })))
    }

    fn create_message(
        &self,
        context: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        let resource = (self.field.get)(context.property_info)?;
        Ok(Some(UiMessage::for_widget(context.instance, Chosen(resource))))
    }

    fn translate_message(
        &self,
        context: PropertyEditorTranslationContext,
    ) -> Option<PropertyChanged> {
        let Chosen(resource) = context.message.data()?;
        let action = (self.field.set)(resource.as_ref());
        (context.message.direction() == MessageDirection::FromWidget)
            .then(|| PropertyChanged { name: context.name.to_owned(), action })
    }
}
