//! Finished work, kept under the fingerprint of what made it. Any number of renders may share it.
//!
//! Each render has a folder under `renders/`, locked while it lives, for its unfinished files and a list of the
//! segments that it needs. A file gets its name on a section only once it is whole.

use crate::overwrite::write_log::WriteLog;
use base::{Error, Progress, Result, store};
use std::{
    collections::BTreeSet,
    ffi::OsString,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::SystemTime,
};
use tempfile::TempDir;

const LOCK_FILE: &str = "lock";
const WRITE_LOGS_FOLDER: &str = "written";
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

/// Each section may fill half of the limit.
#[derive(Clone, Copy)]
pub(crate) enum CacheSection {
    /// Bare frames, lossless, which serve any format and any words over them.
    ShotFrames,
    /// Encoded stretches of video, which are small enough to hold a whole long film.
    Segments,
}

pub(crate) struct RenderCache {
    root: PathBuf,
    section_limit_bytes: u64,
    bytes_since_trim: AtomicU64,
    drafts: AtomicU64,
    _lock: File,
    scratch: TempDir,
    /// Holds the root when there is no cache folder to use.
    _temporary_root: Option<TempDir>,
}

/// One render's own folder, and the lock that shows it to be alive.
struct RenderFolder {
    scratch: TempDir,
    lock: File,
}

impl RenderCache {
    pub fn open(settings: &CacheSettings, progress: &mut dyn Progress) -> Result<Self> {
        // ffmpeg is run in another folder, so paths are absolute.
        let root = settings.folder.as_ref().and_then(|root| std::path::absolute(root).ok());
        let cause = match root.as_ref().map(|root| (root, Self::create_folder(root))) {
            Some((root, Ok(folder))) => return Ok(Self::new(root.clone(), settings, folder, None)),
            Some((root, Err(cause))) => format!("{} cannot be written ({cause})", root.display()),
            None => "There is no cache folder".to_owned(),
        };
        progress.say(&format!("{cause}, so this render cannot be resumed."));
        let temporary_root = tempfile::tempdir().and_then(|root| Ok((Self::create_folder(root.path())?, root)));
        let (folder, root) = temporary_root.map_err(|cause| Error::Failed(format!("no temporary folder: {cause}")))?;
        Ok(Self::new(root.path().to_owned(), settings, folder, Some(root)))
    }

    fn new(root: PathBuf, settings: &CacheSettings, folder: RenderFolder, temporary_root: Option<TempDir>) -> Self {
        let RenderFolder { scratch, lock } = folder;
        let section_limit_bytes = settings.limit_bytes / 2;
        Self {
            root,
            section_limit_bytes,
            bytes_since_trim: AtomicU64::default(),
            drafts: AtomicU64::default(),
            _lock: lock,
            scratch,
            _temporary_root: temporary_root,
        }
    }

    /// Makes this render's folder, and locks it.
    fn create_folder(root: &Path) -> io::Result<RenderFolder> {
        for folder in [CacheSection::ShotFrames.name(), CacheSection::Segments.name(), WRITE_LOGS_FOLDER, "renders"] {
            fs::create_dir_all(root.join(folder))?;
        }
        let _cache_lock = locked(root)?;
        clear_dead_renders(root)?;
        let scratch = tempfile::Builder::new().prefix("render-").tempdir_in(root.join("renders"))?;
        let lock = locked(scratch.path())?;
        Ok(RenderFolder { scratch, lock })
    }

    /// A place for a file that goes when the render does.
    pub fn scratch(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// As [`Self::scratch`], under a name that nothing else has.
    pub fn new_draft(&self) -> PathBuf {
        self.scratch(&format!("draft-{}", self.drafts.fetch_add(1, Relaxed)))
    }

    pub fn write_scratch(&self, name: &str, text: &str) -> Result<PathBuf> {
        let path = self.scratch(name);
        fs::write(&path, text).map_err(|cause| store::cannot_write(&path, cause))?;
        Ok(path)
    }

    /// Of the files that renders of this footage left outside any folder of their own.
    pub fn write_log(&self, footage: &str) -> WriteLog {
        WriteLog(self.root.join(WRITE_LOGS_FOLDER).join(footage))
    }

    pub fn path(&self, section: CacheSection, name: &str) -> PathBuf {
        self.root.join(section.name()).join(name)
    }

    /// The path of a file that is there, which now counts as lately used.
    pub fn find(&self, section: CacheSection, name: &str) -> Option<PathBuf> {
        let path = self.path(section, name);
        let _ = File::options().write(true).open(&path).ok()?.set_modified(SystemTime::now());
        Some(path)
    }

    /// Keeps these segments from eviction while this render lives, whatever the limit.
    pub fn reserve<'a>(&self, names: impl Iterator<Item = &'a str>) -> Result<()> {
        let lines: String = names.flat_map(|name| [name, "\n"]).collect();
        let reserved = locked(&self.root).and_then(|_cache_lock| {
            File::options().create(true).append(true).open(self.scratch(NEEDS_FILE))?.write_all(lines.as_bytes())
        });
        reserved.map_err(|cause| store::cannot_write(&self.root, cause))
    }

    /// Moves a whole file from the scratch folder to a section.
    pub fn keep(&self, draft: &Path, section: CacheSection, name: &str) -> io::Result<()> {
        let bytes = draft.metadata()?.len();
        fs::rename(draft, self.path(section, name))?;
        if self.bytes_since_trim.fetch_add(bytes, Relaxed) + bytes > self.section_limit_bytes / 16 {
            self.bytes_since_trim.store(0, Relaxed);
            // Eviction only saves room, so a failure need not stop the film.
            let _ = self.trim();
        }
        Ok(())
    }

    /// Ends a render that succeeded. One that did not leaves all its segments, for the next run.
    pub fn close(self) {
        let _ = fs::remove_file(self.scratch(NEEDS_FILE));
        let _ = self.trim();
    }

    /// Evicts what was used longest ago.
    fn trim(&self) -> io::Result<()> {
        let _cache_lock = locked(&self.root)?;
        let lists = clear_dead_renders(&self.root)?;
        let needed: BTreeSet<OsString> = lists.iter().flat_map(|list| list.lines()).map(OsString::from).collect();
        for section in [CacheSection::ShotFrames, CacheSection::Segments] {
            let files = self.root.join(section.name()).read_dir()?.flatten().filter_map(|file| {
                let facts = file.metadata().ok()?;
                let is_needed = needed.contains(&file.file_name());
                Some((is_needed, facts.modified().ok()?, facts.len().max(SMALLEST_FILE_BYTES), file.path()))
            });
            let mut files = files.collect::<Vec<_>>();
            let mut kept_bytes = 0;
            files.sort();
            for (is_needed, _, bytes, path) in files.into_iter().rev() {
                kept_bytes += bytes;
                if kept_bytes > self.section_limit_bytes && !is_needed {
                    let _ = fs::remove_file(path);
                }
            }
        }
        Ok(())
    }
}

impl CacheSection {
    /// Its folder. Earlier releases used these names, and their files must still be evicted.
    fn name(self) -> &'static str {
        match self {
            Self::ShotFrames => "plates",
            Self::Segments => "pieces",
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
