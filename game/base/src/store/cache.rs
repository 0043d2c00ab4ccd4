use super::{Output, Replace, extension, fingerprint, make_folder, read_bytes};
use std::path::{Path, PathBuf};

const ENTRY_LIMIT_MIB: u64 = 64;

/// Files that are kept under the fingerprint of what made them. They only save time, so failures are passed over.
pub struct Cache<'a> {
    pub folder: Option<&'a Path>,
    pub extension: &'static str,
    pub most_entries: usize,
}

impl Cache<'_> {
    pub fn read(&self, key: &str) -> Option<Vec<u8>> {
        read_bytes(&self.path(key)?, ENTRY_LIMIT_MIB).ok()
    }

    pub fn write(&self, key: &str, bytes: &[u8]) -> Option<()> {
        make_folder(self.folder?).ok()?;
        Output::create(&self.path(key)?, Replace::Allowed).ok()?.filled(bytes).ok()?.finish().ok()
    }

    /// Removes the oldest entries beyond the limit.
    pub fn prune(&self) -> Option<()> {
        let files = self.folder?.read_dir().ok()?.flatten().filter(|file| extension(&file.path()) == self.extension);
        let mut dated: Vec<_> =
            files.filter_map(|file| Some((file.metadata().ok()?.modified().ok()?, file.path()))).collect();
        dated.sort();
        dated.iter().rev().skip(self.most_entries).try_for_each(|(_, path)| std::fs::remove_file(path).ok())
    }

    fn path(&self, key: &str) -> Option<PathBuf> {
        Some(self.folder?.join(fingerprint(key.as_bytes())).with_extension(self.extension))
    }
}
