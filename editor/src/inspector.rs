//! Ringer's scripts in the stock inspector.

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
use ringer_game::scripts::{Allegiance, Goal, Supply};
use ringer_rules::Team;
use ringer_rules::collision::Wave;
use ringer_rules::movement::MovementTuning;
use ringer_rules::race::CraftTuning;
use std::any::TypeId;

/// One for each type that a script's field has and the engine does not know.
pub fn add_property_editors(editors: &PropertyEditorDefinitionContainer, sender: &MessageSender) {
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
    use fyrox::resource::model::Model;
    use fyrox::scene::node::Node;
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
        let folder = content.file("data/prefabs").unwrap();
        let files = ringer_package::files_below(&folder, "data/prefabs").unwrap();
        for (path, _) in files.into_iter().filter(|(path, _)| path.ends_with(".rgs")) {
            let prefab = library.load::<Model>(&path).unwrap();
            let prefab = prefab.data_ref();
            for script in prefab.get_scene().graph.linear_iter().flat_map(|node| node.scripts()) {
                script.fields_ref(&mut |fields| {
                    for field in fields {
                        let is_known = editors.definitions().contains_key(&field.value.type_id());
                        assert!(is_known, "{path}: {}", field.name);
                        assert!(!field.doc.is_empty(), "{path}: {} has no tooltip", field.name);
                        let condition = has_effect(
                            field.tag,
                            &Node::new(fyrox::scene::pivot::Pivot::default()),
                            &prefab.get_scene().graph,
                        );
                        assert!(field.tag.is_empty() || condition.is_some(), "{}", field.tag);
                        checked += 1;
                    }
                });
            }
        }
        assert!(checked > 40, "{checked}");
    }
}
