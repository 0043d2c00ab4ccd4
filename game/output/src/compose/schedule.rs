//! The order in which a run of frames is made.

use crate::{
    FrameSize,
    compose::{
        compositor::{Compositor, FrameCounts, Picture},
        layout::FrameSpec,
    },
    pipeline::in_order,
};
use base::{Progress, Result};
use image::RgbImage;
use std::sync::{Mutex, OnceLock};

/// For the pictures of a shot that is dissolving away.
const MOST_HELD_BYTES: u32 = 128 << 20;

/// Each has the index of a frame.
enum Task {
    /// Its picture of the shot that is dissolving away.
    Outgoing(usize),
    Frame(usize),
}

/// Frames to be composed on several threads.
pub(crate) struct Schedule<'a> {
    frame_specs: Vec<&'a FrameSpec<'a>>,
    tasks: Vec<Task>,
}

impl<'a> Schedule<'a> {
    /// The outgoing pictures of a dissolve are drawn together, ahead of it. A renderer that took the two shots by turns
    /// would make its shadows and its leaves again for every picture.
    pub fn new(frame_specs: Vec<&'a FrameSpec<'a>>, size: FrameSize) -> Self {
        let most_held = (MOST_HELD_BYTES / (3 * size.width * size.height)).max(1) as usize;
        let indices = Vec::from_iter(0..frame_specs.len());
        let dissolves = |index: &usize| frame_specs[*index].outgoing.is_some();
        let mut tasks = Vec::new();
        for run in indices.chunk_by(|a, b| dissolves(a) == dissolves(b)).flat_map(|run| run.chunks(most_held)) {
            tasks.extend(run.iter().copied().filter(dissolves).map(Task::Outgoing));
            tasks.extend(run.iter().copied().map(Task::Frame));
        }
        Self { frame_specs, tasks }
    }

    /// `pack` runs on the thread that composed a frame, and `take` on this one, in order. Both are given its index.
    pub fn run<T: Send>(
        &self,
        compositor: &Compositor,
        pack: impl Fn(usize, RgbImage) -> T + Sync,
        mut take: impl FnMut(usize, T) -> Result<()>,
        stage: &str,
        progress: &mut dyn Progress,
    ) -> Result<FrameCounts> {
        let held: Vec<OnceLock<Mutex<Result<Option<Picture>>>>> =
            self.frame_specs.iter().map(|_| OnceLock::new()).collect();
        let outgoing =
            |index: usize| held[index].get_or_init(|| Mutex::new(compositor.outgoing(self.frame_specs[index])));
        let make = |task: &Task| match *task {
            Task::Outgoing(index) => {
                outgoing(index);
                Ok(None)
            }
            Task::Frame(index) => {
                let outgoing =
                    outgoing(index).lock().map_or(Ok(None), |mut held| std::mem::replace(&mut *held, Ok(None)))?;
                let Picture { pixels, was_drawn } = compositor.compose(self.frame_specs[index], outgoing)?;
                Ok(Some((index, pack(index, pixels), was_drawn)))
            }
        };
        let total = self.frame_specs.len() as u64;
        let mut counts = FrameCounts::default();
        progress.advance(stage, 0, total)?;
        in_order(&self.tasks, compositor.concurrency(), make, |_, made| {
            if let Some((index, packed, was_drawn)) = made {
                take(index, packed)?;
                *if was_drawn { &mut counts.drawn } else { &mut counts.reused } += 1;
            }
            progress.advance(stage, counts.drawn + counts.reused, total)
        })?;
        Ok(counts)
    }
}
