//! Shares the runs out over the cores. Each is kept as it ends, so that a stopped experiment goes on from there.

use crate::{Experiment, Results, RunRecord};
use base::{
    Error, Progress, Result,
    store::{self, Output, Replace, packed::Format},
};
use rayon::ThreadPoolBuilder;
use std::{
    path::{Path, PathBuf},
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering},
    },
    thread,
    time::Duration,
};

const FORMAT: Format = Format { name: "run", tag: *b"WILDTRIA", migrations: &[] };
const RUNS_FOLDER: &str = "runs";
const LIMIT_MIB: u64 = 256;
const POLL: Duration = Duration::from_millis(50);

impl Experiment {
    /// Runs are numbered seed by seed, so that every treatment of one seed is done before the next seed's.
    fn run_count(&self) -> usize {
        self.treatments.len() * self.seeds as usize
    }

    /// The treatment and the seed of a run.
    fn place_of(&self, run: usize) -> (usize, u64) {
        (run % self.treatments.len(), (run / self.treatments.len()) as u64 + 1)
    }

    /// Named by all that decides it, so that no other experiment's is ever taken for it.
    fn file_of(&self, run: usize, folder: &Path) -> PathBuf {
        let (treatment, seed) = self.place_of(run);
        let key = format!("{} {seed}", self.treatments[treatment].key);
        folder.join(RUNS_FOLDER).join(format!("{}.run", store::fingerprint(key.as_bytes())))
    }

    /// None if it is not there, or is damaged and so must be run again.
    fn kept(&self, run: usize, folder: &Path) -> Option<RunRecord> {
        let bytes = store::read_bytes(&self.file_of(run, folder), LIMIT_MIB).ok()?;
        let is_shown = self.place_of(run).1 == 1;
        FORMAT.unpack(&bytes).ok().filter(|record: &RunRecord| record.is_valid() && record.shown.is_some() == is_shown)
    }

    /// The numbers of the runs that `folder` lacks.
    pub fn lacking(&self, folder: &Path) -> Vec<usize> {
        (0..self.run_count()).filter(|&run| self.kept(run, folder).is_none()).collect()
    }

    /// Does all that are lacking, `jobs` at a time.
    pub fn complete(&self, folder: &Path, jobs: usize, progress: &mut dyn Progress) -> Result<Results> {
        let lacking = self.lacking(folder);
        if lacking.len() < self.run_count() {
            progress.say(&format!(
                "{} of {} runs are already done.",
                self.run_count() - lacking.len(),
                self.run_count()
            ));
        }
        self.run(&lacking, folder, jobs, progress)?;
        let record =
            |run: usize| self.kept(run, folder).ok_or_else(|| Error::file(self.file_of(run, folder), "has gone"));
        let of_treatment =
            |first: usize| (first..self.run_count()).step_by(self.treatments.len()).map(record).collect();
        (0..self.treatments.len()).map(of_treatment).collect::<Result<_>>().map(Results)
    }

    /// Does these runs, and keeps each in `folder`.
    pub fn run(&self, runs: &[usize], folder: &Path, jobs: usize, progress: &mut dyn Progress) -> Result<()> {
        if let Some(run) = runs.iter().find(|&&run| run >= self.run_count()) {
            return Err(Error::WrongCall(format!(
                "there is no run {run}; they count from 0 to {}",
                self.run_count() - 1
            )));
        }
        store::make_folder(&folder.join(RUNS_FOLDER))?;
        let valley_of = |run: usize| &self.treatments[self.place_of(run).0].first_valley;
        let total_ticks: u64 = runs.iter().map(|&run| self.ticks_of(valley_of(run))).sum();
        let all_years = self.years * runs.len() as f64;
        let pending = Mutex::new(runs.iter().copied());
        let done_ticks = AtomicU64::new(0);
        let is_stopped = AtomicBool::new(false);
        let tell = |ticks: u64| {
            done_ticks.fetch_add(ticks, Ordering::Relaxed);
            if is_stopped.load(Ordering::Relaxed) { Err(Error::Failed("stopped".into())) } else { Ok(()) }
        };
        let work = || {
            // Whole runs share out better than the animals of one do.
            let alone = ThreadPoolBuilder::new().num_threads(1).build();
            let alone = alone.map_err(|cause| Error::Failed(format!("cannot start threads: {cause}")))?;
            let mut runs = std::iter::from_fn(|| pending.lock().unwrap_or_else(PoisonError::into_inner).next());
            let outcome = runs.try_for_each(|run| alone.install(|| self.run_one(run, folder, &tell)));
            // Only the first failure is worth telling.
            outcome.or_else(|error| if is_stopped.swap(true, Ordering::Relaxed) { Ok(()) } else { Err(error) })
        };
        thread::scope(|scope| {
            let workers: Vec<_> = (0..jobs.min(runs.len())).map(|_| scope.spawn(work)).collect();
            while !workers.iter().all(|worker| worker.is_finished()) {
                let share = done_ticks.load(Ordering::Relaxed) as f64 / total_ticks.max(1) as f64;
                let told = progress.advance(
                    "Simulating months",
                    (share * all_years * 12.0) as u64,
                    (all_years * 12.0).ceil() as u64,
                );
                told.inspect_err(|_| is_stopped.store(true, Ordering::Relaxed))?;
                thread::sleep(POLL);
            }
            workers
                .into_iter()
                .try_for_each(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }

    fn run_one(&self, run: usize, folder: &Path, tell: &dyn Fn(u64) -> Result<()>) -> Result<()> {
        let (treatment, seed) = self.place_of(run);
        let treatment = &self.treatments[treatment];
        let valley =
            if seed == 1 { Ok(treatment.first_valley.clone()) } else { self.valley(&treatment.settings, seed) };
        let valley = valley.map_err(|cause| Error::Failed(format!("{} on seed {seed}: {cause}", treatment.name)))?;
        let ticks = self.ticks_of(&valley);
        let packed = FORMAT.pack(&RunRecord::of(valley, ticks, seed == 1, tell)?);
        Output::create(&self.file_of(run, folder), Replace::Allowed)?.filled_packed(&packed, LIMIT_MIB)?.finish()
    }
}
