//! Subtitles, WAVs and timelines: files that are made whole in the scratch folder, and then copied to the user's.

use crate::overwrite::{
    rule::OverwriteRule,
    write_log::{WriteLog, WriteRecord, fingerprint_at},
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

pub(crate) struct Sidecar {
    source: PathBuf,
    path: PathBuf,
    fingerprint: String,
    rule: OverwriteRule,
    write_log: WriteLog,
}

impl Sidecar {
    /// Refuses at once a `path` that `source` could not be copied to.
    pub fn plan(source: &Path, path: PathBuf, rule: &OverwriteRule, write_log: &WriteLog) -> Result<Self> {
        let fingerprint = fingerprint_at(source).ok_or_else(|| Error::file(source, "cannot be read"))?;
        let sidecar =
            Self { source: source.into(), path, fingerprint, rule: rule.clone(), write_log: write_log.clone() };
        if sidecar.needs_writing()? {
            Output::create(&sidecar.path, Replace::Allowed)?;
        }
        Ok(sidecar)
    }

    pub fn write(&self) -> Result<()> {
        self.write_log.add(&WriteRecord { fingerprint: self.fingerprint.clone(), label: self.rule.label.clone() });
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
        self.rule.check(&self.path, || self.write_log.label_of(&found?)).map(|()| true)
    }
}
