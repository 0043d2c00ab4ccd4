//! Names that the Inspector offers in a list. They are stored as text, so that the lists can grow.

use fyrox::core::{reflect::prelude::*, visitor::prelude::*};

/// One of a list of names.
pub trait ListedName: Reflect + Clone + From<String> + AsRef<str> + Send + Sync {}

macro_rules! name_type {
    ($name:ident, $default:literal) => {
        #[derive(Clone, Debug, PartialEq, Reflect)]
        pub struct $name(String);

        impl ListedName for $name {}

        impl Default for $name {
            fn default() -> Self {
                Self($default.into())
            }
        }

        impl From<String> for $name {
            fn from(name: String) -> Self {
                Self(name.trim().to_lowercase())
            }
        }

        impl AsRef<str> for $name {
            fn as_ref(&self) -> &str {
                &self.0
            }
        }

        impl Visit for $name {
            fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
                self.0.visit(name, visitor)?;
                *self = std::mem::take(&mut self.0).into();
                Ok(())
            }
        }
    };
}

name_type!(SpeciesName, "deer");
name_type!(MindName, "instinct");
name_type!(PlantName, "birch");
name_type!(PlaceUse, "meadow");
name_type!(SongName, "warble");
