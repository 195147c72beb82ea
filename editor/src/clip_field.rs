//! A field of the inspector that picks one of a character's clips.

use crate::{open_scene, widgets};
use fyrox::core::parking_lot::Mutex;
use fyrox::core::pool::Handle;
use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use fyrox::gui::dropdown_list::DropdownListMessage;
use fyrox::gui::inspector::editors::{
    PropertyEditorBuildContext, PropertyEditorDefinition, PropertyEditorInstance,
    PropertyEditorMessageContext, PropertyEditorTranslationContext,
};
use fyrox::gui::inspector::{FieldAction, InspectorError, PropertyChanged};
use fyrox::gui::message::{MessageData, MessageDirection, UiMessage};
use fyrox::gui::widget::{Widget, WidgetBuilder, WidgetMessage};
use fyrox::gui::{BuildContext, Control, UiNode, UserInterface, define_widget_deref};
use fyroxed_base::Editor;
use fyroxed_base::plugin::EditorPlugin;
use ringer_game::models::{Character, ClipName, Role};
use std::any::TypeId;
use std::sync::Arc;

/// The names of the clips of the character that is selected. As a plugin it must run before the
/// inspector's, and as an editor it makes the fields.
#[derive(Clone, Debug, Default)]
pub struct ClipNames(Arc<Mutex<Vec<String>>>);

impl EditorPlugin for ClipNames {
    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        let clips = open_scene::inspected(editor).and_then(|node| {
            let graph = &open_scene::current(editor)?.1.graph;
            Some(node.try_get_script::<Character>()?.clips(graph, node.handle()))
        });
        *self.0.lock() = clips.into_iter().flatten().map(|clip| clip.name).collect();
    }
}

/// What a field lists, as each line's text and the name that it stands for, and which is chosen.
#[derive(Clone, Debug, PartialEq)]
struct Choices(Vec<(String, String)>, usize);

impl MessageData for Choices {}

impl Choices {
    fn list(&self, ctx: &mut BuildContext) -> Handle<UiNode> {
        let options = self.0.iter().map(|(text, _)| widgets::option(ctx, text, "")).collect();
        widgets::dropdown(ctx, options, self.1)
    }
}

impl ClipNames {
    fn choices(&self, field: &FieldRef) -> Result<Choices, InspectorError> {
        let (names, ClipName(chosen)) = (self.0.lock(), field.cast_value()?);
        let role = Role::ALL.into_iter().find(|role| role.field() == field.name);
        let usual = role.and_then(|role| role.usual_among(names.iter().map(String::as_str)));
        let usual = format!("({})", usual.map_or("none found", |place| &names[place]));
        let mut lines = vec![(usual, String::new())];
        lines.extend(names.iter().map(|name| (name.clone(), name.clone())));
        let place = lines.iter().position(|(_, name)| name == chosen).unwrap_or(lines.len());
        lines.extend(
            (place == lines.len()).then(|| (format!("{chosen} (missing)"), chosen.clone())),
        );
        Ok(Choices(lines, place))
    }
}

#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0b7a1e-86c3-4f52-9b1a-3e7c42d9f0c1")]
#[reflect(derived_type = "UiNode")]
struct ClipField {
    widget: Widget,
    #[reflect(hidden)]
    #[visit(skip)]
    choices: Choices,
}

define_widget_deref!(ClipField);

impl Control for ClipField {
    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
        let (field, list) = (self.handle(), self.children().first().copied().unwrap_or_default());
        if let Some(choices) = message.data_for::<Choices>(field).filter(|it| **it != self.choices)
        {
            self.choices = choices.clone();
            let list = choices.list(&mut ui.build_ctx());
            ui.send(field, WidgetMessage::ReplaceChildren(vec![list]));
        } else if let Some(&DropdownListMessage::Selection(Some(place))) = message.data_from(list)
            && std::mem::replace(&mut self.choices.1, place) != place
        {
            ui.post(field, self.choices.clone());
        }
    }
}

impl PropertyEditorDefinition for ClipNames {
    fn value_type_id(&self) -> TypeId {
        TypeId::of::<ClipName>()
    }

    fn create_instance(
        &self,
        context: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        let (choices, ctx) = (self.choices(context.property_info)?, context.build_context);
        let widget = WidgetBuilder::new().with_child(choices.list(ctx)).build(ctx);
        Ok(PropertyEditorInstance::simple(ctx.add(ClipField { widget, choices })))
    }

    fn create_message(
        &self,
        context: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        Ok(Some(UiMessage::for_widget(context.instance, self.choices(context.property_info)?)))
    }

    fn translate_message(
        &self,
        context: PropertyEditorTranslationContext,
    ) -> Option<PropertyChanged> {
        let Choices(lines, place) = context.message.data()?;
        let action = FieldAction::object(ClipName(lines.get(*place)?.1.clone()));
        (context.message.direction() == MessageDirection::FromWidget)
            .then(|| PropertyChanged { name: context.name.to_owned(), action })
    }
}
