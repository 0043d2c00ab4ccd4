//! One run of pictures into one file, through ffmpeg or else the built-in encoder.

use crate::{
    Codec, FrameRate, FrameSize,
    encode::{
        built_in::{EncodeResult, H264, Mp4},
        ffmpeg::Ffmpeg,
    },
};
use std::{fs, path::PathBuf};

/// Its errors are causes, for the caller to put after a file's name.
pub(crate) struct Encoder {
    backend: EncoderBackend,
    size: FrameSize,
    rate: FrameRate,
    path: PathBuf,
}

enum EncoderBackend {
    Ffmpeg(Ffmpeg),
    BuiltIn(Box<H264>),
}

impl Encoder {
    pub fn start(codec: Codec, size: FrameSize, rate: FrameRate, path: PathBuf) -> Result<Self, String> {
        let backend = if codec.is_built_in() {
            EncoderBackend::BuiltIn(Box::new(error_as_text(H264::new(rate))?))
        } else {
            EncoderBackend::Ffmpeg(Ffmpeg::start(codec.write_to(&mut codec.encoder(size, rate), rate, &path))?)
        };
        Ok(Self { backend, size, rate, path })
    }

    /// Takes what [`Codec::raw_frame`] gives.
    pub fn feed(&mut self, raw_frame: Vec<u8>) -> Result<(), String> {
        match &mut self.backend {
            EncoderBackend::Ffmpeg(ffmpeg) => ffmpeg.feed(&raw_frame),
            EncoderBackend::BuiltIn(h264) => error_as_text(h264.feed(raw_frame, self.size)),
        }
    }

    /// Leaves a file that only the same encoder can join to others.
    pub fn finish_as_segment(self) -> Result<(), String> {
        match self.backend {
            EncoderBackend::Ffmpeg(mut ffmpeg) => ffmpeg.finish(),
            EncoderBackend::BuiltIn(h264) => fs::write(self.path, h264.stream).map_err(|cause| cause.to_string()),
        }
    }

    pub fn finish_as_silent_film(self) -> Result<(), String> {
        let EncoderBackend::BuiltIn(h264) = &self.backend else { return self.finish_as_segment() };
        let write = || {
            let mut mp4 = Mp4::new(fs::File::create(&self.path)?, self.size, self.rate, None)?;
            mp4.add(&h264.stream)?;
            mp4.finish()
        };
        error_as_text(write())
    }
}

pub(crate) fn error_as_text<T>(outcome: EncodeResult<T>) -> Result<T, String> {
    outcome.map_err(|cause| cause.to_string())
}
