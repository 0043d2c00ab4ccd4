//! The comment by which a render knows a video for its own. MP4 and MOV are both a row of boxes.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::Path,
};

pub(super) const OPENING: &str = "Wildreel footage";
const HEADER_BYTES: u64 = 8;
const MOST_BOXES: usize = 16;
const LARGEST_INDEX_BYTES: u64 = 64 << 20;
const LONGEST_COMMENT_BYTES: usize = 128;

/// A box that players skip.
pub(super) fn free_box(text: &str) -> Vec<u8> {
    [&(HEADER_BYTES as u32 + text.len() as u32).to_be_bytes(), b"free", text.as_bytes()].concat()
}

/// Empty if the file has none or is no video.
pub(super) fn comment_of(path: &Path) -> String {
    path.is_file().then(|| find(path).ok()).flatten().unwrap_or_default()
}

/// ffmpeg puts it among the tags of the index, and the built-in encoder in a box of its own.
fn find(path: &Path) -> io::Result<String> {
    let (mut file, mut start) = (File::open(path)?, 0_u64);
    for _ in 0..MOST_BOXES {
        let (mut length, mut kind, mut long_length) = ([0; 4], [0; 4], [0; 8]);
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(&mut length)?;
        file.read_exact(&mut kind)?;
        let length = match u32::from_be_bytes(length) {
            1 => file.read_exact(&mut long_length).map(|()| u64::from_be_bytes(long_length))?,
            length => length.into(),
        };
        if matches!(&kind, b"moov" | b"free") {
            let mut body = Vec::new();
            (&mut file).take(length.saturating_sub(HEADER_BYTES).min(LARGEST_INDEX_BYTES)).read_to_end(&mut body)?;
            if let Some(at) = body.windows(OPENING.len()).position(|word| word == OPENING.as_bytes()) {
                return Ok(body[at..].iter().take(LONGEST_COMMENT_BYTES).map(|&byte| char::from(byte)).collect());
            }
        }
        start = start.saturating_add(length);
    }
    Ok(String::new())
}
