//! A trailer is a box at the end of a video file, which players skip. Its last bytes are a fingerprint of all before them, so any
//! change to the file breaks it, and a copy through another program loses it.

use crate::overwrite::rule::OverwriteRule;
use base::store::{self, Output, Replace};
use serde::{Deserialize, Serialize};
use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    path::Path,
};

const HEADER_BYTES: usize = 8;
const FINGERPRINT_BYTES: usize = 16;
const INFO_BYTES: usize = 488;
pub(crate) const TRAILER_BYTES: usize = HEADER_BYTES + INFO_BYTES + FINGERPRINT_BYTES;

/// What a trailer says of its video.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct TrailerInfo {
    pub label: String,
    /// What a clip was named. One that the user has renamed is theirs.
    pub name: String,
    /// The fingerprints of its footage, its cut and the subtitles that were written with it.
    pub footage: String,
    pub cut: String,
    pub subtitles: String,
}

pub(crate) fn add(path: &Path, info: &TrailerInfo) -> io::Result<()> {
    let text = format!("{:INFO_BYTES$}", serde_json::to_string(info)?);
    let mut file = File::options().append(true).open(path)?;
    file.write_all(&[&(TRAILER_BYTES as u32).to_be_bytes(), b"free", text.as_bytes()].concat())?;
    file.write_all(store::fingerprint_of(File::open(path)?)?.as_bytes())
}

/// The information, whether or not the file has changed since.
pub(crate) fn read_info(path: &Path) -> Option<TrailerInfo> {
    serde_json::from_slice(&read(path).ok()?.1[HEADER_BYTES..][..INFO_BYTES]).ok()
}

pub(crate) fn is_unchanged(path: &Path) -> bool {
    let fingerprints_match = |(mut file, trailer): (File, [u8; TRAILER_BYTES])| -> io::Result<bool> {
        let checked_bytes = file.stream_position()? - FINGERPRINT_BYTES as u64;
        file.rewind()?;
        Ok(trailer.ends_with(store::fingerprint_of(file.take(checked_bytes))?.as_bytes()))
    };
    read(path).and_then(fingerprints_match).unwrap_or(false)
}

/// Refuses a path that a video could not be written to.
pub(crate) fn check_writable(path: &Path, rule: &OverwriteRule) -> base::Result<()> {
    rule.check(path, || read_info(path).filter(|_| is_unchanged(path)).map(|info| info.label))?;
    Output::create(path, Replace::Allowed).map(drop)
}

fn read(path: &Path) -> io::Result<(File, [u8; TRAILER_BYTES])> {
    // Opening a pipe would wait for ever.
    let mut file = if path.is_file() { File::open(path)? } else { return Err(io::ErrorKind::NotFound.into()) };
    let mut trailer = [0; TRAILER_BYTES];
    file.seek(SeekFrom::End(-(TRAILER_BYTES as i64)))?;
    file.read_exact(&mut trailer)?;
    Ok((file, trailer))
}
