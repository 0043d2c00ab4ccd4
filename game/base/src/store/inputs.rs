//! The files that this process's command reads. No output may take the place of one, even by force.

use crate::{Error, Result};
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

struct Inputs {
    /// How many calls of [`noting`] are under way.
    depth: usize,
    paths: BTreeSet<PathBuf>,
}

fn inputs() -> MutexGuard<'static, Inputs> {
    static INPUTS: Mutex<Inputs> = Mutex::new(Inputs { depth: 0, paths: BTreeSet::new() });
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes every file that is read meanwhile for an input, so those that only another file names count too.
pub fn noting<T>(read: impl FnOnce() -> T) -> T {
    inputs().depth += 1;
    let value = read();
    inputs().depth -= 1;
    value
}

/// For a reader that opens a file by itself.
pub fn note(path: &Path) {
    let mut inputs = inputs();
    if inputs.depth > 0 {
        inputs.paths.extend(path.canonicalize());
    }
}

pub(super) fn refuse(output: &Path) -> Result<()> {
    if output.canonicalize().is_ok_and(|path| inputs().paths.contains(&path)) {
        return Err(Error::file(output, "is an input of this command, so it is kept; write somewhere else"));
    }
    Ok(())
}
