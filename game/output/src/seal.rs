//! A box at the end of a video, which players skip. Its last bytes are a fingerprint of all before them, so any
//! change to the file breaks it, and a copy through another program loses it.

use super::replacing::Claim;
use base::store::{self, Output, Replace};
use serde::{Deserialize, Serialize};
use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    path::Path,
};

const HEADER_BYTES: usize = 8;
const FINGERPRINT_BYTES: usize = 16;
const NOTE_BYTES: usize = 488;
pub(super) const SEAL_BYTES: usize = HEADER_BYTES + NOTE_BYTES + FINGERPRINT_BYTES;

/// What a seal says of its video.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Note {
    pub label: String,
    /// What a clip was named. One that the user has renamed is theirs.
    pub name: String,
    /// The fingerprints of its footage, its cut and the subtitles that were written with it.
    pub footage: String,
    pub cut: String,
    pub subtitles: String,
}

pub(super) fn add(path: &Path, note: &Note) -> io::Result<()> {
    let text = format!("{:NOTE_BYTES$}", serde_json::to_string(note)?);
    let mut file = File::options().append(true).open(path)?;
    file.write_all(&[&(SEAL_BYTES as u32).to_be_bytes(), b"free", text.as_bytes()].concat())?;
    file.write_all(store::fingerprint_of(File::open(path)?)?.as_bytes())
}

/// The note, whether or not the file has changed since.
pub(super) fn note_of(path: &Path) -> Option<Note> {
    serde_json::from_slice(&read(path).ok()?.1[HEADER_BYTES..][..NOTE_BYTES]).ok()
}

pub(super) fn is_unbroken(path: &Path) -> bool {
    let fingerprints_match = |(mut file, seal): (File, [u8; SEAL_BYTES])| -> io::Result<bool> {
        let sealed_bytes = file.stream_position()? - FINGERPRINT_BYTES as u64;
        file.rewind()?;
        Ok(seal.ends_with(store::fingerprint_of(file.take(sealed_bytes))?.as_bytes()))
    };
    read(path).and_then(fingerprints_match).unwrap_or(false)
}

/// Refuses a path that the video of `claim` could not be written to.
pub(super) fn claim(path: &Path, claim: &Claim) -> base::Result<()> {
    claim.check(path, || note_of(path).filter(|_| is_unbroken(path)).map(|note| note.label))?;
    Output::create(path, Replace::Allowed).map(drop)
}

fn read(path: &Path) -> io::Result<(File, [u8; SEAL_BYTES])> {
    // Opening a pipe would wait for ever.
    let mut file = if path.is_file() { File::open(path)? } else { return Err(io::ErrorKind::NotFound.into()) };
    let mut seal = [0; SEAL_BYTES];
    file.seek(SeekFrom::End(-(SEAL_BYTES as i64)))?;
    file.read_exact(&mut seal)?;
    Ok((file, seal))
}
