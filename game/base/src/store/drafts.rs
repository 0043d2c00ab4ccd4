//! The hidden files that outputs are written to until they are whole.

use std::{
    fs::{self, File},
    io,
    path::Path,
    time::Duration,
};
use tempfile::NamedTempFile;

const PREFIX: &str = ".wildreel-";
const SUFFIX: &str = ".part";
const STALE_AFTER: Duration = Duration::from_secs(24 * 3600);

pub(super) fn create(folder: &Path) -> io::Result<NamedTempFile> {
    let prefix = prefix_of(std::process::id());
    let mut builder = tempfile::Builder::new();
    builder.prefix(&prefix).suffix(SUFFIX);
    // Temporary files are private by default; an output follows the umask like any other file.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let draft = builder.tempfile_in(folder)?;
    // The lock says that it is alive, however old. On Windows it would keep ffmpeg out.
    if cfg!(unix) {
        let _ = draft.as_file().lock();
    }
    Ok(draft)
}

/// Removes from a folder the drafts of processes that were killed.
pub fn clear_drafts(folder: &Path) {
    remove_unlocked(folder, PREFIX, is_stale);
}

/// Removes the drafts of a process of this machine that is known to have ended.
pub fn clear_drafts_of(folder: &Path, process_id: u32) {
    remove_unlocked(folder, &prefix_of(process_id), |_| true);
}

/// Whether a file or a folder has not changed for a day. A free lock is no proof that its writer has gone, since some
/// shared file systems keep locks for each machine alone.
pub fn is_stale(path: &Path) -> bool {
    let age = path.metadata().and_then(|facts| facts.modified()).ok().and_then(|time| time.elapsed().ok());
    age.is_some_and(|age| age > STALE_AFTER)
}

fn prefix_of(process_id: u32) -> String {
    format!("{PREFIX}{process_id}-")
}

fn remove_unlocked(folder: &Path, prefix: &str, is_abandoned: fn(&Path) -> bool) {
    let is_draft = |name: &str| name.starts_with(prefix) && name.ends_with(SUFFIX);
    for entry in Path::new(".").join(folder).read_dir().into_iter().flatten().flatten() {
        let path = entry.path();
        if entry.file_name().to_str().is_some_and(is_draft)
            && is_abandoned(&path)
            && File::options().write(true).open(&path).is_ok_and(|draft| draft.try_lock().is_ok())
        {
            let _ = fs::remove_file(path);
        }
    }
}
