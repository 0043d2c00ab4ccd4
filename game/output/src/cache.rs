//! Finished work, kept under the fingerprint of what made it. Any number of renders may share it.
//!
//! Each render has a folder under `renders/`, locked while it lives, for its unfinished files and a list of the
//! pieces that it needs. A file gets its name on a shelf only once it is whole.

use super::ledger::Ledger;
use base::{Error, Progress, Result, store};
use std::{
    collections::BTreeSet,
    ffi::OsString,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};
use tempfile::TempDir;

const LOCK_FILE: &str = "lock";
const LEDGERS_FOLDER: &str = "written";
const NEEDS_FILE: &str = "needs";
/// What even an empty file takes up.
const SMALLEST_FILE_BYTES: u64 = 4096;

/// Where renders keep their work, and how much of it.
#[derive(Clone, Debug)]
pub struct CacheSettings {
    pub folder: Option<PathBuf>,
    pub limit_bytes: u64,
}

impl CacheSettings {
    /// Under the platform's cache folder, or the one that `WILDREEL_RENDER_CACHE` names.
    pub fn of_user(limit_gib: f64) -> Self {
        let chosen = std::env::var_os("WILDREEL_RENDER_CACHE").filter(|path| !path.is_empty()).map(PathBuf::from);
        let ours = chosen.map(|base| base.join("wildreel")).or_else(store::folders::cache);
        let folder = ours.map(|ours| ours.join("film"));
        Self { folder, limit_bytes: (limit_gib * f64::from(1 << 30)) as u64 }
    }
}

/// Each shelf may fill half of the limit.
#[derive(Clone, Copy)]
pub(super) enum Shelf {
    /// Bare frames, lossless, which serve any format and any words over them.
    Plates,
    /// Encoded stretches of video, which are small enough to hold a whole long film.
    Pieces,
}

pub(super) struct Cache {
    root: PathBuf,
    shelf_limit_bytes: u64,
    bytes_since_trim: u64,
    _lock: File,
    scratch: TempDir,
    /// Holds the root when there is no cache folder to use.
    _stand_in: Option<TempDir>,
}

impl Cache {
    pub fn open(settings: &CacheSettings, progress: &mut dyn Progress) -> Result<Self> {
        // ffmpeg is run in another folder, so paths are absolute.
        let root = settings.folder.as_ref().and_then(|root| std::path::absolute(root).ok());
        let cause = match root.as_ref().map(|root| (root, Self::join(root))) {
            Some((root, Ok(joined))) => return Ok(Self::new(root.clone(), settings, joined, None)),
            Some((root, Err(cause))) => format!("{} cannot be written ({cause})", root.display()),
            None => "There is no cache folder".to_owned(),
        };
        progress.say(&format!("{cause}, so this render cannot be resumed."));
        let stand_in = tempfile::tempdir().and_then(|root| Ok((Self::join(root.path())?, root)));
        let (joined, root) = stand_in.map_err(|cause| Error::Failed(format!("no temporary folder: {cause}")))?;
        Ok(Self::new(root.path().to_owned(), settings, joined, Some(root)))
    }

    fn new(root: PathBuf, settings: &CacheSettings, joined: (TempDir, File), stand_in: Option<TempDir>) -> Self {
        let (scratch, lock) = joined;
        let shelf_limit_bytes = settings.limit_bytes / 2;
        Self { root, shelf_limit_bytes, bytes_since_trim: 0, _lock: lock, scratch, _stand_in: stand_in }
    }

    /// Makes this render's folder, and locks it.
    fn join(root: &Path) -> io::Result<(TempDir, File)> {
        for folder in [Shelf::Plates.name(), Shelf::Pieces.name(), LEDGERS_FOLDER, "renders"] {
            fs::create_dir_all(root.join(folder))?;
        }
        let _turn = locked(root)?;
        clear_dead_renders(root)?;
        let scratch = tempfile::Builder::new().prefix("render-").tempdir_in(root.join("renders"))?;
        let lock = locked(scratch.path())?;
        Ok((scratch, lock))
    }

    /// A place for a file that goes when the render does.
    pub fn scratch(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    pub fn write_scratch(&self, name: &str, text: &str) -> Result<PathBuf> {
        let path = self.scratch(name);
        fs::write(&path, text).map_err(|cause| store::cannot_write(&path, cause))?;
        Ok(path)
    }

    /// Of the files that renders of this footage left outside any folder of their own.
    pub fn ledger(&self, footage: &str) -> Ledger {
        Ledger(self.root.join(LEDGERS_FOLDER).join(footage))
    }

    pub fn path(&self, shelf: Shelf, name: &str) -> PathBuf {
        self.root.join(shelf.name()).join(name)
    }

    /// The path of a file that is there, which now counts as lately used.
    pub fn find(&self, shelf: Shelf, name: &str) -> Option<PathBuf> {
        let path = self.path(shelf, name);
        let _ = File::options().write(true).open(&path).ok()?.set_modified(SystemTime::now());
        Some(path)
    }

    /// Keeps these pieces from eviction while this render lives, whatever the limit.
    pub fn reserve<'a>(&self, names: impl Iterator<Item = &'a str>) -> Result<()> {
        let lines: String = names.flat_map(|name| [name, "\n"]).collect();
        let reserved = locked(&self.root).and_then(|_turn| {
            File::options().create(true).append(true).open(self.scratch(NEEDS_FILE))?.write_all(lines.as_bytes())
        });
        reserved.map_err(|cause| store::cannot_write(&self.root, cause))
    }

    /// Moves a whole file from the scratch folder to a shelf.
    pub fn keep(&mut self, draft: &Path, shelf: Shelf, name: &str) -> io::Result<()> {
        self.bytes_since_trim += draft.metadata()?.len();
        fs::rename(draft, self.path(shelf, name))?;
        if self.bytes_since_trim > self.shelf_limit_bytes / 16 {
            self.bytes_since_trim = 0;
            // Eviction only saves room, so a failure need not stop the film.
            let _ = self.trim();
        }
        Ok(())
    }

    /// Ends a render that succeeded. One that did not leaves all its pieces, for the next run.
    pub fn close(self) {
        let _ = fs::remove_file(self.scratch(NEEDS_FILE));
        let _ = self.trim();
    }

    /// Evicts what was used longest ago.
    fn trim(&self) -> io::Result<()> {
        let _turn = locked(&self.root)?;
        let lists = clear_dead_renders(&self.root)?;
        let needed: BTreeSet<OsString> = lists.iter().flat_map(|list| list.lines()).map(OsString::from).collect();
        for shelf in [Shelf::Plates, Shelf::Pieces] {
            let files = self.root.join(shelf.name()).read_dir()?.flatten().filter_map(|file| {
                let facts = file.metadata().ok()?;
                let is_needed = needed.contains(&file.file_name());
                Some((is_needed, facts.modified().ok()?, facts.len().max(SMALLEST_FILE_BYTES), file.path()))
            });
            let mut files = files.collect::<Vec<_>>();
            let mut kept_bytes = 0;
            files.sort();
            for (is_needed, _, bytes, path) in files.into_iter().rev() {
                kept_bytes += bytes;
                if kept_bytes > self.shelf_limit_bytes && !is_needed {
                    let _ = fs::remove_file(path);
                }
            }
        }
        Ok(())
    }
}

impl Shelf {
    fn name(self) -> &'static str {
        match self {
            Self::Plates => "plates",
            Self::Pieces => "pieces",
        }
    }
}

/// Waits for a folder's lock, which lasts as long as the file is open and so ends with a killed process.
fn locked(folder: &Path) -> io::Result<File> {
    let file = File::create(folder.join(LOCK_FILE))?;
    file.lock()?;
    Ok(file)
}

/// Removes the folders of renders that were killed, and returns the others' lists of needs.
fn clear_dead_renders(root: &Path) -> io::Result<Vec<String>> {
    let mut lists = Vec::new();
    for folder in root.join("renders").read_dir()?.flatten().map(|entry| entry.path()) {
        if store::is_stale(&folder) && File::create(folder.join(LOCK_FILE)).is_ok_and(|file| file.try_lock().is_ok()) {
            let _ = fs::remove_dir_all(folder);
        } else {
            lists.extend(fs::read_to_string(folder.join(NEEDS_FILE)));
        }
    }
    Ok(lists)
}
