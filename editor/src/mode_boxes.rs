//! An arena's modes in the inspector, with a tick box for each.

use crate::widgets;
use fyrox::core::pool::Handle;
use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use fyrox::gui::check_box::CheckBoxMessage;
use fyrox::gui::inspector::editors::{
    PropertyEditorBuildContext, PropertyEditorDefinition, PropertyEditorInstance,
    PropertyEditorMessageContext, PropertyEditorTranslationContext,
};
use fyrox::gui::inspector::{FieldAction, InspectorError, PropertyChanged};
use fyrox::gui::message::{MessageData, MessageDirection, UiMessage};
use fyrox::gui::widget::{Widget, WidgetBuilder};
use fyrox::gui::{BuildContext, Control, UiNode, UserInterface, define_widget_deref};
use ringer_game::objects::Registry;
use ringer_game::scripts::ModeList;
use std::any::TypeId;
use std::sync::Arc;

/// To the boxes, the list to show. From them, the list after a click.
#[derive(Clone, Debug, PartialEq)]
struct Ticked(ModeList);

impl MessageData for Ticked {}

#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0b7a1e-86c3-4f52-9b1a-3e7c42d9f061")]
#[reflect(derived_type = "UiNode")]
struct ModeBoxes {
    widget: Widget,
    #[reflect(hidden)]
    #[visit(skip)]
    boxes: Vec<(String, Handle<UiNode>)>,
    list: ModeList,
}

define_widget_deref!(ModeBoxes);

impl ModeBoxes {
    fn build(list: &ModeList, registry: &Registry, ctx: &mut BuildContext) -> Handle<UiNode> {
        let layouts = registry.modes().filter(|mode| mode.layout() == mode.name());
        let mut names: Vec<String> = layouts.map(|mode| mode.name().to_owned()).collect();
        // A scene may name a mode that this game lacks, and its author must be able to untick that.
        for name in list.names() {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        let tick_box = |name: String| {
            let played = registry.modes().filter(|it| [it.layout(), it.name()].contains(&&*name));
            let titles: Vec<_> = played.map(|mode| mode.title()).collect();
            let tip = if titles.is_empty() {
                "This game has no such mode"
            } else {
                &titles.join(" and ")
            };
            let tick_box = widgets::check_box(ctx, &name, tip, list.has(&name));
            (name, tick_box)
        };
        let boxes: Vec<_> = names.into_iter().map(tick_box).collect();
        let column = widgets::stack(ctx, boxes.iter().map(|&(_, tick_box)| tick_box));
        let widget = WidgetBuilder::new().with_child(column).build(ctx);
        ctx.add(Self { widget, boxes, list: list.clone() }).to_base()
    }
}

impl Control for ModeBoxes {
    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
        if let Some(Ticked(list)) = message.data_for(self.handle()) {
            self.list = list.clone();
            for (name, tick_box) in &self.boxes {
                ui.send_sync(*tick_box, CheckBoxMessage::Check(Some(list.has(name))));
            }
        }
        for (name, tick_box) in &self.boxes {
            if let Some(&CheckBoxMessage::Check(Some(is_ticked))) = message.data_from(*tick_box) {
                self.list.set(name, is_ticked);
                ui.post(self.handle(), Ticked(self.list.clone()));
            }
        }
    }
}

#[derive(Debug)]
pub struct ModeListEditor(pub Arc<Registry>);

impl PropertyEditorDefinition for ModeListEditor {
    fn value_type_id(&self) -> TypeId {
        TypeId::of::<ModeList>()
    }

    fn create_instance(
        &self,
        context: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        let list = context.property_info.cast_value()?;
        Ok(PropertyEditorInstance::simple(ModeBoxes::build(list, &self.0, context.build_context)))
    }

    fn create_message(
        &self,
        context: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        let list: &ModeList = context.property_info.cast_value()?;
        Ok(Some(UiMessage::for_widget(context.instance, Ticked(list.clone()))))
    }

    fn translate_message(
        &self,
        context: PropertyEditorTranslationContext,
    ) -> Option<PropertyChanged> {
        let Ticked(list) = context.message.data()?;
        let action = FieldAction::object(list.clone());
        (context.message.direction() == MessageDirection::FromWidget)
            .then(|| PropertyChanged { name: context.name.to_owned(), action })
    }
}
