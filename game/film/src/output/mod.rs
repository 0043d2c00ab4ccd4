//! Where frames go: into a video through ffmpeg, or into a folder of PNGs.

mod frames;
mod video;

pub use frames::FrameFolder;
pub use video::{Video, check_ffmpeg, is_film_of};

use image::RgbImage;
use wild::Result;

/// Takes a film's frames in order. Dropped unfinished, it leaves no broken file.
pub trait FrameSink {
    /// Whether an earlier run already left this frame.
    fn has(&self, _frame: u64) -> bool {
        false
    }

    fn put(&mut self, frame: u64, picture: &RgbImage) -> Result<()>;

    fn finish(self: Box<Self>) -> Result<()>;
}
