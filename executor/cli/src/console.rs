//! Results go to standard output; progress and errors go to standard error.

use base::{Error, Progress, Result};
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

/// How often a log that is not a terminal gets a line of progress.
const LOG_INTERVAL: Duration = Duration::from_secs(15);

/// The time left is guessed from no less work than this.
const SHORTEST_SAMPLE: Duration = Duration::from_secs(1);

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}

/// A closed pipe is the reader's choice, and no reason to panic.
pub fn print_result(result: impl Display) {
    let _ = writeln!(io::stdout(), "{result}");
}

pub fn print_json(result: &impl serde::Serialize) -> Result<()> {
    serde_json::to_string(result).map(print_result).map_err(|cause| Error::Failed(cause.to_string()))
}

pub fn print_error(error: &Error) {
    let _ = writeln!(io::stderr(), "error: {error}");
}

pub struct Console {
    bar: Option<ProgressBar>,
    /// When this stage's first step was done, and which that was. It often waits for work that the rest do not.
    first_step: Option<(Instant, u64)>,
    last_line: Instant,
    log_interval: Duration,
}

impl Console {
    /// From here on, Ctrl-C stops a job at its next step, so that it can tidy up. A second ends the process.
    pub fn new() -> Self {
        let _ = ctrlc::set_handler(|| {
            if IS_INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(1);
            }
        });
        let log_interval = std::env::var_os(play::EVERY_STEP_VARIABLE).map_or(LOG_INTERVAL, |_| Duration::ZERO);
        Self { bar: None, first_step: None, last_line: Instant::now(), log_interval }
    }

    fn end_stage(&mut self) {
        self.bar.take().inspect(|bar| bar.finish_and_clear());
        self.first_step = None;
    }

    /// By the mean pace of the whole stage, since one shot can cost three times as much as the next.
    fn time_left(&mut self, done: u64, total: u64) -> Option<Duration> {
        let (started, first) =
            if done > 0 { *self.first_step.get_or_insert((Instant::now(), done)) } else { return None };
        let is_known = done > first && started.elapsed() >= SHORTEST_SAMPLE;
        is_known.then(|| started.elapsed().mul_f64(total.saturating_sub(done) as f64 / (done - first) as f64))
    }
}

impl Progress for Console {
    fn advance(&mut self, stage: &str, done: u64, total: u64) -> Result<()> {
        if is_interrupted() {
            return Err(Error::Failed("interrupted".into()));
        }
        let is_new = self.bar.as_ref().is_none_or(|bar| bar.message() != stage);
        if is_new {
            self.end_stage();
        }
        let left = self.time_left(done, total).map_or(String::new(), |left| format!(", {} left", HumanDuration(left)));
        let bar = self.bar.get_or_insert_with(|| {
            let style =
                ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}{prefix}").expect("the template is valid");
            ProgressBar::new(total).with_style(style).with_message(stage.to_owned())
        });
        bar.set_length(total);
        bar.set_position(done);
        bar.set_prefix(left.clone());
        if !io::stderr().is_terminal() && (is_new || self.last_line.elapsed() >= self.log_interval) {
            let _ = writeln!(io::stderr(), "{stage} {done}/{total}{left}");
            self.last_line = Instant::now();
        }
        Ok(())
    }

    fn say(&mut self, message: &str) {
        self.end_stage();
        let _ = writeln!(io::stderr(), "{message}");
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.end_stage();
    }
}
