//! Keeps spoken lines on disk. It only saves time, so whatever goes wrong with it is passed over.

use std::path::{Path, PathBuf};
use wild::store::{self, Output, Replace};

/// Some four hours of film, in about 300 MB.
const MOST_ENTRIES: usize = 1600;
const ENTRY_LIMIT_MIB: u64 = 16;

pub(super) struct Cache<'a> {
    folder: Option<&'a Path>,
    voice: String,
}

impl<'a> Cache<'a> {
    pub fn new(folder: Option<&'a Path>, voice: String) -> Self {
        Self { folder, voice }
    }

    pub fn read(&self, text: &str) -> Option<Vec<u8>> {
        store::read_bytes(&self.path(text)?, ENTRY_LIMIT_MIB).ok()
    }

    pub fn write(&self, text: &str, wav: &[u8]) -> Option<()> {
        store::make_folder(self.folder?).ok()?;
        Output::create(&self.path(text)?, Replace::Allowed).ok()?.filled(wav).ok()?.finish().ok()
    }

    /// Removes the oldest entries beyond the limit.
    pub fn prune(&self) -> Option<()> {
        let files = self.folder?.read_dir().ok()?.flatten().filter(|file| store::extension(&file.path()) == "wav");
        let mut dated: Vec<_> =
            files.filter_map(|file| Some((file.metadata().ok()?.modified().ok()?, file.path()))).collect();
        dated.sort();
        dated.iter().rev().skip(MOST_ENTRIES).try_for_each(|(_, path)| std::fs::remove_file(path).ok())
    }

    fn path(&self, text: &str) -> Option<PathBuf> {
        Some(self.folder?.join(store::fingerprint(format!("{}\n{text}", self.voice).as_bytes())).with_extension("wav"))
    }
}
