//! A value that lives in a TOML file between runs.

use base::{
    Error, Result,
    store::{self, Output, Replace},
};
use serde::{Serialize, de::DeserializeOwned};
use std::path::{Path, PathBuf};

const FORMAT: store::TomlFormat = store::TomlFormat { migrations: &[] };

pub(crate) struct TomlFile<T> {
    pub(crate) value: T,
    path: PathBuf,
    /// The file is there and could not be read, so it must not be written over.
    is_unread: bool,
}

impl<T: Default + Serialize + DeserializeOwned> TomlFile<T> {
    /// A file that is missing or unreadable gives the default, and the latter an error beside it.
    pub(crate) fn open(path: PathBuf) -> (Self, Option<Error>) {
        let read = || FORMAT.parse(&path, &store::read_text(&path)?);
        let (value, error) = match path.exists().then(read) {
            Some(Ok(value)) => (value, None),
            Some(Err(error)) => (T::default(), Some(error)),
            None => (T::default(), None),
        };
        (Self { value, is_unread: error.is_some(), path }, error)
    }

    /// Returns where a file that could not be read was moved to make room, if one was.
    pub(crate) fn write(&mut self) -> Result<Option<PathBuf>> {
        let text = toml::to_string(&self.value).map_err(|cause| Error::file(&self.path, cause.to_string()))?;
        store::make_folder(self.path.parent().unwrap_or(Path::new(".")))?;
        let output = Output::create(&self.path, Replace::Allowed)?.filled(text.as_bytes())?;
        let moved_to = (self.is_unread && self.path.exists()).then(|| self.move_aside()).transpose()?;
        self.is_unread = false;
        output.finish()?;
        Ok(moved_to)
    }

    fn move_aside(&self) -> Result<PathBuf> {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let prefix = format!("{stem}-unread-");
        let number = super::next_number(self.path.parent().unwrap_or(Path::new(".")), &prefix);
        let moved_to = self.path.with_file_name(format!("{prefix}{number}.toml"));
        std::fs::rename(&self.path, &moved_to).map_err(|cause| Error::file(&self.path, cause.to_string()))?;
        Ok(moved_to)
    }
}

/// The `version` key of such a file.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, serde::Deserialize)]
pub(crate) struct FileVersion(u32);

impl Default for FileVersion {
    fn default() -> Self {
        Self(FORMAT.version())
    }
}
