//! Subtitles, WAVs and timelines: files that are made whole in the scratch folder, and then copied to the user's.

use super::{
    ledger::{Entry, Ledger, fingerprint_at},
    replacing::Claim,
};
use base::{
    Error, Result,
    store::{Output, Replace},
};
use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
};

pub(super) struct Sidecar {
    source: PathBuf,
    path: PathBuf,
    fingerprint: String,
    claim: Claim,
    ledger: Ledger,
}

impl Sidecar {
    /// Refuses at once a `path` that `source` could not be copied to.
    pub fn claim(source: &Path, path: PathBuf, claim: &Claim, ledger: &Ledger) -> Result<Self> {
        let fingerprint = fingerprint_at(source).ok_or_else(|| Error::file(source, "cannot be read"))?;
        let sidecar = Self { source: source.into(), path, fingerprint, claim: claim.clone(), ledger: ledger.clone() };
        if sidecar.needs_writing()? {
            Output::create(&sidecar.path, Replace::Allowed)?;
        }
        Ok(sidecar)
    }

    pub fn write(&self) -> Result<()> {
        self.ledger.add(&Entry { fingerprint: self.fingerprint.clone(), label: self.claim.label.clone() });
        // The user may have changed the file while the frames were drawn.
        if !self.needs_writing()? {
            return Ok(());
        }
        let mut output = Output::create(&self.path, Replace::Allowed)?;
        let copied = File::open(&self.source).and_then(|mut source| io::copy(&mut source, &mut output));
        copied.map_err(|cause| output.failure(cause))?;
        output.finish()
    }

    /// Fails if it may not be written.
    fn needs_writing(&self) -> Result<bool> {
        let found = fingerprint_at(&self.path);
        if found.as_ref() == Some(&self.fingerprint) {
            return Ok(false);
        }
        self.claim.check(&self.path, || self.ledger.label_of(&found?)).map(|()| true)
    }
}
