//! One run of pictures into one file, through ffmpeg or else the built-in encoder.

use super::{
    Codec, Rate,
    built_in::{H264, Mp4, Outcome},
    ffmpeg::Ffmpeg,
};
use image::RgbImage;
use std::{fs, path::Path};

/// Its errors are causes, for the caller to put after a file's name.
pub(super) struct Encoder<'a> {
    engine: Engine,
    size: (u32, u32),
    rate: Rate,
    path: &'a Path,
}

enum Engine {
    Ffmpeg(Ffmpeg),
    BuiltIn(Box<H264>),
}

impl<'a> Encoder<'a> {
    pub fn start(codec: Codec, size: (u32, u32), rate: Rate, path: &'a Path) -> Result<Self, String> {
        let engine = if codec.is_built_in() {
            Engine::BuiltIn(Box::new(worded(H264::new(rate))?))
        } else {
            Engine::Ffmpeg(Ffmpeg::start(codec.write_to(&mut codec.encoder(size, rate), rate, path))?)
        };
        Ok(Self { engine, size, rate, path })
    }

    pub fn feed(&mut self, picture: &RgbImage) -> Result<(), String> {
        match &mut self.engine {
            Engine::Ffmpeg(ffmpeg) => ffmpeg.feed(picture),
            Engine::BuiltIn(h264) => worded(h264.feed(picture)),
        }
    }

    /// Leaves a file that only the same encoder can join to others.
    pub fn finish_as_piece(self) -> Result<(), String> {
        match self.engine {
            Engine::Ffmpeg(mut ffmpeg) => ffmpeg.finish(),
            Engine::BuiltIn(h264) => fs::write(self.path, h264.stream).map_err(|cause| cause.to_string()),
        }
    }

    pub fn finish_as_silent_film(self) -> Result<(), String> {
        let Engine::BuiltIn(h264) = &self.engine else { return self.finish_as_piece() };
        let write = || {
            let mut mp4 = Mp4::new(fs::File::create(self.path)?, self.size, self.rate, None)?;
            mp4.add(&h264.stream)?;
            mp4.finish()
        };
        worded(write())
    }
}

pub(super) fn worded<T>(outcome: Outcome<T>) -> Result<T, String> {
    outcome.map_err(|cause| cause.to_string())
}
