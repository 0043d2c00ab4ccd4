//! Reading and writing users' files: bounded, tolerant of how they were saved, never half-written.

mod advice;
mod output;
pub mod packed;
mod text;
pub mod value;

pub use advice::Fault;
pub use output::{Output, Replace, clear_drafts, make_folder};
pub use text::{decode_text, parse_toml, read_text};

use crate::{Error, Result};
use std::{fs::File, io::Read, path::Path};

/// Reads a whole file, refusing one of more than `limit_mib`.
pub fn read_bytes(path: &Path, limit_mib: u64) -> Result<Vec<u8>> {
    let limit = limit_mib << 20;
    let cannot_read = |cause| Error::file(path, format!("cannot be read: {cause}"));
    let too_large = || Error::file(path, format!("is larger than the limit of {limit_mib} MiB"));
    let file = File::open(path).map_err(cannot_read)?;
    if file.metadata().map_err(cannot_read)?.len() > limit {
        return Err(too_large());
    }
    // A pipe or a device reports no length.
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes).map_err(cannot_read)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// A path's extension in lower case; empty if it has none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Sixteen hexadecimal digits that change when `bytes` do.
pub fn fingerprint(bytes: &[u8]) -> String {
    format!("{:016x}", twox_hash::XxHash3_64::oneshot(bytes))
}

/// Refuses a format version that this release does not know.
pub fn check_version(found: u32, newest: u32) -> std::result::Result<(), String> {
    match found {
        0 => Err("format versions start at 1, not 0".into()),
        _ if found > newest => {
            Err(format!("has format version {found}, and this Wildreel reads up to {newest}; update Wildreel"))
        }
        _ => Ok(()),
    }
}
