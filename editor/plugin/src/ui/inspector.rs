//! Teaches the Inspector the types of our nodes' fields.

use crate::ui::widgets::dropdown;
use fyrox::{
    core::reflect::Reflect,
    gui::{
        dropdown_list::DropdownListMessage,
        inspector::{
            FieldAction, InspectorError, PropertyChanged,
            editors::{
                PropertyEditorBuildContext, PropertyEditorDefinition, PropertyEditorDefinitionContainer,
                PropertyEditorInstance, PropertyEditorMessageContext, PropertyEditorTranslationContext,
                collection::{CollectionItem, VecCollectionPropertyEditorDefinition},
                inspectable::InspectablePropertyEditorDefinition,
            },
        },
        message::{MessageDirection, UiMessage},
    },
};
use game::scene::{
    ClimateRange, GeneratorFields, HourRange, ListedName, MindName, MindRow, PlaceUse, PlantName, PlantingRow,
    SingerRow, Singers, SongName, SpeciesName, StockingRow,
};
use std::{any::TypeId, marker::PhantomData};
use strum::VariantArray;
use wild::{
    PlaceKind,
    catalog::{Catalog, Song},
    life::brain_names,
};

pub fn register(editors: &PropertyEditorDefinitionContainer, catalog: &Catalog) {
    fn rows<T: CollectionItem + Reflect>(editors: &PropertyEditorDefinitionContainer) {
        editors.insert(InspectablePropertyEditorDefinition::<T>::new());
        editors.insert(VecCollectionPropertyEditorDefinition::<T>::new());
    }
    editors.insert(InspectablePropertyEditorDefinition::<GeneratorFields>::new());
    editors.insert(InspectablePropertyEditorDefinition::<ClimateRange>::new());
    rows::<PlantingRow>(editors);
    rows::<StockingRow>(editors);
    rows::<MindRow>(editors);
    rows::<SingerRow>(editors);
    rows::<HourRange>(editors);
    editors.insert(InspectablePropertyEditorDefinition::<Singers>::new());
    editors.insert(NameList::<SongName>::of(Song::VARIANTS));
    editors.insert(NameList::<SpeciesName>::of(
        catalog.everywhere().with_people().species.iter().map(|species| &species.name),
    ));
    editors.insert(NameList::<MindName>::of(brain_names()));
    editors.insert(NameList::<PlantName>::of(catalog.everywhere().plant_kinds.iter().map(|kind| kind.name())));
    editors.insert(NameList::<PlaceUse>::of(PlaceKind::VARIANTS));
}

/// Edits a name by a drop-down list.
#[derive(Debug)]
struct NameList<T>(Vec<String>, PhantomData<T>);

impl<T: ListedName> NameList<T> {
    fn of(words: impl IntoIterator<Item = impl ToString>) -> Self {
        Self(words.into_iter().map(|word| word.to_string()).collect(), PhantomData)
    }

    fn place_of(&self, word: &T) -> Option<usize> {
        self.0.iter().position(|listed| listed == word.as_ref())
    }
}

impl<T: ListedName> PropertyEditorDefinition for NameList<T> {
    fn value_type_id(&self) -> TypeId {
        TypeId::of::<T>()
    }

    fn create_instance(&self, context: PropertyEditorBuildContext) -> Result<PropertyEditorInstance, InspectorError> {
        let chosen = self.place_of(context.property_info.cast_value()?);
        Ok(PropertyEditorInstance::simple(dropdown(context.build_context, &self.0, chosen)))
    }

    fn create_message(&self, context: PropertyEditorMessageContext) -> Result<Option<UiMessage>, InspectorError> {
        let chosen = self.place_of(context.property_info.cast_value()?);
        Ok(Some(UiMessage::for_widget(context.instance, DropdownListMessage::Selection(chosen))))
    }

    fn translate_message(&self, context: PropertyEditorTranslationContext) -> Option<PropertyChanged> {
        let from_user = context.message.data().filter(|_| context.message.direction() == MessageDirection::FromWidget);
        let &DropdownListMessage::Selection(Some(place)) = from_user? else { return None };
        Some(PropertyChanged {
            name: context.name.into(),
            action: FieldAction::object(T::from(self.0.get(place)?.clone())),
        })
    }
}
