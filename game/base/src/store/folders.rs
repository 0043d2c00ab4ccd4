//! Wildreel's folders among the platform's. A user with no home has none.

use directories::BaseDirs;
use std::path::{Path, PathBuf};

pub fn cache() -> Option<PathBuf> {
    ours(BaseDirs::cache_dir)
}

pub fn config() -> Option<PathBuf> {
    ours(BaseDirs::config_dir)
}

pub fn data() -> Option<PathBuf> {
    ours(BaseDirs::data_local_dir)
}

fn ours(kind: fn(&BaseDirs) -> &Path) -> Option<PathBuf> {
    BaseDirs::new().map(|folders| kind(&folders).join("wildreel"))
}
