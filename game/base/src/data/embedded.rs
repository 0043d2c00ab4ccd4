//! A data file that travels inside a scene, a save or footage.

use super::DataFile;
use crate::{Error, Result, store::Name};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::{fmt, ops::Deref, path::PathBuf, sync::Arc};

/// What one file of the data folder describes.
pub trait FromFile: Sized {
    fn parse(file: &DataFile) -> Result<Self>;
}

/// A parsed file that is stored as its text. A stored copy therefore meets the checks, the defaults and the migrations
/// of a file on disk, and a new key changes no binary format.
pub struct Embedded<T>(Arc<(Source, T)>);

#[derive(PartialEq, Serialize, Deserialize)]
struct Source {
    name: Name,
    text: String,
}

impl<T: FromFile> Embedded<T> {
    pub fn parse(file: &DataFile) -> Result<Self> {
        let name = file.name.parse().map_err(|cause| Error::file(&file.path, format!("must be renamed: {cause}")))?;
        Ok(Self(Arc::new((Source { name, text: file.text.clone() }, T::parse(file)?))))
    }
}

impl<T> Embedded<T> {
    /// The stem of its file.
    pub fn name(&self) -> Name {
        self.0.0.name
    }
}

impl<T> Deref for Embedded<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.1
    }
}

impl<T> Clone for Embedded<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Embedded<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.0 == other.0.0
    }
}

impl<T: fmt::Debug> fmt::Debug for Embedded<T> {
    fn fmt(&self, output: &mut fmt::Formatter) -> fmt::Result {
        write!(output, "{}: {:?}", self.name(), **self)
    }
}

impl<T> Serialize for Embedded<T> {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        self.0.0.serialize(output)
    }
}

impl<'de, T: FromFile> Deserialize<'de> for Embedded<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let Source { name, text } = Source::deserialize(input)?;
        let path = PathBuf::from(format!("{name}.toml"));
        Self::parse(&DataFile { name: name.to_string(), path, text }).map_err(de::Error::custom)
    }
}
