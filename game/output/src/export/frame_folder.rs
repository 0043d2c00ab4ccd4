//! A folder of PNGs. Runs of one film may share it, and resume in it.

use crate::{
    FrameCounts,
    compose::{compositor::Compositor, layout::FrameLayout, schedule::Schedule},
    encode::keyed_png::{self, frame_of, name_of},
    overwrite::rule::OverwriteRule,
    pipeline::in_order,
};
use base::{
    Error, Progress, Result,
    store::{self, Output, Replace},
};
use std::{
    fs, io,
    ops::Range,
    path::{Path, PathBuf},
};

/// It says which film the frames belong to.
const LABEL_FILE: &str = ".wildreel-frames";

/// Files that are not named like frames are never touched.
pub(crate) struct FrameFolder {
    path: PathBuf,
    rule: OverwriteRule,
    /// Whether it came with another film's frames.
    was_foreign: bool,
}

impl FrameFolder {
    /// Refuses one that holds the frames of any film but that of `label`.
    pub fn open(path: &Path, label: &str, replace: Replace) -> Result<Self> {
        store::make_folder(path)?;
        store::clear_drafts(path);
        // A frame is whole in itself, whatever range it was drawn in.
        let rule = OverwriteRule { replace, label: label.into(), is_excerpt: false };
        let mut folder = Self { path: path.into(), rule, was_foreign: false };
        // The label comes before the frames, so it is read after them: another run may be writing both.
        folder.was_foreign = !folder.numbers()?.is_empty() && !folder.is_labelled();
        if folder.was_foreign && replace == Replace::Never {
            return Err(Error::file(path, "holds frames of another film; add --force to replace them"));
        }
        Ok(folder)
    }

    /// Removes the frames of another film, which runs that share the folder could not safely do.
    pub fn clear_if_foreign(&self) -> Result<()> {
        self.keep_only(|_| !self.was_foreign)
    }

    /// Removes `frames` and those past the film's end, or none if one of them may not be replaced.
    pub fn remove_stale(&self, frames: &[u64], layout: &FrameLayout) -> Result<()> {
        self.check_replaceable(frames, layout)?;
        self.keep_only(|frame| frame < layout.count() && frames.binary_search(&frame).is_err())
    }

    /// Writes those of `frames` that are missing or no longer as the episode has them.
    pub fn fill(
        &self,
        compositor: &Compositor,
        layout: &FrameLayout,
        frames: Range<u64>,
        progress: &mut dyn Progress,
    ) -> Result<FrameCounts> {
        if self.was_foreign {
            self.keep_only(|frame| frames.contains(&frame))?;
        }
        let mut missing = Vec::new();
        let all = Vec::from_iter(frames.clone());
        let key = |frame| compositor.key(&layout.frame_spec(frame));
        let is_there =
            |&frame: &u64| Ok(keyed_png::read(&self.path_of(frame), &key(frame), compositor.size()).is_some());
        in_order(&all, compositor.concurrency(), is_there, |&frame, is_there| {
            missing.extend((!is_there).then_some(frame));
            progress.advance("Looking for finished frames", frame - frames.start, all.len() as u64)
        })?;
        self.check_replaceable(&missing, layout)?;

        let frame_specs: Vec<_> = missing.iter().map(|&frame| layout.frame_spec(frame)).collect();
        let encode = |index: usize, picture| keyed_png::encode(&picture, &compositor.key(&frame_specs[index]));
        let write = |index: usize, encoded: io::Result<Vec<u8>>| {
            let output = self.output(missing[index])?;
            let bytes = encoded.map_err(|cause| output.failure(cause))?;
            output.filled(&bytes)?.finish()
        };
        let schedule = Schedule::new(frame_specs.iter().collect(), compositor.size());
        let counts = schedule.run(compositor, encode, write, "Rendering", progress)?;
        self.remove_stale(&[], layout)?;
        Ok(FrameCounts { reused: counts.reused + (all.len() - missing.len()) as u64, ..counts })
    }

    fn check_replaceable(&self, frames: &[u64], layout: &FrameLayout) -> Result<()> {
        let past_the_end = self.numbers()?.into_iter().filter(|&frame| frame >= layout.count());
        frames.iter().copied().chain(past_the_end).try_for_each(|frame| self.check(frame))
    }

    fn check(&self, frame: u64) -> Result<()> {
        let path = self.path_of(frame);
        self.rule.check(&path, || keyed_png::is_unchanged(&path).then(|| self.rule.label.clone()))
    }

    fn output(&self, frame: u64) -> Result<Output> {
        self.check(frame)?;
        if !self.is_labelled() {
            let label = Output::create(&self.path.join(LABEL_FILE), Replace::Allowed)?;
            label.filled(self.rule.label.as_bytes())?.finish()?;
        }
        Output::create(&self.path_of(frame), Replace::Allowed)
    }

    fn keep_only(&self, is_kept: impl Fn(u64) -> bool) -> Result<()> {
        let mut unwanted = self.numbers()?.into_iter().filter(|&frame| !is_kept(frame));
        unwanted.try_for_each(|frame| store::remove(&self.path_of(frame)))
    }

    fn path_of(&self, frame: u64) -> PathBuf {
        self.path.join(name_of(frame))
    }

    fn is_labelled(&self) -> bool {
        fs::read_to_string(self.path.join(LABEL_FILE)).is_ok_and(|label| label == self.rule.label)
    }

    /// Those of the frames that are there.
    fn numbers(&self) -> Result<Vec<u64>> {
        let entries = self.path.read_dir().map_err(|cause| Error::file(&self.path, cause))?;
        Ok(entries.flatten().filter_map(|entry| frame_of(entry.file_name().to_str()?)).collect())
    }
}

/// Those of `frames` that a folder lacks, or that are no longer as the episode has them.
pub(crate) fn lacking(
    folder: &Path,
    compositor: &Compositor,
    layout: &FrameLayout,
    frames: Range<u64>,
    progress: &mut dyn Progress,
) -> Result<Vec<u64>> {
    let mut lacking = Vec::new();
    for frame in frames.clone() {
        progress.advance("Looking for finished frames", frame - frames.start, frames.end - frames.start)?;
        if !keyed_png::seems_whole(
            &folder.join(name_of(frame)),
            &compositor.key(&layout.frame_spec(frame)),
            compositor.size(),
        ) {
            lacking.push(frame);
        }
    }
    Ok(lacking)
}
