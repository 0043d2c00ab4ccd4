//! Slurm's own commands. Users' paths reach a job as arguments, and never as the text of a script.

use base::{
    Error, Result,
    store::{self, Output, Replace},
};
use std::{
    ffi::OsString,
    path::Path,
    process::{Command, Stdio},
};

const SCRIPT_FILE: &str = "task.sh";

/// A job of ours that waits or runs.
pub(super) struct QueuedJob {
    pub job: u64,
    /// None for a job that is no array.
    pub task: Option<u64>,
}

/// The jobs that share one name, and one folder for their script and logs.
pub(super) struct SlurmJobs<'a> {
    pub name: String,
    pub folder: &'a Path,
    pub user_options: &'a [OsString],
}

/// Says at once if there is no Slurm.
pub fn check_slurm() -> Result<()> {
    run(Command::new("sbatch").arg("--help")).map(drop)
}

impl SlurmJobs<'_> {
    pub fn queued(&self) -> Result<Vec<QueuedJob>> {
        let mut squeue = Command::new("squeue");
        squeue.args(["--me", "--noheader", "--array", "--states=PD,CF,R,S", "--format=%F %K", "--name", &self.name]);
        let row = |line: &str| {
            let (job, task) = line.trim().split_once(' ')?;
            Some(QueuedJob { job: job.parse().ok()?, task: task.parse().ok() })
        };
        Ok(run(&mut squeue)?.lines().filter_map(row).collect())
    }

    /// Returns the job's id. `log` is a file pattern of Slurm's, and `arguments` are those of `task.sh`.
    pub fn submit(&self, options: &[String], log: &str, arguments: impl Iterator<Item = OsString>) -> Result<u64> {
        // Slurm reads the folder as part of the pattern, even if only a file's name is given.
        let Some(folder) = self.folder.to_str().filter(|folder| !folder.contains('\\')) else {
            return Err(Error::file(self.folder, "cannot hold Slurm's logs: it has a backslash, or is not UTF-8"));
        };
        let output = format!("--output={}/{log}", folder.replace('%', "%%"));
        store::make_folder(self.folder)?;
        let script = self.folder.join(SCRIPT_FILE);
        Output::create(&script, Replace::Allowed)?.filled(include_bytes!("task.sh"))?.finish()?;
        let mut sbatch = Command::new("sbatch");
        sbatch.args(self.user_options).args(["--parsable", "--job-name", &self.name, &output]).args(options);
        let printed = run(sbatch.arg("--chdir").args([self.folder, &script]).args(arguments))?;
        // A federation adds the cluster's name, and a site may greet first.
        let id = printed.lines().last().and_then(|line| line.split(';').next()?.trim().parse().ok());
        id.ok_or_else(|| Error::Failed(format!("sbatch gave no job id, but said: {}", printed.trim())))
    }
}

fn run(command: &mut Command) -> Result<String> {
    let program = command.get_program().to_string_lossy().into_owned();
    let finished = command.stdin(Stdio::null()).output().map_err(|cause| {
        Error::Failed(format!(
            "{program} cannot be started: {cause}. Run this on a node of a Slurm cluster; with another scheduler, \
             a film can use `wildreel render --frames`"
        ))
    })?;
    if !finished.status.success() {
        return Err(Error::Failed(format!("{program} failed: {}", String::from_utf8_lossy(&finished.stderr).trim())));
    }
    Ok(String::from_utf8_lossy(&finished.stdout).into_owned())
}
