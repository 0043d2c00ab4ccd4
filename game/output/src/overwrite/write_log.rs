//! Remembers what renders wrote, for the kinds of file that have no room for a checksum.

use base::store;
use serde::{Deserialize, Serialize};
use std::{
    fs::File,
    io::Write,
    path::{Path, PathBuf},
};

const FOLDER_LOG_FILE: &str = ".wildreel-written";

/// A line of JSON for each file. Lines are only added, so several renders may share it.
#[derive(Clone)]
pub(crate) struct WriteLog(pub PathBuf);

#[derive(PartialEq, Serialize, Deserialize)]
pub(crate) struct WriteRecord {
    pub fingerprint: String,
    pub label: String,
}

impl WriteLog {
    /// It lies among the files, and so moves with them.
    pub fn of_folder(folder: &Path) -> Self {
        Self(folder.join(FOLDER_LOG_FILE))
    }

    /// The latest label of these contents.
    pub fn label_of(&self, fingerprint: &str) -> Option<String> {
        let text = std::fs::read_to_string(&self.0).ok()?;
        let mut entries = text.lines().rev().filter_map(|line| serde_json::from_str::<WriteRecord>(line).ok());
        entries.find(|entry| entry.fingerprint == fingerprint).map(|entry| entry.label)
    }

    /// If this fails, a later render only has to ask for `--force`.
    pub fn add(&self, entry: &WriteRecord) {
        if self.label_of(&entry.fingerprint).as_ref() != Some(&entry.label) {
            // It starts a new line, in case the last was cut short.
            let line = format!("\n{}", serde_json::json!(entry));
            let _ = File::options()
                .create(true)
                .append(true)
                .open(&self.0)
                .and_then(|mut it| it.write_all(line.as_bytes()));
        }
    }
}

/// None if there is no plain file to read.
pub(crate) fn fingerprint_at(path: &Path) -> Option<String> {
    path.is_file().then(|| File::open(path).and_then(store::fingerprint_of).ok())?
}
