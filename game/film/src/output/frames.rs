//! A folder of PNGs. Runs of one film may share it, and resume in it.

use super::{
    folder::Folder,
    keyed_png::{self, frame_of, name_of},
    lab::Lab,
    layout::Layout,
};
use std::{ops::Range, path::Path};
use wild::{Progress, Result, store::Replace};

pub(super) struct FrameFolder(Folder);

impl FrameFolder {
    /// `film` is shared by every cut of one footage at one size and rate.
    pub fn open(path: &Path, film: &str, replace: Replace) -> Result<Self> {
        Folder::open(path, "frames", |name| frame_of(name).is_some(), film, replace).map(Self)
    }

    /// Removes the frames of another film, which runs that share the folder could not safely do.
    pub fn clear_if_foreign(&self) -> Result<()> {
        self.0.keep_only(|_| !self.0.was_foreign)
    }

    /// Writes those of `frames` that are missing or no longer as the episode has them.
    pub fn fill(&self, lab: &mut Lab, layout: &Layout, frames: Range<u64>, progress: &mut dyn Progress) -> Result<()> {
        let is_among = |name: &str, frames: &Range<u64>| frame_of(name).is_some_and(|frame| frames.contains(&frame));
        if self.0.was_foreign {
            self.0.keep_only(|name| is_among(name, &frames))?;
        }
        let mut missing = Vec::new();
        for frame in frames.clone() {
            progress.advance("Looking for finished frames", frame - frames.start, frames.end - frames.start)?;
            let key = lab.key(&layout.recipe(frame));
            match keyed_png::read(&self.0.path(&name_of(frame)), &key, lab.size()) {
                Some(_) => lab.tally.reused += 1,
                None => missing.push((frame, key)),
            }
        }
        for (done, (frame, key)) in (0..).zip(&missing) {
            progress.advance("Rendering", done, missing.len() as u64)?;
            let picture = lab.develop(&layout.recipe(*frame))?;
            let output = self.0.output(&name_of(*frame))?;
            let bytes = keyed_png::encode(&picture, key).map_err(|cause| output.failure(cause))?;
            output.filled(&bytes)?.finish()?;
        }
        progress.advance("Rendering", missing.len() as u64, missing.len() as u64)?;
        self.0.keep_only(|name| is_among(name, &(0..layout.count())))
    }
}

/// Those of `frames` that a folder lacks, or that are no longer as the episode has them.
pub(super) fn lacking(
    folder: &Path,
    lab: &Lab,
    layout: &Layout,
    frames: Range<u64>,
    progress: &mut dyn Progress,
) -> Result<Vec<u64>> {
    let mut lacking = Vec::new();
    for frame in frames.clone() {
        progress.advance("Looking for finished frames", frame - frames.start, frames.end - frames.start)?;
        if !keyed_png::seems_whole(&folder.join(name_of(frame)), &lab.key(&layout.recipe(frame)), lab.size()) {
            lacking.push(frame);
        }
    }
    Ok(lacking)
}
