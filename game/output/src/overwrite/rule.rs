//! The one rule on what a render may replace without `--force`.

use base::{Error, Result, store::Replace};
use std::path::Path;

/// What a render knows of the file that it is about to write.
#[derive(Clone, Debug)]
pub(crate) struct OverwriteRule {
    pub replace: Replace,
    /// Says what the file is made from, in words for the user. Every cut of one footage shares it.
    pub label: String,
    pub is_excerpt: bool,
}

impl OverwriteRule {
    /// `written_as` gives the label of the file that is there, if that is still byte for byte what a render wrote.
    pub fn check(&self, path: &Path, written_as: impl FnOnce() -> Option<String>) -> Result<()> {
        Replace::Allowed.check(path)?;
        if self.replace == Replace::Allowed || !path.exists() {
            return Ok(());
        }
        let cause = match written_as() {
            // Another run may have cleared it away meanwhile.
            None if !path.exists() => return Ok(()),
            None => "is not known to be an unchanged render of this footage".into(),
            Some(label) if label != self.label => format!("is {label}, while this render is {}", self.label),
            Some(_) if self.is_excerpt => "this render is only the excerpt that --frames names".into(),
            Some(_) => return Ok(()),
        };
        Err(Error::file(path, format!("already exists, and {cause}; add --force to replace it")))
    }
}
