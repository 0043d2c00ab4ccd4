//! Renders a clip in the background, and keeps track of how far it has come.

use crate::background::{
    child_render::{ChildRender, RenderUpdate},
    job::JobStatus,
};
use base::{Error, Result};
use std::{
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

pub(crate) const SIZES: [&str; 5] = ["640x360", "960x540", "1280x720", "1920x1080", "3840x2160"];
pub(crate) const QUALITIES: [&str; 3] = ["draft", "good", "best"];

/// Indices into [`SIZES`] and [`QUALITIES`].
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct RenderChoice {
    pub(crate) size: usize,
    pub(crate) quality: usize,
}

impl Default for RenderChoice {
    fn default() -> Self {
        Self { size: 2, quality: 1 }
    }
}

/// How to call this program again.
#[derive(Clone, Debug)]
pub struct OwnProgram {
    pub path: PathBuf,
    /// What `--data` named, if it was given.
    pub data_folder: Option<PathBuf>,
}

/// Dropping one ends its process.
pub(crate) struct ClipRender {
    pub(crate) clip: u32,
    pub(crate) status: JobStatus,
    child: ChildRender,
}

impl ClipRender {
    /// The video goes beside the clip, under a name that no other has.
    pub(crate) fn start(program: &OwnProgram, clip: u32, episode: &Path, size: &str, quality: &str) -> Result<Self> {
        let stem = format!("{}-{size}-{quality}", episode.file_stem().unwrap_or_default().to_string_lossy());
        let name = |take: u32| if take == 1 { format!("{stem}.mp4") } else { format!("{stem}-{take}.mp4") };
        let video =
            (1..).map(|take| episode.with_file_name(name(take))).find(|path| !path.exists()).unwrap_or_default();
        let mut command = Command::new(&program.path);
        command.arg("render").arg(episode).args(["--size", size, "--quality", quality]);
        command.args(program.data_folder.iter().flat_map(|folder| [Path::new("--data"), folder]));
        let child = ChildRender::start(&mut command, video).map_err(|cause| Error::file(&program.path, cause))?;
        Ok(Self { clip, status: JobStatus { stage: "Starting".into(), share: 0.0 }, child })
    }

    /// The video, once it has ended.
    pub(crate) fn poll(&mut self) -> Option<Result<PathBuf>> {
        match self.child.follow(Duration::ZERO)? {
            RenderUpdate::Progress(line) => {
                let (stage, share) = progress_in(&line)?;
                self.status = JobStatus { stage: stage.into(), share: share.min(1.0) };
                None
            }
            RenderUpdate::Ended(outcome) => Some(outcome),
        }
    }
}

/// Reads a line such as "Rendering 12/300, 2 minutes left".
fn progress_in(line: &str) -> Option<(&str, f32)> {
    let (stage, count) = line.split(',').next()?.rsplit_once(' ')?;
    let (done, total) = count.split_once('/')?;
    Some((stage, done.parse::<f32>().ok()? / total.parse::<f32>().ok()?.max(1.0)))
}
