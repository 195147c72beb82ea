//! Teaches the inspector the types of a script's fields, and when a field has no effect.

use crate::objects::Registry;
use fyrox::asset::untyped::UntypedResource;
use fyrox::asset::{Resource, TypedResourceData};
use fyrox::core::TypeUuidProvider;
use fyrox::core::reflect::prelude::*;
use fyrox::core::uuid::Uuid;
use fyrox::gui::Thickness;
use fyrox::gui::dropdown_list::{DropdownListBuilder, DropdownListMessage};
use fyrox::gui::inspector::editors::collection::{
    CollectionItem, VecCollectionPropertyEditorDefinition,
};
use fyrox::gui::inspector::editors::inherit::InheritablePropertyEditorDefinition;
use fyrox::gui::inspector::editors::inspectable::InspectablePropertyEditorDefinition;
use fyrox::gui::inspector::editors::{
    PropertyEditorBuildContext, PropertyEditorDefinition, PropertyEditorDefinitionContainer,
    PropertyEditorInstance, PropertyEditorMessageContext, PropertyEditorTranslationContext,
};
use fyrox::gui::inspector::{FieldAction, InspectorError, PropertyChanged};
use fyrox::gui::message::{MessageDirection, UiMessage};
use fyrox::gui::utils::make_dropdown_list_option_with_height;
use fyrox::gui::widget::WidgetBuilder;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use std::any::TypeId;

type Editors = PropertyEditorDefinitionContainer;

/// The inspector's widgets for one type, from one of the registry's `inspect` methods.
pub struct FieldEditor(Box<dyn Fn(&Editors) + Send + Sync>);

impl FieldEditor {
    /// Gives the inspector these widgets.
    pub fn add_to(&self, editors: &Editors) {
        (self.0)(editors);
    }
}

/// How the editor reads and sets a field of the type `Option<Resource<A>>` without knowing `A`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ResourceField {
    /// The id of the field's type.
    pub type_id: TypeId,
    /// The engine's id of `A`.
    pub asset: Uuid,
    /// Reads such a field.
    pub get: fn(&FieldRef) -> Result<Option<UntypedResource>, InspectorError>,
    /// Makes the change that puts a resource into such a field.
    pub set: fn(Option<&UntypedResource>) -> FieldAction,
}

/// A rule from [`Registry::field_condition`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FieldCondition {
    /// The tag of the fields that it applies to.
    pub tag: &'static str,
    /// Whether those fields have an effect on a node.
    pub holds: fn(&Node, &Graph) -> bool,
}

impl Registry {
    /// Shows a script's field of the struct `T` in the inspector, with its own fields inside it.
    /// Numbers, text, vectors, models and teams are shown without this.
    pub fn inspect_struct<T: Reflect>(self) -> Self {
        self.inspect(|editors| {
            editors.insert(InspectablePropertyEditorDefinition::<T>::new());
            editors.insert(InheritablePropertyEditorDefinition::<T>::new());
        })
    }

    /// Shows a script's field of the enum `T` as a dropdown list of `variants`.
    pub fn inspect_enum<T>(self, variants: &'static [T]) -> Self
    where
        T: Reflect + Copy + PartialEq + Send + Sync,
    {
        self.inspect(move |editors| {
            editors.insert(OneOf(variants));
            editors.insert(InheritablePropertyEditorDefinition::<T>::new());
        })
    }

    /// Shows a script's field of the type `Vec<T>`, for a `T` that the inspector can show.
    pub fn inspect_list<T: CollectionItem>(self) -> Self {
        self.inspect(|editors| {
            editors.insert(VecCollectionPropertyEditorDefinition::<T>::new());
            editors.insert(InheritablePropertyEditorDefinition::<Vec<T>>::new());
        })
    }

    /// Lets `add` give the inspector any of the engine's property editors, or one of your own.
    pub fn inspect(self, add: impl Fn(&Editors) + Send + Sync + 'static) -> Self {
        self.with(FieldEditor(Box::new(add)))
    }

    pub(crate) fn inspect_resource<A: TypedResourceData>(self) -> Self {
        let field = ResourceField {
            type_id: TypeId::of::<Option<Resource<A>>>(),
            asset: <A as TypeUuidProvider>::type_uuid(),
            get: |field| {
                let resource = field.cast_value::<Option<Resource<A>>>()?;
                Ok(resource.clone().map(Resource::into_untyped))
            },
            set: |resource| FieldAction::object(resource.and_then(UntypedResource::try_cast::<A>)),
        };
        self.with(field).inspect_list::<Option<Resource<A>>>().inspect(|editors| {
            editors.insert(InheritablePropertyEditorDefinition::<Option<Resource<A>>>::new());
        })
    }

    /// Hides the fields that are marked `#[reflect(tag = "...")]` with this tag, except on nodes
    /// where `holds` is true. If a tag has several conditions, any one of them shows its fields.
    pub fn field_condition(self, tag: &'static str, holds: fn(&Node, &Graph) -> bool) -> Self {
        self.with(FieldCondition { tag, holds })
    }
}

/// A dropdown list for an enum without fields.
#[derive(Debug)]
struct OneOf<T: 'static>(&'static [T]);

impl<T: Reflect + Copy + PartialEq + Send + Sync> OneOf<T> {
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
        let option =
            |value| make_dropdown_list_option_with_height(ctx, &format!("{value:?}"), 20.0);
        let options = self.0.iter().map(option).collect();
        let widget = WidgetBuilder::new().with_margin(Thickness::uniform(1.0)).with_height(22.0);
        let list = DropdownListBuilder::new(widget).with_items(options).with_selected(chosen);
        Ok(PropertyEditorInstance::simple(list.with_close_on_selection(true).build(ctx)))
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
