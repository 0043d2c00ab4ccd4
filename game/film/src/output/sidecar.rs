use super::cache::{Cache, Shelf};
use std::{
    fs,
    path::{Path, PathBuf},
};
use wild::{
    Result,
    store::{self, Output, Replace},
};

const LIMIT_MIB: u64 = 2048;

/// Subtitles or a WAV, which have no tag to know them by. They replace only what a render of the same footage
/// wrote and nobody has changed since.
pub(super) struct Sidecar {
    path: PathBuf,
    bytes: Vec<u8>,
    replace: Replace,
    /// The name of an empty file, by which the cache remembers these bytes.
    receipt: String,
}

impl Sidecar {
    /// `vouched` holds the fingerprints of any other contents that are known to be ours.
    pub fn claim(
        path: &Path,
        bytes: Vec<u8>,
        footage: &str,
        vouched: &str,
        replace: Replace,
        cache: &Cache,
    ) -> Result<Self> {
        let receipt_for = |fingerprint: &str| format!("{footage}-{fingerprint}.written");
        let is_own = path.is_file()
            && store::read_bytes(path, LIMIT_MIB).is_ok_and(|old| {
                let fingerprint = store::fingerprint(&old);
                old == bytes
                    || vouched.contains(&fingerprint)
                    || cache.find(Shelf::Pieces, &receipt_for(&fingerprint)).is_some()
            });
        let replace = if is_own { Replace::Allowed } else { replace };
        Output::create(path, replace)?;
        Ok(Self { path: path.to_owned(), receipt: receipt_for(&store::fingerprint(&bytes)), bytes, replace })
    }

    pub fn write(&self, cache: &Cache) -> Result<()> {
        // Without it, a later render only has to ask for --force.
        let _ = fs::write(cache.path(Shelf::Pieces, &self.receipt), "");
        // Another run of the same command may have got there first.
        if self.path.is_file() && store::read_bytes(&self.path, LIMIT_MIB).is_ok_and(|old| old == self.bytes) {
            return Ok(());
        }
        Output::create(&self.path, self.replace)?.filled(&self.bytes)?.finish()
    }
}
