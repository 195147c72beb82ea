//! Ringer's scripts in the stock inspector.

use crate::asset_field::AssetFieldEditor;
use crate::clip_field::ClipNames;
use crate::mode_boxes::ModeListEditor;
use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer;
use fyrox::gui::inspector::editors::inherit::InheritablePropertyEditorDefinition;
use fyroxed_base::message::MessageSender;
use fyroxed_base::plugins::inspector::editors::resource::ResourceFieldPropertyEditorDefinition;
use ringer_game::content::{BehaviourAsset, BehaviourResource, WeaponAsset, WeaponResource};
use ringer_game::editing::{FieldEditor, ResourceField};
use ringer_game::models::ClipName;
use ringer_game::objects::Registry;
use ringer_game::scripts::ModeList;
use std::sync::Arc;

/// Adds an editor for each type that a script's field has and the engine does not know. Returns
/// the plugin that one of them needs.
pub fn add_property_editors(
    editors: &PropertyEditorDefinitionContainer,
    sender: &MessageSender,
    registry: &Arc<Registry>,
) -> ClipNames {
    editors.insert(ResourceFieldPropertyEditorDefinition::<WeaponAsset>::new(sender.clone()));
    editors.insert(InheritablePropertyEditorDefinition::<Option<WeaponResource>>::new());
    editors.register_inheritable_vec_collection::<Option<WeaponResource>>();
    editors.insert(ResourceFieldPropertyEditorDefinition::<BehaviourAsset>::new(sender.clone()));
    editors.insert(InheritablePropertyEditorDefinition::<Option<BehaviourResource>>::new());
    editors.insert(ModeListEditor(registry.clone()));
    editors.insert(InheritablePropertyEditorDefinition::<ModeList>::new());
    for &field in registry.all::<ResourceField>() {
        editors.insert(AssetFieldEditor { field, sender: sender.clone() });
    }
    for editor in registry.all::<FieldEditor>() {
        editor.add_to(editors);
    }
    let clip_names = ClipNames::default();
    editors.insert(clip_names.clone());
    editors.insert(InheritablePropertyEditorDefinition::<ClipName>::new());
    clip_names
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::idle_fields::has_effect;
    use fyrox::asset::manager::ResourceManager;
    use fyrox::core::reflect::prelude::*;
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
    use std::any::{Any, TypeId};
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
        let registry = Arc::new(ringer_modes::registry());
        add_property_editors(&editors, &MessageSender::default(), &registry);
        let mut shown = BTreeSet::new();
        for script in every_script() {
            let name = (*script).type_name().rsplit("::").next().unwrap();
            script.fields_ref(&mut |fields| {
                for field in fields {
                    let path = format!("{name}.{}", field.name);
                    assert!(!field.doc.is_empty(), "{path} has no tooltip");
                    let condition = has_effect(
                        field.tag,
                        &Node::new(Pivot::default()),
                        &Graph::new(),
                        &registry,
                    );
                    assert!(field.tag.is_empty() || condition.is_some(), "{path}: {}", field.tag);
                    gather(&path, field.value.field_value_as_reflect(), &mut shown);
                }
            });
        }
        let has = |path: &str| shown.iter().any(|(shown, _)| shown == path);
        assert!(
            has("ArenaSettings.modes") && has("PlayerController.movement.walk_speed"),
            "{shown:?}"
        );
        assert!(has("Inventory.starting_weapons[0]"), "{shown:?}");
        let lacking = shown.iter().filter(|(_, id)| !editors.definitions().contains_key(id));
        assert_eq!(lacking.map(|(path, _)| path).collect::<Vec<_>>(), [""; 0]);
    }
}
