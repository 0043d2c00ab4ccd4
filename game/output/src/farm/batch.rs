//! Hands numbered pieces of any work to a Slurm job array, and what gathers them to a job that follows it.

use super::{LOG_FOLDER, listed, slurm::SlurmJobs};
use base::{Error, Result, store};
use serde::Serialize;
use std::{collections::BTreeSet, ffi::OsString, path::Path};

pub struct Batch<'a> {
    /// By paths that every node can read. It does whatever is lacking, and then gathers all.
    pub command: Vec<OsString>,
    /// With this after it, the command does only the piece that `SLURM_ARRAY_TASK_ID` names.
    pub one_piece_flag: &'a str,
    /// The logs go under it. It must be absolute.
    pub folder: &'a Path,
    pub sbatch_options: &'a [OsString],
}

/// What one call added to the queue.
#[derive(Serialize)]
pub struct SubmittedBatch {
    pub tasks: BTreeSet<u64>,
    pub array_job: Option<u64>,
    pub join_job: Option<u64>,
    pub logs: String,
}

impl Batch<'_> {
    /// Submits those of the `lacking` pieces that are not in the queue already.
    pub fn submit(&self, lacking: impl FnOnce() -> Vec<usize>) -> Result<SubmittedBatch> {
        let logs = self.folder.join(LOG_FOLDER);
        let key = store::fingerprint(format!("{:?}", self.command).as_bytes());
        let jobs = SlurmJobs { name: format!("wildreel-{key}"), folder: &logs, user_options: self.sbatch_options };
        // The queue is read first, so that a task which ends in between is not taken for lost.
        let queued = jobs.queued()?;
        let is_idle = |task: &u64| queued.iter().all(|queued| queued.task != Some(*task));
        let tasks: BTreeSet<u64> = lacking().into_iter().map(|piece| piece as u64).filter(is_idle).collect();
        // With no frames to a task, the script runs a command as it is.
        let arguments = || ["0", "0"].map(OsString::from).into_iter().chain(self.command.clone());
        let pieces = || {
            let options = [format!("--array={}", listed(&tasks, ","))];
            jobs.submit(&options, "task-%a.log", arguments().chain([self.one_piece_flag.into()]))
        };
        let array_job = (!tasks.is_empty()).then(pieces).transpose()?;
        let join = || {
            let earlier: BTreeSet<u64> = queued.iter().map(|queued| queued.job).chain(array_job).collect();
            let dependency = (!earlier.is_empty()).then(|| format!("--dependency=afterany:{}", listed(&earlier, ":")));
            let only_pieces =
                |cause| Error::Failed(format!("{cause}\nThe joining is not in the queue; run this again"));
            jobs.submit(&Vec::from_iter(dependency), "join.log", arguments()).map_err(only_pieces)
        };
        let is_join_queued = queued.iter().any(|queued| queued.task.is_none());
        let join_job = (!is_join_queued || array_job.is_some()).then(join).transpose()?;
        Ok(SubmittedBatch { tasks, array_job, join_job, logs: logs.display().to_string() })
    }
}
