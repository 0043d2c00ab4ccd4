//! The options of an experiment.

use super::OutputArgs;
use crate::values::number;
use clap::{Args, value_parser};
use experiment::{MOST_SEEDS, MOST_TREATMENTS};
use std::{ffi::OsString, path::PathBuf};

#[derive(Args)]
pub struct CompareArgs {
    /// Two to eight settings files. The others are measured against the first
    #[arg(value_name = "SETTINGS.toml", num_args = 2..=MOST_TREATMENTS, required = true)]
    pub files: Vec<PathBuf>,
    /// Run each on the seeds from 1 to this
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u64).range(1..=MOST_SEEDS))]
    pub seeds: u64,
    /// Valley years to run each for
    #[arg(long, value_name = "N", default_value_t = 5.0, value_parser = number::<0, 200>)]
    pub years: f64,
    /// Run on the land of a scene, where a seed changes only what lives there
    #[arg(long, value_name = "FILE.rgs")]
    pub world: Option<PathBuf>,
    /// The part of the world that the lands are made in [default: alpine]
    #[arg(long, value_name = "NAME", conflicts_with = "world")]
    pub region: Option<String>,
    /// A folder whose files add to or replace the built-in data, laid out as `wildreel data` writes it
    #[arg(long, value_name = "DIR")]
    pub data: Option<PathBuf>,
    /// How many runs to do at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub jobs: Option<u16>,
    /// Also make the documentary of the experiment: film.mp4, with its episode film.toml to edit or render again
    #[arg(long, conflicts_with_all = ["slurm", "array_task"])]
    pub film: bool,
    /// Make that film quick and small: 320x180, rough and 12 fps
    #[arg(long, requires = "film")]
    pub preview: bool,
    /// Submit the runs that are lacking to Slurm, with a last job that writes the page
    #[arg(long, conflicts_with = "jobs")]
    pub slurm: bool,
    /// Do only the run that SLURM_ARRAY_TASK_ID names, and write no page
    #[arg(long, conflicts_with = "slurm")]
    pub array_task: bool,
    #[command(flatten)]
    pub out: OutputArgs,
    /// For every job, such as: -- --partition=short --time=30
    #[arg(last = true, value_name = "SBATCH_OPTION", requires = "slurm")]
    pub sbatch_options: Vec<OsString>,
}
