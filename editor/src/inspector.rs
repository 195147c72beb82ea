//! Ringer's scripts in the stock inspector.

use crate::mode_boxes::ModeListEditor;
use crate::widgets;
use fyrox::core::reflect::prelude::*;
use fyrox::gui::dropdown_list::DropdownListMessage;
use fyrox::gui::inspector::editors::inherit::InheritablePropertyEditorDefinition;
use fyrox::gui::inspector::editors::{
    PropertyEditorBuildContext, PropertyEditorDefinition, PropertyEditorDefinitionContainer,
    PropertyEditorInstance, PropertyEditorMessageContext, PropertyEditorTranslationContext,
};
use fyrox::gui::inspector::{FieldAction, InspectorError, PropertyChanged};
use fyrox::gui::message::{MessageDirection, UiMessage};
use fyroxed_base::message::MessageSender;
use fyroxed_base::plugins::inspector::editors::resource::ResourceFieldPropertyEditorDefinition;
use ringer_game::content::{
    ActionAsset, ActionResource, BehaviourAsset, BehaviourResource, WeaponAsset, WeaponResource,
};
use ringer_game::objects::Registry;
use ringer_game::scripts::{Allegiance, Goal, ModeList, Supply};
use ringer_rules::Team;
use ringer_rules::collision::Wave;
use ringer_rules::movement::MovementTuning;
use ringer_rules::race::CraftTuning;
use std::any::TypeId;
use std::sync::Arc;

/// One for each type that a script's field has and the engine does not know.
pub fn add_property_editors(
    editors: &PropertyEditorDefinitionContainer,
    sender: &MessageSender,
    registry: &Arc<Registry>,
) {
    editors.register_inheritable_inspectable::<MovementTuning>();
    editors.register_inheritable_inspectable::<CraftTuning>();
    editors.register_inheritable_inspectable::<Wave>();
    editors.register_inheritable_vec_collection::<Wave>();
    editors.insert(ResourceFieldPropertyEditorDefinition::<WeaponAsset>::new(sender.clone()));
    editors.register_inheritable_vec_collection::<Option<WeaponResource>>();
    editors.insert(ResourceFieldPropertyEditorDefinition::<ActionAsset>::new(sender.clone()));
    editors.register_inheritable_vec_collection::<Option<ActionResource>>();
    editors.insert(ResourceFieldPropertyEditorDefinition::<BehaviourAsset>::new(sender.clone()));
    editors.insert(InheritablePropertyEditorDefinition::<Option<BehaviourResource>>::new());
    editors.insert(ModeListEditor(registry.clone()));
    editors.insert(InheritablePropertyEditorDefinition::<ModeList>::new());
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::idle_fields::has_effect;
    use fyrox::asset::manager::ResourceManager;
    use fyrox::engine::SerializationContext;
    use fyrox::gui::constructor::new_widget_constructor_container;
    use fyrox::plugin::{Plugin, PluginRegistrationContext};
    use fyrox::resource::model::Model;
    use fyrox::scene::graph::Graph;
    use fyrox::scene::node::Node;
    use fyrox::scene::pivot::Pivot;
    use fyrox::script::Script;
    use fyroxed_base::plugins::inspector::editors::make_property_editors_container;
    use ringer_game::EditorSupport;
    use ringer_game::content::{Content, Library};
    use std::any::Any;
    use std::collections::BTreeSet;
    use std::sync::Arc;

    fn manager() -> ResourceManager {
        ResourceManager::new(Arc::new(fyrox::asset::io::FsResourceIo), Arc::default())
    }

    /// Each script that the editor offers, as it starts out, and those of the prefabs, whose lists
    /// have items.
    fn every_script() -> Vec<Script> {
        let serialization = Arc::new(SerializationContext::new());
        let context = PluginRegistrationContext {
            serialization_context: &serialization,
            widget_constructors: &Arc::new(new_widget_constructor_container()),
            dyn_type_constructors: &Arc::default(),
            resource_manager: &manager(),
        };
        EditorSupport::new(ringer_modes::registry()).register(context).unwrap();
        let mut offered = serialization.script_constructors.map();
        let mut scripts: Vec<_> = offered.values_mut().map(|it| (it.constructor)()).collect();

        let content = Content::open(None, ringer_modes::registry()).unwrap();
        let library = Library::new(&content).unwrap();
        let folder = content.file("data/prefabs").unwrap();
        let files = ringer_package::files_below(&folder, "data/prefabs").unwrap();
        for (path, _) in files.into_iter().filter(|(path, _)| path.ends_with(".rgs")) {
            let prefab = library.load::<Model>(&path).unwrap();
            let prefab = prefab.data_ref();
            let nodes = prefab.get_scene().graph.linear_iter();
            scripts.extend(nodes.flat_map(|node| node.scripts()).cloned());
        }
        scripts
    }

    /// Adds the path and type of `value`, and of all that the inspector shows inside it.
    fn gather(path: &str, value: &dyn Reflect, shown: &mut BTreeSet<(String, TypeId)>) {
        shown.insert((path.to_owned(), Any::type_id(value)));
        value.as_inheritable_variable(&mut |variable| {
            if let Some(variable) = variable {
                gather(path, variable.inner_value_ref(), shown);
            }
        });
        value.as_array(&mut |list| {
            if let Some(item) = list.and_then(|list| list.reflect_index(0)) {
                gather(&format!("{path}[0]"), item, shown);
            }
        });
        if value.type_name().starts_with("ringer_") {
            value.fields_ref(&mut |fields| {
                for field in fields {
                    let path = format!("{path}.{}", field.name);
                    gather(&path, field.value.field_value_as_reflect(), shown);
                }
            });
        }
    }

    #[test]
    fn every_field_of_every_script_has_an_editor_and_a_tooltip() {
        let editors = make_property_editors_container(MessageSender::default(), manager());
        add_property_editors(
            &editors,
            &MessageSender::default(),
            &Arc::new(ringer_modes::registry()),
        );
        let mut shown = BTreeSet::new();
        for script in every_script() {
            let name = (*script).type_name().rsplit("::").next().unwrap();
            script.fields_ref(&mut |fields| {
                for field in fields {
                    let path = format!("{name}.{}", field.name);
                    assert!(!field.doc.is_empty(), "{path} has no tooltip");
                    let condition =
                        has_effect(field.tag, &Node::new(Pivot::default()), &Graph::new());
                    assert!(field.tag.is_empty() || condition.is_some(), "{path}: {}", field.tag);
                    gather(&path, field.value.field_value_as_reflect(), &mut shown);
                }
            });
        }
        let has = |path: &str| shown.iter().any(|(shown, _)| shown == path);
        assert!(has("ArenaSettings.modes") && has("Water.waves[0].height_m"), "{shown:?}");
        let lacking = shown.iter().filter(|(_, id)| !editors.definitions().contains_key(id));
        assert_eq!(lacking.map(|(path, _)| path).collect::<Vec<_>>(), [""; 0]);
    }
}
