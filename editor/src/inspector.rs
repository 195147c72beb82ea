//! Ringer's scripts in the stock inspector.

use crate::open_scene;
use crate::widgets::{self, Widget};
use fyrox::core::reflect::prelude::*;
use fyrox::core::uuid::Uuid;
use fyrox::engine::ApplicationLoopController;
use fyrox::graph::SceneGraph;
use fyrox::gui::dropdown_list::DropdownListMessage;
use fyrox::gui::inspector::editors::inherit::InheritablePropertyEditorDefinition;
use fyrox::gui::inspector::editors::{
    PropertyEditorBuildContext, PropertyEditorDefinition, PropertyEditorDefinitionContainer,
    PropertyEditorInstance, PropertyEditorMessageContext, PropertyEditorTranslationContext,
};
use fyrox::gui::inspector::{
    FieldAction, Inspector, InspectorError, InspectorMessage, PropertyChanged,
};
use fyrox::gui::message::{MessageDirection, UiMessage};
use fyrox::gui::widget::WidgetMessage;
use fyroxed_base::Editor;
use fyroxed_base::message::{Message, MessageSender};
use fyroxed_base::plugin::EditorPlugin;
use fyroxed_base::plugins::inspector::InspectorPlugin;
use fyroxed_base::plugins::inspector::editors::resource::ResourceFieldPropertyEditorDefinition;
use ringer_game::content::{BehaviourAsset, BehaviourResource, WeaponAsset, WeaponResource};
use ringer_game::scripts::{Allegiance, Goal, Supply};
use ringer_rules::Team;
use ringer_rules::movement::MovementTuning;
use ringer_rules::race::{CraftTuning, Wave};
use std::any::TypeId;

/// One for each type that a script's field has and the engine does not know.
pub fn add_property_editors(editors: &PropertyEditorDefinitionContainer, sender: &MessageSender) {
    editors.register_inheritable_inspectable::<MovementTuning>();
    editors.register_inheritable_inspectable::<CraftTuning>();
    editors.register_inheritable_inspectable::<Wave>();
    editors.register_inheritable_vec_collection::<Wave>();
    editors.insert(ResourceFieldPropertyEditorDefinition::<WeaponAsset>::new(sender.clone()));
    editors.register_inheritable_vec_collection::<Option<WeaponResource>>();
    editors.insert(ResourceFieldPropertyEditorDefinition::<BehaviourAsset>::new(sender.clone()));
    editors.insert(InheritablePropertyEditorDefinition::<Option<BehaviourResource>>::new());
    OneOf(&[Allegiance::Anyone, Allegiance::Blue, Allegiance::Orange]).add_to(editors);
    OneOf(&[Team::Blue, Team::Orange]).add_to(editors);
    OneOf(&[Supply::Health, Supply::Jetpack]).add_to(editors);
    OneOf(&[Goal::Destroy, Goal::Reach, Goal::Collect]).add_to(editors);
}

/// A dropdown list for an enum without fields.
#[derive(Debug)]
struct OneOf<T: 'static>(&'static [T]);

impl<T: Reflect + Copy + PartialEq + Send + Sync> OneOf<T> {
    fn add_to(self, editors: &PropertyEditorDefinitionContainer) {
        editors.insert(self);
        editors.insert(InheritablePropertyEditorDefinition::<T>::new());
    }

    fn index_of(&self, field: &FieldRef) -> Result<usize, InspectorError> {
        let value = field.cast_value::<T>()?;
        let index = self.0.iter().position(|option| option == value);
        index.ok_or_else(|| InspectorError::Custom(format!("{value:?} is not in the list")))
    }
}

impl<T: Reflect + Copy + PartialEq + Send + Sync> PropertyEditorDefinition for OneOf<T> {
    fn value_type_id(&self) -> TypeId {
        TypeId::of::<T>()
    }

    fn create_instance(
        &self,
        context: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        let (chosen, ctx) = (self.index_of(context.property_info)?, context.build_context);
        let options =
            self.0.iter().map(|it| widgets::option(ctx, &format!("{it:?}"), "")).collect();
        Ok(PropertyEditorInstance::simple(widgets::dropdown(ctx, options, chosen)))
    }

    fn create_message(
        &self,
        context: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        let selection = DropdownListMessage::Selection(Some(self.index_of(context.property_info)?));
        Ok(Some(UiMessage::for_widget(context.instance, selection)))
    }

    fn translate_message(
        &self,
        context: PropertyEditorTranslationContext,
    ) -> Option<PropertyChanged> {
        let &DropdownListMessage::Selection(Some(index)) = context.message.data()? else {
            return None;
        };
        let action = FieldAction::object(*self.0.get(index)?);
        (context.message.direction() == MessageDirection::FromWidget)
            .then(|| PropertyChanged { name: context.name.to_owned(), action })
    }
}

/// Moves a node's name, scripts and transform to the top of the inspector. The stock order has the
/// scripts last, a screen or two down. Also keeps the scripts' names true.
#[derive(Default)]
pub struct ScriptsFirst {
    /// The inspector's content when it was last put in order.
    ordered: Widget,
    /// The types of the selected node's scripts.
    scripts: Vec<Uuid>,
}

impl EditorPlugin for ScriptsFirst {
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let ui = editor.engine.user_interfaces.first();
        let inspector = editor.plugins.get::<InspectorPlugin>().inspector;
        let content = ui[inspector].context().stack_panel.to_base();
        let graph = open_scene::current(editor).map(|(_, scene)| &scene.graph);
        let node =
            open_scene::selected(editor).first().and_then(|&it| graph?.try_get_node(it).ok());
        let scripts = node.into_iter().flat_map(|it| it.scripts()).map(|it| it.id()).collect();
        let has_same_scripts = std::mem::replace(&mut self.scripts, scripts) == self.scripts;
        if std::mem::replace(&mut self.ordered, content) == content {
            // The stock form is reused for the next node, with the last one's script names.
            if !has_same_scripts {
                ui.send(inspector, InspectorMessage::Context(Default::default()));
                editor.message_sender.send(Message::ForceSync);
            }
            return;
        }
        let contexts = ui.traverse_iter(inspector).filter_map(|(_, it)| it.cast::<Inspector>());
        let mut contexts = contexts.map(Inspector::context);
        if let Some(node) = contexts.find(|it| it.find_property_editor("scripts").is_some()) {
            let fields = ["local_transform", "scripts", "name"];
            for field in fields.into_iter().filter_map(|name| node.find_property_editor(name)) {
                ui.send(field.property_container, WidgetMessage::Lowermost);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::resource::model::Model;
    use fyroxed_base::plugins::inspector::editors::make_property_editors_container;
    use ringer_game::content::{Content, Library};
    use ringer_game::objects::Registry;
    use std::sync::Arc;

    #[test]
    fn every_field_of_every_script_in_a_prefab_has_an_editor() {
        let io = Arc::new(fyrox::asset::io::FsResourceIo);
        let manager = fyrox::asset::manager::ResourceManager::new(io, Arc::default());
        let editors = make_property_editors_container(MessageSender::default(), manager);
        add_property_editors(&editors, &MessageSender::default());

        let content = Content::open(None, Registry::standard()).unwrap();
        let library = Library::new(&content).unwrap();
        let mut checked = 0;
        for entry in content.file("data/prefabs").unwrap().read_dir().unwrap().flatten() {
            let path = format!("data/prefabs/{}", entry.file_name().display());
            let Ok(prefab) = library.load::<Model>(&path) else { continue };
            let prefab = prefab.data_ref();
            for script in prefab.get_scene().graph.linear_iter().flat_map(|node| node.scripts()) {
                script.fields_ref(&mut |fields| {
                    for field in fields {
                        let is_known = editors.definitions().contains_key(&field.value.type_id());
                        assert!(is_known, "{path}: {}", field.name);
                        assert!(!field.doc.is_empty(), "{path}: {} has no tooltip", field.name);
                        checked += 1;
                    }
                });
            }
        }
        assert!(checked > 40, "{checked}");
    }
}
