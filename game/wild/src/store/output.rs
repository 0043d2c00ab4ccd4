use super::packed::{UNPACKED_LIMIT_MIB, unpacks_too_large};
use crate::{Error, Result};
use std::{
    collections::BTreeSet,
    fmt::Display,
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Mutex,
    time::Duration,
};
use tempfile::NamedTempFile;

const DRAFT_PREFIX: &str = ".wildreel-";
const DRAFT_SUFFIX: &str = ".part";

/// Whether an output may take the place of an existing file.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Replace {
    #[default]
    Never,
    Allowed,
}

impl Replace {
    /// Refuses, before any work is done, a path that could not be taken at the end.
    pub fn check(self, path: &Path) -> Result<()> {
        if path.is_dir() {
            Err(Error::file(path, "is a folder, and a file is to be written there"))
        } else if self == Self::Never && path.exists() {
            Err(Error::file(path, "already exists; add --force to replace it"))
        } else {
            Ok(())
        }
    }
}

/// A file that gets its name only once it is whole. Dropped before that, it leaves nothing.
pub struct Output {
    path: PathBuf,
    replace: Replace,
    draft: NamedTempFile,
}

impl Output {
    pub fn create(path: &Path, replace: Replace) -> Result<Self> {
        replace.check(path)?;
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new("."));
        if !folder.is_dir() {
            return Err(cannot_write(path, format!("there is no folder {}", folder.display())));
        }
        static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
        if CLEARED.lock().is_ok_and(|mut cleared| cleared.insert(folder.to_owned())) {
            clear_drafts(folder);
        }
        let mut builder = tempfile::Builder::new();
        builder.prefix(DRAFT_PREFIX).suffix(DRAFT_SUFFIX);
        // Temporary files are private by default; an output follows the umask like any other file.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        loop {
            let draft = builder.tempfile_in(folder).map_err(|cause| cannot_write(path, cause.kind()))?;
            // The lock tells `clear_drafts` that this one is alive, unless that has come first.
            // On Windows it would keep ffmpeg out.
            if cfg!(windows) || draft.as_file().lock().is_err() || draft.path().exists() {
                return Ok(Self { path: path.to_owned(), replace, draft });
            }
        }
    }

    /// Where the unfinished file is, for another program to write to.
    pub fn draft_path(&self) -> &Path {
        self.draft.path()
    }

    /// A failure to write this output, naming it.
    pub fn failure(&self, cause: impl Display) -> Error {
        cannot_write(&self.path, cause)
    }

    /// Writes `bytes`, but does not yet give the file its name.
    pub fn filled(mut self, bytes: &[u8]) -> Result<Self> {
        self.write_all(bytes).map_err(|cause| self.failure(cause))?;
        Ok(self)
    }

    /// As [`Self::filled`], but refuses what its reader would, so that a file which opens is never lost to one that cannot.
    pub fn filled_within(self, bytes: &[u8], limit_mib: u64) -> Result<Self> {
        if bytes.len() as u64 > limit_mib << 20 {
            return Err(self.failure(format!("it would be larger than the limit of {limit_mib} MiB")));
        }
        self.filled(bytes)
    }

    /// As [`Self::filled_within`], for packed data, whose reader also limits what it unpacks to.
    pub fn filled_packed(self, packed: &[u8], limit_mib: u64) -> Result<Self> {
        if unpacks_too_large(packed) {
            return Err(self.failure(format!("it would unpack to more than the limit of {UNPACKED_LIMIT_MIB} MiB")));
        }
        self.filled_within(packed, limit_mib)
    }

    pub fn finish(self) -> Result<()> {
        Self::finish_together([self])
    }

    /// Gives none of them its name until all are on the disk, so that a full one leaves the old set whole.
    pub fn finish_together(outputs: impl IntoIterator<Item = Self>) -> Result<()> {
        let outputs: Vec<Self> = outputs.into_iter().collect();
        for output in &outputs {
            output.draft.as_file().sync_all().map_err(|cause| output.failure(cause))?;
            output.replace.check(&output.path)?;
        }
        for Self { path, draft, .. } in outputs {
            // A private file stays private. Some file systems have no permissions to set.
            let _ = path.metadata().and_then(|old| draft.as_file().set_permissions(old.permissions()));
            draft.persist(&path).map_err(|failed| cannot_write(&path, failed.error))?;
        }
        Ok(())
    }

    pub fn finish_as_png(self, picture: &image::RgbImage) -> Result<()> {
        let mut png = io::Cursor::new(Vec::new());
        picture.write_to(&mut png, image::ImageFormat::Png).map_err(|cause| self.failure(cause))?;
        self.filled(png.get_ref())?.finish()
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.as_file_mut().flush()
    }
}

/// Removes from a folder the unfinished outputs of processes that were killed.
pub fn clear_drafts(folder: &Path) {
    let is_draft = |name: &str| name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX);
    for entry in Path::new(".").join(folder).read_dir().into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(is_draft)
            && let Ok(draft) = fs::File::options().write(true).open(entry.path())
            && if cfg!(windows) { is_stale(&draft) } else { draft.try_lock().is_ok() }
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn is_stale(draft: &fs::File) -> bool {
    let age = draft.metadata().and_then(|facts| facts.modified()).ok().and_then(|time| time.elapsed().ok());
    age.is_some_and(|age| age > Duration::from_secs(24 * 3600))
}

pub fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|cause| Error::file(path, format!("cannot be made a folder: {cause}")))
}

pub fn cannot_write(path: &Path, cause: impl Display) -> Error {
    Error::file(path, format!("cannot be written: {cause}"))
}
