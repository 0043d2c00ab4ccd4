use std::{
    fs,
    path::{Path, PathBuf},
};
use wild::{
    Error, Result,
    store::{self, Output, Replace, make_folder},
};

/// A folder of outputs of one kind, with a hidden label that says which film they belong to.
/// Files that are not named like them are never touched.
pub(super) struct Folder {
    path: PathBuf,
    kind: &'static str,
    is_of_kind: fn(&str) -> bool,
    film: String,
    /// Whether it came with another film's files.
    pub was_foreign: bool,
}

impl Folder {
    /// Refuses one that holds files of this `kind` from anything but `film`.
    pub fn open(
        path: &Path,
        kind: &'static str,
        is_of_kind: fn(&str) -> bool,
        film: &str,
        replace: Replace,
    ) -> Result<Self> {
        make_folder(path)?;
        store::clear_drafts(path);
        let mut folder = Self { path: path.to_owned(), kind, is_of_kind, film: film.to_owned(), was_foreign: false };
        // The label comes before the files, so it is read after them: another run may be writing both.
        folder.was_foreign = !folder.names()?.is_empty() && !folder.is_labelled();
        if folder.was_foreign && replace == Replace::Never {
            return Err(Error::file(path, format!("holds {kind} of another film; add --force to replace them")));
        }
        Ok(folder)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    /// Begins one of its files.
    pub fn output(&self, name: &str) -> Result<Output> {
        if !self.is_labelled() {
            Output::create(&self.label_path(), Replace::Allowed)?.filled(self.film.as_bytes())?.finish()?;
        }
        Output::create(&self.path(name), Replace::Allowed)
    }

    /// Removes the files of its kind that are no part of the film.
    pub fn keep_only(&self, is_kept: impl Fn(&str) -> bool) -> Result<()> {
        store::clear_drafts(&self.path);
        for path in self.names()?.iter().filter(|name| !is_kept(name)).map(|name| self.path(name)) {
            match fs::remove_file(&path) {
                Err(cause) if path.exists() => return Err(Error::file(path, format!("cannot be removed: {cause}"))),
                _ => {}
            }
        }
        Ok(())
    }

    fn label_path(&self) -> PathBuf {
        self.path(&format!(".wildreel-{}", self.kind))
    }

    fn is_labelled(&self) -> bool {
        fs::read_to_string(self.label_path()).is_ok_and(|label| label == self.film)
    }

    fn names(&self) -> Result<Vec<String>> {
        let entries = self.path.read_dir().map_err(|cause| Error::file(&self.path, cause))?;
        let names = entries.flatten().filter_map(|entry| entry.file_name().into_string().ok());
        Ok(names.filter(|name| (self.is_of_kind)(name)).collect())
    }
}
