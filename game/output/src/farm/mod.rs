//! Hands the frames that a film still lacks to a Slurm job array, and their joining to a job that follows it.
//! The frames themselves are the only record of what is done.

mod batch;
mod pending;
mod slurm;

pub use batch::{Batch, SubmittedBatch};
pub use slurm::check_slurm;

use crate::{Camera, RenderRequest};
use base::{
    Error, Progress, Result,
    store::{self, Replace},
};
use film::Episode;
use pending::PendingWork;
use serde::Serialize;
use slurm::SlurmJobs;
use std::{collections::BTreeSet, ffi::OsString};

/// Slurm's usual limit on an array's indices is 1,000.
const MOST_TASKS: u64 = 1000;
const LOG_FOLDER: &str = "farm-logs";

/// How the work is to be shared out.
pub struct Farm<'a> {
    /// `wildreel render` with the episode and its picture, by paths that every node can read.
    pub render_command: Vec<OsString>,
    pub frames_per_task: u64,
    pub sbatch_options: &'a [OsString],
}

/// What one call added to the queue.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Submitted {
    pub frames_per_task: u64,
    pub tasks: BTreeSet<u64>,
    pub array_job: Option<u64>,
    pub join_job: Option<u64>,
    /// Whether nothing is lacking, and so nothing was submitted.
    pub is_finished: bool,
    pub logs: String,
}

impl Farm<'_> {
    /// The request's paths must be absolute. `camera` is never asked to draw.
    pub fn submit(
        &self,
        episode: &Episode,
        camera: &dyn Camera,
        font: &[u8],
        request: &RenderRequest,
        progress: &mut dyn Progress,
    ) -> Result<Submitted> {
        let frames_folder = request.source_frames.unwrap_or(request.out);
        let logs = frames_folder.join(LOG_FOLDER);
        let frame_count = request.frames_of(episode)?.end;
        let frames_per_task = self.frames_per_task.max(frame_count.div_ceil(MOST_TASKS)).max(1);
        let key =
            store::fingerprint(format!("{:?} {:?} {frames_per_task}", request.out, self.render_command).as_bytes());
        let jobs = SlurmJobs { name: format!("wildreel-{key}"), folder: &logs, user_options: self.sbatch_options };
        // The queue is read before the folder, so that a task which ends in between is not taken for lost.
        let queued = jobs.queued()?;
        let PendingWork { lacking_frames, needs_joining } = PendingWork::of(episode, camera, font, request, progress)?;
        let is_idle = |task: &u64| queued.iter().all(|queued| queued.task != Some(*task));
        let tasks: BTreeSet<u64> = lacking_frames.iter().map(|frame| frame / frames_per_task).filter(is_idle).collect();

        let arguments = |each: u64, more: Vec<OsString>| {
            let counts = [each, frame_count].map(|count| OsString::from(count.to_string()));
            counts.into_iter().chain(self.render_command.clone()).chain(["--cache-gib=0".into()]).chain(more)
        };
        let draw = || {
            let options = [format!("--array={}", listed(&tasks, ","))];
            jobs.submit(
                &options,
                "task-%a.log",
                arguments(frames_per_task, vec!["-o".into(), frames_folder.join("").into()]),
            )
        };
        let array_job = (!tasks.is_empty()).then(draw).transpose()?;
        let join = || {
            let earlier: BTreeSet<u64> = queued.iter().map(|queued| queued.job).chain(array_job).collect();
            // After a failed task, `afterok` would leave it in the queue for ever. It says what is lacking instead.
            let dependency = (!earlier.is_empty()).then(|| format!("--dependency=afterany:{}", listed(&earlier, ":")));
            let options: Vec<String> = dependency.into_iter().collect();
            let mut more = vec!["--from".into(), frames_folder.into(), "-o".into(), request.out.into()];
            more.extend((request.replace == Replace::Allowed).then(|| "--force".into()));
            let only_frames =
                |cause| Error::Failed(format!("{cause}\nThe joining is not in the queue; run this again"));
            jobs.submit(&options, "join.log", arguments(0, more)).map_err(only_frames)
        };
        let is_join_queued = array_job.is_none() && queued.iter().any(|queued| queued.task.is_none());
        let join_job = (needs_joining && !is_join_queued).then(join).transpose()?;
        let lacking = lacking_frames.len();
        let is_finished = lacking_frames.is_empty() && !needs_joining;
        progress.say(&if is_finished {
            format!("{} is finished.", request.out.display())
        } else {
            format!("{lacking} of {frame_count} frames are lacking. Tasks submitted: {}.", tasks.len())
        });
        Ok(Submitted { frames_per_task, tasks, array_job, join_job, is_finished, logs: logs.display().to_string() })
    }
}

fn listed(numbers: &BTreeSet<u64>, separator: &str) -> String {
    numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(separator)
}
