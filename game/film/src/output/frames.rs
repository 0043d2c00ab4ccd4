use super::FrameSink;
use image::RgbImage;
use std::{
    fs,
    path::{Path, PathBuf},
};
use wild::{
    Error, Result,
    store::{Output, Replace, make_folder},
};

/// Says which film a folder's frames belong to.
const LABEL_FILE: &str = ".wildreel-film";

/// PNGs named so that they sort in frame order. Runs of one film may share a folder, and resume in it.
pub struct FrameFolder {
    folder: PathBuf,
    replace: Replace,
}

impl FrameFolder {
    /// `film` is a fingerprint of all that decides how the frames look.
    pub fn open(folder: &Path, film: &str, replace: Replace) -> Result<Self> {
        make_folder(folder)?;
        let label = folder.join(LABEL_FILE);
        if fs::read_to_string(&label).ok().as_deref() != Some(film) {
            let entries = folder.read_dir().map_err(|cause| Error::file(folder, cause))?;
            for stale in entries.flatten().filter(|entry| entry.file_name().to_str().is_some_and(is_frame_name)) {
                if replace == Replace::Never {
                    return Err(Error::file(folder, "holds frames of another film; add --force to replace them"));
                }
                fs::remove_file(stale.path()).map_err(|cause| Error::file(stale.path(), cause))?;
            }
            Output::create(&label, Replace::Allowed)?.filled(film.as_bytes())?.finish()?;
        }
        Ok(Self { folder: folder.to_owned(), replace })
    }

    fn path(&self, frame: u64) -> PathBuf {
        self.folder.join(format!("frame-{frame:06}.png"))
    }
}

fn is_frame_name(name: &str) -> bool {
    let number = name.strip_prefix("frame-").and_then(|rest| rest.strip_suffix(".png"));
    number.is_some_and(|digits| digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_digit()))
}

impl FrameSink for FrameFolder {
    fn has(&self, frame: u64) -> bool {
        self.replace == Replace::Never && self.path(frame).exists()
    }

    fn put(&mut self, frame: u64, picture: &RgbImage) -> Result<()> {
        Output::create(&self.path(frame), Replace::Allowed)?.finish_as_png(picture)
    }

    fn finish(self: Box<Self>) -> Result<()> {
        Ok(())
    }
}
