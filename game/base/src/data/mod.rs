//! The data folder: the built-in files, under a folder of the user's that adds to them or replaces them.

mod embedded;

pub use embedded::{Embedded, FromFile};

use crate::{Error, Result, store};
use include_dir::Dir;
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

/// The one file that is in no folder.
pub const PLANT_LIFE: &str = "plants.toml";
/// Species, biomes or grammar files, with the built-in ones.
pub const MOST_OF_A_KIND: usize = 64;

/// The project's `data/` folder as compiled in, under an optional folder that overrides it file by file.
#[derive(Clone)]
pub struct Data {
    built_in: &'static Dir<'static>,
    overrides: Option<PathBuf>,
}

#[derive(Clone)]
pub struct DataFile {
    /// The file's stem in lower case.
    pub name: String,
    pub path: PathBuf,
    pub text: String,
}

impl DataFile {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self::new(path, store::read_text(path)?))
    }

    pub fn blame(&self, fault: store::Fault) -> Error {
        fault.in_file(&self.path, &self.text)
    }

    pub fn new(path: &Path, text: String) -> Self {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        Self { name, path: path.to_owned(), text }
    }
}

impl Data {
    pub fn new(built_in: &'static Dir<'static>) -> Self {
        Self { built_in, overrides: None }
    }

    pub fn overridden_by(&self, folder: &Path) -> Result<Self> {
        let data = Self { built_in: self.built_in, overrides: Some(folder.to_owned()) };
        let folders = self.built_in.dirs().map(|it| format!("{}/", it.path().display()));
        let parts: Vec<String> = folders.chain([PLANT_LIFE.to_owned()]).collect();
        if parts.iter().any(|part| data.own(part.trim_end_matches('/')).is_some()) {
            return Ok(data);
        }
        Err(Error::file(
            folder,
            format!("is not a folder that holds {} or {PLANT_LIFE}", parts[..parts.len() - 1].join(", ")),
        ))
    }

    pub fn overridden_by_any(&self, folder: Option<&Path>) -> Result<Self> {
        folder.map_or_else(|| Ok(self.clone()), |folder| self.overridden_by(folder))
    }

    /// Every file that is compiled in, in order of its path within the data folder.
    pub fn built_in_files(&self) -> Vec<&'static include_dir::File<'static>> {
        let mut files = Vec::new();
        let mut folders = vec![self.built_in];
        while let Some(folder) = folders.pop() {
            files.extend(folder.files());
            folders.extend(folder.dirs());
        }
        files.sort_by_key(|file| file.path());
        files
    }

    fn own(&self, relative: &str) -> Option<PathBuf> {
        store::find_in_any_case(self.overrides.as_ref()?, relative)
    }

    /// The text of a file such as `shaders/sky.glsl`, and the path to blame for its faults.
    pub fn text(&self, relative: &str) -> Result<(PathBuf, String)> {
        let file = match self.own(relative) {
            Some(path) => DataFile::read(&path)?,
            None => {
                built_in(self.built_in.get_file(relative).ok_or_else(|| Error::file(relative, "is not built in"))?)?
            }
        };
        Ok((file.path, file.text))
    }

    /// The path and the text of every TOML file of a folder, in order of name.
    pub fn toml_texts(&self, folder: &str) -> Result<Vec<(PathBuf, String)>> {
        Ok(self.toml_files(folder)?.into_iter().map(|file| (file.path, file.text)).collect())
    }

    /// Every TOML file of a folder, in order of name.
    pub fn toml_files(&self, folder: &str) -> Result<Vec<DataFile>> {
        let mut files = BTreeMap::new();
        for file in self
            .built_in
            .get_dir(folder)
            .into_iter()
            .flat_map(Dir::files)
            .filter(|file| store::extension(file.path()) == "toml")
        {
            let file = built_in(file)?;
            files.insert(file.name.clone(), file);
        }
        if let Some(folder) = self.own(folder).filter(|path| path.is_dir()) {
            for path in toml_paths(&folder)? {
                let file = DataFile::read(&path)?;
                files.insert(file.name.clone(), file);
                if files.len() > MOST_OF_A_KIND {
                    let cause = format!("holds more than the limit of {MOST_OF_A_KIND} files, with the built-in ones");
                    return Err(Error::file(folder, cause));
                }
            }
        }
        Ok(files.into_values().collect())
    }
}

fn built_in(file: &include_dir::File) -> Result<DataFile> {
    let path = Path::new("data").join(file.path());
    Ok(DataFile::new(&path, store::decode_text(&path, file.contents())?))
}

fn toml_paths(folder: &Path) -> Result<Vec<PathBuf>> {
    let listing = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = listing.map_err(|cause| Error::file(folder, cause))?;
    // Editors and macOS leave hidden companions beside the files that they touch.
    let hidden = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    paths.retain(|path| store::extension(path) == "toml" && !hidden(path));
    paths.sort();
    Ok(paths)
}
