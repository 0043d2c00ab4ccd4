use std::{ops::Range, path::Path};

/// Part of a WAV.
pub(crate) struct WavRange<'a> {
    pub path: &'a Path,
    pub samples: Range<u64>,
}
