//! Slow work that the user has asked for, done off the interface's thread.

use crate::{files::opening::OpenedScene, preview::life::LifePreview, ui::problems::Problem};
use base::Result;
use film::{LiveSequence, TrialDay};
use play::{Job, JobProgress, JobStatus};
use std::sync::Arc;

/// What a task comes back with.
pub enum Finished {
    Scene(Box<OpenedScene>),
    Check(Vec<Problem>),
    Life(Box<LifePreview>),
    Trial(Arc<TrialDay>),
    Story(Box<LiveSequence>, String),
}

/// A later task takes the place of an earlier one of its kind, but any number of scenes can be on their way.
#[derive(Clone, Copy, PartialEq)]
pub enum TaskKind {
    Scene,
    Check,
    Life,
    Trial,
    Story,
}

#[derive(Default)]
pub struct Tasks(Vec<(TaskKind, Job<Finished>)>);

impl Tasks {
    /// `stage` is shown until the work names another.
    pub fn start(
        &mut self,
        kind: TaskKind,
        stage: &'static str,
        work: impl FnOnce(&mut JobProgress) -> Result<Finished> + Send + 'static,
    ) {
        self.cancel(|other| other == kind && kind != TaskKind::Scene);
        let job = crate::worker::start(move |progress| {
            progress.tell(stage, 0.1);
            work(progress)
        });
        self.0.push((kind, job));
    }

    /// Gives whether there was any.
    pub fn cancel(&mut self, is_unwanted: impl Fn(TaskKind) -> bool) -> bool {
        let count = self.0.len();
        self.0.retain(|task| !is_unwanted(task.0));
        self.0.len() < count
    }

    pub fn cancel_latest(&mut self) -> bool {
        self.0.pop().is_some()
    }

    /// Of the latest.
    pub fn status(&self) -> Option<JobStatus> {
        self.0.last().map(|task| task.1.status())
    }

    pub fn collect(&mut self) -> Option<Result<Finished>> {
        let (place, outcome) = self.0.iter_mut().enumerate().find_map(|(place, task)| Some((place, task.1.poll()?)))?;
        self.0.remove(place);
        Some(outcome)
    }
}
